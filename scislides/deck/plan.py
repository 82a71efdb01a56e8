"""Decide what goes on each slide of a talk."""

import math
from dataclasses import dataclass, replace

from scislides.deck.chapters import Chapter, Place
from scislides.deck.cues import CLEAR_CUE, cue_strength, is_finding, is_gap, looks_ahead
from scislides.deck.exhibits import Exhibit
from scislides.deck.figures import attach, choose, find_exhibits, per_chapter
from scislides.deck.gather import POINTS_PER_SLIDE, gather
from scislides.deck.idea import favour_ideas, find_ideas, restore_ideas
from scislides.deck.lists import with_whole_lists
from scislides.deck.pack import pack, pins_over_budget
from scislides.deck.points import Point, distinct, in_talk_order, make_points
from scislides.deck.reading import Reading
from scislides.deck.sequels import add_sequels
from scislides.deck.takeaways import choose_takeaways
from scislides.deck.worth import as_opening

FIGURE_SHARE = 0.39  # of the slides, at most
FIGURES_PER_TEXT_SLIDE = 0.45  # where no length is set
OUTLINE_FROM, REMINDER_FROM, FIGURES_FROM, TAKEAWAYS_FROM = 10, 4, 4, 2  # slides after the title slide
FEWEST_OUTLINE_CHAPTERS = 2  # between the opening and the close
THINNEST = 1.8  # points a slide; a paper that has fewer to offer gets a shorter deck
SAME_WORDS = 0.8  # see Point.overlap
OPENING_WORTH = 2.0  # added to the point that states the contribution

Part = list[Point] | Exhibit  # what one slide shows


@dataclass
class Plan:
    body: list[Part]
    takeaways: list[Point]
    has_outline: bool

    @property
    def length(self) -> int:
        return len(self.body) + bool(self.takeaways) + self.has_outline


def plan_talk(reading: Reading, counts: range | None, *, figures: bool) -> Plan:
    """A talk with one of `counts` slides after the title slide, or with no counts the whole selection."""
    exhibits = find_exhibits(reading) if figures else []
    if counts is None:
        return _show_selection(reading, exhibits)
    plan = _fill(reading, exhibits, counts, lists=True) or _fill(reading, exhibits, counts, lists=False)
    if plan is None:
        raise pins_over_budget(sum(map(reading.is_pinned, reading.chosen)), counts[-1])
    texts = [part for part in plan.body if not isinstance(part, Exhibit)]
    beside_figures = (point for part in plan.body if isinstance(part, Exhibit) for point in part.points)
    add_sequels(reading, [*texts, plan.takeaways], beside_figures)
    return plan


def chapter_of(part: Part) -> Chapter:
    return part.place[0] if isinstance(part, Exhibit) else part[0].chapter


def _show_selection(reading: Reading, exhibits: list[Exhibit]) -> Plan:
    whole = [index for index in reading.chosen if reading.is_pinned(index) or index not in reading.pieces]
    points = with_whole_lists(reading, make_points(reading, whole or reading.chosen, show_all=True))
    _end_on_problem(reading, points)
    opening = _arrange_opening(reading, points)
    _follow_context(points)
    expected = math.ceil(len(points) / POINTS_PER_SLIDE)
    takeaways = _takeaways(reading, points, opening, may_repeat=False) if expected > TAKEAWAYS_FROM else []
    shown = _with_cited(choose(reading, exhibits, round(expected * FIGURES_PER_TEXT_SLIDE)), exhibits, points)
    shown, rest = attach(shown, [point for point in points if point not in takeaways])
    # "Table 2 lists the results" has nothing to say on a slide that lacks the table.
    sayable = [point for point in rest if reading.is_pinned(point.sentence) or not point.cites_picture]
    rest = sayable if sayable or shown or takeaways else rest
    body = _in_order(pack(in_talk_order(rest), None, per_chapter(shown)) or [], shown)
    return Plan(body, takeaways, len(body) + 1 + bool(takeaways) >= OUTLINE_FROM and _has_chapters(body))


def _fill(reading: Reading, exhibits: list[Exhibit], counts: range, *, lists: bool) -> Plan | None:
    """None if the pins do not fit. With `lists`, a pinned part of a list brings the rest."""
    count = counts[-1]
    shown = choose(reading, exhibits, int(count * FIGURE_SHARE) if count >= FIGURES_FROM else 0)
    ideas = find_ideas(reading)
    points = restore_ideas(reading, gather(reading, shown, ideas, count), ideas)
    points = with_whole_lists(reading, points) if lists else points
    _end_on_problem(reading, points)
    opening = _arrange_opening(reading, points)
    is_closed = count >= TAKEAWAYS_FROM and len(points) > POINTS_PER_SLIDE
    may_repeat = min(count, len(points) / POINTS_PER_SLIDE) >= REMINDER_FROM
    takeaways = _takeaways(reading, points, opening, may_repeat=may_repeat) if is_closed else []
    body = [point for point in points if point not in takeaways]
    favour_ideas(reading, body, ideas, opening)  # only now, or the explanation would wait for the last slide
    body = distinct([p for p in body if not (takeaways and _only_sums_up(reading, p))], takeaways, opening)
    is_long = min(count, len(shown) + len(body) / THINNEST + 2) >= OUTLINE_FROM
    framed = Plan([], takeaways, is_long and _has_chapters([[point] for point in body]))
    # Pinned sentences come first: to make room for them the figures go, then the frame, then all else.
    plan = (
        _complete(framed, body, _with_cited(shown, exhibits, points), counts)
        or _complete(framed, body, _with_cited([], exhibits, points), counts)
        or _complete(Plan([], [], False), distinct(points), [], counts)
        or _complete(Plan([], [], False), in_talk_order(p for p in points if p.is_required), [], counts)
    )
    if plan is None or plan.length >= counts[0]:
        return plan
    # A short paper: show more of its figures, and the rest of its conclusion.
    shown = _with_cited(choose(reading, exhibits, count // 2, least=0), exhibits, points)
    body = distinct([point for point in points if point not in takeaways], takeaways, opening)
    return max(plan, _complete(framed, body, shown, counts) or plan, key=lambda plan: plan.length)


def _complete(frame: Plan, points: list[Point], exhibits: list[Exhibit], counts: range) -> Plan | None:
    """The frame with a body of these points and figures, or None if the required ones do not fit."""
    shown, rest = attach(exhibits, points)
    taken = len(shown) + bool(frame.takeaways) + frame.has_outline
    enough_for = max(round(len(rest) / THINNEST), sum(point.is_required for point in rest))
    most = min(counts[-1] - taken, enough_for)
    slides = (
        pack(rest, range(min(counts[0] - taken, most), most + 1), per_chapter(shown)) if most >= 0 else None
    )
    return None if slides is None else replace(frame, body=_in_order(slides, shown))


def _arrange_opening(reading: Reading, points: list[Point]) -> Point | None:
    """Let the authors' part open with what they did, which is returned, and end with what they found."""

    def is_stated(point: Point) -> bool:
        return point.is_headline and point.sentence == reading.beats.get("contribution")

    own = [point for point in points if point.chapter.role == "contribution"]
    rated = {
        point: 0.5 * as_opening(reading, point.sentence) + point.worth
        for point in own
        if cue_strength(reading.text(point.sentence), "contribution") >= CLEAR_CUE and not point.leans
    }
    opening = max(rated, key=lambda point: (is_stated(point), rated[point]), default=None)
    for point in own:
        if point is opening:
            point.place, point.worth = (point.chapter, -1), point.worth + OPENING_WORTH
        elif not point.leans and is_stated(point):  # "We assigned 400 trees to two heaters" has no cue
            point.place = (point.chapter, -2)
        elif not point.leans and is_finding(reading.text(point.sentence)):
            point.place = (point.chapter, point.place[1] + 1)
    return opening


def _follow_context(points: list[Point]) -> None:
    """Weave nothing between a point and what it leans on. A talk of a set length can leave that out."""
    by_sentence = {point.sentence: point for point in points}
    for sentence, point in sorted(by_sentence.items()):
        before = by_sentence.get(sentence - 1)
        if point.leans and point.chapter.is_opening and before and before.chapter == point.chapter:
            point.place = before.place


def _end_on_problem(reading: Reading, points: list[Point]) -> None:
    """A gap in what is known or possible comes after its background, and just before the answer."""
    leaned_on = {point.sentence - 1 for point in points if point.leans}
    for point in (point for point in points if point.is_problem and point.sentence > 0):
        if is_gap(reading.text(point.sentence)) and not point.leans and point.sentence not in leaned_on:
            point.place = (point.chapter, 1)


def _takeaways(
    reading: Reading, points: list[Point], opening: Point | None, *, may_repeat: bool
) -> list[Point]:
    """They may recall the contribution, but in the words that opened the talk only as a last resort."""
    others = [point for point in points if not opening or point.overlap(opening) < SAME_WORDS]
    return choose_takeaways(reading, others, replace(opening) if opening and may_repeat else None)


def _only_sums_up(reading: Reading, point: Point) -> bool:
    """The take-aways stand for the conclusion; of the rest of it, only the look ahead is new."""
    is_conclusion = point.chapter.role == "conclusion" and not looks_ahead(reading.text(point.sentence))
    return is_conclusion and not (point.is_required or point.is_headline)


def _with_cited(shown: list[Exhibit], exhibits: list[Exhibit], points: list[Point]) -> list[Exhibit]:
    """Add the figures that some point names and so cannot do without."""
    cited = {point.cites[0] for point in points if len(point.cites) == 1}
    return shown + [exhibit for exhibit in exhibits if exhibit.label in cited and exhibit not in shown]


def _in_order(slides: list[list[Point]], shown: list[Exhibit]) -> list[Part]:
    """A figure follows the slide that leads up to it, and does not come first in the opening."""
    starts = {slide[0].chapter: slide[0].place for slide in reversed(slides) if slide[0].chapter.is_opening}

    def place(part: Part) -> tuple[Place, int]:
        if isinstance(part, Exhibit):
            return max(part.place, starts.get(part.place[0], part.place)), part.index
        return part[0].place, -1

    parts: list[Part] = [*slides, *shown]
    return sorted(parts, key=place)


def _has_chapters(body: list[Part]) -> bool:
    middle = {c for c in map(chapter_of, body) if c.title and not c.is_opening and c.role != "conclusion"}
    return len(middle) >= FEWEST_OUTLINE_CHAPTERS
