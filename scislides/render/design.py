"""The look that PDF, PPTX, Beamer and Marp share. Lengths are points on a slide of 960 by 540."""

from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height


ACCENT = "14508C"
INK = "1F2630"
MUTED = "606A76"
WHITE = "FFFFFF"

SLIDE = Box(0, 0, 960, 540)
TITLE = Box(56, 24, 848, 72)
TITLE_MARK = Box(0, 40, 14, 40)
BODY = Box(56, 110, 848, 386)
FOOTER = Box(56, 513, 440, 18)
NUMBER = Box(844, 513, 60, 18)

COVER_BAND = Box(0, 0, 960, 340)
COVER_TITLE = Box(72, 108, 816, 196)
COVER_AUTHORS = Box(72, 372, 816, 140)

TITLE_SIZE = 32
BODY_SIZE = 26
SUB_SIZE_RATIO = 0.9  # second-level text against first-level text
CAPTION_SIZE = 16
FOOTER_SIZE = 11
COVER_TITLE_SIZE = 44
COVER_AUTHORS_SIZE = 22

LEADING = 1.2
INDENT = 26  # for each level
MARKS = {1: "•", 2: "–"}
SCRIPT_SIZE_RATIO = 0.7
SCRIPT_RISE = {"": 0, "super": 0.35, "sub": -0.18}  # in ems
