"""Tying a child process's life to that of `annotator up`."""

import os
import sys
from threading import Thread

SUPERVISED = "ANNOTATOR_SUPERVISED"


def exit_with_supervisor() -> None:
    """The supervisor holds our standard input open, so its end shows even if it was killed outright."""
    if os.environ.get(SUPERVISED):
        Thread(target=_exit_at_end_of_input, daemon=True).start()


def _exit_at_end_of_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
