from importlib.resources import files

from django.core.files.base import ContentFile

from annotator.models import Project, User
from annotator.services.imports import import_corpus, import_inventory
from annotator.services.projects import create_project


def create_demo_project(admin: User) -> Project:
    """It has no encoder, so that a first try downloads nothing."""
    project = create_project(name="Hindi demo (model-labelled)", language="hi", encoder="")
    import_inventory(project, admin, [_demo_file("inventory.tsv")])
    import_corpus(project, admin, [_demo_file("corpus.conllu")])
    return project


def _demo_file(name: str) -> ContentFile[bytes]:
    return ContentFile(files("annotator").joinpath("demo", name).read_bytes(), name=f"demo-{name}")
