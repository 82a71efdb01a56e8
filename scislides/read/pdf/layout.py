"""The things on a page, from the smallest to the largest: runs, lines, blocks and floats."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def middle(self) -> float:
        return (self.y0 + self.y1) / 2

    def x_overlap(self, other: "Box") -> float:
        """The width that both share; if negative, the gap between them."""
        # This is the hottest code in the parser, and min and max would take thrice as long.
        return (self.x1 if self.x1 < other.x1 else other.x1) - (self.x0 if self.x0 > other.x0 else other.x0)

    def y_overlap(self, other: "Box") -> float:
        return (self.y1 if self.y1 < other.y1 else other.y1) - (self.y0 if self.y0 > other.y0 else other.y0)

    def meets(self, other: "Box", reach: float = 0) -> bool:
        return self.x_overlap(other) > -reach and self.y_overlap(other) > -reach

    def holds(self, other: "Box", slack: float = 2) -> bool:
        return (
            self.x0 - slack <= other.x0
            and self.y0 - slack <= other.y0
            and other.x1 <= self.x1 + slack
            and other.y1 <= self.y1 + slack
        )

    def turned(self, degrees: int, width: float, height: float) -> "Box":
        """Where the box lies once its page, of this size, is turned clockwise."""
        x0, y0, x1, y1 = self
        if degrees == 90:
            return Box(height - y1, x0, height - y0, x1)
        if degrees == 180:
            return Box(width - x1, height - y1, width - x0, height - y0)
        if degrees == 270:
            return Box(y0, width - x1, y1, width - x0)
        return self


NOWHERE = Box(0, 0, 0, 0)


def union(boxes: Iterable[Box]) -> Box:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return Box(min(x0), min(y0), max(x1), max(y1))


class Font(NamedTuple):
    name: str
    bold: bool
    italic: bool
    maths: bool
    mono: bool


@dataclass(slots=True)
class Run:
    """Characters in one font on one baseline."""

    text: str
    font: Font
    size: float
    x0: float
    x1: float
    base: float
    depth: float = 0  # of a big operator or bracket, which hangs below its origin
    script: int = 0  # 1 if raised, -1 if lowered

    def is_continued_by(self, font: Font, size: float, base: float) -> bool:
        return font == self.font and abs(size - self.size) < 0.1 and abs(base - self.base) < 0.5


@dataclass(slots=True)
class Line:
    """Runs that read as one line. A tab in the text marks a wide gap, as between table cells."""

    runs: list[Run]
    text: str
    box: Box
    base: float
    size: float
    font: Font  # the one that sets most of it
    uniform: bool  # whether that font sets all its words


class Kind(StrEnum):
    TEXT = "text"
    TITLE = "title"
    AUTHORS = "authors"
    FRONT = "front"  # affiliations, keywords, dates, licences, tables of contents
    ABSTRACT = "abstract"
    HEADING = "heading"
    FURNITURE = "furniture"  # running heads, page and line numbers, stamps
    CAPTION = "caption"
    FLOAT = "float"  # text inside a figure, table or algorithm
    EQUATION = "equation"
    CODE = "code"
    FOOTNOTE = "footnote"
    ASIDE = "aside"  # margin notes, small print and scraps
    REFERENCE = "reference"


class Heading(NamedTuple):
    title: str
    number: str
    level: int
    appendix: bool = False


@dataclass(slots=True, eq=False)
class Block:
    """Lines set together, such as a paragraph or the part of it in one column."""

    lines: list[Line]
    page: int
    kind: Kind = Kind.TEXT
    column: Box = NOWHERE  # the column that it stands in, or all those that it spans
    heading: Heading | None = None
    box: Box = field(init=False)
    text: str = field(init=False)
    main: Line = field(init=False)  # the line that best shows the block's font
    size: float = field(init=False)

    def __post_init__(self) -> None:
        self.keep(self.lines)

    def keep(self, lines: list[Line]) -> None:
        """Make these the block's lines."""
        self.lines = lines
        self.box = union([line.box for line in lines])
        self.text = " ".join([line.text for line in lines])
        self.main = max(lines[:4], key=lambda line: len(line.text))
        self.size = self.main.size


@dataclass(slots=True, eq=False)
class Float:
    """A figure, table, algorithm or display equation."""

    kind: str
    label: str
    anchor: Block  # the caption, or an equation's first block
    box: Box | None = None
    has_margin: bool = False  # whether the box is known to be wider than the ink
    plate: "tuple[Page, Box] | None" = None  # where it is, if not on its caption's page

    @property
    def is_supplementary(self) -> bool:
        return self.label.startswith("Supplement") or " S" in self.label


@dataclass(slots=True, eq=False)
class Page:
    """Coordinates are those of the page turned so that its text reads from left to right."""

    number: int
    width: float
    height: float
    turn: int  # degrees clockwise from the page as displayed to the page as read
    lines: list[Line]
    tilted: list[Line]  # text at an angle to the rest, such as the labels of a y axis
    graphics: list[Box]
    pictures: list[Box]  # the graphics that are raster images
    scanned: bool = False
    columns: list[Box] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    floats: list[Float] = field(default_factory=list)

    def of_kind(self, *kinds: Kind) -> list[Block]:
        return [block for block in self.blocks if block.kind in kinds]

    def displayed(self, box: Box) -> list[float]:
        """A box as the record gives it: on the page as displayed, and never past its edge."""
        inside = Box(max(box.x0, 0), max(box.y0, 0), min(box.x1, self.width), min(box.y1, self.height))
        return [round(float(edge), 1) for edge in inside.turned(-self.turn % 360, self.width, self.height)]
