"""The default model: how likely each term is to reach the slides, and how often.

Three small networks run in turn, each seeing what the last one found. The first scores sentences,
the second words, and the third pairs of words. docs/model-card.md gives the data and the figures.
"""

from functools import cache
from typing import cast

import numpy as np

from scislides.errors import ScislidesError
from scislides.models.coverage.features import VERSION, Features
from scislides.models.coverage.index import Floats, Keys, Terms
from scislides.models.coverage.lexicon import Lexicon
from scislides.models.coverage.network import Network, sigmoid
from scislides.models.folder import StoredModel, find_model, load_model
from scislides.paper import Paper

NETWORKS = ("sentences", "words", "pairs")
# The networks give the chance that the slides hold a term at least this often; the rest is interpolated.
REPEATS = np.array([1, 2, 3, 4, 6, 9, 14, 22, 36, 60])
PAIR_WORTH = 1.5  # of a pair against a word
LEAST_WORTH = 0.02  # lighter terms would swell the record and change no selection


class CoverageModel:
    def __init__(self, stored: StoredModel) -> None:
        if stored.config.get("features") != VERSION:
            raise ScislidesError(
                f"the model has features of version {stored.config.get('features')}, and this release "
                f"computes version {VERSION}: upgrade scislides or train the model again"
            )
        tensors = stored.tensors
        try:
            self.networks = {name: Network.from_tensors(tensors, name) for name in NETWORKS}
            keys, rows = cast(Keys, tensors["lexicon.keys"]), cast(Floats, tensors["lexicon.rows"])
            self.lexicon = Lexicon(keys, rows, stored.config["papers"])
        except KeyError as error:
            raise ScislidesError(f"the model lacks {error}: copy it again or train it again") from error

    def predict(self, paper: Paper) -> tuple[list[float], dict[str, list[float]]]:
        """Each sentence's score, and the worth of each term's first, second, ... occurrence."""
        if not paper["sentences"]:
            return [], {}
        features = Features(paper)
        index = features.index
        word_usage = self.lexicon.describe(self.lexicon.look_up(index.words.keys))
        pair_usage = self.lexicon.describe(self.lexicon.look_up(index.pairs.keys))
        table = features.sentences(word_usage, pair_usage)
        sentences = self.networks["sentences"].logits(table)
        words = self.networks["words"].logits(features.words(word_usage, pair_usage, table, sentences))
        pairs = self.networks["pairs"].logits(features.pairs(pair_usage, word_usage, sentences, words))

        stems = index.stems
        left, right = (half.tolist() for half in index.halves)
        terms = {stems[row]: worth for row, worth in _worths(index.words, words, 1).items()}
        for row, worth in _worths(index.pairs, pairs, PAIR_WORTH).items():
            terms[f"{stems[left[row]]} {stems[right[row]]}"] = worth
        return sigmoid(sentences[:, 0]).astype(float).round(4).tolist(), terms


@cache
def default_model() -> CoverageModel:
    return CoverageModel(load_model(find_model("default")))


def _worths(terms: Terms, logits: Floats, scale: float) -> dict[int, list[float]]:
    """The falling worths of each term's occurrences, for the terms that are worth anything."""
    chances = np.minimum.accumulate(sigmoid(logits).T).T.astype(float)
    rows = np.flatnonzero(chances[:, 0] * scale >= LEAST_WORTH)
    rows = rows[np.argsort(terms.first[rows])]
    sizes = np.minimum(terms.count[rows], REPEATS[-1])
    owner = np.repeat(rows, sizes)
    repeat = np.arange(len(owner)) - np.repeat(np.cumsum(sizes) - sizes, sizes) + 1
    place = np.interp(repeat, REPEATS, np.arange(len(REPEATS)))
    below, above = chances[owner, np.floor(place).astype(int)], chances[owner, np.ceil(place).astype(int)]
    worth = scale * (below + (above - below) * (place % 1))
    kept = worth >= LEAST_WORTH
    values, ends = worth[kept].round(3).tolist(), np.cumsum(kept)[np.cumsum(sizes) - 1].tolist()
    return {row: values[start:end] for row, start, end in zip(rows.tolist(), [0, *ends], ends, strict=False)}
