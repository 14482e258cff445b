"""Convert a corpus or an inventory to another format."""

import argparse
import shutil
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile

from wsdcore.cli.reading import add_read_arguments, read_options
from wsdcore.cli.terminal import notify, progress_bar
from wsdcore.formats import (
    CORPUS_FORMATS,
    INVENTORY_FORMATS,
    counting_features,
    inventory_features,
    losses,
    read_corpus,
    read_inventory,
    write_corpus,
    write_inventory,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    writable = [name for table in (CORPUS_FORMATS, INVENTORY_FORMATS) for name in table if table[name].write]
    parser.add_argument("file", type=Path, metavar="FILE", help="a file, a folder or an archive")
    parser.add_argument("--to", required=True, choices=writable, metavar="FORMAT", help=", ".join(writable))
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="instead of standard output")
    add_read_arguments(parser)


def run(options: argparse.Namespace) -> None:
    features: Counter[str] = Counter()
    with progress_bar("Converting") as progress:
        if options.to in INVENTORY_FORMATS:
            inventory = read_inventory(options.file, read_options(options), progress=progress)
            features, target = inventory_features(inventory), INVENTORY_FORMATS[options.to]
            chunks, label, lacks = write_inventory(inventory, options.to), target.label, target.lacks
        else:
            sentences = counting_features(read_corpus(options.file, read_options(options), progress=progress), features)
            chunks = write_corpus(sentences, options.to)
            label, lacks = CORPUS_FORMATS[options.to].label, CORPUS_FORMATS[options.to].lacks
        write_whole(chunks, options.output)
    for loss in losses(features, lacks):
        notify(f"Not held by {label}: {loss}")


def write_whole(chunks: Iterable[bytes], output: Path | None) -> None:
    """Nothing is written until all has been read, so bad input leaves no half of a file."""
    with TemporaryFile() as whole:
        whole.writelines(chunks)
        whole.seek(0)
        if output is None:
            shutil.copyfileobj(whole, sys.stdout.buffer)
        else:
            with output.open("wb") as file:
                shutil.copyfileobj(whole, file)
