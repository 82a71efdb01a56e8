"""Find captions, and tell them from sentences that begin "Figure 2 shows"."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from scislides.read.pdf.layout import Block, Float, Kind, Line, Page
from scislides.read.pdf.lines import count_cells, ends_sentence
from scislides.read.pdf.style import Style, column_of

CAPTION = re.compile(
    r"(?:[◂◀▸►] ?)?(?P<extra>(?i:supplementa(?:ry|l)|extended data|appendix)\s+)?"
    r"(?P<word>F ?(?i:i ?g ?u ?r ?e|igura|ig\.?)|T ?(?i:a ?b ?l ?e|abelle|ableau|abla|ab\.)"
    r"|A(?i:lgorithm(?:us)?|bbildung|bb\.)|L(?i:isting)|S(?i:cheme))\s*"
    r"(?P<number>(?:[A-Z][.-]?)?\d{1,3}(?:[.-]\d{1,2}(?!\d))*[a-z]?\b|[IVX]{1,5}\b|\d{1,2}(?=[A-Z][a-z]))"
    r"(?P<mark>\s*[:.|—–](?!\d)|\s+-\s|)\s*"
)
_CONTINUED = re.compile(r"(?i)^\W*cont(inued|d|\.)|\(cont(inued|d|\.)[\w .]*\)\.?$")
_FIRST_STEP = re.compile(r"1[:.]?\s|(Inputs?|Require|Data) ?:|(for|while) .* do$")
_NAMES = {"f": "Figure", "ab": "Figure", "t": "Table", "al": "Algorithm", "l": "Listing", "s": "Scheme"}
_KINDS = {"Table": "table", "Algorithm": "algorithm", "Listing": "algorithm"}
# An entry in a list of figures, or the description of a supplementary file.
_NO_CAPTION = re.compile(r"(\. ?){5}|^\w+ \d+ ?[—–-] ?(?i:source data|figure supplement)")


class _Candidate(NamedTuple):
    page: Page
    block: Block
    label: str
    kind: str
    form: tuple[str, str, str]  # the word, the mark after the number and the label's font
    evidence: int


def opens_caption(line: Line) -> bool:
    match = CAPTION.match(line.text)
    return match is not None and bool(
        match["mark"] or line.runs[0].font.bold or match.end() == len(line.text)
    )


def find_captions(pages: list[Page], style: Style) -> None:
    """Of several blocks with one label, the one in the commonest form is the caption, and any set like it."""
    blocks = ((page, block) for page in pages for block in page.of_kind(Kind.TEXT))
    candidates = [found for page, block in blocks if (found := _candidate(page, block, style))]
    forms = Counter(candidate.form for candidate in candidates)
    best: dict[str, _Candidate] = {}
    for candidate in sorted(candidates, key=lambda c: (not c.evidence, -forms[c.form], -c.evidence)):
        rival = best.setdefault(candidate.label, candidate)
        if candidate.evidence == 0 and (rival is not candidate or _outvoted(candidate, candidates)):
            continue
        # The sequel of a long table may have a plainer label.
        alike = candidate.form == rival.form or is_continuation(candidate.block)
        if alike and candidate.block in candidate.page.blocks:
            candidate.block.kind = Kind.CAPTION
            if not _shorten(candidate.block, candidate.page):
                _extend(candidate.block, candidate.page, style)
            candidate.page.floats.append(Float(candidate.kind, candidate.label, candidate.block))


def _shorten(caption: Block, page: Page) -> bool:
    """Give back the rows of a table or an algorithm that starts right under its caption."""
    for index, (above, below) in enumerate(pairwise(caption.lines), 1):
        is_row = count_cells(below) > 1 and (
            ends_sentence(above.text) or abs(below.box.x0 - above.box.x0) > 2
        )
        if is_row or _is_step(below, caption) or _is_ruled_off(above, below, page):
            page.blocks.append(Block(caption.lines[index:], page.number))
            page.blocks[-1].column = caption.column
            caption.keep(caption.lines[:index])
            return True
    return False


def _is_step(line: Line, caption: Block) -> bool:
    return caption.text.lower().startswith("algorithm") and bool(_FIRST_STEP.match(line.text))


def caption_text(text: str) -> str:
    """A caption without its label."""
    match = CAPTION.match(text)
    return text[match.end() :].lstrip(" .:|") if match else text


def is_continuation(caption: Block) -> bool:
    return bool(_CONTINUED.search(caption_text(caption.text)))


def drop_false_captions(pages: list[Page]) -> None:
    """Text again is what found no float and repeats another's label, or names a supplementary file."""
    found = {item.label for page in pages for item in page.floats if item.box or item.plate}
    for page in pages:
        for item in [item for item in page.floats if not (item.box or item.plate)]:
            if (item.label in found and not is_continuation(item.anchor)) or item.is_supplementary:
                page.floats.remove(item)
                item.anchor.kind = Kind.TEXT


def _candidate(page: Page, block: Block, style: Style) -> _Candidate | None:
    first = block.lines[0]
    match = CAPTION.match(first.text)
    if not match or _NO_CAPTION.search(block.text[:400]):
        return None
    word, mark, rest = match["word"].replace(" ", ""), match["mark"].strip(), first.text[match.end() :]
    opening = first.runs[0]
    set_off = opening.font != style.font and len(opening.text.strip()) <= match.end() + 1
    if (
        not mark
        and rest
        and (rest[0] in ",;)" or (rest[0].islower() and not (set_off and opening.font.bold)))
    ):
        return None
    if not mark and re.match(r"\(\w{1,6}\)[ ,]+[a-z]", rest) and not set_off:
        return None
    evidence = sum(
        (
            bool(mark),
            mark in (":", "|"),
            opening.font != style.font,
            not style.is_body_size(block.size),
            word.isupper(),
        )
    )
    name = _NAMES.get(word[0].lower()) or _NAMES[word[:2].lower()]
    label = f"{(match['extra'] or '').title()}{name} {match['number']}"
    return _Candidate(
        page, block, label, _KINDS.get(name, "figure"), (word, mark, opening.font.name), evidence
    )


def _outvoted(candidate: _Candidate, candidates: list[_Candidate]) -> bool:
    """Whether the paper marks its captions more clearly than this."""
    return any(other.kind == candidate.kind and other.evidence > 0 for other in candidates)


def _extend(caption: Block, page: Page, style: Style) -> None:
    """Take in the rest of a caption: the title under "TABLE I", a legend, or its second column."""
    while following := next(
        (b for b in page.of_kind(Kind.TEXT) if _is_next_part(caption, b, page, style)), None
    ):
        page.blocks.remove(following)
        caption.keep(caption.lines + following.lines)
        caption.column = column_of(caption.box, page)


def _is_next_part(caption: Block, block: Block, page: Page, style: Style) -> bool:
    last, first = caption.lines[-1], block.lines[0]
    if not caption.box.meets(block.box, 5 * last.size) or CAPTION.match(first.text) or count_cells(first) > 1:
        return False
    if _is_step(first, caption):
        return False
    step = first.base - last.base
    bare = not caption_text(caption.text)
    alike = abs(first.size - last.size) < 0.3
    if (bare and abs(step) < 2 and first.box.x0 > last.box.x1) or (
        alike and _is_second_column(caption, block, style)
    ):
        return True
    if step <= 0 or block.box.x_overlap(last.box) <= 0 or _is_ruled_off(last, first, page):
        return False
    flush = abs(first.box.x0 - caption.box.x0) < 1.5 * last.size
    if bare:
        # APA style leaves a blank line between the label and the title.
        is_apa_title = last.font.bold and flush and first.font.italic and first.uniform
        reach = max((3.3 if is_apa_title else 2.2) * last.size, 1.2 * style.leading)
        return step < reach and len(first.text) > 8
    centred = abs(first.box.centre - caption.box.centre) < last.size
    tight = step < (1.2 * style.leading if style.is_double_spaced else 1.45 * last.size)
    return alike and tight and (flush or centred) and not _has_neighbour(block, caption, page)


def _is_second_column(caption: Block, block: Block, style: Style) -> bool:
    return (
        style.is_small(block.size)
        and len(caption.lines) > 1
        and abs(block.box.y0 - caption.box.y0) < 2
        and 0 < block.box.x0 - caption.box.x1 < 3 * block.size
        and (abs(block.box.width - caption.box.width) < 2 * block.size or block.text[:1].islower())
    )


def _is_ruled_off(above: Line, below: Line, page: Page) -> bool:
    width = 0.9 * max(above.box.width, below.box.width)
    return any(
        above.base + 1 < box.y0 < below.base - below.size / 2
        and box.x_overlap(below.box) > 0
        and box.width > width
        for box in page.graphics
    )


def _has_neighbour(block: Block, caption: Block, page: Page) -> bool:
    """Whether the block is one cell of a table's first row."""
    return any(
        other is not block
        and abs(other.lines[0].base - block.lines[0].base) < 2
        and other.box.x_overlap(caption.column) > other.box.width / 2
        and not CAPTION.match(other.lines[0].text)
        and len(block.lines[0].text) < 40
        for other in page.blocks
    )
