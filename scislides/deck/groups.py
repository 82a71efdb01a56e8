"""Group a slide's points under topics, which become its first-level bullets.

A topic is the heading of a section that shares the slide, or one of the paper's own terms. A slide has
topics for all its points or for none, except that a point may lead in before the first topic.
"""

from itertools import groupby
from typing import NamedTuple

from scislides.deck.headings import Headings, is_bland
from scislides.deck.pack import MAX_BULLETS, MAX_WORDS
from scislides.deck.phrases import Topics, key_of
from scislides.deck.points import Point
from scislides.deck.shorten import capitalised

MAX_TOPIC_WORDS = 7
TOPIC_REACH = 8  # what a sentence is about comes within its first words


class Group(NamedTuple):
    topic: str  # "" for none
    points: list[Point]


def grouped(points: list[Point], title: str, headings: Headings, topics: Topics) -> list[Group]:
    for groups in (_under_headings(points, title, headings), _under_terms(points, title, topics)):
        if _is_tidy(groups):
            return groups
    return [Group("", points)]


def _under_headings(points: list[Point], title: str, headings: Headings) -> list[Group]:
    one_chapter = len({point.chapter for point in points}) == 1

    def heading(point: Point) -> str:
        name = headings.of_section(point.subsection) if one_chapter else headings.of_chapter(point.chapter)
        is_idle = key_of(name) in key_of(title) or (one_chapter and is_bland(name))
        return "" if is_idle or len(name.split()) > MAX_TOPIC_WORDS else name

    groups = [Group(name, list(run)) for name, run in groupby(points, heading)]
    return groups if len(groups) > 1 else []


def _under_terms(points: list[Point], title: str, topics: Topics) -> list[Group]:
    """Each run of neighbours under the term that the most of them name. One at least has to be shared."""
    terms = [phrase for _, phrase in topics.ranked(points) if key_of(phrase) not in key_of(title)]
    groups: list[Group] = []
    while rest := points[sum(len(group.points) for group in groups) :]:
        runs = [(term, _run_about(term, rest)) for term in terms]
        term, run = max(runs, key=lambda entry: len(entry[1]), default=("", []))
        groups.append(Group(capitalised(term), run) if run else Group("", rest[:1]))
        terms = [other for other in terms if not run or key_of(term).split()[-1] not in key_of(other).split()]
    return groups if any(len(group.points) > 1 for group in groups) else []


def _run_about(term: str, points: list[Point]) -> list[Point]:
    """The points in a row that name the term or go on from one that does, if one of them is about it."""
    run: list[Point] = []
    for point in points:
        goes_on = run and point.leans and point.sentence == run[-1].sentence + 1
        if not (goes_on or key_of(term) in key_of(point.text)):
            break
        run.append(point)
    openings = (" ".join(point.text.split()[:TOPIC_REACH]) for point in run)
    return run if any(key_of(term) in key_of(opening) for opening in openings) else []


def _is_tidy(groups: list[Group]) -> bool:
    """Whether every point but a lead-in has a topic, and all fits. A list has no level left under a topic."""
    topics = [group.topic for group in groups if group.topic]
    if not topics or not all(group.topic for group in groups[1:]):
        return False
    lines = topics + [line for group in groups for point in group.points for line in point.short.lines]
    is_too_deep = any(group.topic and point.short.items for group in groups for point in group.points)
    return not is_too_deep and len(lines) <= MAX_BULLETS and len(" ".join(lines).split()) <= MAX_WORDS
