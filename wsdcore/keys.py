"""Look-up keys: the one spelling under which corpus, inventory and search meet."""

import unicodedata
from functools import lru_cache

import regex

MAX_KEY_LENGTH = 200

_SEPARATORS = regex.compile(r"[\s_]+")
# Soft hyphen, tatweel, direction marks and the like change how a word is drawn, never which word it is.
_LAYOUT_ONLY = regex.compile(r"[\u00ad\u0640\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")


@lru_cache(maxsize=1 << 17)
def lookup_key(text: str) -> str:
    """Fold case, Unicode spelling and the separators of a multiword lemma. Marks and joiners stay."""
    plain = _SEPARATORS.sub(" ", _LAYOUT_ONLY.sub("", text)).strip() or text
    folded = unicodedata.normalize("NFD", plain.replace("’", "'")).lower()
    return unicodedata.normalize("NFC", folded)[:MAX_KEY_LENGTH]


@lru_cache(maxsize=1 << 17)
def is_word(form: str) -> bool:
    """Whether a token can take a sense, as opposed to punctuation, symbols and emoji."""
    return _LETTER_OR_DIGIT.search(form) is not None
