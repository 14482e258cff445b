import pytest

from wsdcore.keys import lookup_key
from wsdcore.search import SenseIndex, search_senses

WORDS = [
    "किताब", "किताबी", "सोना", "सूना", "ज़रा", "जरा", "जरासंध", "हिंदी", "हँसना", "कल", "काल", "खाल", "फल", "शहर",
    "आम", "चाय", "क्\u200dषमा", "कर्म", "करम", "کتاب", "پانی", "книга", "čas", "casino", "bank", "bunk",
]  # fmt: skip


def find(query, words=WORDS):
    index = SenseIndex([(lookup_key(word), word + "#") for word in words], list)
    return [sense.removesuffix("#") for sense in search_senses([index], query, 30)]


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("kitab", "किताब"),
        ("Kitaab", "किताब"),
        ("kita", "किताब"),
        ("sona", "सोना"),
        ("soona", "सूना"),
        ("hindi", "हिंदी"),
        ("fal", "फल"),
        ("phal", "फल"),
        ("shahar", "शहर"),
        ("khal", "खाल"),
        ("aam", "आम"),
        ("chai", "चाय"),
        ("kniga", "книга"),
        ("हिन्दी", "हिंदी"),
        ("हंसना", "हँसना"),
        ("क्षमा", "क्\u200dषमा"),
        ("كِتاب", "کتاب"),
        ("cas", "čas"),
    ],
)
def test_other_spellings_find_the_word(typed, word):
    assert find(typed)[0] == word


def test_latin_letters_find_arabic_script_without_its_vowels():
    assert "کتاب" in find("kitab")
    assert find("pani") == ["پانی"]


def test_exact_matches_come_before_loose_ones_and_those_before_longer_words():
    assert find("जरा") == ["जरा", "ज़रा", "जरासंध"]
    assert find("ज़रा")[:2] == ["ज़रा", "जरा"]


def test_different_words_stay_apart():
    assert find("कर्म") == ["कर्म"]
    assert find("bank") == ["bank"]


def test_glosses_and_ids_match_from_the_start_of_a_word():
    index = SenseIndex([], lambda: [("01-n", "riverside"), ("02-n", "land by a River"), ("DDDS~leto~1", "a driver")])
    assert search_senses([index], "river", 9) == ["02-n", "01-n"]
    assert search_senses([index], "by  a", 9) == ["02-n"]
    assert search_senses([index], "02-n", 9) == ["02-n"]
    assert search_senses([index], "leto", 9) == ["DDDS~leto~1"]


def test_a_closer_match_in_a_later_index_comes_first():
    indexes = [SenseIndex([("banker", "person")], list), SenseIndex([("bank", "firm")], list)]
    assert search_senses(indexes, "bank", 9) == ["firm", "person"]


@pytest.mark.parametrize("query", ["\u200d", "़", "😀", "(", "\\"])
def test_a_query_with_no_letter_finds_nothing(query):
    assert find(query) == []


def test_glosses_are_read_only_when_the_lemmas_give_too_few():
    readings = []
    index = SenseIndex([("bank", "firm"), ("banker", "person")], lambda: readings.append(1) or [("slope", "a bank")])
    assert (search_senses([index], "bank", 2), readings) == (["firm", "person"], [])
    for _ in range(2):
        assert (search_senses([index], "bank", 3), readings) == (["firm", "person", "slope"], [1])
