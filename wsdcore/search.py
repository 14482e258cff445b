"""Finding senses from what someone types: a lemma, a word of a gloss or an id, spelt exactly, loosely or by sound."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, islice, takewhile

import regex
from anyascii import anyascii

from wsdcore.keys import lookup_key

MAX_CANDIDATES = 400
MIN_LIKENESS = 0.6

_OPTIONAL_MARKS = regex.compile(r"[\p{InSC=Nukta}\u200c\u200d\u0300-\u036f\u064b-\u065f\u0670]")
_NASAL = regex.compile(r"[ङञणनम]्(?=[क-ह])|\p{InSC=Bindu}")
_ARABIC_VARIANTS = str.maketrans("يىكهۀة", "ییکہہہ")
_OTHER_SCRIPT = regex.compile(r"[\p{L}--\p{Latin}]", regex.V1)
_SAME_SOUND = str.maketrans("zfqwy", "jpkvi")
_UNRELIABLE = regex.compile(r"[^b-df-hj-np-tx0-9]|(?<!^)h")
_DOUBLED = regex.compile(r"(.)\1+")
_WORD_PART = regex.compile(r"[\p{L}\p{M}\p{N}]")


def loose_key(text: str) -> str:
    """One key for spellings that differ in nukta, nasal sign, joiners, accents or Arabic-script vowel marks."""
    if text.isascii():
        return text.lower()
    unmarked = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", text.lower()))
    return _NASAL.sub("ं", unmarked).translate(_ARABIC_VARIANTS)


def _romanised(text: str) -> str:
    latin = anyascii(loose_key(text).replace("ं", "n")).lower().replace("ee", "i").replace("oo", "u")
    return _DOUBLED.sub(r"\1", latin.translate(_SAME_SOUND))


def _consonants(text: str) -> str:
    """What is left of a word without the sounds that scripts omit or that people romanise in many ways."""
    kept = _UNRELIABLE.sub("", _romanised(text))
    return _DOUBLED.sub(r"\1", kept.replace("mb", "nb").replace("mp", "np"))


def _likeness(typed: str, lemma: str) -> float:
    """Indic scripts leave the short a unwritten, so a's count only to break ties."""
    typed, lemma = _romanised(typed), _romanised(lemma)
    without_a = SequenceMatcher(None, typed.replace("a", ""), lemma.replace("a", "")).ratio()
    return without_a + SequenceMatcher(None, typed, lemma).ratio() / 10


class _Spellings:
    """Lemmas in the order of one kind of key."""

    def __init__(self, lemmas: Iterable[str], key: Callable[[str], str]) -> None:
        self._key = key
        self._rows = sorted((key(lemma), lemma) for lemma in lemmas)

    def matching(self, query: str) -> tuple[list[str], list[str]]:
        """The lemmas whose key is the query's, and those whose key starts with it, the shortest first."""
        wanted = self._key(query)
        start = bisect_left(self._rows, (wanted,))
        rows = list(takewhile(lambda row: row[0].startswith(wanted), self._rows[start : start + MAX_CANDIDATES]))
        longer = [lemma for key, lemma in rows if wanted and key != wanted]
        return [lemma for key, lemma in rows if key == wanted], sorted(longer, key=len)


class _Lines:
    """A text for each sense, searched as one string."""

    def __init__(self, texts: Iterable[tuple[str, str]]) -> None:
        rows = [(sense, loose_key(text)) for sense, text in texts]
        self._senses = [sense for sense, _ in rows]
        self._text = "".join(f"\n{text}" for _, text in rows) + "\n"
        self._ends = list(accumulate(len(text) + 1 for _, text in rows))

    def containing(self, wanted: str) -> tuple[list[str], list[str]]:
        """The senses whose text has this as whole words, and those where it only starts a word."""
        whole: list[str] = []
        partial: list[str] = []
        for start in islice(self._word_starts(wanted), MAX_CANDIDATES):
            found = partial if _WORD_PART.match(self._text, start + len(wanted)) else whole
            found.append(self._senses[bisect_right(self._ends, start)])
        return whole, partial

    def _word_starts(self, wanted: str) -> Iterator[int]:
        start = 0
        while wanted and (start := self._text.find(wanted, start + 1)) > 0:
            if not _WORD_PART.match(self._text, start - 1):
                yield start


class SenseIndex:
    def __init__(self, entries: Iterable[tuple[str, str]], glosses: Iterable[tuple[str, str]]) -> None:
        """`entries` are (lemma's look-up key, sense) in inventory order; `glosses` are (sense, gloss)."""
        self._senses: dict[str, list[str]] = {}
        for lemma, sense in entries:
            self._senses.setdefault(lemma, []).append(sense)
        gloss_of = dict(glosses)
        self._known = frozenset(gloss_of)
        self._ids = _Lines((sense, sense) for sense in gloss_of)
        self._glosses = _Lines(gloss_of.items())
        self._loose = _Spellings(self._senses, loose_key)
        foreign = (lemma for lemma in self._senses if not lemma.isascii() and _OTHER_SCRIPT.search(lemma))
        self._sounds = _Spellings(foreign, _consonants)

    def tiers(self, query: str) -> list[list[str]]:
        """The matching senses, a list for each kind of match, from the closest kind down."""
        key = lookup_key(query)
        loose, longer = self._loose.matching(key)
        sounds, sounds_longer = ([], []) if _OTHER_SCRIPT.search(key) else self._sounds.matching(key)
        in_gloss, starts_in_gloss = self._glosses.containing(loose_key(key))
        in_id, starts_in_id = self._ids.containing(loose_key(query))
        return [
            self._of([key]),
            [query] if query in self._known else [],
            self._of(loose),
            self._of(lemma for lemma in longer if lemma.startswith(key)),
            self._of(longer),
            in_gloss,
            self._of(_most_alike(key, sounds)),
            in_id,
            starts_in_gloss,
            self._of(_most_alike(key, sounds_longer)),
            starts_in_id,
        ]

    def _of(self, lemmas: Iterable[str]) -> list[str]:
        return [sense for lemma in lemmas for sense in self._senses.get(lemma, ())]


def _most_alike(typed: str, lemmas: Sequence[str]) -> list[str]:
    likeness = {lemma: _likeness(typed, lemma) for lemma in lemmas}
    return sorted((lemma for lemma in lemmas if likeness[lemma] >= MIN_LIKENESS), key=lambda lemma: -likeness[lemma])


def search_senses(indexes: Sequence[SenseIndex], query: str, limit: int) -> list[str]:
    """The ids of the senses that match, best first."""
    query = " ".join(query.split())
    tiers = zip(*(index.tiers(query) for index in indexes), strict=True)
    return list(dict.fromkeys(sense for tier in tiers for found in tier for sense in found))[:limit]
