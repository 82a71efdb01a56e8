"""Gather the pieces of each display equation. Distances are in ems of the body text."""

import re

from scislides.read.pdf.blocks import BULLET
from scislides.read.pdf.layout import Block, Box, Float, Kind, Line, Page, union
from scislides.read.pdf.style import Style

PIECE_GAP = 0.9  # between the rows of one display
MIN_INDENT = 0.8
MIN_WIDTH = 3.0
PADDING = 0.3
MAX_WORD_SHARE = 0.45  # "subject to", "if" and "otherwise" belong to a formula
_NUMBER = re.compile(r"[(ð]((?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,3})*[a-z]?)[)Þ]")
_RELATION = re.compile(r"[=≤≥<>≈≡∼∝∈⊂⊆→←⇒⇔↦∑∏∫≜⪯⪰¼]|\b(arg ?)?(min|max)")
_OPERATORS = re.compile(
    r"(arg)?(min|max)|log|exp|sin|cos|tanh?|sup|inf|lim|det|diag|softmax|mod|rank|var|cov"
)
_WORD = re.compile(r"(?<![^\s(“])[^\W\d_]{2,}(?![^\s,.:;)”-])")


def find_equations(page: Page, style: Style) -> None:
    text = page.of_kind(Kind.TEXT)
    pieces = [block for block in text if _is_formula(block, style)]
    prose = [block for block in text if block not in pieces]
    for piece in list(pieces):
        if any(_is_inline(piece, block) for block in prose):
            piece.kind = Kind.ASIDE
            pieces.remove(piece)
    for group in _groups(pieces, prose, style):
        numbers = [n for block in group for line in block.lines if (n := _number(line, block, style))]
        formula = " ".join(block.text for block in group)
        if not numbers and not _RELATION.search(formula) and not any(_has_maths(block) for block in group):
            continue
        for block in group:
            block.kind = Kind.EQUATION
        box = _box(group, prose, page, style)
        if box and box.width > MIN_WIDTH * style.size and (numbers or _RELATION.search(formula)):
            if not style.is_small(max(block.size for block in group) * 1.15):
                page.floats.append(
                    Float("equation", f"Equation {numbers[0]}" if numbers else "", group[0], box)
                )


def word_share(lines: list[Line]) -> float:
    """The share of the characters that spell words, not formulas."""
    letters = total = 0
    for line in lines:
        spelt = "".join(
            "#" * len(r.text.rstrip()) + " " * r.text.endswith(" ") if r.font.maths or r.script else r.text
            for r in line.runs
        )
        letters += sum(len(word) for word in _WORD.findall(spelt) if not _OPERATORS.fullmatch(word))
        total += len(line.text) - line.text.count(" ")
    return letters / max(total, 1)


def _has_maths(block: Block) -> bool:
    return any(run.font.maths for line in block.lines for run in line.runs)


def _is_formula(block: Block, style: Style) -> bool:
    if len(block.text) > 400 or block.main.font.mono or block.size > 1.5 * style.size:
        return False
    share = word_share(block.lines)
    if share > 0.8:
        return False
    if any(_number(line, block, style) for line in block.lines) and _RELATION.search(block.text):
        return share < MAX_WORD_SHARE or (len(block.lines) == 1 and "\t" in block.text)
    indent = (block.box.x0 - block.column.x0) / style.size
    first = block.lines[0]
    opens_with_word = not first.runs[0].font.maths and re.match(
        r"(\(?\w{1,3}[.)] )?[A-Za-z][a-z]+[ ,.]", first.text
    )
    if indent < 2.6 and (opens_with_word or (BULLET.match(first.text) and share > 0.1)):
        return False
    if indent < MIN_INDENT:
        return share < 0.15
    centred = abs(block.box.centre - block.column.centre) < 2 * style.size and indent > 2.6
    return share < MAX_WORD_SHARE or (centred and len(block.lines) == 1 and "=" in block.text)


def _number(line: Line, block: Block, style: Style) -> str | None:
    """The equation number at either margin of this line."""
    words = line.text.split()
    if words and block.column.x1 - line.box.x1 < 2 * style.size and (match := _NUMBER.fullmatch(words[-1])):
        return match[1]
    if words and line.box.x0 - block.column.x0 < style.size / 2 and (match := _NUMBER.fullmatch(words[0])):
        return match[1] if len(words) == 1 or line.text.startswith(words[0] + "\t") else None
    return None


def _is_inline(piece: Block, paragraph: Block) -> bool:
    """Whether this is a limit or an accent that has strayed from a line of prose."""
    box = piece.box
    return (
        len(piece.text) < 25
        and len(paragraph.text) > 25
        and paragraph.box.meets(box)
        and any(
            line.box.x0 - 2 < box.centre < line.box.x1 + 2 and line.box.y_overlap(box) > 0.3 * box.height
            for line in paragraph.lines
        )
    )


def _groups(pieces: list[Block], prose: list[Block], style: Style) -> list[list[Block]]:
    groups: list[tuple[Box, list[Block]]] = []
    for piece in sorted(pieces, key=lambda block: block.box.y0):
        for index, (box, group) in enumerate(groups):
            near = box.y_overlap(piece.box) > -PIECE_GAP * style.size
            if near and any(block.column.x_overlap(piece.column) > 0 for block in group[:1]):
                merged = union((box, piece.box))
                if not any(_parts(block, box, piece.box) for block in prose):
                    groups[index] = merged, [*group, piece]
                    break
        else:
            groups.append((piece.box, [piece]))
    for box, group in groups:  # words within the display, such as "if" and "otherwise"
        inside = [
            b
            for b in prose
            if len(b.text) < 60 and b.column == group[0].column and box.y0 < b.box.middle < box.y1
        ]
        group += [block for block in inside if block.box.x0 - block.column.x0 > 2 * style.size]
    return [group for _, group in groups]


def _parts(block: Block, above: Box, below: Box) -> bool:
    """Whether this prose stands between two displays."""
    flush = block.box.x0 - block.column.x0 < block.size
    return flush and block.column.x_overlap(below) > 0 and above.y1 - 2 < block.box.middle < below.y0 + 2


def _box(group: list[Block], prose: list[Block], page: Page, style: Style) -> Box | None:
    """The formula without its number, padded for tall glyphs as far as the prose around it allows."""
    boxes = []
    for block in group:
        for line in block.lines:
            if not _number(line, block, style):
                boxes.append(line.box)
            elif not _NUMBER.fullmatch(line.text):
                last = line.runs[-1]
                apart = _NUMBER.fullmatch(last.text.strip())
                boxes.append(line.box._replace(x1=line.runs[-2].x1) if apart else line.box)
    if not boxes:
        return None
    box = union(boxes)
    box = union([box, *(g for g in page.graphics if box.holds(g, style.size))])
    pad = PADDING * style.size
    top, bottom = box.y0 - pad, box.y1 + pad
    for line in (line for block in prose if block not in group for line in (block.lines[0], block.lines[-1])):
        if line.box.x_overlap(box) > 0 and line.box.y1 > top and line.box.y0 < bottom:
            if line.box.middle < box.middle:
                top = line.box.y1
            else:
                bottom = line.box.y0
    return Box(box.x0 - pad, top, box.x1 + pad, bottom) if bottom - top > style.size / 2 else None
