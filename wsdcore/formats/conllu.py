"""CoNLL-U, with `WSD=id1;id2`, `WSDOutcome=name` and `MWE=name` in MISC.

A sentence's `extra` is JSON: its `comments` in order, and its `nodes`, the lines of multiword ranges and empty nodes.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain

import orjson

from wsdcore.errors import FormatError
from wsdcore.formats.analysis import MISC_VALUE, MODEL, analysis_of
from wsdcore.formats.escapes import one_line
from wsdcore.formats.limits import MAX_SENTENCE_TOKENS
from wsdcore.formats.options import DEFAULT_OUTCOMES, ReadOptions
from wsdcore.formats.source import Source
from wsdcore.formats.tags import OUTCOME_VALUES, check_token_count, parse_outcome, parse_tag, quoted
from wsdcore.records import Sentence, Token
from wsdcore.text import join_tokens

_NUMBERS = [str(number) for number in range(1, MAX_SENTENCE_TOKENS + 2)]
_NO_SYNTAX = "_\t_\t_\t_\t_"
_HEADER = re.compile(r"#\s*(?:(newdoc(?: id)?|sent_id|text)\s*=(.*)|(newdoc)\s*)", re.DOTALL)
_NODE = re.compile(r"([0-9]{1,5})([-.])([0-9]{1,5})(\t.*)", re.DOTALL)
_SIGNS = re.compile(r"^(?:1\t(?:[^\t\n]*\t){8}|# (?:sent_id|newdoc id|text) = )", re.MULTILINE)
_MAX_CACHED = 1 << 16


def matches(source: Source, options: ReadOptions) -> bool:
    return source.suffix in {".conllu", ".conll"} or _SIGNS.search(source.head) is not None


@dataclass(slots=True)
class _Block:
    """The lines of one sentence."""

    tokens: list[Token] = field(default_factory=list)
    headers: dict[str, str] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    """In order. One of `headers` stands here as its bare name."""
    nodes: list[str] = field(default_factory=list)
    restart: int | None = None
    """The place of a later word that is numbered 1."""


def read(source: Source, options: ReadOptions) -> Iterator[Sentence]:
    document, documents = "", 0
    for block in _blocks(source, options):
        if "newdoc" in block.headers:
            documents += 1
            document = block.headers["newdoc"] or f"{source.stem}-{documents}"
        text = block.headers.get("text") or _surface(block)
        comments = block.comments if len(block.comments) > len(block.headers) else []
        extra = checked_extra(comments, block.nodes) if comments or block.nodes else ""
        yield Sentence(block.headers.get("sent_id", ""), tuple(block.tokens), document, text, extra)


def _blocks(source: Source, options: ReadOptions) -> Iterator[_Block]:
    # Most lines recur, so each distinct one is parsed once and its token shared.
    parsed: dict[str, Token] = {}
    block = _Block()
    tokens = block.tokens
    for line in chain(source.lines(), [""]):
        number, _, rest = line.partition("\t")
        if number == _NUMBERS[len(tokens)]:
            if (token := parsed.get(rest)) is None:
                token = _parse_word(number, rest, options)
                if len(parsed) > _MAX_CACHED:
                    parsed.clear()
                if not token.extra:
                    parsed[rest] = token
            tokens.append(token)
            if len(tokens) > MAX_SENTENCE_TOKENS:
                check_token_count(len(tokens))
        elif line and not line.isspace():
            _add_other_line(block, line.lstrip("\ufeff"), options)
        elif tokens:
            _apply_ranges(block)
            yield block
            block = _Block()
            tokens = block.tokens
    if block.headers.keys() & {"sent_id", "text"} or block.nodes:
        raise FormatError("the last sentence has no words, so the file seems to be cut short.")


def _parse_word(number: str, rest: str, options: ReadOptions) -> Token:
    columns = rest.split("\t")
    if len(columns) != 9 and len(columns := rest.rstrip().split("\t")) != 9:
        raise FormatError(f"a word needs 10 columns between tabs, and this line has {len(columns) + 1}.")
    form, lemma, upos = columns[:3]
    if not form or form.isspace():
        raise FormatError("the word's FORM is empty.")
    values, expression, space, others = _parse_misc(columns[8])
    senses, outcome = parse_tag(values, options.outcomes) if values else ((), None)
    syntax = "\t".join(columns[3:8])
    extra = f"{number}\t{syntax}\t{others}" if others or syntax != _NO_SYNTAX else ""
    return Token(
        form, "" if lemma == "_" else lemma, "" if upos == "_" else upos, senses, outcome, expression, space, extra
    )


@lru_cache(maxsize=1 << 15)
def _parse_misc(misc: str) -> tuple[tuple[str, ...], str, str, str]:
    """The tag values, the expression, the space after the word, and all else."""
    values, expression, space, others, by_model = [], "", " ", [], False
    for item in misc.strip().split("|"):
        key, _, value = item.partition("=")
        match key.strip().lower():
            case "wsd":
                values += [MISC_VALUE.read(part) for part in value.split(";") if part != "_"]
            case "wsdoutcome":
                values.append(f"outcome:{parse_outcome(value)}")
            case "wsdby" if value == MODEL:
                by_model = True
            case "mwe":
                expression = MISC_VALUE.read(value)
            case "spaceafter" if value.lower() == "no":
                space = ""
            case "spacesafter":
                space = MISC_VALUE.read(value)
            case _ if item not in {"", "_"}:
                others.append(item)
    if by_model:
        values, others = [], [item for item in others if not item.startswith("WSDConfidence=")]
    return tuple(values), expression, space, "|".join(others)


def _add_other_line(block: _Block, line: str, options: ReadOptions) -> None:
    check_token_count(len(block.comments) + len(block.nodes))
    number, _, rest = line.partition("\t")
    if line.startswith("#"):
        _add_comment(block, line.rstrip("\t"))
    elif _NODE.fullmatch(line) and line.rstrip().count("\t") == 9:
        block.nodes.append(line.rstrip())
    else:
        _add_misnumbered_word(block, number.strip(), _parse_word(number.strip(), rest, options))


def _add_misnumbered_word(block: _Block, number: str, token: Token) -> None:
    """Published corpora, ELEXIS among them, have a wrong number here and there."""
    if not number.isdecimal():
        raise FormatError(f"a word's ID must be a number, and this one is {quoted(number)}.")
    if not block.tokens:
        raise FormatError(
            f"a sentence starts with word {quoted(number)}, not 1. An empty line may only end a sentence."
        )
    if number == "2" and block.restart == len(block.tokens) - 1:
        raise FormatError("the words are counted from 1 again. An empty line must end each sentence.")
    if number == "1":
        block.restart = len(block.tokens)
    block.tokens.append(token)
    check_token_count(len(block.tokens))


def _add_comment(block: _Block, line: str) -> None:
    header = _HEADER.fullmatch(line)
    name = (header[1] or header[3]).removesuffix(" id") if header else ""
    if header and name not in block.headers:
        block.headers[name] = (header[2] or "").strip(" \t")
        block.comments.append(name)
    elif name == "sent_id":
        fault = "needs an empty line after it" if block.tokens else "has no words"
        raise FormatError(f"the sentence {quoted(block.headers[name])} {fault}.")
    else:
        block.comments.append(line)


def _nodes(lines: Iterable[str]) -> Iterator[tuple[int, str, int, str]]:
    """Each line's two numbers, the sign between them, and its other columns."""
    for line in lines:
        if node := _NODE.fullmatch(line):
            yield int(node[1]), node[2], int(node[3]), node[4]


def _apply_ranges(block: _Block) -> None:
    """Number the words, so that nodes find them after an edit, and give a range's space to its last word."""
    tokens = block.tokens
    if block.nodes:
        tokens[:] = [token._replace(extra=token.extra or f"{n}\t{_NO_SYNTAX}\t") for n, token in enumerate(tokens, 1)]
    for first, sign, last, columns in _nodes(block.nodes):
        if first > len(tokens) or (sign == "-" and not 1 <= first <= last <= len(tokens)):
            raise FormatError(f"the sentence that ends here lacks the words for {first}{sign}{last}.")
        if sign == "-" and (space := _parse_misc(columns.rpartition("\t")[2])[2]) != " ":
            tokens[last - 1] = tokens[last - 1]._replace(space_after=space)


def _surface(block: _Block) -> str:
    tokens = list(block.tokens)
    for first, sign, last, columns in reversed(list(_nodes(block.nodes))):
        if sign == "-":
            tokens[first - 1 : last] = [Token(columns.split("\t")[1], space_after=block.tokens[last - 1].space_after)]
    return join_tokens(tokens)


def checked_extra(comments: list[str], nodes: list[str]) -> str:
    """A sentence's `extra`, which the writer can trust."""
    is_sound = all(line.startswith("#") or line in {"newdoc", "sent_id", "text"} for line in comments)
    is_sound = is_sound and all(_NODE.fullmatch(line) and line.count("\t") == 9 for line in nodes)
    if not is_sound or any("\n" in line or "\r" in line for line in comments + nodes):
        raise FormatError("each comment and each node must be one line of CoNLL-U.")
    return orjson.dumps({"comments": comments, "nodes": nodes}).decode() if comments or nodes else ""


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    document = ""
    for sentence in sentences:
        extra = orjson.loads(sentence.extra) if sentence.extra else {}
        lines = _comment_lines(sentence, sentence.document != document, extra.get("comments", []))
        document = sentence.document
        if any(token.extra for token in sentence.tokens):
            lines += _analysed_lines(sentence.tokens, extra.get("nodes", []))
        else:
            lines += [f"{number}\t{_plain_columns(token)}" for number, token in enumerate(sentence.tokens, 1)]
        yield "\n".join(lines) + "\n\n"


def _comment_lines(sentence: Sentence, starts_document: bool, comments: list[str]) -> list[str]:
    headers = {
        "newdoc": f"# newdoc id = {sentence.document}" if starts_document else "",
        "sent_id": f"# sent_id = {sentence.id}" if sentence.id else "",
        "text": f"# text = {sentence.text or join_tokens(sentence.tokens)}",
    }
    order = [name for name in headers if name not in comments] + comments
    return [line for name in order if (line := one_line(headers[name]) if name in headers else name)]


@lru_cache(maxsize=_MAX_CACHED)
def _plain_columns(token: Token) -> str:
    return _columns(token, _NO_SYNTAX, "")


def _columns(token: Token, syntax: str, other_misc: str) -> str:
    misc = [other_misc] if other_misc else []
    if token.space_after != " ":
        misc.append(f"SpacesAfter={MISC_VALUE.write(token.space_after)}" if token.space_after else "SpaceAfter=No")
    if token.senses:
        misc.append("WSD=" + ";".join(map(_misc_value, token.senses)))
    elif token.outcome:
        value = OUTCOME_VALUES[token.outcome]
        misc.append(f"WSD={value}" if value in DEFAULT_OUTCOMES else f"WSDOutcome={token.outcome}")
    if token.expression:
        misc.append(f"MWE={_misc_value(token.expression)}")
    words = f"{one_line(token.form)}\t{one_line(token.lemma) or '_'}\t{one_line(token.upos) or '_'}"
    return f"{words}\t{syntax}\t{'|'.join(misc) or '_'}"


@lru_cache(maxsize=1 << 15)
def _misc_value(value: str) -> str:
    """Single spaces inside a value stay, as in ELEXIS's ids. Other readers take two for a tab."""
    words = value.split(" ")
    return " ".join(map(MISC_VALUE.write, words)) if all(words) else MISC_VALUE.write(value)


def _analysed_lines(tokens: Sequence[Token], nodes: list[str]) -> list[str]:
    """Heads, ranges and empty nodes follow their words if tokens were split or joined since they were read."""
    extras = list(map(analysis_of, tokens))
    place = {extra.number: number for number, extra in reversed(list(enumerate(extras, 1)))} | {"0": 0}
    lines: list[tuple[int, int, str]] = []
    range_ends = set()
    for first, sign, last, columns in _nodes(nodes):
        start, end = place.get(str(first)), place.get(str(last))
        if start is not None and sign == ".":
            cells = columns.split("\t")
            cells[8] = _renumber_deps(cells[8], place)
            lines.append((start, 2, f"{start}.{last}" + "\t".join(cells)))
        elif start and end:
            lines.append((start, 0, f"{start}-{end}{columns}"))
            range_ends.add(end)
    for number, (token, (_, xpos, feats, head, deprel, deps, misc)) in enumerate(zip(tokens, extras, strict=True), 1):
        head = str(place.get(head, "_")) if head.isdigit() else head
        word = token._replace(space_after=" ") if number in range_ends else token
        syntax = f"{xpos}\t{feats}\t{head}\t{deprel}\t{_renumber_deps(deps, place)}"
        lines.append((number, 1, f"{number}\t{_columns(word, syntax, misc)}"))
    return [line for *_, line in sorted(lines, key=lambda line: line[:2])]


def _renumber_deps(deps: str, place: dict[str, int]) -> str:
    if deps == "_":
        return deps
    kept = []
    for dependency in deps.split("|"):
        head = dependency.partition(":")[0].partition(".")[0]
        if head in place or not head.isdigit():
            kept.append(f"{place.get(head, head)}{dependency[len(head) :]}")
    return "|".join(kept) or "_"
