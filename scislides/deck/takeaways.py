"""The last slide: what the audience should remember, in the authors' own words."""

import math
import re
from collections.abc import Sequence

from scislides.deck.cues import CLEAR_CUE, cue_strength, has_quantity, is_finding, looks_ahead
from scislides.deck.grader import grade_text
from scislides.deck.pack import fits
from scislides.deck.points import Point
from scislides.deck.reading import Reading
from scislides.deck.signs import summary_signs
from scislides.deck.worth import length_cost

MOST_BULLETS = 5
LEAST_MERIT = (0.5, 0.0, 1.0, 3.0)  # of the first, second, third and fourth take-away
FAIR_GRADE, PER_GRADE = 2.0, 2.0  # see grade_text
PER_WORTH, LENGTH_FORGIVEN = 0.5, 0.3  # its worth as a bullet counts too, since that knows how it is cut
LAST_PART = 0.85  # in a paper without a conclusion, what follows this share of it may serve as one

# A take-away is missed on the slide that it leaves, unless it is from the conclusion, which has no other.
_ROLE_MERIT = {"conclusion": 1.1, "abstract": 0.0, "discussion": 0.0, "introduction": -0.3}
_FROM_THE_BODY = -0.8
_MAIN_RESULT = 1.5
_OWED = 3.5  # a conclusion that has to be shown belongs here, not on the slide before
_PER_OVERLAP, _SECOND_RECALL_COST, _SECOND_WIN_COST = 4.0, 2.0, 4.0
_FOREIGN_GRADE = {"conclusion": 2.5, "abstract": 2.0}  # the grader reads English

_WINS = re.compile(r"outperform|superior|improvements? over|state-of-the-art|baselines")


def merit(reading: Reading, index: int) -> float | None:
    """How well the sentence would sum up the paper, beside its worth as a bullet; None if it would not."""
    text, role = reading.text(index), reading.role(index) or ""
    if reading.chapter(index).role == "motivation" or role == "appendix":
        return None
    is_last_word = not reading.has_conclusion and index >= LAST_PART * len(reading.sentences)
    if not (role in _ROLE_MERIT or is_last_word or is_finding(text)) or looks_ahead(text):
        return None
    if reading.is_english:
        predicted = grade_text("takeaway", reading, reading.prose(index), summary_signs(reading, index))
    else:
        predicted = _FOREIGN_GRADE.get(role, 1)
    value = PER_GRADE * (predicted - FAIR_GRADE) + _ROLE_MERIT.get(role, _FROM_THE_BODY)
    return value + _MAIN_RESULT * (reading.beats.get("result") == index)


def choose_takeaways(reading: Reading, points: Sequence[Point], reminder: Point | None) -> list[Point]:
    """What was done, then what was found. The `reminder` opens a slide that would have too little."""
    merits = {point: merit(reading, point.sentence) for point in points if _stands_alone(reading, point)}
    rated = {point: value + _worth(point) for point, value in merits.items() if value is not None}
    for point in rated:
        rated[point] += _OWED * (
            (point.is_required or point.is_headline) and point.chapter.role == "conclusion"
        )
    chosen: list[Point] = []
    while rated and len(chosen) < len(LEAST_MERIT):
        best = max(rated, key=lambda point: rated[point])
        if rated.pop(best) < LEAST_MERIT[len(chosen)] and (chosen or reminder):
            break
        if fits([*chosen, best], bullets=MOST_BULLETS):
            chosen.append(best)
            rated = {p: value - _sameness(reading, p, best) for p, value in rated.items()}
    is_thin = len(chosen) < 2 and not any(_stage(reading, point) == 0 for point in chosen)
    if reminder and is_thin and fits([reminder, *chosen], bullets=MOST_BULLETS):
        return [reminder, *chosen]
    return sorted(chosen, key=lambda point: (_stage(reading, point), point.sentence))


def _stands_alone(reading: Reading, point: Point) -> bool:
    is_phrase = reading.is_item(point.sentence) and point.short.verblessness and not point.is_required
    return not (point.leans or point.cites or is_phrase)


def _worth(point: Point) -> float:
    """The last slide stays up longest, so length counts less here. A headline's was never counted in full."""
    return PER_WORTH * (point.worth + LENGTH_FORGIVEN * length_cost(point.short) * (not point.is_headline))


def _sameness(reading: Reading, point: Point, chosen: Point) -> float:
    """What a point loses once another is chosen. One reminder of the contribution is enough, and one win."""
    if point.repeats(chosen):
        return math.inf
    both_recall = _stage(reading, point) == _stage(reading, chosen) == 0
    both_win = not has_quantity(point.text) and all(_WINS.search(one.text) for one in (point, chosen))
    return (
        _PER_OVERLAP * point.overlap(chosen) + _SECOND_RECALL_COST * both_recall + _SECOND_WIN_COST * both_win
    )


def _stage(reading: Reading, point: Point) -> int:
    """0 for the contribution, 2 for a finding, and 1 for what goes between."""
    text = reading.text(point.sentence)
    return 2 if is_finding(text) else 0 if cue_strength(text, "contribution") >= CLEAR_CUE else 1
