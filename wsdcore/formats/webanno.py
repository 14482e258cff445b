"""WebAnno TSV 3, which INCEpTION reads and writes. Its offsets count UTF-16 units."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, count, groupby

from wsdcore.errors import FormatError
from wsdcore.formats.escapes import Escapes, one_line
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.parts_of_speech import UPOS_OF_PENN_TAG, to_upos
from wsdcore.formats.source import Source
from wsdcore.formats.tags import check_token_count, parse_tag, quoted, tag_values
from wsdcore.records import Sentence, Token
from wsdcore.text import align_tokens, join_tokens

NO_LAYER = "none"
_BUILT_IN = "de.tudarmstadt.ukp."
_POS = f"{_BUILT_IN}dkpro.core.api.lexmorph.type.pos.POS"
_LEMMA = f"{_BUILT_IN}dkpro.core.api.segmentation.type.Lemma"
# A span has no gaps, so the parts of a gapped expression are spans that share the feature `expression`.
_HEADER = f"""#FORMAT=WebAnno TSV 3.3
#T_SP={_POS}|PosValue|coarseValue
#T_SP={_LEMMA}|value
#T_SP=webanno.custom.Sense|expression|value

"""
_VALUE = Escapes({mark: mark for mark in ["[", "]", "|", "_", "->", ";", "*"]} | {"\t": "t", "\n": "n", "\r": "r"})
_TEXT = Escapes({"\t": "t", "\f": "f", "\r": "r"})
_STACKED = re.compile(r"((?:\\.|[^\\|\[])++)(?:\[([0-9]+)\])?")
_ROW = re.compile(r"[0-9]+-[0-9]+(\.[0-9]+)?\t([0-9]{1,12})-([0-9]{1,12})\t(.*)", re.DOTALL)
_ABOUT_SENSES = re.compile(r"(?i)sense|wsd|synset|wordnet")


def matches(source: Source, options: ReadOptions) -> bool:
    return source.head.lstrip().startswith("#FORMAT=WebAnno")


def _columns(source: Source) -> list[str]:
    """The `layer|feature` of each column of the span layers, which come first."""
    columns = []
    for line in source.head.partition("\n#Text=")[0].split("\n"):
        if line.startswith("#T_SP="):
            layer, *features = line.removeprefix("#T_SP=").strip().split("|")
            columns += [f"{layer}|{feature}" for feature in features or [""]]
    return columns


def layers(source: Source) -> list[str]:
    """Each `layer|feature` that could hold the sense."""
    columns = _columns(source)
    links = {place + step for place, name in enumerate(columns) if "|ROLE_" in name for step in (0, 1)}
    return [
        name for place, name in enumerate(columns) if place not in links and not name.endswith(("|", "|expression"))
    ]


def sense_layer(source: Source, options: ReadOptions) -> str:
    """The user's choice, or else the only layer that it can be."""
    choices = layers(source)
    if options.layer and options.layer not in [*choices, NO_LAYER]:
        raise FormatError(f"it has no layer {quoted(options.layer)}. Choose among {', '.join([*choices, NO_LAYER])}.")
    likely = (
        [name for name in choices if _ABOUT_SENSES.search(name.partition("|")[2])]
        or [name for name in choices if _ABOUT_SENSES.search(name)]
        or [name for name in choices if not name.startswith(_BUILT_IN)]
    )
    if len(likely) > 1 and not options.layer:
        raise FormatError(f"choose the layer that holds the senses: {', '.join([*likely, NO_LAYER])}.")
    return options.layer or next(iter(likely), NO_LAYER)


@dataclass
class _Word:
    form: str
    start: int
    end: int
    values: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    """For each column, its stacked values, each with the number of its span."""

    def first(self, column: str) -> str:
        return next((value for value, _ in self.values.get(column, ()) if value), "")


def read(source: Source, options: ReadOptions) -> Iterator[Sentence]:
    if not re.match(r"\s*#FORMAT=WebAnno TSV 3", source.head):
        next(source.text_chunks())  # a wrong encoding is the better cause to name
        raise FormatError("the first line should be #FORMAT=WebAnno TSV 3.3, or another version 3.", line=1)
    columns, layer = _columns(source), sense_layer(source, options)
    words: list[_Word] = []
    sentence_id, text = "", list[str]()
    for line in chain(source.lines(), ["#"]):
        if words and (line.startswith("#") or line.partition("\t")[0].endswith("-1")):
            yield _sentence(sentence_id, "\n".join(text), words, layer, options)
            sentence_id, text, words = "", [], []
        if line.startswith("#Text="):
            text.append(_TEXT.read(line.removeprefix("#Text=").rstrip("\t")))
        elif line.startswith("#Sentence.id="):
            sentence_id = _VALUE.read(line.removeprefix("#Sentence.id=").strip())
        elif line.strip() and not line.startswith("#"):
            _add_row(words, line, columns)
        check_token_count(max(len(words), len(text)))
    if text:
        raise FormatError("the last sentence has no words, so the file seems to be cut short.")


def _add_row(words: list[_Word], line: str, columns: list[str]) -> None:
    """A row such as 1-2.1 is a part of a token, and its values go to the token."""
    row = _ROW.fullmatch(line)
    form, *cells = [cell.strip(" ") for cell in row[4].split("\t")] if row else [""]
    if row and not row[1] and _VALUE.read(form).strip():
        words.append(_Word(_VALUE.read(form), int(row[2]), int(row[3])))
    elif not (row and row[1] and words):
        raise FormatError("a token's line should start with its number, its offsets and its text, between tabs.")
    if len(cells) < len(columns):
        raise FormatError(f"the header promises {len(columns)} columns after the token, and it has {len(cells)}.")
    for column, cell in zip(columns, cells, strict=False):
        if cell != "_":
            stacked = [("" if value == "*" else _VALUE.read(value), span) for value, span in _STACKED.findall(cell)]
            words[-1].values.setdefault(column, []).extend(stacked)


def _sentence(sentence_id: str, text: str, words: list[_Word], layer: str, options: ReadOptions) -> Sentence:
    spans = [dict.fromkeys(span for _, span in word.values.get(layer, ()) if span) for word in words]
    lengths = Counter(chain.from_iterable(spans))
    tokens = []
    for word, own_spans, following in zip(words, spans, [*words[1:], None], strict=True):
        senses, outcome = parse_tag((value for value, _ in word.values.get(layer, ())), options.outcomes)
        longest = max(own_spans, key=lengths.__getitem__, default="")
        expression = word.first(f"{layer.partition('|')[0]}|expression") or (longest if lengths[longest] > 1 else "")
        pos = word.first(f"{_POS}|coarseValue") or word.first(f"{_POS}|PosValue")
        space = "" if following and following.start == word.end else " "
        upos = UPOS_OF_PENN_TAG.get(pos) or to_upos(pos)
        tokens.append(Token(word.form, word.first(f"{_LEMMA}|value"), upos, senses, outcome, expression, space))
    return Sentence(sentence_id, tuple(align_tokens(tokens, text)), text=text)


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    yield _HEADER
    offset, span_numbers = 0, count(1)
    for number, sentence in enumerate(sentences, 1):
        text = join_tokens(sentence.tokens)
        lines = ["", f"#Sentence.id={_VALUE.write(one_line(sentence.id))}"] if sentence.id else [""]
        lines += [f"#Text={_TEXT.write(line)}" for line in text.split("\n")]
        start, tags = offset, _tag_cells(sentence.tokens, span_numbers)
        for place, (token, tag) in enumerate(zip(sentence.tokens, tags, strict=True), 1):
            end = start + _utf16_length(token.form)
            upos, lemma = _VALUE.write(token.upos) or "_", _VALUE.write(token.lemma) or "_"
            lines.append(
                f"{number}-{place}\t{start}-{end}\t{_VALUE.write(token.form)}\t{upos}\t{upos}\t{lemma}\t{tag}\t"
            )
            start = end + _utf16_length(token.space_after)
        offset += _utf16_length(text) + 1
        yield "\n".join(lines) + "\n"


def _utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def _tag_cells(tokens: Sequence[Token], span_numbers: Iterator[int]) -> Iterator[str]:
    """The columns `expression` and `value`. Several senses are stacked spans."""
    for (expression, values), run in groupby(tokens, lambda token: (token.expression, tag_values(token))):
        length = len(list(run))
        for covered in [length] if expression else [1] * length:
            if not (expression or values):
                yield "_\t_"
                continue
            name = _VALUE.write(expression) if expression else "*"
            numbered = covered > 1 or len(values) > 1
            spans = [
                (_VALUE.write(value) or "*", f"[{next(span_numbers)}]" if numbered else "") for value in values or [""]
            ]
            names = "|".join(name + number for _, number in spans)
            yield from [f"{names}\t{'|'.join(value + number for value, number in spans)}"] * covered
