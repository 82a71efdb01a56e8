"""Give each caption the part of the page that it describes.

A float grows away from its caption over graphics and loose text until it meets prose, a heading,
another float or a wide gap. Distances are in ems of the body text.
"""

import re
from collections import Counter
from typing import NamedTuple

from scislides.read.pdf.blocks import SENTENCE_END
from scislides.read.pdf.layout import Block, Box, Float, Kind, Page, union
from scislides.read.pdf.style import Style
from scislides.text.roles import role_of

UP, DOWN = -1, 1
CAPTION_GAP = 7.0  # between a caption and its float
PANEL_GAP = 6.0  # between the panels of a figure
LABEL_GAP = 1.6  # between a figure and text that belongs to it
ROW_GAP = 2.2  # between the rows of a table
RULE = 2.5  # points; anything thinner is a line
MIN_SIDE = 0.8
_HEADING = re.compile(r"(\d{1,2}(\.\d{1,2})*\.?|[A-Z]\.(\d\.?)*|[IVX]+\.)\s+[A-Z][A-Za-z]{2}")


class _Piece(NamedTuple):
    box: Box
    block: Block | None  # None for a graphic


class _Scene:
    """The loose pieces of one page that floats may claim, and the walls that they may not cross."""

    def __init__(self, page: Page, style: Style) -> None:
        self.page, self.em = page, style.size
        captions = page.of_kind(Kind.CAPTION)
        graphics = [g for g in page.graphics if not any(_underlies(g, c.box) for c in captions)]
        frames = [g for g in graphics if min(g.width, g.height) > 2 * style.size]
        text = page.of_kind(Kind.TEXT, Kind.ASIDE, Kind.TITLE)
        prose = [b for b in text if _is_prose(b, page, style) and not _is_framed(b, frames, captions, style)]
        self.walls = [block.box for block in prose + captions]
        self.pieces = [_Piece(block.box, block) for block in text if block not in prose]
        self.pieces += [
            _Piece(g, None) for g in graphics if not any(b.box.holds(g) for b in prose + captions)
        ]

    def claim(self, item: Float, pieces: list[_Piece]) -> None:
        caption = item.anchor.box
        box = union([piece.box for piece in pieces] + ([item.box] if item.box else []))
        if box.x_overlap(caption) > self.em and box.y_overlap(caption) > 0:  # a raster's white margin
            above = box.middle < caption.middle
            box = box._replace(y1=caption.y0) if above else box._replace(y0=caption.y1)
        item.box = box
        taken = {id(piece) for piece in pieces}
        self.pieces = [p for p in self.pieces if id(p) not in taken and not box.holds(p.box)]
        self.walls.append(box)


def find_floats(pages: list[Page], style: Style) -> None:
    scenes = [_Scene(page, style) for page in pages if page.floats]
    habit: Counter[tuple[str, int]] = Counter({("figure", UP): 2, ("table", DOWN): 1, ("algorithm", DOWN): 9})
    for scene in scenes:
        for item in scene.page.floats:
            sides = [side for side in (UP, DOWN) if _grow(item, side, scene)]
            if len(sides) == 1:
                habit[item.kind, sides[0]] += 2
    for scene in scenes:
        _place_all(scene, habit)
        for item in scene.page.floats:
            _mark_contents(item, scene.page)


def _place_all(scene: _Scene, habit: Counter[tuple[str, int]]) -> None:
    """Captions with only one possible side choose first, and tables, whose end is plain, before figures."""
    for item in scene.page.floats:
        if item.kind == "algorithm" and (box := _between_rules(item, scene.page, scene.em)):
            scene.claim(item, [_Piece(box, None)])
    waiting = sorted((f for f in scene.page.floats if not f.box), key=lambda f: f.kind == "figure")
    while waiting:
        options = {id(f): {s: grown for s in (UP, DOWN) if (grown := _grow(f, s, scene))} for f in waiting}
        item = min(waiting, key=lambda f: not _is_forced(f, list(options[id(f)]), habit))
        waiting.remove(item)
        if sides := options[id(item)]:
            scene.claim(item, sides[_choose(item, sides, habit, scene.em)])
    for item in sorted(scene.page.floats, key=lambda f: f.box is not None):
        if pieces := _beside(item, scene):
            scene.claim(item, pieces)
    for item in scene.page.floats:
        if not item.box and (box := _last_resort(item, scene)):
            item.box = box


def _is_forced(item: Float, sides: list[int], habit: Counter[tuple[str, int]]) -> bool:
    return len(sides) == 1 and habit[item.kind, sides[0]] >= habit[item.kind, -sides[0]]


def _choose(item: Float, sides: dict[int, list[_Piece]], habit: Counter[tuple[str, int]], em: float) -> int:
    def merit(side: int) -> float:
        box = union(piece.box for piece in sides[side])
        usual = habit[item.kind, side] > habit[item.kind, -side]
        return 1.5 * usual + box.y_overlap(item.anchor.box) / em + (box.height > 2.5 * em)

    return max(sides, key=merit)


def _grow(item: Float, side: int, scene: _Scene) -> list[_Piece]:
    caption, em = item.anchor.box, scene.em
    lane = _lane(item, scene)

    def distance(box: Box) -> float:
        return caption.y0 - box.y1 if side == UP else box.y0 - caption.y1

    def ahead(box: Box) -> bool:
        return (box.middle - caption.middle) * side > caption.height / 2

    limit = min((distance(w) for w in scene.walls if ahead(w) and w.x_overlap(lane) > 2 * em), default=1e9)
    pieces = [
        p
        for p in scene.pieces
        if ahead(p.box)
        and distance(p.box) + p.box.height / 2 < limit
        and (lane.x0 <= p.box.centre <= lane.x1 or p.box.x_overlap(lane) > 0.5 * lane.width)
    ]
    pieces.sort(key=lambda piece: distance(piece.box))
    spans = [(distance(p.box) / em, (distance(p.box) + p.box.height) / em) for p in pieces]
    count = _table_length(pieces, spans, em) if item.kind == "table" else _figure_length(pieces, spans)
    if not count:
        return []
    box = union(piece.box for piece in pieces[:count])
    return pieces[:count] if min(box.width, box.height) > MIN_SIDE * em else []


def _lane(item: Float, scene: _Scene) -> Box:
    """The strip of the page over and under a caption, short of whatever stands beside it."""
    caption, column, page = item.anchor.box, item.anchor.column, scene.page
    left = 0 if column.x0 <= page.columns[0].x0 else column.x0 - scene.em
    right = page.width if column.x1 >= page.columns[-1].x1 else column.x1 + scene.em
    for other in page.floats:
        box = other.anchor.box
        if box.x_overlap(caption) < 0 and box.y_overlap(caption) > -4 * scene.em:
            if box.x0 > caption.x0:
                right = min(right, _divide(caption, box, scene))
            else:
                left = max(left, _divide(box, caption, scene))
    captions = [other.anchor.box for other in page.floats]
    for wall in scene.walls:
        if wall.y_overlap(caption) > 0 and wall.x_overlap(caption) < 0 and wall not in captions:
            left, right = (left, min(right, wall.x0)) if wall.x0 > caption.x0 else (max(left, wall.x1), right)
    return Box(min(left, caption.x0), 0, max(right, caption.x1), page.height)


def _divide(left: Box, right: Box, scene: _Scene) -> float:
    """Where two floats set side by side part: the clear place nearest to midway between their captions."""
    midway = (left.x1 + right.x0) / 2
    near = [p.box for p in scene.pieces if p.box.y_overlap(left) > -8 * scene.em]
    places = sorted(range(int(left.x1), int(right.x0) + 1, 3), key=lambda x: abs(x - midway))
    return next((x for x in places if not any(box.x0 - 3 < x < box.x1 + 3 for box in near)), midway)


def _figure_length(pieces: list[_Piece], spans: list[tuple[float, float]]) -> int:
    """How many pieces belong to a figure: text counts if it is close, or if more graphics lie beyond it."""
    count, kept, reached = 0, 0.0, 0.0
    for index, (piece, (near, far)) in enumerate(zip(pieces, spans, strict=True)):
        if near - reached > (PANEL_GAP if index else CAPTION_GAP):
            break
        reached = max(reached, far)
        solid = piece.block is None and piece.box.height > RULE
        if solid or near - kept < (LABEL_GAP if count else 2 * LABEL_GAP):
            count, kept = index + 1, reached
    return count


def _table_length(pieces: list[_Piece], spans: list[tuple[float, float]], em: float) -> int:
    """How many pieces belong to a table: up to its last rule, and any rows that follow closely."""
    count, reached, closed = 0, 0.0, False
    rules = [p.box for p in pieces if p.block is None and p.box.height <= RULE and p.box.width > 5 * em]
    for index, (piece, (near, far)) in enumerate(zip(pieces, spans, strict=True)):
        gap = near - reached
        if gap > (CAPTION_GAP / 2 if not index else ROW_GAP):
            break
        is_picture = piece.block is None and min(piece.box.width, piece.box.height) > 4 * em
        if count and gap > 0.8 and (is_picture or closed):
            break
        count, reached = index + 1, max(reached, far)
        if len(rules) > 1 and piece.box is _closing_rule(rules) and reached > 3:
            closed = True
    return count


def _closing_rule(rules: list[Box]) -> Box:
    return next(
        rule
        for rule in reversed(rules)
        if abs(rule.width - rules[0].width) < 3 or rule.width > rules[0].width
    )


def _between_rules(item: Float, page: Page, em: float) -> Box | None:
    """The body of an algorithm in the ruled style: from the rule under its caption to the next."""
    caption = item.anchor.box
    rules = sorted(
        (
            g
            for g in page.graphics
            if g.height <= RULE and g.y0 > caption.y1 - 2 and g.x_overlap(caption) > 0.8 * caption.width
        ),
        key=lambda rule: rule.y0,
    )
    if not rules or rules[0].y0 - caption.y1 > em:
        return None
    top = rules[0]
    bottom = next((r for r in rules if r.y0 > top.y1 + em and abs(r.width - top.width) < 3), None)
    if bottom is None or any(union((top, bottom)).holds(f.anchor.box) for f in page.floats):
        return None
    return union((top, bottom))


def _beside(item: Float, scene: _Scene) -> list[_Piece]:
    """What stands level with a float, or with a caption that has none, with no wall between."""
    box = item.box or item.anchor.box
    walls = [wall for wall in scene.walls if not box.holds(wall) and wall != item.anchor.box]
    taken: list[_Piece] = []
    rest = scene.pieces
    while True:
        near = [p for p in rest if _adjoins(p, box, item, scene.em)]
        near = [p for p in near if not any(union((box, p.box)).meets(wall, -3) for wall in walls)]
        if not near:
            return taken
        box = union([piece.box for piece in near] + ([box] if taken or item.box else []))
        taken += near
        gone = {id(piece) for piece in near}
        rest = [piece for piece in rest if id(piece) not in gone]


def _adjoins(piece: _Piece, box: Box, item: Float, em: float) -> bool:
    level = box.y_overlap(piece.box) >= 0.5 * min(piece.box.height, box.height)
    if (
        level
        and box.x_overlap(piece.box) > -(PANEL_GAP if piece.block is None or item.kind == "table" else 2) * em
    ):
        return True
    return item.box is None and box is not item.anchor.box and box.meets(piece.box, LABEL_GAP * em)


def _last_resort(item: Float, scene: _Scene) -> Box | None:
    """On a scan, the space that the text leaves above the caption; else the text set just above it."""
    caption, column, page = item.anchor.box, item.anchor.column, scene.page
    above = sorted(
        (w for w in scene.walls if w.y1 <= caption.y0 + 1 and w.x_overlap(column) > 0), key=lambda w: -w.y1
    )
    top = above[0].y1 if above else 0.08 * page.height
    if page.scanned and caption.y0 - top > 4 * scene.em:
        return Box(column.x0, top + 2, column.x1, caption.y0)
    rules = [
        g
        for g in page.graphics
        if g.height <= RULE and g.y1 < caption.y0 and g.x_overlap(column) > column.width / 2
    ]
    rules.sort(key=lambda rule: -rule.y0)
    if len(rules) > 1 and caption.y0 - rules[0].y1 < ROW_GAP * scene.em:
        alike = [rule for rule in rules if abs(rule.width - rules[0].width) < 3]
        box = union(alike)
        if len(alike) > 1 and not any(box.meets(f.box or f.anchor.box) for f in page.floats):
            return box
    return None


def _mark_contents(item: Float, page: Page) -> None:
    if item.box:
        for block in page.of_kind(Kind.TEXT, Kind.ASIDE):
            if item.box.holds(block.box, block.size / 2):
                block.kind = Kind.FLOAT


def _underlies(graphic: Box, caption: Box) -> bool:
    """Whether this is a frame or a tint that takes in the caption too."""
    return graphic.holds(caption) and graphic.height > RULE


def _is_prose(block: Block, page: Page, style: Style) -> bool:
    if block.kind != Kind.TEXT:
        return block.kind == Kind.TITLE
    column, line, text = block.column, block.main, block.text
    flush = -style.size < block.box.x0 - column.x0 < 2.6 * style.size
    if style.is_small(block.size):
        return (
            len(block.lines) > 2
            and block.box.width > 0.93 * column.width
            and _is_wordy(text)
            and block.size > 0.85 * style.size
            and not _is_ruled(block, page)
        )
    if _HEADING.match(text) or (len(text) < 40 and role_of(text) and style.is_large(block.size)):
        centred = abs(block.box.centre - column.centre) < style.size
        if (flush or centred) and (line.font != style.font or text.isupper()) and not _is_ruled(block, page):
            return True
    if (
        line.font.mono
        and not style.font.mono
        or sum("\t" in line.text for line in block.lines) > len(block.lines) / 2
    ):
        return False
    if not _is_wordy(text) or _is_ruled(block, page):
        return False
    if block.box.width > 0.85 * min(column.width, style.measure):
        return len(block.lines) > 1 or flush
    if len(block.lines) > 3 and line.font == style.font and len(text) > 30 * len(block.lines):
        return True  # it flows around a figure
    return flush and line.font == style.font and bool(SENTENCE_END.search(text))


def _is_wordy(text: str) -> bool:
    sample = text[:300]
    return sum(map(len, re.findall(r"[^\W\d_]{2,}", sample))) > 0.45 * len(sample)


def _is_ruled(block: Block, page: Page) -> bool:
    """Whether the block is a cell: it shares its row with other text under a common rule."""
    box = block.box
    for rule in page.graphics:
        if (
            rule.height <= RULE
            and rule.y_overlap(box) > -1.2 * block.size
            and rule.x0 - 2 < box.x0
            and box.x1 < rule.x1 + 2
        ):
            row = Box(rule.x0, box.y0, rule.x1, box.y1)
            if any(
                o is not block
                and o.box.x_overlap(box) < 0
                and row.meets(o.box, -2)
                and o.column == block.column
                for o in page.blocks
            ):
                return True
    return False


def _is_framed(block: Block, frames: list[Box], captions: list[Block], style: Style) -> bool:
    return any(
        frame.holds(block.box)
        and any(frame.meets(caption.box, CAPTION_GAP * style.size) for caption in captions)
        for frame in frames
    )
