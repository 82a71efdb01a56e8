"""What a sentence is worth as a bullet, to an audience that has not read the paper.

It is its predicted grade, and what the selection adds, less the cost of its length.
About 1 is an ordinary bullet, 2.5 a good one, and below 0 it is better left out.
"""

import math
import re

from scislides.deck.cues import CLEAR_CUE, cue_strength
from scislides.deck.grader import grade_text
from scislides.deck.reading import Reading
from scislides.deck.shorten import Shortened
from scislides.deck.signs import bullet_signs, sentence_signs
from scislides.text.plainness import is_formality

# Grades run from 0 for a bullet that embarrasses to 4 for a key message.
IDLE_GRADE, PER_GRADE = 1.55, 1.8
POOR_GRADE, PER_POOR_GRADE = 1.8, 2.0  # one bad bullet harms a talk more than a good one helps it

SELECTED, BEAT = 0.4, 0.4
# Graders saw neither of these: they had no appendices, and not the paragraph around a bullet.
IN_APPENDIX, OUT_OF_SCOPE = 1.0, 0.9
FORMALITY = 3.0  # few of the graded papers are clinical or from economics
# A talk needs its contribution and its main result, however long.
HEADLINE_WORTH = 1.2  # at least, in the authors' own summaries
MOST_FOR_HEADLINE = 2.5  # that its length can cost
PROBLEM_WORTH = 4.0  # at least: without the problem, the motivation is only background
UNCUT_WORDS, PER_UNCUT_WORD = 15, 0.09  # the guess at the cost of length before the cuts are known

_LONG = ((12, 0.07), (19, 0.45))  # past so many words in a bullet, each costs so much more
_GLANCES = ((14, 1.35), (24, 2.0))  # so many words take a glance or two, and a bullet with more costs so much
_SUMMING_UP = ("abstract", "introduction", "conclusion")
_FOREIGN_GRADE = {"abstract": 2.6, "introduction": 2.2, "conclusion": 2.2}  # the grader reads English
# What follows one of these in its paragraph holds only there: a proof, an example, a labelled case.
_SCOPE = re.compile(r"Proof|Example|Case \d|(?:[A-Z][\w-]* ){0,3}[A-Z][\w-]*: [A-Z]")


def promise(reading: Reading, index: int) -> float:
    """A quick guess at the worth, to decide which sentences to parse."""
    too_long = PER_UNCUT_WORD * max(0, len(reading.text(index).split()) - UNCUT_WORDS)
    return _from_grade(reading, index, _grade(reading, index, None)) - too_long


def worth(reading: Reading, index: int, short: Shortened) -> float:
    value = _from_grade(reading, index, _grade(reading, index, short))
    value -= min(length_cost(short), MOST_FOR_HEADLINE if reading.is_headline(index) else math.inf)
    if states_problem(reading, index):
        return max(value, PROBLEM_WORTH)
    is_own_summary = reading.is_headline(index) and reading.role(index) in _SUMMING_UP
    return max(value, HEADLINE_WORTH) if is_own_summary else value


def length_cost(short: Shortened) -> float:
    lengths = [len(line.split()) for line in short.lines]
    by_word = sum(cost * max(0, length - limit) for length in lengths for limit, cost in _LONG)
    return by_word + sum(cost for length in lengths for limit, cost in _GLANCES if length > limit)


def states_problem(reading: Reading, index: int) -> bool:
    """Whether it is the selection's problem, and is worded as one or stands in the abstract."""
    if reading.beats.get("problem") != index or not reading.is_chosen(index):
        return False
    is_plain = reading.role(index) == "abstract" or cue_strength(reading.text(index), "problem") >= CLEAR_CUE
    return is_plain and reading.chapter(index).role == "motivation"


def as_opening(reading: Reading, index: int) -> float:
    """How well the sentence would say what the paper does."""
    text = reading.text(index)
    is_named = any(name in text for name in reading.names[:1])
    is_beat = reading.beats.get("contribution") == index
    return min(cue_strength(text, "contribution"), 3) + 1.5 * is_named + is_beat - 2 * reading.place(index)[1]


def _grade(reading: Reading, index: int, short: Shortened | None) -> float:
    if not reading.is_english:
        return _FOREIGN_GRADE.get(reading.role(index) or "", IDLE_GRADE) + reading.standing(index) / 4
    if short is None:
        return grade_text("sentence", reading, reading.prose(index), sentence_signs(reading, index))
    return grade_text("bullet", reading, short.text, bullet_signs(reading, index, short))


def _from_grade(reading: Reading, index: int, predicted: float) -> float:
    role, start = reading.role(index), reading.paragraph_start(index)
    is_scoped = start != index and role != "abstract" and bool(_SCOPE.match(reading.text(start)))
    value = PER_GRADE * (predicted - IDLE_GRADE) - PER_POOR_GRADE * max(0, POOR_GRADE - predicted)
    value -= IN_APPENDIX * (role == "appendix") + OUT_OF_SCOPE * is_scoped
    value -= FORMALITY * is_formality(reading.text(index))
    return value + SELECTED * reading.is_chosen(index) + BEAT * reading.is_beat(index)
