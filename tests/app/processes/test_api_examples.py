import os
import re
import subprocess

from tests.services import program
from tests.support import ROOT


def test_the_examples_of_the_api_page_run(installation, tmp_path):
    program("curl"), program("jq")
    script = "\n".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "api.md").read_text(), re.DOTALL))
    token = installation.api().headers["Authorization"].split()[1]
    installation.up()
    environment = os.environ | {"URL": installation.url, "TOKEN": token}
    done = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert '"id":"b1"' in done.stdout
    assert '"tagged": 1' in done.stdout
    assert re.search(r"^5\tbank\t.*WSD=b2", done.stdout, re.MULTILINE)
