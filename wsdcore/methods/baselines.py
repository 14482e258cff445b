"""The baselines: most frequent sense, inventory order and seeded chance."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import orjson

from wsdcore.keys import is_word, lookup_key
from wsdcore.methods.base import Method, Ranking, State, TrainingData
from wsdcore.methods.tags import Tag, changed_tags, tags_in
from wsdcore.records import Change, Progress, Sentence, Suggestion, Token, ignore_progress

Counts = dict[str, dict[str, int]]


def rank_by_counts(counts: Mapping[str, int], listed: Sequence[str]) -> list[Suggestion]:
    """A word's senses by how often it was tagged with them, then in inventory order."""
    tagged = {sense: count for sense, count in counts.items() if count > 0}
    places = {sense: place for place, sense in enumerate(dict.fromkeys(listed), 1)}
    total = sum(tagged.values())
    # The inventory is worth one tag in all, shared by Zipf's law; half a tag goes to "none of these".
    harmonic = sum(1 / place for place in places.values())
    whole = total + (1.1 if places else 0.5)
    suggestions = []
    for sense in sorted(places | tagged, key=lambda sense: -tagged.get(sense, 0)):
        count, place = tagged.get(sense, 0), places.get(sense)
        prior = 1 / place / harmonic if place else 0
        reason = tagged_so(count, total) if count else f"sense {place} in the inventory"
        suggestions.append(Suggestion(sense, (count + prior) / whole, reason))
    return suggestions


def tagged_so(count: int, total: int, where: str = "") -> str:
    times = "once" if total == 1 else f"{count} of {total} times"
    return f"tagged so {times} {where}".rstrip()


def _count_keys(token: Token) -> list[str]:
    """What a token is counted under, the more telling first. No look-up key holds a tab."""
    form = lookup_key(token.form)
    return [f"{lookup_key(token.lemma)}\t{token.upos}", form] if token.lemma else [form]


def _count(tags: Iterable[Tag]) -> Counts:
    counts: Counts = defaultdict(Counter)
    for tag in tags:
        for key in _count_keys(tag.token):
            counts[key][tag.sense] += tag.weight
    return dict(counts)


class MostFrequentSense(Method):
    description = "The sense most often given to the word, then inventory order"

    counts: Counts
    listed: dict[str, str]
    """Each lemma's parts of speech and senses as JSON text, which loads far faster than lists would."""

    def fit(self, data: TrainingData, progress: Progress = ignore_progress) -> Self:
        self.counts = _count(tags_in([*data.sentences, *data.background]))
        self.listed = {
            key: orjson.dumps([(entry.upos, entry.sense) for entry in entries]).decode()
            for key, entries in data.inventory.entries_by_key.items()
        }
        progress(1)
        return self

    def suggest(self, sentences: Sequence[Sentence], changes: Sequence[Change] = ()) -> list[Ranking]:
        changed = _count(changed_tags(changes))
        return [
            [
                self.rank(self._counts(token, changed), self._listed(token), f"{sentence.id} {position}")
                if is_word(token.form)
                else []
                for position, token in enumerate(sentence.tokens)
            ]
            for sentence in sentences
        ]

    def rank(self, counts: Mapping[str, int], listed: Sequence[str], place: str) -> list[Suggestion]:
        return rank_by_counts(counts, listed)

    def state(self) -> State:
        return {"counts": self.counts, "listed": self.listed}

    def restore(self, state: Mapping[str, Any]) -> Self:
        self.counts, self.listed = state["counts"], state["listed"]
        return self

    def _counts(self, token: Token, changed: Counts) -> Mapping[str, int]:
        for key in _count_keys(token):
            counts = self.counts.get(key, {})
            if key in changed:
                counts = Counter(counts) + Counter(changed[key])
            if counts:
                return counts
        return {}

    def _listed(self, token: Token) -> list[str]:
        entries = self.listed.get(lookup_key(token.lemma)) or self.listed.get(lookup_key(token.form), "[]")
        return [sense for _, sense in sorted(orjson.loads(entries), key=lambda entry: entry[0] != token.upos)]


class FirstSense(MostFrequentSense):
    description = "The inventory's order, whatever has been tagged"
    learns = False

    def rank(self, counts: Mapping[str, int], listed: Sequence[str], place: str) -> list[Suggestion]:
        return rank_by_counts({}, listed)


class RandomSense(MostFrequentSense):
    description = "The word's known senses in a seeded random order"

    def rank(self, counts: Mapping[str, int], listed: Sequence[str], place: str) -> list[Suggestion]:
        senses = list(dict.fromkeys([*listed, *counts]))
        random.Random(place).shuffle(senses)
        return [Suggestion(sense, 1 / len(senses), "drawn at random") for sense in senses]
