"""The tables of formats. A file is taken for the first format that matches it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from wsdcore.formats import (
    cfilt,
    conllu,
    corpus_table,
    indowordnet,
    inline,
    inventory_table,
    jsonl,
    lmf,
    naf,
    omw,
    plain,
    semcor,
    unified,
    webanno,
    wordnet,
)
from wsdcore.formats.features import Feature
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.source import Source
from wsdcore.inventory import Inventory
from wsdcore.records import Sentence

_TEXT = "text/plain; charset=utf-8"
_XML = "application/xml"
_CSV = "text/csv; charset=utf-8"
_TSV = "text/tab-separated-values; charset=utf-8"


def _always(source: Source, options: ReadOptions) -> bool:
    return True


def _alone(source: Source, options: ReadOptions) -> list[Source]:
    return []


@dataclass(frozen=True)
class CorpusFormat:
    label: str
    extension: str
    """With its dot."""
    media_type: str
    matches: Callable[[Source, ReadOptions], bool]
    read: Callable[[Source, ReadOptions], Iterator[Sentence]] | None = None
    write: Callable[[Iterable[Sentence]], Iterator[str] | Iterator[bytes]] | None = None
    companions: Callable[[Source, ReadOptions], list[Source]] = _alone
    """The other files that reading this one takes care of."""
    lacks: frozenset[Feature] = frozenset()
    """What the writer cannot hold."""
    marks_model_tags: bool = False


@dataclass(frozen=True)
class InventoryFormat:
    label: str
    extension: str
    media_type: str
    matches: Callable[[Source, ReadOptions], bool]
    read: Callable[[Source, ReadOptions], Inventory] | None = None
    write: Callable[[Inventory], Iterator[str]] | None = None
    companions: Callable[[Source, ReadOptions], list[Source]] = _alone
    lacks: frozenset[Feature] = frozenset()


_ONLY_OURS = frozenset({Feature.ANSWERS})
_BEYOND_TAGS = _ONLY_OURS | {Feature.ANALYSIS, Feature.COMMENTS, Feature.LEMMA_CHOICES, Feature.INSTANCE_IDS}
_BEYOND_SENSES = _BEYOND_TAGS | {Feature.OUTCOMES, Feature.EXPRESSIONS, Feature.SPACING}

CORPUS_FORMATS: Mapping[str, CorpusFormat] = {
    "webanno": CorpusFormat(
        "WebAnno TSV 3",
        ".tsv",
        _TSV,
        webanno.matches,
        webanno.read,
        webanno.write,
        lacks=_BEYOND_TAGS | {Feature.DOCUMENTS},
    ),
    "conllu": CorpusFormat(
        "CoNLL-U",
        ".conllu",
        _TEXT,
        conllu.matches,
        conllu.read,
        conllu.write,
        lacks=_ONLY_OURS | {Feature.LINE_BREAKS},
        marks_model_tags=True,
    ),
    "jsonl": CorpusFormat(
        "JSON Lines", ".jsonl", "application/jsonl", jsonl.matches, jsonl.read, jsonl.write, marks_model_tags=True
    ),
    "unified": CorpusFormat(
        "Unified WSD XML with keys",
        ".zip",
        "application/zip",
        unified.matches,
        unified.read,
        unified.write,
        unified.companions,
        lacks=_BEYOND_SENSES - {Feature.INSTANCE_IDS} | {Feature.CONTROL_CHARACTERS},
    ),
    "semcor": CorpusFormat("SemCor", ".xml", _XML, semcor.matches, semcor.read),
    "naf": CorpusFormat("NAF", ".naf", _XML, naf.matches, naf.read),
    "cfilt": CorpusFormat(
        "CFILT",
        ".txt",
        _TEXT,
        cfilt.matches,
        cfilt.read,
        cfilt.write,
        lacks=_BEYOND_SENSES - {Feature.LEMMA_CHOICES}
        | {Feature.SEVERAL_SENSES, Feature.ZERO_SENSE, Feature.FINE_UPOS, Feature.DOCUMENTS, Feature.SENTENCE_IDS},
    ),
    "csv": CorpusFormat(
        "Table",
        ".csv",
        _CSV,
        corpus_table.matches,
        corpus_table.read,
        corpus_table.write,
        lacks=_BEYOND_TAGS,
        marks_model_tags=True,
    ),
    "inline-slash": CorpusFormat("Inline tags, word/ID", ".txt", _TEXT, inline.SLASH.matches, inline.SLASH.read),
    "inline-underscore": CorpusFormat(
        "Inline tags, word_ID", ".txt", _TEXT, inline.UNDERSCORE.matches, inline.UNDERSCORE.read
    ),
    "text": CorpusFormat("Plain text", ".txt", _TEXT, plain.matches, plain.read),
}

INVENTORY_FORMATS: Mapping[str, InventoryFormat] = {
    "wordnet": InventoryFormat(
        "WordNet database", "", _TEXT, wordnet.matches, wordnet.read, companions=wordnet.companions
    ),
    "wn-lmf": InventoryFormat(
        "WN-LMF",
        ".xml",
        _XML,
        lmf.matches,
        lmf.read,
        lmf.write,
        lacks=frozenset(
            {Feature.CONTROL_CHARACTERS, Feature.OUTSIDE_RELATIONS, Feature.OTHER_ALIASES, Feature.ORPHAN_FORMS}
        ),
    ),
    "omw": InventoryFormat("Open Multilingual Wordnet", ".tab", _TSV, omw.matches, omw.read),
    "pyiwn": InventoryFormat(
        "IndoWordNet, pyiwn's lines", ".txt", _TEXT, indowordnet.matches_lines, indowordnet.read_lines
    ),
    "indowordnet": InventoryFormat(
        "IndoWordNet, records", ".txt", _TEXT, indowordnet.matches_records, indowordnet.read_records
    ),
    "inventory-tsv": InventoryFormat(
        "Table",
        ".tsv",
        _TSV,
        _always,
        inventory_table.read,
        inventory_table.write,
        lacks=frozenset({Feature.LINE_BREAKS, Feature.ORPHAN_FORMS}),
    ),
}

FORMATS: Mapping[str, CorpusFormat | InventoryFormat] = {**CORPUS_FORMATS, **INVENTORY_FORMATS}
