from annotator.services.domain import start_survey
from tests.app.access.entry import Entry
from tests.support import run_jobs


def after_a_survey(world):
    start_survey(world.project, world.lead, words=5, examples=2)
    run_jobs()
    return {}


ENTRIES = [
    Entry("plan", "lead"),
    Entry("plan", "lead", "POST", body=lambda world: {"words": 5, "examples": 2}),
    Entry("plan-examples", "lead"),
    Entry("assign-plan", "lead", "POST"),
    Entry("components", "lead"),
    Entry("api:plan", "lead", arguments=after_a_survey),
    Entry("api:plan", "lead", "POST"),
    Entry("api:assign-plan", "lead", "POST"),
    Entry("api:components", "lead", arguments=after_a_survey),
]
