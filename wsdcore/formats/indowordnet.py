"""IndoWordNet, as pyiwn's lines with their relation files, and as records of `ID ::` and `CAT ::` lines."""

import re
from collections.abc import Iterator
from itertools import chain

from wsdcore.errors import FormatError
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.parts_of_speech import to_upos
from wsdcore.formats.source import Source
from wsdcore.formats.tables import tab_rows
from wsdcore.formats.tags import check_sense_id, quoted
from wsdcore.inventory import Entry, Inventory, Relation, Sense

_RELATIONS = {
    "hypernymy": "hypernym",
    "hyponymy": "hyponym",
    "troponymy": "hyponym",
    "entailment": "entails",
    "causative": "causes",
    "similar": "similar",
    "also_see": "also",
    "attributes": "attribute",
    "ability_verb": "other",
    "capability_verb": "other",
    "function_verb": "other",
    "modifies_noun": "other",
    "modifies_verb": "other",
    "gradation": "other",
    "derived_from": "derivation",
    "mero_component_object": "mero_part",
    "mero_member_collection": "mero_member",
    "mero_stuff_object": "mero_substance",
    "holo_component_object": "holo_part",
    "holo_member_collection": "holo_member",
    "holo_stuff_object": "holo_substance",
}
_FAMILIES = {"mero": "meronym", "holo": "holonym", "anto": "antonym"}
_RELATION_FILE = re.compile(r"([a-z_]+)\.(?:noun|verb|adjective|adverb)(?:\.\w+)?")
_SYNSET_LINE = re.compile(r"\s*[0-9]+\t[^\t\n]*\t[^\t\n]*\t(?:noun|verb|adjective|adverb|null)[ \t]*$", re.I | re.M)
_FIELD = re.compile(r"\s*+([A-Za-z_-]++)\s*+::(.*)", re.DOTALL)
_RECORD_SIGNS = re.compile(r"(?im)^[ \t]*ID[ \t]*::")
_EXAMPLE_BREAK = re.compile(r'\s/\s|"\s*/\s*"')


def _relation_kind(source: Source) -> str:
    name = named[1] if (named := _RELATION_FILE.fullmatch(source.basename.lower())) else ""
    return _RELATIONS.get(name) or _FAMILIES.get(name[:4], "")


def matches_lines(source: Source, options: ReadOptions) -> bool:
    return bool(_SYNSET_LINE.match(source.head) or _relation_kind(source))


def read_lines(source: Source, options: ReadOptions) -> Inventory:
    """A relation file gives senses with nothing but relations, which combine with those of the synsets' file."""
    if kind := _relation_kind(source):
        return _read_relations(source, kind)
    rows = tab_rows(source, source.lines(), lines_above=0, width=4)
    return _inventory(_synset_row(cells) for cells in rows if "".join(cells).strip())


def _synset_row(cells: list[str]) -> tuple[Sense, str]:
    fields = [cell.strip() for place, cell in enumerate(cells) if place < 4 or cell.strip()]
    if len(fields) != 4:
        raise FormatError(
            f"a synset needs id, words, gloss and part of speech between tabs, and has {len(fields)} fields."
        )
    sense_id, words, description, category = ("" if field == "null" else field for field in fields)
    gloss, *examples = re.split(r':\s*"', description, maxsplit=1)
    return Sense(check_sense_id(sense_id), to_upos(category), gloss.strip(), _examples("".join(examples))), words


def _read_relations(source: Source, kind: str) -> Inventory:
    relations: dict[str, list[Relation]] = {}
    for line in source.lines():
        fields = line.strip().split("\t")
        # Antonyms are between words: id, word, id, word.
        ids = [field.strip() for field in [fields[0], *",".join(fields[1:]).split(",")] if field.strip().isdecimal()]
        if line.strip() and ids[:1] != [fields[0].strip()]:
            raise FormatError("a relation should be an id, a tab, and ids between commas.")
        for target in ids[1:]:
            relations.setdefault(check_sense_id(ids[0]), []).append(Relation(kind, check_sense_id(target)))
    return Inventory({name: Sense(name, relations=tuple(dict.fromkeys(found))) for name, found in relations.items()})


def matches_records(source: Source, options: ReadOptions) -> bool:
    return _RECORD_SIGNS.search(source.head) is not None


def read_records(source: Source, options: ReadOptions) -> Inventory:
    return _inventory(map(_synset_record, _records(source)))


def _records(source: Source) -> Iterator[dict[str, str]]:
    record: dict[str, list[str]] = {}
    name = ""
    for line in chain(source.lines(), ["ID ::"]):
        if field := _FIELD.fullmatch(line):
            name = "SYNSET" if field[1].upper().startswith("SYNSET") else field[1].upper()
            if name == "ID" and record:
                yield {key: ("," if key == "SYNSET" else " ").join(parts).strip() for key, parts in record.items()}
                record = {}
            if name != "ID" and (not record or name in record.keys() & {"CAT", "CONCEPT"}):
                raise FormatError(f"a record should start with ID ::, not with {quoted(field[1])}.")
            separator = "/ " if name == "EXAMPLE" and name in record else ""
            record.setdefault(name, []).append(separator + field[2].strip())
        elif record and any(map(str.isalnum, line)):  # a value goes on, where a row of dashes would not
            record[name].append(line.strip())


def _synset_record(record: dict[str, str]) -> tuple[Sense, str]:
    sense_id = check_sense_id(record["ID"])
    if "SYNSET" not in record:
        raise FormatError(f"the record {quoted(sense_id)} has no SYNSET line.")
    examples = _examples(record.get("EXAMPLE", ""))
    return Sense(sense_id, to_upos(record.get("CAT", "")), record.get("CONCEPT", ""), examples), record["SYNSET"]


def _examples(text: str) -> tuple[str, ...]:
    return tuple(example for part in _EXAMPLE_BREAK.split(text) if (example := part.strip(' \t"')))


def _inventory(synsets: Iterator[tuple[Sense, str]]) -> Inventory:
    senses: dict[str, Sense] = {}
    entries: dict[Entry, None] = {}
    for sense, words in synsets:
        senses[sense.id] = sense
        lemmas = filter(None, (word.replace("_", " ").strip() for word in words.split(",")))
        entries |= {Entry(lemma, sense.upos, sense.id): None for lemma in lemmas}
    return Inventory(senses, list(entries), [])
