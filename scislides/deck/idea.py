"""Make a talk tell how the work works: its core idea, or a study's design.

Such sentences are long and are worded as neither a contribution nor a result, so nothing else favours them.
"""

import re
from collections.abc import Container
from dataclasses import replace
from itertools import islice

from scislides.deck.cues import cue_strength
from scislides.deck.grader import grade_text
from scislides.deck.grades import Signs
from scislides.deck.points import Point, could_be_shown, make_points
from scislides.deck.reading import Reading
from scislides.deck.signs import opens_section, summary_signs
from scislides.deck.worth import length_cost

MOST_GRADED, MOST_KEPT = 40, 5  # sentences
LEAST_GRADE = 1.4  # from 0 to 3; from here on, most do explain a part of the work
IDLE_GRADE, PER_GRADE = 1.1, 3.0
LENGTH_FORGIVEN = 0.6  # for the best one alone, since long bullets must stay rare
TELLING_LOSS, LONGEST_RESTORED = 0.25, 24  # in grade, and in words

_NAMES_AN_IDEA = re.compile(r"idea|insight|intuition|key (?:is|lies|observation|to)|in a nutshell|works by")
_NOT_THERE = ("motivation", "related", "appendix")
_ROLE_PROMISE = {"abstract": 2, "method": 0.2, "conclusion": 0.2}
_ROLE_PROMISE |= dict.fromkeys(("background", "results", "discussion"), -0.6)


def find_ideas(reading: Reading) -> dict[int, float]:
    """The few sentences that are likeliest to explain the work, with their predicted grades."""
    if not reading.is_english:
        return {}
    own = [index for index in reading.allowed if reading.chapter(index).role not in _NOT_THERE]
    own.sort(key=lambda index: -_promise(reading, index))
    grades = {
        index: _grade(reading, index, reading.prose(index))
        for index in islice((index for index in own if could_be_shown(reading, index)), MOST_GRADED)
    }
    best = sorted(grades, key=lambda index: -grades[index])[:MOST_KEPT]
    return {index: grades[index] for index in best if grades[index] >= LEAST_GRADE}


def restore_ideas(reading: Reading, points: list[Point], ideas: dict[int, float]) -> list[Point]:
    """Undo the cuts that took the explanation: "We save fuel [by predicting where cold air gathers]"."""

    def is_spoilt(point: Point) -> bool:
        return _grade(reading, point.sentence, point.text) < ideas[point.sentence] - TELLING_LOSS

    spoilt = [point.sentence for point in points if point.sentence in ideas and is_spoilt(point)]
    fuller = make_points(reading, spoilt, show_all=False, enough=LONGEST_RESTORED)
    restored = {point.sentence: point.short for point in fuller if not is_spoilt(point)}
    return [replace(p, short=restored[p.sentence]) if p.sentence in restored else p for p in points]


def favour_ideas(reading: Reading, points: list[Point], ideas: Container[int], opening: Point | None) -> None:
    """Raise the worth of the points that explain the work. Those of the conclusion follow the `opening`."""
    grades = {p: _grade(reading, p.sentence, p.text) for p in points if p.sentence in ideas and not p.leans}
    explaining = [point for point, grade in grades.items() if grade > IDLE_GRADE]
    for point in explaining:
        point.worth += PER_GRADE * (grades[point] - IDLE_GRADE)
        if opening and point.chapter.role == "conclusion" and not point.is_headline:
            point.place, point.subsection = (opening.chapter, 0), None
    others = [point for point in explaining if not point.is_headline and point is not opening]
    if best := max(others, key=grades.__getitem__, default=None):
        best.worth += LENGTH_FORGIVEN * length_cost(best.short)


def _grade(reading: Reading, index: int, text: str) -> float:
    return grade_text("idea", reading, text, idea_signs(reading, index))


def idea_signs(reading: Reading, index: int) -> Signs:
    """After changing one, run tools/train_grader.py."""
    text, role = reading.text(index), reading.role(index)
    return summary_signs(reading, index) | {
        "names an idea": bool(_NAMES_AN_IDEA.search(text)),
        "method cue": min(max(cue_strength(text, "method"), -1), 3) / 2,
        "taken as the method": reading.beats.get("method") == index,
        **{f"in {name}": role == name for name in ("method", "background")},
    }


def _promise(reading: Reading, index: int) -> float:
    """A guess that is quick enough for every sentence of a thesis."""
    return (
        reading.standing(index)
        + _ROLE_PROMISE.get(reading.role(index) or "", 0)
        + 0.9 * (reading.chapter(index).role == "contribution")
        + 0.3 * (reading.is_chosen(index) + opens_section(reading, index))
        + 1.5 * bool(reading.is_beat(index) or _NAMES_AN_IDEA.search(reading.text(index)))
    )
