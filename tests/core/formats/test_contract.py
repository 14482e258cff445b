"""What every format promises. Each has a sample, named after it, of the same two sentences or senses."""

import contextlib
import gzip
import random
import shutil
from pathlib import Path

import pytest

from wsdcore.errors import FormatError
from wsdcore.formats import CORPUS_FORMATS, INVENTORY_FORMATS, ReadOptions, read_corpus, read_inventory
from wsdcore.formats.previews import preview_corpus, preview_inventory

SAMPLES = Path(__file__).parent / "samples"
READABLE = [name for name, format in {**CORPUS_FORMATS, **INVENTORY_FORMATS}.items() if format.read]
SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no-last-line-end": lambda text: text.rstrip("\n").encode(),
    "empty-lines-around": lambda text: f"\n{text}\n\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}
JUNK = [b"", b"\t", b"\n", b" ", b"#", b"|", b"\\", b'"', b"<", b">", b"&", b"_", b"-", b"0", b"[", b"\xff", b"9" * 300]


@pytest.fixture(params=READABLE)
def format(request):
    return request.param


@pytest.fixture
def sample(format, tmp_path):
    """A folder with a copy of the format's sample."""
    for path in [*SAMPLES.glob(f"{format}.*"), *SAMPLES.glob(f"{format}/*")]:
        shutil.copy(path, tmp_path)
    assert any(tmp_path.iterdir()), f"{format} needs a sample"
    return tmp_path


def read(path, format, *, named=False, **keywords):
    options = ReadOptions(format=format if named else "")
    if format in CORPUS_FORMATS:
        return list(read_corpus(path, options, **keywords))
    return read_inventory(path, options, **keywords)


def rewrite(sample, change):
    for path in sample.iterdir():
        path.write_bytes(change(path.read_text(encoding="utf-8")))


def test_the_sample_is_recognised(sample, format):
    preview = preview_corpus if format in CORPUS_FORMATS else preview_inventory
    outline = preview(sample, ReadOptions()).outline
    assert (list(outline.files.values()), outline.error) == ([format], "")


def test_the_sample_is_read(sample, format):
    result = read(sample, format)
    if format in INVENTORY_FORMATS:
        entries = [(entry.lemma, entry.upos, result.senses[entry.sense].gloss) for entry in result.entries]
        gold = "एक पीली धातु"
        assert entries == [("सोना", "NOUN", gold), ("स्वर्ण", "NOUN", gold), ("सोना", "VERB", "नींद लेना")]
        return
    assert [" ".join(token.form for token in s.tokens) for s in result] == ["सोना महँगा है ।", "वह सो गया ।"]
    assert all(sentence.id and sentence.document and sentence.text for sentence in result)
    first, second = ("gold%1:27:00::", "sleep%2:29:00::") if format == "semcor" else ("1874", "0042")
    tags = [(token.form, token.senses) for sentence in result for token in sentence.tokens if token.senses]
    assert tags == ([] if format == "text" else [("सोना", (first,)), ("सो", (second,))])


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_how_a_file_was_saved_changes_nothing(sample, format, saved_as):
    clean = read(sample, format)
    rewrite(sample, SAVED_AS[saved_as])
    assert read(sample, format) == clean


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("encoding", ["utf-16-le", "damaged"])
def test_bytes_that_do_not_fit_are_blamed_on_the_encoding(sample, format, encoding, named):
    rewrite(
        sample, lambda text: text.encode(encoding) if encoding != "damaged" else text.encode().replace(b"\xb8", b"?")
    )
    with pytest.raises(FormatError, match="encoding") as error:
        read(sample, format, named=named)
    assert error.value.file and error.value.line


def test_an_empty_file_is_refused(saved, format):
    with pytest.raises(FormatError):
        read(saved(""), format, named=True)


def test_progress_rises_to_one(sample, format):
    shares = []
    read(sample, format, progress=shares.append)
    assert len(shares) > 1 and shares == sorted(shares) and shares[-1] == 1


def test_a_cut_or_damaged_file_raises_no_error_but_ours(sample, format):
    chance = random.Random(format)
    for path in sorted(sample.iterdir()):
        whole = path.read_bytes()
        for _ in range(60):
            start = chance.randrange(len(whole))
            rest = b"" if chance.random() < 0.3 else chance.choice(JUNK) + whole[start + chance.randrange(9) :]
            path.write_bytes((whole[:start] + rest).decode(errors="ignore").encode())
            with contextlib.suppress(FormatError):
                read(sample, format, named=True)
        path.write_bytes(whole)


@pytest.mark.parametrize("name", ["unified.data.xml", "naf.naf", "semcor.sgml", "wn-lmf.xml"])
def test_markup_that_is_cut_short_is_refused(saved, name):
    lines = (SAMPLES / name).read_bytes().splitlines(keepends=True)
    with pytest.raises(FormatError, match="cut short"):
        read(saved(b"".join(lines[:-3])), name.partition(".")[0])
