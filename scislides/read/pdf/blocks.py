"""Stack lines into blocks, and put the blocks in reading order. Distances are in ems."""

import re

from scislides.read.pdf.captions import opens_caption
from scislides.read.pdf.layout import Block, Kind, Line, Page
from scislides.read.pdf.lines import ends_sentence
from scislides.read.pdf.style import Style, column_of

ALIGNED = 0.45
MAX_INDENT = 4.2
USUAL_LEADING = 1.5  # the most for type other than the body's
LEADING_SLACK = 1.16
OPEN_BLOCKS = 6  # how many blocks back a line may find its own
THICKEST_RULE, RULE_CLEARANCE = 3, 8  # points
BULLET = re.compile(r"[•◦▪■●○‣∙·⋆▶►➢✓□♦◆]\s*|[–—∗*\-\ufffd]\s+(?=[^\W\d])")
ENUMERATOR = re.compile(r"(\(?(\d{1,2}|[a-h]|[ivx]{1,4})\)|(\d{1,2}|[a-h]|[ivx]{1,4})\.)\s+")
_NUMBERED = re.compile(r"(\d+|[A-Z])(\.\d+)+\.?\s+[A-Z]|\[\d+\]\s")


def list_mark(text: str) -> re.Match[str] | None:
    return BULLET.match(text) or ENUMERATOR.match(text)


def build_blocks(page: Page, style: Style) -> None:
    stacks: list[list[Line]] = []
    for line in page.lines:
        for stack in stacks[: -OPEN_BLOCKS - 1 : -1]:
            if _is_under(stack[-1], line, style):
                if _extends(stack, line, page, style):
                    stack.append(line)
                else:
                    stacks.append([line])
                break
        else:
            stacks.append([line])
    page.blocks += [Block(stack, page.number) for stack in stacks]
    page.blocks += [Block([line], page.number, Kind.ASIDE) for line in page.tilted]
    for block in page.blocks:
        block.column = column_of(block.box, page)


def order_blocks(page: Page) -> None:
    """Text or a rule that spans columns cuts the page into bands, and each is read column by column."""
    spanning = [
        b for b in page.blocks if b.column not in page.columns and b.kind in (Kind.TEXT, Kind.EQUATION)
    ]
    cuts = [block.box.y0 for block in spanning] + _dividing_rules(page)

    def position(block: Block) -> tuple[int, float, int, float]:
        band = sum(cut <= block.box.y0 + 1 for cut in cuts)
        left = block.column.x0 if block.column in page.columns else -1
        return band, left, round(block.lines[0].base / 3), block.box.x0

    page.blocks.sort(key=position)


def _dividing_rules(page: Page) -> list[float]:
    """The heights of rules that cross a gutter clear of all text, as REVTeX's does above the bibliography."""
    if len(page.columns) < 2:
        return []
    taken = [block.box for block in page.blocks if block.kind not in (Kind.ASIDE, Kind.FURNITURE)]
    taken += [shown.box for shown in page.floats if shown.box]
    left, right = page.columns[0].x1, page.columns[1].x0
    rules = (box for box in page.graphics if box.height < THICKEST_RULE and box.x0 < left and right < box.x1)
    return [rule.y0 for rule in rules if all(box.y_overlap(rule) < -RULE_CLEARANCE for box in taken)]


def _is_under(above: Line, line: Line, style: Style) -> bool:
    step = line.base - above.base
    reach = max(2 * line.size, 1.5 * style.leading)
    return 0.7 * min(line.size, above.size) < step < reach and above.box.x_overlap(line.box) > 0


def _extends(stack: list[Line], line: Line, page: Page, style: Style) -> bool:
    above = stack[-1]
    ended = ends_sentence(above.text)
    runs_on = line.text[:1].islower() and not ended and len(above.text) > 25
    if (
        not _is_sized_like(above, line, page)
        or line.base - above.base > _widest_step(stack, line, style) + runs_on * 0.3 * line.size
    ):
        return False
    short = _is_short(stack, line, page)
    if _starts_item(stack, line, ended, short) or _is_numbered_formula(above) != _is_numbered_formula(line):
        return False
    bold_line = len(stack) == 1 and above.font.bold and above.uniform
    if _changes_font(above, line) and not runs_on and (short or ended or bold_line):
        return False
    if _is_centred(stack, line) and not ended:
        return True
    if short and not runs_on and style.is_body_size(line.size) and (ended or len(stack) == 1):
        return False
    return _is_aligned(stack, line, ended)


def _is_sized_like(above: Line, line: Line, page: Page) -> bool:
    """A line of small capitals may hold no full-size letter, and the end of a web address no roman one."""
    small_capitals = (
        above.font == line.font
        and above.text.isupper()
        and line.text.isupper()
        and len({round(run.size) for run in above.runs}) > 1
    )
    tolerance = (
        0.3 if small_capitals else 0.15 if page.scanned or line.font.mono != above.font.mono else 0.065
    )
    return abs(above.size - line.size) <= tolerance * line.size


def _starts_item(stack: list[Line], line: Line, ended: bool, short: bool) -> bool:
    """Whether the line opens a list item, a numbered heading or a caption, and does not just look so."""
    if not _opens_item(line):
        return False
    if BULLET.match(line.text) and line.text[0] not in "–—·∗*-\ufffd":
        return True
    # Not after "4.3. Checks. We tried (a) fans,": a numbered heading opens no list.
    is_inline = ENUMERATOR.match(line.text) and not (list_mark(stack[0].text) or ended)
    is_indented = abs(line.box.x0 - stack[-1].box.x0) > ALIGNED * line.size
    in_list = (_opens_item(stack[0]) and not is_inline) or is_indented
    return (
        short
        or (ended and (in_list or not ENUMERATOR.match(line.text)))
        or (in_list and stack[-1].text.endswith((";", ",", " and", " or")))
    )


def _opens_item(line: Line) -> bool:
    text = line.text
    return bool(list_mark(text) or _NUMBERED.match(text) or opens_caption(line))


def _widest_step(stack: list[Line], line: Line, style: Style) -> float:
    above = stack[-1]
    tall = max(above.box.y1 - above.base - 0.3 * line.size, 0) + max(
        line.base - line.box.y0 - 0.9 * line.size, 0
    )
    if len(stack) > 1:
        usual = (above.base - stack[0].base) / (len(stack) - 1)
    elif style.is_body_size(line.size) or style.is_double_spaced:
        usual = max(style.leading * line.size / style.size, 1.2 * line.size)
    else:
        return USUAL_LEADING * line.size + tall
    return LEADING_SLACK * usual + tall


def _is_short(stack: list[Line], line: Line, page: Page) -> bool:
    """Whether the next line's first word would have fitted on the stack's last line."""
    above = stack[-1]
    right = max(line.box.x1, stack[0].box.x1, stack[-2].box.x1 if len(stack) > 1 else 0)
    if len(stack) == 1 and abs((column := column_of(above.box, page)).x0 - above.box.x0) < 2 * above.size:
        right = max(right, column.x1 - 3 * above.size)
    first_word = len(line.text.split(maxsplit=1)[0]) if line.text else 0
    return right - above.box.x1 > (0.55 * first_word + 1.2) * line.size


def _changes_font(above: Line, line: Line) -> bool:
    """Whether one of the two lines is set off from the other, as a heading is."""
    opening = line.runs[0].font
    if above.runs[-1].font == opening or opening.maths:
        return False
    if above.font != line.font:
        return above.uniform or line.uniform or opening.bold
    return opening.bold and not line.font.bold


def _is_centred(stack: list[Line], line: Line) -> bool:
    above = stack[-1]
    if len(stack) > 1 and abs(stack[0].box.centre - above.box.centre) > line.size:
        return False
    shifted = abs(above.box.x0 - line.box.x0) > ALIGNED * line.size
    centred = shifted and abs(above.box.centre - line.box.centre) < ALIGNED * line.size
    return centred and above.font == line.font and "=" not in line.text


def _is_aligned(stack: list[Line], line: Line, ended: bool) -> bool:
    above = stack[-1]
    indent = (line.box.x0 - above.box.x0) / line.size
    if abs(indent) < ALIGNED:
        return True
    if len(stack) > 1:  # text that flows around a figure changes its margin in mid-sentence
        return not ended and indent < 0 and line.text[:1].islower() and abs(line.box.x1 - above.box.x1) < 2
    if indent < 0:
        return indent > -MAX_INDENT
    hangs = _opens_item(above) or above.runs[0].font != above.runs[-1].font
    return indent < (2 * MAX_INDENT if hangs else MAX_INDENT) and (hangs or not ended)


def _is_numbered_formula(line: Line) -> bool:
    """A wide display may be set as closely as the lines around it."""
    if (
        not line.text.endswith(")")
        or len(line.runs) < 6
        or not re.fullmatch(r"\(\d+\w?\)", line.runs[-1].text.strip())
    ):
        return False
    return not any(re.search(r"[a-z]{4}", run.text) for run in line.runs if run.font == line.runs[-1].font)
