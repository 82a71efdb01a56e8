"""Read the underscores that LaTeX's default fonts lack, and that it draws as short rules."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from scislides.read.pdf.layout import Box

THICKEST, LONGEST = 1.2, 10  # points
LENGTH = (0.25, 0.5)  # ems
OFF_BASELINE = 0.6  # points
SPACE_BESIDE = 0.2  # ems

Item = dict[str, Any]  # a line, span or letter as MuPDF lists it


def find_underscores(lines: list[Item], paths: Iterable[Box]) -> dict[int, list[Box]]:
    """The short rules on each line's baseline, by the line's index."""
    by_height = defaultdict(list)
    for box in paths:
        if box.height < THICKEST and box.width < LONGEST:
            by_height[round(box.middle)].append(box)
    found = {}
    for index, line in enumerate(lines if by_height else ()):
        span = max(line["spans"], key=lambda span: len(span["text"]))
        base, size = span["origin"][1], span["size"]
        rules = [
            box
            for step in (-1, 0, 1)
            for box in by_height.get(round(base) + step, ())
            if abs(box.middle - base) < OFF_BASELINE
            and LENGTH[0] * size < box.width < LENGTH[1] * size
            and line["bbox"][0] < box.centre < line["bbox"][2]
        ]
        if rules:
            found[index] = sorted(rules)
    return found


def place_underscores(span: Item, rules: list[Box]) -> None:
    """MuPDF has put a space where each rule is. At a gap as wide as " __" it ends the line instead."""
    least = SPACE_BESIDE * span["size"]
    for letter in span["chars"]:
        left, _, right, _ = letter["bbox"]
        if letter["c"] == " " and (inside := [rule for rule in rules if left < rule.centre < right]):
            before, after = inside[0].x0 - left > least, right - inside[-1].x1 > least
            letter["c"] = " " * before + "_" * len(inside) + " " * after
