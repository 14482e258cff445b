"""What to tag first in a new domain: a few varied examples of each of its most frequent ambiguous words."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wsdcore.keys import is_word, lookup_key
from wsdcore.methods.domain.words import Dictionary, Reading
from wsdcore.methods.tags import own_senses
from wsdcore.records import Outcome, Sentence

DEFAULT_WORDS, DEFAULT_EXAMPLES = 200, 5


class Place(NamedTuple):
    sentence: int
    position: int


@dataclass(frozen=True)
class PlannedWord:
    lemma: str
    occurrences: int
    senses: int
    """How many are listed or tagged. 0 for a word of which nothing is known yet."""
    tagged: int
    examples: list[Place]
    """Those still to be given to someone."""


@dataclass(frozen=True)
class Plan:
    words: list[PlannedWord]
    corpus_words: int
    ambiguous_words: int
    """The running words of the corpus that are ambiguous."""


def make_plan(
    sentences: Sequence[Sentence],
    dictionary: Dictionary,
    words: int = DEFAULT_WORDS,
    examples: int = DEFAULT_EXAMPLES,
    is_under_way: Callable[[Place], bool] = lambda place: False,
    left_out: Collection[str] = (),
) -> Plan:
    """A word's tags, and those that are under way, count among its examples. `left_out` holds look-up keys."""
    usages = _usages(sentences, dictionary)
    ambiguous = {lemma: usage for lemma, usage in usages.items() if usage.is_ambiguous(bool(dictionary.entries))}
    frequent = sorted(ambiguous.keys() - set(left_out), key=lambda lemma: (-ambiguous[lemma].count, lemma))
    planned = []
    for lemma in frequent[:words]:
        usage = ambiguous[lemma]
        free = [place for place in usage.untagged if not is_under_way(place)]
        chosen = varied_examples(sentences, free, examples - (usage.count - len(free)))
        planned.append(PlannedWord(lemma, usage.count, len(usage.senses), usage.tagged, chosen))
    corpus_words = sum(is_word(token.form) for sentence in sentences for token in sentence.tokens)
    return Plan(planned, corpus_words, sum(usage.count for usage in ambiguous.values()))


class _Usage:
    def __init__(self) -> None:
        self.senses: set[str] = set()
        self.untagged: list[Place] = []
        self.tagged = self.dismissed = 0

    @property
    def count(self) -> int:
        return len(self.untagged) + self.tagged

    def is_ambiguous(self, has_inventory: bool) -> bool:
        """With no inventory any word may be, unless people have mostly found that it needs no tag."""
        return self.count > 0 and self.dismissed <= self.tagged and (len(self.senses) > 1 or not has_inventory)


def _usages(sentences: Sequence[Sentence], dictionary: Dictionary) -> dict[str, _Usage]:
    usages: defaultdict[str, _Usage] = defaultdict(_Usage)
    readings: dict[tuple[str, str, str], Reading] = {}
    for number, sentence in enumerate(sentences):
        for position, token in enumerate(sentence.tokens):
            if (reading := readings.get(token[:3])) is None:
                reading = readings[token[:3]] = dictionary.read(token)
                usages[reading.word.lemma].senses.update(reading.senses if reading.is_content else ())
            usage = usages[reading.word.lemma]
            if own_senses(token):
                usage.tagged += 1
                usage.senses.update(token.senses)
            elif token.outcome == Outcome.NO_TAG:
                usage.dismissed += 1
            elif reading.is_content and not token.senses and not token.outcome:
                usage.untagged.append(Place(number, position))
    return usages


def varied_examples(sentences: Sequence[Sentence], places: Sequence[Place], count: int) -> list[Place]:
    """A stratified sample: each part of speech, form and word before it in proportion, and spread through the text.

    Seeking out the most unusual examples instead would give a false picture of which sense prevails.
    """

    def stratum(place: Place) -> tuple[str, str, str]:
        tokens, position = sentences[place.sentence].tokens, place.position
        before = tokens[position - 1].form if position else ""
        return tokens[position].upos, lookup_key(tokens[position].form), lookup_key(before)

    ordered, count = sorted(places, key=stratum), min(count, len(places))
    return sorted(ordered[(2 * number + 1) * len(ordered) // (2 * count)] for number in range(count))


def tagging_gain(untagged: int, listed: int, tags: Collection[int]) -> float:
    """What one more tag of a word is worth: the errors that its commonest sense would make, less with each example.

    `listed` is its number of senses in the inventory, and `tags` has the count of each sense that it was tagged with.
    """
    examples = sum(tags)
    # A word that the inventory does not list may have a sense that no one has met yet.
    choices = max(listed, len(tags)) if listed else max(len(tags) + 1, 2)
    commonest = (max(tags, default=0) + 1) / (examples + choices)
    return untagged * (1 - commonest) / (1 + examples)
