"""Moving every tag from one sense to another, and back."""

from collections.abc import Hashable
from itertools import starmap
from typing import NamedTuple

from django.db.models import Q, Value
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.errors import Refused
from annotator.models import Project, User
from annotator.models.fields import SENSE_SEPARATOR
from annotator.models.quality import SenseMove
from annotator.queries.inventories import project_senses
from annotator.queries.moves import Moves, merged_senses, standing_moves
from annotator.queries.sentences import project_tokens
from annotator.queries.tallies import project_tallies
from annotator.services.final_tags import settle_sentences
from annotator.services.locking import locked
from annotator.services.training import revise_project
from wsdcore.keys import lookup_key


class _Use(NamedTuple):
    """A sense on a token, by an annotation or else by import."""

    token: int
    sentence: int
    headword: str
    senses: tuple[str, ...]
    annotation: int = 0
    expression: str = ""

    @property
    def tag(self) -> Hashable:
        """The same for all parts of an expression."""
        return (self.annotation, self.sentence, self.expression) if self.annotation or self.expression else self.token


def move_sense(
    project: Project, lead: User, source: str, target: str, *, merges: bool, headword: str = ""
) -> SenseMove:
    """Make `target` of the tags that name `source`, final or not. After a merge, later tags follow too."""
    with locked(project) as project:
        _check(project, source, target, merges, headword)
        headword, uses = lookup_key(headword), _uses(project, source)
        tags = {use.tag for use in uses if headword in ("", use.headword)}
        uses = [use for use in uses if use.tag in tags]
        if not (uses or merges):
            raise Refused(_("No tag has this sense, so there is nothing to retag."))
        move = SenseMove(project=project, author=lead, source=source, target=target, merges=merges, headword=headword)
        move.token_count = len({use.token for use in uses})
        if not merges:
            move.annotations = sorted({use.annotation for use in uses if use.annotation})
            move.tokens = sorted(use.token for use in uses if not use.annotation)
        move.save()
        _resettle(project, uses)
    return move


def undo_move(move: SenseMove) -> None:
    with locked(move.project) as project:
        if standing_moves(project).filter(id=move.id).update(undone_at=timezone.now()):
            _resettle(project, _possible_uses(project, move.source))
    move.refresh_from_db()


def follow_merges(project: Project) -> None:
    """Under the project's lock, after an import whose tags may name senses that were merged away."""
    merged = project_tallies(project).filter(sense__in=merged_senses(project))
    tokens = project_tokens(project).filter(key__in=merged.values("key"))
    settle_sentences(project, tokens.values_list("sentence", flat=True))


def _check(project: Project, source: str, target: str, merges: bool, headword: str) -> None:
    if source == target:
        raise Refused(_("Choose two different senses."))
    if merges and headword:
        raise Refused(_("A merge holds for every word. To move the tags of one lemma, retag."))
    merged = merged_senses(project)
    for sense in (source, target):
        if sense in merged:
            message = _("“%(sense)s” is already merged into “%(other)s”.")
            raise Refused(message % {"sense": sense, "other": merged[sense]})
        if not _is_known(project, sense):
            raise Refused(_("No inventory lists “%(sense)s”, and no tag has it.") % {"sense": sense})


def _is_known(project: Project, sense: str) -> bool:
    return (
        project_senses(project).filter(identifier=sense).exists()
        or project_tallies(project).filter(sense=sense).exists()
        or project.answers.filter(_naming("annotation__senses", {sense})).exists()
    )


def _naming(field: str, senses: set[str]) -> Q:
    """Tags with one of these senses, and any with several, which are few."""
    return Q(**{f"{field}__in": list(senses)}) | Q(**{f"{field}__contains": SENSE_SEPARATOR})


def _uses(project: Project, sense: str) -> list[_Use]:
    moves = Moves(project)
    return [
        use
        for use in _possible_uses(project, sense)
        if sense in moves.senses(use.senses, annotation=use.annotation, token=0 if use.annotation else use.token)
    ]


def _possible_uses(project: Project, sense: str) -> list[_Use]:
    """The stored tags that name this sense, or one that some moves lead to it from."""
    senses = {sense}
    for source, target in standing_moves(project).reverse().values_list("source", "target"):
        if target in senses:
            senses.add(source)
    imported = project_tokens(project).filter(_naming("imported_senses", senses))
    answers = project.answers.filter(_naming("annotation__senses", senses), token__corpus__ready=True)
    rows = [
        *imported.values_list("id", "sentence", "headword", "imported_senses", Value(0), "imported_expression"),
        *answers.values_list("token", "token__sentence", "token__headword", "annotation__senses", "annotation"),
    ]
    return [use for use in starmap(_Use, rows) if senses.intersection(use.senses)]


def _resettle(project: Project, uses: list[_Use]) -> None:
    settle_sentences(project, {use.sentence for use in uses})
    revise_project(project)
