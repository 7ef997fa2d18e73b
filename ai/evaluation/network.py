"""The learned evaluation: a small network each for two sides, three sides, and five or six."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai import files
from ai.evaluation.features import SIDES, features, lineup
from ai.evaluation.races import Outlooks, Races

Floats = NDArray[np.float32]

WIDTHS = {2: (85, 96, 48, 4), 3: (103, 96, 48, 6), 6: (157, 128, 64, 12)}
"""By a network's sides: its features, its hidden layers, and an output for each prize and side."""
_STORED = np.dtype("<f4")


class Layer(NamedTuple):
    weights: Floats
    bias: Floats


class Network(NamedTuple):
    """Layers with a rectifier between them, and a softmax over the sides for each prize."""

    layers: tuple[Layer, ...]

    def signals(self, inputs: Floats) -> list[Floats]:
        """The inputs and then each layer's output, with one column a race."""
        signals = [inputs]
        for layer in self.layers:
            signal = layer.weights @ signals[-1]
            signal += layer.bias
            if layer is not self.layers[-1]:
                np.maximum(signal, 0, out=signal)
            signals.append(signal)
        return signals

    def evaluate(self, races: Races) -> Outlooks:
        order = lineup(races)
        scores = self.signals(features(races).astype(np.float32))[-1]
        outlooks = softmax(scores.reshape(2, -1, races.size)[:, : len(order)])
        return outlooks[:, np.argsort(order)]


def softmax(scores: Floats) -> Floats:
    """Chances from scores by prize, side and race."""
    odds: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def evaluate(races: Races) -> Outlooks:
    """The estimate of the network that is shipped for this many sides."""
    return _shipped()[SIDES[races.held.shape[1]]].evaluate(races)


def pack(networks: Iterable[Network]) -> bytes:
    """The networks, in the order of `WIDTHS`, as `unpack` reads them."""
    arrays = (array for network in networks for layer in network.layers for array in layer)
    return b"".join(array.astype(_STORED).tobytes() for array in arrays)


def unpack(data: bytes | memoryview) -> dict[int, Network]:
    numbers = np.frombuffer(data, _STORED)
    networks = {}
    for sides, widths in WIDTHS.items():
        layers = []
        for inputs, outputs in pairwise(widths):
            weights, bias, numbers = np.split(numbers, [outputs * inputs, outputs * (inputs + 1)])
            layers.append(Layer(weights.reshape(outputs, inputs), bias[:, None]))
        networks[sides] = Network(tuple(layers))
    return networks


@cache
def _shipped() -> dict[int, Network]:
    return unpack(files.read(files.NETWORKS))
