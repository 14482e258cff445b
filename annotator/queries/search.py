"""Searching all the senses that a person may know of. The indexes are kept in this process between requests."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.db.models import Sum

from annotator.models import Entry, Inventory, Project, Sense, Token, User
from annotator.queries.annotations import own_answers
from annotator.queries.inventories import project_senses, ready_inventories
from annotator.queries.moves import merged_senses
from annotator.queries.senses import sense_details
from annotator.queries.tallies import project_tallies
from annotator.queries.versions import CHANGES_PER_ERA, inventory_version, tags_version
from wsdcore.search import SenseIndex, search_senses

MAX_RESULTS = 30


def found_senses(project: Project, viewer: User, query: str) -> list[dict[str, Any]]:
    """The senses that match, best first. An empty query gives those lately and most used."""
    recent = _recent_uses(project, viewer)
    if query.strip():
        indexes = [
            _inventory_index(inventory, *inventory_version(inventory, project))
            for inventory in ready_inventories(project)
        ]
        indexes += [_index_of_uses(recent), _tagged_index(project, *tags_version(project))]
        ids = search_senses(indexes, query, MAX_RESULTS)
    else:
        common = _common_senses(project, *tags_version(project))
        ids = list(dict.fromkeys([*(sense for _, sense in recent), *common]))[:MAX_RESULTS]
    merged = merged_senses(project)
    ids = list(dict.fromkeys(merged.get(sense, sense) for sense in ids))
    details = sense_details(project, ids)
    return [{"id": sense, **details[sense]} for sense in ids]


@lru_cache(maxsize=16)
def _inventory_index(inventory: Inventory, *version: object) -> SenseIndex:
    return SenseIndex(
        Entry.objects.filter(inventory=inventory).order_by("key", "id").values_list("key", "sense"),
        lambda: Sense.objects.filter(inventory=inventory).order_by("id").values_list("identifier", "gloss"),
    )


@lru_cache(maxsize=4)
def _tagged_index(project: Project, *version: object) -> SenseIndex:
    """Finds a sense by the words tagged with it, which are all that a bare sense has."""
    tallies = project_tallies(project).exclude(sense="").order_by("-uses", "id")
    return _index_of_uses(tallies.values_list("headword", "sense"))


def _index_of_uses(uses: Iterable[tuple[str, str]]) -> SenseIndex:
    distinct = dict.fromkeys(uses)
    return SenseIndex(distinct, lambda: ((sense, "") for _, sense in distinct))


def _recent_uses(project: Project, viewer: User) -> list[tuple[str, str]]:
    """(headword, sense) for the viewer's pending tags and the final ones that `_tagged_index` may lack."""
    pending = own_answers(viewer).filter(project=project, pending=True).order_by("-id")
    changes = project.changes.filter(number__gt=project.log_number - CHANGES_PER_ERA)
    final = Token.objects.filter(id__in=changes.values("token"), corpus__ready=True).order_by("-id")
    rows = [
        *pending.values_list("token__headword", "annotation__senses")[:CHANGES_PER_ERA],
        *final.values_list("headword", "senses"),
    ]
    return [(headword, sense) for headword, senses in rows for sense in senses]


@lru_cache(maxsize=8)
def _common_senses(project: Project, *version: object) -> list[str]:
    used = project_tallies(project).exclude(sense="").values("sense").annotate(total=Sum("uses"))
    return [
        *used.order_by("-total", "sense").values_list("sense", flat=True)[:MAX_RESULTS],
        *project_senses(project).values_list("identifier", flat=True)[:MAX_RESULTS],
    ]
