"""The tags that a method learns from, whether fitted or changed since."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from wsdcore.records import Change, Sentence, Token


class Tag(NamedTuple):
    sentence: Sentence
    position: int
    sense: str
    weight: int
    """1, or -1 for a fitted tag that has been taken back."""

    @property
    def token(self) -> Token:
        return self.sentence.tokens[self.position]


def own_senses(token: Token) -> tuple[str, ...]:
    """The senses of the word itself. A part of an expression carries the expression's."""
    return () if token.expression else token.senses


def tags_in(sentences: Iterable[Sentence]) -> Iterator[Tag]:
    for sentence in sentences:
        for position, token in enumerate(sentence.tokens):
            for sense in own_senses(token):
                yield Tag(sentence, position, sense, 1)


def sense_flags(sentences: Iterable[Sentence]) -> list[bool]:
    """Whether each token has a sense of its own, as `suggest_at` takes it."""
    return [bool(own_senses(token)) for sentence in sentences for token in sentence.tokens]


def changed_tags(changes: Iterable[Change]) -> Iterator[Tag]:
    for change in changes:
        if not change.sentence.tokens[change.position].expression:
            yield from (Tag(change.sentence, change.position, sense, -1) for sense in change.old)
            yield from (Tag(change.sentence, change.position, sense, 1) for sense in change.new)


def is_tagged(sentence: Sentence) -> bool:
    return any(token.senses for token in sentence.tokens)


def without_tags(sentence: Sentence) -> Sentence:
    tokens = (token._replace(senses=(), outcome=None, expression="") for token in sentence.tokens)
    return replace(sentence, tokens=tuple(tokens))
