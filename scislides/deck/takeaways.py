"""The last slide: what the audience should remember, in the authors' own words."""

import re
from collections.abc import Sequence

from scislides.deck.pack import fits
from scislides.deck.points import SAME_IDEA, Point
from scislides.deck.reading import Reading
from scislides.text.story import cue_strength, has_quantity

MOST_WORDS = 56
FOURTH_POINT_MERIT = 2.2  # three take-aways are enough unless the next is this good
FUTURE = re.compile(
    r"\b(?:future|further (?:work|research|stud|investigat)|(?:plan|intend|hope|like|interesting) to|will"
    r"|open (?:problem|question)|remains? to|next step|ongoing|would be|could (?:also )?be|direction)",
    re.IGNORECASE,
)
# How fit each part of a paper is to supply take-aways.
_ROLE_MERIT = {"conclusion": 0.9, "abstract": 0.7, "discussion": 0.0, "introduction": -0.2, "results": -0.5}


def merit(reading: Reading, index: int) -> float | None:
    """How well the sentence would sum up the paper; None if it would not."""
    text, role = reading.text(index), reading.role(index)
    if role not in _ROLE_MERIT or reading.chapter(index).role == "motivation" or FUTURE.search(text):
        return None
    result, conclusion = cue_strength(text, "result"), cue_strength(text, "conclusion")
    is_late = role == "abstract" and reading.place(index)[1] >= 0.5
    if role != "conclusion" and not is_late and max(result, conclusion) < 1.3:
        return None
    return _ROLE_MERIT[role] + 0.25 * min(max(result, conclusion), 3) + 0.4 * has_quantity(text)


def choose_takeaways(reading: Reading, points: Sequence[Point]) -> list[Point]:
    """What was done, then what was found."""
    merits = {point: merit(reading, point.sentence) for point in points if not (point.leans or point.cites)}
    rated = {point: value + point.worth for point, value in merits.items() if value is not None}
    chosen: list[Point] = []
    while rated:
        best = max(rated, key=lambda point: rated[point])
        if rated.pop(best) < FOURTH_POINT_MERIT and len(chosen) >= 3:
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
