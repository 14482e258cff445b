"""The plain records that formats, methods and the application pass to each other."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

# A token's senses are indexed together, and PostgreSQL indexes at most about 2,700 bytes.
MAX_SENSE_ID_BYTES = 200
MAX_SENSES_PER_TOKEN = 8

Progress = Callable[[float], None]
"""Told the share of a long piece of work that is done, from 0 to 1."""


def ignore_progress(share: float) -> None:
    """The `Progress` of a caller that shows none."""


class Outcome(StrEnum):
    """What a tag says when it names no sense."""

    NO_SENSE = "no-sense"
    NAME = "name"
    NO_TAG = "no-tag"
    TEXT_ERROR = "text-error"
    UNSURE = "unsure"


class Token(NamedTuple):
    """A word or a punctuation mark. A tuple, since a corpus holds millions."""

    form: str
    lemma: str = ""
    upos: str = ""
    senses: tuple[str, ...] = ()
    outcome: Outcome | None = None
    expression: str = ""
    """A name that the parts of one expression share within their sentence."""
    space_after: str = " "
    extra: str = ""
    """Whatever else the file said of the token, kept for the writers in `formats`."""


class Answer(NamedTuple):
    """One person's annotation, whether or not it became the final tag."""

    annotator: str
    """Empty for an imported tag."""
    positions: tuple[int, ...]
    """The indexes of its tokens in the sentence, from 0."""
    senses: tuple[str, ...] = ()
    outcome: Outcome | None = None
    origin: str = ""
    """How it was made: one by one, in bulk, by import or by adjudication."""
    details: Mapping[str, object] | None = None
    """When it was made and what was shown, as JSON."""


@dataclass(frozen=True, slots=True)
class Sentence:
    id: str
    tokens: tuple[Token, ...]
    document: str = ""
    text: str = ""
    """Exactly as the file gave it, or else the tokens with their spaces."""
    extra: str = ""
    """Whatever else the file said of the sentence, kept for the writers in `formats`."""
    answers: tuple[Answer, ...] = ()


class Suggestion(NamedTuple):
    sense: str
    probability: float
    reason: str


@dataclass(frozen=True, slots=True)
class Change:
    """A token whose senses are no longer those that a model was fitted on. Either side may be empty."""

    sentence: Sentence
    position: int
    """The token's index in the sentence, from 0."""
    old: tuple[str, ...]
    new: tuple[str, ...]
