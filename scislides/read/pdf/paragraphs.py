"""Join blocks into paragraphs across columns, pages and floats."""

import re
from dataclasses import dataclass, field

from scislides.paper import Section
from scislides.read.parts import PART
from scislides.read.pdf import abstract
from scislides.read.pdf.blocks import BULLET, list_mark
from scislides.read.pdf.candidates import THEOREM, candidate_of
from scislides.read.pdf.layout import Block, Kind, Line
from scislides.read.pdf.lines import ends_sentence
from scislides.read.pdf.style import Style
from scislides.text.labels import CLAIM_LABEL, SUPPOSITION

MAX_LABEL_WORDS = 10
_OPENS_SENTENCE = re.compile(
    r"(?:The|An|We|Our|This|These|There|It|In|For|To|If|When|Since|Each|Let|Given|All|Many|Most|Some|Although"
    r"|While|Because|Several) "
)
_STATES_CLAIM = re.compile(rf"{CLAIM_LABEL} (?:\S+ ){{3}}")


@dataclass
class Paragraph:
    section: int | None
    rows: list[tuple[Block, Line]] = field(default_factory=list)
    is_item: bool = False
    equations: list[Block] = field(default_factory=list)  # the display that comes next
    after_equation: bool = False


def gather_paragraphs(
    flow: list[Block], headed: dict[Block, Section], style: Style
) -> tuple[list[Section], list[Paragraph]]:
    """The record's sections and their paragraphs. Text before the first heading gets an untitled section."""
    sections: list[Section] = []
    paragraphs: list[Paragraph] = []
    if summary := [b for b in flow if b.kind == Kind.ABSTRACT and not _is_abstract_label(b)]:
        sections.append({"title": "Abstract", "level": 1, "role": "abstract"})
        for block in summary:
            _add(paragraphs, block, block.lines, 0)
    section = None
    for block in flow:
        if block in headed:
            section = len(sections)
            sections.append(headed[block])
        elif block.kind == Kind.EQUATION and paragraphs and paragraphs[-1].section == section:
            paragraphs[-1].equations.append(block)
        elif block.kind == Kind.TEXT:
            if section is None and headed:
                section = len(sections)
                sections.append({"title": "", "level": 1, "role": "introduction"})
            _add(paragraphs, block, _without_label(block, style), section)
    return sections, paragraphs


def _is_abstract_label(block: Block) -> bool:
    return bool(abstract.LABEL.fullmatch(block.text) or PART.fullmatch(block.text))


def _without_label(block: Block, style: Style) -> list[Line]:
    """Drop a paragraph's own small heading, such as "Data sets." or "Lemma 2.", but not "Assumption 2."."""
    lead = candidate_of(block, style)
    if not lead or not lead.stands_out or len(lead.title.split()) > MAX_LABEL_WORDS:
        return block.lines
    if SUPPOSITION.match(block.text) or (_STATES_CLAIM.match(lead.title) and lead.stop == "."):
        return block.lines
    if not lead.rest:
        is_sentence = lead.stop == "." and len(lead.title.split()) > MAX_LABEL_WORDS / 2
        return block.lines if is_sentence or lead.number else []
    # An italic name may open a sentence, but then no "The" or "We" comes next.
    is_phrase = lead.run_in and lead.title[-1:].isalnum()  # not a question or a quotation
    is_set_off = lead.look.font.bold or (is_phrase and _OPENS_SENTENCE.match(lead.rest[0].text))
    is_label = (is_set_off and not lead.stop) or THEOREM.match(lead.title + lead.stop)
    return lead.rest if lead.stop == "." or (is_label and lead.rest[0].text[:1].isupper()) else block.lines


def _add(paragraphs: list[Paragraph], block: Block, lines: list[Line], section: int | None) -> None:
    if not lines:
        return
    last = paragraphs[-1] if paragraphs and paragraphs[-1].section == section else None
    is_item = bool(list_mark(block.text))
    if last is None or last.equations or lines is not block.lines or not _carries_on(last, block, is_item):
        last = Paragraph(section, is_item=is_item, after_equation=bool(last and last.equations))
        paragraphs.append(last)
    last.rows += [(block, line) for line in lines]


def _carries_on(paragraph: Paragraph, block: Block, is_item: bool) -> bool:
    """Whether the block is the rest of this paragraph, after a break in the column or a tall formula."""
    above, line = paragraph.rows[-1]
    first = block.lines[0]
    moved = (above.page, above.column) != (
        block.page,
        block.column,
    ) or block.box.y0 - line.box.y1 > 3 * line.size
    room = (above.column.x1 - line.box.x1) / line.size
    justified = len(above.lines) > 1 and above.box.x1 - line.box.x1 < line.size
    full = justified or room < 0.55 * len(first.text.split()[0]) + 2.5
    if is_item:
        mid_sentence = moved and full and line.text[-1].isalpha()
        return mid_sentence and not BULLET.match(first.text) and not paragraph.is_item
    if not ends_sentence(line.text):
        return full or first.text[0].islower() or line.text.endswith((",", "-"))
    if first.text[0].islower():
        return moved if line.text.endswith(":") else full
    return moved and room < 1 and abs(first.box.x0 - block.box.x0) < 2
