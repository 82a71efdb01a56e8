"""Give each caption the part of the page that it describes.

A float grows away from its caption over graphics and loose text until it meets prose, a heading,
another float or a wide gap. Distances are in ems of the body text.
"""

import math
from collections import Counter

from scislides.read.pdf.layout import Box, Float, Kind, Page, union
from scislides.read.pdf.scene import CAPTION_GAP, RULE, Piece, Scene, are_aligned
from scislides.read.pdf.style import Style

UP, DOWN = -1, 1
PANEL_GAP = 6.0  # between the panels of a figure
LABEL_GAP = 1.6  # between a figure and text that belongs to it
ROW_GAP = 2.2  # between the rows of a table without rules
NOTE_GAP = 0.8  # between a table's last rule and its notes
MIN_HEIGHT = 1.5
PICTURE = 4.0  # a graphic this wide and high is no part of a table's ruling

Habit = Counter[tuple[str, int]]  # how often each kind of float lies on each side of its caption


def find_floats(pages: list[Page], style: Style) -> None:
    scenes = [Scene(page, style) for page in pages if page.floats]
    habit: Habit = Counter({("figure", UP): 3, ("table", DOWN): 1, ("algorithm", DOWN): 3})
    for scene in scenes:
        for item in scene.page.floats:
            if len(sides := _options(item, scene)) == 1:
                habit[item.kind, min(sides)] += 2
    for scene in scenes:
        _place_all(scene, habit)
        for item in scene.page.floats:
            if item.box:
                mark_contents(item.box, scene.page)


def mark_contents(box: Box, page: Page) -> None:
    for block in page.of_kind(Kind.TEXT, Kind.ASIDE):
        if (
            box.x_overlap(block.box) > 0.7 * block.box.width
            and box.y_overlap(block.box) > 0.6 * block.box.height
        ):
            block.kind = Kind.FLOAT


def _place_all(scene: Scene, habit: Habit) -> None:
    floats = scene.page.floats
    for item in floats:
        if item.kind == "algorithm" and (box := _ruled_body(item, scene)):
            scene.claim(item, [Piece(box, False)])
        elif _is_side_caption(item, scene) and (pieces := _beside(item, scene)):
            scene.claim(item, pieces)
    if any(item.kind == "algorithm" and not item.box for item in floats):
        scene.relax()
    _place_above_or_below(scene, habit)
    for item in sorted(floats, key=lambda item: item.box is not None):
        if pieces := _beside(item, scene):
            scene.claim(item, pieces)
    for item in floats:
        if scene.page.scanned and (item.kind == "figure" or not item.box):
            item.box = _gap_above(item, scene) or item.box
        item.box = item.box or _ruled_above(item, scene)
    if not all(item.box for item in floats):
        scene.relax()
        _place_above_or_below(scene, habit)


def _place_above_or_below(scene: Scene, habit: Habit) -> None:
    """Captions with only one possible side choose first, and tables, whose end is plain, before figures."""
    waiting = sorted(
        (item for item in scene.page.floats if not item.box), key=lambda item: item.kind == "figure"
    )
    while waiting:
        options = {item: _options(item, scene) for item in waiting}
        item = min(waiting, key=lambda item: not _is_forced(item, list(options[item]), habit))
        waiting.remove(item)
        if sides := options[item]:
            scene.claim(item, sides[_choose(item, sides, habit, scene.em)])


def _is_side_caption(item: Float, scene: Scene) -> bool:
    """Whether a narrow caption shares its column with graphics that stand level with it."""
    caption, column = item.anchor.box, item.anchor.column
    if len(item.anchor.lines) < 2 or any(
        f is not item and f.anchor.box.y_overlap(caption) > -PICTURE * scene.em for f in scene.page.floats
    ):
        return False
    return any(
        not piece.is_text
        and piece.box.x_overlap(caption) < 0
        and piece.box.x_overlap(column) > 2 * scene.em
        and piece.box.y_overlap(caption) > 0
        for piece in scene.pieces
    )


def _options(item: Float, scene: Scene) -> dict[int, list[Piece]]:
    return {side: pieces for side in (UP, DOWN) if (pieces := _grow(item, side, scene))}


def _is_forced(item: Float, sides: list[int], habit: Habit) -> bool:
    return len(sides) == 1 and habit[item.kind, sides[0]] >= habit[item.kind, -sides[0]]


def _choose(item: Float, sides: dict[int, list[Piece]], habit: Habit, em: float) -> int:
    def merit(side: int) -> float:
        box = union(piece.box for piece in sides[side])
        usual = habit[item.kind, side] > habit[item.kind, -side]
        drawn = not all(piece.is_text for piece in sides[side])
        return 1.5 * usual + 2 * drawn + box.y_overlap(item.anchor.box) / em

    return max(sides, key=merit)


def _grow(item: Float, side: int, scene: Scene) -> list[Piece]:
    caption, lane = item.anchor.box, _lane(item, side, scene)

    def reach(box: Box) -> tuple[float, float]:
        """How far the box's near and far edges are from the caption."""
        near = caption.y0 - box.y1 if side == UP else box.y0 - caption.y1
        return near / scene.em, (near + box.height) / scene.em

    def is_ahead(box: Box) -> bool:
        return (box.middle - caption.middle) * side > caption.height / 2

    walls = [w for w in scene.walls if is_ahead(w) and w.x_overlap(lane) > min(3 * scene.em, w.width / 2)]
    limit = min((reach(wall)[0] for wall in walls), default=math.inf)
    pieces = [
        p for p in scene.pieces if is_ahead(p.box) and sum(reach(p.box)) / 2 < limit and _is_in(p.box, lane)
    ]
    pieces.sort(key=lambda piece: reach(piece.box))
    reaches = [reach(piece.box) for piece in pieces]
    if item.kind == "table":
        rules = [r for r in scene.rules if is_ahead(r) and reach(r)[0] < limit and _is_in(r, lane)][::side]
        pieces = pieces[
            : _table_length(pieces, reaches, _last_rule(rules, [reach(r)[1] for r in rules]), scene.em)
        ]
    else:
        pieces = _short_of_walls(pieces[: _figure_length(pieces, reaches)], lane, scene)
    return pieces if _is_substantial(pieces, scene.em) else []


def _is_substantial(pieces: list[Piece], em: float) -> bool:
    """Whether this is more than a lone rule or a line of text."""
    if not pieces:
        return False
    box = union(piece.box for piece in pieces)
    return min(box.width, box.height) > (MIN_HEIGHT if len(pieces) < 4 else 0.8) * em


def _is_in(box: Box, lane: Box) -> bool:
    return lane.x0 <= box.centre <= lane.x1 or box.x_overlap(lane) > lane.width / 2


def _short_of_walls(pieces: list[Piece], lane: Box, scene: Scene) -> list[Piece]:
    """Stop before a wide piece that would spread the box over the text of the next column."""
    for index, piece in enumerate(pieces):
        if index and piece.box.x_overlap(lane) < piece.box.width - PICTURE * scene.em:
            box = union(other.box for other in pieces[: index + 1])
            if any(box.meets(wall, -scene.em) and not piece.box.meets(wall) for wall in scene.walls):
                return pieces[:index]
    return pieces


def _lane(item: Float, side: int, scene: Scene) -> Box:
    """The strip of the page over or under a caption, short of whatever stands beside it."""
    caption, column, page = item.anchor.box, item.anchor.column, scene.page
    left = 0 if column.x0 <= page.columns[0].x0 else column.x0 - scene.em
    right = page.width if column.x1 >= page.columns[-1].x1 else column.x1 + scene.em
    captions = [other.anchor.box for other in page.floats]
    for box in captions:
        if box.x_overlap(caption) < 0 and box.y_overlap(caption) > -4 * scene.em:
            if box.x0 > caption.x0:
                right = min(right, _divide(caption, box, side, scene))
            else:
                left = max(left, _divide(box, caption, side, scene))
    for wall in scene.walls:
        if wall.y_overlap(caption) > 0 and wall.x_overlap(caption) < 0 and wall not in captions:
            left, right = (left, min(right, wall.x0)) if wall.x0 > caption.x0 else (max(left, wall.x1), right)
    return Box(min(left, caption.x0), 0, max(right, caption.x1), page.height)


def _divide(left: Box, right: Box, side: int, scene: Scene) -> float:
    """Where two floats set side by side part: the clearest place between their captions."""
    near = [p.box for p in scene.pieces if 0 < (p.box.middle - left.middle) * side < 12 * scene.em]
    midway = (left.x1 + right.x0) / 2
    return min(
        range(int(left.x1), int(right.x0) + 1, 3),
        key=lambda x: (sum(box.height for box in near if box.x0 - 1 < x < box.x1 + 1), abs(x - midway)),
    )


def _figure_length(pieces: list[Piece], reaches: list[tuple[float, float]]) -> int:
    """How many pieces belong to a figure: text counts if it is close, or if more graphics lie beyond it."""
    count, kept, reached = 0, 0.0, 0.0
    for index, (piece, (near, far)) in enumerate(zip(pieces, reaches, strict=True)):
        if near - reached > (PANEL_GAP if index else CAPTION_GAP):
            break
        reached = max(reached, far)
        solid = not piece.is_text and piece.box.height > RULE
        if solid or near - kept < (LABEL_GAP if count else 2 * LABEL_GAP):
            count, kept = index + 1, reached
    return count


def _last_rule(rules: list[Box], distances: list[float]) -> float:
    """How far from the caption the last rule lies that matches the table's first long one; 0 for none."""
    opening = [rule for rule, distance in zip(rules, distances, strict=True) if distance < 2 * ROW_GAP]
    if not opening:
        return 0
    first = max(opening, key=lambda rule: rule.width)
    matching = [distance for rule, distance in zip(rules, distances, strict=True) if are_aligned(rule, first)]
    return matching[-1] if matching[-1] - matching[0] > 2 * MIN_HEIGHT or len(matching) > 2 else 0


def _table_length(
    pieces: list[Piece], reaches: list[tuple[float, float]], last_rule: float, em: float
) -> int:
    """How many pieces belong to a table: all up to its last rule, and text that follows closely."""
    reached = 0.0
    for index, (piece, (near, far)) in enumerate(zip(pieces, reaches, strict=True)):
        gap = near - reached
        is_picture = not piece.is_text and min(piece.box.width, piece.box.height) > PICTURE * em
        if near < last_rule or not index:
            ends = gap > CAPTION_GAP / (1 if last_rule else 2)
        elif last_rule:
            ends = gap > NOTE_GAP or (not piece.is_text and far > last_rule + NOTE_GAP)
        else:
            ends = gap > (NOTE_GAP if is_picture else ROW_GAP)
        if ends:
            return index
        reached = max(reached, far)
    return len(pieces)


def _ruled_body(item: Float, scene: Scene) -> Box | None:
    """The body of an algorithm in the ruled style: from the rule under its caption to the next."""
    caption = item.anchor.box
    rules = [r for r in scene.rules if r.y0 > caption.y1 - 2 and r.x_overlap(caption) > 0.8 * caption.width]
    if not rules or rules[0].y0 - caption.y1 > scene.em:
        return None
    top = rules[0]
    box = next((union((top, r)) for r in rules if r.y0 > top.y1 + scene.em and are_aligned(r, top)), None)
    return box if box and not any(box.holds(other.anchor.box) for other in scene.page.floats) else None


def _ruled_above(item: Float, scene: Scene) -> Box | None:
    """Prose between two rules over a caption, such as a sample of text shown as a figure."""
    caption = item.anchor.box
    rules = [
        r for r in reversed(scene.rules) if r.y1 < caption.y0 and r.x_overlap(caption) > caption.width / 2
    ]
    if not rules or caption.y0 - rules[0].y1 > ROW_GAP * scene.em:
        return None
    taken = [box for other in scene.page.floats for box in (other.box, other.anchor.box) if box]
    boxes = [union((rule, rules[0])) for rule in rules[1:] if are_aligned(rule, rules[0])]
    return next((box for box in reversed(boxes) if not any(map(box.meets, taken))), None)


def _beside(item: Float, scene: Scene) -> list[Piece]:
    """What stands level with a float, or with a caption that has none, with no wall between."""
    walls = [wall for wall in scene.walls if wall not in (item.box, item.anchor.box)]
    box, taken, rest = item.box, [], scene.pieces
    while near := [
        piece
        for piece in rest
        if _adjoins(piece, box, item, scene.em)
        and not any(union((box or item.anchor.box, piece.box)).meets(wall, -3) for wall in walls)
    ]:
        box = union([piece.box for piece in near] + ([box] if box else []))
        taken += near
        gone = set(near)
        rest = [piece for piece in rest if piece not in gone]
    return taken if item.box or _is_substantial(taken, scene.em) else []


def _adjoins(piece: Piece, box: Box | None, item: Float, em: float) -> bool:
    if box is None:
        return piece.box.y_overlap(item.anchor.box) > -em / 2
    level = box.y_overlap(piece.box) >= min(piece.box.height, box.height) / 2
    gap = LABEL_GAP if piece.is_text and item.kind != "table" else PANEL_GAP
    if level and box.x_overlap(piece.box) > -gap * em:
        return True
    return item.box is None and box.meets(piece.box, (LABEL_GAP if piece.is_text else PANEL_GAP / 2) * em)


def _gap_above(item: Float, scene: Scene) -> Box | None:
    """A scan has no graphics to find, but its prose leaves room for the figure."""
    caption, column = item.anchor.box, item.anchor.column
    walls = [wall for wall in scene.walls if wall != item.box] + [
        b.box for b in scene.page.of_kind(Kind.FURNITURE)
    ]
    above = [wall.y1 for wall in walls if wall.y1 <= caption.y0 + 1 and wall.x_overlap(column) > 0]
    top = max(above, default=0.05 * scene.page.height) + 2
    return Box(column.x0, top, column.x1, caption.y0) if caption.y0 - top > PICTURE * scene.em else None
