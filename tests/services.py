"""Servers that a test starts for itself, so that it may also stop them."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import boto3
import psycopg
import pytest

from tests.installation import free_port
from tests.waiting import eventually


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return shutil.which(name) or (str(debian[-1]) if debian else pytest.skip(f"There is no {name} on PATH."))


def listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


class Server:
    def __init__(self, url, command, ready, stop_signal=signal.SIGKILL, **options):
        self.url, self._command, self._ready, self._signal, self._options = url, command, ready, stop_signal, options

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._process = subprocess.Popen(list(map(str, self._command)), **quiet, **self._options)
        eventually(self._ready)

    def crash(self):
        self._process.send_signal(self._signal)
        self._process.wait()


@contextmanager
def _running(server):
    try:
        server.start()
        yield server
    finally:
        server.crash()


def redis_server():
    port = free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    return _running(Server(f"redis://127.0.0.1:{port}/0", command, lambda: listening(port)))


@contextmanager
def postgresql_server():
    initdb, port = program("initdb"), free_port()
    url = f"postgres://annotator@127.0.0.1:{port}/postgres"

    def ready():
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return True
        return False

    # PostgreSQL refuses to run as root.
    owner = {"user": "nobody"} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, **owner)
        create = [initdb, "-D", folder, "-U", "annotator", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(create, check=True, capture_output=True, cwd=folder, **owner)
        command = [program("postgres"), "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", ""]
        # SIGQUIT skips the checkpoint, so the next start goes through crash recovery.
        with _running(Server(url, command, ready, signal.SIGQUIT, cwd=folder, **owner)) as server:
            yield server


@contextmanager
def s3_server():
    """SeaweedFS on loopback, with one bucket. Its `settings` are the variables that lead the product there."""
    key, secret = "annotator", secrets.token_hex()
    account = {
        "AWS_ACCESS_KEY_ID": key,
        "AWS_SECRET_ACCESS_KEY": secret,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    ports = {
        f"-{part}.port{kind}": free_port() for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
    }
    with tempfile.TemporaryDirectory() as folder:
        command = [
            *(program("weed"), "server", "-s3", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
            *("-master.volumeSizeLimitMB=64", "-volume.max=50", "-volume.minFreeSpace=0", "-master.telemetry=false"),
            *("-s3.port.iceberg=0", "-master.electionTimeout=1s"),
            *(f"{flag}={port}" for flag, port in ports.items()),
        ]
        url = f"http://127.0.0.1:{ports['-s3.port']}"
        server = Server(url, command, lambda: listening(ports["-s3.port"]), cwd=folder, env=os.environ | account)
        server.settings = account | {"ANNOTATOR_S3_BUCKET": "annotator", "AWS_ENDPOINT_URL": url}
        with _running(server):
            client = boto3.client(
                "s3", "us-east-1", endpoint_url=url, aws_access_key_id=key, aws_secret_access_key=secret
            )
            client.create_bucket(Bucket="annotator")
            yield server
