from tests.app.access.entry import Entry

ENTRIES = [
    Entry("api:coverage", "lead"),
]
