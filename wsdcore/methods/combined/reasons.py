"""Why a sense is suggested, in a linguist's words: where it came from, what the tags say, and what the encoder adds."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsdcore.methods.arrays import Flags, Ints
from wsdcore.methods.baselines import tagged_so
from wsdcore.methods.combined.candidates import NONE, Candidates

# Under each cue, the words that follow "tagged so 7 of 9 times". The first cue that speaks for the sense is used.
_WHERE = {
    "trigram": "between “{left}” and “{right}”",
    "word_right": "before “{right}”",
    "word_left": "after “{left}”",
    "domain": "in this domain",
    "form": "",
    "family": "in other forms",
}
_CUES = list(_WHERE)
_NEEDS_LEFT, _NEEDS_RIGHT = (
    np.array([side in where for where in (*_WHERE.values(), "")]) for side in ("left", "right")
)
_REMARKS = ("", "this use is the most like its tagged ones", "its gloss fits the sentence best")


def explain(rows: Candidates, features: Mapping[str, NDArray[Any]], kept: Ints) -> list[str]:
    """A reason for each of the rows `kept`."""
    keys = rows.query.analysis.tokens.keys

    @cache
    def counted(cue: int, count: int, total: int, left: int, right: int) -> str:
        if cue == NONE:
            return ""
        return tagged_so(count, max(count, total), _WHERE[_CUES[cue]].format(left=keys[left], right=keys[right]))

    @cache
    def whole(origin: str, tags: str, remark: int) -> str:
        return "; ".join(filter(None, (origin, tags, _REMARKS[remark])))

    cue, *numbers = _telling_counts(rows, kept)
    tags = map(counted, cue.tolist(), *(column.tolist() for column in numbers))
    return list(map(whole, _origins(rows, kept, cue != NONE), tags, _remarks(rows, features)[kept].tolist()))


def _telling_counts(rows: Candidates, kept: Ints) -> tuple[Ints, ...]:
    tokens = rows.query.analysis.tokens
    near, inside = tokens.around(rows.query.at[rows.asked[kept]], np.array([-1, 1]))
    counts, totals = (np.rint([table[cue][kept] for cue in _CUES]).astype(int) for table in (rows.counts, rows.totals))
    by_context = (_NEEDS_LEFT | _NEEDS_RIGHT)[:-1, None]
    nameable = (~_NEEDS_LEFT[:-1, None] | inside[:, 0]) & (~_NEEDS_RIGHT[:-1, None] | inside[:, 1])
    # A neighbour is worth naming if the sense is commoner beside it than elsewhere.
    speaks = (counts > 0) & nameable & (~by_context | (counts * totals[-1] > counts[-1] * totals))
    cue, column = np.where(speaks.any(axis=0), speaks.argmax(axis=0), NONE), np.arange(len(kept))
    left, right = tokens.key[near].T
    return cue, counts[cue, column], totals[cue, column], left * _NEEDS_LEFT[cue], right * _NEEDS_RIGHT[cue]


def _origins(rows: Candidates, kept: Ints, counted: Flags) -> list[str]:
    base, analysis = rows.query.base, rows.query.analysis
    present = {name: origin.present[kept] for name, origin in rows.origins.items()}
    lemma, listed = rows.lemma[kept], rows.entry[kept] != NONE
    spelt_so = rows.of_token(analysis.tokens.form)[kept] == base.lexicon.lemma_codes[lemma] if listed.any() else listed
    own = present["lemma"] | spelt_so
    relative = analysis.form_links.head[rows.origins["relatives"].via[kept]] if present["relatives"].any() else lemma
    cases = [
        ("was tagged so as part of an expression", present["expression"] & ~counted, NONE),
        ("part of the expression “{lemma}”", present["multiword"] & ~own, lemma),
        ("an irregular form of {lemma}", present["irregular"] & ~own, lemma),
        ("looks like a form of {lemma}", listed & ~own, lemma),
        ("", counted, NONE),
        ("sense {number} in the inventory", listed, rows.of_entry(base.lexicon.entries.place)[kept]),
        ("looks related to {form}, which was tagged so", present["relatives"], relative),
        ("used much like the words that were tagged so", present["vectors"], NONE),
        ("given to other words between the same neighbours", np.ones(len(kept), bool), NONE),
    ]

    @cache
    def worded(case: int, number: int) -> str:
        template = cases[case][0]
        lemma = base.lexicon.lemmas[number] if "{lemma}" in template else ""
        form = base.vocabulary.forms[number] if "{form}" in template else ""
        return template.format(lemma=lemma, form=form, number=number + 1)

    case = np.argmax([applies for _, applies, _ in cases], axis=0)
    return list(map(worded, case.tolist(), np.choose(case, [number for _, _, number in cases]).tolist()))


def _remarks(rows: Candidates, features: Mapping[str, NDArray[Any]]) -> Ints:
    def wins(name: str) -> Flags:
        if name not in features:
            return np.zeros(len(rows.sense), bool)
        return np.asarray((features[f"{name}.behind"] == 0) & (features[f"{name}.lead"] > 0.02))

    return np.where(wins("tagged_vectors.word"), 1, 2 * wins("gloss_vectors.word_gloss"))
