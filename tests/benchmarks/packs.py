"""The public packs and their scorer, which lie beside the repository, as the domain benchmarks need them."""

import argparse
import importlib.util
import lzma
import tempfile
from functools import cache
from pathlib import Path

from wsdcore.cli.training import prepare_vectors
from wsdcore.formats import read_inventory
from wsdcore.methods import create_method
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


def inventory_of(name):
    """The pack's own, or else WordNet."""
    if not (table := DATA / name / "inventory.tsv.xz").exists():
        return read_inventory(DATA / "wordnet-3.0.tar.xz")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "inventory.tsv"
        path.write_bytes(lzma.decompress(table.read_bytes()))
        return read_inventory(path)


def fitted(method, data, encoder="none"):
    vectors = prepare_vectors(argparse.Namespace(method=method, encoder=encoder), data)
    return create_method(method, vectors=vectors).fit(data)
