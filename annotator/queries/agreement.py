"""How far a project's annotators agree. An item is a token with two or more independent answers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import cached_property
from typing import Any

from annotator.models import Project
from annotator.queries.rated_items import rated_items
from wsdcore import agreement as measures
from wsdcore.agreement import Ratings

Row = dict[str, Any]


class Study:
    """The project's items, read once, and the tables that come of them."""

    def __init__(self, project: Project) -> None:
        self._project = project

    @cached_property
    def _words(self) -> dict[str, Counter[Ratings]]:
        words: defaultdict[str, Counter[Ratings]] = defaultdict(Counter)
        for (headword, ratings), times in Counter(rated_items(self._project).values()).items():
            words[headword][ratings] = times
        return words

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
