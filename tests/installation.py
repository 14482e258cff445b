"""The product as real processes, with a data folder and a database of their own."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import requests

from tests.waiting import eventually

# CI also points this at a wheel installed with nothing but its own dependencies.
ANNOTATOR = [os.environ.get("PYTHON_UNDER_TEST", sys.executable), "-P", "-m", "annotator"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def scratch_database(server_url):
    """The URL of a new, empty database on that PostgreSQL server."""
    name, server = f"test_{uuid4().hex}", urlsplit(server_url)
    with psycopg.connect(server._replace(path="/postgres").geturl(), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield server._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Api(requests.Session):
    def __init__(self, url, token):
        super().__init__()
        self.base, self.trust_env = f"{url}/api/v1/", False
        self.headers["Authorization"] = f"Bearer {token}"

    def request(self, method, url, **options):
        return super().request(method, url if "://" in url else self.base + url, **{"timeout": 120, **options})

    def call(self, method, path, body=None, **options):
        response = self.request(method, path, json=body, **options)
        assert response.ok, f"{response.status_code} {response.text}"
        return response.json() if response.content else None

    def create_project(self, **values):
        return self.call("POST", "projects/", {"name": "Study", "language": "en", **values})["id"]

    def upload(self, project, kind, name, content, **fields):
        return self.call("POST", f"projects/{project}/{kind}/", files={"file": (name, content)}, data=fields)["id"]

    def finished(self, job, seconds=60):
        def over():
            found = self.call("GET", f"jobs/{job}/")
            return found["state"] in ("done", "failed") and found

        return eventually(over, seconds)

    def imported(self, project, kind, name, content, **fields):
        job = self.finished(self.upload(project, kind, name, content, **fields), seconds=600)
        assert job["state"] == "done", job["error"]
        return job

    def jobs(self, project):
        return self.call("GET", f"projects/{project}/jobs/?limit=1000")["results"]

    def settled(self, project, seconds=60):
        """Wait until no job is left to do."""
        eventually(lambda: all(job["state"] in ("done", "failed") for job in self.jobs(project)), seconds)

    def tokens(self, project, form=None):
        page, tokens = f"projects/{project}/sentences/?limit=1000", []
        while page:
            found = self.call("GET", page)
            tokens += [t for sentence in found["results"] for t in sentence["tokens"] if form in (None, t["form"])]
            page = found["next"]
        return tokens


class Installation(ExitStack):
    """It uses PostgreSQL and Redis if the tests do. Leaving the `with` block ends all that it started."""

    def __init__(self, folder, **environment):
        super().__init__()
        self.folder, self.port = Path(folder), free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data, self.log = self.folder / "data", self.folder / "log"
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {**os.environ, "ANNOTATOR_DATA_DIR": str(self.data), **environment}
        # The browser tests set this for their own process.
        self.environment.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        if "DATABASE_URL" not in environment and os.environ.get("DATABASE_URL"):
            self.environment["DATABASE_URL"] = self.enter_context(scratch_database(os.environ["DATABASE_URL"]))

    def run(self, *arguments, check=True, **options):
        done = subprocess.run(
            [*ANNOTATOR, *map(str, arguments)], env=self.environment, capture_output=True, text=True, **options
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def start(self, *arguments, **environment):
        with self.log.open("ab") as log:
            process = subprocess.Popen(
                [*ANNOTATOR, *map(str, arguments)],
                env=self.environment | environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.callback(_end_group, process)
        return process

    def up(self, *arguments):
        process = self.start("up", "--port", self.port, *arguments)
        eventually(lambda: process.poll() is not None or answers(self.url))
        assert process.poll() is None, self.log.read_text()
        return process

    def api(self, name="admin", *, admin=True):
        made = self.run("create-user", name, "--token", *(["--admin"] if admin else []))
        return self.enter_context(Api(self.url, made.stdout.splitlines()[-1]))

    def browser(self, name="visitor"):
        """A new admin's session, logged in through the form."""
        password = uuid4().hex
        self.run("create-user", name, "--admin", input=password)
        session = self.enter_context(requests.Session())
        session.trust_env = False
        session.get(f"{self.url}/login/")
        form = {"username": name, "password": password, "csrfmiddlewaretoken": session.cookies["csrftoken"]}
        assert session.post(f"{self.url}/login/", form, allow_redirects=False).status_code == 302
        return session


def answers(url):
    with suppress(requests.ConnectionError, requests.Timeout), requests.Session() as session:
        session.trust_env = False
        return session.get(f"{url}/healthz", timeout=10).ok
    return False


def _end_group(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
