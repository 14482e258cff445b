from django.core.files.base import ContentFile

from annotator.models.uploads import UploadKind
from annotator.services.uploads import store_upload
from tests.app.access.entry import Entry


def corpus(world):
    return {"corpus_id": world.project.corpora.get().id}


def inventory(world):
    return {"inventory_id": world.project.inventories.get(added=False).id}


def upload(world):
    return {"upload_id": store_upload(world.project, None, UploadKind.CORPUS, [ContentFile(b"Text.", "a.txt")]).id}


def conllu(world):
    return {"format_name": "conllu"}


ENTRIES = [
    Entry(route, "lead", method, arguments)
    for route, methods, arguments in [
        ("data", "GET POST", lambda world: {}),
        ("upload", "GET POST", upload),
        ("discard-upload", "POST", upload),
        ("delete-corpus", "GET POST", corpus),
        ("delete-inventory", "GET POST", inventory),
        ("exports", "GET", lambda world: {}),
        ("api:corpora", "GET POST", lambda world: {}),
        ("api:corpus", "GET DELETE", corpus),
        ("api:inventories", "GET POST", lambda world: {}),
        ("api:inventory", "DELETE", inventory),
        ("api:uploads", "GET", lambda world: {}),
        ("api:upload", "GET PATCH DELETE", upload),
        ("api:upload-import", "POST", upload),
        ("api:export", "GET", conllu),
        ("api:export-losses", "GET", conllu),
    ]
    for method in methods.split()
]
