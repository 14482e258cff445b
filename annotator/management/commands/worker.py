import logging
import os
import sys
import warnings
from argparse import ArgumentParser
from threading import Event, Thread
from typing import Any

from celery.worker import state
from django.conf import settings
from django.core.management import BaseCommand
from kombu.exceptions import OperationalError as BrokerError
from kombu.transport.sqlalchemy import Transport as SqlTransport
from redis import RedisError

from annotator.celery import app
from annotator.management.lifetime import exit_with_supervisor
from annotator.models import Queue
from annotator.services.jobs import repeat_until
from annotator.services.scheduling import PULSE_SECONDS, record_pulse

logger = logging.getLogger(__name__)

MAX_DEAF_PULSES = 4
NICENESS = {Queue.DEFAULT: 5, Queue.SLOW: 15}


class Command(BaseCommand):
    help = "Run one Celery worker. `up` does this for you."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", type=Queue, choices=Queue.values, default=Queue.DEFAULT)

    def handle(self, *args: Any, queue: Queue, **options: Any) -> None:
        exit_with_supervisor()
        os.nice(NICENESS[queue])
        # The transport crashes if it is given this as an option.
        SqlTransport.polling_interval = 0.05
        # Celery's warning to root is about pickled messages, which this worker does not accept.
        warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
        pulse = Pulse(queue)
        Thread(target=repeat_until, args=(Event(), PULSE_SECONDS, pulse), daemon=True).start()
        worker = app.Worker(
            queues=[queue.value],
            pool_cls="solo",
            concurrency=1,
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        worker.start()
        sys.exit(worker.exitcode)


class Pulse:
    """Reports the worker alive for as long as it can take messages."""

    def __init__(self, queue: Queue) -> None:
        self._queue, self._handled, self._deaf_pulses = queue, 0, 0

    def __call__(self) -> None:
        if not settings.REDIS_URL or self._hears_redis():
            record_pulse(self._queue)

    def _hears_redis(self) -> bool:
        try:
            with app.connection_for_read() as broker:
                broker.ensure_connection(max_retries=0)
                channel: Any = broker.default_channel
                waiting = channel.queue_declare(self._queue.value).message_count
        except (BrokerError, RedisError) as error:
            logger.warning("Redis cannot be reached: %s", error)
            return False
        idle = not state.active_requests and state.all_total_count[0] == self._handled
        self._handled = state.all_total_count[0]
        self._deaf_pulses = self._deaf_pulses + 1 if waiting and idle else 0
        if self._deaf_pulses > MAX_DEAF_PULSES:
            # After Redis restarts, Celery sometimes stays up but takes no more messages.
            logger.error("This worker has stopped taking messages, and exits so that it can be restarted.")
            os._exit(1)
        return True
