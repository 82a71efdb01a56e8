"""Group a slide's points under topics, which become its first-level bullets.

A topic is the heading of a section that shares the slide, or one of the paper's own terms. A slide has
topics for all its points or for none.
"""

from itertools import groupby
from typing import NamedTuple

from scislides.deck.headings import Headings, is_bland
from scislides.deck.phrases import Topics, key_of
from scislides.deck.points import MAX_BULLETS, MAX_WORDS, Point

MAX_TOPIC_WORDS = 7
GOOD_TERM = 0.6  # see Topics.ranked
NEXT_BUT_ONE = 2  # sentences this close are taken to be on one subject
TOPIC_REACH = 10  # what a sentence is about comes within its first words


class Group(NamedTuple):
    topic: str  # "" for none
    points: list[Point]


def group_slides(
    slides: dict[str, list[Point]], paper_title: str, headings: Headings, topics: Topics
) -> dict[str, list[Group]]:
    """The groups of each slide, by its title. No term is a topic twice."""
    groups: dict[str, list[Group]] = {}
    for title, points in slides.items():
        groups[title] = _grouped(points, title, headings, topics, f"{paper_title} {_named(groups)}")
    if slides and not _named(groups):  # key words make weak topics, so only the most telling are shown
        options = ({title: _under_key_words(points, title, topics)} for title, points in slides.items())
        groups |= max(options, key=lambda option: len(_named(option)))
    return groups


def _named(groups: dict[str, list[Group]]) -> str:
    return " ".join(group.topic for slide in groups.values() for group in slide if group.topic)


def _grouped(points: list[Point], title: str, headings: Headings, topics: Topics, said: str) -> list[Group]:
    """`said` holds what would be no news as a topic: the paper's title, and the topics of earlier slides."""
    terms = [entry for entry in topics.ranked(points) if key_of(entry[1]) not in key_of(f"{title} {said}")]
    by_heading = [
        group
        for run in _under_headings(points, title, headings)
        for group in ([run] if run.topic else _under_terms(run.points, terms))
    ]
    return next(filter(_is_tidy, (by_heading, _under_terms(points, terms))), [Group("", points)])


def _under_key_words(points: list[Point], said: str, topics: Topics) -> list[Group]:
    """For a paper whose terms are single words, or are all in its title."""
    # With no rating, a word must cover two points or more.
    terms = topics.ranked(points) + [(0.0, word) for word in topics.key_words(points)]
    groups = _under_terms(points, [entry for entry in terms if key_of(entry[1]) not in key_of(said)])
    return groups if _is_tidy(groups) else [Group("", points)]


def _under_headings(points: list[Point], title: str, headings: Headings) -> list[Group]:
    one_chapter = len({point.chapter for point in points}) == 1

    def heading(point: Point) -> str:
        name = headings.of_section(point.subsection) if one_chapter else headings.of_chapter(point.chapter)
        is_idle = key_of(name) in key_of(title) or (one_chapter and is_bland(name))
        return "" if is_idle or len(name.split()) > MAX_TOPIC_WORDS else name

    groups = [Group(name, list(run)) for name, run in groupby(points, heading)]
    return groups if len(groups) > 1 else []


def _under_terms(points: list[Point], terms: list[tuple[float, str]]) -> list[Group]:
    """Each run of neighbours under the term that the most of them name. A lone point needs a good term."""
    groups: list[Group] = []
    while rest := points[sum(len(group.points) for group in groups) :]:
        runs = [
            (term, run) for rating, term in terms if len(run := _run_about(term, rest)) > (rating < GOOD_TERM)
        ]
        term, run = max(runs, key=lambda entry: len(entry[1]), default=("", rest[:1]))
        groups.append(Group(term, run))
        terms = [
            entry for entry in terms if not set(key_of(term).split()[-1:]) & set(key_of(entry[1]).split())
        ]
    return groups


def _run_about(term: str, points: list[Point]) -> list[Point]:
    """The points in a row that name the term or go on from one that does, if they are about it."""
    run: list[Point] = []
    for point in points:
        goes_on = run and 0 < point.sentence - run[-1].sentence <= NEXT_BUT_ONE
        if not (goes_on or key_of(term) in key_of(point.text)):
            break
        run.append(point)
    openings = (" ".join(point.text.split()[:TOPIC_REACH]) for point in run)
    is_named = 2 * sum(key_of(term) in key_of(point.text) for point in run) >= len(run)
    return run if is_named and any(key_of(term) in key_of(opening) for opening in openings) else []


def _is_tidy(groups: list[Group]) -> bool:
    """Whether each group has a topic of its own, and all fits. A list has no level left under a topic."""
    topics = [group.topic for group in groups if group.topic]
    if len(set(map(key_of, topics))) < len(groups) or sum(len(group.points) for group in groups) < 2:
        return False
    lines = topics + [line for group in groups for point in group.points for line in point.short.lines]
    is_too_deep = any(group.topic and point.short.items for group in groups for point in group.points)
    return not is_too_deep and len(lines) <= MAX_BULLETS and len(" ".join(lines).split()) <= MAX_WORDS
