"""A WordNet database as Princeton ships it: `data.noun`, `index.noun`, `noun.exc`, `index.sense` and so on."""

import re
from collections.abc import Iterator

from wsdcore.errors import FormatError
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.source import Source
from wsdcore.formats.tags import check_sense_id
from wsdcore.inventory import Entry, Inventory, IrregularForm, Relation, Sense

_PARTS = {"noun": ("NOUN", "-n"), "verb": ("VERB", "-v"), "adj": ("ADJ", "-a"), "adv": ("ADV", "-r")}
_ENDINGS = {
    "n": "-n",
    "v": "-v",
    "a": "-a",
    "s": "-a",
    "r": "-r",
    "1": "-n",
    "2": "-v",
    "3": "-a",
    "4": "-r",
    "5": "-a",
}
_POINTERS = {
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "#m": "holo_member",
    "#s": "holo_substance",
    "#p": "holo_part",
    "%m": "mero_member",
    "%s": "mero_substance",
    "%p": "mero_part",
    "!": "antonym",
    "=": "attribute",
    "+": "derivation",
    ";c": "domain_topic",
    "-c": "has_domain_topic",
    ";r": "domain_region",
    "-r": "has_domain_region",
    ";u": "exemplifies",
    "-u": "is_exemplified_by",
    "*": "entails",
    ">": "causes",
    "^": "also",
    "$": "similar",
    "&": "similar",
    "<": "participle",
    "\\": "pertainym",
}
_FIRST_EXAMPLE = re.compile(r'(?:^|[;:,] *)"')
_OTHER_INVENTORIES = {".tsv", ".csv", ".xlsx", ".tab", ".xml"}

Spellings = dict[tuple[str, str], str]
"""How a sense writes a lemma that the index has in lower case."""


def matches(source: Source, options: ReadOptions) -> bool:
    """The first data file stands for the database."""
    is_data = source.basename.lower().startswith("data.")
    data_files = (source.beside(f"data.{part}") for part in _PARTS)
    return is_data and source is next((data for data in data_files if data and data.size), None)


def companions(source: Source, options: ReadOptions) -> list[Source]:
    """A release also holds programs and manuals."""
    others = source.together.values() if matches(source, options) else ()
    return [other for other in others if other is not source and other.suffix not in _OTHER_INVENTORIES]


def read(source: Source, options: ReadOptions) -> Inventory:
    if not matches(source, options):
        raise FormatError("a WordNet database is a folder or an archive with data.noun, index.noun and their like.")
    senses: dict[str, Sense] = {}
    spellings: Spellings = {}
    entries: list[Entry] = []
    forms: list[IrregularForm] = []
    for part, (upos, ending) in _PARTS.items():
        data, index = source.beside(f"data.{part}"), source.beside(f"index.{part}")
        if data is None and index is None:
            continue
        if data is None or index is None:
            cause = f"a WordNet database needs both data.{part} and index.{part}. Bring its whole folder or archive."
            raise FormatError(cause)
        if bool(data.size) != bool(index.size):
            raise FormatError("the file is empty. Bring a whole copy of it.", file=(index if data.size else data).name)
        with data.reading():
            senses |= {sense.id: sense for sense in _senses(data, upos, ending, spellings)}
        with index.reading():
            entries += _entries(index, upos, ending, senses, spellings)
        if exceptions := source.beside(f"{part}.exc"):
            with exceptions.reading():
                forms += _irregular_forms(exceptions, upos)
    if (keys := source.beside("index.sense")) is None:
        return Inventory(senses, entries, forms)
    with keys.reading():
        return Inventory(senses, entries, forms, dict(_sense_keys(keys, senses)))


def _senses(data: Source, upos: str, ending: str, spellings: Spellings) -> Iterator[Sense]:
    relations: dict[tuple[str, str, str], Relation] = {}
    try:
        for line in data.lines():
            if line[:1] in " ":  # the licence
                continue
            head, _, gloss = line.partition("|")
            fields = head.split()
            sense_id, count_at = check_sense_id(fields[0] + ending), 4 + 2 * int(fields[3], 16)
            for word in fields[4:count_at:2]:
                if not word.islower():
                    word = word.partition("(")[0]  # an adjective may be marked (a), (p) or (ip)
                    spellings[word.lower(), sense_id] = word
            end = count_at + 1 + 4 * int(fields[count_at])
            pointers = zip(*(fields[count_at + column : end : 4] for column in (1, 2, 3)), strict=True)
            related = [
                relations.get(pointer) or relations.setdefault(pointer, _relation(*pointer))
                for pointer in dict.fromkeys(pointers)
            ]
            yield Sense(sense_id, upos, *_definition_and_examples(gloss), tuple(related))
    except (ValueError, LookupError):
        raise FormatError("this is not a synset as a WordNet data file writes it.") from None


def _relation(symbol: str, offset: str, letter: str) -> Relation:
    return Relation(_POINTERS.get(symbol, "other"), check_sense_id(offset + _ENDINGS[letter]))


def _definition_and_examples(gloss: str) -> tuple[str, tuple[str, ...]]:
    if '"' not in gloss or not (first := _FIRST_EXAMPLE.search(gloss := gloss.strip())):
        return gloss.strip(), ()
    examples = [example.strip() for example in gloss[first.end() :].split('"')[::2]]
    return gloss[: first.start()].rstrip(" ;"), tuple(filter(None, examples))


def _entries(index: Source, upos: str, ending: str, senses: dict[str, Sense], spellings: Spellings) -> Iterator[Entry]:
    try:
        for line in index.lines():
            if line[:1] in " ":
                continue
            fields = line.split()
            for offset in fields[-int(fields[2]) :]:
                sense_id = senses[offset + ending].id
                yield Entry(spellings.get((fields[0], sense_id), fields[0]).replace("_", " "), upos, sense_id)
    except KeyError as error:
        raise FormatError(f"the data file lacks the synset {error}: it is cut short or of another version.") from None
    except (ValueError, IndexError):
        raise FormatError("this is not a lemma as a WordNet index writes it.") from None


def _irregular_forms(exceptions: Source, upos: str) -> Iterator[IrregularForm]:
    for line in exceptions.lines():
        words = [word.replace("_", " ") for word in line.split()]
        yield from (IrregularForm(words[0], lemma, upos) for lemma in words[1:])


def _sense_keys(keys: Source, senses: dict[str, Sense]) -> Iterator[tuple[str, str]]:
    try:
        for line in keys.lines():
            if fields := line.split():
                key = check_sense_id(fields[0])
                yield key, senses[fields[1] + _ENDINGS[key[key.rindex("%") + 1]]].id
    except (ValueError, LookupError):
        raise FormatError("this is not the sense key of a synset in the data files.") from None
