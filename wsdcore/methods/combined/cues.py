"""Cues: the things about a token that tags are counted under."""

from typing import NamedTuple

import numpy as np

from wsdcore.methods.arrays import Floats, Ints
from wsdcore.methods.combined.codes import NOTHING, code, codes, mix
from wsdcore.methods.combined.tokens import EDGE
from wsdcore.methods.combined.vocabulary import Analysis

WORD_CUES = ("any", "form", "family", "lemma", "document", "domain", "trigram", "word_left", "word_right")
CONTEXT_CUES = (
    *("frame", "left", "right", "second_left", "second_right", "left_ending", "right_ending"),
    *("left_upos", "right_upos", "ending", "long_ending", "capital"),
)
CUES = (*WORD_CUES, *CONTEXT_CUES)
CLASS_CUES = ("any", "left", "right", "left_ending", "right_ending", "ending", "long_ending", "frame")
"""Those that are also counted with the part of speech."""

TOPIC_REACH = 12
COMMON_RATE = 0.004
_SALTS = codes(CUES)[:, None]
_NEAR = np.array([-2, -1, 1, 2])
_TOPIC = np.delete(np.arange(-TOPIC_REACH, TOPIC_REACH + 1), TOPIC_REACH)
_TOPIC_SALT = code("topic")


def cues_at(analysis: Analysis, at: Ints) -> Ints:
    """A row for each of `CUES`, and a column for each token."""
    tokens = analysis.tokens
    near, inside = tokens.around(at, _NEAR)
    _, left, right, _ = np.where(inside, tokens.form[near], EDGE).T
    second_left, _, _, second_right = np.where(inside, tokens.stem[near], EDGE).T
    _, left_ending, right_ending, _ = np.where(inside, tokens.ending[near], EDGE).T
    _, left_upos, right_upos, _ = np.where(inside, tokens.upos[near], NOTHING).T
    form, family, nothing = tokens.form[at], analysis.family(at), at * NOTHING
    parts = {
        "any": (nothing, nothing),
        "form": (form, nothing),
        "family": (family, nothing),
        "lemma": (family, tokens.upos[at]),
        "document": (family, tokens.documents[tokens.sentence[at]]),
        "domain": (family, nothing),
        "trigram": (mix(left, right), form),
        "word_left": (family, left),
        "word_right": (family, right),
        "frame": (left, right),
        "left": (left, nothing),
        "right": (right, nothing),
        "second_left": (second_left, nothing),
        "second_right": (second_right, nothing),
        "left_ending": (left_ending, nothing),
        "right_ending": (right_ending, nothing),
        "left_upos": (left_upos, nothing),
        "right_upos": (right_upos, nothing),
        "ending": (tokens.ending[at], nothing),
        "long_ending": (tokens.long_ending[at], nothing),
        "capital": (tokens.capital[at] & inside[:, 1], nothing),
    }
    first, second = np.array([parts[name] for name in CUES]).transpose(1, 0, 2)
    return mix(first, second, _SALTS)


def form_cues(forms: Ints) -> Ints:
    return mix(forms, NOTHING, code("form"))


class Topics(NamedTuple):
    """The less common words near each token, in order of token."""

    asked: Ints
    token: Ints
    stem: Ints
    rate: Floats

    @property
    def cues(self) -> Ints:
        return mix(self.stem, _TOPIC_SALT)


def topics_at(analysis: Analysis, at: Ints) -> Topics:
    tokens = analysis.tokens
    near, inside = tokens.around(at, _TOPIC)
    telling = inside & tokens.is_word[near] & (analysis.rate[tokens.key[near]] < COMMON_RATE)
    asked, column = np.nonzero(telling & (tokens.stem[near] != tokens.stem[at][:, None]))
    places = near[asked, column]
    return Topics(asked, places, tokens.stem[places], analysis.stem_rate[tokens.key[places]])
