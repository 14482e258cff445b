from dataclasses import replace

import numpy as np
import pytest

from tests.core.methods.corpora import inventory, senses_of, sentence, suggestions_for
from tests.core.methods.domain.tiny_wordnet import HYPERNYMS, WORDS, wordnet
from wsdcore.errors import WsdError
from wsdcore.inventory import Entry, Inventory, IrregularForm
from wsdcore.methods import Options, TrainingData, create_method
from wsdcore.methods.domain import lists
from wsdcore.methods.domain.components import describe_components, largest_components
from wsdcore.methods.domain.method import LONGEST_CONTEXT
from wsdcore.records import Change, Outcome, Sentence, Token

every_method = pytest.mark.parametrize("name", ["iwsd", "kb", "ws", "ppr"])
DOMAIN = ["bank river", "field river"]
# "spring" is a firm, a stream or a field, and so more polysemous than "bank".
WITH_SPRING = wordnet(words={**WORDS, "spring": "firm stream field"})


def fitted(name, domain=(), background=(), senses=None, **options):
    data = TrainingData([*map(sentence, domain)], [*map(sentence, background)], senses or wordnet())
    return create_method(name, Options(**options)).fit(data)


def score_shares(suggestions):
    """Each sense's share of the scores, recovered from its probability."""
    by_place = lists.zipf(len(suggestions), 2)
    return {
        s.sense: (s.probability - lists.BY_PLACE * place) / lists.BY_SCORE
        for s, place in zip(suggestions, by_place, strict=True)
    }


def test_belongingness_worked_by_hand():
    # Of four words, `shore` has 1/2, `land` 3/2, `place` 7/2 and `entity` 4 under it. Each gets one more, of five.
    model = fitted("iwsd", DOMAIN)
    shore, lender = model.belongingness[model.graph.nodes(["shore", "lender"])]
    assert shore == pytest.approx((1.5 + 2.5 / 2 + 4.5 / 4 + 5 / 8) / 5 / 1.875)
    assert lender == pytest.approx((1.5 + 1.5 / 2 + 1.5 / 4 + 5 / 8) / 5 / 1.875)


def test_equation_1_worked_by_hand():
    model = fitted("iwsd", DOMAIN, ["bank/lender", "bank/lender", "bank/shore river"])
    theta = {"shore": 4.5 / 9.375, "lender": 3.25 / 9.375}
    v = {"lender": (2 + 2 / 3) / 4, "shore": (1 + 1 / 3) / 4}
    # `shore` is in one sentence. So are `stream`, which is in three, and not `field`, which is in one other.
    w_stream, w_field = (1 + 1) / (3 + 100) / 2 / 1, (0 + 1) / (2 + 100) / 1 / 2
    shore = theta["shore"] * v["shore"] + (w_stream + w_field) * v["shore"] * 1
    lender = theta["lender"] * v["lender"]
    assert score_shares(suggestions_for(model, "bank river field", "bank")) == pytest.approx(
        {"lender": lender / (lender + shore), "shore": shore / (lender + shore)}
    )


def test_kb_scores_by_the_two_distances_alone():
    model = fitted("kb", ["bank/lender"] * 3)
    # `shore` has 1/2 from the river and 1 from the land; `lender` has 1 from the firm.
    suggestions = suggestions_for(model, "bank river land firm", "bank")
    assert score_shares(suggestions) == pytest.approx({"shore": 1.5 / 2.5, "lender": 1 / 2.5})
    assert suggestions[0].reason.startswith("related to “land” in this sentence")


@pytest.mark.parametrize("name", ["iwsd", "kb", "ws"])
class TestIteration:
    def test_inventory_order_breaks_ties(self, name):
        assert senses_of(fitted(name), "the bank", "bank") == ["lender", "shore"]

    def test_a_monosemous_word_goes_first_wherever_it_stands(self, name):
        assert senses_of(fitted(name), "bank of a river", "bank")[0] == "shore"

    def test_the_less_polysemous_word_decides_for_the_more(self, name):
        model = fitted(name, senses=wordnet(words={"bank": "shore lender", "spring": "firm entity field"}))
        assert senses_of(model, "spring", "spring")[0] == "firm"
        assert senses_of(model, "spring bank", "spring")[0] == "field"

    def test_a_chosen_sense_is_a_fixed_point(self, name):
        model = fitted(name, senses=WITH_SPRING)
        assert senses_of(model, "spring bank", "bank")[0] == "lender"
        assert senses_of(model, "spring/stream bank", "bank")[0] == "shore"

    def test_a_tag_does_not_come_back_to_its_word_through_another(self, name):
        model = fitted(name, senses=WITH_SPRING)
        assert suggestions_for(model, "spring/stream bank", "spring") == suggestions_for(model, "spring bank", "spring")

    def test_nor_through_the_other_parts_of_its_expression(self, name):
        model = fitted(name)
        assert suggestions_for(model, "bank/shore/x up/shore/x", "bank") == suggestions_for(model, "bank up", "bank")

    @pytest.mark.parametrize("other", [Token("river", outcome=Outcome.NAME), Token("river", upos="DET")])
    def test_a_name_or_a_function_word_is_no_context(self, name, other):
        assert fitted(name).suggest([Sentence("", (Token("bank"), other))])[0][0][0].sense == "lender"


def test_pruning_worked_by_hand():
    # No word here means `place`, and only hypernymy joins, so `stream` stands alone although `shore` is its part.
    model = fitted("kb")
    census = model.dictionary.census([sentence("bank river land field field firm")])
    assert largest_components(model.graph, census) == [["land", "shore", "field"], ["firm", "lender"]]
    assert largest_components(model.graph, census, most=1) == [["land", "shore", "field"]]
    assert describe_components(wordnet(), census)[0][0] == ("field", ["field"], "NOUN", "gloss of field")


def test_kb_prefers_the_kept_components_even_against_the_context():
    suggestions = suggestions_for(fitted("kb", ["bank land"]), "bank firm", "bank")
    assert [(s.sense, s.reason) for s in suggestions] == [
        ("shore", "in one of the domain's largest components"),
        ("lender", "outside the domain's largest components"),
    ]


def test_kb_keeps_five_components_and_falls_back_for_a_word_outside_them():
    hypernyms = {f"top{n}": "" for n in range(7)} | {f"low{n}.{m}": f"top{n}" for n in range(7) for m in range(n + 1)}
    words = {sense: sense for sense in hypernyms} | {"inside": "top1 top2", "outside": "top0 top1"}
    model = fitted("kb", [" ".join(words)], senses=wordnet(hypernyms, words, ()))
    assert senses_of(model, "inside low1.0", "inside") == ["top2", "top1"]
    assert senses_of(model, "outside low1.0", "outside") == ["top1", "top0"]


def test_ws_trusts_a_few_tags_of_the_domain_over_many_general_ones():
    texts = (["bank/shore"], ["bank/lender"] * 20)
    assert senses_of(fitted("iwsd", *texts), "bank firm", "bank")[0] == "lender"
    best = suggestions_for(fitted("ws", *texts), "bank firm", "bank")[0]
    assert (best.sense, best.reason) == ("shore", "tagged so once in this domain")


def test_ws_fixes_frequent_nouns_before_less_polysemous_words():
    assert senses_of(fitted("iwsd", ["spring/stream"], senses=WITH_SPRING), "bank spring", "bank")[0] == "lender"
    assert senses_of(fitted("ws", ["spring/stream"], senses=WITH_SPRING), "bank spring", "bank")[0] == "shore"


def test_ws_uses_general_counts_beyond_the_most_frequent_nouns():
    texts = (["spring spring bank/shore"], ["bank/lender"] * 20, WITH_SPRING)
    assert senses_of(fitted("ws", *texts, frequent_nouns=1), "bank", "bank")[0] == "lender"
    assert senses_of(fitted("ws", *texts, frequent_nouns=2), "bank", "bank")[0] == "shore"


def test_a_first_tag_makes_a_frequent_noun_a_seed_at_once():
    model, change = fitted("ws", ["bank"], ["bank/lender"] * 20), Change(sentence("bank"), 0, (), ("shore",))
    assert senses_of(model, "bank", "bank", [change])[0] == "shore"


def test_a_sense_outside_the_hierarchy_can_win_by_its_tags():
    model = fitted("iwsd", ["bank/added", "bank/added", *["firm"] * 200])
    assert senses_of(model, "bank", "bank")[0] == "added"


def test_pagerank_is_near_the_exact_solution():
    model, names = fitted("ppr"), list(HYPERNYMS)
    links = np.zeros((len(names), len(names)))
    for pair in [*((low, high) for low, high in HYPERNYMS.items() if high), ("shore", "stream")]:
        first, second = map(names.index, pair)
        links[first, second] = links[second, first] = 1
    restart = np.array([{"lender": 0.25, "shore": 0.25, "stream": 0.5}.get(name, 0) for name in names])
    exact = np.linalg.solve(np.eye(len(names)) - 0.85 * links / links.sum(axis=0), 0.15 * restart)
    visits = model.visits([[model.dictionary.read(token) for token in sentence("the bank river river").tokens]])
    assert visits[:-1, 0] == pytest.approx(exact, abs=1e-3)
    assert senses_of(model, "bank river", "bank") == ["shore", "lender"]


@every_method
@pytest.mark.parametrize(("senses", "cause"), [(Inventory(), "no inventory"), (inventory(("a", "1", "")), "has none")])
def test_an_inventory_without_relations_is_refused(name, senses, cause):
    with pytest.raises(WsdError, match=f"relations.*{cause}"):
        fitted(name, DOMAIN, senses=senses)


@every_method
def test_relations_need_not_include_a_hierarchy(name):
    flat = wordnet(dict.fromkeys(HYPERNYMS, ""))
    assert senses_of(fitted(name, DOMAIN, senses=flat), "bank river", "bank")[0] == "shore"


@every_method
def test_words_with_no_lemma_are_found_by_spelling_or_as_irregular(name):
    senses = replace(wordnet(), irregular_forms=[IrregularForm("terra", "land")])
    model = fitted(name, ["banks rivers fields terra"], senses=senses)
    assert set(senses_of(model, "banks", "banks")) == {"lender", "shore"}
    assert senses_of(model, "terra", "terra") == ["land"]
    assert model.forms_of("bank") == ["bank", "banks"]


@every_method
def test_senses_of_another_part_of_speech_come_last(name):
    senses = replace(wordnet(), entries=[Entry("bank", "VERB", "group"), *wordnet().entries])
    (suggestions,) = fitted(name, senses=senses).suggest([Sentence("", (Token("banks", "bank", "NOUN"),))])[0]
    assert [s.sense for s in suggestions][2:] == ["group"]


@every_method
def test_a_very_long_sentence_is_ranked_whole(name):
    (ranking,) = fitted(name).suggest([sentence("bank river , " * LONGEST_CONTEXT + "field")])
    assert [len(suggestions) for suggestions in ranking] == [2, 1, 0] * LONGEST_CONTEXT + [1]
