"""Set aside text that is no part of the running argument: footnotes, code, margin notes, small print."""

import re

from scislides.read.pdf.abstract import BOILERPLATE, KEYWORDS
from scislides.read.pdf.blocks import BULLET, ENUMERATOR, SENTENCE_END
from scislides.read.pdf.layout import Block, Kind, Page
from scislides.read.pdf.style import Style

SIDEBAR_WIDTH = 0.66  # of the measure
SMALLEST_PROSE = 0.76  # of the body size
MONO_SHARE = 0.7
FOOTNOTE_MARK = re.compile(r"[*∗†‡§¶⋆✩]+|\d{1,2}")
_CONTENTS_ENTRY = re.compile(r"(\. ?){5,}\s*[\divx]+\b|…{3}")
_PSEUDOCODE = re.compile(r"\d{1,2}:\s")


def mark_asides(page: Page, style: Style) -> None:
    """The passes that need no knowledge of headings."""
    for block in page.of_kind(Kind.TEXT):
        if _is_code(block, style):
            block.kind = Kind.CODE
        elif _CONTENTS_ENTRY.search(block.text):
            block.kind = Kind.FRONT
        elif _is_in_sidebar(block, page, style):
            block.kind = Kind.ASIDE
    for block in page.of_kind(Kind.TEXT, Kind.EQUATION):
        if block.kind == Kind.TEXT and _opens_footnotes(block, page, style):
            for other in page.of_kind(Kind.TEXT, Kind.EQUATION):
                if (
                    other.box.y0 > block.box.y0 - 2
                    and other.box.x_overlap(block.column) > other.box.width / 2
                ):
                    other.kind = Kind.FOOTNOTE


def footnote_marks(page: Page) -> set[str]:
    lines = (line for block in page.of_kind(Kind.FOOTNOTE) for line in block.lines)
    return {mark[0] for line in lines if (mark := FOOTNOTE_MARK.match(line.runs[0].text.strip()))}


def mark_small_print(flow: list[Block], style: Style) -> None:
    """Keep text in other type than the body's only where it carries on from a heading or a paragraph."""
    last: Block | None = None
    previous: Block | None = None
    in_front = any(block.kind == Kind.HEADING for block in flow)
    for block in flow:
        if block.kind == Kind.HEADING:
            last, in_front = block, False
        elif block.kind == Kind.TEXT:
            if _is_running_text(block, last, previous, style) and not (
                in_front and _is_front_matter(block, style)
            ):
                last = block
            else:
                block.kind = Kind.FRONT if in_front else Kind.ASIDE
        if block.kind != Kind.FURNITURE:
            previous = block


def _is_code(block: Block, style: Style) -> bool:
    if sum(bool(_PSEUDOCODE.match(line.text)) for line in block.lines) > len(block.lines) / 2:
        return True
    if style.font.mono or (block.text[:1].islower() and len(block.lines) == 1 and block.text.endswith(".")):
        return False
    mono = sum(len(run.text) for line in block.lines for run in line.runs if run.font.mono)
    return mono > MONO_SHARE * len(block.text)


def _is_in_sidebar(block: Block, page: Page, style: Style) -> bool:
    if style.is_body_size(block.size) and block.main.font == style.font:
        return False
    narrow = block.column.width < SIDEBAR_WIDTH * min(style.measure, max(c.width for c in page.columns))
    outside = block.box.x_overlap(block.column) < 0 and style.is_small(block.size)
    return (narrow and not style.is_large(block.size)) or outside


def _opens_footnotes(block: Block, page: Page, style: Style) -> bool:
    """Whether this is small type at the foot of a column, with a mark before it or a rule over it."""
    if block.size > 0.96 * style.size or block.box.y0 < 0.35 * page.height:
        return False
    below = [b for b in page.of_kind(Kind.TEXT) if b.box.y0 > block.box.y0 and b.box.x_overlap(block.box) > 0]
    if any(b.size > 0.96 * style.size and len(b.text) > 12 for b in below):
        return False
    opening = block.lines[0].runs[0]
    marked = (opening.script > 0 and len(block.text) > 8) or re.match(r"[*∗†‡§¶⋆]", block.text)
    ruled = any(
        g.height < 2
        and g.width > 20
        and abs(g.x0 - block.column.x0) < style.size
        and 0 < block.box.middle - g.y0
        and block.box.y0 - g.y1 < 1.5 * style.size
        for g in page.graphics
    )
    return bool(marked or (ruled and len(below) < 8 and not re.match(r"\[1\]|1\.\s", block.text)))


def _is_front_matter(block: Block, style: Style) -> bool:
    """Before the first heading, only real paragraphs in the body's type are an untitled introduction."""
    words = block.text.split()
    prose = sum(word.islower() for word in words) > 0.5 * len(words) and (
        len(words) > 25 or block.text[0].islower()
    )
    return not (prose and style.is_body_size(block.size) and block.main.font == style.font)


def _is_running_text(block: Block, last: Block | None, previous: Block | None, style: Style) -> bool:
    text = block.text
    if (
        KEYWORDS.match(text)
        and block.page <= 3
        and (block.lines[0].runs[0].font != style.font or ":" in text[:40])
    ):
        return False
    if BOILERPLATE.search(text[:200]) and (block.page <= 2 or len(text) < 200):
        return False
    if sum("\t" in line.text.partition(" ")[2] for line in block.lines) > len(
        block.lines
    ) / 2 and not SENTENCE_END.search(text):
        return False  # the rows of a table without a caption
    if style.is_body_size(block.size):
        return True
    if last is None or block.size < SMALLEST_PROSE * style.size:
        return False
    if last.kind == Kind.TEXT and abs(last.size - block.size) < 0.2 and last.main.font == block.main.font:
        return True
    if previous is not last:
        return False
    wordy = len(text) > 60 and block.box.width > 0.7 * block.column.width
    if last.kind == Kind.HEADING:
        return wordy or bool(SENTENCE_END.search(text))
    near = last.page == block.page and 0 < block.box.y0 - last.box.y1 < 1.3 * style.size
    return near and (
        bool(BULLET.match(text) or ENUMERATOR.match(text)) or (wordy and last.text.endswith(":"))
    )
