"""The snapshots that this process keeps loaded."""

import logging
from threading import Lock

from annotator.models import JobKind, Project, Snapshot
from annotator.queries.suggestions import LoadedModel
from annotator.services.jobs import request_job
from annotator.services.vectors import vector_store
from wsdcore.errors import SnapshotError
from wsdcore.snapshot import load_model

logger = logging.getLogger(__name__)

MAX_LOADED_PROJECTS = 8

loaded_models: dict[int, LoadedModel] = {}
_loading = Lock()


def serving_model(project: Project) -> LoadedModel | None:
    """The project's current model. If its snapshot is lost there is none, and a new one is asked for."""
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
        return known if known and known.snapshot.id >= project.snapshot_id else _load(project, project.snapshot_id)
    finally:
        _loading.release()


def _load(project: Project, snapshot_id: int) -> LoadedModel | None:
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
