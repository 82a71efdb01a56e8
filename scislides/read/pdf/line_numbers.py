"""Tell a manuscript's line numbers from its text."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from scislides.read.pdf.layout import Line, union
from scislides.read.pdf.lines import make_line

MIN_LINE_NUMBERS = 8  # on a page, unless they stand clear of all text
LONG_LINE = 20  # characters
PROSE_LINE = 40
NUMBERED_SHARE = 0.6  # of a page's long lines, for numbers that are set as part of them
DIGIT_WIDTH = 0.55  # ems
_OPENING_NUMBER = re.compile(r"\s*(\d{1,4})(\s+|$)")

Opening = tuple[Line, re.Match[str]]  # a line and the number that it opens with


def split_line_numbers(fragments: list[Line]) -> tuple[list[Line], list[Line]]:
    """Part a manuscript's text from its line numbers: a rising series in the margin."""
    fragments, detached = _detach_numbers(fragments)
    stacks: dict[tuple[str, int], list[Line]] = defaultdict(list)
    for line in fragments:
        if len(line.text) <= 4 and line.text.isdecimal():
            stacks["left", round(line.box.x0 / 12)].append(line)
            stacks["right", round(line.box.x1 / 12)].append(line)
    numbers: dict[int, Line] = {}
    for stack in stacks.values():
        if len(stack) >= 2 and _numbers_lines(sorted(stack, key=lambda line: line.base), fragments):
            numbers.update((id(line), line) for line in stack)
    return [line for line in fragments if id(line) not in numbers], [*numbers.values(), *detached]


def _numbers_lines(stack: list[Line], fragments: list[Line]) -> bool:
    steps = [int(b.text) - int(a.text) for a, b in pairwise(stack)]
    if sum(step in (1, 5) for step in steps) < 0.8 * len(steps):
        return False
    strip = union(line.box for line in stack)
    text = [line.box for line in fragments if len(line.text) > LONG_LINE]
    outside = all(box.x0 > strip.x1 for box in text) or all(box.x1 < strip.x0 for box in text)
    crossed = sum(box.x0 < strip.centre < box.x1 for box in text)
    headings = any(line.font.bold and line.size > 9 for line in stack)
    if len(stack) >= MIN_LINE_NUMBERS and crossed <= 3:
        return True
    carried_over = len(stack) >= 3 and int(stack[0].text) > 20
    return outside and not headings and (carried_over or _counts_rows(stack, fragments))


def _counts_rows(stack: list[Line], fragments: list[Line]) -> bool:
    """Whether the numbers rise as fast as the lines of prose go by, which those of headings do not."""
    span = int(stack[-1].text) - int(stack[0].text)
    between = [line for line in fragments if stack[0].base + 2 < line.base < stack[-1].base + 2]
    rows = {round(line.base) for line in between if len(line.text) > 4}
    long = sum(len(line.text) > LONG_LINE for line in between)
    return span >= 2 and len(rows) <= span <= 2 * long


def _detach_numbers(fragments: list[Line]) -> tuple[list[Line], list[Line]]:
    """Cut off numbers that stand so near their lines that MuPDF reads both as one."""
    found = _opening_series(fragments)
    if len(found) < 3 or all(line.text == match[1] for line, match in found):
        return fragments, []
    long = [line for line in fragments if len(line.text) > PROSE_LINE]
    bases = {round(line.base) for line, _ in found}
    numbered = [line for line in long if round(line.base) in bases]
    wraps = any(line.text.lstrip("0123456789 ")[:1].islower() for line in numbered)
    if not wraps or len(numbered) < NUMBERED_SHARE * max(len(long), len(found)):
        return fragments, []
    edge = max(line.box.x0 + DIGIT_WIDTH * line.size * (len(match[1]) + 0.5) for line, match in found)
    cut = {id(line): _cut(line, match, edge) for line, match in found}
    text = [part for line in fragments for part in (cut[id(line)][1:] if id(line) in cut else [line])]
    return text, [parts[0] for parts in cut.values()]


def _opening_series(fragments: list[Line]) -> list[Opening]:
    """The longest series of lines at the left margin that open with consecutive numbers."""
    found = [(line, match) for line in fragments if (match := _OPENING_NUMBER.match(line.runs[0].text))]
    left = min((line.box.x0 for line, _ in found), default=0)
    series: list[list[Opening]] = []
    expected = None
    for line, match in sorted(found, key=lambda opening: opening[0].base):
        if line.box.x0 - left < line.size:
            if int(match[1]) != expected:
                series.append([])
            series[-1].append((line, match))
            expected = int(match[1]) + 1
    return max(series, key=len, default=[])


def _cut(line: Line, number: re.Match[str], edge: float) -> list[Line]:
    """The number, and the rest of the line if there is any."""
    first, *runs = line.runs
    if rest := first.text[number.end() :]:
        runs.insert(0, replace(first, text=rest, x0=edge))
    digits = replace(first, text=number[1], x1=min(first.x1, edge))
    return [make_line(part) for part in ([digits], runs) if part]
