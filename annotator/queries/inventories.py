"""A project's inventories, combined by sense id. Where they differ, the newest upload comes first."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from annotator.models import Entry, Inventory, InventoryLists, Project, Sense
from annotator.prepared import prepared
from annotator.queries.moves import merged_senses
from wsdcore import inventory as records

PRECEDENCE = ("inventory__added", "-inventory_id", "id")
_SENSE_FIELDS = ("identifier", "upos", "gloss", "examples", "relations")

EntryRow = tuple[str, str, str]
"""The lemma's key, its part of speech and the sense."""


def ready_inventories(project: Project) -> QuerySet[Inventory]:
    return project.inventories.filter(ready=True).order_by("id")


def project_entries(project: Project) -> QuerySet[Entry]:
    return Entry.objects.filter(inventory__in=ready_inventories(project).values("id")).order_by(*PRECEDENCE)


def project_senses(project: Project) -> QuerySet[Sense]:
    return Sense.objects.filter(inventory__in=ready_inventories(project).values("id")).order_by(*PRECEDENCE)


def listed_senses(project: Project, keys: Collection[str]) -> dict[str, list[str]]:
    """The senses of each of these lemmas, in inventory order."""
    return senses_by_lemma(entry_rows(project, keys), merged_senses(project))


def senses_by_lemma(entries: Iterable[EntryRow], merged: Mapping[str, str]) -> dict[str, list[str]]:
    listed: dict[str, dict[str, None]] = {}
    for key, _, sense in entries:
        listed.setdefault(key, {})[merged.get(sense, sense)] = None
    return {key: list(senses) for key, senses in listed.items()}


@prepared
def entry_rows(project: Project, keys: Collection[str]) -> QuerySet[Any, Any]:
    return project_entries(project).filter(key__in=keys).values_list("key", "upos", "sense")


@prepared
def _sense_rows(project: Project, ids: Collection[str]) -> QuerySet[Any, Any]:
    return project_senses(project).filter(identifier__in=ids).values_list(*_SENSE_FIELDS)


def senses_by_id(project: Project, ids: Collection[str]) -> dict[str, records.Sense]:
    """Those of these senses that an inventory lists."""
    return _combined(_sense_rows(project, ids))


def _combined(rows: Iterable[tuple[Any, ...]]) -> dict[str, records.Sense]:
    """Each field comes from the first inventory that fills it."""
    combined: dict[str, records.Sense] = {}
    for identifier, upos, gloss, examples, relations in rows:
        fields: tuple[Any, ...] = (
            identifier,
            upos,
            gloss,
            tuple(examples),
            tuple(map(records.Relation._make, relations)),
        )
        if identifier in combined:
            fields = tuple(first or second for first, second in zip(combined[identifier], fields, strict=True))
        combined[identifier] = records.Sense._make(fields)
    return combined


def _lists(project: Project) -> QuerySet[InventoryLists]:
    return InventoryLists.objects.filter(inventory__in=ready_inventories(project)).order_by("inventory")


def sense_aliases(project: Project) -> dict[str, str]:
    return {name: sense for names in _lists(project).values_list("aliases", flat=True) for name, sense in names.items()}


@dataclass(frozen=True)
class SenseNames:
    """The ids that a project's inventories list, and the other names of these."""

    listed: set[str]
    aliases: dict[str, str]

    def resolve(self, sense: str) -> str:
        return records.resolve_sense(sense, self.listed, self.aliases)

    def resolve_tag(self, senses: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self.resolve, senses)))

    def has_other_names(self) -> bool:
        return bool(self.aliases) or any(self.resolve(f"wn:{sense}") == sense for sense in self.listed)


def sense_names(project: Project) -> SenseNames:
    listed = project_senses(project).order_by().values_list("identifier", flat=True)
    return SenseNames(set(listed), sense_aliases(project))


def project_inventory(project: Project) -> records.Inventory:
    """All of it, but for the aliases, which stored tags no longer need."""
    merged, rows = merged_senses(project), project_entries(project).values_list("lemma", "upos", "sense")
    entries = dict.fromkeys((lemma, upos, merged.get(sense, sense)) for lemma, upos, sense in rows)
    irregular = _lists(project).values_list("irregular_forms", flat=True)
    return records.Inventory(
        senses=_combined(project_senses(project).values_list(*_SENSE_FIELDS)),
        entries=[records.Entry._make(entry) for entry in entries],
        irregular_forms=[records.IrregularForm._make(form) for forms in irregular for form in forms],
    )
