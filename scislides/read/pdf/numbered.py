"""Read the signs that publishers' copies of TeX's fonts know only by number.

Their glyphs have names such as "C20" and no Unicode. The number is the glyph's place in TeX's font,
so "C20" in a copy of the symbol font is "≤". Old bitmap fonts have the opposite fault: the glyph "6" is
the digit, and MuPDF takes its name for a number.
"""

import re
from collections import defaultdict
from typing import Any

import pymupdf

from scislides.read.pdf.glyphs import UNMAPPED

IS_CODE = pymupdf.mupdf.FZ_STEXT_UNICODE_IS_CID

# The names of the copies of TeX's three fonts.
SYMBOL_FONT, ITALIC_FONT, ROMAN_FONT = r"AdvP4C4E74|AdvMacMthSy", r"AdvP4C4E51|AdvMacMthIt", r"AdvP4C4E59"
_UNSHUFFLED = "TeX_CM_Maths_Symbols"  # with no encoding in the PDF, a glyph's code is its number

_SYMBOLS = dict(enumerate("−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻"))
_SIGNS = {
    SYMBOL_FONT: _SYMBOLS | {138: "]"},
    _UNSHUFFLED: _SYMBOLS,
    ITALIC_FONT: dict(enumerate("ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψω")),
    ROMAN_FONT: dict(enumerate("`´ˇ˘¯˚¸", 18)),
}
_CONTROLS = dict.fromkeys(range(32), UNMAPPED)
_LOW_CODE = re.compile("[\x00-\x09]")
_SPACE = {32: " "}  # MuPDF adds its own, whatever glyph the font has there


def read_numbered(lines: list[dict[str, Any]], page: pymupdf.Page) -> None:
    """Put signs for the codes in MuPDF's spans."""
    unread = defaultdict(list)
    for line in lines:
        for span in line["spans"]:
            if span["char_flags"] & IS_CODE:
                unread[span["font"]].append(span)
    for font, spans in unread.items():
        signs = next((signs for pattern, signs in _SIGNS.items() if re.match(pattern, font)), None)
        if signs and (numbers := _glyph_numbers(page, font)):
            named = {code: signs.get(number, UNMAPPED) for code, number in numbers.items()}
            table = _CONTROLS | named | _SPACE
            for span in spans:
                span["text"] = span["text"].translate(table)
                span["char_flags"] &= ~IS_CODE
        elif any(_LOW_CODE.search(span["text"]) for span in spans):
            digits = _digits(page, font)
            for span in spans:
                span["text"] = span["text"].translate(digits)


def _digits(page: pymupdf.Page, font: str) -> dict[int, str]:
    """The codes that can only stand for digits: the font has a glyph of that name, and none at that code."""
    fonts = ((xref, name) for xref, _, kind, name, *_ in page.get_fonts() if kind == "Type3")
    # MuPDF calls a nameless font by its object.
    bitmaps = [xref for xref, name in fonts if font in (name, f"Type3 ({xref} 0 R)")]
    names = _names_in(page.parent, bitmaps[0]) if len(bitmaps) == 1 else {}
    return {code: str(code) for code in range(10) if code not in names and str(code) in names.values()}


def _glyph_numbers(page: pymupdf.Page, font: str) -> dict[int, int]:
    """By code. MuPDF does not say which subset of a font a span uses, so all on the page must agree."""
    subsets = [xref for xref, _, _, name, *_ in page.get_fonts() if name.rpartition("+")[2] == font]
    first, *others = [_numbers_in(page.parent, xref, font) for xref in subsets] or [{}]
    return first if all(other == first for other in others) else {}


def _numbers_in(document: pymupdf.Document, xref: int, font: str) -> dict[int, int]:
    names = _names_in(document, xref)
    if not names and font == _UNSHUFFLED:
        return {code: code for code in _CONTROLS}
    return {code: int(name[1:]) for code, name in names.items() if re.fullmatch(r"C\d{1,3}", name)}


def _names_in(document: pymupdf.Document, xref: int) -> dict[int, str]:
    """The glyphs that a font's encoding names, by code."""
    kind, differences = document.xref_get_key(xref, "Encoding/Differences")
    names, code = {}, 0
    for name, start in re.findall(r"/([^\s/\]]*)|(\d+)", differences if kind == "array" else ""):
        if not start:
            names[code] = name
        code = int(start) if start else code + 1
    return names
