"""Patterns for how a sentence is worded: long ones that stay cheap, and weighted ones that add up."""

import re
from collections.abc import Iterable


class Wording:
    """A pattern for lower-case text. It is searched for only where one of its clues stands."""

    def __init__(self, clues: str, pattern: str) -> None:
        self._clues = clues.split("|")
        self._pattern = re.compile(pattern)

    def is_in(self, lower: str) -> bool:
        return any(map(lower.__contains__, self._clues)) and bool(self._pattern.search(lower))


class Cues:
    """Patterns, each with the weight that it gives a text in which it is found."""

    def __init__(self, cues: Iterable[tuple[float, str]]) -> None:
        self._cues = [(weight, re.compile(pattern)) for weight, pattern in cues]

    def weigh(self, text: str) -> float:
        return sum(weight for weight, pattern in self._cues if pattern.search(text))
