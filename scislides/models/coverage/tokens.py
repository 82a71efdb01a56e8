"""What the way a token is written says of it. Each list holds columns with a row a token."""

from functools import cached_property
from operator import methodcaller

import numpy as np
from numpy.typing import NDArray

from scislides.models.coverage.index import Index, Ints

Flags = NDArray[np.bool_]

_MARKS = (",", "-", ":", ";", "•", "(", ")", "=", "/", ".", '"“”')


class Tokens:
    def __init__(self, index: Index) -> None:
        self.index = index
        starts = (np.cumsum(index.lengths) - index.lengths)[index.words.sentence]
        self.offset = index.words.token - starts  # from the start of its sentence

    @cached_property
    def typography(self) -> list[Flags]:
        """Capitalised, an acronym, a number, a lone letter, in brackets, in quotes."""
        spellings, gaps, opens = self.index.spellings, self.index.gaps, self.offset == 0
        return [
            spellings.measure(str.istitle).astype(bool) & ~opens,
            spellings.measure(lambda word: word[1:] != word[1:].lower()) > 0,
            spellings.measure(str.isdigit) > 0,
            spellings.measure(lambda word: len(word) == 1 and word != "a") > 0,
            self._running_total(gaps.measure(_bracket_step) * ~opens) > 0,
            self._running_total(gaps.measure(lambda gap: sum(map(gap.count, '"“”')))) % 2 > 0,
        ]

    @cached_property
    def marks(self) -> list[Flags]:
        """The punctuation that stands before it."""
        return [self.index.gaps.measure(set(marks).isdisjoint) == 0 for marks in _MARKS]

    def endings(self) -> list[Ints]:
        """Those of a verb or an adverb."""
        return [self.index.spellings.measure(methodcaller("endswith", end)) for end in ("ed", "ing", "ly")]

    def _running_total(self, steps: Ints) -> Ints:
        """The sum of the steps since its sentence began."""
        totals = np.cumsum(steps)
        return totals - (totals - steps)[self.index.words.token - self.offset]


def _bracket_step(gap: str) -> int:
    return gap.count("(") + gap.count("[") - gap.count(")") - gap.count("]")
