"""Time an import and each export through the API of a real `annotator up`, and the memory of an import.

python -m tests.benchmarks.transfer CORPUS [--inventory FILE]

With DATABASE_URL and REDIS_URL set, it runs on a scratch database of that PostgreSQL server.
"""

import argparse
import os
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import django

FORMATS = ["conllu", "jsonl", "csv", "cfilt", "unified", "webanno"]


def timed(label, action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    print(f"{label:32}{time.perf_counter() - started:6.1f} s", flush=True)


def through_the_api(installation, corpus, inventory):
    installation.up()
    api = installation.api()
    project = api.create_project(encoder="", method="mfs")
    timed("import", api.imported, project, "corpora", corpus.name, corpus.read_bytes())
    api.settled(project, seconds=3600)
    for format in FORMATS:
        timed(
            f"export {format}", lambda route: api.get(route).raise_for_status(), f"projects/{project}/export/{format}/"
        )
    timed("loss report", api.call, "GET", f"projects/{project}/export/cfilt/losses/")
    if inventory:
        timed("import inventory", api.imported, project, "inventories", inventory.name, inventory.read_bytes())


def through_commands(installation, corpus, inventory):
    installation.run("migrate")
    installation.run("shell", "-c", "from annotator.models import Project; Project.objects.create(name='Study')")
    commands = [["import", "Study", corpus], ["export", "Study", "-o", os.devnull]]
    for command in commands + ([["import", "Study", inventory, "--inventory"]] if inventory else []):
        started = time.perf_counter()
        _, status, usage = os.wait4(installation.start(*command).pid, 0)
        assert status == 0, installation.log.read_text()
        label = f"annotator {command[0]} {'--inventory' * ('--inventory' in command)}"
        cost = f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {usage.ru_maxrss >> 10} MB"
        print(f"{label:32}{time.perf_counter() - started:6.1f} s, {cost}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--inventory", type=Path)
    parser.add_argument("--commands", action="store_true", help="time `annotator import` and `export` instead")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="annotator.settings", ANNOTATOR_DATA_DIR=folder)
        django.setup()
        with import_module("tests.installation").Installation(Path(folder, "run")) as installation:
            (through_commands if options.commands else through_the_api)(installation, options.corpus, options.inventory)


if __name__ == "__main__":
    main()
