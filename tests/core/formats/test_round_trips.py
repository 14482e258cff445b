"""What is written reads back the same, apart from what the format's losses own up to."""

from collections import Counter
from dataclasses import replace

import conllu
import pytest
import wn.lmf
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wsdcore.formats import (
    CORPUS_FORMATS,
    INVENTORY_FORMATS,
    counting_features,
    inventory_features,
    losses,
    write_corpus,
    write_inventory,
)
from wsdcore.formats.analysis import with_model_tag
from wsdcore.formats.expressions import expressions_in
from wsdcore.formats.features import Feature
from wsdcore.inventory import Entry, Inventory, IrregularForm, Relation, Sense
from wsdcore.records import Answer, Outcome, Sentence, Suggestion, Token
from wsdcore.text import join_tokens

CORPUS_WRITERS = [name for name, format in CORPUS_FORMATS.items() if format.write]
INVENTORY_WRITERS = [name for name, format in INVENTORY_FORMATS.items() if format.write]
SEEDED = settings(
    derandomize=True, max_examples=60, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def sentence(sentence_id, tokens, document="कथा"):
    return Sentence(sentence_id, tuple(tokens), document, join_tokens(tokens))


HARD = [
    sentence(
        "s1",
        [
            Token("😊", upos="SYM"),
            Token("\u095bरा", "ज़रा", "ADV", ("007", "a b|c;d")),
            Token("ज\u093cरा", senses=("dog%1:05:00::",)),
            Token("ध्यान", senses=("9",), expression="m1"),
            Token("क्\u200dष", outcome=Outcome.NAME),
            Token("दो", senses=("9",), expression="m1", space_after=""),
            Token("#"),
        ],
    ),
    sentence("s2", [Token(f"={outcome}", outcome=outcome) for outcome in Outcome], "other"),
]

pieces = st.sampled_from([*"ab1#|;,_*[]\\\"'<&=-/ ", "->", "\\s", "क्\u200d", "\u095b", "😊", "\u2028"])
names = (
    st.lists(pieces, min_size=1, max_size=4).map(lambda parts: "".join(parts).strip()).filter(lambda s: s.strip("_"))
)
tags = st.tuples(st.lists(names, max_size=3, unique=True).map(tuple), st.none()) | st.tuples(
    st.just(()), st.sampled_from(Outcome)
)
tokens = st.builds(
    lambda form, lemma, upos, tag, expression, space: Token(form, lemma, upos, *tag, expression, space),
    names,
    st.just("") | names,
    st.sampled_from(["", "NOUN", "ADV", "PRON"]),
    tags,
    st.sampled_from(["", "", "m1", "m 2"]),
    st.sampled_from([" ", " ", "", "  "]),
)
corpora = st.lists(st.lists(tokens, min_size=1, max_size=6), min_size=1, max_size=3).map(
    lambda rows: [sentence(f"s{number}", row) for number, row in enumerate(rows)]
)


def held(sentences, format):
    """All that the format claims to hold."""
    lacks = CORPUS_FORMATS[format].lacks

    def unless(feature, value):
        return None if feature in lacks else value

    return [
        (
            [(token.form, token.lemma, unless(Feature.FINE_UPOS, token.upos)) for token in s.tokens],
            [token.senses[: 1 if Feature.SEVERAL_SENSES in lacks else None] for token in s.tokens],
            unless(Feature.OUTCOMES, [token.outcome for token in s.tokens]),
            unless(Feature.EXPRESSIONS, list(expressions_in(s.tokens).values())),
            unless(Feature.SPACING, (s.text, join_tokens(s.tokens))),
            unless(Feature.SENTENCE_IDS, s.id),
            unless(Feature.DOCUMENTS, s.document),
        )
        for s in sentences
    ]


def written(sentences, format):
    return b"".join(write_corpus(sentences, format))


@pytest.mark.parametrize("format", CORPUS_WRITERS)
def test_hard_cases(corpus_of, format):
    assert held(corpus_of(written(HARD, format)), format) == held(HARD, format)


@pytest.mark.parametrize("format", CORPUS_WRITERS)
@SEEDED
@given(corpora)
def test_any_corpus(corpus_of, format, sentences):
    assert held(corpus_of(written(sentences, format)), format) == held(sentences, format)


def test_the_conllu_package_reads_ours():
    first, second = conllu.parse(written(HARD, "conllu").decode())
    assert [token["form"] for token in first] == [token.form for token in HARD[0].tokens]
    assert first[5]["misc"] == {"SpaceAfter": "No", "WSD": "9", "MWE": "m1"}
    assert second.metadata["newdoc id"] == "other"


@pytest.mark.parametrize("format", [name for name in CORPUS_WRITERS if CORPUS_FORMATS[name].marks_model_tags])
def test_the_models_tags_are_marked_and_never_read_as_tags(corpus_of, format):
    guessed = with_model_tag(Token("bank"), Suggestion("shore", 0.93, ""))
    content = written([sentence("s1", [guessed, Token("boat", senses=("7",))])], format)
    assert all(part in content for part in (b"shore", b"model", b"0.93"))
    assert corpus_of(content)[0].tokens == (Token("bank"), Token("boat", senses=("7",)))


def test_json_lines_keep_answers_and_every_column(corpus_of):
    [parsed] = corpus_of("# note = x\n1-2\tab" + "\t_" * 8 + "\n1\ta\t_\t_\tX\tN=1\t0\troot\t_\tK=v\n2\tb" + "\t_" * 8)
    answered = replace(parsed, answers=(Answer("annotator", (0, 1), ("9",), None, "bulk", {"rank": 2}),))
    assert corpus_of(written([answered], "jsonl")) == [answered]


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("jsonl", {}),
        ("conllu", {}),
        ("webanno", {"documents": 2}),
        ("unified", {"outcomes": 6, "expressions": 1, "spacing": 1}),
        (
            "cfilt",
            {"several-senses": 1, "outcomes": 6, "expressions": 1, "fine-upos": 1, "spacing": 1}
            | {"documents": 2, "sentence-ids": 2},
        ),
    ],
)
def test_losses_are_counted(format, expected):
    features = Counter()
    assert list(counting_features(HARD, features)) == HARD
    assert {loss.feature: loss.number for loss in losses(features, CORPUS_FORMATS[format].lacks)} == expected


@pytest.mark.parametrize("format", CORPUS_WRITERS)
def test_writing_streams(format):
    sentences = (sentence(f"s{number}", [Token(f"{number * 7919}")]) for number in range(100_000))
    next(write_corpus(sentences, format))
    assert next(sentences, None)


INVENTORY = Inventory(
    {
        "007": Sense("007", "NOUN", '"a" <metal> & more', ("a | b", "c"), (Relation("hypernym", "क ख.1"),)),
        "क ख.1": Sense("क ख.1", "PRON", "", (), (Relation("derivation", "007"),)),
        "bare": Sense("bare"),
    },
    [Entry("gold leaf", "NOUN", "007"), Entry("सोना", "PRON", "क ख.1")],
    [IrregularForm("gold leaves", "gold leaf", "NOUN")],
    {"gold_leaf%1:27:00::": "007", "i12": "007"},
)


@pytest.mark.parametrize("format", INVENTORY_WRITERS)
def test_an_inventory(inventory_of, format):
    assert losses(inventory_features(INVENTORY), INVENTORY_FORMATS[format].lacks) == []
    assert inventory_of(b"".join(write_inventory(INVENTORY, format))) == INVENTORY


@pytest.mark.parametrize("format", INVENTORY_WRITERS)
@SEEDED
@given(st.dictionaries(names, st.tuples(names, names, names), min_size=1, max_size=4))
def test_any_inventory(inventory_of, format, rows):
    senses = {name: Sense(name, "NOUN", gloss, (example,)) for name, (_, gloss, example) in rows.items()}
    entries = [Entry(lemma, "NOUN", name) for name, (lemma, _, _) in rows.items()]
    again = inventory_of(b"".join(write_inventory(Inventory(senses, entries), format)))
    assert (again.senses, set(again.entries)) == (senses, set(entries))


def test_the_wn_package_loads_ours(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    wn.add(saved(b"".join(write_inventory(replace(INVENTORY, language="hi"), "wn-lmf")), "ours.xml"), None)
    [synset] = wn.Wordnet(lang="hi", expand="").synsets("gold leaf")
    assert (synset.definition(), synset.hypernyms()[0].lemmas()) == ('"a" <metal> & more', ["सोना"])
