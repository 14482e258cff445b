"""Backslash escapes, for values that hold a format's own delimiters."""

import re
from collections.abc import Mapping


class Escapes:
    """Each special character is written as a backslash and a letter. Any other backslash is read as itself."""

    def __init__(self, letters: Mapping[str, str]) -> None:
        self._written = {special: "\\" + letter for special, letter in {**letters, "\\": "\\"}.items()}
        self._read = {escape: special for special, escape in self._written.items()}
        self._special = re.compile("|".join(map(re.escape, self._written)))
        self._escape = re.compile("|".join(map(re.escape, self._read)))

    def write(self, text: str) -> str:
        return self._special.sub(lambda match: self._written[match[0]], text)

    def read(self, text: str) -> str:
        return self._escape.sub(lambda match: self._read[match[0]], text) if "\\" in text else text


_BREAKS = str.maketrans("\t\n\r", "   ")


def one_line(text: str) -> str:
    """For a field that has no escapes: tabs and line breaks become spaces."""
    return text.translate(_BREAKS) if "\n" in text or "\t" in text or "\r" in text else text
