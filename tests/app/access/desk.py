from annotator.services.assignments import assign
from annotator.services.moves import move_sense
from annotator.services.people import invite, reset_code
from tests.app.access.entry import Entry


def table(name):
    return lambda world: {"table": name}


def member(world):
    return {"member_id": world.teammate.memberships.get().id}


def account(world):
    return {"account_id": world.teammate.id}


def invitation(world):
    return {"invitation_id": invite(world.project, world.lead, "annotator")[0].id}


def assignment(world):
    assign(world.project, [world.teammate], lemmas=["bank"])
    return {"assignment_id": world.teammate.assignments.get().id}


def item(world):
    assignment(world)
    return {"item_id": world.teammate.assignments.get().item_id}


def move(world):
    return {"move_id": move_sense(world.project, world.lead, "money", "river", merges=True).id}


def invitation_code(world):
    return {"code": invite(world.project, world.lead, "annotator")[1]}


def password_code(world):
    return {"code": reset_code(world.lead, world.teammate)}


PAGES = ["coverage", "coverage-words", "assignments", "quality", "adjudication", "mistakes"]
FORMS = ["people", "assign", "checks", "moves", "model"]
ACTIONS = ["invite", "find-mistakes", "evaluate", "api:share-out", "api:evaluation"]
API_READS = ["coverage", "coverage-words", "people", "items", "agreement", "disputes", "sway", "model"]
API_LISTS = ["invitations", "assignments", "mistakes", "moves"]

ENTRIES = [
    *(Entry(route, "lead") for route in PAGES),
    *(Entry(route, "lead", method) for route in FORMS for method in ("GET", "POST")),
    *(Entry(route, "lead", "POST") for route in ACTIONS),
    *(Entry(f"api:{route}", "lead") for route in API_READS),
    *(Entry(f"api:{route}", "lead", method) for route in API_LISTS for method in ("GET", "POST")),
    Entry("coverage-table", "lead", arguments=table("annotators")),
    Entry("agreement-table", "lead", arguments=table("lemmas")),
    Entry("remove-member", "lead", "POST", member),
    Entry("revoke-invitation", "lead", "POST", invitation),
    Entry("release-assignment", "lead", "POST", assignment),
    Entry("cancel-item", "lead", "POST", item),
    Entry("undo-move", "lead", "POST", move),
    Entry("reset-link", "lead", "POST", account),
    Entry("set-active", "lead", "POST", account),
    Entry("my-work", "annotator"),
    Entry("my-work", "annotator", "POST"),
    # The code in the link is the permission.
    Entry("join", "stranger", arguments=invitation_code),
    Entry("join", "stranger", "POST", invitation_code),
    Entry("reset-password", "stranger", arguments=password_code),
    Entry("reset-password", "stranger", "POST", password_code),
    Entry("api:coverage-table", "lead", arguments=table("annotators")),
    Entry("api:coverage-csv", "lead", arguments=table("annotators")),
    Entry("api:agreement-table", "lead", arguments=table("lemmas")),
    Entry("api:agreement-csv", "lead", arguments=table("lemmas")),
    Entry("api:member", "lead", "DELETE", member),
    Entry("api:invitation", "lead", "DELETE", invitation),
    Entry("api:assignment", "lead", "DELETE", assignment),
    Entry("api:item", "lead", "DELETE", item),
    Entry("api:move", "lead", "DELETE", move),
    Entry("api:sway", "lead", "PUT"),
    Entry("api:reset-link", "lead", "POST", account),
    Entry("api:active", "lead", "PUT", account),
    Entry("api:adjudication", "lead", "PUT", lambda world: {"token_id": world.token.id}),
    Entry("api:my-work", "annotator"),
    Entry("api:my-work", "annotator", "POST"),
]
