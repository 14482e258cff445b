"""Many annotators at once, each tagging a word a second, while the model retrains."""

import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.speed.bench import fetch, save
from tests.benchmarks.speed.timing import report, seconds, spread
from tests.installation import Api

# One command for all, since each takes a second to start.
MAKE_PEOPLE = """
from annotator.services.accounts import create_api_key, create_user
for name in {names}:
    print(create_api_key(create_user(name, None), "benchmark")[1])
"""


def work(client, project, sentences, begin, duration):
    """The times of the saves, and of fetching the next sentences' suggestions at the end of each sentence."""
    steps = [(sentence, token) for sentence in sentences for token in sentence["tokens"][1:]][:duration]
    saves, fetches = [], []
    for step, (sentence, token) in enumerate(steps):
        time.sleep(max(0, begin + step - time.monotonic()))
        saves.append(seconds(save, client, token["id"], (token["senses"] or ["sense2"])[0] if step % 4 else "sense3"))
        if token is sentence["tokens"][-1]:
            fetches.append(seconds(fetch, client, f"projects/{project}/passage/?count=3&after={sentence['id']}"))
    return saves, fetches


def members(bench, project, names):
    secrets = bench.run("shell", "--no-imports", "-c", MAKE_PEOPLE.format(names=names)).stdout.split()
    for name in names:
        bench.admin.call("POST", f"projects/{project}/members/", {"user": name})
    return [bench.enter_context(Api(bench.url, secret)) for secret in secrets]


def run(bench):
    api, people, duration = bench.serve(), bench.options.annotators, bench.options.seconds
    project = api.create_project(method=bench.options.method)
    names = [f"annotator-{number}" for number in range(people)]
    bench.add(project, bench.input.corpus)
    bench.add(project, bench.input.corpus, purpose="raw")
    clients, sentences = members(bench, project, names), bench.first_sentences(project)
    bench.settled(project)
    last_job, begin = api.jobs(project)[-1]["id"], time.monotonic()
    with ThreadPoolExecutor(people) as pool:
        shifts = [
            pool.submit(work, client, project, sentences[number::people], begin + number / people, duration)
            for number, client in enumerate(clients)
        ]
    saves, fetches = ([taken for shift in shifts for taken in shift.result()[kind]] for kind in (0, 1))
    retrains = sum(job["id"] > last_job and job["state"] == "done" for job in api.jobs(project))
    rows = api.call("GET", f"projects/{project}/coverage/")["annotators"]
    report(f"Save a tag, {people} people for {duration} s", spread(saves))
    report("Next three sentences", spread(fetches))
    report("Tags stored", f"{sum(row['tokens'] for row in rows if row['user'] in names):6} of {len(saves)}")
    snapshots = [path.stat().st_size for path in (bench.data / "files" / "snapshots" / str(project)).iterdir()]
    report("Retrains", f"{retrains:6}, leaving {len(snapshots)} snapshots of {sum(snapshots) >> 20} MB in all")
