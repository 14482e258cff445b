from collections.abc import Collection

from django.db.models import Q

from annotator.models import Answer, User
from annotator.models.quality import Sighting


def note_sightings(author: User, final_tokens: Collection[int]) -> None:
    """Call this before storing someone's answers on tokens with a final tag. A tag that they made final is no news."""
    if not final_tokens:
        return
    answers = Answer.objects.filter(Q(author=author) | Q(adjudicates=True), token__in=final_tokens)
    rows = list(answers.values_list("token", "annotation", "adjudicates"))
    own = {token: annotation for token, annotation, adjudicates in rows if not adjudicates}
    seen = {token for token, _, adjudicates in rows if adjudicates} | (set(final_tokens) - own.keys())
    sightings = [Sighting(token_id=token, user=author, annotation_id=own.get(token)) for token in seen]
    Sighting.objects.bulk_create(sightings, ignore_conflicts=True)
