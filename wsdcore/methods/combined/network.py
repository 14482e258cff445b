"""The ranker: a small network scores each candidate, and a softmax with "none of these" makes probabilities."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress, pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wsdcore.methods.arrays import Flags, Floats, Ints, numbered, spans

HIDDEN = (96, 48)
Layers = dict[str, Floats]


@dataclass(frozen=True)
class Lessons:
    """Candidates with their features, token by token, and which are right."""

    names: list[str]
    features: Floats
    right: Flags
    sizes: Ints
    weights: Floats
    """By token, as `sizes` is."""

    @classmethod
    def joined(cls, parts: Sequence["Lessons"]) -> Self:
        names = numbered(name for part in parts for name in part.names)
        features = np.zeros((sum(len(part.right) for part in parts), len(names)), np.float16)
        start = 0
        for part in parts:
            features[start : start + len(part.right), [names[name] for name in part.names]] = part.features
            start += len(part.right)
        right, sizes, weights = (
            np.concatenate([vars(p)[name] for p in parts]) for name in ("right", "sizes", "weights")
        )
        return cls(list(names), features, right, sizes, weights)

    def batches(self, size: int, chance: np.random.Generator) -> Iterator[tuple[Ints, Ints]]:
        """Endless batches of rows, with their tokens' sizes. A token is drawn as often as its weight says."""
        ends, shares = self.sizes.cumsum(), np.cumsum(self.weights, dtype=float)
        while True:
            evenly = (np.arange(max(size, len(ends))) + chance.random()) / max(size, len(ends))
            drawn = chance.permutation(shares.searchsorted(evenly * shares[-1]))
            for start in range(0, len(drawn) - size + 1, size):
                tokens = drawn[start : start + size]
                yield spans(ends[tokens] - self.sizes[tokens], ends[tokens])[1], self.sizes[tokens]


@dataclass(frozen=True)
class Schedule:
    steps: int
    rate: float
    tokens: int = 128
    decay: float = 0.0
    """The pull back towards the weights that training began with."""


def softmax(scores: Floats, sizes: Ints) -> Floats:
    """Within each token. "None of these" scores 0 and takes what is left."""
    starts = sizes.cumsum() - sizes
    top = np.maximum(np.maximum.reduceat(scores, starts), 0)
    odds = np.exp(np.maximum(scores - top.repeat(sizes), -30))  # numbers any smaller slow the processor down
    return np.asarray(odds / (np.add.reduceat(odds, starts) + np.exp(-top)).repeat(sizes))


@dataclass(frozen=True)
class Network:
    names: list[str]
    centre: Floats
    spread: Floats
    layers: Layers

    @classmethod
    def untrained(cls, lessons: Lessons, chance: np.random.Generator) -> Self:
        sample = lessons.features[:: len(lessons.features) // 200_000 + 1].astype(np.float32)
        varies = sample.min(axis=0) < sample.max(axis=0)
        names, sample = list(compress(lessons.names, varies)), sample[:, varies]
        # A feature that seldom applies is scaled by its size where it does.
        typical = np.sqrt((sample**2).sum(axis=0) / (np.count_nonzero(sample, axis=0) + 1))
        layers = {}
        for depth, (inputs, outputs) in enumerate(pairwise((len(names), *HIDDEN, 1))):
            layers[f"weights{depth}"] = chance.normal(0, 0.5 / inputs**0.5, (inputs, outputs)).astype(np.float32)
            layers[f"bias{depth}"] = np.zeros(outputs, np.float32)
        return cls(names, sample.mean(axis=0), np.maximum(sample.std(axis=0), typical / 3) + 0.01, layers)

    def knowing(self, names: Sequence[str]) -> Self:
        """The same network with an input, of no weight yet, for each of these features that it lacks."""
        new = [name for name in names if name not in self.names]
        layers = self.layers | {"weights0": np.pad(self.layers["weights0"], ((0, len(new)), (0, 0)))}
        centre, spread = np.pad(self.centre, (0, len(new))), np.pad(self.spread, (0, len(new)), constant_values=1)
        return replace(self, names=[*self.names, *new], centre=centre, spread=spread, layers=layers)

    def probabilities(self, features: Mapping[str, NDArray[Any]], sizes: Ints) -> Floats:
        used = [place for place, name in enumerate(self.names) if name in features]
        inputs = np.array([features[self.names[place]] for place in used], np.float32).T
        return softmax(_forward(self._folded(self.layers, used), inputs)[-1][:, 0], sizes)

    def trained(self, lessons: Lessons, schedule: Schedule, chance: np.random.Generator) -> Self:
        """Adam on the likelihood of the right senses, at a rate that falls to nothing."""
        network = self.knowing(lessons.names)
        used = [network.names.index(name) for name in lessons.names]
        layers = {name: values.copy() for name, values in network.layers.items()}
        moments = {name: (np.zeros_like(values), np.zeros_like(values)) for name, values in layers.items()}
        for step, (rows, sizes) in zip(
            range(1, schedule.steps + 1), lessons.batches(schedule.tokens, chance), strict=False
        ):
            inputs = lessons.features[rows].astype(np.float32)
            slopes = _slopes(network._folded(layers, used), inputs, lessons.right[rows], sizes)
            slopes["weights0"] = network._unfolded(slopes, used)
            rate = schedule.rate * min(step / 10, 1) * (1 - (step - 1) / schedule.steps)
            for name, (mean, square) in moments.items():
                mean += 0.1 * (slopes[name] - mean)
                square += 0.01 * (slopes[name] ** 2 - square)
                move = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
                origin = network.layers[name]
                layers[name] -= rate * (move + schedule.decay * (layers[name] - origin))
        return replace(network, layers=layers)

    def _folded(self, layers: Layers, used: list[int]) -> Layers:
        """Layers that take the features `used` as they are, and the others as 0."""
        scaled = layers["weights0"] / self.spread[:, None]
        return layers | {"weights0": scaled[used], "bias0": layers["bias0"] - self.centre @ scaled}

    def _unfolded(self, slopes: Layers, used: list[int]) -> Floats:
        slope = -np.outer(self.centre, slopes["bias0"])
        slope[used] += slopes["weights0"]
        return np.asarray(slope / self.spread[:, None])


def _forward(layers: Layers, inputs: Floats) -> list[Floats]:
    states = [inputs]
    for depth in range(len(HIDDEN) + 1):
        state = states[-1] @ layers[f"weights{depth}"]
        state += layers[f"bias{depth}"]
        states.append(np.maximum(state, 0, out=state) if depth < len(HIDDEN) else state)
    return states


def _slopes(layers: Layers, inputs: Floats, right: Flags, sizes: Ints) -> Layers:
    """The gradient of minus the log probability of each token's right senses, or of "none" if it has none."""
    *states, scores = _forward(layers, inputs)
    shares = softmax(scores[:, 0], sizes)
    wanted = (shares + 1e-12) * right
    wanted /= np.add.reduceat(wanted, sizes.cumsum() - sizes).repeat(sizes) + 1e-30
    error: Floats = ((shares - wanted) / len(sizes)).astype(np.float32)[:, None]
    slopes: Layers = {}
    for depth, state in reversed(list(enumerate(states))):
        slopes[f"weights{depth}"], slopes[f"bias{depth}"] = state.T @ error, error.sum(axis=0)
        if depth:
            error = error @ layers[f"weights{depth}"].T * (state > 0)
    return slopes
