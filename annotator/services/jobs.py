"""The life of a job: queued, claimed by one worker, kept alive by heartbeats, finished or given to another."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from threading import Event, Timer
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.celery import RUN_JOB, app
from annotator.models import Job, JobKind, JobState, Project, User
from annotator.models.jobs import CATCH_UP_KINDS, UNFINISHED
from annotator.services.bulk import insert_objects
from annotator.services.repeating import repeat_until
from wsdcore.records import Progress

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
HEARTBEAT_SECONDS = 0.5
KEPT_CATCH_UP_JOBS = 20


class JobTakenOver(Exception):
    """This worker was given up for dead, so what it did must not count."""


def create_job(project: Project, kind: JobKind, title: str, arguments: dict[str, Any], user: User | None) -> Job:
    job = Job.objects.create(project=project, kind=kind, title=title, arguments=arguments, created_by=user)
    transaction.on_commit(lambda: wake_worker(job), robust=True)
    return job


def request_job(project: Project, kind: JobKind) -> None:
    """Make sure that a job of this catch-up kind is waiting. The scheduler sends it, so a save needs no broker."""
    insert_objects([Job(project=project, kind=kind)], unless_present=True)


def wake_worker(job: Job) -> None:
    """If the broker is down, the scheduler sends the job again later."""
    Job.objects.filter(id=job.id).update(sent_at=timezone.now())
    try:
        app.send_task(RUN_JOB, args=[job.id], queue=job.queue.value)
    except Exception as error:  # each transport raises its own library's errors
        logger.warning("The broker cannot be reached: %s", error)


def claimable_jobs() -> QuerySet[Job]:
    earlier = Job.objects.filter(
        project=OuterRef("project"), kind=OuterRef("kind"), state__in=UNFINISHED, id__lt=OuterRef("id")
    )
    return Job.objects.filter(~Exists(earlier), state=JobState.QUEUED)


def claim_job(job_id: int) -> Job | None:
    """The job, unless it is another worker's, is over, or must wait its turn."""
    running = {"state": JobState.RUNNING, "attempt": F("attempt") + 1, "heartbeat_at": timezone.now(), "progress": 0}
    if claimable_jobs().filter(id=job_id).update(**running):
        return Job.objects.select_related("project").get(id=job_id)
    Job.objects.filter(id=job_id, state=JobState.QUEUED).update(sent_at=None)
    return None


def _this_attempt(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(id=job.id, attempt=job.attempt, state=JobState.RUNNING)


def finish_job(job: Job, **result: Any) -> None:
    """Call this in the transaction that makes the job's work visible, so that the work counts once."""
    if not _this_attempt(job).update(state=JobState.DONE, progress=1, result=result, finished_at=timezone.now()):
        raise JobTakenOver
    _forget_old_jobs(job)


def fail_job(job: Job, error: str) -> None:
    _this_attempt(job).update(state=JobState.FAILED, error=error, finished_at=timezone.now())
    _forget_old_jobs(job)


def _forget_old_jobs(job: Job) -> None:
    if job.kind in CATCH_UP_KINDS:
        over = Job.objects.filter(project=job.project_id, kind=job.kind).exclude(state__in=UNFINISHED)
        Job.objects.filter(id__in=over.order_by("-id").values("id")[KEPT_CATCH_UP_JOBS:]).delete()


@contextmanager
def heartbeat(job: Job, watch: Progress) -> Iterator[Progress]:
    """Keep the job claimed while the block runs, and store its progress without slowing it."""
    over = Event()

    def report(share: float) -> None:
        job.progress = min(share, 0.99)
        watch(share)

    def store() -> None:
        _this_attempt(job).update(heartbeat_at=timezone.now(), progress=job.progress)

    # Most jobs are over before the first beat, and never open a second connection.
    beating = Timer(HEARTBEAT_SECONDS, repeat_until, args=(over, HEARTBEAT_SECONDS, store))
    beating.daemon = True
    beating.start()
    try:
        yield report
    finally:
        beating.cancel()
        over.set()


def release_silent_jobs() -> None:
    """Take running jobs away from workers that have stopped reporting."""
    cutoff = timezone.now() - timedelta(seconds=settings.JOB_SILENCE_SECONDS)
    for job in Job.objects.filter(state=JobState.RUNNING, heartbeat_at__lt=cutoff):
        logger.warning("Job %s (%s) lost its worker on attempt %s.", job.id, job.kind, job.attempt)
        if job.attempt >= MAX_ATTEMPTS:
            fail_job(job, f"The worker stopped {job.attempt} times during this job. It may lack memory or disk space.")
            continue
        try:
            with transaction.atomic():
                _this_attempt(job).update(state=JobState.QUEUED, sent_at=None)
        except IntegrityError:
            # A newer job of this catch-up kind is waiting, and does the same.
            _this_attempt(job).delete()


def jobs_to_send() -> QuerySet[Job]:
    """Jobs whose turn has come, and whose message was never sent or may have been lost."""
    now = timezone.now()
    unsent = Q(sent_at=None) | Q(sent_at__lt=now - timedelta(seconds=settings.JOB_SILENCE_SECONDS / 2))
    return claimable_jobs().filter(unsent).exclude(kind=JobKind.RETRAIN, project__retrain_after__gt=now).order_by("id")
