"""The inventory as a graph, and the two wordnet distances of equation (1)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import dijkstra

from wsdcore.errors import WsdError
from wsdcore.inventory import HYPERNYM, INSTANCE_HYPERNYM, Inventory
from wsdcore.methods.arrays import Floats, Ints, count_matrix, incidence, ints, matrix_state, numbered, restore_matrix
from wsdcore.methods.base import State

UPWARDS = (HYPERNYM, INSTANCE_HYPERNYM)
DOWNWARDS = ("hyponym", "instance_hyponym")
MOST_STEPS_UP = 20
REACH = 1
"""A path over all relations is sought this far from both its ends, so the bound on its length is twice this."""
# Each step of a walk multiplies its weight by so little that the shortest walk decides the exponent of the sum.
_STEP_BITS = 60


@dataclass(frozen=True)
class Graph:
    """Senses are numbered. One more node, with no edge, stands for every sense that is not listed."""

    numbers: Mapping[str, int]
    links: csr_array
    """Every relation, both ways."""
    ancestors: csr_array
    """For each sense, itself and all above it, each with the number of steps to it plus one."""
    depths: Ints
    """A root has depth 1."""

    @classmethod
    def of(cls, inventory: Inventory) -> Self:
        numbers = numbered(inventory.senses)
        size = len(numbers) + 1
        edges = [
            (source, numbers[target], (kind in UPWARDS) - (kind in DOWNWARDS))
            for source, sense in enumerate(inventory.senses.values())
            for kind, target in sense.relations
            if numbers.get(target, source) != source
        ]
        if not edges:
            raise WsdError(_no_relations(inventory))
        source, target, slope = np.array(edges).T
        links = count_matrix(np.append(source, target), np.append(target, source), (size, size))
        lower, upper = np.where(slope > 0, [source, target], [target, source])[:, slope != 0]
        parents = incidence(count_matrix(lower, upper, (size, size)))
        return cls(numbers, incidence(links).astype(np.int8), _ancestors(parents), _depths(parents))

    def nodes(self, senses: Sequence[str]) -> Ints:
        return ints(self.numbers.get(sense, len(self.numbers)) for sense in senses)

    @property
    def parents(self) -> csr_array:
        above = self.ancestors.tocoo()
        one_step = above.data == 2
        return count_matrix(above.row[one_step], above.col[one_step], above.shape)

    def conceptual_distances(self, nodes: Ints) -> Floats:
        """Between each two: the path through their lowest common ancestor, over that ancestor's depth."""
        above = self.ancestors[nodes]
        shared, columns = np.unique(above.indices, return_inverse=True)
        steps = np.full((len(shared), len(nodes)), np.inf)
        steps[columns, np.arange(len(nodes)).repeat(np.diff(above.indptr))] = above.data - 1
        depths, distances = self.depths[shared], np.full((len(nodes), len(nodes)), np.inf)
        lowest = np.zeros_like(distances)
        meeting = np.flatnonzero(np.bincount(columns) > 1)
        for ancestor in meeting[depths[meeting].argsort(kind="stable")].tolist():
            below = np.flatnonzero(steps[ancestor] < np.inf)
            pairs, up, depth = (below[:, None], below), steps[ancestor, below], depths[ancestor]
            rival = np.where(lowest[pairs] == depth, distances[pairs], np.inf)
            distances[pairs], lowest[pairs] = np.minimum((up[:, None] + up) / depth, rival), depth
        np.fill_diagonal(distances, 0)
        return distances

    def graph_distances(self, nodes: Ints) -> Floats:
        """Between each two: the shortest path over all relations, or infinity past the bound."""
        size, step = len(self.depths), 2.0**-_STEP_BITS
        walks = csr_array((np.ones(len(nodes)), nodes, np.arange(len(nodes) + 1)), shape=(len(nodes), size))
        for _ in range(REACH):
            # Only the rows that the walks have reached, so that no step costs as much as the whole graph.
            reached, columns = np.unique(walks.indices, return_inverse=True)
            ends = csr_array((walks.data * step, columns, walks.indptr), shape=(len(nodes), len(reached)))
            walks = walks + ends @ self.links[reached]
        with np.errstate(divide="ignore"):
            return np.asarray(np.ceil(-np.log2((walks @ walks.T).toarray()) / _STEP_BITS - 0.01) + 0.0)

    def closeness(self, nodes: Ints) -> Floats:
        """1/WNConceptualDistance × 1/WNSemanticGraphDistance. A distance counts as at least one."""
        distances = np.maximum(self.graph_distances(nodes), 1)
        if self.ancestors.nnz > len(self.depths):  # An inventory with no hierarchy does without that term.
            distances *= np.maximum(self.conceptual_distances(nodes), 1)
        listed = nodes < len(self.numbers)
        return np.asarray(np.outer(listed, listed) / distances)

    def state(self) -> State:
        matrices = {"links": matrix_state(self.links), "ancestors": matrix_state(self.ancestors)}
        return {"senses": list(self.numbers), "depths": self.depths, **matrices}

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        links, ancestors = restore_matrix(state["links"]), restore_matrix(state["ancestors"])
        return cls(numbered(state["senses"]), links, ancestors, state["depths"])


def _no_relations(inventory: Inventory) -> str:
    cause = "this inventory has none" if inventory.senses else "there is no inventory"
    return (
        f"The methods iwsd, kb, ws and ppr need an inventory with relations between its senses, and {cause}. "
        "Add a wordnet or a table with a hypernyms column, or choose another method."
    )


def _ancestors(parents: csr_array) -> csr_array:
    """Breadth first from all senses at once. A cycle ends where it meets itself."""
    found: Any = eye_array(parents.shape[0], dtype=np.int32, format="csr")
    frontier = found
    for steps in range(1, MOST_STEPS_UP + 1):
        frontier = incidence(frontier @ parents) > incidence(found)
        if not frontier.nnz:
            break
        found = found + frontier * (steps + 1)
    return csr_array(found, dtype=np.int8)


def _depths(parents: csr_array) -> Ints:
    roots = np.flatnonzero(np.diff(parents.indptr) == 0)
    steps = dijkstra(parents.T, indices=roots, unweighted=True, min_only=True)
    return np.asarray(np.where(np.isfinite(steps), steps + 1, 1), np.int32)
