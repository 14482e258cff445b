"""The snapshots that this process keeps loaded."""

import logging
from collections import OrderedDict
from threading import Lock

from annotator.models import JobKind, Project, Snapshot
from annotator.queries.suggestions import LoadedModel
from annotator.services.jobs import request_job
from annotator.services.vectors import vector_store
from wsdcore.errors import SnapshotError
from wsdcore.snapshot import load_model

logger = logging.getLogger(__name__)

MAX_LOADED_PROJECTS = 8

_loaded: OrderedDict[int, LoadedModel] = OrderedDict()
_loading = Lock()


def serving_model(project: Project) -> LoadedModel | None:
    """The project's current model. If its snapshot is lost there is none, and a new one is asked for."""
    if project.snapshot_id is None:
        return None
    known = _loaded.get(project.id)
    if known and known.snapshot.project.created_at != project.created_at:
        known = None  # The database was restored, and its ids mean other things now.
    if known and known.snapshot.id >= project.snapshot_id:
        return known
    # With the log, the last model is as good as ever, so only one request waits for the next to load.
    usable = known if known and known.snapshot.revision == project.revision else None
    if not _loading.acquire(blocking=usable is None):
        return usable
    try:
        return latest if (latest := _loaded.get(project.id)) and _is_current(latest, project) else _load(project)
    finally:
        _loading.release()


def _is_current(model: LoadedModel, project: Project) -> bool:
    return model.snapshot.id == project.snapshot_id and model.snapshot.project.created_at == project.created_at


def _load(project: Project) -> LoadedModel | None:
    try:
        snapshot = Snapshot.objects.select_related("project").get(id=project.snapshot_id)
        with snapshot.file.open("rb") as file:
            model = LoadedModel(snapshot, load_model(file, vector_store(project)))
    except (Snapshot.DoesNotExist, OSError, SnapshotError) as error:
        logger.warning("Snapshot %s cannot be loaded, and will be rebuilt: %s", project.snapshot_id, error)
        Project.objects.filter(id=project.id, snapshot=project.snapshot_id).update(snapshot=None)
        request_job(project, JobKind.RETRAIN)
        return None
    _loaded.pop(project.id, None)
    _loaded[project.id] = model
    if len(_loaded) > MAX_LOADED_PROJECTS:
        _loaded.popitem(last=False)
    return model
