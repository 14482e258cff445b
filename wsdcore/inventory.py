"""An inventory: the senses that exist, and the lemmas that express them."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from wsdcore.keys import lookup_key

HYPERNYM = "hypernym"
INSTANCE_HYPERNYM = "instance_hypernym"

_WORDNET_SPELLING = re.compile(r"(?i)(?:(?:eng|ili)-30-|omw-[a-z]{2,3}-|wn:)?([0-9]{8})-?([nvars])")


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
    language: str = ""
    """A BCP 47 tag, for the formats that name one."""

    @cached_property
    def entries_by_key(self) -> Mapping[str, Sequence[Entry]]:
        grouped: dict[str, list[Entry]] = {}
        for entry in self.entries:
            grouped.setdefault(lookup_key(entry.lemma), []).append(entry)
        return grouped

    @cached_property
    def aliases_by_sense(self) -> Mapping[str, Sequence[str]]:
        grouped: dict[str, list[str]] = {}
        for alias, sense_id in self.aliases.items():
            grouped.setdefault(sense_id, []).append(alias)
        return grouped

    def resolve(self, sense_id: str) -> str:
        """The id under which a sense is listed. An unknown id stays as it is."""
        return resolve_sense(sense_id, self.senses, self.aliases)


def resolve_sense(sense_id: str, listed: Container[str], aliases: Mapping[str, str]) -> str:
    if sense_id in listed:
        return sense_id
    return aliases.get(sense_id) or (usual if (usual := wordnet_id(sense_id)) in listed else sense_id)


def wordnet_id(sense_id: str) -> str:
    """`02604760-v` for `eng-30-02604760-v` and its like, with `a` for satellites. Any other id stays as it is."""
    spelling = _WORDNET_SPELLING.fullmatch(sense_id)
    return f"{spelling[1]}-{spelling[2].lower().replace('s', 'a')}" if spelling else sense_id


def combine_senses(old: Sense, new: Sense) -> Sense:
    """Two descriptions of one sense. Where both say something, the new one holds; so too for each kind of relation."""
    kinds = {relation.kind for relation in new.relations}
    return Sense(
        old.id,
        new.upos or old.upos,
        new.gloss or old.gloss,
        new.examples or old.examples,
        tuple(relation for relation in old.relations if relation.kind not in kinds) + new.relations,
    )


def combine_inventories(inventories: Iterable[Inventory]) -> Inventory:
    """One inventory with the lemmas of all, in which senses that share an id are one sense."""
    senses: dict[str, Sense] = {}
    entries: dict[Entry, None] = {}
    forms: dict[IrregularForm, None] = {}
    aliases: dict[str, str] = {}
    for inventory in inventories:
        for sense in inventory.senses.values():
            senses[sense.id] = combine_senses(senses[sense.id], sense) if sense.id in senses else sense
        entries |= dict.fromkeys(inventory.entries)
        forms |= dict.fromkeys(inventory.irregular_forms)
        aliases |= inventory.aliases
    return Inventory(senses, list(entries), list(forms), aliases)
