"""The tables of formats. A file is taken for the first format that matches it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from wsdcore.formats import conllu, inventory_table, plain, wordnet
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.source import Source
from wsdcore.inventory import Inventory
from wsdcore.records import Sentence

_TEXT = "text/plain; charset=utf-8"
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


@dataclass(frozen=True)
class InventoryFormat:
    label: str
    extension: str
    media_type: str
    matches: Callable[[Source, ReadOptions], bool]
    read: Callable[[Source, ReadOptions], Inventory] | None = None
    write: Callable[[Inventory], Iterator[str]] | None = None
    companions: Callable[[Source, ReadOptions], list[Source]] = _alone


CORPUS_FORMATS: Mapping[str, CorpusFormat] = {
    "conllu": CorpusFormat("CoNLL-U", ".conllu", _TEXT, conllu.matches, conllu.read, conllu.write),
    "text": CorpusFormat("Plain text", ".txt", _TEXT, _always, plain.read),
}

INVENTORY_FORMATS: Mapping[str, InventoryFormat] = {
    "wordnet": InventoryFormat(
        "WordNet database", "", _TEXT, wordnet.matches, wordnet.read, companions=wordnet.companions
    ),
    "inventory-tsv": InventoryFormat("Table", ".tsv", _TSV, _always, inventory_table.read, inventory_table.write),
}
