"""What every part starts from: an installation of its own, an input, and the options."""

import subprocess
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from tests.installation import Installation

PATIENCE_SECONDS = 3600


class Bench(Installation):
    def __init__(self, folder, given, options):
        super().__init__(folder, ANNOTATOR_ENCODER="")
        self.input, self.options = given, options

    def serve(self):
        """Start `annotator up`, and wait until its worker has done a first job."""
        self.admin = self.api()
        self.supervisor = self.up("--servers", self.options.servers)
        project = self.admin.create_project(name="First", method="first")
        self.admin.imported(project, "corpora", "first.txt", "The workers are up.", purpose="raw")
        self.settled(project)
        return self.admin

    def add(self, project, path, kind="corpora", **fields):
        return self.done(self.admin.upload(project, kind, path.name, path.read_bytes(), **fields))

    def add_inventory(self, project):
        if self.input.inventory:
            self.add(project, self.input.inventory, "inventories")

    def done(self, job):
        found = self.admin.finished(job, PATIENCE_SECONDS)
        assert found["state"] == "done", found["error"]
        return found

    def settled(self, project):
        self.admin.settled(project, PATIENCE_SECONDS)
        assert not (errors := [job["error"] for job in self.admin.jobs(project) if job["error"]]), errors

    def retrain_after(self, project, job):
        """The seconds from that job's end until the model knew of it, with the worker's peak memory so far."""
        self.settled(project)
        first, last = (datetime.fromisoformat(each["finished_at"]) for each in (job, self.admin.jobs(project)[-1]))
        return f"{(last - first).total_seconds():6.1f} s, {self.peak_memory('queue default')} MB"

    def peak_memory(self, words):
        """In MB, of the first child of `annotator up` that has these words in its command."""
        pid = subprocess.check_output(["pgrep", "-P", str(self.supervisor.pid), "-f", words], text=True).split()[0]
        return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) >> 10

    def first_sentences(self, project, count=1000):
        return self.admin.call("GET", f"projects/{project}/sentences/?limit={count}")["results"]


def fetch(session, address):
    response = session.get(address, timeout=PATIENCE_SECONDS)
    response.raise_for_status()
    return response


def save(api, token, sense, kind="annotation"):
    api.call("PUT", f"tokens/{token}/{kind}/", {"id": str(uuid4()), "senses": [sense]})
