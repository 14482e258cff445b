"""A project's latest survey: the plan of what to tag first, and the domain's largest components."""

from typing import Any

from django.db.models import QuerySet

from annotator.models import Job, JobKind, JobState, Project, Token
from annotator.models.assignments import WorkToken
from annotator.queries.excerpts import excerpt
from annotator.queries.sentences import project_tokens, sentences_by_id
from annotator.queries.worklist import short_of_answers
from wsdcore.final_tags import TokenState


def surveys(project: Project) -> QuerySet[Job]:
    return project.jobs.filter(kind=JobKind.SURVEY).order_by("-id")


def last_survey(project: Project) -> Job | None:
    return surveys(project).filter(state=JobState.DONE).first()


def current_plan(project: Project) -> dict[str, Any] | None:
    if (survey := last_survey(project)) is None:
        return None
    return {"id": survey.id, "made_at": survey.finished_at, **survey.arguments, **survey.result["plan"]}


def open_tokens(project: Project) -> QuerySet[Token]:
    return short_of_answers(project_tokens(project))


def assigned_tokens(project: Project) -> QuerySet[WorkToken, int]:
    return WorkToken.objects.filter(item__project=project).values_list("token", flat=True)


def tokens_under_way(project: Project) -> set[int]:
    """Those that an earlier plan gave out, or that await adjudication."""
    disputed = project_tokens(project).filter(state=TokenState.DISPUTED)
    return {*assigned_tokens(project), *disputed.values_list("id", flat=True)}


def planned_examples(project: Project, word: str) -> list[dict[str, Any]]:
    """The sentences that the plan chose for a word, as far as they still exist."""
    plan = current_plan(project) or {"entries": []}
    ids = [token for entry in plan["entries"] if entry["word"] == word for token in entry["tokens"]]
    places = dict(project_tokens(project).filter(id__in=ids).order_by("id").values_list("id", "sentence"))
    sentences = sentences_by_id(project, places.values())
    return [
        {"token": token, "document": sentences[sentence].record.document, "runs": excerpt(sentences[sentence], [token])}
        for token, sentence in places.items()
        if sentence in sentences
    ]
