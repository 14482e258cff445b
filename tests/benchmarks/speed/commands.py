"""The `annotator` command: import, export, retrain, backup and restore."""

import os

from tests.benchmarks.speed.timing import command
from tests.installation import ANNOTATOR


def run(bench):
    def timed(name, *arguments, label=""):
        command(f"annotator {name} {label}", [*ANNOTATOR, name, *arguments], bench.environment)

    timed("create-user", "admin", "--admin", "--token", label="(the first start)")
    bench.run("shell", "-c", "Project.objects.create(name='Study')")
    timed("import", "Study", bench.input.corpus)
    timed("export", "Study", "-o", os.devnull)
    timed("retrain", "Study")
    if bench.input.inventory:
        timed("import", "Study", bench.input.inventory, "--inventory", label="--inventory")
        timed("retrain", "Study", label="(with the inventory)")
    timed("backup", bench.folder / "backup")
    timed("restore", bench.folder / "backup", "--overwrite")
