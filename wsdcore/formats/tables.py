"""Tables as people save them: any usual separator, a title above the header, empty rows, headers in any case."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from wsdcore.errors import FormatError
from wsdcore.formats import workbooks
from wsdcore.formats.limits import MAX_COLUMNS, MAX_LINE_LENGTH
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.source import Source
from wsdcore.formats.tags import quoted

SUFFIXES = {".csv", ".tsv", ".xlsx", ".xlsm"}
_SEPARATORS = "\t;,|"
_ROWS_SEARCHED = 30
_MAX_CELL_LINES = 30
_NOT_IN_NAME = re.compile(r"[\s_\-.:\ufeff]+")
# A spreadsheet runs a cell that starts so as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@].", re.DOTALL)

csv.field_size_limit(MAX_LINE_LENGTH)


@dataclass(frozen=True)
class Layout:
    """The columns that a kind of table may have."""

    names: Mapping[str, str]
    """Each role's usual headers, the likeliest first, in lower case, with no spaces inside and spaces between."""
    is_enough: Callable[[Collection[str]], bool]
    """Whether a row that has these roles is the header."""
    needs: str


@dataclass(frozen=True)
class Header:
    cells: list[str]
    columns: dict[str, int]
    """The place of each role that was found."""
    row: int
    separator: str = ""
    sheet: int = 0


def find_header(source: Source, layout: Layout, options: ReadOptions) -> Header | None:
    """The row near the top that names the most roles, if it names enough."""
    headers = [
        Header(cells, columns, row, separator, sheet)
        for separator, sheet, rows in _openings(source)
        for row, cells in enumerate(rows)
        if layout.is_enough(columns := _columns(cells, layout, options.columns))
    ]
    return max(headers, key=lambda header: (len(header.columns), len(header.cells)), default=None)


def likely_headers(source: Source) -> list[str]:
    """The cells of the first row of full width, for a person to say which column is which."""
    rows = [[cell.strip() for cell in cells if cell.strip()] for *_, rows in _openings(source) for cells in rows[:8]]
    widths = [len(cells) for cells in rows]
    return max(rows, key=lambda cells: (widths.count(len(cells)) > 1, len(cells)), default=[])[:MAX_COLUMNS]


def records(source: Source, layout: Layout, options: ReadOptions) -> Iterator[dict[str, str]]:
    """Each row that is not empty, as its cells by role."""
    header = find_header(source, layout, options)
    if header is None:
        raise _no_header(source, layout, options)
    width, columns = len(header.cells), header.columns.items()
    for cells in _rows_below(source, header):
        if len(cells) < width:
            cells += [""] * (width - len(cells))
        elif len(cells) > width and "".join(cells[width:]).strip():
            raise FormatError(
                f"the row has {len(cells)} cells and the header {width}. Put quotes around a cell that holds "
                "the separator, or name every column."
            )
        record = {role: _unguard(cells[place].strip()) for role, place in columns}
        if any(record.values()) and cells != header.cells:
            yield record


def guard(cell: str) -> str:
    """The cell, such that a spreadsheet shows it as text."""
    return "'" + cell if _FORMULA.match(cell) else cell


def _unguard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def _no_header(source: Source, layout: Layout, options: ReadOptions) -> FormatError:
    # Decoding comes first, as a wrong encoding is the better cause to name.
    if not workbooks.is_workbook(source) and not next(source.text_chunks()).strip():
        return FormatError("the file is empty.")
    found = ", ".join(map(quoted, likely_headers(source)[:12])) or "nothing"
    chosen = ", ".join(quoted(name) for name in options.columns.values() if name)
    wanted = f"the chosen columns ({chosen}) and {layout.needs}" if chosen else layout.needs
    return FormatError(f"no header row names {wanted}. The top of the table has {found}.", line=1)


def _columns(cells: list[str], layout: Layout, chosen: Mapping[str, str]) -> dict[str, int]:
    names = [_NOT_IN_NAME.sub("", cell[:200]).casefold() for cell in cells[:MAX_COLUMNS]]
    wanted = {role: _NOT_IN_NAME.sub("", name).casefold() for role, name in chosen.items() if role in layout.names}
    if any(name and name not in names for name in wanted.values()):
        return {}
    columns = {role: names.index(name) for role, name in wanted.items() if name}
    for role, usual in layout.names.items():
        places = [names.index(name) for name in usual.split() if name in names and name not in wanted.values()]
        if role not in wanted and (free := [place for place in places if place not in columns.values()]):
            columns[role] = free[0]
    return columns


def _openings(source: Source) -> Iterator[tuple[str, int, list[list[str]]]]:
    """The first rows of each sheet, or of the text as each separator would split it."""
    if workbooks.is_workbook(source):
        for sheet, rows in enumerate(workbooks.first_rows(source, _ROWS_SEARCHED)):
            yield "", sheet, rows
        return
    lines = source.head.split("\n", _ROWS_SEARCHED)[:_ROWS_SEARCHED]
    for separator in _SEPARATORS:
        yield separator, 0, [next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in lines]


def _rows_below(source: Source, header: Header) -> Iterator[list[str]]:
    if not header.separator:
        return islice(workbooks.rows(source, header.sheet), header.row + 1, None)
    lines = islice(source.lines(), header.row + 1, None)
    if header.separator == "\t":
        return tab_rows(source, lines, header.row + 1, len(header.cells))
    return _quoted_rows(source, lines, header.separator, header.row + 2)


def _quoted_rows(source: Source, lines: Iterable[str], separator: str, start: int) -> Iterator[list[str]]:
    try:
        for cells in csv.reader(
            (line + "\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
        ):
            yield cells
            start = (source.line or 0) + 1
    except csv.Error:
        cause = 'a cell opens with a quote that does not close at its end. Inside quotes, write a quote twice ("").'
        raise FormatError(cause, line=start) from None


def tab_rows(source: Source, lines: Iterator[str], lines_above: int, width: int) -> Iterator[list[str]]:
    """Spreadsheets quote some cells and other programs none, so a quote counts only where it makes a proper cell."""
    ahead: list[str] = []
    number = lines_above
    while (line := ahead.pop(0) if ahead else next(lines, None)) is not None:
        cells, more_lines = line.split("\t"), 0
        if line[:1] == '"' or '\t"' in line:
            ahead += islice(lines, _MAX_CELL_LINES - len(ahead))
            cells, more_lines = _quoted_tab_row([line, *ahead], width) or (cells, 0)
            del ahead[:more_lines]
        source.line = number + 1
        number += 1 + more_lines
        yield cells


def _quoted_tab_row(lines: list[str], width: int) -> tuple[list[str], int] | None:
    """The first row and how many more lines than one it takes, if it is well quoted."""
    reader = csv.reader((line + "\n" for line in lines), delimiter="\t", strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    if any("\t" in cell for cell in cells) and (reader.line_num > 1 or len(cells) != width):
        return None
    return cells, reader.line_num - 1
