"""The one definition of a token's final tag."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from wsdcore.records import Outcome


class Tag(NamedTuple):
    senses: tuple[str, ...] = ()
    outcome: str = ""
    expression: str = ""

    def __bool__(self) -> bool:
        return bool(self.senses or self.outcome)

    def agrees_with(self, other: "Tag") -> bool:
        return self.outcome == other.outcome and set(self.senses) == set(other.senses)


class TokenState(IntEnum):
    OPEN = 0
    AWAITING = 1
    """Some have answered, and another independent answer is due. Until it comes, the answers are secret."""
    DISPUTED = 2
    FINAL = 3


class Votes(NamedTuple):
    """All that was said of one token."""

    imported: Tag
    answers: Sequence[Tag]
    adjudication: Tag | None
    required: int


class Verdict(NamedTuple):
    state: TokenState
    tag: Tag = Tag()


def decide_sentence(tokens: Sequence[Votes]) -> list[Verdict]:
    """Decide each token. An expression is final as a whole or not at all."""
    verdicts = [_decide(votes) for votes in tokens]
    claimed = Counter(name for votes in tokens for name in {tag.expression for tag in _all_tags(votes)} if name)
    final = Counter(verdict.tag.expression for verdict in verdicts)
    broken = {name for name, parts in claimed.items() if final[name] < parts}
    unfinished = {
        tag.expression
        for votes, verdict in zip(tokens, verdicts, strict=True)
        if verdict.state is TokenState.AWAITING
        for tag in votes.answers
    }
    return [
        _part_of_broken(votes, verdict.tag.expression in unfinished) if verdict.tag.expression in broken else verdict
        for votes, verdict in zip(tokens, verdicts, strict=True)
    ]


def _decide(votes: Votes) -> Verdict:
    imported, answers = votes.imported, votes.answers
    if votes.adjudication:
        return Verdict(TokenState.FINAL, votes.adjudication)
    if not answers:
        return _alone(imported) if imported else Verdict(TokenState.OPEN, imported)
    if all(_confirms(answer, imported) for answer in answers):
        return _alone(imported)
    if len(answers) < votes.required:
        return Verdict(TokenState.AWAITING)
    first = answers[0]
    if all(answer.agrees_with(first) and answer.expression == first.expression for answer in answers):
        return _alone(first)
    return Verdict(TokenState.DISPUTED)


def _alone(tag: Tag) -> Verdict:
    """A tag that nothing contradicts is final, unless it says "unsure"."""
    return Verdict(TokenState.DISPUTED) if tag.outcome == Outcome.UNSURE else Verdict(TokenState.FINAL, tag)


def _confirms(answer: Tag, imported: Tag) -> bool:
    """Choosing an imported expression's sense for one of its parts leaves the expression whole."""
    return answer.agrees_with(imported) and answer.expression in ("", imported.expression)


def _all_tags(votes: Votes) -> list[Tag]:
    return [votes.imported, *votes.answers, *([votes.adjudication] if votes.adjudication else [])]


def _part_of_broken(votes: Votes, rest_awaits: bool) -> Verdict:
    if rest_awaits:
        return Verdict(TokenState.AWAITING)
    return Verdict(TokenState.DISPUTED if votes.answers or votes.adjudication else TokenState.OPEN)
