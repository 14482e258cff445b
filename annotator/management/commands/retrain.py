from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from annotator.management.projects import add_project_argument, find_project, see_through
from annotator.models import JobKind
from annotator.services.jobs import request_job


class Command(BaseCommand):
    help = "Train a project's model now. With a worker running, this also happens by itself."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_project_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        project = find_project(options["project"])
        request_job(project, JobKind.RETRAIN)
        see_through(project.jobs.filter(kind=JobKind.RETRAIN).latest("id"), "Training")
        for snapshot in project.snapshots.order_by("-id")[:1]:
            self.stdout.write(f"Trained {snapshot.method} on {snapshot.tag_count:,} tags in {snapshot.seconds:.1f} s.")
