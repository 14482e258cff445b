from dataclasses import replace

import conllu
import pytest

from wsdcore.errors import FormatError
from wsdcore.formats import write_corpus
from wsdcore.formats.limits import MAX_SENTENCE_TOKENS
from wsdcore.records import Outcome, Sentence, Token

TREEBANK = """\
# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC
# newdoc id = d1
# newpar
# sent_id = s1
# text = Vino del mar.
# text_en = It came from the sea.
1	Vino	venir	VERB	v	Tense=Past	0	root	0:root	Gloss=came|WSD=v1;v2
1.1	vino	venir	VERB	_	_	_	_	1:conj	CopyOf=1
2-3	del	_	_	_	_	_	_	_	_
2	de	de	ADP	_	_	4	case	4:case	WSD=non-content-word
3	el	el	DET	_	_	4	det	4:det	_
4	mar	mar	NOUN	_	_	1	obl	1:obl|1.1:obl	SpaceAfter=No|WSD=n1
5	.	.	PUNCT	_	_	1	punct	1:punct	_

"""


def word(number, misc="_", form="a"):
    return f"{number}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n"


def written(sentences):
    return b"".join(write_corpus(sentences, "conllu")).decode()


def test_every_column_comment_range_and_empty_node_survives(corpus_of):
    assert written(corpus_of(TREEBANK)) == TREEBANK


def test_extras_are_empty_in_the_common_case(corpus_of):
    [sentence] = corpus_of("# text = a\n# sent_id = 1\n" + word(1, "SpaceAfter=No|WSD=x y|MWE=m"))
    assert sentence == Sentence("1", (Token("a", senses=("x y",), expression="m", space_after=""),), "file", "a")


def test_heads_and_ranges_follow_their_words_when_a_token_is_split(corpus_of):
    [sentence] = corpus_of(TREEBANK)
    [parsed] = conllu.parse(written([replace(sentence, tokens=(Token("¡"), *sentence.tokens))]))
    assert [token["id"] for token in parsed] == [1, 2, (2, ".", 1), (3, "-", 4), 3, 4, 5, 6]
    assert [token["head"] for token in parsed if isinstance(token["id"], int)] == [None, 0, 5, 5, 2, 2]
    assert parsed[6]["deps"] == [("obl", 2), ("obl", (2, ".", 1))]


def test_a_range_spells_the_text_where_none_is_given(corpus_of):
    assert corpus_of(TREEBANK.replace("# text = Vino del mar.\n", ""))[0].text == "Vino del mar."


def test_the_uploader_decides_which_values_are_outcomes(corpus_of):
    [sentence] = corpus_of(word(1, "WSD=NE") + word(2, "WSD=non-content-word"), outcomes={"NE": "name"})
    assert [(t.senses, t.outcome) for t in sentence.tokens] == [((), Outcome.NAME), (("non-content-word",), None)]


def test_a_stray_word_number_is_put_right(corpus_of):
    assert [len(sentence.tokens) for sentence in corpus_of(word(1) + word(2) + word(1) + word(4))] == [4]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (word(1) + "2\tb\t_\n", 2, "10 columns"),
        (word(1) + word("x"), 2, "must be a number"),
        (word(1) + word(2) + word(1) + word(2), 4, "empty line"),
        (word(1) + "\n" + word(2), 3, "may only end a sentence"),
        (word(1) + word(2, form=""), 2, "FORM is empty"),
        (word(1) + word(2, form="a\0"), 2, "NUL"),
        (word(1, "WSD=" + "क" * 67), 1, "longer than 200 bytes"),
        (word(1, "WSD=a\\tb"), 1, "control character"),
        (word(1, "WSD=" + ";".join("123456789")), 1, "9 senses"),
        (word(1, "WSDOutcome=odd"), 1, "outcomes"),
        (word("1-3") + word(1) + "\n", 3, "lacks the words"),
        (word(1) + "\n# sent_id = 2\n", 3, "cut short"),
        ("".join(word(n) for n in range(1, 3000)), MAX_SENTENCE_TOKENS + 1, "more than 2,000 tokens"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_line_and_cause(corpus_of, content, line, cause):
    with pytest.raises(FormatError, match=cause) as error:
        corpus_of(content, "bad.conllu")
    assert (error.value.file, error.value.line) == ("bad.conllu", line)
