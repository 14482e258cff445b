import gc
import signal
import socket
import sys
import tempfile
from argparse import SUPPRESS, ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from waitress.server import create_server

from annotator.management.buffering import Channel
from annotator.management.lifetime import exit_with_supervisor
from annotator.management.listening import add_address_arguments, listen

THREADS = 8
FORM_OVERHEAD_BYTES = 1 << 20


class Command(BaseCommand):
    help = "Run one web process. `up` does this for you."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)
        parser.add_argument("--socket", type=int, dest="inherited", help=SUPPRESS)

    def handle(self, *args: Any, host: str, port: int, inherited: int | None, **options: Any) -> None:
        exit_with_supervisor()
        listener = listen(host, port) if inherited is None else socket.socket(fileno=inherited)
        # waitress lets running requests finish when it sees SystemExit.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        application = get_wsgi_application()
        get_resolver().url_patterns  # noqa: B018  (imports every view now, not in the first request)
        # What is loaded by now lives for ever, and collections that walk it would show as slow requests.
        gc.freeze()
        proxy: dict[str, Any] = {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
        server: Any = create_server(
            application,
            sockets=[listener],
            threads=THREADS,
            connection_limit=900,
            asyncore_use_poll=True,
            max_request_body_size=settings.MAX_UPLOAD_BYTES + FORM_OVERHEAD_BYTES,
            ident="",
            **(proxy if settings.BEHIND_HTTPS_PROXY else {}),
        )
        server.channel_class = Channel
        # Sought only once the disk is full, the temporary folder would be reported as missing.
        with suppress(FileNotFoundError):
            tempfile.gettempdir()
        server.run()
