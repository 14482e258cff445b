"""The snapshots that this process keeps loaded."""

import logging
import time
from contextlib import suppress
from threading import Event, Lock, Thread

from django.utils.translation import gettext as _

from annotator.errors import Refused, StorageUnavailable
from annotator.models import JobKind, Project, Snapshot
from annotator.queries.suggestions import LoadedModel
from annotator.services.jobs import request_job
from annotator.services.storage import RETRY_SECONDS, awaiting_outages, check_storage
from annotator.services.vectors import vector_store
from wsdcore.errors import SnapshotError
from wsdcore.snapshot import load_model

logger = logging.getLogger(__name__)

MAX_LOADED_PROJECTS = 8

loaded_models: dict[int, LoadedModel] = {}
_loading = Lock()
_outage = Event()


def serving_model(project: Project) -> LoadedModel | None:
    """The model to rank with: the current one or, while the storage is away, the last that may still serve."""
    if project.snapshot_id is None:
        return None
    known = loaded_models.get(project.id)
    if known and known.snapshot.id >= project.snapshot_id:
        return known
    # With the log, the last model is as good as ever, so only one request waits for the next to load.
    usable = known if known and known.snapshot.revision == project.revision else None
    if not _loading.acquire(blocking=usable is None):
        return usable
    try:
        known = loaded_models.get(project.id)
        if known and known.snapshot.id >= project.snapshot_id:
            return known
        if not _outage.is_set():
            return _load(project, project.snapshot_id)
    except StorageUnavailable:
        _outage.set()
        Thread(target=_await_storage, daemon=True).start()
    finally:
        _loading.release()
    return known if known and known.snapshot.revision >= project.oldest_revision else None


def required_model(project: Project) -> LoadedModel:
    """For work that counts cannot stand in for."""
    if model := serving_model(project):
        return model
    if project.snapshot_id and _outage.is_set():
        raise StorageUnavailable(_("The server's file storage cannot be reached. Try again later."))
    raise Refused(_("No model is trained yet, so nothing can be tagged by it."))


def _await_storage() -> None:
    """In a thread of its own, so that no further request waits for a server that may never answer."""
    try:
        time.sleep(RETRY_SECONDS)
        with awaiting_outages(), suppress(StorageUnavailable):
            check_storage()
    finally:
        _outage.clear()


def _load(project: Project, snapshot_id: int) -> LoadedModel | None:
    """If the snapshot is lost there is no model, and a new one is asked for."""
    try:
        snapshot = Snapshot.objects.get(id=snapshot_id)
        with snapshot.file.open("rb") as file:
            model = LoadedModel(snapshot, load_model(file, vector_store(project)))
    except (Snapshot.DoesNotExist, OSError, SnapshotError) as error:
        logger.warning("Snapshot %s cannot be loaded, and will be rebuilt: %s", snapshot_id, error)
        Project.objects.filter(id=project.id, snapshot=snapshot_id).update(snapshot=None)
        request_job(project, JobKind.RETRAIN)
        return None
    loaded_models.pop(project.id, None)
    loaded_models[project.id] = model
    if len(loaded_models) > MAX_LOADED_PROJECTS:
        del loaded_models[next(iter(loaded_models))]
    return model
