"""Corpora and inventories in and out of files: one module a format, listed in `registry`."""

from wsdcore.formats.features import Loss, counting_features, inventory_features, losses
from wsdcore.formats.options import DEFAULT_OUTCOMES, ReadOptions
from wsdcore.formats.reading import read_corpus, read_inventory
from wsdcore.formats.registry import CORPUS_FORMATS, INVENTORY_FORMATS
from wsdcore.formats.writing import write_corpus, write_inventory

__all__ = [
    "CORPUS_FORMATS",
    "DEFAULT_OUTCOMES",
    "INVENTORY_FORMATS",
    "Loss",
    "ReadOptions",
    "counting_features",
    "inventory_features",
    "losses",
    "read_corpus",
    "read_inventory",
    "write_corpus",
    "write_inventory",
]
