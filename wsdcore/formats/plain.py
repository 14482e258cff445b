"""Plain text. A line break ends a sentence, except in a paragraph that was wrapped to a width."""

import re
from collections.abc import Iterator
from itertools import chain

from wsdcore.formats import markup
from wsdcore.formats.limits import MAX_SENTENCE_TOKENS
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.source import Source
from wsdcore.records import Sentence
from wsdcore.text import ends_sentence, split_sentences

_NOT_PROSE = re.compile(r"%PDF-|\{\\rtf|\s*+\[\s*+\{|\s*+(?:#.*\n)*+(?:[^\t\n]*+(?:\t[^\t\n]++){2}.*\n){3}")
_WRAP_WIDTHS = range(40, 161)
_FULL_LINE_SHARE = 0.7
_MAX_BLOCK_LINES = 500


def matches(source: Source, options: ReadOptions) -> bool:
    """All that no other format took, unless its markup or its columns would end up as words."""
    return not (markup.root_name(source) or _NOT_PROSE.match(source.head))


def read(source: Source, options: ReadOptions) -> Iterator[Sentence]:
    for first_line, block in _blocks(source):
        for offset, paragraph in _paragraphs(block):
            source.line = first_line + offset
            for tokens in split_sentences(paragraph, most_tokens=MAX_SENTENCE_TOKENS):
                yield Sentence("", (*tokens[:-1], tokens[-1]._replace(space_after=" ")))


def _blocks(source: Source) -> Iterator[tuple[int, list[str]]]:
    """Each run of lines that are not empty, with the number of its first."""
    block: list[str] = []
    for number, raw in enumerate(chain(source.lines(), [""]), 1):
        if line := raw.strip():
            block.append(line)
        is_full = len(block) >= _MAX_BLOCK_LINES or len(line) >= _WRAP_WIDTHS.stop
        if block and (is_full or not line):
            yield number - len(block) + bool(line), block
            block = []


def _paragraphs(block: list[str]) -> Iterator[tuple[int, str]]:
    width = max(map(len, block))
    endings = [ends_sentence(line) for line in block]
    is_wrapped = width in _WRAP_WIDTHS and endings[-1] and 2 * sum(endings[:-1]) < len(block)
    start = 0
    for end, line in enumerate(block, 1):
        if not is_wrapped or end == len(block) or len(line) < _FULL_LINE_SHARE * width:
            yield start, "\n".join(block[start:end])
            start = end
