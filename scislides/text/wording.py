"""Long patterns that stay cheap when they are tried on every sentence of a paper."""

import re


class Wording:
    """A pattern for lower-case text. It is searched for only where one of its clues stands."""

    def __init__(self, clues: str, pattern: str) -> None:
        self._clues = clues.split("|")
        self._pattern = re.compile(pattern)

    def is_in(self, lower: str) -> bool:
        return any(map(lower.__contains__, self._clues)) and bool(self._pattern.search(lower))
