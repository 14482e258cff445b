"""The weights that the ranker starts from. They name features and hold no words; `wsd refit` makes them."""

import zipfile
from pathlib import Path

import numpy as np

from wsdcore.errors import FormatError
from wsdcore.methods.combined.network import Network

SHIPPED = Path(__file__).with_name("starting.npz")
# Raise this whenever a feature is renamed, or changes its meaning.
VERSION = 2


def load_weights(path: Path) -> Network:
    try:
        with np.load(path, allow_pickle=False) as file:
            arrays = dict(file)
        version = int(arrays.pop("version", 0))
        network = Network(arrays.pop("names").tolist(), arrays.pop("centre"), arrays.pop("spread"), arrays)
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise FormatError("it is not a file of starting weights from `wsd refit`.", file=str(path)) from error
    if version != VERSION:
        raise FormatError("its weights are for another release's evidence. Run `wsd refit` again.", file=str(path))
    return network


def save_weights(network: Network, path: Path) -> None:
    with path.open("wb") as file:
        scaling = {"names": np.array(network.names), "centre": network.centre, "spread": network.spread}
        np.savez_compressed(file, allow_pickle=False, version=VERSION, **scaling, **network.layers)
