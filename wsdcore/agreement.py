"""Agreement between annotators, where each word has senses of its own.

Kappa and alpha are both 1 - observed disagreement / disagreement expected by chance. Chance is worked out for each
word from the tags of that word alone, and both terms are summed over words. Pooling all words would credit
annotators for never giving "bank" a sense of "boat". A word with one item says nothing of chance, and is left out.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

Label = Hashable
Pair = tuple[str, str]
Ratings = tuple[tuple[str, Label], ...]
"""What two or more annotators said of one item, in the order of their names."""
Patterns = Mapping[Ratings, int]
"""How many items were rated in each way."""


@dataclass(frozen=True)
class Agreement:
    """Each measure is None where it is undefined."""

    items: int
    observed: float | None
    kappa: float | None
    alpha: float | None


class _Disagreement(NamedTuple):
    observed: float = 0
    expected: float = 0


def agreement(words: Iterable[Patterns]) -> Agreement:
    """`observed` is the share of an item's pairs of answers that agree, averaged over all items."""
    items, agreeing, cohen, krippendorff = 0, 0.0, [], []
    for patterns in words:
        count = sum(patterns.values())
        items += count
        agreeing += sum(times * _agreeing_share(ratings) for ratings, times in patterns.items())
        if count > 1:
            cohen += [_cohen(table) for table in _pair_tables(patterns).values() if table.total() > 1]
            krippendorff.append(_krippendorff(patterns))
    return Agreement(items, agreeing / items if items else None, _corrected(cohen), _corrected(krippendorff))


def pooled(words: Iterable[Patterns]) -> Agreement:
    """The textbook measures, as if all words shared one set of senses."""
    together: Counter[Ratings] = Counter()
    for patterns in words:
        for ratings, times in patterns.items():
            together[ratings] += times
    return agreement([together])


def by_pair(words: Iterable[Patterns]) -> dict[Pair, Agreement]:
    """For each two annotators, on the items that both answered."""
    shared: defaultdict[Pair, list[Patterns]] = defaultdict(list)
    for patterns in words:
        for (one, other), table in _pair_tables(patterns).items():
            shared[one, other].append({((one, a), (other, b)): times for (a, b), times in table.items()})
    return {pair: agreement(shared[pair]) for pair in sorted(shared)}


def confusions(patterns: Patterns) -> Counter[frozenset[Label]]:
    """On how many items each two labels stood against each other."""
    counts: Counter[frozenset[Label]] = Counter()
    for ratings, times in patterns.items():
        for labels in combinations({label for _, label in ratings}, 2):
            counts[frozenset(labels)] += times
    return counts


def _agreeing_share(ratings: Ratings) -> float:
    if len(ratings) == 2:
        return ratings[0][1] == ratings[1][1]
    same = [a == b for (_, a), (_, b) in combinations(ratings, 2)]
    return sum(same) / len(same)


def _pair_tables(patterns: Patterns) -> Mapping[Pair, Counter[tuple[Label, Label]]]:
    tables: defaultdict[Pair, Counter[tuple[Label, Label]]] = defaultdict(Counter)
    for ratings, times in patterns.items():
        for (one, a), (other, b) in combinations(ratings, 2):
            tables[one, other][a, b] += times
    return tables


def _cohen(table: Counter[tuple[Label, Label]]) -> _Disagreement:
    """By chance, each annotator draws from their own distribution of labels."""
    rows: defaultdict[Label, int] = defaultdict(int)
    columns: defaultdict[Label, int] = defaultdict(int)
    for (a, b), times in table.items():
        rows[a] += times
        columns[b] += times
    items, matches = table.total(), sum(times * columns[label] for label, times in rows.items())
    return _Disagreement(sum(times for (a, b), times in table.items() if a != b), (items * items - matches) / items)


def _krippendorff(patterns: Patterns) -> _Disagreement:
    """Nominal. By chance, two answers are drawn from everyone's, without replacement."""
    labels: defaultdict[Label, int] = defaultdict(int)
    observed = 0.0
    for ratings, times in patterns.items():
        observed += times * len(ratings) * (1 - _agreeing_share(ratings))
        for _, label in ratings:
            labels[label] += times
    answers = sum(labels.values())
    return _Disagreement(observed, (answers * answers - sum(n * n for n in labels.values())) / (answers - 1))


def _corrected(parts: list[_Disagreement]) -> float | None:
    expected = sum(part.expected for part in parts)
    return 1 - sum(part.observed for part in parts) / expected if expected else None
