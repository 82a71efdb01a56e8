"""The last slide: what the audience should remember, in the authors' own words."""

import math
import re
from collections.abc import Sequence

from scislides.deck.pack import fits
from scislides.deck.points import SAME_IDEA, Point
from scislides.deck.reading import CLEAR_CUE, Reading
from scislides.text.story import cue_strength, has_quantity

MOST_WORDS = 60
LEAST_MERIT = (-math.inf, 0.3, 1.0, 2.5)  # of the first, second, third and fourth take-away
FUTURE = re.compile(
    r"\b(?:future|further (?:work|research|stud|investigat)|(?:plan|intend|hope|like|interesting) to|will"
    r"|open (?:problem|question)|remains? to|next step|currently|ongoing|would be|could (?:also )?be|direction)",
    re.IGNORECASE,
)
# How fit each part of a paper is to supply take-aways.
_ROLE_MERIT = {"conclusion": 0.8, "abstract": 0.0, "discussion": 0.1, "introduction": -0.3, "results": -0.6}
_BEAT_MERIT = {"result": 1.5, "conclusion": 0.3}


def merit(reading: Reading, index: int) -> float | None:
    """How well the sentence would sum up the paper, beside its worth as a bullet; None if it would not."""
    text, role = reading.text(index), reading.role(index)
    if role not in _ROLE_MERIT or reading.chapter(index).role == "motivation" or FUTURE.search(text):
        return None
    cue = max(cue_strength(text, "result"), cue_strength(text, "conclusion"))
    ends_abstract = role == "abstract" and reading.place(index)[1] >= 0.5
    if role != "conclusion" and cue < CLEAR_CUE and not (ends_abstract and cue_strength(text, "method") < 1):
        return None
    beat = sum(value for name, value in _BEAT_MERIT.items() if reading.beats.get(name) == index)
    return _ROLE_MERIT[role] + beat + 0.15 * min(cue, 3) + 0.5 * has_quantity(text)


def choose_takeaways(reading: Reading, points: Sequence[Point]) -> list[Point]:
    """What was done, then what was found."""
    merits = {point: merit(reading, point.sentence) for point in points if not (point.leans or point.cites)}
    rated = {point: value + point.worth for point, value in merits.items() if value is not None}
    chosen: list[Point] = []
    while rated and len(chosen) < len(LEAST_MERIT):
        best = max(rated, key=lambda point: rated[point])
        if rated.pop(best) < LEAST_MERIT[len(chosen)]:
            break
        if fits([*chosen, best], words=MOST_WORDS, bullets=5):
            chosen.append(best)
            rated = {
                p: value - 2 * p.overlap(best) for p, value in rated.items() if p.overlap(best) < SAME_IDEA
            }
    return sorted(chosen, key=lambda point: (_stage(reading, point), point.sentence))


def _stage(reading: Reading, point: Point) -> int:
    text = reading.text(point.sentence)
    result = cue_strength(text, "result") + has_quantity(text)
    return 0 if cue_strength(text, "contribution") > max(result, 1) else 2 if result >= 1.3 else 1
