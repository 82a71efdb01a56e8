"""Fit one of the default model's networks: weighted cross-entropy, by Adam (Kingma and Ba, 2015)."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from scislides.models.coverage.index import Floats
from scislides.models.coverage.network import Network, sigmoid

BATCH = 256
MOMENTUM, VARIANCE_MOMENTUM = 0.9, 0.999
LEAST_SPREAD = 1e-3  # a feature that never varied in training is ignored from then on


@dataclass(frozen=True)
class Lessons:
    features: Floats  # (rows, features)
    targets: Floats  # (rows, outputs), from 0 to 1
    weights: Floats  # (rows, outputs); zero where an output does not apply
    offsets: Floats  # (rows, 1): a known part of the logits, which the network need not explain


@dataclass(frozen=True)
class Schedule:
    hidden: int
    epochs: int
    decay: float  # of the weights, as in AdamW
    members: int = 6
    members_per_feature: int = 3
    sparsity: float = 0.0  # an L1 penalty on the first layer, which silences idle features
    rate: float = 4e-3
    fewest_steps: int = 200


def new_network(lessons: Lessons, schedule: Schedule, random: np.random.Generator) -> Network:
    spread = lessons.features.std(axis=0, dtype=float)
    scale = np.where(spread > LEAST_SPREAD, 1 / np.maximum(spread, LEAST_SPREAD), 0)
    sizes = (lessons.features.shape[1], schedule.hidden, lessons.targets.shape[1])
    weights = [
        random.normal(0, 0.5 / np.sqrt(rows), (rows + 1, columns)) for rows, columns in pairwise(sizes)
    ]
    rate = ((lessons.targets * lessons.weights).sum(axis=0) + 1) / (lessons.weights.sum(axis=0) + 2)
    weights[-1][-1] = np.log(rate / (1 - rate))
    mean = lessons.features.mean(axis=0, dtype=float).astype(np.float32)
    return Network(mean, scale.astype(np.float32), [weight.astype(np.float32) for weight in weights])


def fit_afresh(lessons: Lessons, schedule: Schedule, random: np.random.Generator) -> Network:
    """The mean of several networks, which is one wider network, since they have a single hidden layer.

    Where the features are many, each goes to only some members (Ho, 1998), or all would err alike.
    """
    count = lessons.features.shape[1]
    lots = np.arange(schedule.members) < schedule.members_per_feature
    sees = random.permuted(np.tile(lots, (count, 1)), axis=1).T
    mean, scale = np.zeros((2, count), np.float32)
    hidden = np.zeros((schedule.members, count + 1, schedule.hidden), np.float32)
    outputs = []
    for seen, layer in zip(sees, hidden, strict=True):
        part = replace(lessons, features=lessons.features.compress(seen, axis=1))
        member = fit(new_network(part, schedule, random), part, schedule, random)
        mean[seen], scale[seen], layer[np.append(seen, True)] = member.mean, member.scale, member.weights[0]
        outputs.append(member.weights[1] / schedule.members)
    output = np.vstack([*(one[:-1] for one in outputs), np.sum([one[-1] for one in outputs], axis=0)])
    return Network(mean, scale, [np.hstack(list(hidden)), output])


def fit(start: Network, lessons: Lessons, schedule: Schedule, random: np.random.Generator) -> Network:
    network = Network(start.mean, start.scale, [weight.copy() for weight in start.weights])
    inputs, rows = network.standardise(lessons.features), len(lessons.features)
    steps = max(schedule.fewest_steps, schedule.epochs * rows // BATCH)
    momenta = [(np.zeros_like(weight), np.zeros_like(weight)) for weight in network.weights]
    for step in range(1, steps + 1):
        batch = random.integers(rows, size=BATCH)
        parts = (inputs, lessons.targets, lessons.weights, lessons.offsets)
        slopes = gradients(network, Lessons(*(part[batch] for part in parts)))
        rate = schedule.rate * (1 - step / (steps + 1))
        unbiased = (1 - VARIANCE_MOMENTUM**step) ** 0.5 / (1 - MOMENTUM**step)
        for weight, slope, (mean, variance) in zip(network.weights, slopes, momenta, strict=True):
            mean += (1 - MOMENTUM) * (slope - mean)
            variance += (1 - VARIANCE_MOMENTUM) * (slope * slope - variance)
            weight[:-1] *= 1 - rate * schedule.decay
            weight -= rate * unbiased * mean / (np.sqrt(variance) + 1e-8)
        if schedule.sparsity:
            first, pull = network.weights[0][:-1], rate * schedule.sparsity
            first -= first.clip(-pull, pull)
    return network


def gradients(network: Network, batch: Lessons) -> list[Floats]:
    """The slope of the batch's mean loss for each layer. The batch is already standardised."""
    *layers, logits = network.activations(batch.features)
    error = (sigmoid(logits + batch.offsets) - batch.targets) * batch.weights / len(logits)
    slopes = []
    for layer, weight in zip(reversed(layers), reversed(network.weights), strict=True):
        slopes.append(np.vstack([layer.T @ error, error.sum(axis=0)]))
        if layer is not batch.features:
            error = (error @ weight[:-1].T) * (layer > 0)
    return slopes[::-1]
