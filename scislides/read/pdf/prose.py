"""Join blocks into paragraphs across columns, pages and floats, and cut them into sentences."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from scislides.paper import Section, Sentence, Span
from scislides.read.pdf import abstract
from scislides.read.pdf.asides import footnote_marks
from scislides.read.pdf.blocks import BULLET, ENUMERATOR, SENTENCE_END
from scislides.read.pdf.candidates import THEOREM, candidate_of
from scislides.read.pdf.glyphs import UNMAPPED
from scislides.read.pdf.hyphens import Hyphenator
from scislides.read.pdf.layout import Block, Kind, Line, Page, union
from scislides.read.pdf.scripts import cites_by_raising, spell
from scislides.read.pdf.style import Style
from scislides.text.sentences import sentence_ranges

MAX_SYMBOL_SHARE = 0.34  # of a sentence's words; more and it is flagged as maths
MAX_LABEL_WORDS = 10
_SYMBOLIC = re.compile(r"[=<>≤≥∈∑∏∫∂∇‖∥⊂⊆∪∩→←∀∃⟨⟩{}|^_√≈∼⊗⊕·+−]|^[^\w]*[α-ωΑ-Ω]|^[b-zB-HJ-Z][,.]?$|^\w\(")
_ENDS_PROOF = re.compile(r"\s*[□∎■▪⊓⊔]+$")
_COPYRIGHT = re.compile(r"\s*(©|c ?⃝|Copyright ©?|& ?(?=\d{4}))\s*(\d{4}|The Author).*$")
_STATEMENT = re.compile(
    r"(?i:theorem|lemma|corollary|proposition|definition|remark|claim|assumption|property|example|observation)"
    r" [A-Z]?[\d.]*\d\.?( [(\[][^()]{1,80}[)\]])?[.:]? (?=[A-Z])|(?i:proof)[.:] "
)
MIN_OPEN_WORDS = 5  # shorter text without a full stop is a label, not a sentence


@dataclass
class Paragraph:
    section: int | None
    rows: list[tuple[Block, Line]] = field(default_factory=list)
    is_item: bool = False
    equations: list[Block] = field(default_factory=list)  # the display that comes next
    after_equation: bool = False


class Writer:
    """Spells lines as one string, using what the whole paper shows about hyphens and raised numbers."""

    def __init__(self, pages: list[Page]) -> None:
        lines = [line for page in pages for block in page.blocks for line in block.lines]
        self._hyphenator = Hyphenator(line.text for line in lines)
        self._marks = {page.number: footnote_marks(page) for page in pages}
        self._cites = cites_by_raising(lines, sum(map(len, self._marks.values())))

    def write(self, rows: list[tuple[Block, Line]]) -> tuple[str, list[int]]:
        """The text, and the offset at which each row starts."""
        parts = [spell(line, self._marks[block.page], self._cites) for block, line in rows]
        text, starts = "", []
        for part, following in zip(parts, [*parts[1:], ""], strict=True):
            starts.append(len(text))
            if part:
                text += (self._hyphenator.join(part, following) if following else part + " ").replace(
                    "\xad", ""
                )
        return text.rstrip(), starts

    def text_of(self, block: Block) -> str:
        return self.write([(block, line) for line in block.lines])[0]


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
    return bool(abstract.LABEL.fullmatch(block.text) or abstract.PART.fullmatch(block.text))


def _without_label(block: Block, style: Style) -> list[Line]:
    """Drop a paragraph's own small heading, such as "Data sets." or "Lemma 2."."""
    lead = candidate_of(block, style)
    if not lead or not lead.stands_out or len(lead.title.split()) > MAX_LABEL_WORDS:
        return block.lines
    if not lead.rest:
        return block.lines if lead.stop == "." and len(lead.title.split()) > 5 or lead.number else []
    opening = lead.rest[0].text[:1]
    apart = lead.stop == "." or (lead.look.font.bold and not lead.stop and opening.isupper())
    return lead.rest if apart or THEOREM.match(lead.title + lead.stop) and opening.isupper() else block.lines


def _add(paragraphs: list[Paragraph], block: Block, lines: list[Line], section: int | None) -> None:
    if not lines:
        return
    last = paragraphs[-1] if paragraphs and paragraphs[-1].section == section else None
    is_item = bool(BULLET.match(block.text) or ENUMERATOR.match(block.text))
    if last is None or last.equations or lines is not block.lines or not _carries_on(last, block, is_item):
        last = Paragraph(section, is_item=is_item, after_equation=bool(last and last.equations))
        paragraphs.append(last)
    last.rows += [(block, line) for line in lines]


def _carries_on(paragraph: Paragraph, block: Block, is_item: bool) -> bool:
    above, line = paragraph.rows[-1]
    first = block.lines[0]
    moved = (
        above.page != block.page or above.column != block.column or block.box.y0 - line.box.y1 > 3 * line.size
    )
    full = above.column.x1 - line.box.x1 < (0.55 * len(first.text.split()[0]) + 2.5) * line.size or (
        len(above.lines) > 1 and above.box.x1 - line.box.x1 < line.size
    )
    if is_item:
        return (
            moved
            and full
            and line.text[-1].isalpha()
            and not BULLET.match(first.text)
            and not paragraph.is_item
        )
    if first.text[0].islower():
        return (
            not SENTENCE_END.search(line.text)
            or (full and line.text[-1] != ":")
            or line.text[-1] == ":"
            and moved
        )
    if SENTENCE_END.search(line.text):
        return (
            moved
            and full
            and abs(first.box.x0 - block.box.x0) < 2
            and above.column.x1 - line.box.x1 < line.size
        )
    return full or line.text.endswith((",", "-"))


def cut_sentences(paragraph: Paragraph, number: int, writer: Writer, pages: list[Page]) -> list[Sentence]:
    text, starts = writer.write(paragraph.rows)
    skip = _opening_to_skip(text, paragraph)
    text = _ENDS_PROOF.sub("", text)
    if paragraph.rows[0][0].kind == Kind.ABSTRACT:
        text = _COPYRIGHT.sub("", text)
    sentences: list[Sentence] = []
    ranges = [(skip + start, skip + end) for start, end in sentence_ranges(text[skip:])]
    for start, end in ranges:
        if paragraph.rows[0][0].kind == Kind.ABSTRACT and (part := abstract.PART.match(text, start, end)):
            start = part.end()
        words = text[start:end]
        if not _is_sentence(words, paragraph.is_item):
            continue
        rows = [
            row
            for row, at, to in zip(paragraph.rows, starts, [*starts[1:], len(text)], strict=True)
            if at < end and to > start
        ]
        sentence: Sentence = {
            "text": words,
            "section": paragraph.section,
            "paragraph": number,
            "spans": _spans(rows, pages),
        }
        cut_short = bool(paragraph.equations) and end == len(text) and not words.endswith(".")
        resumed = paragraph.after_equation and start == skip and not words[0].isupper()
        if flags := _flags(words, cut_short or resumed, paragraph.is_item):
            sentence["flags"] = flags
        sentences.append(sentence)
    return sentences


def _opening_to_skip(text: str, paragraph: Paragraph) -> int:
    if paragraph.rows[0][0].kind == Kind.ABSTRACT and (label := abstract.LABEL.match(text)):
        return label.end()
    marker = (BULLET.match(text) or ENUMERATOR.match(text)) if paragraph.is_item else _STATEMENT.match(text)
    return marker.end() if marker else 0


def _spans(rows: list[tuple[Block, Line]], pages: list[Page]) -> list[Span]:
    return [
        {"page": block.page, "box": pages[block.page - 1].displayed(union(line.box for _, line in group))}
        for block, group in groupby(rows, key=lambda row: row[0])
    ]


def _flags(text: str, needs_equation: bool, is_item: bool) -> list[str]:
    words = text.split()
    symbolic = sum(bool(_SYMBOLIC.search(word)) for word in words)
    found = {
        "maths": needs_equation or symbolic > MAX_SYMBOL_SHARE * len(words),
        "garbled": UNMAPPED in text,
        "item": is_item,
    }
    return [flag for flag, applies in found.items() if applies]


def _is_sentence(text: str, is_item: bool) -> bool:
    if not re.search(r"[^\W\d_]{2}", text):
        return False
    words = len(text.split())
    if THEOREM.match(text) and words < 4:
        return False
    return (
        is_item
        or words >= MIN_OPEN_WORDS
        or bool(SENTENCE_END.search(text))
        or not text.isascii()
        and len(text) > 20
    )
