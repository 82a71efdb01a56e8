"""Predict how a listener would grade a bullet, a take-away or an idea, from its words and its signs.

A small network looks at each three words in a row, and weighs what it finds together with the signs.
tools/train_grader.py trains it.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load

from scislides.deck.grades import Signs
from scislides.deck.reading import Reading
from scislides.deck.word_signs import shape_of, tokens_of, word_signs
from scislides.text.statistics import without_statistics

WEIGHTS = "grader.safetensors"
KINDS = ("sentence", "bullet", "takeaway", "idea")
VECTOR_UNIT = 1 / 40  # vectors are stored as bytes
# At least, for a result with a number in a summary: an unfamiliar field or a failed parse must not hide it.
MEASURED_GRADE = 2.4

Floats = NDArray[np.float32]
Tensors = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Vocabulary:
    rows: dict[str, int]  # of the common words in lower case, and of the shapes of all others
    vectors: NDArray[np.int8]

    def inputs(self, reading: Reading, text: str) -> Floats:
        """A row for each token: its vector and its signs."""
        tokens, rows = tokens_of(without_statistics(text)), self.rows
        found = [rows[lower if (lower := token.lower()) in rows else shape_of(token)] for token in tokens]
        vectors = self.vectors.take(found, axis=0) * np.float32(VECTOR_UNIT)
        return np.concatenate((vectors, word_signs(reading, tokens)), axis=1)


@dataclass(frozen=True)
class Network:
    """Each layer's last row is its bias."""

    sign_names: list[str]
    phrases: Floats
    hidden: Floats
    output: Floats  # it reads the signs too

    def predict(self, words: Floats, signs: Signs) -> float:
        padded = np.zeros((len(words) + 2, words.shape[1]), np.float32)
        padded[1:-1] = words
        triples = np.concatenate((padded[:-2], words, padded[2:]), axis=1)
        found = np.maximum(_through(self.phrases, triples), 0)
        given = np.array([signs.get(name, 0) for name in self.sign_names], np.float32)
        summed_up = np.concatenate((found.max(axis=0), found.sum(axis=0) / len(words), given))
        hidden = np.maximum(_through(self.hidden, summed_up), 0)
        return float(_through(self.output, np.concatenate((hidden, given)))[0])


@dataclass(frozen=True)
class Grader:
    vocabulary: Vocabulary
    networks: dict[str, Network]

    def tensors(self) -> Tensors:
        tensors = {"words": _as_bytes(list(self.vocabulary.rows)), "vectors": self.vocabulary.vectors}
        for kind, network in self.networks.items():
            tensors[f"{kind}.signs"] = _as_bytes(network.sign_names)
            for layer in _LAYERS:
                tensors[f"{kind}.{layer}"] = np.ascontiguousarray(getattr(network, layer), np.float16)
        return tensors

    @classmethod
    def from_tensors(cls, tensors: Tensors) -> "Grader":
        rows = {word: row for row, word in enumerate(_as_names(tensors["words"]))}
        networks = {
            kind: Network(
                _as_names(tensors[f"{kind}.signs"]),
                *(tensors[f"{kind}.{layer}"].astype(np.float32) for layer in _LAYERS),
            )
            for kind in KINDS
        }
        return cls(Vocabulary(rows, tensors["vectors"]), networks)


_LAYERS = ("phrases", "hidden", "output")


def grade_text(kind: str, reading: Reading, text: str, signs: Signs) -> float:
    """For a "bullet", a "sentence" that is still to be shortened, or one as a "takeaway" or as the "idea"."""
    grader = shipped_grader()
    predicted = grader.networks[kind].predict(grader.vocabulary.inputs(reading, text), signs)
    is_summary = signs["in abstract"] or signs["in conclusion"]
    if kind != "idea" and is_summary and signs.get("finding") and signs.get("quantity"):
        predicted = max(predicted, MEASURED_GRADE)
    return round(predicted, 2)  # the last digits depend on the processor


@cache
def shipped_grader() -> Grader:
    return Grader.from_tensors(load(files("scislides.deck").joinpath(WEIGHTS).read_bytes()))


def _through(layer: Floats, inputs: Floats) -> Floats:
    return np.asarray(inputs @ layer[:-1] + layer[-1])


def _as_bytes(names: list[str]) -> NDArray[Any]:
    return np.frombuffer("\n".join(names).encode(), np.uint8)


def _as_names(stored: NDArray[Any]) -> list[str]:
    return stored.tobytes().decode().split("\n")
