"""Keeping child processes running, and stopping them all."""

import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from annotator.management.lifetime import SUPERVISED

logger = logging.getLogger(__name__)

RESTART_SECONDS = 2
GRACE_SECONDS = 4


@dataclass
class _Child:
    arguments: Sequence[str]
    files: Sequence[int]
    process: subprocess.Popen[bytes] | None = None
    start_at: float = 0


def _ignore_ctrl_c() -> None:
    """It reaches the whole process group, and stopping the children is the supervisor's job."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


class Supervisor:
    """Its children run `annotator` commands, and stay in this process group."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = {**environment, **os.environ, SUPERVISED: "1"}
        self._children: list[_Child] = []

    def add(self, *arguments: str, files: Sequence[int] = (), delay: float = 0) -> None:
        self._children.append(_Child(arguments, files, start_at=time.monotonic() + delay))

    def keep_running(self) -> None:
        for child in self._children:
            if child.process and child.process.poll() is not None:
                logger.warning(
                    "`%s` ended with code %s, and will restart.", child.arguments[0], child.process.returncode
                )
                child.process.communicate()
                child.process = None
            if child.process is None and child.start_at <= time.monotonic():
                command = [sys.executable, "-P", "-m", "annotator", *child.arguments]
                child.process = subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    env=self._environment,
                    pass_fds=child.files,
                    preexec_fn=_ignore_ctrl_c,
                )
                child.start_at = time.monotonic() + RESTART_SECONDS

    def stop(self) -> None:
        """A job that is cut short is simply run again after the next start."""
        processes = [child.process for child in self._children if child.process]
        for process in processes:
            process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for process in processes:
            try:
                process.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
