"""Time the graph methods and the plan with all of WordNet: python -m tests.benchmarks.domain_speed [wsd|app]

`wsd` runs the command on the semeval2010 pack, with SemCor as background for the methods that learn. `app` imports the
same into a real `annotator up`, and asks its API for suggestions and a plan.
"""

import argparse
import lzma
import os
import statistics
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from tests.benchmarks.packs import DATA
from wsdcore.methods import METHODS

NAMES = ("iwsd", "kb", "ws", "ppr")
WORDNET = DATA / "wordnet-3.0.tar.xz"


def unpacked(name, folder):
    path = folder / f"{name}.conllu"
    path.write_bytes(lzma.decompress((DATA / name / "corpus.conllu.xz").read_bytes()))
    return path


def time_command(folder, text, background):
    for name in NAMES:
        command = [Path(sys.executable).with_name("wsd"), "suggest", text, "--inventory", WORDNET, "--method", name]
        command += ["--background", background] if METHODS[name].learns else []
        started = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        assert status == 0
        wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
        print(f"wsd {name:5}{wall:6.1f} s, {cpu:.1f} s of CPU, {usage.ru_maxrss >> 10} MB", flush=True)


def report(label, api, paths):
    api.call("GET", paths[0])
    times = [1000 * api.get(path).elapsed.total_seconds() for path in paths]
    print(f"{label:18}median {statistics.median(times):.0f} ms, 95% {statistics.quantiles(times, n=20)[-1]:.0f} ms")


def time_app(folder, text, background):
    os.environ.update(DJANGO_SETTINGS_MODULE="annotator.settings", ANNOTATOR_DATA_DIR=str(folder / "own"))
    django.setup()
    with import_module("tests.installation").Installation(folder) as installation:
        installation.up()
        api = installation.api()
        project = api.create_project(encoder="", method="first")
        api.imported(project, "corpora", text.name, text.read_bytes())
        api.imported(project, "corpora", background.name, background.read_bytes(), purpose="background")
        api.imported(project, "inventories", WORDNET.name, WORDNET.read_bytes())
        paths = [f"tokens/{token['id']}/suggestions/" for token in api.tokens(project)[::40]]
        for name in NAMES:
            api.call("PATCH", f"projects/{project}/", {"method": name})
            api.settled(project, seconds=600)
            report(f"a sentence, {name}", api, paths)
        started = time.perf_counter()
        assert api.finished(api.call("POST", f"projects/{project}/plan/", {})["id"], 600)["state"] == "done"
        print(f"making a plan   {time.perf_counter() - started:.1f} s")
        report("reading it", api, [f"projects/{project}/plan/"] * 20)


def main():
    parts = {"wsd": time_command, "app": time_app}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    chosen = parser.parse_args().part
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name in [chosen] if chosen else parts:
            parts[name](folder, unpacked("semeval2010", folder), unpacked("semcor", folder))


if __name__ == "__main__":
    main()
