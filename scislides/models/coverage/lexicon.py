"""What the training papers say of each term: how common it is, and how presenters treat it."""

from dataclasses import dataclass

import numpy as np

from scislides.models.coverage.index import Floats, Keys, find_keys

# A row holds the number of papers that use the term, then three pairs of what was observed and what
# chance would give. Rows are sums over papers, so fine-tuning adds to them.
PAPERS = 0
LABELLED = slice(1, 3)  # occurrences in labelled sentences
SHOWN = slice(3, 5)  # decks that show it
REPEATED = slice(5, 7)  # occurrences on slides
COLUMNS = 7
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
        return Usage(rarity, [*lifts, np.log1p(rows[:, SHOWN][:, 1])])


@dataclass(frozen=True)
class Usage:
    """The lexicon's view of one paper's terms."""

    rarity: Floats  # inverse document frequency
    appeal: list[Floats]  # how far each observation exceeds chance, and how much evidence there is
