import io

import openpyxl
import pytest

from wsdcore.errors import FormatError
from wsdcore.formats import write_inventory
from wsdcore.inventory import Entry, Inventory, Relation, Sense

GOLD = Inventory(
    {"007": Sense("007", "NOUN", 'a metal, "yellow"'), "008": Sense("008", "VERB", "to sleep")},
    [Entry("सोना", "NOUN", "007"), Entry("सोना", "VERB", "008")],
    [],
)


@pytest.mark.parametrize(
    "content",
    [
        'lemma\tupos\tsense_id\tdefinition\nसोना\tNOUN\t007\ta metal, "yellow"\nसोना\tVERB\t008\tto sleep\n',
        'lemma\tupos\tsense_id\tdefinition\nसोना\tNOUN\t007\t"a metal, ""yellow"""\nसोना\tVERB\t008\tto sleep',
        'Word,POS,Synset ID,Gloss\nसोना,n,007,"a metal, ""yellow"""\nसोना,verb,008,to sleep\n',
        'Words;;;\n\n ID ; Meaning;Lemma;Word class\n007;"a metal, ""yellow""";सोना;N\n;;;\n008;to sleep;सोना;V\n',
    ],
)
def test_tables_as_people_save_them(inventory_of, content):
    assert inventory_of(content) == GOLD


def test_a_workbook_keeps_the_zeros_that_it_shows(inventory_of):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Notes"])
    sheet = workbook.create_sheet()
    for row in [["Our words"], [], ["Lemma", "POS", "Id", "Gloss"], ["सोना", "n", 7, 'a metal, "yellow"']]:
        sheet.append(row)
    sheet.append(["सोना", "v", "008", "to sleep"])
    sheet["C4"].number_format = "000"
    workbook.save(file)
    assert inventory_of(file.getvalue(), "words.xlsx") == GOLD


def test_a_quote_mark_in_a_tsv_is_text_unless_it_makes_a_cell(inventory_of):
    inventory = inventory_of('lemma\tid\tgloss\n"\ta\tmark\n"\tb\t"Hi" said\nx\tc\t"two\nlines"\ny\td\tlast\n')
    assert [entry.lemma for entry in inventory.entries] == ['"', '"', "x", "y"]
    assert [sense.gloss for sense in inventory.senses.values()] == ["mark", '"Hi" said', "two\nlines", "last"]


def test_a_row_may_list_a_senses_lemmas(inventory_of):
    inventory = inventory_of('id,synonyms,hypernym\n1,"gold, aurum",2\n')
    assert [entry.lemma for entry in inventory.entries] == ["gold", "aurum"]
    assert inventory.senses["1"].relations == (Relation("hypernym", "2"),)


def test_columns_with_other_names_can_be_chosen(inventory_of):
    content = "शब्द,क्रम,अर्थ\nसोना,1,धातु\n"
    with pytest.raises(FormatError, match=r"no header row names .* “शब्द”, “क्रम”"):
        inventory_of(content)
    inventory = inventory_of(content, columns={"lemma": "शब्द", "sense_id": "क्रम", "definition": "अर्थ"})
    assert inventory == Inventory({"1": Sense("1", gloss="धातु")}, [Entry("सोना", "", "1")], [])


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("bank,1,shore\nbat,1,animal", "id of its own"),
        ("bank,1,shore\nbat,,animal", "no sense id"),
        ("bank,1,shore\nbat,2,small, winged", "4 cells"),
        ('bank,1,shore\nbat,2,"small\ncat,3,pet', "does not close"),
    ],
)
def test_an_ambiguous_row_is_refused(inventory_of, rows, cause):
    with pytest.raises(FormatError, match=f"line 3: .*{cause}"):
        inventory_of("lemma,id,gloss\n" + rows)


def test_a_spreadsheet_runs_no_cell_of_ours(inventory_of):
    inventory = Inventory({"1": Sense("1", gloss="=1+1")}, [Entry("-ism", "", "1")], [])
    content = b"".join(write_inventory(inventory, "inventory-tsv"))
    assert content.startswith(b"lemma\tupos\tsense_id\tdefinition\t")
    assert b"\n'-ism\t\t1\t'=1+1\t" in content
    assert inventory_of(content) == inventory
