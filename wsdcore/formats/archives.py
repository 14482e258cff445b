"""A file, a folder or an archive as a flat list of files.

Members are unpacked under numbers, never under their own names, so none can land outside the scratch folder.
"""

import bz2
import gzip
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, cast

from wsdcore.errors import FormatError
from wsdcore.formats import workbooks
from wsdcore.formats.limits import MAX_ARCHIVE_DEPTH, MAX_FILES, unpacked_limit
from wsdcore.formats.source import Source

_COMPRESSIONS = {rb"\x1f\x8b\x08": gzip.GzipFile, rb"\xfd7zXZ\x00": lzma.LZMAFile, rb"BZh\d1AY&SY": bz2.BZ2File}
_COMPRESSED_SUFFIX = re.compile(r"(?i)\.(gz|xz|bz2)$")
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, lzma.LZMAError, zlib.error, EOFError, RuntimeError, ValueError)
_BY_PRODUCT = re.compile(r"(?:^|/)(?:\.[^/.]|__MACOSX/|~\$|Thumbs\.db$|desktop\.ini$)")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")
_DIGITS = re.compile(r"[0-9]+")
_COPY_BYTES = 1 << 20


@contextmanager
def unpacked(path: Path, name: str) -> Iterator[list[Source]]:
    """The files in the order of their names, without those that an operating system left behind."""
    if path.is_dir():
        files = [Source(file, file.relative_to(path).as_posix()) for file in path.rglob("*") if file.is_file()]
        files = [file for file in files if not _BY_PRODUCT.search(file.name)]
    elif path.is_file():
        files = [Source(path, name or path.name, is_in_place=not name)]
    else:
        raise FormatError("there is no such file or folder.", file=name or str(path))
    with TemporaryDirectory(prefix="wsd-") as scratch:
        unpacker = _Unpacker(Path(scratch), unpacked_limit(sum(file.size for file in files)))
        sources = [source for file in files for source in unpacker.open(file, depth=0)]
        yield sorted(sources, key=lambda source: _DIGITS.sub(lambda number: number[0].zfill(12), source.name))


@dataclass
class _Unpacker:
    scratch: Path
    limit: int
    size: int = 0
    files: int = 0

    def open(self, source: Source, depth: int) -> list[Source]:
        source.name = _UNPRINTABLE.sub("�", source.name)
        with source.reading():
            try:
                members = self._members(source, depth)
            except (*_DAMAGE, OSError) as error:
                if isinstance(error, OSError) and error.errno and error.filename:
                    raise FormatError(f"it cannot be read: {error.strerror}.") from error
                raise FormatError("the archive is damaged, cut short or locked with a password.") from error
        return [source] if members is None else [file for member in members for file in self.open(member, depth + 1)]

    def _members(self, source: Source, depth: int) -> list[Source] | None:
        with source.path.open("rb") as file:
            start = file.read(512)
        decompress = next((opener for magic, opener in _COMPRESSIONS.items() if re.match(magic, start)), None)
        is_zip = start.startswith((b"PK\x03\x04", b"PK\x05\x06")) and not workbooks.is_workbook(source)
        if not (decompress or is_zip or start[257:263] in {b"ustar\0", b"ustar "}):
            return None
        if depth >= MAX_ARCHIVE_DEPTH:
            raise FormatError(f"archives and compression are nested more than {MAX_ARCHIVE_DEPTH} deep.")
        if decompress:
            with decompress(source.path) as content:
                return [self._store(cast(IO[bytes], content), _COMPRESSED_SUFFIX.sub("", source.name))]
        folder = source.name if depth else ""
        return list(self._unzip(source.path, folder) if is_zip else self._untar(source.path, folder))

    def _unzip(self, path: Path, folder: str) -> Iterator[Source]:
        with zipfile.ZipFile(path) as archive:
            if "word/document.xml" in archive.namelist() or "mimetype" in archive.namelist():
                raise FormatError("this is an office document. Save it as plain text, CSV or XLSX.")
            members = archive.infolist()
            self._check(sum(member.file_size for member in members), len(members))
            for member in members:
                if not member.filename.endswith("/") and not _BY_PRODUCT.search(member.filename):
                    with archive.open(member) as content:
                        yield self._store(content, _inside(folder, _zip_name(member)))

    def _untar(self, path: Path, folder: str) -> Iterator[Source]:
        with tarfile.open(path, "r:") as archive:
            for count, member in enumerate(archive):
                self._check(member.size, count - self.files)
                if member.isfile() and not _BY_PRODUCT.search(member.name) and (content := archive.extractfile(member)):
                    yield self._store(content, _inside(folder, member.name))

    def _store(self, content: IO[bytes], name: str) -> Source:
        self.files += 1
        path = self.scratch / str(self.files)
        with path.open("wb") as file:
            while chunk := content.read(_COPY_BYTES):
                self.size += len(chunk)
                self._check(0, 0)
                file.write(chunk)
        return Source(path, name)

    def _check(self, more_bytes: int, more_files: int) -> None:
        if self.size + more_bytes > self.limit:
            raise FormatError(f"it unpacks to more than {self.limit >> 20:,} MB, the limit for an archive of its size.")
        if self.files + more_files > MAX_FILES:
            raise FormatError(f"it holds more than {MAX_FILES:,} files.")


def _inside(folder: str, name: str) -> str:
    return str(PurePosixPath(folder, name.replace("\\", "/").lstrip("/")))


def _zip_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without the flag that says so."""
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename
