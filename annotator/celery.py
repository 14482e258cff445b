"""The Celery application. Its broker only wakes workers: the database holds the state of every job."""

import sqlite3
from contextlib import closing

from celery import Celery
from django.conf import settings

RUN_JOB = "annotator.run_job"

app = Celery("annotator", include=["annotator.tasks"])
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_prefetch_multiplier=1,
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
)
if settings.REDIS_URL:
    app.conf.update(broker_url=settings.REDIS_URL)
    app.conf.broker_transport_options = {
        # Installations that share a Redis must not take each other's messages.
        "global_keyprefix": f"annotator:{settings.DATABASES['default']['NAME']}:",
        "socket_connect_timeout": 1,
        "socket_timeout": 5,
        "max_retries": 0,
        # An acknowledgement that fails while Redis is down keeps the worker's one prefetch slot for ever.
        # None is needed, as the scheduler sends lost jobs again.
        "ack_emulation": False,
    }
else:
    app.conf.update(broker_url=f"sqla+sqlite:///{settings.BROKER_FILE}")


def prune_delivered_messages() -> None:
    """The SQLite transport only marks a message as delivered."""
    if not settings.REDIS_URL:
        with closing(sqlite3.connect(settings.BROKER_FILE)) as broker, broker:
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")
