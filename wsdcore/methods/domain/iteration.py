"""Section 3: the words of a sentence take their senses one by one, each by equation (1)."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wsdcore.methods.arrays import Floats, Ints, ints, numbered
from wsdcore.methods.base import Ranking
from wsdcore.methods.domain.lists import ranked
from wsdcore.records import Outcome, Suggestion, Token

Weights = Callable[[Sequence[str]], Floats]
"""W between each two of these senses."""


class Choice(NamedTuple):
    """The senses that compete for a token."""

    senses: Sequence[str]
    merits: Floats
    """θ × V."""
    shares: Floats
    """V."""
    reasons: Sequence[str]
    rest: Sequence[tuple[str, str]]
    """The senses that follow in the list, each with its reason."""
    is_content: bool
    is_seed: bool = False
    """Whether it goes first, by its own merit alone."""


class _Fixed(NamedTuple):
    """A member of J."""

    position: int
    column: int
    share: float


def disambiguate(tokens: Sequence[Token], choices: Mapping[int, Choice], weigh: Weights) -> Ranking:
    """`choices` is by position. The tags on `tokens` are fixed points for every word but their own."""
    tagged = [position for position, token in enumerate(tokens) if _is_settled(token)]
    names = numbered(
        [*(s for choice in choices.values() for s in choice.senses), *(s for t in tokens for s in t.senses)]
    )
    if not choices:
        return [[] for _ in tokens]
    sentence = _Sentence(tokens, choices, names, weigh(list(names)))
    lists = sentence.rank(tagged, set(choices) - set(tagged))
    for position in set(tagged) & set(choices):
        expression = tokens[position].expression
        others = [p for p in tagged if p != position and not (expression and tokens[p].expression == expression)]
        lists |= sentence.rank(others, {position})
    return [lists.get(position, []) for position in range(len(tokens))]


def _is_settled(token: Token) -> bool:
    return bool(token.senses) or token.outcome not in (None, Outcome.UNSURE)


class _Sentence:
    def __init__(
        self, tokens: Sequence[Token], choices: Mapping[int, Choice], names: Mapping[str, int], weights: Floats
    ) -> None:
        self.tokens, self.choices, self.names, self.weights = tokens, choices, names, weights
        self.rows: dict[int, Ints] = {p: ints(names[sense] for sense in c.senses) for p, c in choices.items()}
        # Seeds, then monosemous words, then the rest by rising polysemy. Function words inform nothing, so go last.
        self.order = sorted(
            choices, key=lambda p: (not choices[p].is_content, not choices[p].is_seed, len(self.rows[p]))
        )

    def rank(self, tagged: Sequence[int], wanted: set[int]) -> dict[int, list[Suggestion]]:
        fixed = [
            _Fixed(position, self.names[sense], 1 / len(self.tokens[position].senses))
            for position in tagged
            for sense in self.tokens[position].senses
        ]
        support = self.weights[:, [member.column for member in fixed]] @ np.array([member.share for member in fixed])
        lists: dict[int, list[Suggestion]] = {}
        for position in (position for position in self.order if position not in tagged):
            if len(lists) == len(wanted):
                break
            choice, rows = self.choices[position], self.rows[position]
            # Equation (1). Rounded, so that equal sums tie whatever the order of their terms.
            scores = (choice.merits + (not choice.is_seed) * choice.shares * support[rows]).round(14)
            if position in wanted:
                reasons = choice.reasons if choice.is_seed or not fixed else self._reasons(position, scores, fixed)
                lists[position] = ranked(choice.senses, scores.tolist(), reasons, choice.rest)
            if choice.is_content:
                best = scores.argmax()
                fixed.append(_Fixed(position, rows[best], choice.shares[best]))
                support = support + self.weights[rows[best]] * choice.shares[best]
        return lists

    def _reasons(self, position: int, scores: Floats, fixed: Sequence[_Fixed]) -> list[str]:
        """Name the word that helped a sense most, where the context gave it a tenth of its score or more."""
        choice, (positions, columns, shares) = self.choices[position], zip(*fixed, strict=True)
        helps = self.weights[self.rows[position][:, None], columns] * shares
        telling = (scores - choice.merits > scores / 10 + 1e-13).tolist()
        return [
            f"related to “{self.tokens[positions[helper]].form}” in this sentence; {reason}" if tells else reason
            for reason, helper, tells in zip(choice.reasons, helps.argmax(axis=1).tolist(), telling, strict=True)
        ]
