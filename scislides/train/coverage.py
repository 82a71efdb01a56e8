"""Train the default model, with NumPy alone.

Every paper is counted into the lexicon. The networks learn from the papers that have the authors'
slides; where those are few, a paper's labelled sentences stand in for its slides.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from itertools import starmap
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scislides.errors import ScislidesError
from scislides.models.coverage import REPEATS, CoverageModel
from scislides.models.coverage.features import VERSION, Features
from scislides.models.coverage.index import Floats, Index, Ints, Terms
from scislides.models.coverage.lexicon import Lexicon, Usage
from scislides.models.coverage.network import Network
from scislides.models.folder import StoredModel, Tensors, save_model
from scislides.paper import Paper
from scislides.text.reference import slide_text
from scislides.train.perceptron import Lessons, Schedule, fit, fit_afresh
from scislides.train.tally import Tally, label_rows, slide_rows, times_shown, unprompted_rows, without_own

SCHEDULES = {
    "sentences": Schedule(hidden=32, epochs=20, decay=1.0, members=3),
    "words": Schedule(hidden=32, epochs=8, decay=0.15, sparsity=0.02),
    "pairs": Schedule(hidden=24, epochs=3, decay=0.3),
}
# Fine-tuning learns faster from more papers: a handful must adjust a model and not replace it.
FINE_TUNING_RATE_PER_PAPER, HIGHEST_FINE_TUNING_RATE = 4e-5, 5e-4
ENOUGH_DECKS = 100  # with fewer, papers that have only labels make up the number
MOST_DECKS = 600  # their features must fit in memory; later papers still count in the lexicon
LEAST_DECK_WORDS = 300  # a nearly empty deck must not outweigh the rest
RARE_COUNT = 4  # a word that the paper uses no more often points to its own sentences
COPIED_SHARE = 0.3  # of a sentence's pairs


@dataclass(frozen=True)
class Example:
    """A paper, and for its words and then its pairs: the times shown, and its own lexicon rows."""

    paper: Paper
    shown: tuple[Ints, ...]
    own: tuple[Floats, ...]
    weight: float  # ROUGE recall makes a term worth more in a short deck


class Corpus:
    def __init__(self, lexicon: Lexicon | None = None) -> None:
        self.tally = Tally.starting_from(lexicon)
        self.with_slides: list[Example] = []
        self.with_labels: list[Example] = []

    def add(self, paper: Paper) -> None:
        index = Index(sentence["text"] for sentence in paper["sentences"])
        labels = np.array([bool(sentence.get("label")) for sentence in paper["sentences"]], float)
        slides = slide_text(paper.get("reference") or []).splitlines()
        deck = Index(slides or (s["text"] for s in paper["sentences"] if s.get("label")))
        if not len(index.pairs.keys) or not deck.size:
            return
        both = ((index.words, deck.words), (index.pairs, deck.pairs))
        shown = tuple(starmap(times_shown, both))
        own = tuple(
            slide_rows(terms, theirs) if slides else label_rows(index, terms, labels)
            for terms, theirs in both
        )
        unprompted = starmap(unprompted_rows, both) if slides else ()
        self.tally.add([(index.words.keys, own[0]), (index.pairs.keys, own[1]), *unprompted])
        examples, most = (self.with_slides, MOST_DECKS) if slides else (self.with_labels, ENOUGH_DECKS)
        if len(examples) < most:
            weight = (LEAST_DECK_WORDS / max(deck.size, LEAST_DECK_WORDS)) ** 0.5
            examples.append(Example(paper, shown, own, weight))

    def examples(self) -> list[Example]:
        return self.with_slides + self.with_labels[: max(0, ENOUGH_DECKS - len(self.with_slides))]


def train_coverage(
    papers: Iterable[Paper], folder: Path, *, seed: int, init: StoredModel | None = None
) -> None:
    """Train on papers with `reference` or `label`, from scratch or from `init`, and save the model."""
    start = CoverageModel(init) if init else None
    corpus = Corpus(start.lexicon if start else None)
    for paper in papers:
        corpus.add(paper)
    stored = train_model(corpus, seed, start)
    save_model(folder, stored.arch, {**stored.config, "init": init.sha256 if init else None}, stored.tensors)


def train_model(corpus: Corpus, seed: int, start: CoverageModel | None = None) -> StoredModel:
    examples = corpus.examples()
    if not examples:
        raise ScislidesError("no paper has slides or a labelled sentence: pipe through ss-label first")
    lexicon = corpus.tally.lexicon()
    tensors: Tensors = {"lexicon.keys": lexicon.keys, "lexicon.rows": lexicon.rows.astype(np.float16)}
    for name, network in _train_networks(examples, lexicon, seed, start).items():
        tensors |= network.tensors(name)
    config = {"features": VERSION, "papers": lexicon.papers, "examples": len(examples), "seed": seed}
    return StoredModel("coverage", config, tensors, sha256="")


def _train_networks(
    examples: Sequence[Example], lexicon: Lexicon, seed: int, start: CoverageModel | None
) -> dict[str, Network]:
    random = np.random.default_rng(seed)
    networks: dict[str, Network] = {}

    def learn(name: str, parts: list[Lessons]) -> list[Floats]:
        """Fit a network, and return its logits on each paper for the next network to see."""
        lessons, schedule = _join(parts), SCHEDULES[name]
        if start:
            rate = min(FINE_TUNING_RATE_PER_PAPER * len(examples), HIGHEST_FINE_TUNING_RATE)
            networks[name] = fit(start.networks[name], lessons, replace(schedule, rate=rate), random)
        else:
            networks[name] = fit_afresh(lessons, schedule, random)
        return [networks[name].logits(part.features) for part in parts]

    studies = [_Study(example, lexicon) for example in examples]
    sentences = learn("sentences", [study.sentences() for study in studies])
    words = learn("words", list(map(_Study.words, studies, sentences)))
    learn("pairs", list(map(_Study.pairs, studies, sentences, words)))
    return networks


class _Study:
    """One example as lessons for each network."""

    def __init__(self, example: Example, lexicon: Lexicon) -> None:
        self.example = example
        self.features = Features(example.paper)
        self.index = self.features.index
        self.usage: list[Usage] = [
            lexicon.describe(without_own(lexicon.look_up(terms.keys), own))
            for terms, own in zip((self.index.words, self.index.pairs), example.own, strict=True)
        ]
        self.table = self.features.sentences(*self.usage)

    def sentences(self) -> Lessons:
        """The targets: the shares of its pairs and of its rare words that are shown, and if it is copied."""
        index, content, (left, right) = self.index, self.features.content, self.index.halves
        telling, rare = content[left] | content[right], content & (index.words.count <= RARE_COUNT)
        pair_share, _ = self._share(index.pairs, self.example.shown[1] / index.pairs.count, telling)
        word_share, rare_words = self._share(index.words, np.minimum(self.example.shown[0], 1.0), rare)
        targets = np.column_stack([pair_share, word_share, pair_share > COPIED_SHARE])
        evidence = np.minimum(index.lengths, 10)
        weights = np.column_stack([evidence, np.minimum(rare_words, 6), evidence / 2]) * self.example.weight
        return _paper_lessons(self.table, targets, weights)

    def _share(self, terms: Terms, credit: Floats, counted: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        """For each sentence, the mean credit of its counted terms, and their number."""
        total, number = (
            np.bincount(terms.sentence, one[terms.term], len(self.index.lengths)).astype(float)
            for one in (credit * counted, counted)
        )
        return total / np.maximum(number, 1), number

    def words(self, sentences: Floats) -> Lessons:
        return self._lessons(
            self.features.words(self.usage[0], self.usage[1], self.table, sentences), self.index.words, 0
        )

    def pairs(self, sentences: Floats, words: Floats) -> Lessons:
        return self._lessons(
            self.features.pairs(self.usage[1], self.usage[0], sentences, words), self.index.pairs, 1
        )

    def _lessons(self, features: Floats, terms: Terms, which: int) -> Lessons:
        targets = self.example.shown[which][:, None] >= REPEATS
        # An output applies as soon as the term's count passes the output before it, for interpolation.
        applies = terms.count[:, None] > np.append(0, REPEATS[:-1])
        return _paper_lessons(features, targets.astype(np.float32), applies * np.float32(self.example.weight))


def _paper_lessons(features: Floats, targets: Floats, weights: Floats) -> Lessons:
    """How much a deck shows is its author's habit, and noise to a network, so it is given as an offset."""
    share = (targets[:, 0] @ weights[:, 0] + 1) / (weights[:, 0].sum() + 2)
    return Lessons(features, targets, weights, np.full((len(features), 1), np.log(share / (1 - share))))


def _join(parts: list[Lessons]) -> Lessons:
    """One table for all papers, with offsets around zero: a network predicts for the average deck."""
    features, targets, weights, offsets = (
        np.concatenate([getattr(part, field.name) for part in parts], dtype=np.float32)
        for field in fields(Lessons)
    )
    return Lessons(features, targets, weights, offsets - offsets.mean())
