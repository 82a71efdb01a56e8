"""Repair words from the boxes of their letters. Those are dear, so only a page that shows a fault pays."""

import math
import re
import unicodedata
from itertools import pairwise

import pymupdf

from scislides.read.pdf.glyphs import ACCENTS, MATHS_LETTER, UNMAPPED
from scislides.read.pdf.layout import Box
from scislides.read.pdf.underscores import Item, find_underscores, place_underscores

NARROW_SPACE = 0.045  # ems
SPACE_BEFORE_SLANT, SPACE_AFTER_SLANT = 0.08, 0.25  # ems; a formula's letter leans out of its box
NO_WIDTH = 0.01  # points
ACCENT_RISE = 0.5  # ems from a letter's baseline to its accent's, at most
_GLUED = re.compile(r"(?<![\w/.])[A-Za-z][a-z]{23}")
# The accent comes first in the pattern, as that is far quicker to search for.
_LATE_ACCENT = re.compile(
    r"(?m)[`´ˆ˜¨˚ˇ](?:(?<=[aeiouıAEIOU][^ˇ])|(?<=n˜)|(?<=[csrzCSZ]ˇ)|(?<=^[`´¨])(?!\w))"
)
_DOUBLED = re.compile(rf"({MATHS_LETTER.pattern})\1")
_OPERATORS = "=<>≤≥≈≠∈→←+−×"
_GLUED_OPERATOR = re.compile(f"{MATHS_LETTER.pattern}[{_OPERATORS}]")


def respell(lines: list[Item], found: pymupdf.TextPage, paths: list[Box]) -> None:
    """Part glued words, place accents and underscores, and drop the letters that Office doubles."""
    page = "\n".join(["".join([span["text"] for span in line["spans"]]) for line in lines])
    glued = any(len(word) > 23 and _GLUED.search(word) for word in page.split())
    accented = _LATE_ACCENT.search(page) is not None
    doubled = _DOUBLED.search(page) is not None
    underscores = find_underscores(lines, paths)
    if not (glued or accented or doubled or underscores or _GLUED_OPERATOR.search(page)):
        return
    lettered = (line for block in found.extractRAWDICT()["blocks"] for line in block.get("lines", ()))
    twins = {index: twin for index, twin in enumerate(lettered) if twin["dir"][0] > 0.99}
    if accented:
        _place_accents(list(twins.values()))
    for index, twin in twins.items():
        line = lines[index]
        for span, letters in zip(line["spans"], twin["spans"], strict=False):
            if doubled:
                _drop_echoes(letters["chars"])
            if index in underscores:
                place_underscores(letters, underscores[index])
            span["text"] = _spelt(letters, part=glued and len(span["text"]) > 12)
        line["spans"] = [span for span in line["spans"] if span["text"]]


def _spelt(span: Item, part: bool) -> str:
    """Put back the spaces that MuPDF misses: before an operator, and with `part` in tight type."""
    letters = [letter for letter in span["chars"] if letter["c"]]

    def is_space(before: Item, letter: Item) -> bool:
        if MATHS_LETTER.match(before["c"]):  # an "f" leaves a wide gap even inside a name
            least = SPACE_AFTER_SLANT if letter["c"] in _OPERATORS else math.inf
        else:
            least = NARROW_SPACE if part else math.inf
        return bool(letter["bbox"][0] - before["bbox"][2] > least * span["size"])

    return "".join(letter["c"] for letter in letters[:1]) + "".join(
        " " * is_space(before, letter) + letter["c"] for before, letter in pairwise(letters)
    )


def _drop_echoes(letters: list[Item]) -> None:
    """Word and PowerPoint spell each letter of a formula twice, the second time with no width.

    They also spell all the letters of a name such as "Main" as its first, so the others are unknown.
    """
    opening = ""
    for letter, echo in pairwise(letters):
        if _DOUBLED.match(letter["c"] + echo["c"]) and echo["bbox"][2] - echo["bbox"][0] < NO_WIDTH:
            letter["c"], opening = UNMAPPED if letter["c"] == opening else letter["c"], letter["c"]
            echo["c"] = ""
        elif letter["c"]:
            opening = ""


def _place_accents(lines: list[Item]) -> None:
    """TeX draws an accent before its letter, which the text alone shows. Others draw it afterwards."""
    sized = [(letter, span["size"]) for line in lines for span in line["spans"] for letter in span["chars"]]
    letters = [letter for letter, _ in sized]
    for index, (accent, size) in enumerate(sized):
        if accent["c"] not in ACCENTS or any(
            _bears(later, accent, size) for later in letters[index + 1 : index + 3]
        ):
            continue
        host = next((letter for letter in reversed(letters[:index]) if _bears(letter, accent, size)), None)
        if host is None:
            continue
        host["c"] = unicodedata.normalize("NFC", host["c"].replace("ı", "i") + ACCENTS[accent["c"]])
        accent["c"] = ""
        # A narrow accent over a wide letter leaves a gap that MuPDF takes for a space.
        for space, following in pairwise(letters[index + 1 : index + 3]):
            if space["c"] == " " and abs(following["bbox"][0] - host["bbox"][2]) < NARROW_SPACE * size:
                space["c"] = ""


def _bears(letter: Item, accent: Item, size: float) -> bool:
    centre = (accent["bbox"][0] + accent["bbox"][2]) / 2
    return bool(
        letter["bbox"][0] < centre < letter["bbox"][2]
        and abs(letter["origin"][1] - accent["origin"][1]) < ACCENT_RISE * size
        and letter["c"].isalpha()
        and letter["c"] not in ACCENTS
    )
