"""The unified WSD format of Raganato et al. 2017: `NAME.data.xml`, with its tags in `NAME.gold.key.txt`."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from io import RawIOBase
from itertools import groupby
from tempfile import TemporaryFile
from typing import IO, Any

from wsdcore.errors import FormatError
from wsdcore.formats import markup
from wsdcore.formats.analysis import extra_with, misc_value
from wsdcore.formats.escapes import Escapes
from wsdcore.formats.markup import escape
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.parts_of_speech import to_upos
from wsdcore.formats.source import CHUNK_BYTES, Source
from wsdcore.formats.tags import UNTAGGED, Tag, parse_tag, quoted
from wsdcore.records import Sentence, Token

INSTANCE = "Instance"
"""The key in MISC for an instance's id, which scorers need back."""

_KEY = Escapes({" ": "s"})
_KEY_FILE = re.compile(r"(?i)(.*?)([._-]gold)?[._-]keys?(\.txt)?")
_DATA_FILE = re.compile(r"(?i)([._-]data)?(\.xml)?$")
_NOT_IN_ID = re.compile(r"[\s\x00-\x1f\ufffe\uffff]")


def matches(source: Source, options: ReadOptions) -> bool:
    return markup.root_name(source) == "corpus" or _is_key_file(source)


def companions(source: Source, options: ReadOptions) -> list[Source]:
    """The key file of the same name or, if only two files came, the other one."""
    if markup.root_name(source) != "corpus":
        return []
    stem = _DATA_FILE.sub("", source.basename, count=1)
    endings = (".gold.key.txt", ".key.txt", ".gold.key", ".key")
    named = [keys for ending in endings if (keys := source.beside(stem + ending))]
    others = [other for other in source.together.values() if other is not source] if len(source.together) == 2 else []
    return named[:1] or [other for other in others if "key" in other.basename.lower() and not markup.root_name(other)]


def _is_key_file(source: Source) -> bool:
    return bool(_KEY_FILE.fullmatch(source.basename) and re.match(r"\s*\S+[0-9][ \t]\S", source.head))


def read(source: Source, options: ReadOptions) -> Iterator[Sentence]:
    if _is_key_file(source):
        raise FormatError("this is a key file. Bring it together with its .data.xml file, which has the text.")
    key_file = next(iter(companions(source, options)), None)
    tags = _read_keys(key_file, options) if key_file else {}
    for element in markup.elements(source, "corpus", "text", "sentence"):
        if element.tag == "sentence":
            text = next(element.iterancestors("text"), None)
            tokens = tuple(_token(word, tags) for word in element.iter("wf", "instance"))
            yield Sentence(element.get("id", ""), tokens, "" if text is None else text.get("id", ""))
        markup.discard(element)
    if key_file and tags:
        cause = f"{source.basename} lacks {len(tags):,} of these instances, such as {quoted(next(iter(tags)))}."
        raise FormatError(cause, file=key_file.name)


def _read_keys(source: Source, options: ReadOptions) -> dict[str, Tag]:
    tags: dict[str, Tag] = {}
    with source.reading():
        for line in source.lines():
            if not line.strip():
                continue
            instance, *keys = filter(None, line.replace("\t", " ").split(" "))
            if not keys:
                raise FormatError(f"the instance {quoted(instance)} has no sense.")
            tags[instance] = parse_tag([*tags.get(instance, UNTAGGED)[0], *map(_KEY.read, keys)], options.outcomes)
    return tags


def _token(word: markup.Element, tags: dict[str, Tag]) -> Token:
    if not (form := markup.text_of(word)):
        raise FormatError("a word is empty.", line=word.sourceline)
    lemma, upos = word.get("lemma", ""), to_upos(word.get("pos", ""))
    if word.tag == "wf":
        return Token(form, lemma, upos)
    instance = markup.required(word, "id")
    return Token(form, lemma, upos, *tags.pop(instance, UNTAGGED), extra=extra_with(**{INSTANCE: instance}))


class _Pipe(RawIOBase):
    """Takes what `zipfile` writes, so that it can be handed on piece by piece."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, piece: Any) -> int:
        self.pieces.append(bytes(piece))
        return len(piece)

    def drain(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


def write(sentences: Iterable[Sentence]) -> Iterator[bytes]:
    """A zip of the two files."""
    pipe = _Pipe()
    with TemporaryFile() as keys, zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("corpus.data.xml", "w", force_zip64=True) as member:
            for piece in _xml(sentences, keys):
                member.write(piece.encode())
                yield pipe.drain()
        keys.seek(0)
        with archive.open("corpus.gold.key.txt", "w", force_zip64=True) as member:
            while chunk := keys.read(CHUNK_BYTES):
                member.write(chunk)
                yield pipe.drain()
    yield pipe.drain()


def _xml(sentences: Iterable[Sentence], keys: IO[bytes]) -> Iterator[str]:
    yield markup.DECLARATION + "<corpus>\n"
    taken: set[str] = set()
    for document, group in groupby(sentences, lambda sentence: sentence.document):
        yield f'<text id="{escape(document)}">\n'
        for sentence in group:
            sentence_id = _unique(_NOT_IN_ID.sub("_", sentence.id) or "s", taken)
            yield f'<sentence id="{escape(sentence_id)}">\n{"".join(_words(sentence, sentence_id, keys))}</sentence>\n'
        yield "</text>\n"
    yield "</corpus>\n"


def _words(sentence: Sentence, sentence_id: str, keys: IO[bytes]) -> Iterator[str]:
    given = [misc_value(token, INSTANCE) for token in sentence.tokens]
    own = {name for name in given if name.startswith(f"{sentence_id}.t") and name[len(sentence_id) + 2 :].isdigit()}
    taken = set(own)
    for token, instance in zip(sentence.tokens, given, strict=True):
        rest = f'lemma="{escape(token.lemma)}" pos="{escape(token.upos)}">{escape(token.form)}'
        if not (token.senses or instance):
            yield f"<wf {rest}</wf>\n"
            continue
        if instance not in own:
            instance = _unique(f"{sentence_id}.t{len(taken):03}", taken)
        own.discard(instance)
        if token.senses:
            keys.write(f"{instance} {' '.join(map(_KEY.write, token.senses))}\n".encode())
        yield f'<instance id="{escape(instance)}" {rest}</instance>\n'


def _unique(name: str, taken: set[str]) -> str:
    """Corpora of one project may share ids, and keys would then go to the wrong words."""
    while name in taken:
        name = f"{name}-{len(taken)}"
    taken.add(name)
    return name
