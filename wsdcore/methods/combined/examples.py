"""Tags as a table, and the foundation that they are counted on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from wsdcore.methods.arrays import Flags, Floats, Ints, ints
from wsdcore.methods.combined.codes import NOTHING
from wsdcore.methods.combined.lexicon import Lexicon, expression_codes
from wsdcore.methods.combined.themes import Themes
from wsdcore.methods.combined.vectors import Space
from wsdcore.methods.combined.vocabulary import Analysis, Vocabulary
from wsdcore.records import Sentence


@dataclass(frozen=True)
class Foundation:
    """What a model knows from the inventory and the raw text, whichever tags are counted."""

    senses: list[str]
    lexicon: Lexicon
    vocabulary: Vocabulary
    themes: Themes
    has_background: bool
    space: Space | None = None
    alignment: Floats | None = None


@dataclass(frozen=True)
class Examples:
    """A row for each sense of each tagged token, in order of token."""

    token: Ints
    sense: Ints
    weight: Floats
    """1, or -1 for a fitted tag that has been taken back."""
    own: Flags
    """The domain's, as opposed to the background's."""
    by_forms: Ints
    """For a part of an expression, the code of the expression's forms. Otherwise nothing."""
    by_families: Ints

    @classmethod
    def of(
        cls,
        tags: Iterable[tuple[int, int, str, int]],
        sentences: Sequence[Sentence],
        analysis: Analysis,
        numbers: Mapping[str, int],
        domain: int,
    ) -> Self:
        """Each tag is a sentence's number, a position, a sense and a weight."""
        tokens, tags = analysis.tokens, list(tags)
        sentence, position = ints(tag[0] for tag in tags), ints(tag[1] for tag in tags)
        by_forms, by_families = np.full((2, len(tags)), NOTHING)
        for row, (number, place, _, _) in enumerate(tags):
            if name := sentences[number].tokens[place].expression:
                named = np.flatnonzero([token.expression == name for token in sentences[number].tokens])
                parts = named + tokens.starts[number]
                spellings = [tokens.form[parts].tolist(), analysis.family(parts).tolist()]
                by_forms[row], by_families[row] = expression_codes(spellings)
        sense, weight = ints(numbers[tag[2]] for tag in tags), np.array([tag[3] for tag in tags], np.float32)
        return cls(tokens.starts[sentence] + position, sense, weight, sentence < domain, by_forms, by_families)

    @property
    def alone(self) -> Flags:
        """Those that give the sense of a word by itself."""
        return np.asarray(self.by_forms == NOTHING)
