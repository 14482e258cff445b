from tests.app.access.entry import Entry

ENTRIES = [
    Entry("projects", "outsider"),
    Entry("new-project", "admin", personal=True),
    Entry("new-project", "admin", "POST", personal=True),
    Entry("project", "annotator"),
    Entry("project-settings", "lead"),
    Entry("project-settings", "lead", "POST"),
    Entry("api:projects", "outsider"),
    Entry("api:projects", "admin", "POST", personal=True),
    Entry("api:project", "annotator"),
    Entry("api:project", "lead", "PATCH"),
    Entry("api:members", "lead"),
    Entry("api:members", "lead", "POST"),
    Entry("api:jobs", "lead"),
    Entry("api:job", "lead", arguments=lambda world: {"job_id": world.job.id}),
]
