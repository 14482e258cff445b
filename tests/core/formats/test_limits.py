"""Archives, and the refusal of input past a limit."""

import gzip
import io
import lzma
import tarfile
import tempfile
import zipfile

import pytest

from wsdcore.errors import FormatError
from wsdcore.formats import archives, limits


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_a_zip_holds_documents_in_any_format_and_in_order(corpus_of):
    files = {"10.txt": "Ten.", "2.txt.xz": lzma.compress(b"two/2"), "a/x.txt": "A.", "b/x.txt": "B."}
    by_products = {"README.md": "About.", "__MACOSX/._2.txt": b"\0\5", ".DS_Store": b"\0", "empty.txt": ""}
    sentences = corpus_of(zipped(files | by_products), "all.zip")
    assert [(s.document, s.text) for s in sentences] == [
        ("2", "two"),
        ("10", "Ten."),
        ("a/x.txt", "A."),
        ("b/x.txt", "B."),
    ]


def test_an_error_names_the_file_in_the_archive(corpus_of):
    with pytest.raises(FormatError, match=r"^in/bad.conllu, line 1"):
        corpus_of(zipped({"good.txt": "Fine.", "in/bad.conllu": "1\ta"}))


def test_archives_write_nothing_outside_their_folder_and_follow_no_link(corpus_of, saved, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    link, content = tarfile.TarInfo("link.txt"), io.BytesIO()
    link.type, link.linkname = tarfile.SYMTYPE, str(saved("Private.", "private.txt"))
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        archive.addfile(link)
        archive.add(saved(zipped({"../up.txt": "Up.", str(scratch / "root.txt"): "Root."}), "in.zip"), "../in.zip")
    assert sorted(sentence.text for sentence in corpus_of(content.getvalue())) == ["Root.", "Up."]
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("pack", [gzip.compress, lambda text: zipped({"a.txt": text})])
def test_an_archive_that_unpacks_too_far_is_refused(corpus_of, monkeypatch, pack):
    monkeypatch.setattr(limits, "UNPACK_ALLOWANCE_BYTES", 1 << 20)
    with pytest.raises(FormatError, match="unpacks to more than 1 MB"):
        corpus_of(pack(b"\n" * (2 << 20)))


def test_too_many_files_or_levels_are_refused(corpus_of, monkeypatch):
    content = b"Deep."
    for _ in range(limits.MAX_ARCHIVE_DEPTH + 1):
        content = zipped({"in.zip": content})
    with pytest.raises(FormatError, match="nested"):
        corpus_of(content)
    monkeypatch.setattr(archives, "MAX_FILES", 2)
    with pytest.raises(FormatError, match="more than 2 files"):
        corpus_of(zipped(dict.fromkeys("abc", "Text.")))


@pytest.mark.parametrize("content", [zipped({"a.txt": "Text."})[:-9], gzip.compress(b"Text.")[:-9]], ids=["zip", "gz"])
def test_a_cut_archive_is_refused(corpus_of, content):
    with pytest.raises(FormatError, match="damaged"):
        corpus_of(content)


@pytest.mark.parametrize(
    "doctype",
    [
        '<!DOCTYPE corpus [<!ENTITY e "text">]>',
        '<!DOCTYPE corpus [<!ENTITY e SYSTEM "{folder}/private.txt">]>',
        '<!DOCTYPE corpus SYSTEM "{folder}/private.dtd">',
        "<!--" + " " * 70_000 + '--><!DOCTYPE corpus [<!ENTITY e "text">]>',
    ],
    ids=["internal", "external", "dtd", "late"],
)
def test_xml_entities_are_never_expanded(corpus_of, saved, tmp_path, doctype):
    saved("private", "private.txt")
    saved('<!ENTITY e "private">', "private.dtd")
    content = doctype.format(folder=tmp_path) + '<corpus><sentence><wf lemma="&e;">a</wf></sentence></corpus>'
    with pytest.raises(FormatError, match="entities"):
        corpus_of(content, format="unified")


def test_deep_xml_is_refused(corpus_of):
    with pytest.raises(FormatError, match=f"nested more than {limits.MAX_XML_DEPTH}"):
        corpus_of("<corpus>" + "<a>" * (limits.MAX_XML_DEPTH + 2))


def test_xml_may_declare_its_encoding(corpus_of):
    content = '<?xml version="1.0" encoding="ISO-8859-2"?><corpus><sentence><wf>čaj</wf></sentence></corpus>'
    assert corpus_of(content.encode("iso-8859-2"))[0].text == "čaj"


def test_an_endless_line_is_refused(corpus_of):
    with pytest.raises(FormatError, match="line 1: the line is longer"):
        corpus_of(b"a" * (limits.MAX_LINE_LENGTH + 1))
