"""Section 4's pruning: the parts of the hypernym hierarchy that a domain's words fill."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components

from wsdcore.inventory import Inventory
from wsdcore.methods.domain.graph import Graph
from wsdcore.methods.domain.terms import sense_weights
from wsdcore.methods.domain.words import Reading

KEPT_COMPONENTS = 5


def largest_components(graph: Graph, readings: Iterable[Reading], most: int = KEPT_COMPONENTS) -> list[list[str]]:
    """The senses of each, largest first. Inventory order breaks ties, and a sense alone is no component."""
    # Step 1: keep the senses of the domain's words.
    kept = np.unique(graph.nodes([sense for reading in readings for sense in reading.senses]))
    # Step 2: join them by hypernymy alone.
    _, labels = connected_components(graph.parents[kept][:, kept], directed=False)
    sizes, senses = np.bincount(labels), list(graph.numbers)
    largest = [label for label in (-sizes).argsort(kind="stable")[:most] if sizes[label] > 1]
    return [[senses[node] for node in kept[labels == label]] for label in largest]


class Member(NamedTuple):
    """A row of the paper's Table 1."""

    id: str
    lemmas: list[str]
    upos: str
    gloss: str


def describe_components(inventory: Inventory, census: Mapping[Reading, int]) -> list[list[Member]]:
    """The components that `kb` keeps, each with the senses of the domain's commonest words first."""
    components, weights = largest_components(Graph.of(inventory), census), sense_weights(census)
    senses = (inventory.senses[sense] for component in components for sense in component)
    members = {sense.id: Member(sense.id, [], sense.upos, sense.gloss) for sense in senses}
    for entry in inventory.entries:
        if entry.sense in members:
            members[entry.sense].lemmas.append(entry.lemma)
    return [[members[sense] for sense in sorted(component, key=lambda s: -weights[s])] for component in components]
