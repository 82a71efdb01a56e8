"""Join fragments into lines. Distances are in ems of the text concerned."""

import re
from collections import defaultdict
from itertools import pairwise

from scislides.read.pdf.extract import WORD_SPACE, RawPage
from scislides.read.pdf.glyphs import compose_accents
from scislides.read.pdf.layout import Box, Font, Line, Page, Run

ASCENT, DESCENT = 0.78, 0.22  # fonts' own figures are unreliable
WIDE_GAP = 1.3  # a cell boundary, or a very loose justified line
CELL_GAP = 1.0  # the least between the cells of a table
LABEL_GAP = 4.0  # between a heading's number or a bullet and its text
LOOSE_GAP = 6.0  # the widest space in a justified line
SCRIPT_SHIFT = 0.62  # the farthest that a script strays from its line's baseline
BACKTRACK = 5.0  # a subscript under a superscript, or a denominator, starts left of the line's end
SCRIPT_SIZE = 0.88
LOOK_BACK = 3  # lines; the limits of a sum come between two halves of a line
DROP_CAP = 1.9
_LABEL = re.compile(r"\(?([A-Z]?[\d.]{1,8}|[IVXivx]{1,5}|[A-Za-z])[.):]?|\[\w{1,4}\]|[^\w\s]")
_OPENS_CAPTION = re.compile(r"(Fig(ure|\.)|Table) ?\d+[.:]")
_WORD = re.compile(r"[^\W\d_]{2}")
_NUMBERED = re.compile(r"\d{1,2}(\.\d{1,2})*\.?\s+[A-Z]")
STRAY_GAP = 0.5
ROW = 6.0  # points; lines are filed by baseline in rows this high
_SENTENCE_END = re.compile(
    r"[.?!:][\"'”’)\]]*(\s?\[[\d,–\- ]+\]|[\d,–*†‡]{1,12}|\([^()]*\d{4}[a-z]?\))?\s*[□∎■]?$"
)


def build_page(raw: RawPage, fragments: list[Line]) -> Page:
    lines = _join_loose(_join_strays(_join_near(_attach_drop_caps(_drop_overprints(fragments)))))
    tilted = [make_line(runs) for runs, _ in raw.tilted]
    for line, (_, box) in zip(tilted, raw.tilted, strict=True):
        line.box = box
    return Page(
        raw.number, raw.width, raw.height, raw.turn, lines, tilted, raw.graphics, raw.pictures, raw.scanned
    )


def make_line(runs: list[Run]) -> Line:
    if len(runs) == 1 and not runs[0].depth:
        run = runs[0]
        run.script = 0
        box = Box(run.x0, run.base - ASCENT * run.size, run.x1, run.base + DESCENT * run.size)
        return Line(runs, tidy(run.text), box, run.base, run.size, run.font, True)
    main = _main_run(runs)
    letters: dict[Font, int] = {}
    for run in runs:
        run.script = script_of(run, main)
        if not run.script and not run.font.maths and _WORD.search(run.text):
            letters[run.font] = letters.get(run.font, 0) + len(run.text)
    font = max(letters, key=letters.__getitem__, default=main.font)
    box = Box(
        min([run.x0 for run in runs]),
        min([run.base if run.depth else run.base - ASCENT * run.size for run in runs]),
        max([run.x1 for run in runs]),
        max([run.base + (run.depth or DESCENT * run.size) for run in runs]),
    )
    base = box.middle + 0.25 * main.size if main.depth else main.base
    return Line(runs, tidy("".join([run.text for run in runs])), box, base, main.size, font, len(letters) < 2)


def script_of(small: Run, main: Run) -> int:
    if small.size >= SCRIPT_SIZE * main.size or small.depth or small.text.strip() in "•▪":
        return 0
    shift = (main.base - small.base) / main.size
    return 1 if shift > 0.15 else -1 if shift < -0.07 else 0


def tidy(text: str) -> str:
    if "  " in text:
        text = re.sub(" +", " ", text)
    return compose_accents(text).strip()


def _main_run(runs: list[Run]) -> Run:
    """The run that sets the line's size and baseline: the longest that is not a script or a small capital."""
    level = [run for run in runs if not run.depth] or runs
    longest = max(level, key=lambda run: len(run.text))
    if len(longest.text) > 12 and not longest.text.isupper():
        return longest
    largest = max(run.size for run in level if run.size < DROP_CAP * longest.size or run is longest)
    return max(
        (run for run in level if SCRIPT_SIZE * largest <= run.size <= largest), key=lambda run: len(run.text)
    )


def _drop_overprints(fragments: list[Line]) -> list[Line]:
    """Some programs make bold or a shadow by printing the text twice."""
    kept = []
    seen: dict[str, Line] = {}
    for line in fragments:
        twin = seen.get(line.text)
        if not twin or abs(twin.box.x0 - line.box.x0) > 1 or abs(twin.base - line.base) > 1:
            kept.append(line)
            seen[line.text] = line
    return kept


def _attach_drop_caps(fragments: list[Line]) -> list[Line]:
    for cap in [line for line in fragments if len(line.text) == 1 and line.text.isupper() and line.size > 16]:
        beside = [
            line
            for line in fragments
            if cap.size > DROP_CAP * line.size
            and -line.size < line.box.x0 - cap.box.x1 < line.size
            and cap.box.y0 < line.base < cap.base + line.size / 2
        ]
        if len(beside) >= 2:
            first = min(beside, key=lambda line: line.base)
            opening = first.runs[0]
            opening.text = cap.text + _lower_opening(opening.text.lstrip())
            for line in beside:
                line.runs[0].x0 = cap.box.x0
            moved = {id(line) for line in beside}
            fragments = [make_line(f.runs) if id(f) in moved else f for f in fragments if f is not cap]
    return fragments


def _lower_opening(rest: str) -> str:
    """The words after a drop cap are often set in capitals: "I" and "N THIS paper"."""
    capitals = re.match(r"[A-Z]+\b( [A-Z]+\b)?", rest)
    return capitals[0].lower() + rest[capitals.end() :] if capitals else rest


def _join_near(fragments: list[Line]) -> list[Line]:
    lines: list[Line] = []
    for fragment in fragments:
        reach = 1.1 * fragment.size  # a quick first test, as most fragments start a line
        for index in range(len(lines) - 1, max(len(lines) - 1 - LOOK_BACK, -1), -1):
            line = lines[index]
            if -reach < line.base - fragment.base < reach and _continues(line, fragment):
                lines[index] = joined(line, fragment)
                break
        else:
            lines.append(fragment)
    return lines


def _continues(line: Line, fragment: Line) -> bool:
    em = max(line.size, fragment.size, 1)
    shift = abs(fragment.base - line.base) / em
    if shift > SCRIPT_SHIFT:
        return False
    gap = (fragment.box.x0 - line.box.x1) / em
    if gap < -BACKTRACK or fragment.box.x0 < line.box.x0 - 1:
        return False
    if gap > STRAY_GAP and _OPENS_CAPTION.match(fragment.text) and _OPENS_CAPTION.match(line.text):
        return False
    if (shift > 0.25 or line.size < 0.75 * em) and min(len(line.text), len(fragment.text)) > 8 and gap > 0.6:
        return False  # neighbouring columns
    if gap < WIDE_GAP or shift > 0.2:
        return gap < WIDE_GAP
    if gap < LOOSE_GAP and line.font.bold and line.font == fragment.font and _NUMBERED.match(line.text):
        return not _NUMBERED.match(fragment.text)  # Word justifies headings too
    return gap < LABEL_GAP and bool(_LABEL.fullmatch(line.text))


def _join_strays(lines: list[Line]) -> list[Line]:
    """Some programs draw a line's italics or superscripts after the rest of the paragraph."""
    ends: dict[int, list[int]] = defaultdict(list)
    slots: dict[int, Line] = dict(enumerate(lines))
    for index in sorted(slots, key=lambda index: lines[index].box.x0):
        line = slots[index]
        row = round(line.base / ROW)
        near = (other for step in (0, 1, -1) for other in ends[row + step])
        left = next((other for other in near if other in slots and _touches(slots[other], line)), None)
        if left is not None:
            line = joined(slots.pop(left), slots.pop(index))
            index = min(left, index)
            slots[index] = line
        ends[round(line.base / ROW)].append(index)
    return [slots[index] for index in sorted(slots)]


def _touches(left: Line, right: Line) -> bool:
    em = max(left.size, right.size)
    if left is right or not -0.3 * em < right.box.x0 - left.box.x1 < STRAY_GAP * em:
        return False
    smaller = min(left, right, key=lambda line: line.size)
    raised = smaller.size < SCRIPT_SIZE * em and " " not in smaller.text
    alike = raised or smaller.size > 0.75 * em
    return alike and abs(left.base - right.base) < (0.5 if raised else 0.1) * em


def _join_loose(lines: list[Line]) -> list[Line]:
    """Close wide gaps in justified lines: the line above or below runs across them."""
    result: list[Line] = []
    for index, line in enumerate(lines):
        last = result[-1] if result else None
        if (
            last
            and abs(last.base - line.base) < 0.2 * line.size
            and 0 < line.box.x0 - last.box.x1 < LOOSE_GAP * line.size
            and any(_bridges(other, last, line) for other in (*result[-2:-1], *lines[index + 1 : index + 7]))
        ):
            result[-1] = joined(last, line)
        else:
            result.append(line)
    return result


def _bridges(other: Line, left: Line, right: Line) -> bool:
    return (
        other.box.x0 < left.box.x1
        and right.box.x0 < other.box.x1
        and abs(other.base - left.base) < 2.5 * left.size
        and abs(other.size - right.size) < 0.5
        and "\t" not in other.text
    )


def joined(line: Line, fragment: Line) -> Line:
    last = line.runs[-1]
    gap = (fragment.box.x0 - line.box.x1) / max(line.size, fragment.size, 1)
    if gap > WIDE_GAP:
        last.text = last.text.rstrip() + "\t"
    elif gap > WORD_SPACE:
        last.text += " "
    first, *rest = fragment.runs
    if gap <= CELL_GAP and last.is_continued_by(first.font, first.size, first.base):
        last.text += first.text
        last.x1 = max(last.x1, first.x1)
        return make_line(line.runs + rest)
    return make_line(line.runs + fragment.runs)


def count_cells(line: Line) -> int:
    return 1 + sum(after.x0 - run.x1 > CELL_GAP * line.size for run, after in pairwise(line.runs))


def ends_sentence(text: str) -> bool:
    return not text[-1:].isalpha() and _SENTENCE_END.search(text, max(len(text) - 120, 0)) is not None
