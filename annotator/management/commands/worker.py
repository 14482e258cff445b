import logging
import os
import sys
import warnings
from argparse import ArgumentParser
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from kombu.exceptions import OperationalError as BrokerError
from kombu.transport.sqlalchemy import Transport as SqlTransport
from redis import RedisError

from annotator.celery import app
from annotator.management.lifetime import exit_with_supervisor
from annotator.models import Queue
from annotator.services.repeating import repeat_until
from annotator.services.scheduling import PULSE_SECONDS, record_pulse

logger = logging.getLogger(__name__)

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
        Thread(target=repeat_until, args=(Event(), PULSE_SECONDS, lambda: _pulse(queue)), daemon=True).start()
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


def _pulse(queue: Queue) -> None:
    """A worker that cannot reach its broker gets no jobs, so it does not count as alive."""
    try:
        if settings.REDIS_URL:
            with app.connection_for_read() as broker:
                broker.ensure_connection(max_retries=0)
    except (BrokerError, RedisError) as error:
        logger.warning("Redis cannot be reached: %s", error)
    else:
        record_pulse(queue)
