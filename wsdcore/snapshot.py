"""A fitted model as a file: a zip of NumPy arrays and one JSON text. Nothing in it is ever executed."""

import zipfile
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, BinaryIO

import numpy as np
import orjson
from numpy.typing import NDArray

from wsdcore.encoder.store import VectorStore
from wsdcore.errors import SnapshotError
from wsdcore.methods import METHODS, Method, Options

# Raise this whenever a method's state, or the meaning of anything in it, changes.
VERSION = 3
_MANIFEST = "model.json"


def save_model(model: Method, file: BinaryIO) -> None:
    arrays: list[tuple[list[str], NDArray[Any]]] = []
    manifest = {
        "version": VERSION,
        "method": next(name for name, method in METHODS.items() if method is type(model)),
        "options": asdict(model.options),
        "state": _without_arrays(model.state(), [], arrays),
        "arrays": [path for path, _ in arrays],
    }
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_MANIFEST), orjson.dumps(manifest))
        for number, (_, array) in enumerate(arrays):
            with archive.open(f"{number}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def load_model(file: BinaryIO, vectors: VectorStore | None = None) -> Method:
    try:
        with zipfile.ZipFile(file) as archive:
            manifest = orjson.loads(archive.read(_MANIFEST))
            if manifest["version"] != VERSION:
                raise SnapshotError("The saved model is of another version.")
            for number, path in enumerate(manifest["arrays"]):
                with archive.open(f"{number}.npy") as member:
                    _put(manifest["state"], path, np.lib.format.read_array(member, allow_pickle=False))
        return METHODS[manifest["method"]](Options(**manifest["options"]), vectors).restore(manifest["state"])
    except SnapshotError:
        raise
    except Exception as error:  # zipfile and NumPy each raise several kinds, by where the damage lies
        raise SnapshotError(f"The saved model is damaged: {error!r}") from error


def _without_arrays(
    state: Mapping[str, Any], path: list[str], arrays: list[tuple[list[str], NDArray[Any]]]
) -> dict[str, Any]:
    """The JSON part of a state. Its arrays go to `arrays`, each with the keys that lead to it."""
    plain = {}
    for key, value in state.items():
        if isinstance(value, np.ndarray):
            arrays.append(([*path, key], value))
        else:
            plain[key] = _without_arrays(value, [*path, key], arrays) if isinstance(value, dict) else value
    return plain


def _put(state: dict[str, Any], path: list[str], array: NDArray[Any]) -> None:
    for key in path[:-1]:
        state = state[key]
    state[path[-1]] = array
