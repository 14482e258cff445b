"""A corpus as a table: a row for each sentence, for each token, or for each tagged word with its sentence."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby, islice

from wsdcore.errors import FormatError
from wsdcore.formats import tables, workbooks
from wsdcore.formats.analysis import MODEL, split_model_mark
from wsdcore.formats.escapes import Escapes
from wsdcore.formats.limits import MAX_SENTENCE_TOKENS
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.parts_of_speech import to_upos
from wsdcore.formats.source import Source
from wsdcore.formats.tags import check_token_count, parse_outcome, parse_tag, quoted
from wsdcore.keys import lookup_key
from wsdcore.records import Sentence, Token
from wsdcore.text import align_tokens, sentence_tokens

LAYOUT = tables.Layout(
    {
        "text": "text sentence sentences sentencetext context content",
        "sentence_id": "sentenceid sentid sentenceno sentencenumber sentence sent sid id no",
        "document": "document documentid doc docid filename file",
        "form": "form word wordform targetword target token",
        "position": "token tokenid tokenno position",
        "lemma": "lemma",
        "upos": "upos pos partofspeech",
        "senses": "senses sense senseids senseid wsd synsetid synset",
        "by": "by",
        "outcome": "outcome",
        "expression": "expression mwe",
    },
    is_enough=lambda roles: "text" in roles or ("form" in roles and "sentence_id" in roles),
    needs="a column of sentences (text, sentence), or columns of words (form, word) and sentence ids (sentence_id)",
)
_HEADER = "document,sentence_id,token,form,lemma,upos,senses,outcome,expression,by,confidence,text"
_SENSE = Escapes({";": "c"})

Row = dict[str, str]


def matches(source: Source, options: ReadOptions) -> bool:
    """Without a table's suffix it takes two known headers, as prose may well hold the word "text"."""
    if source.suffix in tables.SUFFIXES or workbooks.is_workbook(source):
        return True
    header = tables.find_header(source, LAYOUT, options)
    return header is not None and len(header.columns) > 1


def read(source: Source, options: ReadOptions) -> Iterator[Sentence]:
    rows = tables.records(source, LAYOUT, options)
    opening = list(islice(rows, 20))
    rows = chain(opening, rows)
    if not any(row.get("form") for row in opening):
        return _sentence_rows(rows)
    if any(row.get("position") for row in opening) and _counts_tokens(opening):
        return _token_rows(rows, options)
    if all(len(row.get("text", "").split()) > 1 for row in opening) and not _spells_its_sentence(opening):
        return _sample_rows(rows, options)
    return _token_rows(rows, options)


def _counts_tokens(rows: Sequence[Row]) -> bool:
    first = int(rows[0]["position"]) if rows[0]["position"] in {"0", "1"} else None
    return first is not None and [row["position"] for row in rows[1:2]] in ([], ["0"], ["1"], [str(first + 1)])


def _spells_its_sentence(rows: Sequence[Row]) -> bool:
    forms = "".join(row["form"] for row in rows if row["text"] == rows[0]["text"])
    text = "".join(rows[0]["text"].split())
    return text == forms or (rows[-1]["text"] == rows[0]["text"] and len(rows) > 1 and text.startswith(forms))


def _tokenized(text: str) -> list[Token]:
    return sentence_tokens(text, MAX_SENTENCE_TOKENS)


def _sentence_rows(rows: Iterable[Row]) -> Iterator[Sentence]:
    for row in rows:
        if row.get("senses"):
            raise FormatError("the row has a sense but no word. Add a column, such as word, that says which has it.")
        text = row.get("text", "")
        yield Sentence(row.get("sentence_id", ""), tuple(_tokenized(text)), row.get("document", ""), text)


def _token(row: Row, options: ReadOptions) -> Token:
    if not row["form"]:
        raise FormatError("the row has no word.")
    values = [] if row.get("by") == MODEL else row.get("senses", "").split(";")
    senses, outcome = parse_tag(map(_SENSE.read, values), options.outcomes)
    if row.get("outcome") and not senses:
        outcome = parse_outcome(row["outcome"])
    return Token(
        row["form"], row.get("lemma", ""), to_upos(row.get("upos", "")), senses, outcome, row.get("expression", "")
    )


def _token_rows(rows: Iterable[Row], options: ReadOptions) -> Iterator[Sentence]:
    """A sentence's id or text need stand in its first row only."""
    first: Row = {}
    tokens: list[Token] = []
    for row in rows:
        restarts = row.get("position", "") == first.get("position") != ""
        if restarts or any(
            row.get(role) not in {None, "", first.get(role)} for role in ("document", "sentence_id", "text")
        ):
            yield _sentence(first, tokens)
            first, tokens = row | {"document": row.get("document") or first.get("document", "")}, []
        tokens.append(_token(row, options))
        check_token_count(len(tokens))
    yield _sentence(first, tokens)


def _sentence(first: Row, tokens: list[Token]) -> Sentence:
    sentence_id, text = first.get("sentence_id", ""), first.get("text", "")
    if "sentence_id" not in first and tokens and not text.startswith(tokens[0].form):
        sentence_id, text = text, ""  # the column "sentence" holds numbers
    return Sentence(sentence_id, tuple(align_tokens(tokens, text)), first.get("document", ""), text)


def _sample_rows(rows: Iterable[Row], options: ReadOptions) -> Iterator[Sentence]:
    for text, group in groupby(rows, lambda row: row["text"]):
        tokens, first = _tokenized(text), None
        check_token_count(len(tokens))
        for row in group:
            first = first or row
            if row["form"] or row.get("senses"):
                _place(_token(row, options), tokens)
        assert first is not None
        yield Sentence(first.get("sentence_id", ""), tuple(tokens), first.get("document", ""), text)


def _place(word: Token, tokens: list[Token]) -> None:
    wanted = [lookup_key(part.form) for part in _tokenized(word.form)]
    keys = [lookup_key(token.form) for token in tokens]
    starts = [
        start for start, key in enumerate(keys) if key == wanted[0] and keys[start : start + len(wanted)] == wanted
    ]
    if len(starts) != 1:
        raise FormatError(
            f"{quoted(word.form)} stands {len(starts)} times in its sentence, so its sense has no one place. "
            "Write the word as it stands there, or give a row to each token."
        )
    expression = word.expression or (str(starts[0] + 1) if len(wanted) > 1 else "")
    for position in range(starts[0], starts[0] + len(wanted)):
        token = tokens[position]
        if token.senses and token.senses != word.senses:
            raise FormatError(f"an earlier row gives {quoted(word.form)} another sense. Write both as id1;id2.")
        tokens[position] = word._replace(form=token.form, space_after=token.space_after, expression=expression)


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    yield f"\ufeff{_HEADER}\r\n"  # without the mark, Excel garbles all but ASCII
    guard = tables.guard
    for sentence in sentences:
        document, sentence_id, text = guard(sentence.document), guard(sentence.id), guard(sentence.text)
        lines = io.StringIO()
        csv.writer(lines).writerows(
            (document, sentence_id, number, *_cells(token), text if number == 1 else "")
            for number, token in enumerate(sentence.tokens, 1)
        )
        yield lines.getvalue()


@lru_cache(maxsize=1 << 16)
def _cells(token: Token) -> tuple[str, ...]:
    senses, confidence = ";".join(map(_SENSE.write, token.senses)), split_model_mark(token)[1]
    texts = (token.form, token.lemma, token.upos, senses, token.outcome or "", token.expression)
    return *map(tables.guard, texts), *(("", "") if confidence is None else (MODEL, str(confidence)))
