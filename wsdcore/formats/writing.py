"""Writing a corpus or an inventory as a stream of bytes."""

from collections.abc import Iterable, Iterator, Mapping

from wsdcore.errors import FormatError
from wsdcore.formats.registry import CORPUS_FORMATS, INVENTORY_FORMATS, CorpusFormat, InventoryFormat
from wsdcore.formats.source import CHUNK_BYTES
from wsdcore.formats.tags import quoted
from wsdcore.inventory import Inventory
from wsdcore.records import Sentence


def write_corpus(sentences: Iterable[Sentence], format: str) -> Iterator[bytes]:
    if format not in CORPUS_FORMATS or (write := CORPUS_FORMATS[format].write) is None:
        raise _unknown(format, CORPUS_FORMATS)
    return _in_chunks(write(sentences))


def write_inventory(inventory: Inventory, format: str) -> Iterator[bytes]:
    if format not in INVENTORY_FORMATS or (write := INVENTORY_FORMATS[format].write) is None:
        raise _unknown(format, INVENTORY_FORMATS)
    return _in_chunks(write(inventory))


def _unknown(name: str, formats: Mapping[str, CorpusFormat | InventoryFormat]) -> FormatError:
    writable = ", ".join(name for name, format in formats.items() if format.write)
    return FormatError(f"{quoted(name)} cannot be written. Choose one of {writable}.")


def _in_chunks(pieces: Iterable[str | bytes]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece.encode() if isinstance(piece, str) else piece
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    if chunk:
        yield bytes(chunk)
