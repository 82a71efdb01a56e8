"""Measure the whole document first: its body type, line spacing, vocabulary and columns."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from scislides.read.pdf.layout import Box, Font, Line, Page, union
from scislides.text.hyphens import Hyphenator

LONG_LINE = 28  # characters; shorter lines say little about the layout
SIZE_TOLERANCE = 0.06  # microtype and OCR both vary the size from line to line
MIN_COLUMN_LINES = 4
MIN_PAGE_LINES = 10  # with fewer, a page is given the document's columns
EDGE_TOLERANCE = 2.0
RIGHT_HALF = 0.48  # of a page's width; a second column starts past this
_CLOSES_SENTENCE = re.compile(r" [a-z]{2}.*\.$")
_PHRASE = re.compile(r"[a-z]{2} [a-z]+ [a-z]{2}")
INTRODUCTION = re.compile(r"(?i)([1I]\.?\s+)?introduction")
REFERENCES = re.compile(
    r"(?i)(\d+\.?\s*|[IVX]+\.\s*)?(references?( and notes| cited)?|bibliography|(literature|works) cited"
    r"|literatur(verzeichnis)?|références|referencias|bibliographie)[.:]?"
)


@dataclass(frozen=True)
class Style:
    font: Font
    size: float
    leading: float  # from one baseline to the next
    measure: float  # the width of a column
    hyphenator: Hyphenator

    @property
    def is_double_spaced(self) -> bool:
        return self.leading > 1.55 * self.size

    def is_body_size(self, size: float) -> bool:
        return abs(size - self.size) <= SIZE_TOLERANCE * self.size

    def is_small(self, size: float) -> bool:
        return size < (1 - SIZE_TOLERANCE) * self.size

    def is_large(self, size: float) -> bool:
        return size > (1 + SIZE_TOLERANCE) * self.size


def measure_style(pages: list[Page]) -> Style:
    lines = _lines_before_references(pages)
    long = _body_sample(lines)
    sizes: Counter[float] = Counter()
    for line in long:
        sizes[round(line.size, 1)] += len(line.text)
    size = max(sizes, key=lambda s: (sum(n for near, n in sizes.items() if abs(near - s) < 0.25), sizes[s]))
    body = [line for line in long if abs(line.size - size) <= SIZE_TOLERANCE * size + 0.1]
    steps = Counter(
        round(2 * (b.base - a.base)) / 2
        for a, b in pairwise(body)
        if 0.9 * size < b.base - a.base < 3.2 * size
    )
    widths = sorted(line.box.width for line in body)
    return Style(
        font=Counter(line.font for line in body).most_common(1)[0][0],
        size=max(size, 1),
        leading=steps.most_common(1)[0][0] if steps else 1.2 * size,
        measure=widths[len(widths) * 2 // 3],
        hyphenator=Hyphenator(line.text for page in pages for line in page.lines),
    )


def find_columns(pages: list[Page], style: Style) -> None:
    """Give each page its columns. A page with little text takes those of a page that faces the same way."""
    evidence = [
        [line for line in page.lines if _is_long(line) and line.size > 0.75 * style.size] for page in pages
    ]
    for page, lines in zip(pages, evidence, strict=True):
        page.columns = _columns(lines, page) if lines else [Box(0, 0, page.width, page.height)]
        if len(page.columns) == 1:
            page.columns = _sparse_columns(page, style) or page.columns
    usual = {}
    for shape in {_shape(page) for page in pages}:
        alike = [
            page.columns
            for page, lines in zip(pages, evidence, strict=True)
            if _shape(page) == shape and len(lines) >= MIN_PAGE_LINES
        ]
        fitting = [c for c in alike if all(abs(box.width - style.measure) < 0.1 * style.measure for box in c)]
        if fitting:
            usual[shape] = max(reversed(fitting), key=len)
    for page, lines in zip(pages, evidence, strict=True):
        columns = usual.get(_shape(page))
        if columns and _follows(page, lines, columns, style):
            page.columns = columns


def column_of(box: Box, page: Page) -> Box:
    """The column that holds this box, or the extent of all those that it reaches into."""
    reached = [c for c in page.columns if c.x_overlap(box) > min(0.12 * c.width, 0.25 * box.width)]
    if not reached:
        return max(page.columns, key=box.x_overlap)
    return Box(reached[0].x0, 0, reached[-1].x1, page.height)


def _shape(page: Page) -> tuple[int, bool]:
    return page.number % 2, page.width > page.height


def _follows(page: Page, lines: list[Line], columns: list[Box], style: Style) -> bool:
    """Whether the page's body text keeps to these columns."""
    body = [line for line in lines if style.is_body_size(line.size) and line.font == style.font]
    inside = sum(any(column.holds(line.box, style.size) for column in columns) for line in body)
    if len(page.columns) > len(columns) and inside < len(body):
        return False
    return inside >= 0.6 * len(body) and (page.number > 1 or len(page.columns) <= len(columns))


def _body_sample(lines: list[Line]) -> list[Line]:
    """The long lines. Where so few that the title could outweigh them, only those set like a sentence."""
    long = [line for line in lines if _is_long(line)]
    if len(long) >= MIN_PAGE_LINES:
        return long
    closing = [line for line in lines if _CLOSES_SENTENCE.search(line.text) and not line.font.bold]
    size = max((line.size for line in closing), default=0)  # captions and notes are smaller
    prose = [line for line in lines if abs(line.size - size) < SIZE_TOLERANCE * size and not line.font.bold]
    return [line for line in prose if _is_long(line)] or prose or long or lines


def _is_long(line: Line) -> bool:
    return len(line.text) >= LONG_LINE and "\t" not in line.text and not line.font.maths


def _lines_before_references(pages: list[Page]) -> list[Line]:
    """A long bibliography in small type must not pass for the body."""
    lines = [line for page in pages for line in page.lines]
    ends = [i for i, line in enumerate(lines) if len(line.text) < 25 and REFERENCES.fullmatch(line.text)]
    return lines[: next((end for end in ends if end > len(lines) / 4), len(lines))]


def _columns(lines: list[Line], page: Page) -> list[Box]:
    starts: list[float] = []
    for edge in sorted(_common_edges([line.box.x0 for line in lines])):
        here = [line.base for line in lines if abs(line.box.x0 - edge) <= EDGE_TOLERANCE]
        previous = starts[-1] if starts else 0
        beside = [line for line in lines if previous - EDGE_TOLERANCE <= line.box.x0 and line.box.x1 < edge]
        if sum(min(here) - 20 < line.base < max(here) + 20 for line in beside) >= MIN_COLUMN_LINES - 1:
            starts.append(edge - EDGE_TOLERANCE)
    columns = []
    for start, end in pairwise([-page.width, *starts, 2 * page.width]):
        inside = [line.box for line in lines if start <= line.box.x0 and line.box.x1 < end]
        if inside:
            lefts, rights = [box.x0 for box in inside], sorted(box.x1 for box in inside)
            left = min(_common_edges(lefts) or lefts)
            columns.append(Box(left, 0, max(rights[len(rights) * 7 // 8], left + 1), page.height))
    return columns or [Box(0, 0, page.width, page.height)]


def _sparse_columns(page: Page, style: Style) -> list[Box]:
    """Two columns with too few lines to show their edges: prose on both halves, and none across."""
    prose = [
        line
        for line in page.lines
        if line.font == style.font and style.is_body_size(line.size) and _PHRASE.search(line.text)
    ]
    right = [line.box for line in prose if line.box.x0 > RIGHT_HALF * page.width]
    if not right:
        return []
    second = union(right)
    left = [line.box for line in prose if line.box.x0 < second.x0 and line.box.y1 > second.y0]
    if not left or (first := union(left)).x1 > second.x0 or first.width < 0.4 * (second.x0 - first.x0):
        return []
    return [Box(box.x0, 0, box.x1, page.height) for box in (first, second)]


def _common_edges(edges: list[float]) -> list[float]:
    counts = Counter(round(edge) for edge in edges)
    return [x for x, n in counts.items() if n + min(n, counts[x - 1] + counts[x + 1]) >= MIN_COLUMN_LINES]
