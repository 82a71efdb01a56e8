"""Describe the words that open each block, if they stand out as a heading's would."""

import re
from collections import Counter
from copy import copy
from dataclasses import dataclass, replace
from typing import NamedTuple

from scislides.read.pdf.layout import Block, Font, Line, Run
from scislides.read.pdf.lines import make_line
from scislides.read.pdf.style import Style
from scislides.read.pdf.title import join_lines

MAX_LINES = 4
MAX_CHARACTERS = 220
_NUMBER = re.compile(
    r"(?P<word>(?i:chapter|section|appendix|part))\s+"
    r"(?P<named>[A-Z]\b(?:\.\d+)*|\d{1,2}(?:\.\d+)*|[IVX]+\b)\s*[.:—–-]?\s*"
    r"|§?\s?(?P<dotted>(?:[A-Z]\.?|\d{1,2}\.)\d{1,2}(?:\.\d{1,2}){0,3})(?:\.\s*|\s+|(?=[A-Z][a-z]))"
    r"|§?\s?(?P<arabic>\d{1,2})(?:\.\s*|\s+(?:\|\s+)?)"
    r"|(?P<roman>[IVX]{1,5})(?:\.\s*|\s+(?=[A-Z]))"
    r"|(?P<letter>[A-Z])(?:\.\s+|\s+(?=[A-Z\d]))"
    r"|(?P<bracket>\(?(?:\d|[a-z]|[ivx]{2,4})\))\s+"
)
THEOREM = re.compile(
    r"(?i)(theorem|lemma|corollary|proposition|definition|remark|example|claim|assumption|conjecture"
    r"|observation|property|fact|case|step|problem|algorithm|table|figure|fig\.|exercise|hypothesis"
    r"|question|condition)s?\s*(\d|[A-Z]\.?\d|[IVX]+\b|\(|[.:]\s*$)"
    r"|proof( sketch| of .{0,30}\.)?[.:]?$|(input|output|require|ensure)s?:"
)
_WORD = re.compile(r"[^\W\d_]{2}")
WELL_KNOWN = re.compile(
    r"(?i)introduction|background|(materials? and )?methods?|results?( and discussion)?|discussions?"
    r"|conclusions?|related work|references|acknowledge?ments?"
)
_PROSE_WORD = re.compile(r"[^\W\d_A-Z]{2}|[A-Z][a-z]|[A-Z]{4}")  # not a symbol such as "CN"
_BARE_APPENDIX = re.compile(r"(?i)appendix(?:\s*[.:—–]\s*|\s+(?![a-z]\b|[ivx]+\b|\d))(?=\w)")


class Look(NamedTuple):
    size: float
    capitals: bool
    font: Font

    def is_like(self, other: "Look") -> bool:
        """OCR varies the size, and a bold heading that is an acronym is all capitals."""
        alike = self.font == other.font and abs(self.size - other.size) <= 0.5
        return alike and (self.capitals == other.capitals or self.font.bold)


@dataclass(eq=False)
class Candidate:
    block: Block
    lines: list[Line]  # the heading's own
    rest: list[Line]  # the text that runs on from it
    run_in: bool  # whether that text starts on the same line
    title: str
    stop: str  # the full stop or colon that ends it
    look: Look
    stands_out: bool
    number: str
    scheme: str  # dotted, arabic, roman, letter or bracket; empty without a number
    word: str  # "appendix" or "chapter", if one comes before the number
    dotted: bool  # whether a full stop follows the number: "A. Method", not "A Method"
    second_half: Block | None = None

    @property
    def may_lack_number(self) -> bool:
        return not self.number or (self.number in ("A", "I") and not self.dotted and not self.word)


def candidate_of(block: Block, style: Style) -> Candidate | None:
    lines, rest, run_in = _lead(block, style)
    if not lines or len(lines) > MAX_LINES:
        return None
    text = join_lines(lines, style)
    if len(text) > MAX_CHARACTERS or text.endswith((",", ";")):
        return None
    word, number, scheme, title = _parts(text)
    if not word and not (_WORD.search(title) and _opens_like_title(title, bool(number))):
        return None
    look = _look(lines, title)
    return Candidate(
        block,
        lines,
        rest,
        run_in,
        title=title.rstrip(".:—–- "),
        stop=title[-1] if title.endswith((".", ":")) else "",
        look=look,
        stands_out=look.font != style.font or style.is_large(look.size) or look.capitals,
        number=number,
        scheme=scheme,
        word=word,
        dotted=text.startswith(f"{number}."),
    )


def _parts(text: str) -> tuple[str, str, str, str]:
    """A heading's opening word, its number, the scheme of that number, and its title."""
    if bare := _BARE_APPENDIX.match(text):
        return "appendix", "", "", text[bare.end() :]
    match = _NUMBER.match(text)
    if not match or not match.lastgroup:
        return "", "", "", text
    scheme, number = match.lastgroup, match[match.lastgroup].strip("()")
    if scheme == "named":
        scheme = "dotted" if "." in number else "arabic" if number.isdigit() else "letter"
    return (match["word"] or "").lower(), number, scheme, text[match.end() :]


def _opens_like_title(title: str, numbered: bool) -> bool:
    first = title.split()[0]
    if title[0].isupper() or title[0] in "“\"‘'":
        return True
    return (numbered and title[0].isalnum()) or bool(re.match(r"[a-z]+[A-Z]|\w-\w|\d+[A-Z]", first))


def _lead(block: Block, style: Style) -> tuple[list[Line], list[Line], bool]:
    """Split a block where its opening type gives way to the body's. A short block is all lead."""
    lines = block.lines
    short = len(lines) <= MAX_LINES and len(block.text) <= MAX_CHARACTERS
    if short and block.text.isupper():
        return lines, [], False
    words = [run for run in lines[0].runs if not run.font.maths and not run.script and _WORD.search(run.text)]
    model = next((run for run in words if _PROSE_WORD.search(run.text) or not _is_body(run, style)), None)
    if model is None or _is_body(model, style):
        return (lines if short and len(lines) <= 2 else []), [], False
    for row, line in enumerate(lines[: MAX_LINES + 1]):
        for index, run in enumerate(line.runs):
            if _is_word(run) and _ends_lead(run, model, line.runs[index - 1] if index else None, style):
                if index == 0:
                    return lines[:row], lines[row:], False
                head, tail = _cut(line, index, model)
                return [*lines[:row], head], [tail, *lines[row + 1 :]], True
    return lines, [], False


def _cut(line: Line, first_word: int, model: Run) -> tuple[Line, Line]:
    """Cut after the lead's stop, in whichever font that is, or else after the last run in its type."""
    own = [index for index in range(first_word) if line.runs[index].font == model.font]
    index = own[-1] + 1 if own else first_word
    runs = [copy(run) for run in line.runs]
    if not runs[index - 1].text.rstrip().endswith((".", ":")):
        for at in range(index, first_word + 1):
            if stop := re.match(r"[^\w.:]*\w{0,2}\)?[.:](\s*—\s*|[–-]+|\s+|$)", runs[at].text):
                if stop.end() < len(runs[at].text):
                    runs.insert(at + 1, replace(runs[at], text=runs[at].text[stop.end() :]))
                    runs[at].text, runs[at].x1 = stop[0], runs[at].x0 + runs[at].size / 2
                index = at + 1
                break
    index = min(index, len(runs) - 1)
    return make_line(runs[:index]), make_line(runs[index:])


def _is_word(run: Run) -> bool:
    return not run.font.maths and not run.script and bool(_PROSE_WORD.search(run.text))


def _is_body(run: Run, style: Style) -> bool:
    return run.font == style.font and style.is_body_size(run.size)


def _ends_lead(run: Run, model: Run, before: Run | None, style: Style) -> bool:
    """Whether the text starts with this run. Italics and typewriter may be part of a bold heading."""
    if run.font == model.font:
        return _is_body(run, style) and not run.text.isupper()
    if style.is_large(run.size):
        return False
    closed = before is not None and before.text.rstrip().endswith((".", ":"))
    upright = not (run.font.italic or run.font.mono)
    return run.font == style.font or (model.font.bold and not run.font.bold and (closed or upright))


def _look(lines: list[Line], title: str) -> Look:
    runs = [run for line in lines for run in line.runs if not run.script and not run.font.maths] or lines[
        0
    ].runs
    fonts: Counter[Font] = Counter()
    for run in runs:
        fonts[run.font] += sum(map(str.isalpha, run.text)) * (1 if run.font.italic else 4)
    font = fonts.most_common(1)[0][0]
    size = max(run.size for run in runs if run.font == font)
    capitals = sum(map(str.isupper, title)) > max(3, 0.8 * sum(map(str.isalpha, title)))
    return Look(round(2 * size) / 2, capitals, font)
