"""`annotator up` with its real server, broker and workers."""

import os
import re
import signal
import socket
import stat

import requests

from tests.support import BANK_INVENTORY, conllu
from tests.waiting import eventually


def group_is_gone(process):
    try:
        os.killpg(process.pid, 0)
    except ProcessLookupError:
        return True
    return False


def test_a_worker_imports_and_retrains_and_a_restart_keeps_everything(installation):
    api = installation.api()
    server = installation.up()
    project = api.create_project()
    api.imported(project, "inventories", "senses.tsv", BANK_INVENTORY)
    api.imported(project, "corpora", "text.conllu", conllu(*["we sat on the bank"] * 4))
    api.settled(project)
    *tagged, last = [token["id"] for token in api.tokens(project, "bank")]
    before = api.call("GET", f"tokens/{last}/suggestions/")
    other = before["senses"][1]["id"]

    for token in tagged:
        api.call("PUT", f"tokens/{token}/annotation/", {"senses": [other]})
    api.settled(project)
    after = api.call("GET", f"tokens/{last}/suggestions/")
    assert after["snapshot"] > before["snapshot"]
    assert after["senses"][0]["id"] == other

    server.terminate()
    assert server.wait(20) == 0
    assert group_is_gone(server)
    installation.up()
    assert api.call("GET", f"tokens/{last}/suggestions/") == after
    assert api.call("GET", f"projects/{project}/coverage/")["tagged"] == 3
    assert api.get(f"projects/{project}/export/conllu/").text.count(f"WSD={other}") == 3
    assert "Traceback" not in installation.log.read_text()


def test_the_first_start_prints_a_link_and_ctrl_c_leaves_nothing(installation):
    server = installation.up()
    link = eventually(lambda: re.search(r"http://\S+/setup/\w+/", installation.log.read_text()))[0]
    page = requests.get(link)
    assert "Create the admin" in page.text
    assert requests.get(installation.url + re.search(r'href="(\S+\.css)"', page.text)[1]).ok
    assert requests.post(link).status_code == 403
    log = installation.log.read_text()
    assert (log.count(link.split("/")[-2]), log.count("/setup/***/")) == (1, 1)
    assert stat.S_IMODE(installation.data.stat().st_mode) == 0o700
    assert stat.S_IMODE((installation.data / "secret-key").stat().st_mode) == 0o600

    os.killpg(server.pid, signal.SIGINT)
    assert server.wait(20) == 0
    assert group_is_gone(server)
    assert "Traceback" not in installation.log.read_text()


def test_a_port_in_use_gets_a_plain_message(installation):
    with socket.create_server(("127.0.0.1", installation.port)):
        done = installation.run("up", "--port", installation.port, check=False)
    assert done.returncode == 1
    assert f"Port {installation.port} is in use" in done.stderr
    assert "Traceback" not in done.stderr


def test_create_user_refuses_a_weak_password_and_a_taken_name(installation):
    assert "too short" in installation.run("create-user", "lead", input="abc\n", check=False).stderr
    installation.run("create-user", "lead", input="a long test phrase\n")
    taken = installation.run("create-user", "LEAD", "--token", check=False)
    assert (taken.returncode, taken.stdout) == (2, "")
    assert "taken" in taken.stderr
