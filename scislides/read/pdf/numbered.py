"""Read the signs that publishers' copies of TeX's fonts know only by number.

Their glyphs have names such as "C20" and no Unicode. The number is the glyph's place in TeX's font,
so "C20" in a copy of the symbol font is "≤".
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


def _glyph_numbers(page: pymupdf.Page, font: str) -> dict[int, int]:
    """By code. MuPDF does not say which subset of a font a span uses, so all on the page must agree."""
    subsets = [xref for xref, _, _, name, *_ in page.get_fonts() if name.rpartition("+")[2] == font]
    first, *others = [_numbers_in(page.parent, xref, font) for xref in subsets] or [{}]
    return first if all(other == first for other in others) else {}


def _numbers_in(document: pymupdf.Document, xref: int, font: str) -> dict[int, int]:
    kind, differences = document.xref_get_key(xref, "Encoding/Differences")
    if kind != "array":
        return {code: code for code in _CONTROLS} if font == _UNSHUFFLED else {}
    numbers, code = {}, 0
    for name, start in re.findall(r"/([^\s/\]]*)|(\d+)", differences):
        if re.fullmatch(r"C\d{1,3}", name):
            numbers[code] = int(name[1:])
        code = int(start) if start else code + 1
    return numbers
