"""One file as the readers see it: its name, its decoded lines, and how far reading has come."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

import webencodings

from wsdcore.errors import FormatError
from wsdcore.formats.limits import MAX_LINE_LENGTH, MAX_NAME_LENGTH
from wsdcore.records import Progress, ignore_progress

CHUNK_BYTES = 1 << 16


@dataclass(eq=False)
class Source:
    path: Path
    name: str
    """The user's name for the file, with its folder if it came in an archive."""
    encoding: str = "utf-8"
    progress: Progress = ignore_progress
    together: dict[str, "Source"] = field(default_factory=dict, repr=False)
    """All the files that came together, by their names in lower case."""
    is_in_place: bool = False
    """Whether it lies in the user's own folder, where the files that belong to it may be looked for."""
    line: int | None = None
    """The line being read, to which a `FormatError` with no place of its own is put down."""

    @cached_property
    def basename(self) -> str:
        return PurePosixPath(self.name).name

    @cached_property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @cached_property
    def stem(self) -> str:
        """The name of the document, where the file gives none. It leaves room for a sentence's number."""
        return " ".join(PurePosixPath(self.name).stem.split())[: MAX_NAME_LENGTH - 20] or "text"

    @cached_property
    def size(self) -> int:
        return self.path.stat().st_size

    @cached_property
    def folder(self) -> str:
        return str(PurePosixPath(self.name).parent)

    def beside(self, basename: str) -> "Source | None":
        """The file of this name that came in the same folder."""
        name = str(PurePosixPath(self.folder, basename)).lower()
        if self.is_in_place and name not in self.together and (path := self.path.with_name(basename)).is_file():
            self.together[name] = Source(path, basename, self.encoding, together=self.together)
        return self.together.get(name)

    @property
    def head(self) -> str:
        """The start of the file, to tell its format by. It never fails, as reading reports bad bytes."""
        with self.path.open("rb") as file:
            text: str = webencodings.decode(file.read(CHUNK_BYTES), self._codec(), "replace")[0]
        return _unify_line_ends(text)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Put this file's name and current line on the errors raised inside."""
        self.line = None
        try:
            yield
        except FormatError as error:
            if error.file:
                raise
            raise FormatError(error.cause, file=self.name, line=error.line or self.line) from None

    def chunks(self) -> Iterator[bytes]:
        with self.path.open("rb") as file:
            while chunk := file.read(CHUNK_BYTES):
                yield chunk
                self.progress(min(file.tell() / max(self.size, 1), 1))

    def text_chunks(self) -> Iterator[str]:
        """The decoded text, in which every line ends with a line feed alone."""
        decoder = webencodings.IncrementalDecoder(self._codec(), "strict")
        line, held = 1, ""
        try:
            for chunk in self.chunks():
                text = held + decoder.decode(chunk)
                held = "\r" if text.endswith("\r") else ""
                text = _unify_line_ends(text.removesuffix("\r"))
                if "\0" in text:
                    raise FormatError(_NUL, line=line + text.count("\n", 0, text.index("\0")))
                line += text.count("\n")
                yield text
            yield _unify_line_ends(held + decoder.decode(b"", final=True))
        except UnicodeDecodeError as error:
            name = (decoder.encoding or self._codec()).name
            cause = f"the bytes here do not fit the encoding {name}. Name the file's encoding, or save it as UTF-8."
            raise FormatError(cause, line=line + error.object.count(b"\n", 0, error.start)) from None

    def lines(self) -> Iterator[str]:
        """Split at line ends only: U+2028 and its like are text."""
        unfinished: list[str] = []
        number = length = 0
        for text in self.text_chunks():
            *lines, rest = text.split("\n")
            if lines:
                lines[0] = "".join([*unfinished, lines[0]])
                unfinished, length = [], 0
            for line in lines:
                self.line = number = number + 1
                yield line
            unfinished.append(rest)
            if (length := length + len(rest)) > MAX_LINE_LENGTH:
                raise FormatError(f"the line is longer than {MAX_LINE_LENGTH:,} characters.", line=number + 1)
        if length:
            self.line = number + 1
            yield "".join(unfinished)

    def _codec(self) -> webencodings.Encoding:
        codec = webencodings.lookup(self.encoding) if self.encoding.isascii() else None
        if codec is None or codec.name == "replacement":
            raise FormatError(f"“{self.encoding}” is not a known encoding. Try utf-8, utf-16 or windows-1252.")
        return codec


_NUL = (
    "it holds a NUL character, so it is not text or its encoding is UTF-16. "
    "Name the file's encoding, or save it as UTF-8 text."
)


def _unify_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
