"""What a file would bring, and what there is to choose about it, before anything is stored."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from wsdcore.errors import FormatError
from wsdcore.formats import corpus_table, inventory_table, tables, webanno
from wsdcore.formats.expressions import expressions_in
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.reading import Bundle, inventory_in, open_bundle, sentences_in
from wsdcore.formats.registry import CORPUS_FORMATS, INVENTORY_FORMATS
from wsdcore.inventory import Inventory
from wsdcore.records import Progress, Sentence, ignore_progress

SHOWN = 5
_LAYOUTS = {"csv": corpus_table.LAYOUT, "inventory-tsv": inventory_table.LAYOUT}


@dataclass
class Outline:
    """Known even if the file cannot be read, as another choice may mend that."""

    files: dict[str, str] = field(default_factory=dict)
    """The format that each file was taken for."""
    skipped: list[str] = field(default_factory=list)
    layers: list[str] = field(default_factory=list)
    layer: str = ""
    headers: list[str] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    """Each role that a table's column can play, with the header that plays it, if any."""
    error: str = ""


@dataclass
class CorpusPreview:
    outline: Outline = field(default_factory=Outline)
    first: list[Sentence] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    senses: Counter[str] = field(default_factory=Counter)
    """How many tokens have each sense id."""


@dataclass
class InventoryPreview:
    outline: Outline = field(default_factory=Outline)
    inventory: Inventory = field(default_factory=Inventory)


def preview_corpus(
    path: Path, options: ReadOptions, *, name: str = "", progress: Progress = ignore_progress
) -> CorpusPreview:
    preview, documents = CorpusPreview(), set()
    try:
        with open_bundle(path, CORPUS_FORMATS, options, name, progress) as bundle:
            _describe(bundle, options, preview.outline)
            for sentence in sentences_in(bundle, options):
                documents.add(sentence.document)
                _count(sentence, preview)
    except FormatError as error:
        preview.outline.error = str(error)
    preview.counts["documents"] = len(documents)
    return preview


def preview_inventory(
    path: Path, options: ReadOptions, *, name: str = "", progress: Progress = ignore_progress
) -> InventoryPreview:
    preview = InventoryPreview()
    try:
        with open_bundle(path, INVENTORY_FORMATS, options, name, progress) as bundle:
            _describe(bundle, options, preview.outline)
            preview.inventory = inventory_in(bundle, options)
    except FormatError as error:
        preview.outline.error = str(error)
    return preview


def _count(sentence: Sentence, preview: CorpusPreview) -> None:
    if len(preview.first) < SHOWN:
        preview.first.append(sentence)
    tags = [token.senses for token in sentence.tokens if token.senses]
    preview.senses.update([sense for senses in tags for sense in senses])
    preview.counts.update(
        sentences=1,
        tokens=len(sentence.tokens),
        tagged=len(tags),
        outcomes=sum(token.outcome is not None for token in sentence.tokens),
        expressions=len(expressions_in(sentence.tokens)),
        answers=sum(bool(answer.annotator) for answer in sentence.answers),
    )


def _describe(bundle: Bundle, options: ReadOptions, outline: Outline) -> None:
    """The first file that offers a choice speaks for the others."""
    outline.files = {source.name: format for source, format in bundle.formats.items()}
    outline.skipped = bundle.skipped
    with_choices = ((source, format) for source, format in bundle.formats.items() if format in {"webanno", *_LAYOUTS})
    for source, format in islice(with_choices, 1):
        with source.reading():
            if format == "webanno":
                outline.layers = [*webanno.layers(source), webanno.NO_LAYER]
                outline.layer = webanno.sense_layer(source, options)
            else:
                header = tables.find_header(source, _LAYOUTS[format], options)
                cells = [cell.strip() for cell in header.cells] if header else tables.likely_headers(source)
                found = {role: cells[place] for role, place in header.columns.items()} if header else options.columns
                outline.headers = list(filter(None, cells))
                outline.columns = {role: found.get(role, "") for role in _LAYOUTS[format].names}
