"""Describe the words that open each block, if they stand out as a heading's would."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from scislides.read.pdf.layout import Block, Font, Line, Run
from scislides.read.pdf.lines import split_line
from scislides.read.pdf.style import Style
from scislides.read.pdf.title import join_lines

MAX_LINES = 4
MAX_CHARACTERS = 220
_NUMBER = re.compile(
    r"(?:(?P<word>(?i:chapter|section|appendix|part))\s+(?P<named>[A-Z]\b(?:\.\d+)*|\d{1,2}(?:\.\d+)*|[IVX]+\b)\s*[.:—–-]?\s*"
    r"|§?\s?(?P<dotted>(?:[A-Z]\.?|\d{1,2}\.)\d{1,2}(?:\.\d{1,2}){0,3})(?:\.\s*|\s+|(?=[A-Z][a-z]))"
    r"|§?\s?(?P<arabic>\d{1,2})(?:\.\s*|\s+(?:\|\s+)?)"
    r"|(?P<roman>[IVX]{1,5})(?:\.\s*|\s+(?=[A-Z]))"
    r"|(?P<letter>[A-Z])(?:\.\s+|\s+(?=[A-Z\d]))"
    r"|(?P<bracket>\(?(?:\d|[a-z]|[ivx]{2,4})\))\s+)"
)
THEOREM = re.compile(
    r"(?i)(theorem|lemma|corollary|proposition|definition|remark|example|claim|assumption|conjecture|observation"
    r"|property|fact|case|step|problem|algorithm|table|figure|fig\.|exercise|hypothesis|question|condition)s?"
    r"\s*(\d|[A-Z]\.?\d|[IVX]+\b|\(|[.:]\s*$)|proof( sketch| of .{0,30}\.)?[.:]?$|(input|output|require|ensure)s?:"
)
_WORD = re.compile(r"[^\W\d_]{2}")


class Look(NamedTuple):
    size: float
    capitals: bool
    font: Font


@dataclass(eq=False)
class Candidate:
    block: Block
    lines: list[Line]  # the heading's own
    rest: list[Line]  # the text that runs on from it
    title: str
    number: str
    scheme: str  # dotted, arabic, roman, letter, bracket, or empty for no number
    word: str  # "appendix" or "chapter", if one comes before the number
    look: Look
    stands_out: bool
    run_in: bool
    stop: str  # the full stop or colon that ends it
    dotted: bool  # whether a full stop follows the number: "A. Method", but "A Method"
    number_is_real: bool = False


def candidate_of(block: Block, style: Style) -> Candidate | None:
    lines, rest, run_in = _lead(block, style)
    if not lines or len(lines) > MAX_LINES:
        return None
    text = join_lines(lines)
    if len(text) > MAX_CHARACTERS or _is_contents_entry(lines) or text.endswith((",", ";")):
        return None
    match = _NUMBER.match(text)
    scheme = (match.lastgroup or "") if match else ""
    number = match[scheme].strip("()") if match else ""
    if scheme == "named":
        scheme = "dotted" if "." in number else "arabic" if number.isdigit() else "letter"
    title = text[match.end() :] if match else text
    word = (match["word"] or "").lower() if match else ""
    if not word and not (_WORD.search(title) and _opens_like_title(title, bool(number))):
        return None
    look = _look(lines, title)
    stands_out = look.font != style.font or style.is_large(look.size) or look.capitals
    stop = title[-1] if title.endswith((".", ":")) else ""
    return Candidate(
        block,
        lines,
        rest,
        title.rstrip(".:—– "),
        number,
        scheme,
        word,
        look,
        stands_out,
        run_in,
        stop,
        text[len(number) :].startswith("."),
    )


def _opens_like_title(title: str, numbered: bool) -> bool:
    first = title.split()[0]
    if title[0].isupper() or title[0] in "“\"‘'":
        return True
    return (numbered and title[0].isalnum()) or bool(re.match(r"[a-z]+[A-Z]|\w-\w|\d+[A-Z]", first))


def _is_contents_entry(lines: list[Line]) -> bool:
    return bool(re.search(r"[^\W\d]{2}.*\t\d+$", lines[-1].text))


def _lead(block: Block, style: Style) -> tuple[list[Line], list[Line], bool]:
    """Split a block where its opening type gives way to the body's. A short block is all lead."""
    lines = block.lines
    short = len(lines) <= MAX_LINES and len(block.text) <= MAX_CHARACTERS
    if short and block.text.isupper():
        return lines, [], False
    model = next((run for run in lines[0].runs if _is_word(run)), None)
    if model is None or _is_body(model, style):
        return (lines if short and len(lines) <= 2 else []), [], False
    for row, line in enumerate(lines[: MAX_LINES + 1]):
        for index, run in enumerate(line.runs):
            if _is_word(run) and _ends_lead(run, model, line.runs[index - 1] if index else None, style):
                if index == 0:
                    return lines[:row], lines[row:], False
                index -= _opens_sentence(line.runs[index - 1], model)
                head, tail = split_line(line, max(index, 1))
                return [*lines[:row], head], [*filter(None, [tail]), *lines[row + 1 :]], True
    return lines, [], False


def _is_word(run: Run) -> bool:
    return not run.font.maths and not run.script and bool(_WORD.search(run.text))


def _is_body(run: Run, style: Style) -> bool:
    return run.font == style.font and style.is_body_size(run.size)


def _ends_lead(run: Run, model: Run, before: Run | None, style: Style) -> bool:
    if run.font == model.font:
        return _is_body(run, style) and not run.text.isupper()
    if style.is_large(run.size):
        return False
    closed = before is not None and before.text.rstrip().endswith((".", ":"))
    return run.font == style.font or (
        model.font.bold and not run.font.bold and (closed or not run.font.italic and not run.font.mono)
    )


def _opens_sentence(run: Run, model: Run) -> bool:
    """Whether this short run before the first body word is already the text's: "A", or a symbol."""
    return run.font != model.font and run.text.strip() not in ".:" and not run.script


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
