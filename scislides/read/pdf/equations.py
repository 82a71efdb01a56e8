"""Gather the pieces of each display equation. Distances are in ems of the body text."""

import re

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
SMALLEST = 0.8  # of the body size; smaller formulas belong to footnotes and figures
PARAGRAPH_INDENT = 2.6
STRAY = 25  # characters; a shorter piece of a line of prose is a limit or a numerator, and is dropped


def find_equations(page: Page, style: Style) -> None:
    text = page.of_kind(Kind.TEXT)
    pieces = [block for block in text if _is_formula(block, style)]
    prose = [block for block in text if block not in pieces]
    for piece in [piece for piece in pieces if any(_is_inline(piece, block) for block in prose)]:
        pieces.remove(piece)
        if len(piece.text) < STRAY:
            piece.kind = Kind.ASIDE
    for group in _groups(pieces, prose, style):
        numbers = [n for block in group for line in block.lines if (n := _number(line, block, style))]
        states = bool(numbers or _RELATION.search(" ".join(block.text for block in group)))
        if not states and not any(run.font.maths for b in group for line in b.lines for run in line.runs):
            continue
        for block in group:
            block.kind = Kind.EQUATION
        box = _box(group, [block for block in prose if block not in group], page, style)
        if states and box and max(block.size for block in group) > SMALLEST * style.size:
            label = f"Equation {numbers[0]}" if numbers else ""
            page.floats.append(Float("equation", label, group[0], box))


def word_share(lines: list[Line]) -> float:
    """The share of the characters that spell words, not formulas."""
    letters = total = 0
    for line in lines:
        spelt = "".join(_masked(run.text) if run.font.maths or run.script else run.text for run in line.runs)
        letters += sum(len(word) for word in _WORD.findall(spelt) if not _OPERATORS.fullmatch(word))
        total += len(line.text) - line.text.count(" ")
    return letters / max(total, 1)


def _masked(text: str) -> str:
    return " " * text.startswith(" ") + "#" + " " * text.endswith(" ")


def _is_formula(block: Block, style: Style) -> bool:
    if len(block.text) > 400 or block.main.font.mono or block.size > 1.5 * style.size:
        return False
    if (
        len(block.lines) > 1
        and len(block.main.runs) == 1
        and len(block.main.text) > 40
        and "=" not in block.text
    ):
        return False
    share = word_share(block.lines)
    if share > 0.8:
        return False
    set_apart = len(block.lines) == 1 and "\t" in block.text
    if (share < MAX_WORD_SHARE or set_apart) and any(_number(line, block, style) for line in block.lines):
        return True
    indent = (block.box.x0 - block.column.x0) / style.size
    first = block.lines[0]
    opens_with_word = not first.runs[0].font.maths and re.match(
        r"(\w{1,3}\) )?[A-Za-z][a-z]+[ ,.]", first.text
    )
    is_item = re.match(r"[•◦]|\(?\w{1,3}[.)]\s", first.text) and not first.text.startswith(
        ("s.t", "log", "exp")
    )
    if (indent < PARAGRAPH_INDENT and opens_with_word) or (indent < 2 * PARAGRAPH_INDENT and is_item):
        return False
    if indent < MIN_INDENT:
        return share < 0.15
    centred = abs(block.box.centre - block.column.centre) < 2 * style.size and indent > PARAGRAPH_INDENT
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
    """Whether the piece stands in a line of prose, from which a tall symbol has split it."""
    box, em = piece.box, paragraph.size
    if not paragraph.box.meets(box, em) or paragraph.box.x0 - paragraph.column.x0 > 2 * PARAGRAPH_INDENT * em:
        return False
    return len(paragraph.text) > STRAY and any(
        line.box.x_overlap(box) > -em and line.box.y_overlap(box) > 0.4 * min(box.height, line.box.height)
        for line in paragraph.lines
    )


def _groups(pieces: list[Block], prose: list[Block], style: Style) -> list[list[Block]]:
    groups: list[list[Block]] = []
    for piece in sorted(pieces, key=lambda block: block.box.y0):
        group = next((group for group in reversed(groups) if _joins(piece, group, prose, style)), None)
        if group:
            group.append(piece)
        else:
            groups.append([piece])
    # Words within a display: "if", "otherwise", or a numerator that is spelt out.
    words = [b for b in prose if len(b.text) < 90 and b.box.x0 - b.column.x0 > PARAGRAPH_INDENT * style.size]
    for group in groups:
        box = union(block.box for block in group)
        group += [b for b in words if b.column == group[0].column and b.box.y_overlap(box) > 0.1 * style.size]
    return groups


def _joins(piece: Block, group: list[Block], prose: list[Block], style: Style) -> bool:
    box = union(block.box for block in group)
    near = box.y_overlap(piece.box) > -PIECE_GAP * style.size and group[0].column.x_overlap(piece.column) > 0
    return near and not any(_parts(block, box, piece.box) for block in prose)


def _parts(block: Block, above: Box, below: Box) -> bool:
    """Whether this prose stands between two displays."""
    flush = block.box.x0 - block.column.x0 < block.size
    return flush and block.column.x_overlap(below) > 0 and above.y1 - 2 < block.box.middle < below.y0 + 2


def _box(group: list[Block], prose: list[Block], page: Page, style: Style) -> Box | None:
    """The formula, padded for tall glyphs as far as the prose allows; None if it cannot be cut out."""
    boxes = [box for block in group for line in block.lines if (box := _without_number(line, block, style))]
    if not boxes:
        return None
    box = union(boxes)
    box = union([box, *(g for g in page.graphics if box.holds(g, style.size))])
    pad = PADDING * style.size
    top, bottom = box.y0 - pad, box.y1 + pad
    for line in (line for block in prose if block.box.meets(box, pad) for line in block.lines):
        if line.box.meets(box, pad) and line.box.middle < box.middle:
            top = max(top, line.box.y1)
        elif line.box.meets(box, pad):
            bottom = min(bottom, line.box.y0)
    whole = top < box.y0 + 0.6 * style.size and bottom > box.y1 - 0.6 * style.size and top < bottom
    return (
        Box(box.x0 - pad, top, box.x1 + pad, bottom) if whole and box.width > MIN_WIDTH * style.size else None
    )


def _without_number(line: Line, block: Block, style: Style) -> Box | None:
    if not _number(line, block, style):
        return line.box
    if _NUMBER.fullmatch(line.text):
        return None
    if _NUMBER.fullmatch(line.runs[0].text.strip()):
        return line.box._replace(x0=line.runs[1].x0)
    return (
        line.box._replace(x1=line.runs[-2].x1) if _NUMBER.fullmatch(line.runs[-1].text.strip()) else line.box
    )


def is_numbered(block: Block, style: Style) -> bool:
    """Whether the block is an equation's number at the right margin, or a formula that ends in one."""
    at_margin = abs(block.box.x1 - block.column.x1) < 1.5 and style.is_body_size(block.size)
    return at_margin and any(_number(line, block, style) for line in block.lines)
