"""What `suggest` and `evaluate` share: the files to learn from, the method, and the encoder's vectors."""

import argparse
import gc
import importlib
import os
from collections.abc import Callable, Container, Iterable
from dataclasses import fields, replace
from pathlib import Path

from platformdirs import user_cache_path

from wsdcore.cli.reading import add_read_arguments, read_options
from wsdcore.cli.terminal import notify, progress_bar
from wsdcore.encoder import DEFAULT_ENCODER, EncoderError
from wsdcore.encoder.files import download, download_size
from wsdcore.encoder.store import VectorStore
from wsdcore.formats import CORPUS_FORMATS, INVENTORY_FORMATS, ReadOptions, read_corpus, read_inventory
from wsdcore.inventory import Inventory
from wsdcore.methods import DEFAULT_METHOD, METHODS, Options, TrainingData, create_method
from wsdcore.methods.tags import without_tags
from wsdcore.records import Sentence


def at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least {least}")
        return int(text)

    return whole_number


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not between 0 and 1")
    return float(text)


def add_training_arguments(parser: argparse.ArgumentParser) -> None:
    corpora = {
        "--tagged": "sense-tagged text of the domain",
        "--background": "sense-tagged text from outside the domain",
        "--raw": "untagged text of the domain",
    }
    for flag, meaning in corpora.items():
        parser.add_argument(flag, type=Path, action="append", default=[], metavar="FILE", help=f"{meaning}; repeatable")
    add = parser.add_argument
    add("--inventory", type=Path, metavar="PATH", help="the senses to choose from")
    add("--method", choices=METHODS, default=DEFAULT_METHOD, help="default: %(default)s")
    add_encoder_argument(parser)
    add("--starting-weights", default="", metavar="FILE", help="for combined, instead of those it ships with")
    add("--min-list-size", type=at_least(1), default=Options.min_list_size, metavar="N", help="cbl's Minsizethreshold")
    add("--min-sense-share", type=share, default=Options.min_sense_share, metavar="X", help="cbl's Percentagethreshold")
    add("--frequent-nouns", type=at_least(0), default=Options.frequent_nouns, metavar="K", help="that ws fixes first")
    add_read_arguments(parser)


def add_encoder_argument(parser: argparse.ArgumentParser) -> None:
    meaning = f"a model on the hub or in a folder (default: {DEFAULT_ENCODER})"
    parser.add_argument("--encoder", metavar="NAME|DIR|none", help=meaning)


def method_options(options: argparse.Namespace) -> Options:
    return Options(**{field.name: getattr(options, field.name) for field in fields(Options)})


def read_training_data(options: argparse.Namespace) -> TrainingData:
    # Millions of records that live until exit: the default threshold has them scanned over and over.
    gc.set_threshold(200_000)
    inventory = Inventory()
    if options.inventory:
        with progress_bar(f"Reading {options.inventory.name}") as progress:
            inventory = read_inventory(options.inventory, _reading(options, INVENTORY_FORMATS), progress=progress)
    raw = map(without_tags, read_corpora(options, options.raw, inventory))
    tagged = read_corpora(options, options.tagged, inventory)
    return TrainingData([*tagged, *raw], read_corpora(options, options.background, inventory), inventory)


def _reading(options: argparse.Namespace, formats: Container[str]) -> ReadOptions:
    """`--format` names a format of corpora or of inventories, and applies to that kind alone."""
    return replace(read_options(options), format=options.format if options.format in formats else "")


def read_corpora(options: argparse.Namespace, paths: Iterable[Path], inventory: Inventory) -> list[Sentence]:
    sentences: list[Sentence] = []
    for path in paths:
        with progress_bar(f"Reading {path.name}") as progress:
            read = read_corpus(path, _reading(options, CORPUS_FORMATS), progress=progress)
            sentences += (_resolved(sentence, inventory) for sentence in read)
    return sentences


def _resolved(sentence: Sentence, inventory: Inventory) -> Sentence:
    if not inventory.senses or all(s in inventory.senses for token in sentence.tokens for s in token.senses):
        return sentence
    tokens = (token._replace(senses=tuple(map(inventory.resolve, token.senses))) for token in sentence.tokens)
    return replace(sentence, tokens=tuple(tokens))


def prepare_vectors(options: argparse.Namespace, data: TrainingData) -> VectorStore | None:
    """The cache, filled for `data`. Only an encoder that was asked for by name is an error when out of reach."""
    if options.encoder == "none" or not METHODS[options.method].uses_encoder:
        return None
    cache = Path(os.environ.get("WSD_CACHE_DIR") or user_cache_path("sense-annotator"))
    store = VectorStore(cache / "vectors", options.encoder or DEFAULT_ENCODER)
    try:
        if texts := store.missing(create_method(options.method).texts_to_encode(data)):
            _download(store.encoder)
            notify(f"Encoding {len(texts):,} sentences and glosses, once; they are kept in {cache}.")
            with progress_bar("Encoding") as progress:
                # ONNX takes longer to import than a small run takes in all.
                importlib.import_module("wsdcore.encoder.compute").encode_missing(store, texts, progress)
    except EncoderError as error:
        if options.encoder:
            raise
        notify(f"{error}\nGoing on without the missing vectors. `--encoder none` skips the attempt.")
    return store


def _download(encoder: str) -> None:
    if size := download_size(encoder):
        notify(f"Downloading the encoder {encoder}, once: {size / 1e6:,.0f} MB. `--encoder none` does without.")
        with progress_bar("Downloading") as progress:
            download(encoder, progress)
