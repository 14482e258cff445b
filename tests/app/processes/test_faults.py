"""No acknowledged tag is lost, and work resumes without anyone's help."""

import os
import resource
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier
from uuid import uuid4

import pytest
import requests

from tests.installation import Api, Installation, answers
from tests.services import postgresql_server, program, redis_server, s3_server
from tests.support import conllu
from tests.waiting import eventually

WORDS = " ".join(f"w{number}" for number in range(20))


def long_corpus(sentences):
    return conllu(*(" ".join(f"w{n * p % 997}/s{n * p % 1499}" for p in range(1, 21)) for n in range(sentences)))


def child(supervisor, words):
    listed = subprocess.run(
        [program("ps"), "-o", "pid=,args=", "-ww", "--ppid", str(supervisor.pid)], capture_output=True, text=True
    )
    return next((int(line.split()[0]) for line in listed.stdout.splitlines() if words in line), None)


def started(installation):
    api, supervisor = installation.api(), installation.up()
    project = api.create_project(method="mfs")
    api.imported(project, "corpora", "text.conllu", conllu(*[WORDS] * 3))
    return api, supervisor, project


def tag_through(api, project, fault):
    """Tag every word as the outbox would, from several threads, with the fault striking in the middle."""
    tokens = [token["id"] for token in api.tokens(project)]

    def save(token):
        body = {"id": str(uuid4()), "replaces": None, "senses": [f"s{token}"]}

        def acknowledged():
            with suppress(requests.RequestException):
                response = requests.put(
                    f"{api.base}tokens/{token}/annotation/", json=body, headers=api.headers, timeout=30
                )
                assert response.status_code == 200 or response.status_code >= 500, response.text
                return response.ok

        if token == tokens[len(tokens) // 2]:
            fault()
        eventually(acknowledged)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(save, tokens))
    eventually(lambda: all(api.get("me/").ok for _ in range(20)))
    assert [token["senses"] for token in api.tokens(project)] == [[f"s{token}"] for token in tokens]
    api.settled(project)
    assert api.jobs(project)[-1]["state"] == "done"


def test_the_web_process_is_killed_during_saves(installation):
    api, supervisor, project = started(installation)
    tag_through(api, project, lambda: os.kill(child(supervisor, "serve"), signal.SIGKILL))


def test_redis_and_postgresql_restart(tmp_path):
    with postgresql_server() as postgresql, redis_server() as redis:
        servers = {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url}
        with Installation(tmp_path, ANNOTATOR_JOB_SILENCE_SECONDS="4", **servers) as installation:
            api, _, project = started(installation)
            redis.crash()
            job = api.upload(project, "corpora", "raw.txt", "Sent while the broker is down.", purpose="raw")

            def restart():
                postgresql.crash()
                postgresql.start()
                redis.start()

            tag_through(api, project, restart)
            assert api.finished(job)["state"] == "done"


def test_a_worker_goes_on_after_redis_dies_during_its_job(tmp_path):
    with (
        redis_server() as redis,
        Installation(tmp_path, ANNOTATOR_JOB_SILENCE_SECONDS="4", REDIS_URL=redis.url) as installation,
    ):
        api = installation.api()
        # With no supervisor, only this very worker can do the jobs.
        for part in (["serve", "--port", installation.port], ["worker"], ["scheduler"]):
            installation.start(*part)
        eventually(lambda: answers(installation.url))
        project = api.create_project(method="mfs")
        job = api.upload(project, "corpora", "long.conllu", long_corpus(2000))
        eventually(lambda: api.call("GET", f"jobs/{job}/")["state"] != "queued")
        redis.crash()
        assert api.finished(job)["state"] == "done"
        eventually(lambda: "Redis cannot be reached" in installation.log.read_text())
        redis.start()
        assert api.finished(api.upload(project, "corpora", "next.txt", "More text."))["state"] == "done"


def test_a_worker_is_killed_during_an_import_and_again_during_the_retrain(installation):
    api, supervisor = installation.api(), installation.up()
    project = api.create_project(method="cbl")
    job = api.upload(project, "corpora", "long.conllu", long_corpus(5000))
    for kind in ("import", "retrain"):
        eventually(lambda kind=kind: (kind, "running") in [(job["kind"], job["state"]) for job in api.jobs(project)])
        os.kill(child(supervisor, "--queue default"), signal.SIGKILL)
    api.settled(project)
    assert installation.log.read_text().count("lost its worker") == 2
    assert api.finished(job)["state"] == "done"
    coverage = api.call("GET", f"projects/{project}/coverage/")
    assert coverage["tokens"] == coverage["tagged"] == 100_000
    token = api.call("GET", f"projects/{project}/sentences/?limit=1")["results"][0]["tokens"][0]
    assert api.call("GET", f"tokens/{token['id']}/suggestions/")["snapshot"]


def test_a_job_sent_twice_runs_once_and_a_truncated_snapshot_is_rebuilt(installation):
    api = installation.api()
    installation.start("serve", "--port", installation.port)
    eventually(lambda: answers(installation.url))
    project = api.create_project(method="mfs")
    job = api.upload(project, "corpora", "text.conllu", conllu("bank/money bank"))
    resend = f"from annotator.services.jobs import wake_worker; wake_worker(Job.objects.get(id={job}))"
    installation.run("shell", "--command", resend)
    for part in ("worker", "worker", "scheduler"):
        installation.start(part)
    api.settled(project)
    _, untagged = api.tokens(project)

    (snapshot,) = (installation.data / "files" / "snapshots" / str(project)).iterdir()
    os.truncate(snapshot, snapshot.stat().st_size // 2)
    suggestions = f"tokens/{untagged['id']}/suggestions/"
    meanwhile = api.call("GET", suggestions)
    assert (meanwhile["snapshot"], meanwhile["senses"][0]["id"]) == (None, "money")
    eventually(lambda: api.call("GET", suggestions)["snapshot"])
    assert installation.log.read_text().count(f"Job {job} (import)") == 1


def test_nothing_outlives_a_killed_supervisor(installation):
    supervisor = installation.up()
    eventually(lambda: child(supervisor, "--queue slow"))
    supervisor.kill()
    supervisor.wait()
    running = [program("pgrep"), "--pgroup", str(supervisor.pid), "--runstates", "R,S,D"]
    eventually(lambda: subprocess.run(running, capture_output=True).returncode == 1)
    assert not answers(installation.url)


def upload_both_ways(installation, api, browser, project, text):
    """The answers of the API and of the data page."""
    files = {"file": ("text.txt", text)}
    form = {"kind": "corpus", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    return [
        api.post(f"projects/{project}/corpora/", files=files),
        browser.post(f"{installation.url}/projects/{project}/data/", form, files=files),
    ]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="It limits another process, which takes Linux.")
def test_the_disk_fills_during_an_upload(installation):
    api, supervisor, project = started(installation)
    server, browser = child(supervisor, "serve"), installation.browser()
    # A limit on the size of files makes writes fail just as a full disk does.
    resource.prlimit(server, resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
    # The large one fails as it is received. The small one is held in memory, and fails as it is stored.
    for size in (40_000_000, 300_000):
        for answer in upload_both_ways(installation, api, browser, project, "a" * size):
            assert (answer.status_code, "disk is full, so nothing was stored" in answer.text) == (507, True)
    assert len(api.call("GET", f"projects/{project}/corpora/")["results"]) == 1
    assert api.call("GET", f"projects/{project}/uploads/")["results"] == []
    assert list((installation.data / "files" / "uploads").iterdir()) == []
    resource.prlimit(server, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    tag_through(api, project, lambda: None)


def test_the_bucket_goes_away_and_comes_back(tmp_path):
    with s3_server() as s3, Installation(tmp_path, **s3.settings) as installation:
        installation.up()
        api, browser = installation.api(), installation.browser()

        def suggested(token):
            found = api.call("GET", f"tokens/{token}/suggestions/")
            return found["snapshot"], found["senses"][0]["id"]

        def project_with_banks():
            project = api.create_project(method="mfs")
            api.imported(project, "corpora", "text.conllu", conllu("bank/money", *["bank"] * 4))
            api.settled(project)
            return project, [token["id"] for token in api.tokens(project)]

        (project, banks), (other, other_banks) = project_with_banks(), project_with_banks()
        # The other project's loaded model knows a corpus that has been deleted since, so it must not stand in.
        deleted = api.imported(other, "corpora", "gone.conllu", conllu("bank/gone bank/gone"))["result"]["corpus"]
        api.settled(other)
        assert suggested(other_banks[-1])[1] == "gone"
        api.call("DELETE", f"projects/{other}/corpora/{deleted}/?tags=2")
        api.settled(other)
        loaded, _ = suggested(banks[-1])
        api.call("PUT", f"tokens/{banks[1]}/annotation/", {"senses": ["river"]})
        api.settled(project)
        previewed = api.finished(api.upload(project, "corpora", "more.txt", "More text.", preview=True))
        upload = f"projects/{project}/uploads/{previewed['result']['upload']}/"

        s3.crash()
        api.call("PUT", f"tokens/{banks[2]}/annotation/", {"senses": ["river"]})
        assert suggested(banks[-1]) == (loaded, "river")
        assert suggested(other_banks[-1]) == (None, "money")
        refused = [
            *upload_both_ways(installation, api, browser, project, "Some words."),
            api.get(f"projects/{other}/export/conllu/?model_tags=0.9"),
            api.delete(upload),
        ]
        for answer in refused:
            assert (answer.status_code, "file storage cannot be reached" in answer.text) == (503, True)
        assert api.get(f"projects/{project}/export/conllu/").text.count("WSD=river") == 2
        waiting = api.call("POST", f"{upload}import/", {})["id"]
        eventually(lambda: "running" in [job["state"] for job in api.jobs(project)])

        s3.start()
        assert api.finished(waiting)["state"] == "done"
        api.settled(project)
        assert {job["state"] for job in api.jobs(project)} == {"done"}
        eventually(lambda: suggested(other_banks[-1])[0] and suggested(banks[-1])[0] > loaded)
        assert s3.settings["AWS_SECRET_ACCESS_KEY"] not in installation.log.read_text()


def test_two_leads_adjudicate_one_token_at_once(installation):
    api, _, project = started(installation)
    leads, together = {"a": api, "b": installation.api("second")}, Barrier(2)

    def adjudicate(sense, token):
        together.wait(30)
        return leads[sense].put(f"tokens/{token}/adjudication/", json={"senses": [sense], "replaces": None}).status_code

    accepted = []
    with ThreadPoolExecutor(2) as pool:
        for token in api.tokens(project)[:15]:
            statuses = dict(zip(pool.map(adjudicate, leads, [token["id"]] * 2), leads, strict=True))
            assert statuses.keys() == {200, 409}
            accepted.append([statuses[200]])
    assert [token["senses"] for token in api.tokens(project)[:15]] == accepted


def test_saves_of_one_token_at_once(installation):
    api, _, project = started(installation)
    second = installation.api("second")
    tokens, together = [token["id"] for token in api.tokens(project)][:15], Barrier(3)

    def save_all(sender):
        sense, credentials = sender
        with Api(installation.url, "") as own:
            own.headers.update(credentials.headers)
            statuses = []
            for token in tokens:
                together.wait(30)
                statuses.append(
                    own.put(f"tokens/{token}/annotation/", json={"senses": [sense], "replaces": None}).status_code
                )
            return statuses

    with ThreadPoolExecutor(3) as pool:
        one_tab, other_tab, other_person = pool.map(save_all, [("a", api), ("b", api), ("c", second)])
    assert [sorted(pair) for pair in zip(one_tab, other_tab, strict=True)] == [[200, 409]] * 15
    assert other_person == [200] * 15
    coverage = api.call("GET", f"projects/{project}/coverage/")
    assert coverage["tagged"] == 0
