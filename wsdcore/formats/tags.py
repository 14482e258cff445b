"""Tag values as files spell them, and the checks that every reader makes on them."""

import re
from collections.abc import Iterable, Mapping

from wsdcore.errors import FormatError
from wsdcore.formats.limits import MAX_SENTENCE_TOKENS
from wsdcore.formats.options import DEFAULT_OUTCOMES
from wsdcore.records import MAX_SENSE_ID_BYTES, MAX_SENSES_PER_TOKEN, Outcome, Token

Tag = tuple[tuple[str, ...], Outcome | None]
UNTAGGED: Tag = ((), None)

_OWN_OUTCOMES = {f"outcome:{outcome}": outcome for outcome in Outcome}
OUTCOME_VALUES = {outcome: value for value, outcome in [*_OWN_OUTCOMES.items(), *DEFAULT_OUTCOMES.items()]}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def quoted(text: str) -> str:
    """A piece of the file, fit to stand in a message."""
    return "“" + _CONTROL.sub("�", text[:60]) + ("…”" if len(text) > 60 else "”")


def check_sense_id(sense: str) -> str:
    if not sense:
        raise FormatError("a sense id is empty.")
    if len(sense) <= MAX_SENSE_ID_BYTES // 4 and sense.isprintable():
        return sense
    if len(sense.encode()) > MAX_SENSE_ID_BYTES:
        raise FormatError(f"the sense id {quoted(sense)} is longer than {MAX_SENSE_ID_BYTES} bytes.")
    if _CONTROL.search(sense):
        raise FormatError(f"the sense id {quoted(sense)} holds a control character.")
    return sense


def parse_tag(values: Iterable[str], outcomes: Mapping[str, Outcome]) -> Tag:
    """The senses among a token's tag values or, if there are none, its outcome."""
    senses: dict[str, None] = {}
    outcome = None
    for value in filter(None, map(str.strip, values)):
        if meaning := outcomes.get(value) or _OWN_OUTCOMES.get(value):
            outcome = Outcome(meaning)
        else:
            senses[check_sense_id(value)] = None
    if len(senses) > MAX_SENSES_PER_TOKEN:
        raise FormatError(f"a token has {len(senses)} senses, and the limit is {MAX_SENSES_PER_TOKEN}.")
    return (tuple(senses), None) if senses else ((), outcome)


def parse_outcome(name: str) -> Outcome:
    try:
        return Outcome("-".join(name.lower().split()))
    except ValueError:
        raise FormatError(f"{quoted(name)} is not one of the outcomes {', '.join(Outcome)}.") from None


def tag_values(token: Token) -> tuple[str, ...]:
    """What `parse_tag` reads back as this token's tag."""
    return token.senses or ((OUTCOME_VALUES[token.outcome],) if token.outcome else ())


def check_token_count(count: int) -> None:
    if count > MAX_SENTENCE_TOKENS:
        raise FormatError(
            f"a sentence has more than {MAX_SENTENCE_TOKENS:,} tokens. Check that the ends of sentences are marked."
        )
