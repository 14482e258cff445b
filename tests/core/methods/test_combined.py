import random

import numpy as np
import pytest

from tests.core.methods.corpora import inventory, senses_of, sentence, suggestions_for
from wsdcore.errors import FormatError
from wsdcore.inventory import IrregularForm
from wsdcore.methods import TrainingData, create_method
from wsdcore.methods.combined import evidence
from wsdcore.methods.combined.alignment import align
from wsdcore.methods.combined.codes import mix
from wsdcore.methods.combined.course import Course
from wsdcore.methods.combined.lexicon import Entries
from wsdcore.methods.combined.network import Lessons, Network, Schedule
from wsdcore.methods.combined.order import honest_order
from wsdcore.methods.combined.starting import SHIPPED, load_weights
from wsdcore.methods.combined.vectors import WORD_MEAN, Basis, Space, pack, unpack
from wsdcore.records import Change, Outcome, Sentence, Token

WORDS = inventory(
    ("किताब", "book", "पढ़ने की वस्तु"),
    ("किनारा", "edge", "छोर"),
    ("soma", "read", "kutazama maandishi"),
    ("go", "move", "change place"),
    ("carry", "bear", "hold while moving"),
    ("carry out", "perform", "put into effect"),
    ("bank", "money", "a firm that lends money"),
    ("bank", "shore", "the land beside a river"),
    irregular_forms=[IrregularForm("went", "go")],
)


def fit(*texts, background=(), listed=WORDS):
    data = TrainingData(list(map(sentence, texts)), list(map(sentence, background)), listed)
    return create_method("combined").fit(data)


@pytest.mark.parametrize(
    ("text", "form", "sense", "reason"),
    [
        ("मैंने किताबें पढ़ीं", "किताबें", "book", "looks like a form of किताब"),
        ("watoto walisoma jana", "walisoma", "read", "looks like a form of soma"),
        ("she went home", "went", "move", "an irregular form of go"),
        ("two banks=bnak closed", "banks", "money", "looks like a form of bank"),
        ("a bank", "bank", "money", "sense 1 in the inventory"),
        ("they carried=carry out tests", "out", "perform", "part of the expression “carry out”"),
    ],
)
def test_a_word_finds_its_senses_with_no_tags(text, form, sense, reason):
    first = suggestions_for(fit(text), text, form)[0]
    assert (first.sense, first.reason) == (sense, reason)


def test_with_no_inventory_a_form_takes_the_senses_of_its_relatives():
    model = fit("एक किताब/book", "नदी का किनारा/edge", listed=inventory())
    first = suggestions_for(model, "दो किताबें", "किताबें")[0]
    assert (first.sense, first.reason) == ("book", "looks related to किताब, which was tagged so")


@pytest.mark.parametrize(("tagged", "asked"), [("sorted_out", "sorting_out"), ("hand-made", "handmade")])
def test_a_word_of_several_parts_is_found_however_it_is_inflected_or_joined(tagged, asked):
    model = fit(f"we {tagged}/right it", "a sorrow/wrong", "my handle/wrong", listed=inventory())
    assert senses_of(model, f"{asked} things", asked)[0] == "right"


def test_with_no_inventory_a_new_word_takes_the_senses_tagged_between_its_neighbours():
    model = fit("a huge/big house", "a vast/big house", listed=inventory())
    assert senses_of(model, "a giant house", "giant") == ["big"]


def test_a_neighbour_outweighs_the_count_and_is_named():
    money = [f"{word} bank/money {word}s" for word in ("loan", "fund", "debt", "cash", "city")]
    shore = [f"river bank/shore {word}" for word in ("mud", "reed", "path", "side")]
    first = suggestions_for(fit(*money, *shore), "river bank flooded", "bank")[0]
    assert (first.sense, first.reason) == ("shore", "tagged so 4 of 4 times after “river”")


def test_the_domains_tags_outweigh_as_many_from_the_background():
    money, shore = ([f"{n} bank/{sense} {n}" for n in range(4)] for sense in ("money", "shore"))
    own = [sentence(text, "earlier") for text in shore]
    model = create_method("combined").fit(TrainingData(own, list(map(sentence, money)), WORDS))
    assert senses_of(model, "the bank", "bank")[0] == "shore"


def test_a_tagged_expression_is_suggested_where_its_parts_meet_again():
    tagged = sentence("he kicked/die/x the/die/x bucket/die/x")
    changes = [Change(tagged, position, (), ("die",)) for position in (1, 2, 3)]
    assert "die" in senses_of(fit(), "she kicked the bucket too", "bucket", changes)
    assert "die" in senses_of(fit(tagged.id), "she kicked the bucket too", "kicked")
    assert "die" not in senses_of(fit(tagged.id), "she kicked the ball", "kicked")


def test_a_tag_on_one_form_reaches_the_lemmas_other_forms_at_once():
    model, changes = fit("two banks"), [Change(sentence(f"{n} bank"), 1, (), ("shore",)) for n in range(3)]
    assert senses_of(model, "two banks", "banks")[0] == "money"
    assert senses_of(model, "two banks", "banks", changes)[0] == "shore"


def test_the_forms_of_a_lemma_are_those_of_the_text():
    model = fit("banks and a bank", "she went", "किताबें किताबों किनारे")
    assert model.forms_of("Bank") == ["bank", "banks"]
    assert model.forms_of("go") == ["go", "went"]
    assert model.forms_of("किताब") == ["किताब", "किताबें", "किताबों"]


def corpus_of_coin_flips(size, outcome_share=0.0):
    chance = random.Random(0)

    def bank():
        if chance.random() < outcome_share:
            return Token("bank", outcome=Outcome.NO_SENSE)
        return Token("bank", senses=(chance.choice(["money", "shore"]),))

    return [Sentence(str(n), (Token(f"{n}a"), bank(), Token(f"{n}b"))) for n in range(size)]


def test_no_lesson_sees_its_own_tag():
    course = Course.of(TrainingData(corpus_of_coin_flips(60), inventory=WORDS))
    lessons = Lessons.joined(list(course.lessons(1000, np.random.default_rng(0))))
    assert len(lessons.sizes) == 60
    assert not lessons.features[:, lessons.names.index("context_lists.trigram_count")].any()
    assert lessons.features[:, lessons.names.index("counts.form_count")].all()


def test_outcomes_teach_that_none_of_the_senses_may_fit():
    def total(share):
        model = create_method("combined").fit(TrainingData(corpus_of_coin_flips(3000, share), inventory=WORDS))
        return sum(suggestion.probability for suggestion in suggestions_for(model, "1x bank 1y", "bank"))

    assert total(0) > 0.95
    assert 0.35 < total(0.5) < 0.75


def test_a_new_kind_of_evidence_needs_no_new_starting_weights(monkeypatch):
    before = suggestions_for(fit(), "a bank", "bank")
    monkeypatch.setitem(evidence.EVIDENCE, "parity", lambda rows: {"odd": rows.sense % 2})
    assert suggestions_for(fit(), "a bank", "bank") == before
    model = create_method("combined").fit(TrainingData(corpus_of_coin_flips(200), inventory=WORDS))
    assert model.network.layers["weights0"][model.network.names.index("parity.odd")].any()


def test_the_network_learns_the_true_probabilities():
    chance = np.random.default_rng(0)
    marked = np.tile([1, 0], 4000)
    right = chance.choice(3, 4000, p=[0.6, 0.3, 0.1]).repeat(2) == 1 - marked
    lessons = Lessons(["marked"], marked[:, None].astype(np.float32), right, np.full(4000, 2), np.ones(4000))
    network = Network.untrained(lessons, chance).trained(lessons, Schedule(300, 0.01), chance)
    assert network.probabilities({"marked": marked[:2]}, np.array([2])) == pytest.approx([0.6, 0.3], abs=0.03)


def test_only_an_order_that_gives_the_tags_away_is_disturbed():
    senses = np.arange(1000)
    entries, chance = Entries(senses // 2, senses, senses * 0, senses % 2, senses % 2), np.random.default_rng(0)
    independent, counted, unknown = senses % 2 == senses // 2 % 2, senses % 2 == 0, np.zeros(1000)
    assert honest_order(entries, independent * 1.0, unknown, chance) is entries
    places = honest_order(entries, counted * 1.0, unknown, chance).place_in_upos
    assert (places[::2] + places[1::2] == 1).all()
    assert 0.65 < (places[counted] == 0).mean() < 0.8


def test_a_few_tags_show_what_the_inventorys_order_is_worth():
    listed = inventory(*((f"w{word}", f"{word}.{place}", "") for word in range(41) for place in range(3)))

    def chance_of_first(place_of):
        model = fit(*(f"w{word}=w{word}/{word}.{place_of(word)}" for word in range(40)), listed=listed)
        return {each.sense: each.probability for each in suggestions_for(model, "w40=w40", "w40")}["40.0"]

    assert chance_of_first(lambda word: 0) > chance_of_first(lambda word: word % 3) + 0.05


@pytest.mark.parametrize(("keeps_to_one_sense", "least", "most"), [(True, 0.5, 1), (False, 16, 256)])
def test_the_tags_show_whether_a_word_keeps_its_sense_within_a_document(keeps_to_one_sense, least, most):
    chance = random.Random(0)
    senses = {(d, n): d % 2 if keeps_to_one_sense else chance.randrange(2) for d in range(60) for n in range(8)}
    texts = [sentence(f"{n} bank/{('money', 'shore')[sense]}", str(d)) for (d, n), sense in senses.items()]
    assert least <= Course.of(TrainingData(texts, inventory=WORDS)).memory().concentration <= most


def test_a_documents_theme_speaks_for_the_sense_that_it_describes():
    themes = {"shore": "the river runs", "money": "the firm lends money"}
    texts = [sentence(f"{text} {n}", name) for name, text in themes.items() for n in range(12)]
    asked = [sentence("a bank", name) for name in themes]
    model = create_method("combined").fit(TrainingData([*texts, *asked], inventory=WORDS))
    by_river, by_firm = ({each.sense: each.probability for each in lists[1]} for lists in model.suggest(asked))
    assert by_river["shore"] > by_firm["shore"] + 0.05


def test_untagged_words_show_how_uses_go_with_descriptions():
    lemmas, width, chance = 400, 16, np.random.default_rng(0)
    listed = inventory(*((f"w{sense // 2}", str(sense), "") for sense in range(2 * lemmas)))
    lexicon = Course.of(TrainingData([], inventory=listed)).base.lexicon
    glosses, turn = pack(chance.normal(size=(2 * lemmas + 1, width))), np.linalg.qr(chance.normal(size=(width,) * 2))[0]
    meant = chance.integers(2, size=lemmas)
    uses = pack(unpack(glosses[1 + 2 * np.arange(lemmas) + meant]) @ turn)
    codes, basis = mix(lexicon.lemma_codes, WORD_MEAN), Basis(np.zeros(width), np.eye(width))
    means = np.vstack([uses[:1] * 0, uses[codes.argsort()]])
    space = Space("", basis, np.arange(1, 2 * lemmas + 1), glosses * 0, glosses, glosses[:0], np.sort(codes), means)

    def share_found(views):
        return (np.vecdot(views[:, None], unpack(glosses[1:]).reshape(lemmas, 2, -1)).argmax(axis=1) == meant).mean()

    assert share_found(unpack(uses)) < 0.6
    assert share_found((unpack(uses) @ align(lexicon, space))[:, width:]) > 0.95


def test_with_no_inventory_a_few_agreeing_tags_leave_room_for_another_sense():
    model = fit(*["a bank/money"] * 8, listed=inventory())
    assert 0.6 < suggestions_for(model, "a bank", "bank")[0].probability < 0.901


def test_weights_fitted_for_other_evidence_are_refused(tmp_path):
    with np.load(SHIPPED) as shipped:
        np.savez(tmp_path / "old.npz", **{name: values for name, values in shipped.items() if name != "version"})
    with pytest.raises(FormatError, match="wsd refit` again"):
        load_weights(tmp_path / "old.npz")


def test_with_no_tags_and_no_vectors_the_inventorys_order_holds():
    glosses = ["x", "a long and very wordy gloss of this thing", "thing", "some other gloss", "y z"]
    model = fit(listed=inventory(*(("word", str(number), gloss) for number, gloss in enumerate(glosses))))
    assert senses_of(model, "a word", "word")[:2] == ["0", "1"]
