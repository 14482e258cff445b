"""Downloading a project's encoder and computing its vectors. Suggestions go on without them meanwhile."""

from django.template.defaultfilters import filesizeformat

from annotator.models import Job, JobKind, Project
from annotator.queries.training import training_data
from annotator.services.jobs import finish_job, request_job
from annotator.services.storage import push_folder
from annotator.services.vectors import project_method
from wsdcore.encoder import files
from wsdcore.encoder.compute import encode_missing
from wsdcore.records import Progress


class _EncoderChanged(Exception):
    pass


def run_encode(job: Job, progress: Progress) -> None:
    project = job.project
    method = project_method(project)

    def report(share: float) -> None:
        if not Project.objects.filter(id=project.id, encoder=project.encoder).exists():
            raise _EncoderChanged
        progress(share)

    try:
        if method.vectors:
            _download(job, progress)
            _describe(job, f"computing vectors with {project.encoder}")
            progress(0)
            texts = method.texts_to_encode(training_data(project))
            # One thread leaves the other cores to the annotators.
            encode_missing(method.vectors, texts, report, threads=1)
            push_folder(method.vectors.folder)
            request_job(project, JobKind.RETRAIN)
    except _EncoderChanged:
        pass
    finish_job(job)


def _download(job: Job, progress: Progress) -> None:
    encoder = job.project.encoder
    _describe(job, f"looking for {encoder}")
    if size := files.download_size(encoder):
        _describe(job, f"downloading {encoder} ({filesizeformat(size)})")
        files.download(encoder, progress)


def _describe(job: Job, title: str) -> None:
    Job.objects.filter(id=job.id).update(title=title, arguments={"encoder": job.project.encoder})
