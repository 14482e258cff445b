"""schemathesis against a running server. CONTRIBUTING.md says how to make it search for longer."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from tests.installation import Installation
from tests.support import BANK_INVENTORY, conllu

SHORT_RUN = "--phases fuzzing --max-examples 4 --seed 1"
# No schema can say which names exist, and a number is taken where a text is due.
UNCHECKED = "positive_data_acceptance,negative_data_rejection"
# Ids that exist, so that requests get past the 404. The caller's own account and API token are number 1.
CONFIG = """
[parameters]
"path.project_id" = 1
"path.token_id" = 2
"path.account_id" = 2
"path.key_id" = 3
"path.upload_id" = 3
"path.corpus_id" = 2
"path.proposal_id" = 1
"""


def fill(api):
    project = api.create_project()
    api.imported(project, "inventories", "senses.tsv", BANK_INVENTORY)
    api.imported(project, "corpora", "text.conllu", conllu("a bank/money loan", *["we sat on the bank"] * 3))
    api.finished(api.upload(project, "corpora", "previewed.txt", "A boat.", preview=True))
    api.imported(project, "corpora", "spare.txt", "The shore.")
    api.call("POST", f"projects/{project}/members/", {"user": "second"})
    api.call("POST", f"projects/{project}/senses/", {"lemma": "loan", "gloss": "money lent"})
    api.settled(project)


def test_generated_requests_get_the_answers_that_the_schema_describes(tmp_path):
    # Offline, so that the encoder names that it makes up are looked for nowhere.
    with Installation(tmp_path, HF_HUB_OFFLINE="1") as installation:
        api = installation.api()
        installation.api("second", admin=False)
        installation.up()
        fill(api)
        (tmp_path / "schemathesis.toml").write_text(CONFIG)
        command = [
            *(Path(sys.executable).parent / "schemathesis", "run", f"{api.base}schema/"),
            *("--header", f"Authorization: {api.headers['Authorization']}", "--exclude-checks", UNCHECKED),
            *("--suppress-health-check", "all", "--no-shrink"),
            *shlex.split(os.environ.get("SCHEMATHESIS_ARGS", SHORT_RUN)),
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        print(done.stdout, done.stderr)
        assert done.returncode == 0
        assert api.call("GET", "me/")["is_active"]
        assert "Traceback" not in installation.log.read_text()
