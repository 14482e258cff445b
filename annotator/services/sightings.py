from collections.abc import Collection

from django.db.models import Exists, OuterRef

from annotator.models import Annotation, Token, User
from annotator.models.quality import Sighting
from wsdcore.final_tags import TokenState


def note_sightings(author: User, final_tokens: Collection[int]) -> None:
    """Before storing someone's answers: on the tokens that have a final tag, a first answer is not blind."""
    if not final_tokens:
        return
    earlier = Annotation.objects.filter(token=OuterRef("id"), author=author, adjudicates=False)
    seen = Token.objects.filter(~Exists(earlier), id__in=final_tokens, state=TokenState.FINAL)
    sightings = [Sighting(token_id=token, user=author) for token in seen.values_list("id", flat=True)]
    Sighting.objects.bulk_create(sightings, ignore_conflicts=True)
