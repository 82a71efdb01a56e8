"""Tell a manuscript's line numbers from its text."""

from collections import defaultdict
from itertools import pairwise

from scislides.read.pdf.layout import Line, union

MIN_LINE_NUMBERS = 8  # on a page, unless they stand clear of all text


def split_line_numbers(fragments: list[Line]) -> tuple[list[Line], list[Line]]:
    """Part a manuscript's text from its line numbers: a rising series in the margin."""
    stacks: dict[tuple[str, int], list[Line]] = defaultdict(list)
    for line in fragments:
        if len(line.text) <= 4 and line.text.isdecimal():
            stacks["left", round(line.box.x0 / 12)].append(line)
            stacks["right", round(line.box.x1 / 12)].append(line)
    numbers: dict[int, Line] = {}
    for stack in stacks.values():
        if len(stack) >= 3 and _numbers_lines(sorted(stack, key=lambda line: line.base), fragments):
            numbers.update((id(line), line) for line in stack)
    return [line for line in fragments if id(line) not in numbers], list(numbers.values())


def _numbers_lines(stack: list[Line], fragments: list[Line]) -> bool:
    steps = [int(b.text) - int(a.text) for a, b in pairwise(stack)]
    if sum(step in (1, 5) for step in steps) < 0.8 * len(steps):
        return False
    strip = union(line.box for line in stack)
    text = [line.box for line in fragments if len(line.text) > 20]
    outside = all(box.x0 > strip.x1 for box in text) or all(box.x1 < strip.x0 for box in text)
    crossed = sum(box.x0 < strip.centre < box.x1 for box in text)
    headings = any(line.font.bold and line.size > 9 for line in stack)
    return (len(stack) >= MIN_LINE_NUMBERS and crossed <= 3) or (
        outside and not headings and int(stack[0].text) > 20
    )
