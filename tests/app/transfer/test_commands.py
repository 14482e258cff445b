import pytest
from django.core.management import CommandError, call_command

from tests.support import ROOT

SAMPLES = ROOT / "tests/core/formats/samples"
pytestmark = pytest.mark.django_db(transaction=True)


def test_import_retrain_and_export_need_no_worker(project, tmp_path, capfd):
    call_command("import", "study", SAMPLES / "wordnet", "--inventory")
    call_command("import", str(project.id), *SAMPLES.glob("unified.*"), "--name", "Sample")
    call_command("retrain", "Study")
    assert capfd.readouterr().out.startswith(
        "Imported wordnet: 2 senses.\nImported Sample: 2 sentences, 8 tokens, 2 tags.\nTrained combined on 2 tags"
    )
    call_command("export", "Study", "--to", "cfilt", "--corpus", "Sample", "-o", tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text(encoding="utf-8").startswith("ctx_1\nसोना#सोना#n#w1#1874 ")
    assert "Not held by CFILT: Tokens' instance ids (3)" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["retrain", "Other"], r"No project is called “Other”. The projects are: \d+ \(Study\)"),
        (["import", "Study", "missing.txt"], "missing.txt"),
        (["import", "Study", SAMPLES / "text.txt", "--format", "conllu"], "text.txt, line 1: "),
        (["export", "Study", "--corpus", "x"], "does not name one corpus"),
    ],
)
def test_bad_input_names_the_cause(project, arguments, cause):
    with pytest.raises(CommandError, match=cause) as error:
        call_command(*arguments)
    assert error.value.returncode == 2
