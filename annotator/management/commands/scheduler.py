import signal
from threading import Event
from typing import Any

from django.core.management import BaseCommand

from annotator.services.repeating import repeat_until
from annotator.services.scheduling import TICK_SECONDS, Schedule


class Command(BaseCommand):
    help = "Send due jobs to the workers, and recover lost ones. `up` does this for you."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        stopping = Event()
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda *_: stopping.set())
        repeat_until(stopping, TICK_SECONDS, Schedule().tick)
