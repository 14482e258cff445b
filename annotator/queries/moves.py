"""Reading tags through the merges and retags that stand."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotator.models import Annotation, Project, Token
from annotator.models.quality import SenseMove
from annotator.prepared import prepared
from wsdcore.final_tags import Tag


class _Move(NamedTuple):
    source: str
    target: str
    merges: bool
    annotations: Collection[int]
    tokens: Collection[int]


def standing_moves(project: Project) -> QuerySet[SenseMove]:
    return SenseMove.objects.filter(project=project, undone_at=None).order_by("id")


@prepared
def _moves(project: Project) -> QuerySet[Any, Any]:
    return standing_moves(project).values_list(*_Move._fields)


def merged_senses(project: Project) -> dict[str, str]:
    return Moves(project).merged()


class Moves:
    def __init__(self, project: Project) -> None:
        self._moves = [
            _Move._make([*how, set(annotations), set(tokens)]) for *how, annotations, tokens in _moves(project)
        ]
        self._sources = {move.source for move in self._moves}

    def merged(self) -> dict[str, str]:
        """For each sense that was merged away, the one that now stands for it."""
        merged: dict[str, str] = {}
        for move in reversed(self._moves):
            if move.merges:
                merged[move.source] = merged.get(move.target, move.target)
        return merged

    def answered(self, annotation: Annotation) -> Tag:
        return annotation.tag._replace(senses=self.senses(annotation.senses, annotation=annotation.id))

    def imported(self, token: Token) -> Tag:
        return token.imported_tag._replace(senses=self.senses(token.imported_senses, token=token.id))

    def senses(self, senses: tuple[str, ...], *, annotation: int = 0, token: int = 0) -> tuple[str, ...]:
        """What the senses of this annotation, or those imported on this token, now stand for."""
        if self._sources.isdisjoint(senses):
            return senses
        for move in self._moves:
            if move.merges or annotation in move.annotations or token in move.tokens:
                senses = tuple(dict.fromkeys(move.target if sense == move.source else sense for sense in senses))
        return senses


def move_history(project: Project) -> QuerySet[SenseMove]:
    return SenseMove.objects.filter(project=project).select_related("author").order_by("-id")
