"""Reading whatever a person brings: find each file's format, and hold every reader to the same promises."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from wsdcore.errors import FormatError
from wsdcore.formats.limits import MAX_NAME_LENGTH, MAX_SENTENCE_LENGTH
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.registry import CORPUS_FORMATS, INVENTORY_FORMATS, CorpusFormat, InventoryFormat
from wsdcore.formats.source import Source
from wsdcore.formats.tags import check_token_count, quoted
from wsdcore.inventory import Inventory
from wsdcore.records import Progress, Sentence, ignore_progress
from wsdcore.text import join_tokens

Format = TypeVar("Format", CorpusFormat, InventoryFormat)
_DEFAULTS = ReadOptions()


def read_corpus(
    path: Path, options: ReadOptions = _DEFAULTS, *, name: str = "", progress: Progress = ignore_progress
) -> Iterator[Sentence]:
    """Stream the sentences of a file. Each has an id, a document and a text."""
    source = _open(path, name, options, progress)
    with source.reading():
        read = CORPUS_FORMATS[_format_name(source, options, CORPUS_FORMATS)].read
        assert read is not None
        sentences = _completed(read(source, options), source)
        if (first := next(sentences, None)) is None:
            raise FormatError("the file is empty: it holds no sentences.", file=source.name)
        yield first
        yield from sentences


def read_inventory(
    path: Path, options: ReadOptions = _DEFAULTS, *, name: str = "", progress: Progress = ignore_progress
) -> Inventory:
    source = _open(path, name, options, progress)
    with source.reading():
        read = INVENTORY_FORMATS[_format_name(source, options, INVENTORY_FORMATS)].read
        assert read is not None
        inventory = read(source, options)
    if not inventory.senses:
        raise FormatError("the file is empty: it holds no senses.", file=source.name)
    return inventory


def _open(path: Path, name: str, options: ReadOptions, progress: Progress) -> Source:
    if not path.is_file():
        raise FormatError("there is no such file.", file=name or str(path))
    return Source(path, name or path.name, options.encoding, progress)


def _format_name(source: Source, options: ReadOptions, formats: Mapping[str, Format]) -> str:
    readable = {name: format for name, format in formats.items() if format.read}
    if options.format and options.format not in readable:
        raise FormatError(f"{quoted(options.format)} is not one of the formats {', '.join(readable)}.")
    return options.format or next(name for name, format in readable.items() if format.matches(source, options))


def _completed(sentences: Iterator[Sentence], source: Source) -> Iterator[Sentence]:
    counts: dict[str, int] = {}
    for sentence in sentences:
        if not sentence.tokens:
            continue
        check_token_count(len(sentence.tokens))
        document, text = sentence.document or source.stem, sentence.text or join_tokens(sentence.tokens)
        counts[document] = number = counts.get(document, 0) + 1
        if len(text) > MAX_SENTENCE_LENGTH:
            raise FormatError(f"a sentence is longer than {MAX_SENTENCE_LENGTH:,} characters.")
        if len(longest := max(document, sentence.id, key=len)) > MAX_NAME_LENGTH:
            raise FormatError(f"the id {quoted(longest)} is longer than {MAX_NAME_LENGTH} characters.")
        sentence_id = sentence.id or f"{document}.{number}"[-MAX_NAME_LENGTH:]
        yield Sentence(sentence_id, sentence.tokens, document, text, sentence.extra)
