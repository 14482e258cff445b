"""The cells of an XLSX workbook, as the text that a spreadsheet shows for them."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import islice
from typing import Any

from wsdcore.errors import FormatError
from wsdcore.formats.limits import MAX_COLUMNS, MAX_WORKBOOK_BYTES, unpacked_limit
from wsdcore.formats.source import Source

_MAX_SHEETS_SEARCHED = 20
_MAX_ROWS = 1 << 20
_PADDED_NUMBER = re.compile(r"0+(?:\.(0+))?")


def is_workbook(source: Source) -> bool:
    with source.path.open("rb") as file:
        if file.read(4) != b"PK\x03\x04":
            return False
    with _blaming_the_file(), zipfile.ZipFile(source.path) as archive:
        return "xl/workbook.xml" in archive.namelist()


def first_rows(source: Source, count: int) -> list[list[list[str]]]:
    """Of each sheet."""
    with _workbook(source) as workbook:
        return [list(islice(_texts(sheet), count)) for sheet in workbook.worksheets[:_MAX_SHEETS_SEARCHED]]


def rows(source: Source, sheet: int) -> Iterator[list[str]]:
    with _workbook(source) as workbook:
        expected = workbook.worksheets[sheet].max_row or _MAX_ROWS
        for source.line, cells in enumerate(islice(_texts(workbook.worksheets[sheet]), _MAX_ROWS), 1):
            yield cells
            if source.line % 1000 == 0:
                source.progress(min(source.line / expected, 1))


@contextmanager
def _blaming_the_file() -> Iterator[None]:
    try:
        yield
    except FormatError:
        raise
    except Exception as error:  # neither zipfile nor openpyxl has an error of its own for all damage
        raise FormatError("the archive or workbook is damaged, cut short or locked with a password.") from error


@contextmanager
def _workbook(source: Source) -> Iterator[Any]:
    with source.path.open("rb") as file:
        with _blaming_the_file(), warnings.catch_warnings(action="ignore"):
            _check_parts(source)
            # openpyxl takes longer to import than most files take to read.
            workbook = import_module("openpyxl").load_workbook(file, read_only=True, data_only=True, keep_links=False)
        yield workbook


def _check_parts(source: Source) -> None:
    limit = min(MAX_WORKBOOK_BYTES, unpacked_limit(source.size))
    with zipfile.ZipFile(source.path) as archive:
        if sum(part.file_size for part in archive.infolist()) > limit:
            raise FormatError(f"the workbook unpacks to more than {limit >> 20:,} MB. Save it as CSV.")
        for part in archive.infolist():
            with archive.open(part) as content:
                if b"<!ENTITY" in content.read(1 << 16).replace(b"\0", b""):
                    raise FormatError("the workbook declares XML entities, which are never expanded.")


def _texts(sheet: Any) -> Iterator[list[str]]:
    with _blaming_the_file():
        sheet.reset_dimensions()  # some programs state a size that would cut rows off
        for cells in sheet.iter_rows():
            yield [_text(cell) for cell in cells[:MAX_COLUMNS]]


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return (value or "").replace("\0", "")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    # An id such as 00123 is stored as the number 123 with the format 00000.
    if isinstance(value, int | float) and (padded := _PADDED_NUMBER.fullmatch(cell.number_format or "")):
        return f"{value:0{len(padded[0])}.{len(padded[1] or '')}f}"
    return str(value).removesuffix(".0")
