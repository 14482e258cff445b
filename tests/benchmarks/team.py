"""A team's day through the API and pages of a real `annotator up`: import, retrain, tag, export, restart.

python -m tests.benchmarks.team [CORPUS] [--copies N] [--annotators 50 --seconds 300]

Without a corpus it makes one as the peers' timer does: 15,000 sentences of 28 words with 15 tags each. With
DATABASE_URL and REDIS_URL set, it runs on a scratch database of that PostgreSQL server.
"""

import argparse
import lzma
import random
import statistics
import string
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from tests.installation import Api, Installation

SAMPLES = 100


def made_up_corpus():
    chance = random.Random(1)
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(2, 8))) for _ in range(20_000)]
    lines = []
    for _ in range(15_000):
        tagged = set(chance.sample(range(2, 29), 15))
        for place, word in enumerate(chance.choices(words, k=28), 1):
            misc = f"WSD=sense{chance.randrange(20)}" if place in tagged else "_"
            lines.append("\t".join([str(place), word, *"_______", misc]))
        lines.append("")
    return "\n".join([*lines, ""]).encode()


def seconds(action, *arguments, **options):
    started = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - started


def report(label, figure):
    print(f"{label:44}{figure}", flush=True)


def spread(times):
    return f"median {statistics.median(times) * 1e3:.1f} ms, 95% {statistics.quantiles(times, n=20)[-1] * 1e3:.1f} ms"


def save(api, token, sense):
    api.call("PUT", f"tokens/{token}/annotation/", {"id": str(uuid4()), "senses": [sense]})


def peak_memory(supervisor, words):
    pid = subprocess.run(["pgrep", "-P", str(supervisor.pid), "-f", words], capture_output=True, text=True).stdout
    return int(Path(f"/proc/{pid.split()[0]}/status").read_text().partition("VmHWM:")[2].split()[0]) >> 10


def time_imports(api, supervisor, project, corpus):
    report("Import, tagged", f"{seconds(api.imported, project, 'corpora', 'corpus.conllu', corpus):.1f} s")
    api.settled(project, seconds=3600)
    report("  worker's peak memory, retrain included", f"{peak_memory(supervisor, 'queue default')} MB")
    api.imported(project, "corpora", "raw.conllu", corpus, purpose="raw")
    api.settled(project, seconds=3600)
    raw, retrain = (datetime.fromisoformat(job["finished_at"]) for job in api.jobs(project)[-2:])
    memory = peak_memory(supervisor, "queue default")
    report("Retrain, with as much raw text again", f"{(retrain - raw).total_seconds():.1f} s, {memory} MB")


def time_tagging(api, project, sentences):
    passage = f"projects/{project}/passage/?count=1&after="
    api.call("GET", f"{passage}0")
    fetches, saves = [], []
    for sentence in random.Random(2).sample(sentences, SAMPLES):
        fetches.append(seconds(api.get, f"{passage}{sentence['id'] - 1}"))
        saves.append(seconds(save, api, sentence["tokens"][0]["id"], "sense0"))
    report("Next sentence, with all its suggestions", spread(fetches))
    report("Save a tag", spread(saves))
    tokens = [sentence["tokens"][-1]["id"] for sentence in sentences[:SAMPLES]]
    report("One word's suggestions", spread([seconds(api.get, f"tokens/{token}/suggestions/") for token in tokens]))
    report("Coverage", spread([seconds(api.get, f"projects/{project}/coverage/") for _ in range(20)]))


def time_saves_during_import(api, sentences, corpus):
    job, times = api.upload(api.create_project(method="first"), "corpora", "corpus.conllu", corpus), []
    while len(times) < 2 or api.call("GET", f"jobs/{job}/")["state"] in ("queued", "running"):
        times.append(seconds(save, api, sentences[len(times) % len(sentences)]["tokens"][0]["id"], "sense1"))
        time.sleep(0.05)
    report("Save a tag during an import", spread(times))


def time_crowd(installation, api, project, sentences, people, duration):
    """Each tags a word a second, and fetches the next sentences' suggestions as it finishes a sentence."""
    names = [f"annotator-{number}" for number in range(people)]
    clients = [installation.api(name, admin=False) for name in names]
    for name in names:
        api.call("POST", f"projects/{project}/members/", {"user": name})

    def work(number):
        client, own = clients[number], sentences[number::people]
        steps = [(sentence, token) for sentence in own for token in sentence["tokens"][1:]][:duration]
        begin, times = time.monotonic() + number / people, []
        for step, (sentence, token) in enumerate(steps):
            time.sleep(max(0, begin + step - time.monotonic()))
            times.append(
                seconds(save, client, token["id"], (token["senses"] or ["sense2"])[0] if step % 4 else "sense3")
            )
            if token is sentence["tokens"][-1]:
                client.call("GET", f"projects/{project}/passage/?count=3&after={sentence['id']}")
        return times

    before = api.jobs(project)[-1]["id"]
    with ThreadPoolExecutor(people) as pool:
        times = [each for own in pool.map(work, range(people)) for each in own]
    rows = api.call("GET", f"projects/{project}/coverage/")["annotators"]
    stored = sum(row["tokens"] for row in rows if row["user"] in names)
    retrains = sum(job["id"] >= before and job["state"] == "done" for job in api.jobs(project))
    report(
        f"{people} annotators for {duration} s",
        f"{spread(times)}; {stored} of {len(times)} stored; {retrains} retrains",
    )


def run(installation, corpus, options):
    api: Api = installation.api()
    supervisor = installation.up("--servers", options.servers)
    project = api.create_project(method=options.method)
    api.imported(project, "corpora", "first.txt", "The workers are up.", purpose="raw")
    api.settled(project)
    time_imports(api, supervisor, project, corpus)
    report("Export", f"{seconds(api.get, f'projects/{project}/export/conllu/', timeout=3600):.1f} s")
    sentences = api.call("GET", f"projects/{project}/sentences/?limit=1000")["results"]
    time_tagging(api, project, sentences)
    if options.annotators:
        time_crowd(installation, api, project, sentences, options.annotators, options.seconds)
    else:
        supervisor.terminate()
        supervisor.wait()
        report("Restart to the first page", f"{seconds(installation.up):.1f} s")
        time_saves_during_import(api, sentences, corpus)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", help="CoNLL-U, plain or .xz")
    parser.add_argument("--copies", type=int, default=1, help="repeat the corpus, to see how times grow")
    parser.add_argument("--method", default="combined")
    parser.add_argument("--servers", type=int, default=1)
    parser.add_argument("--annotators", type=int, default=0)
    parser.add_argument("--seconds", type=int, default=300)
    options = parser.parse_args()
    corpus = options.corpus.read_bytes() if options.corpus else made_up_corpus()
    if options.corpus and options.corpus.suffix == ".xz":
        corpus = lzma.decompress(corpus)
    with TemporaryDirectory() as folder, Installation(folder, ANNOTATOR_ENCODER="") as installation:
        run(installation, corpus * options.copies, options)


if __name__ == "__main__":
    main()
