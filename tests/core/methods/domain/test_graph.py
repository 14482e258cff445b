import random
from math import inf

import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path

from tests.core.methods.domain.tiny_wordnet import wordnet
from wsdcore.methods.domain import graph as graph_module
from wsdcore.methods.domain.graph import Graph


def between(graph, measure, first, second):
    table = measure(graph, graph.nodes([first, second]))
    assert table[0, 1] == table[1, 0]
    return table[0, 1]


@pytest.mark.parametrize(
    ("first", "second", "conceptual", "steps", "closeness"),
    [
        ("shore", "shore", 0, 0, 1),
        ("shore", "land", 1 / 3, 1, 1),
        ("shore", "field", 2 / 3, 2, 1 / 2),
        ("shore", "stream", 4 / 2, 1, 1 / 2),
        ("land", "stream", 3 / 2, 2, 1 / 3),
        ("field", "stream", 4 / 2, inf, 0),
        ("shore", "lender", 6 / 1, inf, 0),
        ("shore", "unlisted", inf, inf, 0),
    ],
)
def test_distances_worked_by_hand(first, second, conceptual, steps, closeness):
    graph = Graph.of(wordnet())
    assert between(graph, Graph.conceptual_distances, first, second) == pytest.approx(conceptual)
    assert between(graph, Graph.graph_distances, first, second) == steps
    assert between(graph, Graph.closeness, first, second) == pytest.approx(closeness)


def test_two_unlisted_senses_are_not_taken_for_one():
    assert between(Graph.of(wordnet()), Graph.closeness, "one", "another") == 0


def test_of_two_common_ancestors_the_lowest_counts():
    hypernyms = {"root": "", "middle": "root", "low": "middle", "step": "low", "a": "step root", "b": "low root"}
    assert between(Graph.of(wordnet(hypernyms, {}, ())), Graph.conceptual_distances, "a", "b") == 3 / 3


def test_a_hierarchy_may_be_given_downwards():
    others = [("root", "hyponym", "a"), ("root", "instance_hyponym", "b")]
    graph = Graph.of(wordnet({"root": "", "a": "", "b": ""}, {}, others))
    assert between(graph, Graph.conceptual_distances, "a", "b") == 2


def test_cycles_and_relations_that_lead_nowhere_do_no_harm():
    graph = Graph.of(wordnet({"a": "b a", "b": "c", "c": "a elsewhere"}, {}, ()))
    assert between(graph, Graph.closeness, "a", "b") == 1


@pytest.mark.parametrize("reach", [1, 2, 3])
def test_graph_distances_are_the_shortest_paths_within_the_bound(monkeypatch, reach):
    monkeypatch.setattr(graph_module, "REACH", reach)
    chance, names = random.Random(reach), [f"s{number}" for number in range(60)]
    others = [(chance.choice(names), "also", chance.choice(names)) for _ in range(80)]
    graph = Graph.of(wordnet(dict.fromkeys(names, ""), {}, others))
    paths = shortest_path(graph.links, unweighted=True)[:-1, :-1]
    assert np.array_equal(graph.graph_distances(graph.nodes(names)), np.where(paths <= 2 * reach, paths, inf))
