import json
import sys
from pathlib import Path

import pytest

from tests.core.methods.corpora import sentence
from tests.encoders import tiny_encoder
from wsdcore.cli import main, training
from wsdcore.formats import write_corpus

SUGGEST = ["suggest", "text.txt", "--tagged", "tagged.conllu", "--inventory", "senses.tsv"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WSD_CACHE_DIR", str(tmp_path / "cache"))
    tagged = [sentence(text) for text in ["सोना/gold महँगा है", "सोना/gold महँगा था", "मुझे सोना/sleep है"] * 4]
    Path("tagged.conllu").write_bytes(b"".join(write_corpus(tagged, "conllu")))
    Path("text.txt").write_text("हाँ, सोना महँगा है।", encoding="utf-8")
    Path("senses.tsv").write_text("lemma\tsense_id\tdefinition\nसोना\tsleep\tनींद\nसोना\tgold\tधातु\n", encoding="utf-8")


def test_a_pipe_gets_a_json_line_for_each_word(capsys):
    assert main([*SUGGEST, "--encoder", "none", "--top", "1"]) == 0
    rows = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert [(row["token"], row["form"]) for row in rows] == [(1, "हाँ"), (3, "सोना"), (4, "महँगा"), (5, "है")]
    (sense,) = rows[1]["senses"]
    assert (sense["id"], sense["reason"]) == ("gold", "tagged so 8 of 8 times before “महँगा”")
    assert 0.5 < sense["probability"] <= 1


def test_a_terminal_gets_a_table_with_glosses(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main([*SUGGEST, "--method", "mfs"]) == 0
    assert "3 सोना 64% gold धातु tagged so 8 of 12 times" in " ".join(capsys.readouterr().out.split())


def test_vectors_are_cached(capsys, tmp_path):
    arguments = [*SUGGEST, "--encoder", str(tiny_encoder(tmp_path / "encoder"))]
    (_, first), (_, second) = [(main(arguments), capsys.readouterr()) for _ in range(2)]
    assert "Encoding 6 sentences and glosses" in first.err
    assert (second.out, second.err) == (first.out, "")


def test_it_goes_on_without_the_default_encoder_but_not_without_a_chosen_one(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(training, "DEFAULT_ENCODER", str(tmp_path))
    assert main(SUGGEST) == 0
    output = capsys.readouterr()
    assert "Going on without" in output.err
    assert '"gold"' in output.out
    assert main([*SUGGEST, "--encoder", str(tmp_path)]) == 2


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--raw", "absent.txt"], "absent.txt: there is no such file"),
        (["--tagged", "bad.conllu"], "bad.conllu, line 2"),
        (["--starting-weights", "text.txt"], "text.txt: it is not a file of starting weights"),
    ],
)
def test_bad_input_exits_with_2_and_the_cause(capsys, more, message):
    Path("bad.conllu").write_text("1\ta" + "\t_" * 8 + "\n2\tb\t_\n")
    assert main([*SUGGEST, "--encoder", "none", *more]) == 2
    output = capsys.readouterr()
    assert (output.out, message in output.err) == ("", True)


def test_evaluate_prints_the_papers_tables_and_the_rest(capsys):
    assert main(["evaluate", "tagged.conllu", "--encoder", "none", "--curve", "--replay"]) == 0
    output = " ".join(capsys.readouterr().out.split())
    for part in ("Polysemous words: 12, in 4 folds", "Calibration of combined", "Learning curve", "Replay of a"):
        assert part in output
    assert "mfs 66.7 66.7 66.7 100.0 cbl 100.0 100.0 100.0 100.0" in output


def test_refitted_weights_can_be_started_from(capsys):
    assert main(["refit", "--corpus", "tagged.conllu", "senses.tsv", "--encoder", "none", "-o", "weights.npz"]) == 0
    outputs = []
    for more in ([], ["--starting-weights", "weights.npz"]):
        assert main([*SUGGEST, "--encoder", "none", *more]) == 0
        outputs.append(capsys.readouterr().out)
    assert outputs[0] != outputs[1]
