"""What is particular to each corpus format."""

import io
import zipfile

import pytest

from wsdcore.errors import FormatError
from wsdcore.formats import ReadOptions, read_corpus, write_corpus
from wsdcore.formats.previews import preview_corpus
from wsdcore.records import Sentence, Token

UNIFIED = '<corpus><text id="d"><sentence id="s"><instance id="s.t7">a</instance></sentence></text></corpus>'
WEBANNO = "#FORMAT=WebAnno TSV 3.2\n#T_SP=webanno.custom.A|x\n#T_SP=webanno.custom.B|y\n\n\n#Text=ab c\n"
WEBANNO += "1-1\t0-2\tab\t1\t_\t\n1-1.1\t0-1\ta\t_\t2\t\n1-2\t3-4\tc\t*\t3\\_4\t\n"


def tags(sentences):
    return [(token.form, *token.senses) for sentence in sentences for token in sentence.tokens]


def test_cfilt_lemmas_and_marks(corpus_of):
    content = "ctx_1\nकी#{कर,करना}#u#w1#0 .##a#w2#79 ####u#w3#0 \n"
    [sentence] = corpus_of(content)
    assert [token[:4] for token in sentence.tokens] == [
        ("की", "", "", ()),
        (".", "", "ADJ", ("79",)),
        ("#", "#", "", ()),
    ]
    assert b"".join(write_corpus([sentence], "cfilt")).decode().startswith("ctx_1\nकी#{कर,करना}#u#w1#0 .##a#w2#79 ")
    with pytest.raises(FormatError, match="line 2: “b#w2” should be"):
        corpus_of("ctx_1\na#a#n#w1#1 b#w2")


def test_a_cfilt_sentence_may_be_wrapped(corpus_of):
    assert [s.text for s in corpus_of("ctx_1\na##u#w1#0\n\nb##u#w2#0\nc##u#w1#0")] == ["a b", "c"]


def test_inline_tags_among_running_text(corpus_of):
    assert tags(corpus_of("(Banks/12) and/or shores/3;4, in 2004/05 art/art%1:09:00:: end/0.")) == [
        *[("(",), ("Banks", "12"), (")",), ("and",), ("/",), ("or",), ("shores", "3", "4"), (",",), ("in",)],
        *[("2004/05",), ("art", "art%1:09:00::"), ("end",), (".",)],
    ]
    assert tags(corpus_of("take_place_7 5_0 ._0")) == [("take_place", "7"), ("5",), (".",)]
    assert tags(corpus_of("the bank/shore", format="inline-slash")) == [("the",), ("bank", "shore")]


@pytest.mark.parametrize("text", ["He and/or she came on 12/05/2020.", "See https://example.org/a/1", "Use my_name."])
def test_prose_is_not_taken_for_inline_tags(saved, text):
    assert preview_corpus(saved(text), ReadOptions()).outline.files == {"file": "text"}


@pytest.mark.parametrize("content", ["<html><p>Hello</p></html>", "%PDF-1.7", "a\tb\tc\nd\te\tf\ng\th\ti\n"])
def test_an_unknown_format_is_not_taken_for_prose(corpus_of, content):
    with pytest.raises(FormatError, match="none of the known formats"):
        corpus_of(content)


def test_unified_xml_finds_its_keys_beside_it_unless_it_was_uploaded(saved):
    path = saved(UNIFIED, "x.data.xml")
    saved("s.t7 k1 k2\n", "x.gold.key.txt")
    assert tags(read_corpus(path)) == [("a", "k1", "k2")]
    assert tags(read_corpus(path, name="x.data.xml")) == [("a",)]


def test_keys_that_have_no_text_are_refused(saved):
    keys = saved("s.t7 k1\ns.t8 k2\n", "x.gold.key.txt")
    with pytest.raises(FormatError, match="together with"):
        list(read_corpus(keys))
    with pytest.raises(FormatError, match=r"x.gold.key.txt: .* lacks 1 .*s.t8"):
        list(read_corpus(saved(UNIFIED, "x.data.xml")))


def test_an_empty_key_file_gives_no_tags_and_the_preview_names_it(saved, corpus_of):
    untagged = saved(b"".join(write_corpus(corpus_of(UNIFIED), "unified")))
    preview = preview_corpus(untagged, ReadOptions())
    assert (tags(preview.first), preview.outline.error) == ([("a",)], "")
    assert [name.rpartition("/")[2] for name in preview.outline.skipped] == ["corpus.gold.key.txt"]


def test_instances_keep_their_ids_and_never_share_one(corpus_of):
    [sentence] = corpus_of(UNIFIED)
    twins = [Sentence("s", (sentence.tokens[0]._replace(senses=(sense,)),), "d") for sense in "12"]
    content = b"".join(write_corpus(twins, "unified"))
    assert zipfile.ZipFile(io.BytesIO(content)).read("corpus.gold.key.txt").startswith(b"s.t7 1\n")
    assert tags(corpus_of(content)) == [("a", "1"), ("a", "2")]


def test_semcor_has_several_keys_and_bare_ampersands(corpus_of):
    words = '<wf pos=JJ lemma=old lexsn=5:00:00:past(a):00;3:00:01::>R&D</wf><wf pos="NN">&lt;</wf>'
    content = f"<contextfile><context filename=a><s snum=3>{words}</s></context></contextfile>"
    [sentence] = corpus_of(content)
    assert (sentence.id, tags([sentence])) == ("a.3", [("R&D", "old%5:00:00:past:00", "old%3:00:01::"), ("<",)])


def test_a_naf_term_over_several_words_is_an_expression(corpus_of):
    words = "".join(f'<wf id="{form}" sent="1">{form}</wf>' for form in ["give", "it", "up"])
    sense = '<externalReferences><externalRef reftype="sense" reference="9"/></externalReferences>'
    term = f'<term id="t1"><span><target id="give"/><target id="up"/></span>{sense}</term>'
    [sentence] = corpus_of(f"<NAF><text>{words}</text><terms>{term}</terms></NAF>")
    assert [(t.senses, t.expression) for t in sentence.tokens] == [(("9",), "t1"), ((), ""), (("9",), "t1")]


def test_the_uploader_picks_the_webanno_layer(corpus_of, saved):
    outline = preview_corpus(saved(WEBANNO), ReadOptions()).outline
    assert "choose the layer" in outline.error
    assert outline.layers == ["webanno.custom.A|x", "webanno.custom.B|y", "none"]
    assert tags(corpus_of(WEBANNO, layer="webanno.custom.A|x")) == [("ab", "1"), ("c",)]
    assert tags(corpus_of(WEBANNO, layer="webanno.custom.B|y")) == [("ab", "2"), ("c", "3_4")]
    assert tags(corpus_of(WEBANNO, layer="none")) == [("ab",), ("c",)]


def test_an_empty_row_does_not_cut_a_webanno_sentence(corpus_of):
    assert len(corpus_of(WEBANNO.replace("\n1-2", "\n\t\t\n1-2"), layer="none")) == 1


def test_webanno_offsets_count_utf16_units():
    sentences = [Sentence("1", (Token("😊"), Token("क"))), Sentence("2", (Token("b"),))]
    lines = b"".join(write_corpus(sentences, "webanno")).decode().split("\n")
    assert [line.split("\t")[1] for line in lines if "\t" in line] == ["0-2", "3-4", "5-6"]


def test_a_table_of_sentences(corpus_of):
    sentences = corpus_of('My corpus\n\nID;Sentence;Doc\n01;"Yes; go.";a\n;;\n02;No;b\n', "s.csv")
    assert [(s.id, s.document, s.text, len(s.tokens)) for s in sentences] == [
        ("01", "a", "Yes; go.", 4),
        ("02", "b", "No", 1),
    ]
    assert [s.text for s in corpus_of("text\nYes, go.\nNo.\n", "s.csv")] == ["Yes, go.", "No."]


def test_a_table_of_tagged_words_with_their_sentences(corpus_of):
    content = "sentence,word,sense\nBanks give up.,banks,1\nBanks give up.,give up,2\n"
    assert tags(corpus_of(content, "s.csv")) == [("Banks", "1"), ("give", "2"), ("up", "2"), (".",)]
    with pytest.raises(FormatError, match="line 4: “can” stands 2 times"):
        corpus_of(content + "We can can it.,can,3\n", "s.csv")


def test_a_table_of_tokens_may_name_a_sentence_once(corpus_of):
    sentences = corpus_of("Sentence,Word,Sense\n1,Go,7\n,on,\n2,No,\n", "s.csv")
    assert [(s.id, tags([s])) for s in sentences] == [("1", [("Go", "7"), ("on",)]), ("2", [("No",)])]


def test_a_spreadsheet_runs_no_cell_of_ours():
    content = b"".join(write_corpus([Sentence("@1", (Token("=A1"), Token("-")), "d", "=A1 -")], "csv"))
    assert content.decode("utf-8-sig").split("\r\n")[1:3] == ["d,'@1,1,'=A1,,,,,,,,'=A1 -", "d,'@1,2,-,,,,,,,,"]


@pytest.mark.parametrize(
    "line",
    [
        "[1]",
        '{"id": 1}',
        '{"tokens": 3}',
        '{"tokens": [{"form": "a\\u0000"}]}',
        '{"text": "a", "nodes": ["x"]}',
        "[" * 9999,
    ],
    ids=lambda line: line[:20],
)
def test_json_lines_of_another_shape_are_refused(corpus_of, line):
    with pytest.raises(FormatError, match="line 2"):
        corpus_of('{"text": "Fine."}\n' + line)
