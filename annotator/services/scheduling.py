"""What happens by the clock: sending due jobs, recovering lost ones, and tidying up."""

import sqlite3
import time
from contextlib import suppress

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from annotator.celery import prune_delivered_messages
from annotator.models import Heartbeat
from annotator.models.jobs import SCHEDULER
from annotator.queries.jobs import living_roles
from annotator.services.jobs import jobs_to_send, release_silent_jobs, wake_worker
from annotator.services.login_limit import forget_old_login_failures
from annotator.services.uploads import discard_stale_uploads

TICK_SECONDS = 0.25
PULSE_SECONDS = 5
TIDY_SECONDS = 600


def record_pulse(*roles: str) -> None:
    Heartbeat.objects.bulk_create(
        [Heartbeat(role=role, seen_at=timezone.now()) for role in roles],
        update_conflicts=True,
        unique_fields=["role"],
        update_fields=["seen_at"],
    )


def send_due_jobs() -> None:
    for job in jobs_to_send():
        # Messages for a queue that nobody reads would only pile up.
        if job.queue in living_roles():
            wake_worker(job)


def tidy_up() -> None:
    SessionStore.clear_expired()
    forget_old_login_failures()
    discard_stale_uploads()
    # The broker makes its tables on first use.
    with suppress(sqlite3.OperationalError):
        prune_delivered_messages()


class Schedule:
    """Call `tick` every `TICK_SECONDS`. Any number of schedulers may run at once."""

    def __init__(self) -> None:
        self._due = {self._pulse: 0.0, tidy_up: time.monotonic() + TIDY_SECONDS}
        self._intervals = {self._pulse: PULSE_SECONDS, tidy_up: TIDY_SECONDS}

    def tick(self) -> None:
        send_due_jobs()
        for step, due in self._due.items():
            if due <= time.monotonic():
                step()
                self._due[step] = time.monotonic() + self._intervals[step]

    @staticmethod
    def _pulse() -> None:
        record_pulse(SCHEDULER)
        release_silent_jobs()
