"""Choose the figures, tables and equations that a talk needs, and the points that go with each."""

import math
import re
from collections import Counter
from dataclasses import replace
from functools import cache, partial

from scislides.deck.chapters import Chapter
from scislides.deck.exhibit_signs import ExhibitSigns
from scislides.deck.exhibits import Exhibit, placed_exhibits
from scislides.deck.grades import grade
from scislides.deck.pack import fits
from scislides.deck.points import Point, in_talk_order
from scislides.deck.reading import Reading
from scislides.deck.room import READABLE_SCALE, room_beside, scale_of, size_of
from scislides.deck.wordings import announces
from scislides.deck.worth import promise

SMALLEST_SCALE = {"figure": 0.8, "table": 1.1, "algorithm": 1.1, "equation": 1.3}
TALLEST_EQUATION = 70  # points

# A figure's worth is its grade, less that of a minor one, and less what graders could not see.
MINOR_GRADE, IN_APPENDIX, CONTINUED, LEAST_WORTH = 0.9, 2.0, 2.0, 0.3
EQUATION_WORTH, PER_PROMISE = 0.8, 0.25  # that of the sentence that leads into it
# A point's strength beside a figure is their grade as a pair, and a little of the point's own worth.
PER_POINT_WORTH, AMPLE_WORTH = 0.25, 0.5  # a fine point is no apter for being finer
FIRST_STRENGTH, LEAST_STRENGTH = 1.35, 1.75  # a figure's first point may be weaker
LOWEST_PAIRING = 1.2  # no worth makes up for a lower grade
BEFORE_EQUATION, BESIDE_EQUATION = 10, 1.6  # so many sentences that lead up to one have this grade

# An equation is worth a slide if the sentence that leads into it says what it is.
_DEFINES = re.compile(
    r"[A-Z].{0,170}\b(?:objective|loss|defin|model|formulat|estimat|minimi[sz]|maximi[sz]|likelihood|scor"
    r"|function|probability|given|equation|comput|calculat|accumulat|updat|measur).{0,80}(?::| as| by"
    r"| is| via)$"
)
_SAME_SECTION, _SAME_CHAPTER, _SAME_CAPTION = 0.3, 0.12, 0.6
_SAME_KIND = {"table": 0.25, "algorithm": 0.3, "equation": 0.5}


def find_exhibits(reading: Reading) -> list[Exhibit]:
    """Every figure that has a place in the talk, with its worth and the sentences that may go with it."""
    exhibits = placed_exhibits(reading)
    signs = ExhibitSigns(reading, exhibits)
    for exhibit in exhibits:
        exhibit.worth = _worth(reading, exhibit, signs)
        exhibit.related = cache(partial(_related, reading, exhibit, signs))
    return exhibits


def choose(reading: Reading, exhibits: list[Exhibit], most: int, least: float = LEAST_WORTH) -> list[Exhibit]:
    """The best, spread over the talk: each choice lowers the worth of those that are like it."""
    worth = {exhibit: exhibit.worth for exhibit in exhibits if exhibit.worth >= least}
    chosen: list[Exhibit] = []
    while worth and len(chosen) < most:
        best = max(worth, key=lambda exhibit: worth[exhibit])
        if worth.pop(best) < least:
            break
        chosen.append(best)
        for other in worth:
            ours, theirs = best.subject_stems, other.subject_stems
            shared = len(ours & theirs) / (len(ours | theirs) or 1)
            worth[other] -= (
                _SAME_SECTION * (reading.section(other.anchor) == reading.section(best.anchor))
                + _SAME_CHAPTER * (other.place[0] == best.place[0])
                + _SAME_KIND.get(other.kind, 0) * (other.kind == best.kind)
                + _SAME_CAPTION * shared
            )
    return chosen


def attach(exhibits: list[Exhibit], points: list[Point]) -> tuple[list[Exhibit], list[Point]]:
    """The exhibits with the points that discuss them, as far as there is room, and the other points."""
    shown = [replace(exhibit) for exhibit in exhibits]
    offers = [(_strength(exhibit, point), exhibit, point) for exhibit in shown for point in points]
    taken = set()
    for strength, exhibit, point in sorted(offers, key=lambda offer: -offer[0]):
        if strength < (LEAST_STRENGTH if exhibit.points else FIRST_STRENGTH) or point in taken:
            continue
        words, bullets = room_beside(exhibit.figure)
        together = in_talk_order([*exhibit.points, point])
        is_understood = not point.leans or any(p.sentence == point.sentence - 1 for p in exhibit.points)
        is_needed = strength == math.inf and not exhibit.points
        if is_needed or (is_understood and fits(together, words=words, bullets=bullets)):
            exhibit.points = tuple(together)
            taken.add(point)
    shown = [e for e in shown if e.kind != "equation" or any(p.sentence == e.anchor for p in e.points)]
    placed = {point for exhibit in shown for point in exhibit.points}
    return shown, [point for point in points if point not in placed]


def per_chapter(exhibits: list[Exhibit]) -> dict[Chapter, int]:
    return Counter(exhibit.place[0] for exhibit in exhibits)


def strength_beside(exhibit: Exhibit, sentence: int, worth: float) -> float:
    return exhibit.related()[sentence] + PER_POINT_WORTH * min(worth, AMPLE_WORTH)


def _strength(exhibit: Exhibit, point: Point) -> float:
    if point.cites:
        return math.inf if point.cites == [exhibit.label] else -math.inf
    opens_the_talk = point.place[1] < 0
    if point.sentence not in exhibit.related() or opens_the_talk:
        return -math.inf
    if exhibit.kind == "equation" and point.sentence == exhibit.anchor:
        return math.inf if not point.leans else -math.inf
    if announces(point.text):
        return -math.inf
    return strength_beside(exhibit, point.sentence, point.worth)


def _related(reading: Reading, exhibit: Exhibit, signs: ExhibitSigns) -> dict[int, float]:
    anchor = exhibit.anchor
    if exhibit.kind == "equation":
        before = range(max(0, anchor - BEFORE_EQUATION), anchor + 1)
        return {
            index: BESIDE_EQUATION for index in before if reading.section(index) == reading.section(anchor)
        }
    graded = {index: grade("pairing", signs.of_pairing(exhibit, index)) for index in signs.nearby(exhibit)}
    return {index: value for index, value in graded.items() if value >= LOWEST_PAIRING}


def _worth(reading: Reading, exhibit: Exhibit, signs: ExhibitSigns) -> float:
    kind, anchor, scale = exhibit.kind, exhibit.anchor, scale_of(exhibit.figure)
    if scale < SMALLEST_SCALE.get(kind, 1):
        return -math.inf
    cost = (1.5 if kind == "table" else 0.8) * max(0, READABLE_SCALE - scale)
    cost += IN_APPENDIX * (reading.role(anchor) == "appendix")
    if kind == "equation":
        is_introduced = _DEFINES.match(reading.text(anchor)) and size_of(exhibit.figure)[1] < TALLEST_EQUATION
        return EQUATION_WORTH + PER_PROMISE * promise(reading, anchor) - cost if is_introduced else -math.inf
    cost += CONTINUED * ("continued" in exhibit.subject.lower())
    return grade("figure", signs.of_figure(exhibit)) - MINOR_GRADE - cost
