"""Names for the arrays that methods use, and the few operations on them that NumPy lacks."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def numbered(names: Iterable[str]) -> dict[str, int]:
    """Each distinct name with its number, in order of first appearance."""
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


def look_up(keys: Ints, values: NDArray[Any], wanted: Ints, default: float = 0) -> NDArray[Any]:
    """The value of each wanted key among sorted `keys`."""
    if not len(keys):
        return np.full(len(wanted), default, values.dtype)
    places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], default)


def count_matrix(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    """How often each pair of row and column occurs."""
    return csr_array((np.ones(len(rows), np.int32), (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def incidence(counts: csr_array) -> csr_array:
    return csr_array((np.ones_like(counts.data), counts.indices, counts.indptr), shape=counts.shape)


def row_of(matrix: csr_array, row: int) -> tuple[Ints, NDArray[Any]]:
    """A row's columns and values, a hundred times faster than by indexing."""
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[span], matrix.data[span]


def matrix_state(matrix: csr_array) -> dict[str, Any]:
    return {
        "data": matrix.data,
        "indices": matrix.indices,
        "indptr": matrix.indptr,
        "shape": list(map(int, matrix.shape)),
    }


def restore_matrix(state: Mapping[str, Any]) -> csr_array:
    return csr_array((state["data"], state["indices"], state["indptr"]), shape=tuple(state["shape"]))
