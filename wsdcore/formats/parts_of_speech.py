"""The names that wordnets and corpora give to parts of speech, as Universal Dependencies tags."""

import unicodedata
from functools import lru_cache

from wsdcore.errors import FormatError
from wsdcore.formats.limits import MAX_NAME_LENGTH
from wsdcore.formats.tags import quoted

WORDNET_LETTERS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}

_NAMES = {
    "": "_ - u",
    "NOUN": "n nouns",
    "VERB": "v verbs",
    "ADJ": "a s j adjective adjectives",
    "ADV": "r adverb adverbs",
    "ADP": "p adposition preposition postposition",
    "CCONJ": "c conj conjunction",
    "PRON": "pronoun",
    "PART": "prt particle",
    "PUNCT": ".",
}
_PENN_TAGS = {
    "NOUN": "NN NNS",
    "PROPN": "NNP NNPS NP NPS",
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "AUX": "MD",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "ADP": "IN",
    "DET": "DT PDT WDT",
    "PRON": "PRP PRP$ PP PP$ WP WP$ EX",
    "CCONJ": "CC",
    "NUM": "CD",
    "PART": "POS RP TO",
    "INTJ": "UH",
}
_UPOS_OF_NAME = {name: upos for upos, names in _NAMES.items() for name in names.split()}
UPOS_OF_PENN_TAG = {tag: upos for upos, tags in _PENN_TAGS.items() for tag in tags.split()}


@lru_cache(maxsize=1024)
def to_upos(name: str) -> str:
    """A name that is not known stays, in capitals."""
    name = " ".join(name.split())
    if len(name) > MAX_NAME_LENGTH:
        raise FormatError(f"{quoted(name)} is too long for a part of speech.")
    return _UPOS_OF_NAME.get(unicodedata.normalize("NFKC", name).lower().removesuffix(".") or name, name.upper())
