"""Progress on standard error, and tables on standard output."""

import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tqdm import tqdm

from wsdcore.records import Progress


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar that shows on a terminal, once the work has taken a moment."""
    layout = "{desc} {percentage:3.0f}% {bar} {remaining}"
    with tqdm(desc=label, total=1000, bar_format=layout, disable=None, leave=False, delay=0.5) as bar:

        def advance(share: float) -> None:
            bar.update(int(share * 1000) - bar.n)

        yield advance


def notify(message: str) -> None:
    print(message, file=sys.stderr)


def print_table(title: str, rows: Sequence[Sequence[str]], text_columns: int = 1) -> None:
    """Columns after the first `text_columns` are numbers, and align to the right."""
    rows = [[_printable(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    print(_printable(title))
    for row in rows:
        gaps = (" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        cells = (c + gap if n < text_columns else gap + c for n, (c, gap) in enumerate(zip(row, gaps, strict=True)))
        print(("  " + "  ".join(cells)).rstrip())
    print()


def _printable(text: str) -> str:
    """A corpus must not send escape codes to the terminal."""
    return "".join(" " if unicodedata.category(character) == "Cc" else character for character in text)


def _width(text: str) -> int:
    drawn = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in drawn)
