"""Finding senses from what someone types: a lemma, a word of a gloss or an id, spelt exactly, loosely or by sound."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate, chain, islice, takewhile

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

    def __init__(self, senses: Iterable[str], texts: Iterable[str]) -> None:
        lines = list(map(loose_key, texts))
        self._senses = list(senses)
        self._text = "\n".join(["", *lines, ""])
        self._ends = list(accumulate([len(line) + 1 for line in lines]))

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
    def __init__(self, entries: Iterable[tuple[str, str]], glosses: Callable[[], Iterable[tuple[str, str]]]) -> None:
        """`entries` are (lemma's look-up key, sense), with each lemma's senses in inventory order.

        `glosses` gives (sense, gloss). It is called only once a search finds too little among the lemmas.
        """
        self._senses: dict[str, list[str]] = {}
        for lemma, sense in entries:
            self._senses.setdefault(lemma, []).append(sense)
        self._read_glosses = glosses
        self._known = frozenset(chain.from_iterable(self._senses.values()))
        self._loose = _Spellings(self._senses, loose_key)
        foreign = (lemma for lemma in self._senses if not lemma.isascii() and _OTHER_SCRIPT.search(lemma))
        self._sounds = _Spellings(foreign, _consonants)

    @cached_property
    def _texts(self) -> tuple[_Lines, _Lines]:
        """The glosses, and the ids."""
        gloss_of = dict(self._read_glosses())
        return _Lines(gloss_of, gloss_of.values()), _Lines(gloss_of, gloss_of)

    def tiers(self, query: str) -> Iterator[list[str]]:
        """The matching senses, a list for each kind of match, from the closest kind down."""
        key = lookup_key(query)
        loose, longer = self._loose.matching(key)
        yield self._of([key])
        yield [query] if query in self._known else []
        yield self._of(loose)
        yield self._of(lemma for lemma in longer if lemma.startswith(key))
        yield self._of(longer)
        glosses, ids = self._texts
        sounds, sounds_longer = ([], []) if _OTHER_SCRIPT.search(key) else self._sounds.matching(key)
        in_gloss, starts_in_gloss = glosses.containing(loose_key(key))
        in_id, starts_in_id = ids.containing(loose_key(query))
        yield in_gloss
        yield self._of(_most_alike(key, sounds))
        yield in_id
        yield starts_in_gloss
        yield self._of(_most_alike(key, sounds_longer))
        yield starts_in_id

    def _of(self, lemmas: Iterable[str]) -> list[str]:
        return [sense for lemma in lemmas for sense in self._senses.get(lemma, ())]


def _most_alike(typed: str, lemmas: Sequence[str]) -> list[str]:
    likeness = {lemma: _likeness(typed, lemma) for lemma in lemmas}
    return sorted((lemma for lemma in lemmas if likeness[lemma] >= MIN_LIKENESS), key=lambda lemma: -likeness[lemma])


def search_senses(indexes: Sequence[SenseIndex], query: str, limit: int) -> list[str]:
    """The ids of the senses that match, best first."""
    query = " ".join(query.split())
    found: dict[str, None] = {}
    for tier in zip(*(index.tiers(query) for index in indexes), strict=True):
        found |= dict.fromkeys(chain.from_iterable(tier))
        if len(found) >= limit:
            break
    return list(found)[:limit]
