"""docker/compose.yaml's own commands as plain processes, and machines that share only the services."""

import json
import os
import secrets
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import requests

from tests.encoders import tiny_encoder
from tests.installation import Api, Installation, answers
from tests.services import postgresql_server, program, redis_server, s3_server
from tests.support import BANK_INVENTORY, ROOT, conllu
from tests.waiting import eventually

PRODUCTION = {"ANNOTATOR_URL": "https://senses.example.org", "ANNOTATOR_SECRET_KEY": secrets.token_urlsafe(50)}
THROUGH_PROXY = {"Host": "senses.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.9"}


def compose_config(**environment):
    command = [program("docker-compose"), "-f", ROOT / "docker" / "compose.yaml", "config", "--format", "json"]
    return subprocess.run(command, env={"PATH": os.environ["PATH"], **environment}, capture_output=True, text=True)


def learn(api, **settings):
    project = api.create_project(**settings)
    api.imported(project, "inventories", "senses.tsv", BANK_INVENTORY)
    api.imported(project, "corpora", "text.conllu", conllu("a bank/money loan", *["we sat on the bank"] * 3))
    _, tagged, *rest = [token["id"] for token in api.tokens(project, "bank")]
    api.call("PUT", f"tokens/{tagged}/annotation/", {"senses": ["river"]})
    api.settled(project)
    assert {job["state"] for job in api.jobs(project)} == {"done"}
    return rest[-1]


def test_compose_has_no_default_secret():
    refused = compose_config(**PRODUCTION)
    assert (refused.returncode, "POSTGRES_PASSWORD" in refused.stderr) == (1, True)


def test_the_compose_files_commands_make_a_working_site(tmp_path):
    services = json.loads(compose_config(**PRODUCTION, POSTGRES_PASSWORD="unused").stdout)["services"]
    with postgresql_server() as postgresql, redis_server() as redis:
        environment = services["web"]["environment"] | {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url}
        with Installation(tmp_path, **environment) as site:

            def here(words):
                return [word.replace("8000", str(site.port)).replace("0.0.0.0", "127.0.0.1") for word in words]

            site.run(*services["migrate"]["command"][1:])
            site.run("check", "--deploy", "--fail-level", "WARNING")
            assert site.run("alive", "scheduler", check=False).returncode == 1
            running = [services[name] for name in ("web", "worker", "slow-worker", "scheduler")]
            for service in running:
                site.start(*here(service["command"][1:]))
            for service in running:
                _, name, *arguments = here(service["healthcheck"]["test"])
                check = [Path(sys.executable).parent / name, *arguments]
                eventually(
                    lambda check=check: not subprocess.run(check, env=site.environment, capture_output=True).returncode
                )

            login = requests.get(f"{site.url}/login/", headers=THROUGH_PROXY)
            assert "Secure" in login.headers["Set-Cookie"]
            assert "max-age" in login.headers["Strict-Transport-Security"]
            assert (
                requests.get(f"{site.url}/login/", headers=THROUGH_PROXY | {"Host": "other.example.org"}).status_code
                == 400
            )
            assert requests.get(f"{site.url}/login/", allow_redirects=False).headers["Location"].startswith("https://")
            api = site.api()
            api.headers.update(THROUGH_PROXY)
            assert api.call("GET", f"tokens/{learn(api)}/suggestions/")["snapshot"]
            log = site.log.read_text()
            assert PRODUCTION["ANNOTATOR_SECRET_KEY"] not in log
            assert api.headers["Authorization"].split()[1] not in log


def test_two_machines_that_share_only_the_services_suggest_alike(tmp_path):
    with postgresql_server() as postgresql, redis_server() as redis, s3_server() as s3, ExitStack() as stack:
        shared = s3.settings | {
            "DATABASE_URL": postgresql.url,
            "REDIS_URL": redis.url,
            "ANNOTATOR_SECRET_KEY": PRODUCTION["ANNOTATOR_SECRET_KEY"],
        }
        one, two = (stack.enter_context(Installation(tmp_path / name, **shared)) for name in ("one", "two"))
        first = one.api()
        second = stack.enter_context(Api(two.url, first.headers["Authorization"].split()[1]))
        for machine in (one, two):
            machine.start("serve", "--port", machine.port)
            machine.start("worker")
        one.start("scheduler")
        two.start("worker", "--queue", "slow")
        eventually(lambda: answers(one.url) and answers(two.url))

        token = learn(first, encoder=str(tiny_encoder(tmp_path / "encoder")))
        suggested = first.call("GET", f"tokens/{token}/suggestions/")
        assert suggested["snapshot"]
        assert second.call("GET", f"tokens/{token}/suggestions/") == suggested
        assert list((one.data / "files" / "vectors").rglob("*.index"))
