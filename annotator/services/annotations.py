"""Saving what people say of tokens."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from uuid import UUID, uuid4

from django.utils.translation import gettext as _

from annotator.errors import Conflict, Refused
from annotator.models import Annotation, Answer, Origin, Project, User
from annotator.queries.annotations import annotation_data, annotations_saved_as, replaced_annotations, token_places
from annotator.queries.senses import listed_ids
from annotator.services.bulk import insert_objects
from annotator.services.final_tags import settle_sentences
from annotator.services.locking import locked
from annotator.services.sightings import note_sightings
from wsdcore.final_tags import TokenState


@dataclass(frozen=True)
class Shown:
    """What the annotator saw when choosing."""

    snapshot: int | None = None
    rank: int | None = None
    hidden: bool = False
    new: bool = False


@dataclass(frozen=True)
class Save:
    """One person's tag for a token. With neither senses nor an outcome, it withdraws their answer."""

    token: int
    senses: tuple[str, ...] = ()
    outcome: str = ""
    note: str = ""
    other_tokens: tuple[int, ...] = ()
    """The other parts of an expression."""
    id: UUID = field(default_factory=uuid4)
    replaces: UUID | None = None
    """The answer on `token` that the sender knew of. If another stands there, the save is stale."""
    overwrite: bool = False
    """The sender means to replace their answer, whatever it is."""
    shown: Shown = Shown()
    origin: Origin = Origin.SINGLE
    adjudicates: bool = False


def save_annotation(project: Project, author: User, save: Save) -> Annotation:
    return save_annotations(project, author, [save])[0]


def save_annotations(project: Project, author: User, saves: Sequence[Save]) -> list[Annotation]:
    """Store all of the saves or none. One that is already stored changes nothing."""
    listed_as = listed_ids(project, {sense for save in saves for sense in save.senses})
    saves = [replace(save, senses=tuple(dict.fromkeys(listed_as[sense] for sense in save.senses))) for save in saves]
    with locked(project) as project:
        stored = {known.save_id: known for known in annotations_saved_as([save.id for save in saves])}
        wanted = {token for save in saves for token in (save.token, *save.other_tokens)}
        found = token_places(project, wanted)
        places = {token: (sentence, at) for token, sentence, at, _ in found}
        answered = [save.token for save in saves if not save.adjudicates and save.id not in stored]
        final = {token for token, _, _, state in found if state == TokenState.FINAL}
        note_sightings(author, final.intersection(answered))
        sentences = set()
        for save in saves:
            if save.id in stored:
                _check_resend(stored[save.id], author, save)
            else:
                stored[save.id] = _store(project, author, save, _span(save, places))
                sentences.add(places[save.token][0])
        settle_sentences(project, sentences)
    return [stored[save.id] for save in saves]


def _check_resend(stored: Annotation, author: User, save: Save) -> None:
    same_tag = (stored.senses, stored.outcome) == (save.senses, save.outcome)
    if stored.author_id != author.id or save.token not in stored.span or not same_tag:
        raise Conflict(_("This id was already used for a different save. Give each save an id of its own."))


def _span(save: Save, places: dict[int, tuple[int, int]]) -> list[int]:
    tokens = {save.token, *save.other_tokens}
    if not tokens <= places.keys():
        raise Conflict(_("This word is no longer there: it was split, joined or deleted."), gone=True)
    if len({places[token][0] for token in tokens}) > 1:
        raise Refused(_("The parts of an expression must be in one sentence."))
    if save.senses and save.outcome:
        raise Refused(_("A tag has senses or an outcome, not both."))
    return sorted(tokens, key=places.__getitem__)


def _check_not_stale(save: Save, current: Annotation | None, replaced: Iterable[Annotation]) -> None:
    """The sender must know of all that the save would replace, on every part of an expression."""
    for standing in (current, *replaced):
        if standing and standing.save_id != save.replaces:
            raise Conflict(_("This word has a newer tag, which was kept."), current=annotation_data(standing))
    if save.replaces and not current and (save.senses or save.outcome):
        raise Conflict(_("The tag that this would replace has been removed."), current=None)


def _store(project: Project, author: User, save: Save, span: list[int]) -> Annotation:
    replaced = replaced_annotations(author, span, adjudicates=save.adjudicates)
    current = replaced.get(save.token)
    if not save.overwrite:
        _check_not_stale(save, current, replaced.values())
    annotation = Annotation(
        project=project,
        save_id=save.id,
        replaces=current.save_id if current else None,
        author=author,
        adjudicates=save.adjudicates,
        token_id=save.token,
        span=span,
        senses=save.senses,
        outcome=save.outcome,
        note=save.note,
        origin=save.origin,
        shown_snapshot=save.shown.snapshot,
        shown_rank=save.shown.rank,
        shown_hidden=save.shown.hidden,
        shown_as_new=save.shown.new,
    )
    insert_objects([annotation])
    if replaced:
        # An expression goes as a whole when any of its parts gets another tag.
        Answer.objects.filter(annotation__in={old.id for old in replaced.values()}).delete()
    if annotation.tag:
        by = {"project": project, "author": author, "adjudicates": save.adjudicates, "annotation": annotation}
        insert_objects([Answer(token_id=token, **by) for token in span])
    return annotation
