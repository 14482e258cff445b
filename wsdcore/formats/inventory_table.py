"""An inventory as a table: a row for each lemma of each sense, or for each sense with a list of its lemmas."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from wsdcore.errors import FormatError
from wsdcore.formats import tables
from wsdcore.formats.escapes import Escapes, one_line
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.parts_of_speech import to_upos
from wsdcore.formats.source import Source
from wsdcore.formats.tags import check_sense_id, quoted
from wsdcore.inventory import HYPERNYM, Entry, Inventory, IrregularForm, Relation, Sense

LAYOUT = tables.Layout(
    {
        "sense_id": "senseid synsetid conceptid sensekey id sense synset offset key code",
        "lemma": "lemma word headword lexeme term entry form",
        "upos": "upos pos partofspeech wordclass category cat",
        "definition": "definition gloss meaning description def concept",
        "synonyms": "synonyms lemmas words members synonym synset",
        "examples": "examples example examplesentence usage",
        "hypernyms": "hypernyms hypernym hypernymid parent parentid",
        "relations": "relations",
        "aliases": "aliases",
        "forms": "forms irregularforms",
    },
    is_enough=lambda roles: "sense_id" in roles and ("lemma" in roles or "synonyms" in roles),
    needs="a column for the lemma (lemma, word) and one for the sense id (sense_id, id)",
)
_ITEM = Escapes({"|": "p"})
_LIST_SEPARATOR = re.compile(r"[,;|،\n]")


def read(source: Source, options: ReadOptions) -> Inventory:
    rows_of: dict[str, list[Sense]] = {}
    entries: dict[Entry, None] = {}
    forms: dict[IrregularForm, None] = {}
    aliases: dict[str, str] = {}
    for row in tables.records(source, LAYOUT, options):
        sense = _sense(row)
        lemma = row.get("lemma", "")
        rows_of.setdefault(sense.id, []).append(sense)
        _check_same_sense(rows_of[sense.id][0], sense)
        for word in filter(None, [lemma, *_words(row.get("synonyms", ""))]):
            entries[Entry(word, sense.upos, sense.id)] = None
        if lemma and row.get("forms"):
            forms.update({IrregularForm(form, lemma, sense.upos): None for form in _items(row["forms"])})
        if row.get("aliases"):
            aliases.update({check_sense_id(alias): sense.id for alias in _items(row["aliases"])})
    return Inventory({name: _merged(rows) for name, rows in rows_of.items()}, list(entries), list(forms), aliases)


def _sense(row: dict[str, str]) -> Sense:
    if not row["sense_id"]:
        raise FormatError(f"the row for {quoted(next(filter(None, row.values())))} has no sense id.")
    relations = [Relation(HYPERNYM, check_sense_id(target)) for target in _words(row.get("hypernyms", ""))]
    for item in _items(row.get("relations", "")):
        kind, colon, target = item.partition(":")
        if not colon:
            raise FormatError(f"the relation {quoted(item)} should be written as kind:id, such as hypernym:1234.")
        relations.append(Relation(kind.strip(), check_sense_id(target.strip())))
    upos, examples = to_upos(row.get("upos", "")), _items(row.get("examples", ""))
    return Sense(check_sense_id(row["sense_id"]), upos, row.get("definition", ""), tuple(examples), tuple(relations))


def _check_same_sense(old: Sense, new: Sense) -> None:
    # Senses that are numbered from 1 within each lemma would otherwise all fall together.
    if old.gloss and new.gloss and old.gloss != new.gloss and old.id.isdigit() and len(old.id) <= 2:
        raise FormatError(
            f"the sense id {quoted(old.id)} is defined here as {quoted(new.gloss)} and above as {quoted(old.gloss)}. "
            "Give each sense an id of its own."
        )


def _merged(rows: list[Sense]) -> Sense:
    if len(rows) == 1:
        return rows[0]
    ids, upos, glosses, examples, relations = zip(*rows, strict=True)
    first_upos, gloss = (next(filter(None, column), "") for column in (upos, glosses))
    return Sense(
        ids[0], first_upos, gloss, tuple(dict.fromkeys(chain(*examples))), tuple(dict.fromkeys(chain(*relations)))
    )


def _words(cell: str) -> list[str]:
    return [word for part in _LIST_SEPARATOR.split(cell) if (word := part.strip())] if cell else []


def _items(cell: str) -> list[str]:
    return [_ITEM.read(item) for part in cell.split("|") if (item := part.strip())] if cell else []


def write(inventory: Inventory) -> Iterator[str]:
    """What belongs to a sense or a lemma, the definition apart, stands in its first row only."""
    aliases, forms = inventory.aliases_by_sense, defaultdict(list)
    for irregular in inventory.irregular_forms:
        forms[irregular.lemma, irregular.upos].append(irregular.form)
    yield "lemma\tupos\tsense_id\tdefinition\texamples\trelations\taliases\tforms\n"
    named = {entry.sense for entry in inventory.entries}
    nameless = [Entry("", sense.upos, sense.id) for sense in inventory.senses.values() if sense.id not in named]
    written = set()
    for lemma, upos, sense_id in [*inventory.entries, *nameless]:
        sense = inventory.senses.get(sense_id) or Sense(sense_id)
        lists = ["", "", ""]
        if sense_id not in written:
            written.add(sense_id)
            relations = (f"{kind}:{target}" for kind, target in sense.relations)
            lists = [_list(sense.examples), _list(relations), _list(aliases.get(sense_id, ()))]
        irregular_forms = _list(forms.pop((lemma, upos), []) + forms.pop((lemma, ""), []))
        yield "\t".join(map(_cell, [lemma, upos, sense_id, sense.gloss, *lists, irregular_forms])) + "\n"


def _list(items: Iterable[str]) -> str:
    return " | ".join(map(_ITEM.write, items))


def _cell(text: str) -> str:
    cell = text and tables.guard(one_line(text).strip())
    return '"' + cell.replace('"', '""') + '"' if cell.startswith('"') else cell
