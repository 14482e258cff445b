"""An inventory: the senses that exist, and the lemmas that express them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from wsdcore.keys import lookup_key

HYPERNYM = "hypernym"
INSTANCE_HYPERNYM = "instance_hypernym"


class Relation(NamedTuple):
    kind: str
    """Named as in WN-LMF: `hypernym`, `mero_part`, `derivation` and so on."""
    target: str


class Sense(NamedTuple):
    id: str
    upos: str = ""
    gloss: str = ""
    examples: tuple[str, ...] = ()
    relations: tuple[Relation, ...] = ()


class Entry(NamedTuple):
    """One lemma of one sense. Lemmas that share a sense are synonyms."""

    lemma: str
    upos: str
    sense: str


class IrregularForm(NamedTuple):
    form: str
    lemma: str
    upos: str = ""


@dataclass(frozen=True)
class Inventory:
    senses: Mapping[str, Sense] = field(default_factory=dict)
    entries: Sequence[Entry] = ()
    """Each lemma's entries stand in inventory order."""
    irregular_forms: Sequence[IrregularForm] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Other names for sense ids, such as WordNet's sense keys."""

    @cached_property
    def entries_by_key(self) -> Mapping[str, Sequence[Entry]]:
        grouped: dict[str, list[Entry]] = {}
        for entry in self.entries:
            grouped.setdefault(lookup_key(entry.lemma), []).append(entry)
        return grouped

    def resolve(self, sense_id: str) -> str:
        """The id under which a sense is listed. An unknown id stays as it is."""
        return self.aliases.get(sense_id, sense_id)
