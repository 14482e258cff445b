"""What every method promises."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import orjson
import pytest

from tests.core.methods.corpora import inventory, senses_of, sentence
from wsdcore.errors import SnapshotError, WsdError
from wsdcore.inventory import HYPERNYM, Relation
from wsdcore.methods import METHODS, TrainingData, create_method
from wsdcore.records import Change, Outcome, Sentence, Token
from wsdcore.snapshot import load_model, save_model

FLAT = inventory(
    ("bank", "money", "a firm that lends money"),
    ("bank", "shore", "the land beside a river"),
    ("river", "stream", "flowing water"),
    ("सोना", "gold", "एक पीली धातु"),
    ("सोना", "sleep", "नींद लेना"),
    ("thing", "thing", "anything at all"),
)
INVENTORY = replace(
    FLAT,
    senses={
        name: sense._replace(relations=(Relation(HYPERNYM, "thing"),) if name != "thing" else ())
        for name, sense in FLAT.senses.items()
    },
)
TAGGED = [
    sentence("the bank/money lent it ."),
    sentence("a bank/money failed"),
    sentence("the river/stream bank/shore eroded"),
    sentence("सोना/gold महँगा है ।"),
    sentence("he kicked/die/x the/die/x bucket/die/x"),
    Sentence("outcome", (Token("bank", outcome=Outcome.NO_SENSE), Token("Ganga", outcome=Outcome.NAME))),
]
TEXT = [sentence("the bank lent it ."), sentence("मुझे सोना है ।"), sentence("river bank"), Sentence("empty", ())]
DATA = TrainingData([*TAGGED, *TEXT[:2]], [sentence("my bank/money closed")], INVENTORY)

every_method = pytest.mark.parametrize("name", METHODS)
every_learner = pytest.mark.parametrize("name", [name for name, method in METHODS.items() if method.learns])


def saved(model):
    file = io.BytesIO()
    save_model(model, file)
    return file.getvalue()


def rounded(rankings):
    return [[[(s.sense, pytest.approx(s.probability, abs=1e-4), s.reason) for s in w] for w in r] for r in rankings]


@every_method
def test_lists_are_well_formed(name):
    rankings = create_method(name).fit(DATA).suggest(TEXT)
    assert [len(ranking) for ranking in rankings] == [len(text.tokens) for text in TEXT]
    assert {s.sense for s in rankings[0][1]} >= {"money"}
    assert rankings[0][4] == []
    for suggestions in (suggestions for ranking in rankings for suggestions in ranking):
        shares = [s.probability for s in suggestions]
        assert shares == sorted(shares, reverse=True)
        assert sum(shares) <= 1.0001
        assert len({s.sense for s in suggestions}) == len(suggestions)
        assert all(s.reason and type(s.probability) is float and s.probability >= 0 for s in suggestions)


@every_method
def test_fitting_twice_gives_the_same_bytes_and_ends_its_progress(name):
    shares = []
    assert saved(create_method(name).fit(DATA, shares.append)) == saved(create_method(name).fit(DATA))
    assert shares == sorted(shares)
    assert shares[-1] == 1


@every_method
@pytest.mark.parametrize("data", [TrainingData(), TrainingData(TEXT), TrainingData(inventory=INVENTORY)])
def test_it_works_with_no_tags(name, data):
    try:
        model = load_model(io.BytesIO(saved(create_method(name).fit(data))))
    except WsdError as error:  # a method that needs relations may refuse, if it says why
        assert "relations" in str(error)
        assert not data.inventory.senses
        return
    assert model.suggest([]) == []
    assert {s.sense for s in model.suggest(TEXT)[0][1]} <= set(data.inventory.senses)


@every_method
def test_a_loaded_model_answers_the_same(name):
    model = create_method(name).fit(DATA)
    assert load_model(io.BytesIO(saved(model))).suggest(TEXT) == model.suggest(TEXT)


@every_method
def test_answers_do_not_depend_on_the_batch_or_on_other_threads(name):
    model = create_method(name).fit(DATA)
    with ThreadPoolExecutor(4) as pool:
        singly = list(pool.map(lambda text: model.suggest([text])[0], TEXT * 5))
    assert singly == rounded(model.suggest(TEXT)) * 5


@every_method
def test_a_word_asked_for_alone_gets_the_same_list(name):
    model = create_method(name).fit(DATA)
    every = [found for ranking in rounded(model.suggest(TEXT)) for found in ranking]
    for place, expected in enumerate(every):
        rankings = model.suggest_at(TEXT, [other == place for other in range(len(every))])
        assert [found for ranking in rankings for found in ranking][place] == expected


@every_method
def test_a_tag_on_the_asked_sentence_does_not_inform_its_own_token(name):
    model = create_method(name).fit(DATA)
    plain, tagged = sentence("one bank here"), replace(sentence("one bank/shore here"), id="one bank here")
    assert model.suggest([tagged])[0][1] == model.suggest([plain])[0][1]


@every_learner
def test_a_new_tag_counts_at_once_even_for_a_new_word_and_sense(name):
    model = create_method(name).fit(DATA)
    before = saved(model)
    change = Change(sentence("a quokka smiled"), 1, (), ("animal",))
    assert senses_of(model, "the quokka left", "quokka", [change])[0] == "animal"
    assert "animal" not in senses_of(model, "the quokka left", "quokka")
    assert saved(model) == before


@every_learner
def test_an_undo_takes_the_evidence_away(name):
    tagged = sentence("a quokka/animal smiled")
    model = create_method(name).fit(replace(DATA, sentences=[*DATA.sentences, tagged]))
    assert senses_of(model, "a quokka smiled", "quokka")[0] == "animal"
    assert "animal" not in senses_of(model, "a quokka smiled", "quokka", [Change(tagged, 1, ("animal",), ())])


@pytest.mark.parametrize("name", ["combined", "cbl", "mfs"])
def test_retagging_changes_the_first_suggestion(name):
    model = create_method(name).fit(replace(DATA, background=()))
    changes = [Change(text, 1, ("money",), ("shore",)) for text in TAGGED[:2]]
    assert senses_of(model, "the bank lent it .", "bank")[0] == "money"
    assert senses_of(model, "the bank lent it .", "bank", changes)[0] == "shore"


@every_method
def test_an_expression_does_not_teach_that_its_word_alone_means_it(name):
    model = create_method(name).fit(DATA)
    change = Change(sentence("a red/herring/x herring/herring/x"), 1, (), ("herring",))
    assert "die" not in senses_of(model, "fill my bucket", "bucket")
    assert "herring" not in senses_of(model, "a red car", "red", [change])


def test_an_unknown_method_is_refused_with_the_known_ones():
    with pytest.raises(WsdError, match="cbl"):
        create_method("oracle")


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda good: good[:-40], lambda good: good[:900] + b"\xff\xfe" + good[902:]]
)
def test_a_damaged_snapshot_is_refused(damage):
    with pytest.raises(SnapshotError, match="damaged"):
        load_model(io.BytesIO(damage(saved(create_method("cbl").fit(DATA)))))


def test_a_snapshot_of_another_version_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("model.json", orjson.dumps({"version": -1}))
    with pytest.raises(SnapshotError, match="another version"):
        load_model(file)
