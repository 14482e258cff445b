import pytest

from wsdcore.errors import FormatError
from wsdcore.formats.source import CHUNK_BYTES


def texts(sentences):
    return [sentence.text for sentence in sentences]


def test_a_line_break_ends_a_sentence(corpus_of):
    sentences = corpus_of("शीर्षक\nवह आया। वह गया\n\nठीक", "कथा.txt")
    assert texts(sentences) == ["शीर्षक", "वह आया।", "वह गया", "ठीक"]
    assert [(s.document, s.id) for s in sentences[:2]] == [("कथा", "कथा.1"), ("कथा", "कथा.2")]


def test_a_wrapped_paragraph_is_read_across_its_lines(corpus_of):
    first = "The river rose through the night and by morning the\nbank was gone."
    second = "Nobody in the village could say when\nit had last done so."
    assert texts(corpus_of(f"Flood\n{first} {second}\n")) == ["Flood", first, second]


def test_only_line_ends_end_lines(corpus_of):
    assert texts(corpus_of("one\u2028two\rthree")) == ["one\u2028two", "three"]


def test_a_line_end_may_straddle_two_chunks(corpus_of):
    with pytest.raises(FormatError) as error:
        corpus_of(b"a" * (CHUNK_BYTES - 1) + b"\r\nb\r\n\xff")
    assert error.value.line == 3
    assert len(corpus_of(b"a" * (CHUNK_BYTES - 1) + b"\r\nb\r\n")) == 2


def test_bytes_of_another_encoding_are_refused_until_it_is_named(corpus_of):
    content = "ok\nКнига".encode("cp1251")
    with pytest.raises(FormatError, match=r"line 2: .* encoding utf-8"):
        corpus_of(content)
    assert texts(corpus_of(content, encoding="windows-1251")) == ["ok", "Книга"]
    with pytest.raises(FormatError, match="not a known encoding"):
        corpus_of(content, encoding="klingon")


def test_a_sentence_that_never_ends_is_refused(corpus_of):
    with pytest.raises(FormatError, match=r"line 2: .* 2,000 tokens"):
        corpus_of("Fine.\n" + "word " * 3000)
