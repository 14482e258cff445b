"""Where encoders' vectors are kept, and when more are asked for."""

from datetime import timedelta
from functools import cache

from django.utils import timezone

from annotator.models import JobKind, Project
from annotator.queries.jobs import last_finished_job
from annotator.services.jobs import request_job
from annotator.services.storage import local_path, pull_folder
from wsdcore.encoder.store import VectorStore
from wsdcore.methods import METHODS, Method, TrainingData, create_method

FOLDER = "vectors"
RETRY_AFTER = timedelta(minutes=10)


def vector_store(project: Project) -> VectorStore | None:
    """With all the vectors that any worker has computed by now."""
    if not project.encoder:
        return None
    store = _store(project.encoder)
    pull_folder(store.folder)
    return store


@cache
def _store(encoder: str) -> VectorStore:
    return VectorStore(local_path(FOLDER), encoder)


def project_method(project: Project) -> Method:
    """The project's method, yet to be fitted."""
    vectors = vector_store(project) if METHODS[project.method].uses_encoder else None
    return create_method(project.method, project.method_options, vectors)


def request_missing_vectors(project: Project, method: Method, data: TrainingData) -> None:
    last = last_finished_job(project, JobKind.ENCODE)
    # Offline, every retrain would otherwise start another doomed download.
    failed_lately = last and last.error and last.created_at > timezone.now() - RETRY_AFTER
    if last and failed_lately and last.arguments.get("encoder") == project.encoder:
        return
    if method.vectors and method.vectors.missing(method.texts_to_encode(data)):
        request_job(project, JobKind.ENCODE)
