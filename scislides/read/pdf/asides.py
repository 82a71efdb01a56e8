"""Set aside text that is no part of the running argument: footnotes, code, margin notes, small print."""

import re

from scislides.read.pdf.abstract import BOILERPLATE, KEYWORDS
from scislides.read.pdf.blocks import ENUMERATOR, list_mark
from scislides.read.pdf.layout import Block, Kind, Page
from scislides.read.pdf.lines import ends_sentence
from scislides.read.pdf.style import Style

SIDEBAR_WIDTH = 0.66  # of the measure
SMALLEST_PROSE = 0.76  # of the body size
MONO_SHARE = 0.7
FOOTNOTE_MARK = re.compile(r"[*∗†‡§¶⋆✩]+|\d{1,2}")
_LEADER = re.compile(r"(\. ?){5,}\s*[\divx]+\b|…{3}")
_PSEUDOCODE = re.compile(r"\d{1,2}:\s")
FOOTNOTE_SIZE = 0.96  # of the body size, at most
# A lone "Note:" is as often an aside of the prose.
_FLOAT_NOTE = re.compile(
    r"(?:Notes|Sources?): |Note: .*(?:parenthes|p ?< ?0?\.|Th(?:is|e) (?:table|figure) )"
)


def mark_asides(page: Page, style: Style) -> None:
    """The passes that need no knowledge of headings."""
    contents = _contents_entries(page)
    for block in page.of_kind(Kind.TEXT):
        if _is_code(block, style):
            block.kind = Kind.CODE
        elif _is_note_to_float(block, page, style):
            block.kind = Kind.ASIDE
        elif block in contents:
            block.kind = Kind.FRONT
        elif _is_in_sidebar(block, page, style) or not re.search(r"\w.*\w", block.text) or _is_scrap(block):
            block.kind = Kind.ASIDE
    for block in page.of_kind(Kind.TEXT):
        if block.kind == Kind.TEXT and _opens_footnotes(block, page, style):
            for other in page.of_kind(Kind.TEXT, Kind.EQUATION, Kind.CODE):
                if (
                    other.box.y0 > block.box.y0 - 2
                    and other.box.x_overlap(block.column) > other.box.width / 2
                ):
                    other.kind = Kind.FOOTNOTE


def _is_scrap(block: Block) -> bool:
    """Whether this is a cell or a label adrift in its column."""
    adrift = block.box.x0 - block.column.x0 > 0.6 * block.column.width
    return adrift and len(block.text) < 15 * len(block.lines)


def _contents_entries(page: Page) -> list[Block]:
    """Blocks that end in leader dots, or that stand level with the page numbers of a table of contents."""
    text = page.of_kind(Kind.TEXT, Kind.EQUATION)
    dotted = [
        b for b in text if (". . ." in b.text or "..." in b.text or "…" in b.text) and _LEADER.search(b.text)
    ]
    if not dotted and not any(block.text.lower() in ("contents", "table of contents") for block in text):
        return []
    bases = [
        line.base
        for block in text
        for line in block.lines
        if re.search(r"(^|\t)\d{1,3}$", line.text) and line.box.x1 > page.columns[-1].x1 - 3 * line.size
    ]
    return dotted + [block for block in text if any(abs(block.lines[-1].base - base) < 2 for base in bases)]


def _is_note_to_float(block: Block, page: Page, style: Style) -> bool:
    """APA style and word processors set a float's note like the text, after "Note." or "Notes:"."""
    is_apa = block.text.startswith("Note. ") and block.lines[0].runs[0].font.italic
    is_labelled = is_apa or bool(_FLOAT_NOTE.match(block.text))
    return is_labelled and any(
        item.box
        and item.box.x_overlap(block.box) > 0
        and -1 < (block.box.y0 - item.box.y1) / style.leading < 2
        for item in page.floats
        if item.kind != "equation"
    )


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
    """Whether this is at the foot of a column, with a mark before it or small type under a rule."""
    if block.box.y0 < 0.35 * page.height or style.is_large(block.size):
        return False
    opening = block.lines[0].runs[0]
    raised = opening.script > 0 and bool(re.fullmatch(r"[*∗†‡§¶⋆]+|\w\w?", opening.text.strip()))
    small = block.size <= FOOTNOTE_SIZE * style.size
    if not raised and not small:
        return False
    below = [b for b in page.of_kind(Kind.TEXT) if b.box.y0 > block.box.y0 and b.box.x_overlap(block.box) > 0]
    if any(
        b.size > FOOTNOTE_SIZE * style.size and len(b.text) > 12 and not b.lines[0].runs[0].script
        for b in below
    ):
        return False
    mark = FOOTNOTE_MARK.match(opening.text.strip())
    marked = raised or (mark is not None and not mark[0].isdigit())
    if (small and marked) or (mark and _is_called(mark[0], block, page)):
        return True
    return _is_under_rule(block, page, style) and len(below) < 8 and not re.match(r"\[1\]|1\.\s", block.text)


def _is_called(mark: str, footnote: Block, page: Page) -> bool:
    """Whether the text above raises this mark. A bibliography's entries are called too, but are many."""
    above = [b for b in page.of_kind(Kind.TEXT, Kind.ABSTRACT) if b is not footnote]
    if sum(bool(ENUMERATOR.match(block.text)) and block.size == footnote.size for block in above) > 3:
        return False
    return any(
        run.script > 0 and run.text.strip() == mark
        for b in above
        for line in b.lines
        for run in line.runs[1:]
    )


def _is_under_rule(block: Block, page: Page, style: Style) -> bool:
    return any(
        rule.height < 2
        and rule.width > 2 * style.size
        and abs(rule.x0 - block.column.x0) < style.size
        and block.box.y0 - 1.5 * style.size < rule.y1 < block.lines[0].box.middle
        for rule in page.graphics
    )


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
    ) / 2 and not ends_sentence(text):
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
        return wordy or ends_sentence(text)
    near = last.page == block.page and 0 < block.box.y0 - last.box.y1 < 1.3 * style.size
    return near and (bool(list_mark(text)) or (wordy and last.text.endswith(":")))
