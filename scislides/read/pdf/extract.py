"""Take a page from MuPDF, with its cheapest calls."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import pymupdf

from scislides.read.pdf import glyphs
from scislides.read.pdf.cork import read_cork_marks
from scislides.read.pdf.graphics import page_graphics
from scislides.read.pdf.layout import Box, Run
from scislides.read.pdf.letters import SPACE_AFTER_SLANT, SPACE_BEFORE_SLANT, respell
from scislides.read.pdf.ligatures import restore_ligatures
from scislides.read.pdf.numbered import IS_CODE, read_numbered

_TEXT = pymupdf.TEXT_CLIP | pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_CID_FOR_UNKNOWN_UNICODE
# The text device notes the box of every path as it goes, which saves a second run through the page.
_EVERYTHING = _TEXT | pymupdf.TEXT_COLLECT_VECTORS | pymupdf.TEXT_LAZY_VECTORS | pymupdf.TEXT_PRESERVE_IMAGES
_STYLE_FLAGS = pymupdf.TEXT_FONT_BOLD | pymupdf.TEXT_FONT_ITALIC | pymupdf.TEXT_FONT_MONOSPACED
_TURNS = {(1, 0): 0, (0, -1): 90, (-1, 0): 180, (0, 1): 270}  # what makes text of each direction upright
_CAPTION = re.compile(r"(?i)\s*(fig(ure|\.)|table)\s*[\dIVXS]")
_ATTACHED = re.compile(r"[(\[]|th\b")
_WORD = re.compile("[a-z]{2}")

SCAN_COVER = 0.8  # the share of a page that an image must cover to be a picture of the page
SIDEWAYS_MAJORITY = 3  # without a sideways caption; a plot's tick labels must not turn the page
MIN_SIDEWAYS_CHARACTERS = 200
MIN_REAL_SIZE = 2  # old bitmap fonts claim a size of 0.1 points
WORD_SPACE = 0.14  # ems
WIDEST_SLANT = 0.35  # ems; the room that TeX leaves after an italic "f"
SUPERIOR_SIZE, SUPERIOR_RISE = 0.7, 0.36  # ems
MAX_SKEW = math.sin(math.radians(3))


@dataclass(slots=True)
class RawPage:
    """A page whose text is still in fragments, in the order in which the PDF draws them."""

    number: int
    width: float
    height: float
    turn: int = 0
    fragments: list[list[Run]] = field(default_factory=list)
    tilted: list[tuple[list[Run], Box]] = field(default_factory=list)
    graphics: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    scanned: bool = False


def extract_page(page: pymupdf.Page) -> RawPage:
    found = page.get_textpage(flags=_EVERYTHING)
    paths, pictures = page_graphics(page, found)
    if pictures:  # listing the text would decode them
        found = page.get_textpage(flags=_TEXT)
    raw = read_text(page, found, paths, pictures)
    raw.scanned = sum(box.width * box.height for box in pictures) > SCAN_COVER * raw.width * raw.height
    return raw


def read_text(page: pymupdf.Page, found: pymupdf.TextPage, paths: list[Box], pictures: list[Box]) -> RawPage:
    """Turn the page so that its text is upright. MuPDF gives it as drawn, whatever /Rotate says."""
    lines = [line for block in found.extractDICT()["blocks"] for line in block.get("lines", ())]
    respell(lines, found, paths)
    read_cork_marks(lines)
    read_numbered(lines, page)
    turn = _reading_turn(lines, page.rotation)
    width, height = page.rect.width, page.rect.height
    if page.rotation % 180:
        width, height = height, width
    frame = Box(0, 0, width, height).turned(turn, width, height)
    raw = RawPage((page.number or 0) + 1, frame.x1, frame.y1, (turn - page.rotation) % 360)
    raw.pictures = [box.turned(turn, width, height) for box in pictures]
    raw.graphics = [box.turned(turn, width, height) for box in paths] + raw.pictures
    for line in lines:
        upright = _turn_of(line) == turn
        if upright and turn:
            for span in line["spans"]:
                span["bbox"] = Box(*span["bbox"]).turned(turn, width, height)
                span["origin"] = Box(*span["origin"], *span["origin"]).turned(turn, width, height)[:2]
        runs = _runs(line["spans"])
        if runs and upright:
            raw.fragments.append(runs)
        elif runs:
            raw.tilted.append((runs, Box(*line["bbox"]).turned(turn, width, height)))
    return raw


def _turn_of(line: dict[str, Any]) -> int | None:
    x, y = line["dir"]
    return _TURNS.get((round(x), round(y))) if min(abs(x), abs(y)) < MAX_SKEW else None


def _reading_turn(lines: list[dict[str, Any]], displayed: int) -> int:
    if all(_turn_of(line) == displayed for line in lines):
        return displayed
    characters: Counter[int] = Counter()
    captioned = set()
    for line in lines:
        if (turn := _turn_of(line)) is not None:
            text = "".join(span["text"] for span in line["spans"])
            characters[turn] += len(text)
            if _CAPTION.match(text):
                captioned.add(turn)
    best = max(characters, key=lambda turn: characters[turn], default=displayed)
    if displayed in captioned and best not in captioned:
        return displayed
    needed = max(SIDEWAYS_MAJORITY * characters[displayed], MIN_SIDEWAYS_CHARACTERS)
    return best if best in captioned or characters[best] > needed or not characters[displayed] else displayed


def _runs(spans: list[dict[str, Any]]) -> list[Run]:
    """MuPDF's spans, with spaces and equal neighbours folded in."""
    runs: list[Run] = []
    last = None
    for before, span in pairwise([{}, *spans]):
        text = span["text"]
        is_code = span["char_flags"] & IS_CODE
        if text == " " or (not is_code and not text.strip(" \xa0")):
            if last:
                last.text += " "
            continue
        font = glyphs.font_of(span["font"], span["flags"] & _STYLE_FLAGS)
        size, (x0, _, x1, _) = max(span["size"], 0.1), span["bbox"]
        base = _baseline(span) if text[0] == " " else span["origin"][1]
        if glyphs.is_superior(font):
            size, base = SUPERIOR_SIZE * size, base - SUPERIOR_RISE * size
        depth = size * glyphs.hanging_depth(text) if font.maths and glyphs.is_extension(font) else 0
        text = glyphs.decode_unmapped(text, font) if is_code else glyphs.plain(text, font)
        if last and x0 - last.x1 > WORD_SPACE * size and last.text[-1] > "\u036f" and text[:1] != " ":
            last.text += " "  # MuPDF adds none after a mathematical symbol
        elif last and last.text[-1] != " " and _parts_maths_letter(before, span):
            last.text += " "
        if last and last.is_continued_by(font, size, base):
            last.text += text
            last.x1 = max(last.x1, x1)
        elif text.strip():
            last = Run(text, font, size, x0, x1, base, depth)
            runs.append(last)
        elif last:
            last.text += text
    for run in runs:
        if glyphs.UNMAPPED in run.text:
            run.text = restore_ligatures(run.text)
    return runs


def _parts_maths_letter(before: dict[str, Any], span: dict[str, Any]) -> bool:
    """Whether there is a space beside a letter such as "𝑍". MuPDF misses all after one, and some before."""
    left, right = before["text"], span["text"]
    if glyphs.MATHS_LETTER.match(left[-1:]):
        is_attached = _ATTACHED.match(right) or glyphs.MATHS_LETTER.match(right)
        least = WIDEST_SLANT if is_attached else WORD_SPACE if _WORD.match(right) else SPACE_AFTER_SLANT
    elif glyphs.MATHS_LETTER.match(right) and _WORD.fullmatch(left[-2:]):
        least = SPACE_BEFORE_SLANT if span["size"] > before["size"] - 0.5 else WORD_SPACE
    else:
        return False
    return bool(span["bbox"][0] - before["bbox"][2] > least * span["size"])


def _baseline(span: dict[str, Any]) -> float:
    """A leading space lends its span the previous baseline, but the box shows the true one."""
    origin: float = span["origin"][1]
    height = span["ascender"] - span["descender"]
    if height <= 0 or span["size"] < MIN_REAL_SIZE:
        return origin
    scale = span["size"] / min(height, 1)
    from_top: float = span["bbox"][1] + scale * span["ascender"]
    from_bottom: float = span["bbox"][3] + scale * span["descender"]
    if abs(from_bottom - origin) < 0.1:
        return from_top
    return from_bottom if abs(from_top - origin) < 0.1 else origin
