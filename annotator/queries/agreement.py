"""How far a project's annotators agree. An item is a token with two or more independent answers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from annotator.models import Answer, Project, User
from annotator.models.quality import Sighting
from annotator.queries.activity import annotators_answers
from annotator.queries.moves import Moves
from wsdcore import agreement as measures
from wsdcore.agreement import Ratings
from wsdcore.records import Outcome

Row = dict[str, Any]


def _independent_answers(project: Project) -> list[tuple[Any, ...]]:
    """The standing answers but, of someone who has since seen the final tag, the one from before."""
    sightings = Sighting.objects.filter(token=OuterRef("token"))
    blind = annotators_answers(project).filter(~Exists(sightings.filter(user=OuterRef("author"))))
    # Most projects tag most words once, and those need never leave the database.
    another = Answer.objects.filter(token=OuterRef("token")).exclude(author=OuterRef("author"))
    sources: dict[str, QuerySet[Any]] = {
        "author": blind.filter(Exists(another) | Exists(sightings)),
        "user": Sighting.objects.filter(annotation__project=project),
    }
    return [
        row
        for who, rows in sources.items()
        for row in rows.filter(token__corpus__ready=True)
        .exclude(annotation__outcome=Outcome.UNSURE)
        .values_list("token", "token__headword", who, "annotation", "annotation__senses", "annotation__outcome")
    ]


def _rated_words(project: Project) -> dict[str, Counter[Ratings]]:
    """Adjudications are no answers, and "unsure" is a missing one. A label is an outcome and a set of senses."""
    names, moves = dict(User.objects.values_list("id", "username")), Moves(project)
    words: defaultdict[str, Counter[Ratings]] = defaultdict(Counter)
    for (_, headword), answers in groupby(sorted(_independent_answers(project)), itemgetter(0, 1)):
        ratings = [
            (names[author], (outcome, *sorted(moves.senses(senses, annotation=annotation))))
            for _, _, author, annotation, senses, outcome in answers
        ]
        if len(ratings) > 1:
            words[headword][tuple(sorted(ratings))] += 1
    return words


class Study:
    """The project's items, read once, and the tables that come of them."""

    def __init__(self, project: Project) -> None:
        self._project = project

    @cached_property
    def _words(self) -> dict[str, Counter[Ratings]]:
        return _rated_words(self._project)

    def overall(self) -> Row:
        together = measures.pooled(self._words.values())
        sizes = [patterns.total() for patterns in self._words.values()]
        return asdict(measures.agreement(self._words.values())) | {
            "chance_items": sum(size for size in sizes if size > 1),
            "pooled_kappa": together.kappa,
            "pooled_alpha": together.alpha,
        }

    def pairs(self) -> Iterator[Row]:
        for (one, other), found in measures.by_pair(self._words.values()).items():
            yield {"first": one, "second": other, **asdict(found)}

    def lemmas(self) -> Iterator[Row]:
        """Those with most disagreements first."""
        disputed = {
            lemma: sum(times for ratings, times in patterns.items() if any(r[1] != ratings[0][1] for r in ratings))
            for lemma, patterns in self._words.items()
        }
        for lemma in sorted(disputed, key=lambda lemma: (-disputed[lemma], -self._words[lemma].total(), lemma)):
            yield {"lemma": lemma, "disagreements": disputed[lemma], **asdict(measures.agreement([self._words[lemma]]))}

    def confusions(self) -> Iterator[Row]:
        counts: list[tuple[int, str, list[Any]]] = [
            (-times, lemma, sorted(labels))
            for lemma, patterns in self._words.items()
            for labels, times in measures.confusions(patterns).items()
        ]
        for times, lemma, labels in sorted(counts):
            tags = [{"senses": senses, "outcome": outcome or None} for outcome, *senses in labels]
            first, second = (tag["outcome"] or ";".join(tag["senses"]) for tag in tags)
            yield {"lemma": lemma, "first": first, "second": second, "tags": tags, "items": -times}


_MEASURES = ("items", "observed", "kappa", "alpha")
TABLES: dict[str, tuple[tuple[str, ...], Callable[[Study], Iterator[Row]]]] = {
    "pairs": (("first", "second", *_MEASURES), Study.pairs),
    "lemmas": (("lemma", "disagreements", *_MEASURES), Study.lemmas),
    "confusions": (("lemma", "first", "second", "items"), Study.confusions),
}
