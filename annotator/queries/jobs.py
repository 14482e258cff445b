from datetime import timedelta

from django.utils import timezone

from annotator.models import Heartbeat, Job, JobKind, Project, Queue
from annotator.models.jobs import SCHEDULER, UNFINISHED

ALIVE_WITHIN = timedelta(seconds=20)


def living_roles() -> set[str]:
    return set(Heartbeat.objects.filter(seen_at__gt=timezone.now() - ALIVE_WITHIN).values_list("role", flat=True))


def workers_alive() -> bool:
    """Whether imports and retrains are being done."""
    return {Queue.DEFAULT, SCHEDULER} <= living_roles()


def last_finished_job(project: Project, kind: JobKind) -> Job | None:
    return project.jobs.filter(kind=kind).exclude(state__in=UNFINISHED).order_by("-id").first()


def unfinished_job(project: Project, kind: JobKind) -> Job | None:
    return project.jobs.filter(kind=kind, state__in=UNFINISHED).order_by("id").first()
