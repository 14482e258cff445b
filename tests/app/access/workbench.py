from tests.app.access.entry import Entry


def token(world):
    return {"token_id": world.token.id}


ENTRIES = [
    Entry("tagging", "annotator"),
    Entry("api:sentences", "annotator"),
    Entry("api:passage", "annotator"),
    Entry("api:suggestions", "annotator", arguments=token),
    Entry("api:annotation", "annotator", "PUT", token, lambda world: {"senses": ["river"]}),
]
