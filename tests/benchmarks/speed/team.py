"""A team's day, with no inventory: import, retrain, export, tag, restart."""

import random
import time

from tests.benchmarks.speed.bench import fetch, save
from tests.benchmarks.speed.timing import once, report, seconds, spread

SAMPLES = 100


def time_imports(bench, project):
    once("Import, tagged", bench.add, project, bench.input.corpus)
    bench.settled(project)
    raw = bench.add(project, bench.input.corpus, purpose="raw")
    report("Retrain, with as much raw text again", bench.retrain_after(project, raw))


def time_tagging(api, project, sentences):
    passage = f"projects/{project}/passage/?count=1&after="
    once("First sentence, which loads the model", fetch, api, f"{passage}0")
    fetches, saves = [], []
    for sentence in random.Random(2).sample(sentences, min(SAMPLES, len(sentences))):
        fetches.append(seconds(fetch, api, f"{passage}{sentence['id'] - 1}"))
        saves.append(seconds(save, api, sentence["tokens"][0]["id"], "sense0"))
    report("Next sentence, with all its suggestions", spread(fetches))
    report("Save a tag", spread(saves))
    tokens = [sentence["tokens"][-1]["id"] for sentence in sentences[:SAMPLES]]
    report("One word's suggestions", spread([seconds(fetch, api, f"tokens/{token}/suggestions/") for token in tokens]))


def time_saves_during_import(api, sentences, corpus):
    job, times = api.upload(api.create_project(method="first"), "corpora", corpus.name, corpus.read_bytes()), []
    while len(times) < 2 or api.call("GET", f"jobs/{job}/")["state"] in ("queued", "running"):
        times.append(seconds(save, api, sentences[len(times) % len(sentences)]["tokens"][0]["id"], "sense1"))
        time.sleep(0.05)
    report("Save a tag during an import", spread(times))


def run(bench):
    api = bench.serve()
    project = api.create_project(method=bench.options.method)
    time_imports(bench, project)
    once("Export", fetch, api, f"projects/{project}/export/conllu/")
    sentences = bench.first_sentences(project)
    time_tagging(api, project, sentences)
    bench.supervisor.terminate()
    bench.supervisor.wait()
    once("Restart to the first page", bench.up)
    time_saves_during_import(api, sentences, bench.input.corpus)
