"""How much of a project's text has a final tag."""

from typing import Any

from django.db.models import Count, Max, Q, QuerySet, Sum

from annotator.models import Document, Project


def project_documents(project: Project) -> QuerySet[Document]:
    return Document.objects.filter(corpus__project=project, corpus__ready=True).order_by("id")


def overall_coverage(project: Project) -> dict[str, int]:
    """`tagged` tokens have a final sense. `done` words have a final sense or outcome."""
    return project_documents(project).aggregate(
        tokens=Sum("token_count", default=0),
        words=Sum("word_count", default=0),
        tagged=Sum("tagged_count", default=0),
        done=Sum("done_count", default=0),
    )


def progress_by_annotator(project: Project) -> list[dict[str, Any]]:
    rows = (
        project.answers.filter(adjudicates=False)
        .values_list("author__username")
        .annotate(Count("id"), waiting=Count("id", filter=Q(pending=True)), last=Max("annotation__created_at"))
        .order_by("author__username")
    )
    return [
        {"user": user, "tokens": tokens, "pending": pending, "last_at": last} for user, tokens, pending, last in rows
    ]
