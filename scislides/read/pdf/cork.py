"""Read the punctuation of bitmap fonts in TeX's T1 ("Cork") encoding, which name no glyphs."""

import re
from typing import Any

from scislides.read.pdf.glyphs import font_of, is_bitmap
from scislides.read.pdf.numbered import IS_CODE

# TeX's other fonts keep Greek letters and accents at these codes. A ligature in a word shows which it is.
_LIGATURE_IN_WORD = re.compile(r"[\x1b-\x1f][a-z]{3}|[a-z]{2}[\x1b-\x1f][a-z]")
_MARKS = str.maketrans("\x10\x11\x12\x13\x14\x15\x16'ÿ", "“”„«»–—’ß")


def read_cork_marks(lines: list[dict[str, Any]]) -> None:
    """Put quotation marks and dashes for the codes in MuPDF's spans."""
    spans = [span for line in lines for span in line["spans"]]
    bitmaps = {name for name in {span["font"] for span in spans} if is_bitmap(font_of(name, 0))}
    spans = [span for span in spans if span["font"] in bitmaps]
    fonts = {span["font"] for span in spans if _LIGATURE_IN_WORD.search(span["text"])}
    for span in spans:
        if span["font"] in fonts and not span["char_flags"] & IS_CODE:
            span["text"] = span["text"].translate(_MARKS)
