"""Repair words from the boxes of their letters. Those are dear, so only a page that shows a fault pays."""

import re
import unicodedata
from itertools import pairwise
from typing import Any

import pymupdf

from scislides.read.pdf.glyphs import ACCENTS

NARROW_SPACE = 0.045  # ems
ACCENT_RISE = 0.5  # ems from a letter's baseline to its accent's, at most
_GLUED = re.compile(r"(?<![\w/.])[A-Za-z][a-z]{23}")
# The accent comes first in the pattern, as that is far quicker to search for.
_LATE_ACCENT = re.compile(
    r"(?m)[`´ˆ˜¨˚ˇ](?:(?<=[aeiouıAEIOU][^ˇ])|(?<=n˜)|(?<=[csrzCSZ]ˇ)|(?<=^[`´¨])(?!\w))"
)

Item = dict[str, Any]  # a line, span or letter as MuPDF lists it


def respell(lines: list[Item], found: pymupdf.TextPage) -> None:
    """Part words that MuPDF has glued together, and give accents to the letters that they stand over."""
    page = "\n".join(["".join([span["text"] for span in line["spans"]]) for line in lines])
    glued = any(len(word) > 23 and _GLUED.search(word) for word in page.split())
    accented = _LATE_ACCENT.search(page) is not None
    if not glued and not accented:
        return
    lettered = (line for block in found.extractRAWDICT()["blocks"] for line in block.get("lines", ()))
    pairs = [(line, twin) for line, twin in zip(lines, lettered, strict=False) if line["dir"][0] > 0.99]
    if accented:
        _place_accents([twin for _, twin in pairs])
    for line, twin in pairs:
        for span, letters in zip(line["spans"], twin["spans"], strict=False):
            span["text"] = _spelt(letters, part=glued and len(span["text"]) > 12)
        line["spans"] = [span for span in line["spans"] if span["text"]]


def _spelt(span: Item, part: bool) -> str:
    """MuPDF misses the spaces in tight, condensed type; `part` puts them back."""
    letters = [letter for letter in span["chars"] if letter["c"]]
    least = NARROW_SPACE * span["size"]
    return "".join(letter["c"] for letter in letters[:1]) + "".join(
        " " * (part and letter["bbox"][0] - before["bbox"][2] > least) + letter["c"]
        for before, letter in pairwise(letters)
    )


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
