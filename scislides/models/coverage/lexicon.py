"""What the training papers say of each term: how common it is, and how presenters treat it."""

from dataclasses import dataclass

import numpy as np

from scislides.models.coverage.index import Floats, Keys, find_keys

# A row holds the number of papers that use the term, three pairs of what was observed and what chance
# would give, and two counts over decks alone. Rows are sums over papers, so fine-tuning adds to them.
PAPERS = 0
LABELLED = slice(1, 3)  # occurrences in labelled sentences
SHOWN = slice(3, 5)  # decks that show it
REPEATED = slice(5, 7)  # occurrences on slides
UNPROMPTED = 7  # decks that show it although their paper lacks it
ON_SLIDES = 8  # occurrences on slides, also beyond those in the paper
COLUMNS = 9
_SMOOTHING = ((LABELLED, 20.0), (SHOWN, 2.0), (REPEATED, 4.0))  # chance events added to both sides


@dataclass(frozen=True)
class Lexicon:
    keys: Keys  # sorted
    rows: Floats
    papers: int

    def look_up(self, keys: Keys) -> Floats:
        """The rows of these terms; an unknown term's is zero."""
        rows, found = find_keys(self.keys, keys)
        result = np.zeros((len(keys), COLUMNS))
        result[found] = self.rows[rows]
        return result

    def describe(self, rows: Floats) -> "Usage":
        lifts = [
            np.log((rows[:, at][:, 0] + prior) / (rows[:, at][:, 1] + prior)) for at, prior in _SMOOTHING
        ]
        rarity = np.log((self.papers + 1) / (rows[:, PAPERS] + 1))
        decks, chance_decks = rows[:, SHOWN].T
        uses, chance_repeats = rows[:, LABELLED][:, 1], rows[:, REPEATED][:, 1]
        habits = [
            np.log1p(uses),
            np.log((uses + 0.5) / (rows[:, PAPERS] + 1)),
            np.log((chance_repeats + 1) / (chance_decks + 1)),
            np.log1p(decks + rows[:, UNPROMPTED]),
            np.log1p(rows[:, UNPROMPTED]),
            np.log1p(rows[:, ON_SLIDES]),
            np.log((rows[:, UNPROMPTED] + 0.5) / (10 * rows[:, PAPERS] / (self.papers + 1) + 0.5)),
        ]
        return Usage(rarity, [*lifts, np.log1p(chance_decks)], habits)


@dataclass(frozen=True)
class Usage:
    """The lexicon's view of one paper's terms."""

    rarity: Floats  # inverse document frequency
    appeal: list[Floats]  # how far each observation exceeds chance, and how much evidence there is
    habits: list[Floats]  # how far a paper that uses it repeats it, and how far it is a word of slides
