"""Read a paper in plain text: typed, hard-wrapped, or copied out of a PDF."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, starmap
from statistics import median

from scislides.paper import Paper
from scislides.read.draft import Draft, is_caption, opens_body, split_number
from scislides.read.front import author_names, read_front
from scislides.text.hyphens import Hyphenator

MAX_HEADING_WORDS = 12
MIN_NUMBERED_HEADINGS = 4
MAX_WRAPPED_WIDTH = 135  # characters; where typical lines are longer, each is a paragraph
SHORT_LINE = 0.5  # of the next line; wrapping leaves none so short
FULL_LINE = 0.7  # of the typical width; a sentence that ends on a shorter line ends its paragraph

_BULLET = re.compile(r"(?:[-*+–]\s|[•◦▪‣·●○■►▶➢✓])\s*")
_ENUMERATOR = re.compile(r"\(?(?:\d{1,2}|[a-z])\)\s+|\d{1,2}\.\s+")
_NOISE = re.compile(r"(?:page )?\d{1,4}(?: of \d+)?|[-=_*~ ]{3,}", re.I)  # page numbers and rules
_LONE_NUMBER = re.compile(  # pdftotext parts a heading from its number
    r"^(\d{1,2}(?:\.\d{1,2})*)\.?\n\n(?=[A-Z][^\n.]{2,60}\n(?:\n|[A-Z]))", re.M
)
_STOP = re.compile(r"[.?!:][\"”’)\]]*$")
_USUAL_HEADING = re.compile(
    r"abstract|summary|introduction|background|related work|(materials and )?methods?|methodology"
    r"|experiments?|evaluation|results( and discussion)?|discussion|conclusions?( and future work)?"
    r"|limitations|acknowledge?ments?|funding|references|bibliography|appendix( [A-Z]\b.*)?",
    re.I,
)
# Punctuation of prose, a formula, an address, or no word of three letters.
_NOT_A_HEADING = re.compile(r"[.,;:]$|\. |[=@]|^(?!.*[^\W\d]{3})")


@dataclass
class _Block:
    kind: str  # heading, paragraph or item
    lines: list[str]


def read_plain(text: str) -> Paper:
    text = _LONE_NUMBER.sub(r"\1 ", text)
    blocks = _drop_labels(list(_blocks([" ".join(line.split()) for line in text.split("\n")])))
    hyphenator = Hyphenator(line for block in blocks for line in block.lines)
    draft = Draft()
    start = next((index for index, block in enumerate(blocks) if block.kind != "paragraph"), len(blocks))
    headings_follow = any(block.kind == "heading" for block in blocks)
    front = [block.lines for block in blocks[:start]]
    for lines in read_front(draft, front, text, headings_follow=headings_follow):
        draft.add_paragraph(_unwrap(lines, hyphenator))
    for block in blocks[start:]:
        if block.kind == "heading":
            draft.add_heading(block.lines[0])
        else:
            draft.add_paragraph(_unwrap(block.lines, hyphenator), item=block.kind == "item")
    return draft.finish()


def _blocks(lines: list[str]) -> Iterator[_Block]:
    lines = ["" if _NOISE.fullmatch(line) else line for line in lines]
    width = median([len(line) for line in lines if len(line.split()) > MAX_HEADING_WORDS / 2] or [0])
    block = None
    in_body = False
    for index, line in enumerate(lines):
        if not line:
            continue
        spaced = index == 0 or not lines[index - 1]
        alone = spaced and not any(lines[index + 1 : index + 2])
        last = block.lines[-1] if block and block.kind != "heading" else ""
        may_break = spaced or not last or not in_body or _STOP.search(last) is not None
        runs_on = any(following[:1].islower() for following in lines[index + 1 : index + 2])
        if may_break and not runs_on and _is_heading(line, alone=alone, in_body=in_body):
            new = _Block("heading", [line])
        elif marker := _BULLET.match(line) or (_ENUMERATOR.match(line) if may_break and in_body else None):
            new = _Block("item", [line[marker.end() :]])
        elif block and last and _continues(last, line, spaced=spaced, width=width):
            block.lines.append(line)
            continue
        else:
            new = _Block("paragraph", [line])
        if block:
            yield block
        block = new
        in_body = in_body or new.kind == "heading" or opens_body(line) or line.endswith(".")
    if block:
        yield block


def _drop_labels(blocks: list[_Block]) -> list[_Block]:
    """Table cells and labels in figures stand alone as headings do, but no prose follows them."""
    numbers = [split_number(block.lines[0])[0] for block in blocks if block.kind == "heading"]
    are_numbered = sum(map(bool, numbers)) >= MIN_NUMBERED_HEADINGS
    kept = []
    prose_follows = False
    for block in reversed(blocks):
        if block.kind != "heading":
            prose_follows = block.kind == "item" or any(map(_STOP.search, block.lines))
        elif not is_usual_heading(line := block.lines[0]):
            prose_follows = prose_follows and (split_number(line)[0] is not None or not are_numbered)
            if not prose_follows:
                continue
        kept.append(block)
    return kept[::-1]


def is_usual_heading(line: str) -> bool:
    """Whether the line is one of the headings that most papers have, numbered or not."""
    title = split_number(line)[1]
    return title[:1].isupper() and _USUAL_HEADING.fullmatch(title.rstrip(":")) is not None


def _is_heading(line: str, *, alone: bool, in_body: bool) -> bool:
    if is_usual_heading(line):
        return True
    number, title = split_number(line)
    if len(title.split()) > MAX_HEADING_WORDS or not title[0].isupper() or _NOT_A_HEADING.search(title):
        return False
    if is_caption(line) or opens_body(line):
        return False
    if not in_body:  # "1 Department of ..." and "A. Author" are front matter
        return number in ("1", "I") and alone and "," not in title
    if number and number.isalpha() and author_names(line) and "," in line:  # "A. Author, B. Author"
        return False
    return number is not None or alone or title.isupper()


def _continues(last: str, line: str, *, spaced: bool, width: float) -> bool:
    """Whether `line` goes on with the paragraph whose last line is `last`."""
    finished = _STOP.search(last) is not None
    if not finished and line[0].islower():
        return True  # even across a page break
    if line.endswith(".") and len(last) < SHORT_LINE * len(line) and not last.endswith(("-", ",")):
        return False  # a title, with no blank line under it
    if spaced or opens_body(line) or width > MAX_WRAPPED_WIDTH:
        return False
    return not finished or (len(last) >= FULL_LINE * width and not is_caption(line))


def _unwrap(lines: list[str], hyphenator: Hyphenator) -> str:
    return "".join([*starmap(hyphenator.join, pairwise(lines)), lines[-1]]).strip()
