"""Count the default model's lexicon over a stream of papers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scislides.models.coverage.index import Floats, Index, Ints, Keys, Terms
from scislides.models.coverage.lexicon import (
    COLUMNS,
    LABELLED,
    ON_SLIDES,
    PAPERS,
    REPEATED,
    SHOWN,
    UNPROMPTED,
    Lexicon,
)

FEWEST_PAPERS = 3  # a rarer term says nothing general, and could betray the text of one paper
MOST_TERMS = 160_000  # keeps a model under 4 MB
LARGEST_COUNT = float(np.finfo(np.float16).max)  # as stored, so that training sees what scoring will
MERGE_ROWS = 2_000_000
LENGTH_BIAS = 1.5  # the chance of a windowed label grows about as this power of a sentence's length


def label_rows(index: Index, terms: Terms, labels: Floats) -> Floats:
    """What a paper's labels add to the lexicon, beyond what sentence length alone explains."""
    chance = index.lengths**LENGTH_BIAS
    chance = np.minimum(chance * labels.sum() / max(chance.sum(), 1), 1)
    rows = _blank_rows(terms)
    rows[:, LABELLED] = np.column_stack([terms.total(value[terms.sentence]) for value in (labels, chance)])
    return rows


def times_shown(terms: Terms, deck: Terms) -> Ints:
    """How many of each term's occurrences in the paper the deck matches."""
    return np.minimum(terms.count_in(deck), terms.count)


def slide_rows(terms: Terms, deck: Terms) -> Floats:
    """What a paper's slides add to the lexicon, beyond what a term's frequency alone explains."""
    shown = times_shown(terms, deck)
    band = (2 * np.log2(terms.count)).astype(int)
    rows = _blank_rows(terms)
    rate = np.bincount(band, shown > 0)[band] / np.bincount(band)[band]
    rows[:, SHOWN] = np.column_stack([shown > 0, rate])
    rows[:, REPEATED] = np.column_stack([shown, terms.count * shown.sum() / max(terms.count.sum(), 1)])
    rows[:, ON_SLIDES] = terms.count_in(deck)
    return rows


def unprompted_rows(terms: Terms, deck: Terms) -> tuple[Keys, Floats]:
    """What the terms that are only on the slides add: "outline" and "thanks" are words of talks."""
    absent = deck.count_in(terms) == 0
    rows = np.zeros((absent.sum(), COLUMNS), np.float32)
    rows[:, UNPROMPTED], rows[:, ON_SLIDES] = 1, deck.count[absent]
    return deck.keys[absent], rows


def _blank_rows(terms: Terms) -> Floats:
    rows = np.zeros((len(terms.keys), COLUMNS), np.float32)
    rows[:, PAPERS] = 1
    return rows


def without_own(rows: Floats, own: Floats) -> Floats:
    """Lexicon rows as they would be had this paper been left out, which is how new papers meet them."""
    others = np.maximum(rows - own, 0)
    return np.asarray(others * (others[:, [PAPERS]] >= FEWEST_PAPERS))


@dataclass
class Tally:
    keys: list[Keys]
    rows: list[Floats]
    papers: int

    @classmethod
    def starting_from(cls, lexicon: Lexicon | None) -> "Tally":
        if lexicon is None:
            return cls([np.zeros(0, np.uint32)], [np.zeros((0, COLUMNS), np.float32)], 0)
        return cls([lexicon.keys], [lexicon.rows.astype(np.float32)], lexicon.papers)

    def add(self, parts: Sequence[tuple[Keys, Floats]]) -> None:
        """Count one paper."""
        self.keys += [keys for keys, _ in parts]
        self.rows += [rows for _, rows in parts]
        self.papers += 1
        if sum(map(len, self.keys[1:])) > MERGE_ROWS:
            self._merge()

    def lexicon(self) -> Lexicon:
        self._merge()
        papers = self.rows[0][:, PAPERS]
        commonest = np.sort(np.argsort(-papers, kind="stable")[:MOST_TERMS])
        kept = commonest[papers[commonest] >= FEWEST_PAPERS]
        return Lexicon(self.keys[0][kept], np.minimum(self.rows[0][kept], LARGEST_COUNT), self.papers)

    def _merge(self) -> None:
        keys, term = np.unique(np.concatenate(self.keys), return_inverse=True)
        rows = np.empty((len(keys), COLUMNS), np.float32)
        for column in range(COLUMNS):
            values = np.concatenate([part[:, column] for part in self.rows])
            rows[:, column] = np.bincount(term, values, len(keys))
        self.keys, self.rows = [keys], [rows]
