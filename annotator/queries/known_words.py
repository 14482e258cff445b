"""What one person may know of some words: final tags, the inventory, and their own tags that are not final yet."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from annotator.models import Project, User
from annotator.prepared import prepared
from annotator.queries.annotations import own_answers
from annotator.queries.inventories import EntryRow, entry_rows
from annotator.queries.tallies import TallyRow, tally_rows


class PendingTag(NamedTuple):
    token: int
    key: str
    upos: str
    sentence: int
    position: int
    annotation: int
    senses: tuple[str, ...]
    outcome: str


@dataclass(frozen=True)
class KnownWords:
    """Each thing is fetched when first needed, and once."""

    project: Project
    viewer: User
    keys: Collection[str]

    @cached_property
    def tallies(self) -> list[TallyRow]:
        return tally_rows(self.project, self.keys)

    @cached_property
    def entries(self) -> list[EntryRow]:
        return entry_rows(self.project, self.keys)

    @cached_property
    def pending(self) -> list[PendingTag]:
        """Newest first."""
        return list(map(PendingTag._make, _pending(self.project, self.viewer, self.keys)))


@prepared
def _pending(project: Project, viewer: User, keys: Collection[str]) -> QuerySet[Any, Any]:
    these = Q(token__key__in=keys) | Q(token__headword__in=keys)
    answers = own_answers(viewer).filter(these, project=project, pending=True).order_by("-id")
    word = ("token", "token__key", "token__upos", "token__sentence", "token__position")
    return answers.values_list(*word, "annotation", "annotation__senses", "annotation__outcome")
