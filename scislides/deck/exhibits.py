"""Find where in the talk each figure, table and equation would stand."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from scislides.deck.captions import subject_of
from scislides.deck.chapters import Place
from scislides.deck.clause import telling_stems
from scislides.deck.points import Point
from scislides.deck.reading import Reading
from scislides.deck.room import size_of
from scislides.paper import Figure

SMALLEST_SIDE = 8  # points


@dataclass(eq=False)
class Exhibit:
    """A figure with its place in the talk."""

    index: int
    figure: Figure
    anchor: int  # the sentence that introduces it
    place: Place
    mentions: list[int]
    related: Callable[[], dict[int, float]] = dict  # grades sentences as text beside it, when first asked
    worth: float = 0
    points: tuple[Point, ...] = ()

    @property
    def label(self) -> str:
        return self.figure.get("label") or ""

    @property
    def kind(self) -> str:
        return self.figure.get("kind") or "figure"

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(telling_stems(self.figure.get("caption") or ""))

    @cached_property
    def subject(self) -> str:
        return subject_of(self.figure)

    @cached_property
    def subject_stems(self) -> frozenset[str]:
        return frozenset(telling_stems(self.subject))


def placed_exhibits(reading: Reading) -> list[Exhibit]:
    """Every figure that can be cropped and has a place in the talk."""
    mentions = defaultdict(list)
    for index, labels in enumerate(reading.labels):
        for label in labels if reading.role(index) != "back" else ():
            mentions[label].append(index)
    exhibits: list[Exhibit] = []
    for index, figure in enumerate(reading.figures):
        named = mentions.get(figure.get("label") or "", [])
        can_be_cropped = figure.get("page") and all(side >= SMALLEST_SIDE for side in size_of(figure))
        anchor = _anchor(reading, figure, named) if can_be_cropped else None
        is_second = any(exhibit.label == figure.get("label") for exhibit in exhibits if exhibit.label)
        if anchor is not None and reading.role(anchor) != "back" and not is_second:
            exhibits.append(Exhibit(index, figure, anchor, reading.place(anchor), named))
    return exhibits


def _anchor(reading: Reading, figure: Figure, named: list[int]) -> int | None:
    """The sentence that leads into it, else its first mention near its page, else the text beside it."""
    lead, page = figure.get("after"), figure["page"]
    if lead is not None and 0 <= lead < len(reading.sentences):
        return lead
    if named:
        near = (index for index in named if abs((reading.page(index) or page) - page) <= 1)
        return next((index for index in near if reading.role(index) != "abstract"), named[0])
    caption = set(telling_stems(figure.get("caption") or ""))
    beside = [index for index in reading.allowed if caption and reading.page(index) == page]
    return max(beside, key=lambda i: len(caption.intersection(telling_stems(reading.text(i)))), default=None)
