"""Importing an upload. Its rows arrive in short transactions, and the last one makes them all visible."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.core.files import File
from django.db import InterfaceError, OperationalError

from annotator.models import Corpus, Inventory, Job, JobState, Project, Purpose, User
from annotator.models.uploads import Upload, UploadKind
from annotator.queries.inventories import SenseNames, sense_names
from annotator.services.aliases import resolve_stored_tags
from annotator.services.deletion import discard_corpora, drop_inventories
from annotator.services.jobs import JobTakenOver, finish_job
from annotator.services.locking import locked
from annotator.services.moves import follow_merges
from annotator.services.storing import store_blocks, store_inventory, store_sentences
from annotator.services.training import revise_project
from annotator.services.uploads import commit_upload, drop_file, local_file, store_upload, upload_of
from wsdcore.formats import read_corpus, read_inventory
from wsdcore.records import Progress, Sentence, Token


def import_corpus(project: Project, user: User | None, files: Sequence["File[Any]"], **choices: Any) -> Job:
    """With no preview. `choices` are `name`, `purpose`, `ignore_tags` and the fields of `ReadOptions`."""
    return commit_upload(store_upload(project, user, UploadKind.CORPUS, files), user, **choices)


def import_inventory(project: Project, user: User | None, files: Sequence["File[Any]"], **choices: Any) -> Job:
    return commit_upload(store_upload(project, user, UploadKind.INVENTORY, files), user, **choices)


def run_import(job: Job, progress: Progress) -> None:
    upload = upload_of(job)
    try:
        (_import_corpus if upload.kind == UploadKind.CORPUS else _import_inventory)(job, upload, progress)
    except Exception as error:
        # After a lost database, or if the job was given to another worker, the next attempt needs the file.
        is_final = not isinstance(error, OperationalError | InterfaceError)
        if is_final and Job.objects.filter(id=job.id, attempt=job.attempt, state=JobState.RUNNING).exists():
            drop_file(upload)
        raise
    drop_file(upload)


def _import_corpus(job: Job, upload: Upload, progress: Progress) -> None:
    project = upload.project
    # A project's imports run one at a time, so what is not ready was left by one that died.
    discard_corpora(project, project.corpora.filter(ready=False, discarded=False))
    corpus = Corpus.objects.create(project=project, name=upload.name, purpose=upload.purpose, created_by=job.created_by)
    try:
        store = store_sentences if upload.purpose == Purpose.TAGGING else store_blocks
        with local_file(upload) as path:
            store(corpus, _sentences(upload, path, lambda share: progress(0.95 * share)))
        with locked(project) as project:
            finish_job(
                job,
                corpus=corpus.id,
                sentences=corpus.sentence_count,
                tokens=corpus.token_count,
                tags=corpus.imported_count,
            )
            corpus.ready = True
            corpus.save()
            Upload.objects.filter(id=upload.id).update(corpus=corpus)
            follow_merges(project)
            revise_project(project)
    except Exception:
        discard_corpora(project, project.corpora.filter(id=corpus.id, ready=False))
        raise


def _sentences(upload: Upload, path: Path, progress: Progress) -> Iterator[Sentence]:
    sentences = read_corpus(path, upload.read_options, name=upload.file_name, progress=progress)
    if upload.ignore_tags or upload.purpose == Purpose.RAW:
        return (replace(sentence, tokens=tuple(map(_untagged, sentence.tokens))) for sentence in sentences)
    names = sense_names(upload.project)
    return _resolved(sentences, names) if names.listed else sentences


def _untagged(token: Token) -> Token:
    is_tagged = token.senses or token.outcome or token.expression
    return token._replace(senses=(), outcome=None, expression="") if is_tagged else token


def _resolved(sentences: Iterator[Sentence], names: SenseNames) -> Iterator[Sentence]:
    resolve = lru_cache(maxsize=1 << 16)(names.resolve_tag)
    for sentence in sentences:
        if any(resolve(token.senses) != token.senses for token in sentence.tokens if token.senses):
            tokens = (token._replace(senses=resolve(token.senses)) for token in sentence.tokens)
            yield replace(sentence, tokens=tuple(tokens))
        else:
            yield sentence


def _import_inventory(job: Job, upload: Upload, progress: Progress) -> None:
    inventory = upload.inventory or _add_inventory(job, upload, progress)
    # Only now, so that a bad file renames nothing. An attempt that died here is taken up from here.
    resolve_stored_tags(upload.project, lambda share: progress(0.8 + 0.2 * share))
    with locked(upload.project):
        finish_job(job, inventory=inventory.id, senses=inventory.sense_count)
        revise_project(upload.project)


def _add_inventory(job: Job, upload: Upload, progress: Progress) -> Inventory:
    project = upload.project
    drop_inventories(project.inventories.filter(ready=False))
    with local_file(upload) as path:
        read = read_inventory(
            path, upload.read_options, name=upload.file_name, progress=lambda share: progress(0.3 * share)
        )
    inventory = Inventory.objects.create(
        project=project, name=upload.name, sense_count=len(read.senses), created_by=job.created_by
    )
    try:
        store_inventory(inventory, read, lambda share: progress(0.3 + 0.5 * share))
        with locked(project):
            if not Upload.objects.filter(id=upload.id, inventory=None).update(inventory=inventory):
                raise JobTakenOver
            project.inventories.filter(id=inventory.id).update(ready=True)
    except Exception:
        drop_inventories(project.inventories.filter(id=inventory.id, ready=False))
        raise
    return inventory
