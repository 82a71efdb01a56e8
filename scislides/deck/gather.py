"""Gather the points for a talk of a given length: the best of the selection, and the next best as needed.

Parsing is most of the cost of a deck, so only sentences that are likely to be shown are shortened.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from scislides.deck.chapters import Chapter
from scislides.deck.cues import is_finding
from scislides.deck.exhibits import Exhibit
from scislides.deck.figures import strength_beside
from scislides.deck.points import Point, could_be_shown, distinct, make_points
from scislides.deck.reading import Reading
from scislides.deck.takeaways import PER_WORTH, merit
from scislides.deck.worth import as_opening, promise, states_problem

POINTS_PER_SLIDE = 3
PLAUSIBLE_PER_SLIDE = 12  # sentences of the body that are looked at first
FIRST_TRY_PER_SLIDE = 2.5
USABLE_WORTH = -1.3
MOST_CHAPTERS = 12
MOST_ROUNDS = 3  # of looking for more, if too few sentences made usable points
# So many sentences are tried for each part of the talk, however the others rank.
PER_OPENING_CHAPTER, PER_CHAPTER, PER_FIGURE, FOR_TAKEAWAYS, FOR_CONTRIBUTION = 5, 3, 3, 7, 2


def gather(reading: Reading, shown: list[Exhibit], ideas: Iterable[int], count: int) -> list[Point]:
    likely = {i: promise(reading, i) for i in _plausible(reading, shown, count) if could_be_shown(reading, i)}
    likely = {index: likely[index] for index in _best(likely, None)}
    tried = {index for index in reading.chosen if reading.is_pinned(index)}.union(ideas)
    tried.update(index for index in likely if reading.is_headline(index) or states_problem(reading, index))
    tried.update(_for_each_part(reading, likely, shown), _best(likely, round(FIRST_TRY_PER_SLIDE * count)))
    points = make_points(reading, tried, show_all=False)
    spare = _spare(reading, likely, tried)
    for done in range(MOST_ROUNDS):
        usable = [point for point in distinct(points) if point.worth > USABLE_WORTH and not point.leans]
        missing = POINTS_PER_SLIDE * (count - len(shown)) + len(shown) - len(usable)
        if missing <= done * count:  # each round finds less, so it takes a greater lack
            break
        points += make_points(reading, islice(spare, 2 * missing), show_all=False)
    if points:
        return points
    rough = make_points(reading, reading.chosen, show_all=True)  # better than no deck
    return [replace(point, is_required=False) for point in rough]


def _best(values: dict[int, float], most: int | None) -> list[int]:
    return sorted(values, key=lambda index: -values[index])[:most]


def _plausible(reading: Reading, shown: list[Exhibit], count: int) -> Iterator[int]:
    """All but the low scorers of the paper's body, which a long paper has by the thousand."""
    related = {index for exhibit in shown for index in exhibit.related()}
    cutoff = 1 - PLAUSIBLE_PER_SLIDE * count / len(reading.sentences)
    for index in reading.allowed:
        is_framing = reading.role(index) in ("abstract", "conclusion") or index in related
        is_body = reading.role(index) != "appendix" and reading.standing(index) >= cutoff
        is_measured = reading.role(index) == "results" and is_finding(reading.text(index))
        if reading.is_chosen(index) or is_framing or is_body or is_measured:
            yield index


def _spare(reading: Reading, likely: dict[int, float], tried: set[int]) -> Iterator[int]:
    yield from (index for index in likely if index not in tried)
    others = [
        i for i in reading.allowed if i not in likely and i not in tried and reading.role(i) != "appendix"
    ]
    yield from (
        i for i in _best({i: promise(reading, i) for i in others}, None) if could_be_shown(reading, i)
    )


def _for_each_part(reading: Reading, likely: dict[int, float], shown: list[Exhibit]) -> Iterator[int]:
    chapters: dict[Chapter, dict[int, float]] = defaultdict(dict)
    for index, value in likely.items():
        chapters[reading.chapter(index)][index] = value
    # A thesis has more chapters than the talk has slides, and the best come first.
    for chapter, values in list(chapters.items())[:MOST_CHAPTERS]:
        yield from _best(values, PER_OPENING_CHAPTER if chapter.is_opening else PER_CHAPTER)
        if chapter.role == "contribution":
            yield from _best({index: as_opening(reading, index) for index in values}, FOR_CONTRIBUTION)
    for exhibit in shown:
        related = {i: strength_beside(exhibit, i, likely[i]) for i in exhibit.related() if i in likely}
        yield from _best(related, PER_FIGURE)
        if exhibit.kind == "equation" and exhibit.anchor in reading.allowed:
            yield exhibit.anchor
    merits = {index: merit(reading, index) for index, value in likely.items() if value > 0}
    yield from _best(
        {i: value + PER_WORTH * likely[i] for i, value in merits.items() if value is not None}, FOR_TAKEAWAYS
    )
