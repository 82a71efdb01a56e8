"""The last slide: what the audience should remember, in the authors' own words."""

import math
import re
from collections.abc import Sequence

from scislides.deck.clause import telling_stems
from scislides.deck.cues import CLEAR_CUE, FUTURE, cue_strength, has_quantity, is_finding
from scislides.deck.pack import fits
from scislides.deck.points import SAME_IDEA, Point
from scislides.deck.reading import Reading
from scislides.deck.worth import length_cost
from scislides.text.story import is_activity

MOST_BULLETS = 5
LEAST_MERIT = (-math.inf, 0.5, 2.0, 3.0)  # of the first, second, third and fourth take-away
LENGTH_FORGIVEN = 0.5
CENTRAL_WORDS = 3  # shared with the abstract, by a result from the body that is to sum up the paper
LAST_PART = 0.85  # in a paper without a conclusion, what follows this share of it may serve as one

# Merits, in the unit of a point's worth.
_ROLE_MERIT = {"conclusion": 0.8, "abstract": 0.0, "discussion": 0.1, "introduction": -0.3, "results": -0.6}
_BEAT_MERIT = {"result": 1.5, "conclusion": 0.3}
_HEADLINE_MERIT = 1.5  # more again if the authors put the main result in their own summary
_OWED = 3.5  # a conclusion that has to be shown belongs here, not on the slide before
_PER_CUE, _PER_SIGN_OF_RESULT, _ACTIVITY_COST, _LAST_RESORT = 0.1, 0.75, 1.0, -1.2

_RESERVATION_COST, _PRAISE_COST, _SECOND_WIN_COST = 2.5, 1.5, 2.0

_SETTING_UP = re.compile(
    r"\b[Ww]e (?:\w+ )?(?:assum|focus|verif|take|survey|operate|show(?:ed)? results|demonstrate our)"
    r"|\b(?:was|were) set\b|\bbeen (?:used|set|employed|performed|conducted|collected|measured)\b"
    r"|\bincluded the\b"
)
# These belong in the discussion. A negative finding is no reservation.
_RESERVATION = re.compile(
    r"\b(?:limitation|drawback|defect|weakness|caveat|shortcoming)s? (?:of|is|are)\b|\b(?:might|may) not\b"
    r"|\b(?:remains? (?:constrained|limited)|(?:not|only) (?:conducted|tested|evaluated|considered))\b"
    r"|\b[Ww]e (?:did|do|have|could) not (?:have|test|consider|evaluat|investigat|address|stud)"
)
_WINS = re.compile(r"outperform|superior|improvements? over|state-of-the-art|baselines")
# It says that the work is good, and not at what.
_PRAISE = re.compile(
    r"\b(?:the|its) (?:efficacy|effectiveness|superiority)(?: of(?: [\w-]+){1,4})?\.$|promising results"
)


def merit(reading: Reading, index: int) -> float | None:
    """How well the sentence would sum up the paper, beside its worth as a bullet; None if it would not."""
    text, role, (chapter, position) = reading.text(index), reading.role(index), reading.place(index)
    if chapter.role == "motivation" or role == "appendix" or FUTURE.search(text):
        return None
    cue = max(cue_strength(text, "result"), cue_strength(text, "conclusion"))
    ends_abstract = role == "abstract" and position >= 0.5 and cue_strength(text, "method") < 1
    is_central = len(reading.main_stems.intersection(telling_stems(text))) >= CENTRAL_WORDS
    is_summary = role == "conclusion" or ends_abstract or (cue >= CLEAR_CUE and is_central)
    if role not in _ROLE_MERIT or not is_summary:
        is_last_word = not reading.has_conclusion and index >= LAST_PART * len(reading.sentences)
        return _LAST_RESORT - _blemishes(text) if is_last_word or chapter.role == "contribution" else None
    value = _ROLE_MERIT[role] + sum(v for beat, v in _BEAT_MERIT.items() if reading.beats.get(beat) == index)
    value += _HEADLINE_MERIT * (reading.beats.get("result") == index and role in ("abstract", "conclusion"))
    value += _PER_CUE * min(cue, 3) + _PER_SIGN_OF_RESULT * (has_quantity(text) + is_finding(text))
    return value - _blemishes(text)


def _blemishes(text: str) -> float:
    cost = _ACTIVITY_COST * (is_activity(text) or bool(_SETTING_UP.search(text)))
    cost += _RESERVATION_COST * bool(_RESERVATION.search(text))
    return cost + _PRAISE_COST * (bool(_PRAISE.search(text)) and not has_quantity(text))


def choose_takeaways(reading: Reading, points: Sequence[Point]) -> list[Point]:
    """What was done, then what was found."""
    merits = {point: merit(reading, point.sentence) for point in points if not (point.leans or point.cites)}
    rated = {point: value + _worth(point) for point, value in merits.items() if value is not None}
    for point in rated:
        rated[point] += _OWED * (
            (point.is_required or point.is_headline) and point.chapter.role == "conclusion"
        )
    chosen: list[Point] = []
    while rated and len(chosen) < len(LEAST_MERIT):
        best = max(rated, key=lambda point: rated[point])
        if rated.pop(best) < LEAST_MERIT[len(chosen)]:
            break
        if fits([*chosen, best], bullets=MOST_BULLETS):
            chosen.append(best)
            rated = {p: value - _sameness(reading, p, best) for p, value in rated.items()}
    return sorted(chosen, key=lambda point: (_stage(reading, point), point.sentence))


def _worth(point: Point) -> float:
    """The last slide stays up longest, so length counts less here. A headline's was never counted in full."""
    return point.worth + LENGTH_FORGIVEN * length_cost(point.short) * (not point.is_headline)


def _sameness(reading: Reading, point: Point, chosen: Point) -> float:
    """What a point loses once another is chosen. One reminder of the contribution is enough, and one win."""
    overlap = point.overlap(chosen)
    both_recall = _stage(reading, point) == _stage(reading, chosen) == 0
    both_win = not has_quantity(point.text) and all(_WINS.search(one.text) for one in (point, chosen))
    return math.inf if overlap >= SAME_IDEA else 2 * overlap + both_recall + _SECOND_WIN_COST * both_win


def _stage(reading: Reading, point: Point) -> int:
    """0 for the contribution, 2 for a finding, and 1 for what goes between."""
    text = reading.text(point.sentence)
    return 2 if is_finding(text) else 0 if cue_strength(text, "contribution") >= CLEAR_CUE else 1
