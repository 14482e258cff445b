"""Fitting a project's model, and publishing it as a snapshot."""

import tempfile
import time
from datetime import timedelta
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import F
from django.utils import timezone

from annotator.models import Job, JobKind, Project, Snapshot
from annotator.queries.training import training_data
from annotator.services.jobs import finish_job, request_job
from annotator.services.locking import locked
from annotator.services.vectors import project_method, request_missing_vectors
from wsdcore.methods import Method
from wsdcore.records import Progress
from wsdcore.snapshot import save_model

# A web process may have read the pointer just before it moved.
KEPT_SNAPSHOTS = 2
# Between retrains a project rests for longer than the last one took, so that annotators keep the processor.
REST_FACTOR = 2
MIN_REST_SECONDS = 2


def revise_project(project: Project, *, retire_snapshots: bool = False) -> None:
    """Retrain soon after a change that the log cannot express. Call this in the transaction that makes it.

    `retire_snapshots` stops today's model from serving meanwhile, because it knows tags that it must not.
    """
    retired = {"snapshot": None, "oldest_revision": F("revision") + 1} if retire_snapshots else {}
    Project.objects.filter(id=project.id).update(revision=F("revision") + 1, retrain_after=timezone.now(), **retired)
    request_job(project, JobKind.RETRAIN)


def run_retrain(job: Job, progress: Progress) -> None:
    started, project = time.monotonic(), job.project
    data = training_data(project)
    progress(0.2)
    method = project_method(project)
    request_missing_vectors(project, method, data)
    model = method.fit(data, lambda share: progress(0.2 + 0.7 * share))
    snapshot = Snapshot(
        project=project,
        file=_store_model(project, model),
        method=project.method,
        revision=project.revision,
        log_number=project.log_number,
        tag_count=sum(1 for sentence in data.sentences for token in sentence.tokens if token.senses),
        seconds=time.monotonic() - started,
    )
    try:
        _publish(job, snapshot)
    finally:
        _prune_snapshots(project)


def _folder(project: Project) -> str:
    return f"snapshots/{project.id}"


def _store_model(project: Project, model: Method) -> str:
    with tempfile.TemporaryFile() as draft:
        save_model(model, draft)
        return default_storage.save(f"{_folder(project)}/{uuid4().hex}", File(draft))


def _publish(job: Job, snapshot: Snapshot) -> None:
    """A project's retrains run one at a time, so its pointer only ever moves forward."""
    with locked(job.project) as project:
        finish_job(job)
        if snapshot.revision >= project.oldest_revision:
            snapshot.save()
            project.snapshot = snapshot
        if snapshot.revision == project.revision:
            rest = max(MIN_REST_SECONDS, REST_FACTOR * snapshot.seconds)
            project.retrain_after = timezone.now() + timedelta(seconds=rest)
        project.save(update_fields=["snapshot", "retrain_after"])
        if (snapshot.revision, snapshot.log_number) != (project.revision, project.log_number):
            request_job(project, JobKind.RETRAIN)


def _prune_snapshots(project: Project) -> None:
    """Going by the folder also catches the files of workers that died before publishing."""
    names = default_storage.listdir(_folder(project))[1]
    kept = dict(project.snapshots.order_by("-id").values_list("id", "file")[:KEPT_SNAPSHOTS])
    project.snapshots.filter(id__lt=min(kept, default=0)).delete()
    for path in {f"{_folder(project)}/{name}" for name in names} - set(kept.values()):
        default_storage.delete(path)
