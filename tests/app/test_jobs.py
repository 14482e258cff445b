from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from annotator.models import Heartbeat, Job, JobKind, JobState, Queue
from annotator.models.jobs import SCHEDULER
from annotator.queries.sentences import project_tokens
from annotator.services.imports import import_corpus, run_import
from annotator.services.jobs import MAX_ATTEMPTS, JobTakenOver, claim_job, jobs_to_send, release_silent_jobs
from annotator.services.running import run_job
from annotator.services.scheduling import record_pulse
from tests.support import add_corpus, conllu, run_jobs, tag, tokens_of
from wsdcore.records import ignore_progress


def upload(project, text="one word"):
    return import_corpus(project, None, [ContentFile(conllu(text).encode(), name="text.conllu")])


def fall_silent(job):
    Job.objects.filter(id=job.id).update(heartbeat_at=timezone.now() - timedelta(hours=1))
    release_silent_jobs()


def test_every_job_delivered_twice_has_its_effect_once(project):
    upload(project)
    for kind in (JobKind.IMPORT, JobKind.RETRAIN):
        job = project.jobs.get(kind=kind)
        run_job(job.id)
        run_job(job.id)
    assert (project_tokens(project).count(), project.snapshots.count()) == (2, 1)


def test_imports_keep_their_order_whatever_the_order_of_delivery(project):
    first, second = upload(project, "first"), upload(project, "second")
    for job in (second, first, second):
        run_job(job.id)
    assert [token.form for token in project_tokens(project).order_by("sentence")] == ["first", "second"]


def test_a_worker_that_was_given_up_cannot_finish(project):
    job = upload(project)
    slow = claim_job(job.id)
    fall_silent(job)
    with pytest.raises(JobTakenOver):
        run_import(slow, ignore_progress)
    assert not project_tokens(project).exists()
    run_jobs()
    assert project_tokens(project).count() == 2


def test_a_job_that_keeps_killing_workers_fails(project):
    job = upload(project)
    for _ in range(MAX_ATTEMPTS):
        assert claim_job(job.id)
        fall_silent(job)
    job.refresh_from_db()
    assert (job.state, "stopped 3 times" in job.error) == (JobState.FAILED, True)


def test_a_lost_retrain_gives_way_to_the_one_that_waits(project, annotator):
    add_corpus(project, conllu("one word"))
    word = tokens_of(project, "word")[0]
    tag(annotator, word, "a")
    lost = claim_job(project.jobs.get(state=JobState.QUEUED).id)
    tag(annotator, word, "b")
    fall_silent(lost)
    assert list(project.jobs.exclude(state=JobState.DONE).values_list("state", flat=True)) == [JobState.QUEUED]


def test_a_project_rests_between_retrains_but_not_after_an_import(project, annotator):
    add_corpus(project, conllu("one word"))
    tag(annotator, tokens_of(project, "word")[0], "a")
    assert not jobs_to_send().exists()
    run_job(upload(project).id)
    assert [job.kind for job in jobs_to_send()] == [JobKind.RETRAIN]


def test_pages_say_when_no_worker_is_alive(project, annotator, client_of):
    def warns():
        return "No worker is running" in client_of(annotator).get(f"/projects/{project.id}/tag/").text

    assert warns()
    record_pulse(Queue.DEFAULT, SCHEDULER)
    assert not warns()
    Heartbeat.objects.filter(role=Queue.DEFAULT).update(seen_at=timezone.now() - timedelta(minutes=1))
    assert warns()
