"""What the list of projects, and a project's front page, show."""

from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery, Sum

from annotator.models import Document, JobKind, Project
from annotator.models.jobs import UNFINISHED
from annotator.queries.coverage import overall_coverage
from annotator.queries.inventories import ready_inventories
from annotator.queries.jobs import last_finished_job


def with_progress(projects: QuerySet[Project]) -> QuerySet[Project]:
    documents = Document.objects.filter(corpus__project=OuterRef("id"), corpus__ready=True).values("corpus__project")
    return projects.annotate(
        words=Subquery(documents.annotate(total=Sum("word_count")).values("total")),
        done=Subquery(documents.annotate(total=Sum("done_count")).values("total")),
    ).order_by("name", "id")


def project_overview(project: Project) -> dict[str, Any]:
    last_jobs = [last_finished_job(project, kind) for kind in (JobKind.RETRAIN, JobKind.ENCODE)]
    # Newest first, so that the job shown for each kind is the one whose turn it is.
    unfinished = project.jobs.filter(state__in=UNFINISHED).order_by("-id")
    return {
        "coverage": overall_coverage(project),
        "has_inventory": ready_inventories(project).exists(),
        "busy_jobs": list({job.kind: job for job in unfinished}.values()),
        "failed_jobs": [job for job in last_jobs if job and job.error],
    }
