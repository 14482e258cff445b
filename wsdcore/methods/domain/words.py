"""Which lemma a token is, and which senses the inventory gives it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import orjson

from wsdcore.inventory import Inventory
from wsdcore.keys import is_word, lookup_key
from wsdcore.methods.base import State
from wsdcore.methods.combined.spelling import Linker
from wsdcore.records import Sentence, Token

LEAST_LEMMA_SHARE = 0.3
# A shorter word that the inventory lacks is more often a function word than a form of anything.
SHORTEST_GUESSED_FORM = 4
_LISTED_AS = {"PROPN": "NOUN", "AUX": "VERB"}
_FUNCTION_WORDS = {"ADP", "AUX", "CCONJ", "DET", "NUM", "PART", "PRON", "PUNCT", "SCONJ", "SYM", "X"}


class Word(NamedTuple):
    lemma: str
    """A look-up key."""
    upos: str


class Reading(NamedTuple):
    word: Word
    senses: tuple[str, ...]
    """In inventory order: those of the token's part of speech, or all if it has none of them."""
    others: tuple[str, ...]
    """The lemma's senses in other parts of speech, since taggers err."""
    is_content: bool
    """False for the article "a", though the inventory lists the vitamin."""


@dataclass(frozen=True)
class Dictionary:
    entries: Mapping[str, str]
    """Each lemma's parts of speech and senses as JSON text, which loads far faster than lists would."""
    lemmas: Mapping[str, str]
    """The lemma of each form that is irregular, or spelt like one of its forms."""

    @classmethod
    def of(cls, inventory: Inventory, sentences: Iterable[Sentence]) -> Self:
        entries = {
            key: orjson.dumps([(entry.upos, entry.sense) for entry in listed]).decode()
            for key, listed in inventory.entries_by_key.items()
        }
        irregular = {lookup_key(form): lookup_key(lemma) for form, lemma, _ in reversed(inventory.irregular_forms)}
        spellings = {token[:2] for sentence in sentences for token in sentence.tokens}
        forms = sorted({lookup_key(text) for spelling in spellings for text in spelling if is_word(text)})
        guessed = {
            form: lemma
            for form, lemma in _by_spelling(forms, list(entries)).items()
            if form not in entries and len(form) >= SHORTEST_GUESSED_FORM
        }
        return cls(entries, guessed | {form: lemma for form, lemma in irregular.items() if lemma in entries})

    def lemma_of(self, token: Token) -> str:
        keys = [lookup_key(text) for text in (token.lemma, token.form) if text] or [""]
        for key in keys:
            if key in self.entries:
                return key
            if key in self.lemmas:
                return self.lemmas[key]
        return keys[0]

    def read(self, token: Token) -> Reading:
        lemma, upos = self.lemma_of(token), _LISTED_AS.get(token.upos, token.upos)
        entries = orjson.loads(self.entries.get(lemma, "[]")) if is_word(token.form) else []
        listed = dict.fromkeys(sense for _, sense in entries)
        matching = dict.fromkeys(sense for part, sense in entries if upos and part == upos)
        senses = matching or listed
        is_function_word = token.upos in _FUNCTION_WORDS and all(part != token.upos for part, _ in entries)
        is_content = is_word(token.form) and not is_function_word
        return Reading(Word(lemma, upos), tuple(senses), tuple(s for s in listed if s not in senses), is_content)

    def census(self, sentences: Iterable[Sentence]) -> Counter[Reading]:
        """How often each content word occurs."""
        counts: Counter[Reading] = Counter()
        for spelling, count in Counter(token[:3] for sentence in sentences for token in sentence.tokens).items():
            if (reading := self.read(Token(*spelling))).is_content:
                counts[reading] += count
        return counts

    def may_be_noun(self, word: Word) -> bool:
        """Where neither the text nor the inventory names a part of speech, any word may."""
        parts = {word.upos} if word.upos else {part for part, _ in orjson.loads(self.entries.get(word.lemma, "[]"))}
        return bool(parts & {"NOUN", ""})

    def forms_of(self, lemma: str) -> list[str]:
        return [lemma, *(form for form, own in self.lemmas.items() if own == lemma and form not in self.entries)]

    def state(self) -> State:
        return {"entries": self.entries, "lemmas": self.lemmas}

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        return cls(state["entries"], state["lemmas"])


def _by_spelling(forms: Sequence[str], lemmas: Sequence[str]) -> dict[str, str]:
    if not forms or not lemmas:
        return {}
    links = Linker.learn(forms, lemmas, 1).known
    likely = links.share >= LEAST_LEMMA_SHARE
    return {forms[form]: lemmas[head] for form, head in zip(links.form[likely], links.head[likely], strict=True)}
