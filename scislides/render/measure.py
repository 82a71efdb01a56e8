"""Widths and line breaks.

One measure serves every format, because Helvetica (Beamer), Arial (PPTX, Marp) and the Nimbus Sans
that MuPDF carries (PDF) were all drawn to the same widths.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from scislides.errors import PaperError
from scislides.render.design import LEADING, SCRIPT_SIZE_RATIO, Box
from scislides.render.text import Run, split_runs

if TYPE_CHECKING:
    import pymupdf

Line = list[Run]

# Other programs kern, round and substitute fonts a little differently.
SAFETY = 1.02
SMALLEST_SIZE = 2
_WORD_OR_SPACE = re.compile("[^ ]+| ")


@cache
def font(bold: bool) -> "pymupdf.Font":
    import pymupdf

    return pymupdf.Font("hebo" if bold else "helv")


@lru_cache(maxsize=4096)
def _advance(character: str, bold: bool) -> float:
    return float(font(bold).glyph_advance(ord(character)))


def ems(runs: Line, bold: bool = False) -> float:
    """Width at a size of one point."""
    return sum(
        _advance(character, bold) * (SCRIPT_SIZE_RATIO if run.script else 1)
        for run in runs
        for character in run.text
    )


def wrap(text: str, size: float, width: float, bold: bool = False) -> list[Line]:
    """Break at spaces, and inside a word only when it is longer than a line."""
    limit = width / size / SAFETY
    space = _advance(" ", bold)
    lines: list[Line] = [[]]
    used = 0.0
    for word, length in _words(text, bold):
        for piece, piece_length in [(word, length)] if length <= limit else _cut(word, limit, bold):
            if lines[-1] and used + space + piece_length > limit:
                lines.append([])
                used = 0
            if lines[-1]:
                lines[-1].append(Run(" "))
                used += space
            lines[-1] += piece
            used += piece_length
    return [_joined(line) for line in lines]


def height(text: str, size: float, width: float, bold: bool = False) -> float:
    return len(wrap(text, size, width, bold)) * size * LEADING


def sizes_from(largest: float) -> Iterator[float]:
    """The sizes to try, largest first. Whoever needs one past the last has too much text."""
    size = largest
    while size >= SMALLEST_SIZE:
        yield size
        size -= 2 if size > 20 else 1
    raise PaperError(
        "too-much-text", "a slide has too much text to fit at any size: drop its longest sentence (--ban)"
    )


def fit(text: str, box: Box, largest: float, bold: bool = False) -> float:
    """The largest size at which the text stays inside the box."""
    return next(size for size in sizes_from(largest) if height(text, size, box.width, bold) <= box.height)


@lru_cache(maxsize=256)
def _words(text: str, bold: bool) -> list[tuple[Line, float]]:
    words: list[Line] = [[]]
    for run in split_runs(text):
        for piece in [run.text] if run.script else _WORD_OR_SPACE.findall(run.text):
            if piece == " ":
                words.append([])
            else:
                words[-1].append(Run(piece, run.script))
    return [(word, ems(word, bold)) for word in words if word]


def _cut(word: Line, limit: float, bold: bool) -> Iterator[tuple[Line, float]]:
    piece: Line = []
    used = 0.0
    for letter in (Run(character, run.script) for run in word for character in run.text):
        length = ems([letter], bold)
        if piece and used + length > limit:
            yield piece, limit  # it fills its line, so that no space is put inside the word
            piece, used = [], 0
        piece.append(letter)
        used += length
    yield piece, used


def _joined(line: Line) -> Line:
    groups = groupby(line, lambda run: run.script)
    return [Run("".join(run.text for run in runs), script) for script, runs in groups]
