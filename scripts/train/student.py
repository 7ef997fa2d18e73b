"""A network that is being trained, by Adam on the cross-entropy with its lessons."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ai.evaluation.network import Floats, Layer, Network, softmax
from ai.evaluation.races import Small

_MOMENTUM, _SMOOTHING, _TINY = 0.9, 0.999, 1e-8


class Lessons(NamedTuple):
    """Positions and what to say about them, with one row a position."""

    features: Small
    chances: Floats
    """By prize and side."""
    asked: np.ndarray
    """By prize and side: false for a prize that is settled, and a side that is not in the game."""


class Student:
    """Learns on features that are scaled to a like size, as measured in `sample`."""

    def __init__(self, widths: tuple[int, ...], sample: Small, dice: np.random.Generator) -> None:
        self._centre = sample.mean(axis=0, dtype=np.float32)[:, None]
        self._scale = 1 / np.maximum(sample.std(axis=0, dtype=np.float32), 0.5)[:, None]
        self._scaled = blank(widths, dice)
        self._arrays = [array for layer in self._scaled.layers for array in layer]
        self._mean = [np.zeros_like(array) for array in self._arrays]
        self._square = [np.zeros_like(array) for array in self._arrays]
        self._steps = 0

    def network(self) -> Network:
        """What it knows, with the scaling folded into the first layer."""
        first, *others = self._scaled.layers
        weights = first.weights * self._scale.T
        return Network((Layer(weights, first.bias - weights @ self._centre), *others))

    def learn(self, lessons: Lessons, rate: float) -> None:
        self._steps += 1
        rate *= (1 - _SMOOTHING**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        states = zip(self._arrays, self._slopes(lessons), self._mean, self._square, strict=True)
        for array, slope, mean, square in states:
            mean += (1 - _MOMENTUM) * (slope - mean)
            # The floor keeps the memory of an idle weight clear of denormal floats, which are slow.
            mean[np.abs(mean) < _TINY**2] = 0
            square += (1 - _SMOOTHING) * (slope * slope + _TINY**2 - square)
            array -= rate * mean / np.sqrt(square)

    def _slopes(self, lessons: Lessons) -> list[Floats]:
        """The loss's derivative by each array."""
        signals = self._scaled.signals((lessons.features.T - self._centre) * self._scale)
        asked, chances = lessons.asked.transpose(1, 2, 0), lessons.chances.transpose(1, 2, 0)
        scores = np.where(asked, signals.pop().reshape(asked.shape), np.float32(-1e4))
        error = ((softmax(scores) - chances) * asked).reshape(-1, asked.shape[2]) / asked.shape[2]
        slopes: list[Floats] = []
        for layer in reversed(self._scaled.layers):
            inputs = signals.pop()
            slopes[:0] = error @ inputs.T, error.sum(axis=1, keepdims=True)
            if signals:
                error = (layer.weights.T @ error) * (inputs > 0)
        return slopes


def blank(widths: tuple[int, ...], dice: np.random.Generator) -> Network:
    """A network of random weights, which gives every side the same chance."""
    layers = [
        Layer(
            dice.standard_normal((outputs, inputs), np.float32) / inputs**0.5,
            np.zeros((outputs, 1), np.float32),
        )
        for inputs, outputs in pairwise(widths)
    ]
    layers[-1].weights[:] = 0
    return Network(tuple(layers))
