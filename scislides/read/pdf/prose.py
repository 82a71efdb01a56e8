"""Spell out paragraphs and cut them into sentences, each with its place on the page."""

import re
from itertools import groupby

from scislides.paper import Sentence, Span
from scislides.read.parts import PART
from scislides.read.pdf import abstract
from scislides.read.pdf.asides import footnote_marks
from scislides.read.pdf.blocks import list_mark
from scislides.read.pdf.candidates import THEOREM
from scislides.read.pdf.glyphs import UNMAPPED, mend_quotes
from scislides.read.pdf.layout import Block, Kind, Line, Page, union
from scislides.read.pdf.lines import ends_sentence
from scislides.read.pdf.paragraphs import Paragraph
from scislides.read.pdf.scripts import cites_by_raising, spell
from scislides.read.pdf.style import Style
from scislides.text.labels import SUPPOSITION
from scislides.text.sentences import lower_case_name, sentence_ranges
from scislides.text.statistics import without_statistics

MAX_SYMBOL_SHARE = 0.34  # of a sentence's words; more and it is flagged as maths
_SYMBOLIC = re.compile(
    r"[=<>≤≥∈∑∏∫∂∇‖∥⊂⊆∪∩→←∀∃⟨⟩{}|^√≈∼⊗⊕·+−]|^[^\w]*[α-ωΑ-Ω]|^[b-zB-HJ-Z][,.]?$|^\w\("
    r"|(?<![A-Za-z]{3})_|_(?![A-Za-z]{2})"  # an index, but not a name such as "batch_size"
)
_ENDS_PROOF = re.compile(r"\s*[□∎■▪⊓⊔]+$")
_COPYRIGHT = re.compile(r"\s*(©|c ?⃝|Copyright ©?|& ?(?=\d{4}))\s*(\d{4}|The Author).*$")
_STATEMENT = re.compile(
    r"(?i:theorem|lemma|corollary|proposition|definition|remark|claim|property|example|observation)"
    r" [A-Z]?[\d.]*\d\.?( [(\[][^()]{1,80}[)\]])?[.:]? (?=[A-Z])|(?i:proof)[.:] "
)
MIN_OPEN_WORDS = 5  # shorter text without a full stop is a label, not a sentence
_CITED_AFTER_STOP = re.compile(r"(?<!\bal)([.?!])\s?(\[[\d,–\- \[\]]+\]|\([A-Z][^()]+\d{4}[a-z]?\))$")


class Writer:
    """Spells lines as one string, using what the whole paper shows about hyphens and raised numbers."""

    def __init__(self, pages: list[Page], style: Style) -> None:
        lines = [line for page in pages for block in page.blocks for line in block.lines]
        self._hyphenator = style.hyphenator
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
        return mend_quotes(text.rstrip()), starts

    def text_of(self, block: Block) -> str:
        return self.write([(block, line) for line in block.lines])[0]


def cut_sentences(
    paragraph: Paragraph, number: int, writer: Writer, pages: list[Page], title: str
) -> list[Sentence]:
    text, starts = writer.write(paragraph.rows)
    ends = [*starts[1:], len(text)]
    ranges = _ranges(text, paragraph, lower_case_name(title))
    sentences: list[Sentence] = []
    for start, end in ranges:
        words = _CITED_AFTER_STOP.sub(r" \2\1", text[start:end])
        if not _is_sentence(words, paragraph.is_item):
            continue
        rows = [
            row for row, at, to in zip(paragraph.rows, starts, ends, strict=True) if at < end and to > start
        ]
        cut_short = bool(paragraph.equations) and end == ranges[-1][1] and not words.endswith(".")
        resumed = paragraph.after_equation and start == ranges[0][0] and not words[0].isupper()
        applies = {
            "maths": cut_short or resumed or _is_symbolic(words),
            "garbled": UNMAPPED in words
            or any(_has_holes(line, pages[block.page - 1]) for block, line in rows),
            "item": paragraph.is_item,
        }
        sentences.append(
            {"text": words, "section": paragraph.section, "paragraph": number, "spans": _spans(rows, pages)}
        )
        if any(applies.values()):
            sentences[-1]["flags"] = [flag for flag in applies if applies[flag]]
    return sentences


def _ranges(text: str, paragraph: Paragraph, name: str) -> list[tuple[int, int]]:
    """Where the sentences lie, without labels and list markers before them or a notice after."""
    in_abstract = paragraph.rows[0][0].kind == Kind.ABSTRACT
    if paragraph.is_item:
        opening = list_mark(text)
    else:
        opening = (abstract.LABEL if in_abstract else _STATEMENT).match(text)
    closing = (_COPYRIGHT if in_abstract else _ENDS_PROOF).search(text)
    skip = opening.end() if opening else 0
    ranges = []
    for start, end in sentence_ranges(text[skip : closing.start() if closing else None], name):
        part = PART.match(text, skip + start, skip + end) if in_abstract else None
        ranges.append((part.end() if part else skip + start, skip + end))
    return ranges


def _is_symbolic(text: str) -> bool:
    words = without_statistics(text).split()
    symbolic = sum(
        not (len(word) > 1 and word.isascii() and word.isalpha()) and bool(_SYMBOLIC.search(word))
        for word in words
    )
    return symbolic > MAX_SYMBOL_SHARE * len(words)


def _has_holes(line: Line, page: Page) -> bool:
    """Whether formulas in this line are pictures, as in older journals."""
    box = line.box
    return any(
        box.y0 < picture.middle < box.y1
        and box.x0 < picture.x0 < box.x1 + line.size
        and picture.height < 2 * line.size
        for picture in page.pictures
    )


def _spans(rows: list[tuple[Block, Line]], pages: list[Page]) -> list[Span]:
    return [
        {"page": block.page, "box": pages[block.page - 1].displayed(union(line.box for _, line in group))}
        for block, group in groupby(rows, key=lambda row: row[0])
    ]


def _is_sentence(text: str, is_item: bool) -> bool:
    words = len(text.split())
    is_bare_label = THEOREM.match(text) and words < 4 and not SUPPOSITION.match(text)
    if not re.search(r"[^\W\d_]{2}", text) or is_bare_label:
        return False
    unspaced = len(text) > 20 and max(text) > "\u2e80"  # Chinese or Japanese
    return is_item or words >= MIN_OPEN_WORDS or ends_sentence(text) or unspaced
