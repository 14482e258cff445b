"""One person's own saves."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from annotator.models import Annotation, Answer, Project, User
from annotator.models.curation import Flag
from annotator.queries.annotations import annotation_data
from annotator.queries.excerpts import excerpt
from annotator.queries.moves import Moves
from annotator.queries.senses import sense_details
from annotator.queries.sentences import sentences_by_id
from annotator.queries.worklist import open_flags

MAX_FLAGS = 50


def own_history(project: Project, viewer: User) -> QuerySet[Annotation]:
    saves = Annotation.objects.filter(project=project, author=viewer, adjudicates=False).select_related("token")
    return saves.annotate(stands=Exists(Answer.objects.filter(annotation=OuterRef("id")))).order_by("id")


def history_data(project: Project, annotations: Iterable[Any]) -> list[dict[str, Any]]:
    """Rows of `own_history`, each with its sentence. One whose token was split or joined away has none."""
    annotations = list(annotations)
    sentences = sentences_by_id(project, (a.token.sentence_id for a in annotations if a.token))
    moves = Moves(project)
    now = {a.id: moves.answered(a).senses for a in annotations}
    details = sense_details(project, set().union(*now.values(), *(a.senses for a in annotations)))
    return [
        annotation_data(annotation)
        | {
            "id": annotation.id,
            "save_id": annotation.save_id,
            "token": annotation.token_id,
            "glosses": [details[sense]["gloss"] or sense for sense in annotation.senses],
            "moved_to": [
                details[sense]["gloss"] or sense for sense in now[annotation.id] if sense not in annotation.senses
            ],
            "stands": annotation.stands,
            "origin": annotation.origin,
            "created_at": annotation.created_at,
            "runs": excerpt(sentence, annotation.span)
            if annotation.token and (sentence := sentences.get(annotation.token.sentence_id))
            else [],
        }
        for annotation in annotations
    ]


def displaced_tags(project: Project, viewer: User) -> list[dict[str, Any]]:
    flags = list(open_flags(project, viewer).select_related("token", "annotation", "correction")[:MAX_FLAGS])
    sentences = sentences_by_id(project, (flag.token.sentence_id for flag in flags))
    details = sense_details(project, {sense for flag in flags for sense in _displaced_senses(flag)})
    return [
        {
            "token": flag.token_id,
            "glosses": [details[sense]["gloss"] or sense for sense in _displaced_senses(flag)],
            "outcome": (flag.annotation and flag.annotation.outcome) or None,
            "runs": excerpt(sentences[flag.token.sentence_id], [flag.token_id]),
        }
        for flag in flags
    ]


def _displaced_senses(flag: Flag) -> list[str]:
    imported = [token["imported_senses"] for token in flag.correction.before] if flag.correction else []
    return list(flag.annotation.senses) if flag.annotation else [sense for senses in imported for sense in senses]
