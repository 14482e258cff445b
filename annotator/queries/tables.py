"""Rows of figures, a page at a time or as a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from annotator.queries.batching import batches
from wsdcore.formats.tables import guard

ROWS_PER_PAGE = 50
MAX_PAGE = 1_000_000


def table_page(rows: Iterable[Any], page: int, size: int = ROWS_PER_PAGE) -> tuple[list[Any], bool]:
    """The rows of a page, counted from 1, and whether another follows."""
    found = list(islice(rows, (page - 1) * size, page * size + 1))
    return found[:size], len(found) > size


def csv_chunks(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> Iterator[bytes]:
    """With a byte order mark, without which Excel takes UTF-8 for another encoding."""
    yield _encoded([columns], "utf-8-sig")
    for run in batches(rows, 1000):
        yield _encoded(([_cell(row[column]) for column in columns] for row in run), "utf-8")


def _cell(value: Any) -> Any:
    # Spreadsheets skip white space before a formula.
    return guard(value.strip()) if isinstance(value, str) else value


def _encoded(rows: Iterable[Sequence[Any]], encoding: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode(encoding)
