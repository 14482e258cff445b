"""Precision, recall and F as Rani et al. define them, top-3, and calibration."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wsdcore.records import Suggestion

BINS = 10


class Judgement(NamedTuple):
    """How the suggestions for one tagged word fared."""

    rank: int | None
    """The place of the first right suggestion, from 1."""
    probability: float | None
    """That of the first suggestion. None if nothing was suggested."""
    polysemous: bool = False
    unseen: bool = False


def judge(
    suggestions: Sequence[Suggestion], right: Sequence[str], polysemous: bool = False, unseen: bool = False
) -> Judgement:
    rank = next((rank for rank, suggestion in enumerate(suggestions, 1) if suggestion.sense in right), None)
    return Judgement(rank, suggestions[0].probability if suggestions else None, polysemous, unseen)


@dataclass(frozen=True)
class Scores:
    """Shares from 0 to 1. Precision counts only the words that got a suggestion."""

    words: int
    precision: float
    recall: float
    f: float
    top3: float


def scores(judgements: Sequence[Judgement]) -> Scores:
    words = len(judgements)
    answered = sum(judgement.probability is not None for judgement in judgements)
    right = sum(judgement.rank == 1 for judgement in judgements)
    near = sum(judgement.rank in (1, 2, 3) for judgement in judgements)
    return Scores(
        words, right / (answered or 1), right / (words or 1), 2 * right / (words + answered or 1), near / (words or 1)
    )


GROUPS: dict[str, Callable[[Judgement], bool]] = {
    "all": lambda judgement: True,
    "polysemous": lambda judgement: judgement.polysemous,
    "unseen": lambda judgement: judgement.unseen,
}


def group_scores(judgements: Sequence[Judgement]) -> dict[str, Scores]:
    return {group: scores(list(filter(belongs, judgements))) for group, belongs in GROUPS.items()}


class Bin(NamedTuple):
    lowest: float
    words: int
    shown: float
    """The mean probability of the first suggestion."""
    right: float


@dataclass(frozen=True)
class Calibration:
    bins: list[Bin]
    error: float
    """Expected calibration error: the gap between shown and right, averaged over words."""


def calibration(judgements: Iterable[Judgement]) -> Calibration:
    grouped: dict[int, list[tuple[float, bool]]] = {}
    for rank, probability, *_ in judgements:
        if probability is not None:
            grouped.setdefault(min(int(probability * BINS), BINS - 1), []).append((probability, rank == 1))
    bins = [
        Bin(number / BINS, len(group), *(sum(column) / len(group) for column in zip(*group, strict=True)))
        for number, group in sorted(grouped.items())
    ]
    words = sum(each.words for each in bins)
    return Calibration(bins, sum(each.words * abs(each.shown - each.right) for each in bins) / (words or 1))
