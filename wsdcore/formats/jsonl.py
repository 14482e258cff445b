"""Our own JSON Lines, a sentence a line. It alone holds everything, each annotator's answer included."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from wsdcore.errors import FormatError
from wsdcore.formats.analysis import MODEL, NO_ANALYSIS, Analysis, analysis_of, split_model_mark
from wsdcore.formats.conllu import checked_extra
from wsdcore.formats.limits import MAX_SENTENCE_TOKENS
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.source import Source
from wsdcore.formats.tags import check_token_count, parse_outcome, parse_tag
from wsdcore.records import Answer, Sentence, Token
from wsdcore.text import align_tokens, join_tokens, sentence_tokens

Json = dict[str, Any]
_BREAK = re.compile(r"[\t\n\r]")
_PLAIN_TOKEN = Token("")


def matches(source: Source, options: ReadOptions) -> bool:
    return source.suffix in {".jsonl", ".ndjson", ".json"} or re.match(r'\s*\{\s*"', source.head) is not None


def read(source: Source, options: ReadOptions) -> Iterator[Sentence]:
    for line in source.lines():
        if not line.strip():
            continue
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            raise FormatError(f"each line must be one JSON object, but at column {error.colno}: {error.msg}.") from None
        if not isinstance(record, dict) or not (record.get("tokens") or record.get("text")):
            raise FormatError('each line must be one JSON object with "tokens" or "text".')
        yield _sentence(record, options)


def _sentence(record: Json, options: ReadOptions) -> Sentence:
    text, items = _text(record, "text"), _list(record, "tokens")
    check_token_count(len(items))
    tokens = [_token(item if isinstance(item, dict) else {"form": item}, options) for item in items]
    if not tokens:
        tokens = sentence_tokens(text, MAX_SENTENCE_TOKENS)
    elif not any(isinstance(item, dict) and "space_after" in item for item in items):
        tokens = align_tokens(tokens, text)
    extra = checked_extra(_texts(record, "comments"), _texts(record, "nodes"))
    answers = tuple(_answer(item, len(tokens)) for item in _list(record, "annotations"))
    return Sentence(_text(record, "id"), tuple(tokens), _text(record, "document"), text, extra, answers)


def _token(record: Json, options: ReadOptions) -> Token:
    if not (form := _text(record, "form")).strip():
        raise FormatError('a token has no "form".')
    senses, outcome = parse_tag([] if record.get("by") == MODEL else _texts(record, "senses"), options.outcomes)
    if record.get("outcome") and not senses:
        outcome = parse_outcome(_text(record, "outcome"))
    columns = {name: value for name in Analysis._fields if name in record and (value := _text(record, name))}
    if any(map(_BREAK.search, columns.values())):
        raise FormatError("a column of CoNLL-U holds a tab or a line break.")
    space = _text(record, "space_after") if "space_after" in record else " "
    lemma, upos, expression = _text(record, "lemma"), _text(record, "upos"), _text(record, "expression")
    return Token(form, lemma, upos, senses, outcome, expression, space, Analysis(**columns).packed() if columns else "")


def _answer(record: object, length: int) -> Answer:
    numbers = _list(record, "tokens") if isinstance(record, dict) else []
    if not isinstance(record, dict) or not numbers or not all(type(n) is int and 1 <= n <= length for n in numbers):
        raise FormatError("an annotation's \"tokens\" must be numbers of its sentence's tokens, from 1.")
    outcome = parse_outcome(_text(record, "outcome")) if record.get("outcome") else None
    details = {
        key: value for key, value in record.items() if key not in Answer._fields and not isinstance(value, list | dict)
    }
    senses, positions = parse_tag(_texts(record, "senses"), {})[0], tuple(number - 1 for number in numbers)
    return Answer(_text(record, "annotator"), positions, senses, outcome, _text(record, "origin"), details or None)


def _as_text(value: object, key: str) -> str:
    if type(value) is int:
        return str(value)
    if not isinstance(value, str) or "\0" in value:
        raise FormatError(f'"{key}" must be text, with no NUL character.')
    return value


def _text(record: Json, key: str) -> str:
    return "" if (value := record.get(key)) is None else _as_text(value, key)


def _list(record: Json, key: str) -> list[Any]:
    if not isinstance(value := record.get(key), list | None):
        raise FormatError(f'"{key}" must be a list.')
    return value or []


def _texts(record: Json, key: str) -> list[str]:
    return [_as_text(value, key) for value in _list(record, key)]


def write(sentences: Iterable[Sentence]) -> Iterator[bytes]:
    for sentence in sentences:
        record: Json = {"id": sentence.id, "document": sentence.document, "text": sentence.text}
        record["tokens"] = list(map(_token_record, sentence.tokens))
        if sentence.text != join_tokens(sentence.tokens):  # or reading would take the spaces from the text
            record["tokens"][0]["space_after"] = sentence.tokens[0].space_after
        if sentence.extra:
            record |= {key: lines for key, lines in orjson.loads(sentence.extra).items() if lines}
        if sentence.answers:
            record["annotations"] = list(map(_answer_record, sentence.answers))
        yield orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


def _token_record(token: Token) -> Json:
    """Only what differs from the defaults."""
    token, confidence = split_model_mark(token)
    record = {
        name: value for name, value, plain in zip(Token._fields, token, _PLAIN_TOKEN, strict=True) if value != plain
    }
    if record.pop("extra", ""):
        columns = zip(Analysis._fields, analysis_of(token), NO_ANALYSIS, strict=True)
        record |= {name: value for name, value, plain in columns if value != plain}
    return record if confidence is None else record | {"by": MODEL, "confidence": confidence}


def _answer_record(answer: Answer) -> Json:
    return {
        "annotator": answer.annotator or None,
        "tokens": [position + 1 for position in answer.positions],
        "senses": answer.senses,
        "outcome": answer.outcome,
        "origin": answer.origin,
        **(answer.details or {}),
    }
