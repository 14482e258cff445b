"""Real files, each against a count made by a regular expression and none of our readers."""

import re
from pathlib import Path

import pytest

from wsdcore.formats import read_corpus, read_inventory

SHARED = Path(__file__).parents[4] / "shared"
SAMPLES = SHARED / "samples"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the shared samples are absent")


def count(pattern, path):
    files = path.iterdir() if path.is_dir() else [path]
    return sum(len(re.findall(pattern, file.read_text(encoding="utf-8"), re.MULTILINE)) for file in files)


@pytest.fixture(scope="module")
def wordnet():
    return read_inventory(SHARED / "data/wordnet-3.0.tar.xz")


@pytest.mark.parametrize(
    ("name", "sentence", "token", "tag"),
    [
        ("cfilt", r"ctx_\d+", r"#w\d+#", r"#w\d+#[1-9]"),
        ("elexis/elexis-wsd-sl_corpus.conllu", r"^# sent_id", r"^\d+\t", r"WSD=(?!non-content-word|sense-not-found)"),
        ("naf", r'sent="(\d+)"(?!.*\n.*sent="\1")', r"<wf ", r'reftype="sense"'),
        ("semcor", r"<s snum", r"<wf |<punc>", r"lexsn="),
        ("unified-xml", r"<sentence ", r"<wf |<instance ", r"^d\d+\.s"),
        ("webanno", r"^#Text=", r"^\d+-\d+\t", r"^\d+-\d+\t\S+\t\S+\t[A-Za-z]"),
    ],
)
def test_a_corpus(name, sentence, token, tag):
    sentences = list(read_corpus(SAMPLES / name))
    tokens = [token for sentence in sentences for token in sentence.tokens]
    found = len(sentences), len(tokens), sum(bool(token.senses) for token in tokens)
    assert found == tuple(count(pattern, SAMPLES / name) for pattern in (sentence, token, tag))


@pytest.mark.parametrize(
    ("name", "entry"),
    [
        ("elexis/elexis-wsd-sl_sense-inventory.tsv", r"^(?!lemma\t).+"),
        ("omw", r"\thin:lemma\t"),
        ("wn-lmf", r'<Sense id="example'),
    ],
)
def test_an_inventory(name, entry):
    assert len(read_inventory(SAMPLES / name).entries) == count(entry, SAMPLES / name)


def test_wordnet_has_its_published_size(wordnet):
    assert (len(wordnet.senses), len(wordnet.entries), len(wordnet.aliases)) == (117_659, 206_941, 206_941)
    assert next(entry.sense for entry in wordnet.entries_by_key["be"] if entry.upos == "VERB") == "02604760-v"


@pytest.mark.parametrize(("name", "tagged"), [("naf", 368), ("unified-xml", 2282)])
def test_english_tags_resolve_in_wordnet(wordnet, name, tagged):
    tags = [token.senses for sentence in read_corpus(SAMPLES / name) for token in sentence.tokens if token.senses]
    assert sum(all(wordnet.resolve(sense) in wordnet.senses for sense in senses) for senses in tags) == tagged
