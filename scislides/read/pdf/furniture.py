"""Set aside what belongs to the page, not the paper: running heads, page and line numbers, logos."""

import re
from collections import defaultdict
from itertools import pairwise

from scislides.read.pdf.captions import CAPTION
from scislides.read.pdf.layout import Box, Kind, Line, Page, block_of, union
from scislides.read.pdf.style import Style

MARGIN = 0.16  # the share of a page's height, at top and bottom, where running heads are sought
MAX_MARGIN_ROWS = 4
MIN_LINE_NUMBERS = 8
SAME_PLACE = 3.0
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(page |p\. ?)?([a-z]?\d{1,5}|[ivx]{1,6})([:/]\d+| (of|/) \d+)?[-–— ]*")
_STAMP = re.compile(r"arXiv:\S+\s+\[|(?i:downloaded from|authorized licensed use|(bio|med)rxiv preprint)")
WATERMARK_SIZE = 18


def split_line_numbers(fragments: list[Line]) -> tuple[list[Line], list[Line]]:
    """Part a manuscript's text from its line numbers: a rising series in the margin."""
    stacks: dict[tuple[str, int], list[Line]] = defaultdict(list)
    for line in fragments:
        if len(line.text) <= 4 and line.text.isdecimal():
            stacks["left", round(line.box.x0 / 12)].append(line)
            stacks["right", round(line.box.x1 / 12)].append(line)
    numbers: dict[int, Line] = {}
    for stack in stacks.values():
        if len(stack) >= 3 and _numbers_lines(sorted(stack, key=lambda line: line.base), fragments):
            numbers.update((id(line), line) for line in stack)
    return [line for line in fragments if id(line) not in numbers], list(numbers.values())


def _numbers_lines(stack: list[Line], fragments: list[Line]) -> bool:
    steps = [int(b.text) - int(a.text) for a, b in pairwise(stack)]
    if sum(step in (1, 5) for step in steps) < 0.8 * len(steps):
        return False
    strip = union(line.box for line in stack)
    text = [line.box for line in fragments if len(line.text) > 20]
    outside = all(box.x0 > strip.x1 for box in text) or all(box.x1 < strip.x0 for box in text)
    crossed = sum(box.x0 < strip.centre < box.x1 for box in text)
    headings = any(line.font.bold and line.size > 9 for line in stack)
    return (len(stack) >= MIN_LINE_NUMBERS and crossed <= 3) or (
        outside and not headings and int(stack[0].text) > 20
    )


def remove_furniture(pages: list[Page], style: Style) -> None:
    rows = [_margin_rows(page) for page in pages]
    places: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for page, edges in zip(pages, rows, strict=True):
        for line in (line for edge in edges for row in edge for line in row):
            places[_pattern(line)].append((page.number, line.base))
    for page, edges in zip(pages, rows, strict=True):
        found = [line for line in page.lines if _STAMP.match(line.text) and _in_margin(line.box, page)]
        for edge in edges:
            found += _running_rows(edge, places, len(pages), style)
        _set_aside(page, found)
    _remove_margin_text(pages)
    _remove_decoration(pages)


def _pattern(line: Line) -> str:
    return re.sub(r"[\d\s]+", "", line.text.lower()) + f"/{round(line.size)}"


def _in_margin(box: Box, page: Page) -> bool:
    return box.y1 < MARGIN * page.height or box.y0 > (1 - MARGIN) * page.height


def _margin_rows(page: Page) -> tuple[list[list[Line]], list[list[Line]]]:
    """The rows of text from the top down and from the bottom up, a few more than may be furniture."""
    rows: list[list[Line]] = []
    for line in sorted(page.lines, key=lambda line: line.base):
        if rows and line.base - rows[-1][0].base < SAME_PLACE:
            rows[-1].append(line)
        else:
            rows.append([line])
    top = [row for row in rows[: MAX_MARGIN_ROWS + 1] if row[0].base < 0.3 * page.height]
    bottom = [row for row in rows[: -MAX_MARGIN_ROWS - 2 : -1] if row[0].base > 0.7 * page.height]
    return top, bottom


def _running_rows(
    rows: list[list[Line]], places: dict[str, list[tuple[int, float]]], pages: int, style: Style
) -> list[Line]:
    """The rows at one edge, up to the last that recurs on other pages and stands apart from the text."""
    count = misses = 0
    for index, row in enumerate(rows[:MAX_MARGIN_ROWS]):
        inner = rows[index + 1][0] if index + 1 < len(rows) else None
        apart = inner is None or abs(inner.base - row[0].base) > 1.5 * min(style.size, inner.size)
        recurs = max(_recurrences(line, places) for line in row if line is row[0] or len(row) < 6)
        numbered = index == 0 and len(row) < 4 and any(_PAGE_NUMBER.fullmatch(line.text) for line in row)
        alone = (
            numbered and len(row) == 1 and (inner is None or abs(inner.base - row[0].base) > 1.8 * style.size)
        )
        wordy = any(len(_pattern(line)) > 8 for line in row)
        if any(CAPTION.match(line.text) for line in row) or (index and row[0].size > 1.3 * style.size):
            break
        if alone or (recurs >= max(3, pages / 3) and (wordy or apart)):
            count = index + 1
        elif recurs >= 2 and apart and (numbered or (wordy and index == 0 and (pages < 8 or recurs > 2))):
            count = index + 1
        elif (misses := misses + 1) > 1 or (wordy and style.is_body_size(row[0].size) and not apart):
            break
    return [line for row in rows[:count] for line in row]


def _recurrences(line: Line, places: dict[str, list[tuple[int, float]]]) -> int:
    return len({page for page, base in places[_pattern(line)] if abs(base - line.base) < SAME_PLACE})


def _set_aside(page: Page, found: list[Line]) -> None:
    gone = {id(line): line for line in found}
    page.lines = [line for line in page.lines if id(line) not in gone]
    page.tilted = [line for line in page.tilted if id(line) not in gone]
    page.blocks += [block_of([line], page.number, Kind.FURNITURE) for line in gone.values()]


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


def _place(box: Box) -> tuple[int, ...]:
    return int(box.x0), int(box.y0), int(box.x1), int(box.y1)
