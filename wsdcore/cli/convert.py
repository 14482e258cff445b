"""Convert a corpus or an inventory to another format."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from wsdcore.formats import (
    CORPUS_FORMATS,
    INVENTORY_FORMATS,
    read_corpus,
    read_inventory,
    write_corpus,
    write_inventory,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    writable = [name for table in (CORPUS_FORMATS, INVENTORY_FORMATS) for name in table if table[name].write]
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--to", required=True, choices=writable, metavar="FORMAT", help=", ".join(writable))
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="instead of standard output")


def run(options: argparse.Namespace) -> None:
    chunks = list(_converted(options))  # bad input must leave no half-written file
    if options.output:
        with options.output.open("wb") as file:
            file.writelines(chunks)
    else:
        sys.stdout.buffer.writelines(chunks)


def _converted(options: argparse.Namespace) -> Iterator[bytes]:
    if options.to in INVENTORY_FORMATS:
        return write_inventory(read_inventory(options.file), options.to)
    return write_corpus(read_corpus(options.file), options.to)
