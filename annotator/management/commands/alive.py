from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from annotator.models import Queue
from annotator.models.jobs import SCHEDULER
from annotator.queries.jobs import living_roles


class Command(BaseCommand):
    help = "A health check: fail unless the scheduler, or a worker of this queue, has reported lately."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("role", choices=[*Queue.values, SCHEDULER])

    def handle(self, *args: Any, role: str, **options: Any) -> None:
        if role not in living_roles():
            raise CommandError(f"Nothing has reported as “{role}” lately.")
