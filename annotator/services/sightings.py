from collections.abc import Collection
from typing import Any

from django.db.models import Q, QuerySet

from annotator.models import Answer, User
from annotator.models.quality import Sighting
from annotator.prepared import prepared
from annotator.services.bulk import insert_objects


def note_sightings(author: User, final_tokens: Collection[int]) -> None:
    """Call this before storing someone's answers on tokens with a final tag. A tag that they made final is no news."""
    if not final_tokens:
        return
    rows = _answers(author, final_tokens)
    own = {token: annotation for token, annotation, adjudicates in rows if not adjudicates}
    seen = {token for token, _, adjudicates in rows if adjudicates} | (set(final_tokens) - own.keys())
    sightings = [Sighting(token_id=token, user_id=author.id, annotation_id=own.get(token)) for token in seen]
    insert_objects(sightings, unless_present=True)


@prepared
def _answers(author: User, token_ids: Collection[int]) -> QuerySet[Any, Any]:
    answers = Answer.objects.filter(Q(author=author) | Q(adjudicates=True), token__in=token_ids)
    return answers.values_list("token", "annotation", "adjudicates")
