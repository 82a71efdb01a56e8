"""Sort a page into walls, which no float may cross, and loose pieces, which floats may claim."""

import re
from itertools import groupby
from typing import NamedTuple

from scislides.read.pdf.blocks import BULLET, ENUMERATOR
from scislides.read.pdf.equations import is_numbered
from scislides.read.pdf.layout import Block, Box, Float, Kind, Page, union
from scislides.read.pdf.lines import count_cells, ends_sentence
from scislides.read.pdf.style import Style
from scislides.text.roles import role_of

RULE = 2.5  # points; a thinner graphic is a line
ALIGNED = 3.0  # points
CAPTION_GAP = 7.0  # ems between a caption and its float
MAX_INDENT = 2.6  # ems
FULL_LINE = 0.85  # of the column's width
MIN_WORD_SHARE = 0.45
_NUMBERED = re.compile(r"(\d{1,2}(\.\d{1,2})*\.?|[A-Z]\.(\d\.?)*|[IVX]+\.)\s+[A-Z][A-Za-z]{2}")
FRAME_GAP = 15.0  # points between a frame and the caption in it
WRAPPED_LINES = 8  # a paragraph this long may be narrow for most of its length
CORNER = 6.0  # points; the radius of a frame's rounded corner, at most
CLEARANCE = 1.5  # points, for descenders


class Piece(NamedTuple):
    box: Box
    is_text: bool


class Scene:
    def __init__(self, page: Page, style: Style) -> None:
        self.page, self.em = page, style.size
        self._style = style
        self._captions = [block.box for block in page.of_kind(Kind.CAPTION)]
        graphics = _without_backdrops(page.graphics, self._captions)
        self.rules = horizontal_rules(graphics)
        self._uprights = [g for g in graphics if g.width <= RULE and g.height > 0.6 * self.em]
        captions = page.of_kind(Kind.CAPTION)
        self._frames = [g for g in graphics if any(_is_frame(g, caption, self.em) for caption in captions)]
        self._text = page.of_kind(Kind.TEXT, Kind.ASIDE, Kind.TITLE, Kind.AUTHORS)
        self._paragraphs = [block for block in self._text if _is_paragraph(block, style)]
        self._prose = [block for block in self._text if self._is_wall(block)]
        self.walls = [box for block in self._prose for box in _outline(block, style)] + self._captions
        self.pieces = [Piece(block.box, True) for block in self._text if block not in self._prose]
        self.pieces += [Piece(g, False) for g in graphics if not any(wall.holds(g) for wall in self.walls)]

    def claim(self, item: Float, pieces: list[Piece]) -> None:
        """Add the pieces to a float, which then is a wall to the others."""
        box = union([piece.box for piece in pieces] + ([item.box] if item.box else []))
        for wall in self.walls:
            inner = wall == item.box or (item.kind == "algorithm" and box.holds(wall, self.em))
            if box.meets(wall, -0.5) and not inner:  # a picture's blank margin
                box = _clear_of(box, wall, 0.2 if wall == item.anchor.box else 0.6)
                item.has_margin = True
        item.box = box
        taken = set(pieces)
        self.pieces = [piece for piece in self.pieces if piece not in taken and not box.holds(piece.box)]
        self.walls.append(box)

    def relax(self) -> None:
        """Let floats claim all text but paragraphs and headings: a figure may be prose or pseudocode."""
        for block in self._prose:
            heading = _NUMBERED.match(block.text) and block.main.font != self._style.font
            firm = block in self._paragraphs or heading or block.box.width > 0.98 * self._style.measure
            if not firm and block.box in self.walls:
                self.walls.remove(block.box)
                self.pieces.append(Piece(block.box, True))

    def _is_wall(self, block: Block) -> bool:
        if block.kind != Kind.TEXT:
            return block.kind != Kind.ASIDE
        in_text = _reads_as_prose(block, self._style) or is_numbered(block, self._style)
        if block not in self._paragraphs and (not in_text or self._is_cell(block)):
            return False
        return not any(frame.holds(block.box) for frame in self._frames)

    def _is_cell(self, block: Block) -> bool:
        """Whether the block lies in a table: by an upright rule, or between two rules of one length."""
        box = block.box
        lane = Box(block.column.x0 - self.em, box.y0, block.column.x1 + self.em, box.y1)
        reach = (1 if len(block.lines) > 3 else 3) * self.em
        if any(lane.meets(upright, -2) and box.meets(upright, reach) for upright in self._uprights):
            return True
        across = [rule for rule in self.rules if rule.x0 - ALIGNED < box.x0 and box.x1 < rule.x1 + ALIGNED]
        above = [rule for rule in across if rule.y0 < box.middle]
        below = next((r for r in across if r.y0 > box.middle and above and are_aligned(r, above[-1])), None)
        if below is None:
            return False
        between = union((above[-1], below))
        breaks = self._captions + [paragraph.box for paragraph in self._paragraphs]
        return not any(between.meets(other, -2) for other in breaks)


def horizontal_rules(graphics: list[Box]) -> list[Box]:
    """Thin lines from the top down, with the segments that Word draws cell by cell joined."""
    rules: list[Box] = []
    thin = sorted((g for g in graphics if g.height <= RULE), key=lambda g: (round(g.middle), g.x0))
    for box in thin:
        if rules and abs(rules[-1].middle - box.middle) < 1 and rules[-1].x_overlap(box) > -1.5:
            rules[-1] = union((rules[-1], box))
        else:
            rules.append(box)
    return [rule for rule in rules if rule.width > 16 * RULE]


def are_aligned(rule: Box, other: Box) -> bool:
    return abs(rule.x0 - other.x0) < ALIGNED and abs(rule.x1 - other.x1) < ALIGNED


def _clear_of(box: Box, wall: Box, least: float) -> Box:
    """Cut off the side of a box that runs under a wall, if at least this share of the box remains."""
    cuts = (
        box._replace(y1=wall.y0 - CLEARANCE),
        box._replace(y0=wall.y1 + CLEARANCE),
        box._replace(x1=wall.x0 - CLEARANCE),
        box._replace(x0=wall.x1 + CLEARANCE),
    )
    best = max(cuts, key=_area)
    return best if _area(best) > least * _area(box) else box


def _area(box: Box) -> float:
    return max(box.width, 0) * max(box.height, 0)


def _without_backdrops(graphics: list[Box], captions: list[Box]) -> list[Box]:
    """Drop frames and tints that take in a caption too. A frame may be four lines and four corners."""
    graphics = [g for g in graphics if not any(g.holds(caption) for caption in captions)]
    uprights = [g for g in graphics if g.width <= RULE and g.height > 2 * FRAME_GAP]
    for caption in captions:
        sides = [side for side in uprights if side.y0 < caption.y0 and caption.y1 < side.y1 + CORNER]
        left = next((side for side in sides if 0 <= caption.x0 - side.x0 < FRAME_GAP), None)
        rights = [
            side for side in sides if left and side.x0 > caption.x1 and abs(side.y0 - left.y0) < ALIGNED
        ]
        if left and rights:
            frame = union((left, min(rights)))
            inside = Box(frame.x0 + RULE, frame.y0 + RULE, frame.x1 - RULE, frame.y1 - RULE)
            border = [g for g in graphics if frame.holds(g, CORNER) and not inside.holds(g, 0)]
            graphics = [g for g in graphics if g not in border or min(g.width, g.height) > CORNER]
    return graphics


def _outline(block: Block, style: Style) -> list[Box]:
    """A paragraph's box, or its two boxes where it narrows to flow around a figure."""
    if len(block.lines) == 1 and is_numbered(block, style):  # it stands for its whole equation
        return [Box(block.column.x0, block.box.y0, block.column.x1, block.box.y1)]
    narrow = 0.8 * block.box.width
    if sum(line.box.width < narrow for line in block.lines) < 3:
        return [block.box]
    groups = groupby(block.lines, key=lambda line: line.box.width < narrow)
    return [union(line.box for line in lines) for _, lines in groups]


def _is_paragraph(block: Block, style: Style) -> bool:
    """Whether these are unmistakably lines of the body."""
    lines = block.lines
    indent = (block.box.x0 - block.column.x0) / style.size
    if len(lines) < 2 or not style.is_body_size(block.size) or not -0.5 < indent < MAX_INDENT:
        return False
    width = FULL_LINE * min(block.column.width, style.measure)
    full = [line.box.width > width and "\t" not in line.text[5:] for line in lines]
    if len(lines) >= WRAPPED_LINES and indent < 0.2 and block.main.font == style.font:
        needed = 2.0
    else:
        needed = max(len(lines) / 2, min(len(lines) - 1, 2))
    clear = len(lines) > 4 or not _has_cells(block) or (full[0] and indent < 0.2)
    return sum(full) >= needed and clear and _is_wordy(block)


def _reads_as_prose(block: Block, style: Style) -> bool:
    """Whether this may be a heading, a stray line or a paragraph in other type."""
    column, font, text = block.column, block.main.font, block.text
    flush = -style.size < block.box.x0 - column.x0 < MAX_INDENT * style.size
    if style.is_small(block.size):
        filled = len(block.lines) > 2 and block.box.width > 0.93 * column.width
        return filled and block.size > 0.82 * style.size and _is_wordy(block)
    named = len(text) < 40 and (style.is_large(block.size) or text.isupper()) and role_of(text) is not None
    if (named or _NUMBERED.match(text)) and (font != style.font or text.isupper()):
        return flush or abs(block.box.centre - column.centre) < style.size
    if _has_cells(block) or not _is_wordy(block):
        return False
    if block.box.width > FULL_LINE * min(column.width, style.measure):
        return flush or len(block.lines) > 1
    flows_around = len(block.lines) > 3 and len(text) > 30 * len(block.lines)
    at_margin = abs(block.box.x0 - column.x0) < 1
    is_line = (flush and ends_sentence(text)) or (
        at_margin and len(text.split()) > 4 and count_cells(block.main) == 1
    )
    return font == style.font and (flows_around or is_line)


def _is_wordy(block: Block) -> bool:
    sample = block.text[:300]
    letters = sum(map(len, re.findall(r"[^\W\d_]{2,}", sample)))
    return letters > MIN_WORD_SHARE * len(sample) and not all(line.font.mono for line in block.lines)


def _has_cells(block: Block) -> bool:
    """Whether a wide gap parts one of its lines, other than after a bullet or a number."""
    return any(
        "\t" in ENUMERATOR.sub("", BULLET.sub("", line.text, count=1), count=1) for line in block.lines
    )


def _is_frame(graphic: Box, caption: Block, em: float) -> bool:
    """Whether text within this graphic would be part of the caption's float."""
    in_column = caption.column.x0 - 4 * em < graphic.x0 and graphic.x1 < caption.column.x1 + 4 * em
    return graphic.height > 2 * em and in_column and graphic.meets(caption.box, CAPTION_GAP * em)
