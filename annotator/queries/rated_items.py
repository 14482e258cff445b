"""The items of agreement: the tokens with two or more independent answers. A process keeps them between requests."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from annotator.models import Answer, Project, Token, User
from annotator.models.quality import Sighting
from annotator.queries.batching import batches
from annotator.queries.moves import Moves
from annotator.queries.sentences import SENTENCES_PER_QUERY
from wsdcore.agreement import Ratings
from wsdcore.records import Outcome

Item = tuple[str, Ratings]
"""A token's lemma, and what was said of it."""


def rated_items(project: Project) -> Mapping[int, Item]:
    """By token id."""
    return _keeper(project, project.created_at, project.revision).items(project)


class _Keeper:
    """Within a revision only saves change the items, so only the sentences saved in since are read again."""

    def __init__(self, project: Project) -> None:
        last: int = project.annotations.aggregate(last=Max("id", default=0))["last"]
        # One value, since several threads may replace it.
        self._known = last, _read(project)

    def items(self, project: Project) -> Mapping[int, Item]:
        last, items = self._known
        # A project's saves are numbered under its lock, so none can turn up later with a lower id.
        if newer := dict(project.annotations.filter(id__gt=last).values_list("id", "token__sentence")):
            items = dict(items)
            for sentences in batches(set(newer.values()), SENTENCES_PER_QUERY):
                tokens = Token.objects.filter(sentence__in=sentences).values_list("id", flat=True)
                for token in tokens:
                    items.pop(token, None)
                items |= _read(project, tokens)
            self._known = max(newer), items
        return items


@lru_cache(maxsize=4)
def _keeper(project: Project, *version: object) -> _Keeper:
    return _Keeper(project)


def _independent_answers(project: Project, tokens: QuerySet[Token, int] | None) -> list[tuple[Any, ...]]:
    """The standing answers but, of someone who has since seen the final tag, the one from before."""
    sightings = Sighting.objects.filter(token=OuterRef("token"))
    blind = Answer.objects.filter(~Exists(sightings.filter(user=OuterRef("author"))), adjudicates=False)
    # Most projects tag most words once, and those need never leave the database.
    another = Answer.objects.filter(token=OuterRef("token")).exclude(author=OuterRef("author"))
    sources: dict[str, QuerySet[Any]] = {
        "author": blind.filter(Exists(another) | Exists(sightings)),
        "user": Sighting.objects.filter(annotation__isnull=False),
    }
    among = Q(annotation__project=project) if tokens is None else Q(token__in=tokens)
    return [
        row
        for who, rows in sources.items()
        for row in rows.filter(among, token__corpus__ready=True)
        .exclude(annotation__outcome=Outcome.UNSURE)
        .values_list("token", "token__headword", who, "annotation", "annotation__senses", "annotation__outcome")
    ]


def _read(project: Project, tokens: QuerySet[Token, int] | None = None) -> dict[int, Item]:
    """Adjudications are no answers, and "unsure" is a missing one. A label is an outcome and a set of senses."""
    names, moves = dict(User.objects.values_list("id", "username")), Moves(project)
    items: dict[int, Item] = {}
    alike: dict[Item, Item] = {}
    for (token, headword), answers in groupby(sorted(_independent_answers(project, tokens)), itemgetter(0, 1)):
        ratings = [
            (names[author], (outcome, *sorted(moves.senses(senses, annotation=annotation))))
            for _, _, author, annotation, senses, outcome in answers
        ]
        if len(ratings) > 1:
            item = (headword, tuple(sorted(ratings)))
            items[token] = alike.setdefault(item, item)
    return items
