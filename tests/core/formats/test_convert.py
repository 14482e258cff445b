from pathlib import Path

from wsdcore.cli import main

SAMPLES = Path(__file__).parent / "samples"


def test_a_corpus_goes_to_standard_output_and_its_losses_to_standard_error(capfd):
    assert main(["convert", str(SAMPLES / "conllu.conllu"), "--to", "cfilt"]) == 0
    output = capfd.readouterr()
    assert output.out.startswith("ctx_1\nसोना#सोना#n#w1#1874 ")
    assert "Not held by CFILT: Sentence ids, which become running numbers (2)" in output.err


def test_options_say_how_to_read(saved, capfd):
    table = saved("Дума;Код\nкнига;007\n".encode("cp1251"))
    options = ["--encoding", "windows-1251", "--column", "lemma=Дума", "--column", "sense_id=Код"]
    assert main(["convert", str(table), "--to", "inventory-tsv", *options]) == 0
    assert "\nкнига\t\t007\t" in capfd.readouterr().out
    assert main(["convert", str(saved("Ram/NE")), "--to", "conllu", "--format=inline-slash", "--outcome=NE=name"]) == 0
    assert "WSDOutcome=name" in capfd.readouterr().out


def test_bad_input_leaves_the_output_as_it_was(saved, capfd):
    output = saved("earlier", "out.jsonl")
    bad = saved((SAMPLES / "conllu.conllu").read_bytes() + b"1\tcut", "bad.conllu")
    assert main(["convert", str(bad), "--to", "jsonl", "-o", str(output)]) == 2
    assert "bad.conllu, line 16: a word needs 10 columns" in capfd.readouterr().err
    assert output.read_text() == "earlier"
