"""Set aside what belongs to the page, not the paper: running heads, page numbers, logos."""

import math
import re
from collections import defaultdict
from statistics import median

from scislides.read.pdf.captions import CAPTION
from scislides.read.pdf.layout import Block, Box, Kind, Line, Page
from scislides.read.pdf.style import Style

MARGIN = 0.16  # the share of a page's height, at top and bottom, where running heads are sought
HEAD_MARGIN = 0.065  # no body text starts this high
MAX_MARGIN_ROWS = 4
SAME_PLACE = 3.0
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(page |p\. ?)?([a-z]?\d{1,5}|[ivx]{1,6})([:/]\d+| (of|/) \d+)?[-–— ]*")
_STAMP = re.compile(r"arXiv:\S+\s+\[|(?i:downloaded from|authorized licensed use|(bio|med)rxiv preprint)")
_CHAPTER = re.compile(r"(?i)chapter \d+")
WATERMARK_SIZE = 18
LOGO_MARGIN, LOGO_WIDTH = 0.085, 0.25  # shares of the page's height and width
APART = 1.4  # ems from a running head's baseline to the text's
Row = list[Line]


def remove_furniture(pages: list[Page], style: Style) -> None:
    heads = _Heads(pages, style)
    for page in pages:
        stamps = [line for line in page.lines if _in_margin(line.box, page) and _STAMP.match(line.text)]
        _set_aside(page, stamps + heads.of(page))
    _remove_margin_text(pages)
    _remove_decoration(pages)
    for page in pages:
        _remove_logos(page, style)


def _pattern(line: Line) -> str:
    return re.sub(r"[\d\s]+", "", line.text.lower()) + f"/{round(line.size)}"


def _in_margin(box: Box, page: Page) -> bool:
    return box.y1 < MARGIN * page.height or box.y0 > (1 - MARGIN) * page.height


def _margin_rows(page: Page) -> tuple[list[Row], list[Row]]:
    """The rows of text from the top down and from the bottom up, a few more than may be furniture."""
    rows: list[Row] = []
    for line in sorted(page.lines, key=lambda line: line.base):
        if rows and line.base - rows[-1][0].base < SAME_PLACE:
            rows[-1].append(line)
        else:
            rows.append([line])
    top = [row for row in rows[: MAX_MARGIN_ROWS + 1] if row[0].base < 0.3 * page.height]
    bottom = [row for row in rows[: -MAX_MARGIN_ROWS - 2 : -1] if row[0].base > 0.7 * page.height]
    return top, bottom


def _set_aside(page: Page, found: list[Line]) -> None:
    gone = {id(line): line for line in found}
    page.lines = [line for line in page.lines if id(line) not in gone]
    page.tilted = [line for line in page.tilted if id(line) not in gone]
    page.blocks += [Block([line], page.number, Kind.FURNITURE) for line in gone.values()]


def _remove_margin_text(pages: list[Page]) -> None:
    """Text up the side and page numbers on tabs, which recur in one place; stamps and watermarks."""
    seen: dict[tuple[str, int, int], set[int]] = defaultdict(set)
    marginal = [
        [
            line
            for line in page.tilted + [line for line in page.lines if line.text.isdigit()]
            if _at_side(line.box, page, MARGIN)
        ]
        for page in pages
    ]
    for page, lines in zip(pages, marginal, strict=True):
        for line in lines:
            seen[_spot(line)].add(page.number)
    for page, lines in zip(pages, marginal, strict=True):
        found = [line for line in lines if len(seen[_spot(line)]) >= max(3, len(pages) / 3)]
        _set_aside(page, found + [line for line in page.tilted if _is_stamp(line, page)])


def _spot(line: Line) -> tuple[str, int, int]:
    return _pattern(line), round(line.box.centre / 8), round(line.box.y0 / 8)


def _is_stamp(line: Line, page: Page) -> bool:
    """On a page set sideways, the running heads are what is tilted."""
    if _STAMP.match(line.text) or line.size > WATERMARK_SIZE:
        return True
    if page.turn or page.width > page.height:
        return _at_side(line.box, page, MARGIN if page.turn else 0.1)
    return len(line.text) > 25 and _at_side(line.box, page, 0.07)


def _at_side(box: Box, page: Page, margin: float) -> bool:
    return box.x1 < margin * page.width or box.x0 > (1 - margin) * page.width


def _remove_decoration(pages: list[Page]) -> None:
    """Drop backgrounds, and logos and rules that recur in the same place."""
    seen: dict[tuple[int, ...], set[int]] = defaultdict(set)
    for page in pages:
        for box in page.graphics:
            seen[_place(box)].add(page.number)
    often = max(3, len(pages) / 3)
    for page in pages:
        heads = [block.box for block in page.blocks if _in_margin(block.box, page)]
        top = max((box.y1 for box in heads if box.y1 < page.height / 2), default=0)
        bottom = min((box.y0 for box in heads if box.y1 > page.height / 2), default=page.height)
        page.graphics = [
            box
            for box in page.graphics
            if box.y1 > top + SAME_PLACE
            and box.y0 < bottom - SAME_PLACE
            and not (box.width > 0.9 * page.width and box.height > 0.9 * page.height)
            and not (
                len(seen[_place(box)]) >= often and (_in_margin(box, page) or _at_side(box, page, MARGIN))
            )
        ]


def _remove_logos(page: Page, style: Style) -> None:
    """Drop small graphics in the top margin that stand clear of all others, even if they occur once."""
    solid = [box for box in page.graphics if box.height > style.size / 4]  # a table may start with a rule
    high = {
        box for box in solid if box.y1 < LOGO_MARGIN * page.height and box.width < LOGO_WIDTH * page.width
    }
    clear = max((box.y1 for box in high), default=0) + APART * style.size
    if all(box in high or box.y0 > clear for box in solid):
        page.graphics = [box for box in page.graphics if box not in high]


def _place(box: Box) -> tuple[int, ...]:
    return int(box.x0), int(box.y0), int(box.x1), int(box.y1)


class _Heads:
    """What recurs in the margins of a document's pages, and where its running text lies."""

    def __init__(self, pages: list[Page], style: Style) -> None:
        self._style, self._pages = style, len(pages)
        self._rows = {page: _margin_rows(page) for page in pages}
        self._first_rows = [top[0] for top, _ in self._rows.values() if top]
        self._places: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for page, edges in self._rows.items():
            for line in (line for edge in edges for row in edge for line in row):
                self._places[_pattern(line)].append((page.number, line.base))
        bases = [
            found for page in pages if (found := [line.base for line in page.lines if self._is_prose(line)])
        ]
        self._height = median(page.height for page in pages)
        self._top = sorted(map(min, bases))[len(bases) // 4] if len(bases) > 2 else math.inf
        self._highest_prose = min(map(min, bases), default=0)
        self._bottom = sorted(map(max, bases))[-1 - len(bases) // 4] if len(bases) > 2 else 0

    def of(self, page: Page) -> list[Line]:
        return [line for edge in self._rows[page] for row in edge[: self._count(edge, page)] for line in row]

    def _count(self, rows: list[Row], page: Page) -> int:
        """How many rows at one edge are furniture: all up to the last that shows itself to be."""
        count = misses = 0
        for index, row in enumerate(rows[:MAX_MARGIN_ROWS]):
            gap = abs(rows[index + 1][0].base - row[0].base) if index + 1 < len(rows) else math.inf
            if any(map(self._opens_part, row)) or (index and row[0].size > 1.3 * self._style.size):
                break
            if self._is_furniture(row, index == 0, gap / self._style.size, page):
                count = index + 1
            elif (misses := misses + 1) > 1 or (self._is_prose(row[0]) and gap < APART * self._style.size):
                break
        return count

    def _opens_part(self, line: Line) -> bool:
        """Captions and chapters recur in one place too, but for their numbers."""
        is_chapter = _CHAPTER.fullmatch(line.text) and self._style.is_large(line.size)
        return bool(is_chapter or CAPTION.match(line.text))

    def _is_furniture(self, row: Row, outermost: bool, gap: float, page: Page) -> bool:
        numbered = outermost and len(row) < 4 and any(_PAGE_NUMBER.fullmatch(line.text) for line in row)
        if numbered and len(row) == 1 and gap > 1.2 * APART:
            return True
        if outermost and gap > 2 * APART and self._is_lone_head(row[0], page):
            return True
        if outermost and gap > APART and self._is_in_head_line(row[0], page):
            return True
        recurs = max(map(self._recurrences, row if len(row) < 6 else row[:1]))
        wordy = any(len(_pattern(line)) > 8 for line in row)
        among_text = page.height == self._height and self._top - 6 < row[0].base < self._bottom + 6
        if among_text:  # plots at the top of several pages may have the same title
            return recurs > max(2, 0.8 * self._pages) and wordy
        if recurs >= max(3, self._pages / 3):
            return wordy or gap > APART
        return gap > APART and recurs >= 2 and (numbered or (wordy and outermost))

    def _is_lone_head(self, line: Line, page: Page) -> bool:
        """In a paper of two or three pages, a running head has no chance to recur."""
        placed = 1 < page.number <= self._pages <= 3 and line.base < HEAD_MARGIN * page.height
        plain = not line.font.bold and not self._style.is_large(line.size)
        return placed and plain and line.text[:1].isupper() and not line.text.endswith(".")

    def _is_in_head_line(self, line: Line, page: Page) -> bool:
        """A head that names the section may occur once, but is level with the others, above all prose."""
        if page.number == 1 or line.base > self._highest_prose - APART * self._style.size:
            return False
        level = [row for row in self._first_rows if abs(row[0].base - line.base) < 1]
        # Where each section opens a page, the headings are level too, but none recurs.
        recurs = any(
            self._recurrences(other) > 1 for row in level for other in row if not self._opens_part(other)
        )
        return recurs and len(level) >= max(3, self._pages / 2) and not self._style.is_large(line.size)

    def _is_prose(self, line: Line) -> bool:
        like_body = line.font == self._style.font and self._style.is_body_size(line.size)
        return like_body and len(line.text) > 30 and (line.text[0].islower() or self._recurrences(line) < 2)

    def _recurrences(self, line: Line) -> int:
        places = self._places.get(_pattern(line), ())
        return len({page for page, base in places if abs(base - line.base) < SAME_PLACE})
