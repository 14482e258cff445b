"""Reading whatever a person brings: find each file's format, and hold every reader to the same promises."""

import gc
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TypeVar

from wsdcore.errors import FormatError
from wsdcore.formats.archives import unpacked
from wsdcore.formats.limits import MAX_NAME_LENGTH, MAX_SENTENCE_LENGTH
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.registry import CORPUS_FORMATS, INVENTORY_FORMATS, CorpusFormat, InventoryFormat
from wsdcore.formats.source import Source
from wsdcore.formats.tags import check_token_count, quoted
from wsdcore.inventory import Inventory, combine_inventories
from wsdcore.records import Progress, Sentence, ignore_progress
from wsdcore.text import join_tokens

Format = TypeVar("Format", CorpusFormat, InventoryFormat)
_DEFAULTS = ReadOptions()
_UNKNOWN = "it is in none of the known formats, and does not look like plain text. If it is, choose that format."
_PAPERWORK = re.compile(r"(?i)(readme|licen[cs]e|copying|citation|changelog)(\.\w+)?|.*\.(dtd|xsd|bib|pdf)")


@dataclass(frozen=True)
class Bundle:
    """The files that came together."""

    name: str
    formats: Mapping[Source, str]
    """Those to be read, in order, each with the name of its format."""
    skipped: list[str]


def read_corpus(
    path: Path, options: ReadOptions = _DEFAULTS, *, name: str = "", progress: Progress = ignore_progress
) -> Iterator[Sentence]:
    """Stream the sentences of a file, a folder or an archive. Each has an id, a document and a text."""
    with open_bundle(path, CORPUS_FORMATS, options, name, progress) as bundle:
        yield from sentences_in(bundle, options)
    progress(1)


def read_inventory(
    path: Path, options: ReadOptions = _DEFAULTS, *, name: str = "", progress: Progress = ignore_progress
) -> Inventory:
    """The inventory in a file, or all those in a folder or an archive, combined."""
    with open_bundle(path, INVENTORY_FORMATS, options, name, progress) as bundle:
        inventory = inventory_in(bundle, options)
    progress(1)
    return inventory


@contextmanager
def open_bundle(
    path: Path, formats: Mapping[str, Format], options: ReadOptions, name: str, progress: Progress
) -> Iterator[Bundle]:
    readable = {name: format for name, format in formats.items() if format.read}
    if options.format and options.format not in readable:
        raise FormatError(f"{quoted(options.format)} is not one of the formats {', '.join(readable)}.")
    with unpacked(path, name) as sources:
        _introduce(sources, options, progress)
        skipped = [s for s in sources if len(sources) > 1 and (_PAPERWORK.fullmatch(s.basename) or not s.size)]
        taken, chosen = set(skipped), {}
        for source in sources:
            if source not in taken:
                with source.reading():
                    found = (name for name, format in readable.items() if format.matches(source, options))
                    chosen[source] = options.format or next(found, "")
                    if not chosen[source]:
                        raise FormatError(_UNKNOWN)
                    taken.update(readable[chosen[source]].companions(source, options))
        to_read = {source: format for source, format in chosen.items() if source not in taken}
        _name_apart(list(to_read))
        yield Bundle(name or path.name, to_read, [source.name for source in skipped])


def _introduce(sources: list[Source], options: ReadOptions, progress: Progress) -> None:
    """Let the files find each other, and report as one how far they have been read."""
    together = {source.name.lower(): source for source in sources}
    total, done = sum(source.size for source in sources) or 1, 0.0

    def reporter(size: int) -> Progress:
        reached = 0.0

        def report(share: float) -> None:
            nonlocal done, reached
            done, reached = done + size * max(share - reached, 0), max(share, reached)
            progress(min(done / total, 1))

        return report

    for source in sources:
        source.encoding, source.together, source.progress = options.encoding, together, reporter(source.size)


def _name_apart(sources: list[Source]) -> None:
    """Files of one name in different folders are different documents."""
    stems = Counter(source.stem for source in sources)
    for source in sources:
        if stems[source.stem] > 1:
            source.stem = str(PurePosixPath(source.name))[20 - MAX_NAME_LENGTH :]


def sentences_in(bundle: Bundle, options: ReadOptions) -> Iterator[Sentence]:
    is_empty = True
    for source, format in bundle.formats.items():
        read = CORPUS_FORMATS[format].read
        assert read is not None
        with source.reading():
            for sentence in _completed(read(source, options), source):
                is_empty = False
                yield sentence
    if is_empty:
        raise FormatError("the file is empty: it holds no sentences.", file=bundle.name)


def inventory_in(bundle: Bundle, options: ReadOptions) -> Inventory:
    inventories = []
    for source, format in bundle.formats.items():
        read = INVENTORY_FORMATS[format].read
        assert read is not None
        with source.reading(), _collector_paused():
            inventories.append(read(source, options))
    inventory = inventories[0] if len(inventories) == 1 else combine_inventories(inventories)
    if not inventory.senses:
        raise FormatError("the file is empty: it holds no senses.", file=bundle.name)
    return inventory


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A wordnet is a million tuples and no cycles. Searching them for garbage would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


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
        _check_names(sentence)
        sentence_id = sentence.id or f"{document}.{number}"[-MAX_NAME_LENGTH:]
        yield Sentence(sentence_id, sentence.tokens, document, text, sentence.extra, sentence.answers)


def _check_names(sentence: Sentence) -> None:
    for token in sentence.tokens:
        if len(token.upos) > MAX_NAME_LENGTH or len(token.expression) > MAX_NAME_LENGTH:
            raise FormatError(f"a part of speech or an expression's name is longer than {MAX_NAME_LENGTH} characters.")
