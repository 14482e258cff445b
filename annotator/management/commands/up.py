import ipaddress
import signal
import socket
from argparse import ArgumentParser
from threading import Event
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from annotator.management.listening import add_address_arguments, listen
from annotator.management.supervisor import Supervisor
from annotator.models import Queue
from annotator.models.jobs import SCHEDULER
from annotator.services.accounts import setup_code
from annotator.services.repeating import repeat_until
from annotator.services.scheduling import TICK_SECONDS, Schedule, record_pulse
from annotator.services.upgrades import upgrade_database

# The first page should not compete with the workers' start for the processor.
WORKER_DELAY_SECONDS = 0.7


class Command(BaseCommand):
    help = "Migrate the database, then run the web server, the workers and the scheduler."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)
        parser.add_argument("--servers", type=int, default=1, help="web processes (default: %(default)s)")

    def handle(self, *args: Any, host: str, port: int, servers: int, **options: Any) -> None:
        listener = listen(host, port)
        if copy := upgrade_database():
            self.stdout.write(f"The database was upgraded. A copy from before is at {copy}")
        stopping = Event()
        for stop_signal in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if stop_signal != signal.SIGHUP or signal.getsignal(stop_signal) is not signal.SIG_IGN:
                signal.signal(stop_signal, lambda *_: stopping.set())
        supervisor, schedule = _supervisor(listener, servers), Schedule()

        def tick() -> None:
            supervisor.keep_running()
            schedule.tick()

        try:
            supervisor.keep_running()
            # The workers are on their way, so pages need not warn of their absence.
            record_pulse(*Queue, SCHEDULER)
            self._greet(listener)
            repeat_until(stopping, TICK_SECONDS, tick)
        finally:
            supervisor.stop()

    def _greet(self, listener: socket.socket) -> None:
        host, port = listener.getsockname()[:2]
        name = "localhost" if ipaddress.ip_address(host).is_unspecified else f"[{host}]" if ":" in host else host
        url = settings.PUBLIC_URL or f"http://{name}:{port}"
        self.stdout.write(f"Sense Annotator is at {url}/ and keeps its data in {settings.DATA_DIR}. Ctrl-C stops it.")
        if code := setup_code():
            self.stdout.write(f"Open this one-time link to create the admin: {url}/setup/{code}/")
        self.stdout.flush()


def _supervisor(listener: socket.socket, servers: int) -> Supervisor:
    host = listener.getsockname()[0]
    # Opened to a network with no name given, the server must answer to whatever people there call it.
    any_name = not ipaddress.ip_address(host).is_loopback and not settings.PUBLIC_URL
    supervisor = Supervisor({"ANNOTATOR_HOSTS": "*" if any_name else host})
    for _ in range(max(servers, 1)):
        supervisor.add("serve", "--socket", str(listener.fileno()), files=[listener.fileno()])
    for number, queue in enumerate(Queue, 1):
        supervisor.add("worker", "--queue", queue.value, delay=number * WORKER_DELAY_SECONDS)
    return supervisor
