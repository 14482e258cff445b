import logging
from collections.abc import Callable
from threading import Event

from django.db import Error as DatabaseError
from django.db import connection

logger = logging.getLogger(__name__)


def repeat_until(over: Event, seconds: float, step: Callable[[], None]) -> None:
    """Run a step at intervals, through outages of the database."""
    reachable = True
    while not over.is_set():
        try:
            step()
            reachable = True
        except DatabaseError as error:
            if reachable:
                logger.warning("The database cannot be reached: %s", error)
            reachable = False
            connection.close()
        over.wait(seconds)
    connection.close()
