"""The public packs and their scorer, which lie beside the repository, as the benchmarks need them."""

import argparse
import importlib.util
import lzma
import shutil
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from wsdcore.cli.training import prepare_vectors
from wsdcore.formats import read_inventory
from wsdcore.methods import Options, create_method
from wsdcore.records import Sentence, Token

SHARED = Path(__file__).parents[3] / "shared"
DATA = SHARED / "data"

_spec = importlib.util.spec_from_file_location("score", SHARED / "bench" / "score.py")
scorer = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(scorer)
scorer.read_pack = cache(scorer.read_pack)


def records(sentences):
    return [
        Sentence(s.id, tuple(Token(w.form, w.lemma, w.upos, w.gold) for w in s.words), s.document) for s in sentences
    ]


@cache
def pack(name):
    return records(scorer.read_pack(DATA / name))


@contextmanager
def unpacked_inventory(name):
    """The pack's own, or else WordNet."""
    with tempfile.TemporaryDirectory() as folder:
        if (table := DATA / name / "inventory.tsv.xz").exists():
            (path := Path(folder) / "inventory.tsv").write_bytes(lzma.decompress(table.read_bytes()))
        else:
            shutil.unpack_archive(DATA / "wordnet-3.0.tar.xz", folder, filter="data")
            path = next(Path(folder).rglob("index.noun")).parent
        yield path


@cache
def inventory_of(name):
    with unpacked_inventory(name) as path:
        return read_inventory(path)


@cache
def lexicon_of(name):
    """The inventory as the scorer reads it."""
    with unpacked_inventory(name) as path:
        return scorer.read_lexicon(path)


def vectors_for(method, data, encoder):
    """An empty name is the default encoder."""
    return prepare_vectors(argparse.Namespace(method=method, encoder=encoder), data)


def fitted(method, data, encoder="none", **options):
    return create_method(method, Options(**options), vectors_for(method, data, encoder)).fit(data)
