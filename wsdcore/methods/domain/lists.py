"""From scores to a list of suggestions."""

from collections.abc import Sequence

from wsdcore.records import Suggestion

# A score is no probability: it shares out this much, and the places in the list share the rest by Zipf's law.
BY_SCORE, BY_PLACE = 0.4, 0.5
OTHER_PART_OF_SPEECH = "a sense of the word in another part of speech"


def zipf(count: int, power: int = 1) -> list[float]:
    weights = [place**-power for place in range(1, count + 1)]
    total = sum(weights)
    return [weight / total for weight in weights]


def ranked(
    senses: Sequence[str], scores: Sequence[float], reasons: Sequence[str], rest: Sequence[tuple[str, str]]
) -> list[Suggestion]:
    """Best score first, the given order breaking ties, and then `rest`: senses that did not compete, and why."""
    order = sorted(range(len(senses)), key=lambda place: -scores[place])
    total = sum(scores)
    rows = [(senses[place], scores[place] / total if total else 1 / len(senses), reasons[place]) for place in order]
    rows += [(sense, 0, reason) for sense, reason in rest]
    return [
        Suggestion(sense, BY_SCORE * share + BY_PLACE * by_place, reason)
        for (sense, share, reason), by_place in zip(rows, zipf(len(rows), 2), strict=True)
    ]
