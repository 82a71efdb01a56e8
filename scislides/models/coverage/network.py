"""A small multi-layer perceptron in NumPy."""

from dataclasses import dataclass

import numpy as np

from scislides.models.coverage.index import Floats
from scislides.models.folder import Tensors

FEATURE_LIMIT = 5.0  # standard deviations: a thesis must not be judged by extrapolation


@dataclass(frozen=True)
class Network:
    mean: Floats  # of each feature in training
    scale: Floats
    weights: list[Floats]  # a layer's last row is its bias

    def standardise(self, features: Floats) -> Floats:
        return np.clip((features - self.mean) * self.scale, -FEATURE_LIMIT, FEATURE_LIMIT)

    def activations(self, inputs: Floats) -> list[Floats]:
        """The standardised inputs, each hidden layer, and the logits."""
        layers = [inputs]
        for weight in self.weights[:-1]:
            layers.append(np.maximum(layers[-1] @ weight[:-1] + weight[-1], 0))
        return [*layers, layers[-1] @ self.weights[-1][:-1] + self.weights[-1][-1]]

    def logits(self, features: Floats) -> Floats:
        return self.activations(self.standardise(features))[-1]

    def tensors(self, name: str) -> Tensors:
        layers = {f"{name}.layer{depth}": weight for depth, weight in enumerate(self.weights)}
        return {f"{name}.mean": self.mean, f"{name}.scale": self.scale, **layers}

    @classmethod
    def from_tensors(cls, tensors: Tensors, name: str) -> "Network":
        parts = [
            f"{name}.mean",
            f"{name}.scale",
            *sorted(t for t in tensors if t.startswith(f"{name}.layer")),
        ]
        mean, scale, *weights = (tensors[part].astype(np.float32) for part in parts)
        return cls(mean, scale, weights)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * logits))
