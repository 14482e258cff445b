"""A project's corpora and uploads, as its leads manage them."""

from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from annotator.models import Answer, Corpus, Job, JobKind, JobState, Project
from annotator.models.jobs import UNFINISHED
from annotator.models.uploads import Upload


class TagCounts(NamedTuple):
    imported: int
    """Tokens that came with a sense or an outcome."""
    answers: int
    """People's standing answers, final or not."""

    @property
    def total(self) -> int:
        return self.imported + self.answers


def listed_corpora(project: Project) -> QuerySet[Any]:
    """Each with its `document_count` and `tagged_count`."""
    return (
        project.corpora.filter(ready=True)
        .annotate(document_count=Count("documents"), tagged_count=Coalesce(Sum("documents__tagged_count"), 0))
        .order_by("id")
    )


def tags_in(corpus: Corpus) -> TagCounts:
    answers = Answer.objects.filter(project=corpus.project_id, token__corpus=corpus)
    return TagCounts(corpus.imported_count, answers.count())


def open_uploads(project: Project) -> QuerySet[Upload]:
    """Those that wait for someone to say yes or no."""
    return project.uploads.filter(committed=False).select_related("job").order_by("id")


def pending_imports(project: Project) -> list[Job]:
    """Those under way, and those that failed, until one that was started after them succeeds."""
    imports = project.jobs.filter(kind=JobKind.IMPORT).order_by("-id")
    shown = imports.exclude(state=JobState.DONE)
    if last_done := imports.filter(state=JobState.DONE).first():
        shown = shown.exclude(finished_at__lt=last_done.created_at)
    return list(shown[:10])[::-1]


def earlier_copies(upload: Upload) -> list[str]:
    """The names under which the same content is already in the project, or on its way in."""
    present = Q(corpus__ready=True) | Q(inventory__ready=True) | Q(job__state__in=UNFINISHED)
    same = Upload.objects.filter(present, project=upload.project_id, kind=upload.kind, digest=upload.digest)
    return list(same.filter(committed=True).exclude(id=upload.id).order_by("id").values_list("name", flat=True))
