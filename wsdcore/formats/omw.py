"""The Open Multilingual Wordnet's `.tab` files: lemmas, definitions and examples for WordNet 3.0's synsets."""

import re

from wsdcore.errors import FormatError
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.parts_of_speech import to_upos
from wsdcore.formats.source import Source
from wsdcore.inventory import Entry, Inventory, IrregularForm, Sense, wordnet_id

_ROW = re.compile(r"\s*([0-9]{8}-[a-z])\s*\t(?:[\w-]+:)??(lemma(?::\w+)?|[a-z]+)\t(.*)", re.DOTALL)
_ORDINAL = re.compile(r"^[0-9]+\t")
_SIGNS = re.compile(r"^[0-9]{8}-[a-z]\t(?:[\w-]+:)?(?:lemma|def|exe)\t", re.MULTILINE)


def matches(source: Source, options: ReadOptions) -> bool:
    return _SIGNS.search(source.head) is not None


def read(source: Source, options: ReadOptions) -> Inventory:
    senses: dict[str, Sense] = {}
    entries: dict[Entry, None] = {}
    forms: list[IrregularForm] = []
    texts: dict[tuple[str, str], list[str]] = {}
    lemma = ""
    for line in source.lines():
        if not line.strip() or line.lstrip("\ufeff").startswith("#"):
            continue
        if not (row := _ROW.fullmatch(line)):
            raise FormatError("a line should be a synset such as 02604760-v, a kind such as hin:lemma, and a value.")
        sense_id, kind, value = wordnet_id(row[1]), row[2], row[3]
        value = (_ORDINAL.sub("", value) if kind in {"def", "exe"} else value.partition("\t")[0]).strip()
        sense = senses.setdefault(sense_id, Sense(sense_id, to_upos(sense_id[-1])))
        if not value:
            continue
        if kind == "lemma":
            entries[Entry(lemma := value.replace("_", " "), sense.upos, sense_id)] = None
        elif kind == "lemma:brokenplural" and lemma:
            forms.append(IrregularForm(value, lemma, sense.upos))
        elif kind in {"def", "exe"}:
            texts.setdefault((sense_id, kind), []).append(value)
    for (sense_id, kind), values in texts.items():
        sense = senses[sense_id]
        senses[sense_id] = (
            sense._replace(gloss="; ".join(values)) if kind == "def" else sense._replace(examples=tuple(values))
        )
    return Inventory(senses, list(entries), forms)
