"""The measures against published worked examples, and against some worked by hand."""

from collections import Counter

import pytest
from pytest import approx

from wsdcore.agreement import agreement, by_pair, confusions, pooled
from wsdcore.intervals import difference, share_of


def word(**coders):
    """From each coder's labels, one character an item, with "." for none."""
    items = (zip(coders, labels, strict=True) for labels in zip(*coders.values(), strict=True))
    ratings = (tuple(rating for rating in item if rating[1] != ".") for item in items)
    return Counter(rating for rating in ratings if len(rating) > 1)


def table(rows):
    return Counter({(("A", a), ("B", b)): n for a, row in enumerate(rows) for b, n in enumerate(row) if n})


@pytest.mark.parametrize(
    ("rows", "observed", "kappa"),
    [
        ([[88, 14, 18], [10, 40, 10], [2, 6, 12]], 0.70, 0.492),  # Cohen 1960, Table 2
        ([[20, 5], [10, 15]], 0.70, 0.4),
        ([[0, 5], [5, 0]], 0, -1),
    ],
)
def test_cohens_kappa(rows, observed, kappa):
    found = agreement([table(rows)])
    assert (found.observed, found.kappa) == approx((observed, kappa), abs=5e-4)


@pytest.mark.parametrize(
    ("coders", "items", "alpha"),
    [
        # Krippendorff 2011, "Computing Krippendorff's Alpha-Reliability", examples A, B and C.
        ({"A": "0100000010", "B": "1110010000"}, 10, 0.095),
        ({"A": "aabbdcccedda", "B": "babbbccceddd"}, 12, 0.692),
        ({"A": "123321412...", "B": "1233224125.3", "C": ".3332342251.", "D": "12332441251."}, 11, 0.743),
    ],
)
def test_krippendorffs_alpha(coders, items, alpha):
    found = agreement([word(**coders)])
    assert (found.items, found.alpha) == approx((items, alpha), abs=5e-4)


def test_guessing_within_each_word_is_no_agreement():
    words = [word(A="aabb", B="abab"), word(A="ccdd", B="cdcd")]
    assert (agreement(words).observed, agreement(words).kappa) == (0.5, 0)
    assert pooled(words).kappa == approx(1 / 3)


def test_disagreement_is_summed_over_words_and_a_lone_item_is_left_out():
    # Cohen: observed 1 + 0, expected 2 + 1. Krippendorff: observed 2 + 0, expected 30/7 + 8/3.
    found = agreement([word(A="aaab", B="aabb"), word(A="cd", B="cd"), word(A="e", B="f")])
    assert (found.items, found.observed) == approx((7, 5 / 7))
    assert (found.kappa, found.alpha) == approx((1 - 1 / 3, 1 - 2 / (30 / 7 + 8 / 3)))


def test_what_is_undefined_is_none():
    assert vars(agreement([])) == {"items": 0, "observed": None, "kappa": None, "alpha": None}
    assert vars(agreement([word(A="aaa", B="aaa")])) == {"items": 3, "observed": 1, "kappa": None, "alpha": None}


def test_each_pair_is_measured_on_the_items_that_it_shares():
    three = word(A="aabb", B="aab.", C="..ab")
    assert {pair: (found.items, found.observed) for pair, found in by_pair([three]).items()} == {
        ("A", "B"): (3, 1),
        ("A", "C"): (2, 0.5),
        ("B", "C"): (1, 0),
    }
    assert agreement([three]).observed == approx((1 + 1 + 1 / 3 + 1) / 4)
    assert confusions(three) == {frozenset("ab"): 1}


def test_intervals():
    # Newcombe 1998: the first example of each of his two papers, on one proportion and on a difference.
    assert share_of(81, 263)[1:] == approx((0.2553, 0.3662), abs=5e-5)
    assert difference(share_of(56, 70), share_of(48, 80)) == approx((0.2, 0.0524, 0.3339), abs=5e-5)
