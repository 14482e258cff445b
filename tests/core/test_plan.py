from tests.core.methods.corpora import inventory, sentence
from wsdcore.inventory import Inventory
from wsdcore.methods.domain.words import Dictionary
from wsdcore.plan import Place, make_plan, tagging_gain
from wsdcore.records import Outcome, Sentence, Token

SENSES = inventory(
    *[("bank", sense, "") for sense in ("money", "shore")],
    *[("bat", sense, "") for sense in ("animal", "club", "wink")],
    ("river", "stream", ""),
)


def plan_of(texts, senses=SENSES, **options):
    text = [sentence(each) if isinstance(each, str) else each for each in texts]
    return make_plan(text, Dictionary.of(senses, text), **options)


def summary(plan):
    return [(word.lemma, word.occurrences, word.senses, word.tagged, len(word.examples)) for word in plan.words]


def test_the_most_frequent_ambiguous_words_come_first_in_all_their_forms():
    texts = ["river river river river bat .", "Bank banks", "a bank"]
    assert summary(plan_of(texts, examples=2)) == [("bank", 3, 2, 0, 2), ("bat", 1, 3, 0, 1)]
    plan = plan_of(texts, words=1)
    assert (summary(plan), plan.ambiguous_words, plan.corpus_words) == ([("bank", 3, 2, 0, 3)], 4, 9)


def test_tags_already_made_count_as_examples():
    (word,) = plan_of(["bank/money", "bank/money", "bank", "bank"], examples=3).words
    assert (word.tagged, len(word.examples)) == (2, 1)
    assert word.examples[0].sentence >= 2
    assert plan_of(["bank/money", "bank/money", "bank"], examples=1).words[0].examples == []


def test_examples_differ_in_form_and_context():
    texts = ["the bank"] * 4 + ["river bank"] * 4 + ["two banks"] * 4
    (word,) = plan_of(texts, examples=3).words
    assert {texts[place.sentence] for place in word.examples} == set(texts)


def test_places_under_way_count_as_examples_and_words_can_be_left_out():
    plan = plan_of(
        ["bank bat bat bat bat", "bank bank"], examples=2, is_under_way=lambda p: p.sentence == 0, left_out=["bat"]
    )
    assert [word.examples for word in plan.words] == [[Place(1, 1)]]


def test_a_word_that_tags_show_to_be_ambiguous_is_planned():
    assert summary(plan_of(["mole/spy", "mole/animal", "mole", "vole vole"])) == [("mole", 3, 2, 2, 1)]


def test_with_no_inventory_any_word_is_planned_that_may_need_a_tag():
    dismissed = Sentence("", (Token("the", outcome=Outcome.NO_TAG), Token("of", upos="ADP")))
    assert summary(plan_of(["the mole , the mole", dismissed], Inventory())) == [("mole", 2, 0, 0, 2)]


def test_an_empty_corpus_has_an_empty_plan():
    assert plan_of([]).words == []


def test_the_gain_of_a_tag_worked_by_hand():
    assert tagging_gain(untagged=40, listed=4, tags=[]) == 30
    assert tagging_gain(untagged=40, listed=4, tags=[3, 1]) == 4
    assert tagging_gain(untagged=40, listed=1, tags=[2]) == 0
    assert tagging_gain(untagged=40, listed=0, tags=[]) == 20
