"""What is particular to each wordnet format, and how inventories combine."""

import shutil
from pathlib import Path

import pytest

from wsdcore.errors import FormatError
from wsdcore.formats import read_inventory
from wsdcore.inventory import Inventory, IrregularForm, Relation, Sense, combine_inventories

SAMPLES = Path(__file__).parent / "samples"
EXAMPLES = ("सोना महँगा है", "सोना चमकता है")


def test_wordnet_has_examples_relations_exceptions_and_keys():
    wordnet = read_inventory(SAMPLES / "wordnet")
    assert wordnet.senses["00001874-n"][3:] == (EXAMPLES, (Relation("derivation", "00000042-v"),))
    assert wordnet.irregular_forms == [IrregularForm("सोया", "सोना", "VERB")]
    assert {wordnet.resolve(name) for name in ["सोना%1:27:00::", "eng-30-00001874-n", "00001874-n"]} == {"00001874-n"}
    assert [wordnet.resolve(name) for name in ["eng-31-00001874-n", "eng-30-99999999-n"]] == [
        "eng-31-00001874-n",
        "eng-30-99999999-n",
    ]


def test_a_wordnet_that_lacks_a_file_is_refused(tmp_path):
    shutil.copytree(SAMPLES / "wordnet", tmp_path, dirs_exist_ok=True)
    (tmp_path / "index.verb").unlink()
    with pytest.raises(FormatError, match=r"needs both data.verb and index.verb"):
        read_inventory(tmp_path)


@pytest.mark.parametrize("name", ["data.noun", "index.noun", "data.verb"])
def test_a_wordnet_with_an_empty_file_is_refused(tmp_path, name):
    shutil.copytree(SAMPLES / "wordnet", tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_text("")
    with pytest.raises(FormatError, match=f"{name}: the file is empty"):
        read_inventory(tmp_path)


def test_omw_lemmas_show_wordnets_glosses_and_relations(saved, tmp_path):
    shutil.copytree(SAMPLES / "wordnet", tmp_path / "wordnet")
    saved("00001874-n\tmar:lemma\tसोने\n", "marathi.tab")
    inventory = read_inventory(tmp_path)
    [entry] = inventory.entries_by_key["सोने"]
    assert inventory.senses[entry.sense] == read_inventory(SAMPLES / "wordnet").senses["00001874-n"]


def test_a_newer_inventory_rewords_senses_and_drops_none():
    old = Inventory({"1": Sense("1", "NOUN", "old", ("kept",)), "2": Sense("2")})
    combined = combine_inventories([old, Inventory({"1": Sense("1", gloss="new")})])
    assert combined.senses == {"1": Sense("1", "NOUN", "new", ("kept",)), "2": Sense("2")}


def test_lmf_has_forms_sense_relations_and_keys():
    inventory = read_inventory(SAMPLES / "wn-lmf.xml")
    assert inventory.irregular_forms == [IrregularForm("सोने", "सोना", "NOUN")]
    assert inventory.senses["hi-42-v"].relations == (Relation("also", "hi-1874-n"),)
    assert {inventory.resolve(name) for name in ["gold%1:27:00::", "w2-1", "i1"]} == {"hi-1874-n"}


def test_omws_lmf_files_share_wordnets_ids(inventory_of):
    content = (SAMPLES / "wn-lmf.xml").read_text(encoding="utf-8").replace("hi-42-v", "omw-hi-00000042-v")
    assert "00000042-v" in inventory_of(content).senses


def test_pyiwn_lines_saved_from_a_spreadsheet(inventory_of):
    inventory = inventory_of('7\tसोना\t"धातु:""सोना महँगा है"""\tnoun\t\n\t\t\t\t\n')
    assert inventory.senses == {"7": Sense("7", "NOUN", "धातु", EXAMPLES[:1])}


@pytest.mark.parametrize("name", ["pyiwn.txt", "indowordnet.txt"])
def test_indowordnet_with_its_relation_files(saved, tmp_path, name):
    saved((SAMPLES / name).read_bytes(), "synsets/all.hindi")
    saved("1874\t0042,7\n", "synset_relations/hypernymy.noun")
    saved("1874\t8\n", "synset_relations/mero_stuff_object.noun")
    relations = (Relation("hypernym", "0042"), Relation("hypernym", "7"), Relation("mero_substance", "8"))
    assert read_inventory(tmp_path).senses["1874"] == Sense("1874", "NOUN", "एक पीली धातु", EXAMPLES, relations)
