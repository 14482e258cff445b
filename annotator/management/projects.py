"""What the commands that work on one project share."""

import time
from argparse import ArgumentParser

from django.core.management import CommandError

from annotator.models import Job, JobState, Project
from annotator.services.jobs import claimable_jobs, release_silent_jobs
from annotator.services.running import run_job
from annotator.services.upgrades import upgrade_database
from wsdcore.cli.terminal import progress_bar

BAD_INPUT = 2
POLL_SECONDS = 0.2


def add_project_argument(parser: ArgumentParser) -> None:
    parser.add_argument("project", help="the project's name, or its number as in its address")


def find_project(name: str) -> Project:
    upgrade_database()
    projects = list(Project.objects.order_by("id"))
    found = [project for project in projects if str(project.id) == name]
    found = found or [project for project in projects if project.name.casefold() == name.casefold()]
    if len(found) == 1:
        return found[0]
    known = ", ".join(f"{project.id} ({project.name})" for project in found or projects) or "none yet"
    fault = "Several projects are" if found else "No project is"
    raise CommandError(f"{fault} called “{name}”. The projects are: {known}.", returncode=BAD_INPUT)


def see_through(job: Job, label: str) -> Job:
    """Do the job here, with those ahead of it, so that no worker is needed. If a worker has it, watch."""
    with progress_bar(label) as progress:
        while not job.finished:
            if turn := claimable_jobs().filter(project=job.project_id, kind=job.kind).first():
                run_job(turn.id, progress)
            else:
                progress(job.progress)
                time.sleep(POLL_SECONDS)
                release_silent_jobs()
            job = Job.objects.filter(project=job.project_id, kind=job.kind, id__gte=job.id).earliest("id")
    if job.state == JobState.FAILED:
        raise CommandError(job.error, returncode=BAD_INPUT)
    return job
