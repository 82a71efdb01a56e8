"""Show a pinned part of one of the paper's lists with the rest that gives it its meaning.

Alone, "cirrhosis" may be a reason to enrol a patient or to exclude one, and "We excluded:" says nothing.
"""

from dataclasses import replace
from itertools import groupby

from scislides.deck.asides import drop_asides
from scislides.deck.points import MAX_BULLETS, MAX_WORDS, Point, in_talk_order, make_points
from scislides.deck.reading import Reading
from scislides.deck.shorten import Shortened


def with_whole_lists(reading: Reading, points: list[Point]) -> list[Point]:
    for lead, items in _lists(reading):
        if any(map(reading.is_pinned, [lead, *items])) and (whole := _as_point(reading, lead, items)):
            points = in_talk_order([whole, *(p for p in points if p.sentence not in whole.sentences)])
    return points


def _lists(reading: Reading) -> list[tuple[int, list[int]]]:
    """Each sentence that ends in a colon and may be shown, with the items that follow it."""
    runs = (list(run) for is_item, run in groupby(range(len(reading.sentences)), reading.is_item) if is_item)
    # The record does not say where a list within a list ends.
    flat = (run for run in runs if not any(reading.text(item).endswith(":") for item in run))
    leads = ((run[0] - 1, run) for run in flat if run[0] - 1 in reading.allowed)
    return [(lead, items) for lead, items in leads if reading.text(lead).endswith(":")]


def _as_point(reading: Reading, lead: int, items: list[int]) -> Point | None:
    """A pinned lead brings its items, if all fit. A pinned item that is no sentence brings its lead."""
    head, *entries = make_points(reading, [lead, *(i for i in items if i in reading.allowed)], show_all=True)
    pinned = [entry for entry in entries if reading.is_pinned(entry.sentence)]
    if reading.is_pinned(lead) and _fit(head, entries):
        shown = entries
    elif any(_is_phrase(reading, entry) for entry in pinned) and _fit(head, pinned):
        shown = pinned
    else:
        return None
    lines = [(line, entry.sentence) for entry in shown for line in entry.short.lines]
    short = Shortened(head.short.lines, [line for line, _ in lines])
    return replace(head, short=short, item_sentences=tuple(index for _, index in lines))


def _is_phrase(reading: Reading, item: Point) -> bool:
    return bool(item.short.verblessness) or drop_asides(reading.text(item.sentence))[:1].islower()


def _fit(head: Point, entries: list[Point]) -> bool:
    points = [head, *entries]
    return sum(p.bullets for p in points) <= MAX_BULLETS and sum(p.words for p in points) <= MAX_WORDS
