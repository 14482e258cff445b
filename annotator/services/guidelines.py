from annotator.models import Project
from annotator.models.curation import Guideline
from wsdcore.keys import lookup_key


def set_guideline(project: Project, word: str, text: str) -> None:
    """An empty text removes the word's guideline."""
    if text:
        Guideline.objects.update_or_create(project=project, headword=lookup_key(word), defaults={"text": text})
    else:
        project.guidelines.filter(headword=lookup_key(word)).delete()
