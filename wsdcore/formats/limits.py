"""How much a file may hold. Each limit lies well above real use, and docs/formats.md states them all."""

MAX_UNPACKED_BYTES = 8 * 1024**3
# Real corpora shrink about tenfold. Anything may unpack to the allowance, whatever its ratio.
MAX_UNPACK_RATIO = 250
UNPACK_ALLOWANCE_BYTES = 256 * 1024**2
MAX_FILES = 20_000
MAX_ARCHIVE_DEPTH = 4
MAX_WORKBOOK_BYTES = 1024**3

MAX_LINE_LENGTH = 16_000_000
MAX_ELEMENT_BYTES = 4 * 1024**2
MAX_COLUMNS = 1_000
MAX_XML_DEPTH = 256  # libxml2 enforces it
MAX_SENTENCE_TOKENS = 2_000
MAX_SENTENCE_LENGTH = 100_000
MAX_NAME_LENGTH = 200
"""Of a document's name, a sentence's id, an expression's name or a part of speech."""


def unpacked_limit(packed_bytes: int) -> int:
    return min(MAX_UNPACKED_BYTES, max(UNPACK_ALLOWANCE_BYTES, MAX_UNPACK_RATIO * packed_bytes))
