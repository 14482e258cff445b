from annotator.services.proposals import propose_sense
from tests.app.access.entry import Entry


def token(world):
    return {"token_id": world.token.id}


def token_query(world):
    return {"token": world.token.id, "sense": "river"}


def proposal(world):
    return {"proposal_id": propose_sense(world.project, world.annotator, "tilt", "bank", "a tilt in a turn").id}


ENTRIES = [
    *(Entry(page, "annotator") for page in ("tagging", "worklist", "recent", "proposals")),
    *(Entry(page, "annotator", body=token_query) for page in ("concordance", "card", "context")),
    Entry("review-proposal", "lead", "POST", arguments=proposal),
    Entry("guideline", "lead", "POST"),
    *(
        Entry(f"api:{name}", "annotator")
        for name in ("sentences", "passage", "annotations", "worklist", "next", "concordance", "senses", "card")
    ),
    Entry("api:annotations", "annotator", "POST"),
    Entry("api:senses", "annotator", "POST"),
    Entry("api:proposals", "annotator"),
    Entry("api:proposal", "lead", "PATCH", arguments=proposal),
    Entry("api:guideline", "lead", "PUT"),
    Entry("api:token", "annotator", "PATCH", arguments=token),
    Entry("api:suggestions", "annotator", arguments=token),
    Entry("api:annotation", "annotator", "PUT", arguments=token),
    Entry("api:context", "annotator", arguments=token),
    Entry("api:split", "annotator", "POST", arguments=token),
    Entry("api:join", "annotator", "POST", arguments=token),
]
