import io
import os
import random
import shutil

import numpy as np
import pytest

from tests.core.methods.corpora import inventory, sentence, suggestions_for
from tests.encoders import plain_forward, tiny_encoder
from wsdcore.encoder import DEFAULT_ENCODER, EncoderError
from wsdcore.encoder.compute import encode_missing
from wsdcore.encoder.files import download, download_size
from wsdcore.encoder.model import Encoder
from wsdcore.encoder.store import VectorStore
from wsdcore.methods import TrainingData, create_method
from wsdcore.records import Change, Outcome, Sentence, Token
from wsdcore.snapshot import load_model, save_model

needs_download = pytest.mark.skipif(
    not os.environ.get("ALL_TESTS"), reason="downloads 480 MB; set ALL_TESTS=1 to run it"
)
BANK = inventory(("bank", "money", "a firm that lends money"), ("bank", "shore", "the land beside a river"))


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return tiny_encoder(tmp_path_factory.mktemp("encoders") / "tiny")


@pytest.mark.parametrize(("model_type", "first_position"), [("bert", 0), ("xlm-roberta", 2)])
def test_a_word_is_the_mean_of_its_pieces_in_the_plain_network(tmp_path, model_type, first_position):
    folder = tiny_encoder(tmp_path / "model", model_type)
    encoder = Encoder(folder)
    states = plain_forward(folder, encoder.tokenizer.encode("a bank is").ids, first_position)
    expected = [states[1], states[2], states[3:5].mean(axis=0)]
    assert encoder.encode([("a", "bank", "is")])[0] == pytest.approx(np.array(expected), abs=0.01)


def test_every_part_of_a_long_or_odd_text_gets_a_vector_whatever_the_batch(tiny):
    texts = [("bank", "abc") * 60, ("x" * 90, "\u200b", "नदी"), ("a", "b"), ("c", "d")]
    encoder = Encoder(tiny)
    together = encoder.encode(texts)
    assert [len(rows) for rows in together] == [120, 3, 2, 2]
    for text, rows in zip(texts, together, strict=True):
        assert encoder.encode([text])[0] == pytest.approx(rows, abs=0.01)


def test_a_folder_that_is_no_encoder_is_refused_with_the_cause(tmp_path):
    with pytest.raises(EncoderError, match=r"has no config\.json"):
        download(str(tmp_path))
    with pytest.raises(EncoderError, match="neither a folder nor"):
        download(str(tmp_path / "absent"))
    with pytest.raises(EncoderError, match="gpt2 model, not of the BERT"):
        Encoder(tiny_encoder(tmp_path / "other", "gpt2"))


def test_vectors_are_computed_once_and_other_readers_see_them(tiny, tmp_path):
    reader, writer = VectorStore(tmp_path, str(tiny)), VectorStore(tmp_path, str(tiny))
    texts, shares = [("a", "bank"), ("b",), ("a", "bank"), ()], []
    assert reader.get(texts[:1]) == [None]
    assert download_size(str(tiny)) == 0
    assert encode_missing(writer, texts, shares.append) == 2
    assert (encode_missing(writer, texts), shares) == (0, [1])
    assert (reader.get(texts)[0] == Encoder(tiny).encode(texts[:1])[0]).all()
    assert VectorStore(tmp_path, "another/encoder").get(texts[:1]) == [None]


def test_damaged_vectors_are_missing_and_get_computed_again(tiny, tmp_path):
    store, texts = VectorStore(tmp_path, str(tiny)), [("a", "bank")]
    encode_missing(store, texts)
    next(store.folder.glob("*.vectors")).write_bytes(b"short")
    assert store.get(texts) == [None]
    assert encode_missing(store, texts) == 1
    assert store.get(texts)[0].shape == (2, 24)


def fitted(store, data):
    model = create_method("combined", vectors=store)
    encode_missing(store, model.texts_to_encode(data))
    return model.fit(data)


def test_combined_uses_vectors_and_does_without_those_that_are_gone(tiny, tmp_path):
    store, asked = VectorStore(tmp_path, str(tiny)), "my bank is shut"
    texts = ["the bank/money lent it", "a river bank/shore", "no bank/shore at all", asked]
    model, file = fitted(store, TrainingData(list(map(sentence, texts)), inventory=BANK)), io.BytesIO()
    save_model(model, file)
    with_vectors = suggestions_for(model, asked, "bank")
    assert suggestions_for(load_model(file, store), asked, "bank") == with_vectors
    without = suggestions_for(load_model(file), asked, "bank")
    assert without != with_vectors
    assert {suggestion.sense for suggestion in without} == {"money", "shore"}
    shutil.rmtree(store.folder)
    assert suggestions_for(model, asked, "bank") == without


def test_undoing_a_tag_takes_its_vector_away_too(tiny, tmp_path):
    tagged = sentence("a quokka/animal smiled")
    data = TrainingData([tagged, sentence("the bank/money lent it"), sentence("a wombat smiled")])
    model = fitted(VectorStore(tmp_path, str(tiny)), data)
    after = suggestions_for(model, "a wombat smiled", "wombat", [Change(tagged, 1, ("animal",), ())])
    assert [suggestion.sense for suggestion in after] == ["money"]


@needs_download
def test_the_real_encoder_gives_the_vectors_of_the_reference_implementation():
    # The first coordinates by transformers on PyTorch: the mean over a word's pieces and the last four layers.
    expected = [[0.256, -0.102, 0.404, 0.9], [-0.138, 0.069, -0.775, 0.285], [0.145, 0.07, -0.276, 0.887]]
    (rows,) = Encoder(download(DEFAULT_ENCODER)).encode([("सोना", "महँगा", "है")])
    assert rows[:, :4] == pytest.approx(np.array(expected), abs=0.003)


@needs_download
def test_the_real_encoder_tells_senses_apart_by_their_glosses_with_no_tags(tmp_path):
    texts = {"money": "The bank lends cash to its customers", "shore": "We fished from the muddy bank of the stream"}
    data = TrainingData(list(map(sentence, texts.values())), inventory=BANK)
    model = fitted(VectorStore(tmp_path, DEFAULT_ENCODER), data)
    assert [suggestions_for(model, text, "bank")[0].sense for text in texts.values()] == list(texts)


@pytest.mark.parametrize("seed", range(25))
def test_odd_corpora_and_changes_give_sound_lists(tiny, tmp_path, seed):
    chance = random.Random(seed)
    forms = ["bank", "banks", "Bank", "a", "river bank", "-", "।", "किताबें", "\u200b", "7", "x" * 300, "\u0301", "한국"]

    def senses():
        return tuple(chance.sample(["money", "shore", "bare", "new"], chance.choice([0, 1, 1, 2])))

    def token():
        outcome, expression = chance.choice([None, None, *Outcome]), chance.choice(["", "", "", "x"])
        analysis = chance.choice(["", "bank", "?"]), chance.choice(["", "NOUN"])
        return Token(chance.choice(forms), *analysis, senses(), outcome, expression)

    def corpus():
        lengths = chance.choice([[], [1], [0, 3], [150], [4] * 40])
        return [Sentence(str(n), tuple(token() for _ in range(size)), str(n // 9)) for n, size in enumerate(lengths)]

    listed = chance.choice([BANK, inventory(), inventory(("river bank", "shore", ""))])
    data, text = TrainingData(corpus(), corpus(), listed), corpus()
    model = fitted(VectorStore(tmp_path, str(tiny)), data) if seed % 3 else create_method("combined").fit(data)
    changes = [Change(s, 0, s.tokens[0].senses, senses()) for s in [*data.sentences, *text] if s.tokens]
    for ranking in model.suggest([*text, *data.sentences], changes):
        assert all(0 <= sum(s.probability for s in word) <= 1.001 and all(s.reason for s in word) for word in ranking)
