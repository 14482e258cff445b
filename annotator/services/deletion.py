"""Deleting corpora and inventories. They vanish at once, and their rows follow in short transactions."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotator.errors import Conflict, Refused
from annotator.models import Annotation, Corpus, Inventory, Job, JobKind, Project, Sentence, Tally, Token
from annotator.models.curation import Flag
from annotator.queries.corpora import tags_in
from annotator.services.bulk import delete_in_batches, delete_rows
from annotator.services.jobs import finish_job, request_job
from annotator.services.locking import locked
from annotator.services.training import revise_project
from wsdcore.records import Progress

SENTENCES_PER_TRANSACTION = 200


def delete_corpus(corpus: Corpus, agreed_tags: int) -> None:
    """Only if no more tags would go than the caller was told of: someone may have tagged since."""
    with locked(corpus.project) as project:
        tags = tags_in(corpus)
        if tags.total > agreed_tags:
            message = _("Deleting this corpus would delete %(tags)d tags, more than you agreed to.")
            raise Conflict(message % {"tags": tags.total}, tags=tags.total)
        discard_corpora(project, project.corpora.filter(id=corpus.id))
        revise_project(project, retire_snapshots=True)


@transaction.atomic
def discard_corpora(project: Project, corpora: QuerySet[Corpus]) -> None:
    if corpora.update(ready=False, discarded=True):
        request_job(project, JobKind.PURGE)


def run_purge(job: Job, progress: Progress) -> None:
    for corpus in job.project.corpora.filter(discarded=True):
        sentences = Sentence.objects.filter(document__corpus=corpus)
        total, gone = sentences.count(), 0
        while ids := list(sentences.values_list("id", flat=True)[:SENTENCES_PER_TRANSACTION]):
            with transaction.atomic():
                displaced = Flag.objects.filter(token__sentence__in=ids).values("annotation")
                Annotation.objects.filter(id__in=displaced).delete()
                delete_rows(Token.objects.filter(sentence__in=ids))
                delete_rows(Sentence.objects.filter(id__in=ids))
            gone += len(ids)
            progress(gone / max(total, gone))
        delete_in_batches(Tally.objects.filter(project=job.project, corpus=corpus))
        delete_in_batches(corpus.blocks.all(), size=10)
        delete_in_batches(corpus.documents.all(), size=500)
        corpus.delete()
    finish_job(job)


def delete_inventory(inventory: Inventory) -> None:
    """No tag goes with it: its senses stay as bare ones."""
    if inventory.added:
        raise Refused(_("The senses that people added cannot be deleted all at once."))
    with locked(inventory.project) as project:
        project.inventories.filter(id=inventory.id).update(ready=False)
        revise_project(project, retire_snapshots=True)
    drop_inventories(project.inventories.filter(id=inventory.id))


def drop_inventories(inventories: QuerySet[Inventory]) -> None:
    for inventory in inventories:
        delete_in_batches(inventory.entries.all())
        delete_in_batches(inventory.senses.all())
        inventory.delete()
