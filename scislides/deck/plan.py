"""Decide what goes on each slide of a talk."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from scislides.deck.figures import RELATED_WORTH, Exhibit, attach, choose, find_exhibits, per_chapter
from scislides.deck.pack import pack, pins_over_budget
from scislides.deck.points import Point, could_be_shown, distinct, in_talk_order, make_points
from scislides.deck.reading import CLEAR_CUE, Chapter, Reading
from scislides.deck.takeaways import FUTURE, choose_takeaways, is_finding, merit
from scislides.deck.worth import promise
from scislides.text.story import cue_strength

FIGURE_SHARE = 0.36  # of the slides
OUTLINE_FROM, TAKEAWAYS_FROM = 10, 3  # slides after the title slide
FEWEST_OUTLINE_CHAPTERS = 2  # between the opening and the close
POINTS_PER_SLIDE = 3
PLAUSIBLE_PER_SLIDE = 7  # sentences of the body that are looked at
THINNEST = 1.5  # points a slide; a paper that has fewer to offer gets a shorter deck
SAME_WORDS = 0.8  # see Point.overlap
OPENING_WORTH = 2.0  # added to the sentence that states the contribution


@dataclass
class Plan:
    body: list[list[Point] | Exhibit]
    takeaways: list[Point]
    has_outline: bool


def plan_talk(reading: Reading, count: int | None, *, figures: bool) -> Plan:
    """A talk of `count` slides after the title slide; with no count, one that shows the selection."""
    exhibits = find_exhibits(reading) if figures else []
    return _show_selection(reading, exhibits) if count is None else _fill(reading, exhibits, count)


def _show_selection(reading: Reading, exhibits: list[Exhibit]) -> Plan:
    points = make_points(reading, filter(reading.is_chosen, reading.allowed), show_all=True)
    _arrange_opening(reading, points)
    expected = math.ceil(len(points) / POINTS_PER_SLIDE)
    takeaways = _takeaways(reading, points) if expected >= TAKEAWAYS_FROM else []
    shown = _with_cited(choose(reading, exhibits, round(expected * FIGURE_SHARE * 1.2)), exhibits, points)
    rest = attach(shown, [point for point in points if point not in takeaways])
    shown = [exhibit for exhibit in shown if exhibit.points or exhibit.kind != "equation"]
    # "Table 2 lists the results" has nothing to say on a slide that lacks the table.
    rest = [p for p in rest if reading.is_pinned(p.sentence) or not any(c[0] in "FT" for c in p.cites)]
    body = _in_order(pack(in_talk_order(rest), None, {}) or [], shown)
    return Plan(body, takeaways, len(body) + 2 >= OUTLINE_FROM and _has_chapters(body))


def _fill(reading: Reading, exhibits: list[Exhibit], count: int) -> Plan:
    shown = choose(reading, exhibits, round(count * FIGURE_SHARE) if count > TAKEAWAYS_FROM else 0)
    points = _gather(reading, shown, count)
    _arrange_opening(reading, points)
    # Pinned sentences come first: to make room for them, the figures go, and then the frame of the talk.
    shown = _with_cited(shown, exhibits, points)
    for figures, is_framed in ((shown, True), (_with_cited([], exhibits, points), True), ([], False)):
        plan = _try_plan(reading, points, [replace(exhibit) for exhibit in figures], count, is_framed)
        if plan is not None:
            return plan
    raise pins_over_budget(sum(point.is_required for point in points), count)


def _try_plan(
    reading: Reading, points: list[Point], shown: list[Exhibit], count: int, is_framed: bool
) -> Plan | None:
    is_closed = is_framed and count >= TAKEAWAYS_FROM and len(points) > POINTS_PER_SLIDE
    takeaways = _takeaways(reading, points) if is_closed else []
    rest = [p for p in points if p not in takeaways and not (takeaways and _only_sums_up(reading, p))]
    rest = attach(shown, distinct(rest, said=takeaways, first=_opening(reading, points)))
    shown = [exhibit for exhibit in shown if exhibit.points or exhibit.kind != "equation"]
    has_outline = is_framed and count >= OUTLINE_FROM and _has_chapters([[point] for point in rest])
    room = count - len(shown) - bool(takeaways) - has_outline
    if room < 0:
        return None
    most = max(math.ceil(len(rest) / THINNEST), sum(point.is_required for point in rest))
    slides = pack(rest, min(room, most), per_chapter(shown))
    return None if slides is None else Plan(_in_order(slides, shown), takeaways, has_outline)


def _gather(reading: Reading, shown: list[Exhibit], count: int) -> list[Point]:
    """Points enough to choose from. Parsing is the cost of a deck, so only likely sentences are shortened."""
    likely = {i: promise(reading, i) for i in _plausible(reading, shown, count)}
    ranked = [i for i in sorted(likely, key=lambda index: -likely[index]) if could_be_shown(reading, i)]
    wanted = {index for index in reading.allowed if reading.is_pinned(index)}
    wanted |= _for_each_part(reading, ranked, likely, shown)
    points = make_points(reading, wanted.union(ranked[: POINTS_PER_SLIDE * count]), show_all=False)
    spare = [index for index in ranked[POINTS_PER_SLIDE * count :] if index not in wanted]
    while spare and len(distinct(points)) < POINTS_PER_SLIDE * (count - len(shown) / 2):
        points += make_points(reading, spare[:count], show_all=False)
        del spare[:count]
    if points:
        return points
    chosen = make_points(reading, filter(reading.is_chosen, reading.allowed), show_all=True)
    return [replace(point, is_required=False) for point in chosen]  # better a rough deck than none


def _plausible(reading: Reading, shown: list[Exhibit], count: int) -> Iterable[int]:
    """All but the low scorers of the paper's body, which a long paper has by the thousand."""
    related = {index for exhibit in shown for index in exhibit.related}
    cutoff = 1 - PLAUSIBLE_PER_SLIDE * count / len(reading.sentences)
    for index in reading.allowed:
        is_framing = reading.role(index) in ("abstract", "conclusion") or index in related
        is_body = reading.role(index) != "appendix" and reading.standing(index) >= cutoff
        if reading.is_chosen(index) or is_framing or is_body:
            yield index


def _for_each_part(
    reading: Reading, ranked: list[int], likely: dict[int, float], shown: list[Exhibit]
) -> set[int]:
    """The best few sentences for each chapter, each figure and the take-aways."""
    chapters: dict[Chapter, list[int]] = defaultdict(list)
    for index in ranked:
        chapters[reading.chapter(index)].append(index)
    wanted = {i for chapter, indices in chapters.items() for i in indices[: 5 if chapter.rank < 0 else 2]}
    wanted.update(e.anchor for e in shown if e.kind == "equation" and not reading.is_banned(e.anchor))
    for exhibit in shown:
        related = {
            index: likely[index] + RELATED_WORTH * exhibit.related[index]
            for index in ranked
            if index in exhibit.related
        }
        wanted.update(sorted(related, key=lambda index: -related[index])[:3])
    merits = {i: value + likely[i] for i in ranked if (value := merit(reading, i)) is not None}
    wanted.update(sorted(merits, key=lambda index: -merits[index])[:7])
    contributions = {i: _as_opening(reading, i) for i in ranked if reading.chapter(i).role == "contribution"}
    return wanted.union(sorted(contributions, key=lambda index: -contributions[index])[:2])


def _as_opening(reading: Reading, index: int) -> float:
    text = reading.text(index)
    is_named = any(name in text for name in reading.names[:1])
    is_beat = reading.beats.get("contribution") == index
    return min(cue_strength(text, "contribution"), 3) + 1.5 * is_named + is_beat - 2 * reading.place(index)[1]


def _opening(reading: Reading, points: list[Point]) -> Point | None:
    """The point that best says what the paper does."""
    rated = {
        point: 0.5 * _as_opening(reading, point.sentence) + point.worth - point.leans
        for point in points
        if point.chapter.role == "contribution"
        and cue_strength(reading.text(point.sentence), "contribution") >= CLEAR_CUE
    }
    return max(rated, key=lambda point: rated[point], default=None)


def _arrange_opening(reading: Reading, points: list[Point]) -> None:
    """The authors' own part opens with what they did, and ends with what they found."""
    opening = _opening(reading, points)
    for point in points:
        text = reading.text(point.sentence)
        if point is opening:
            point.place, point.worth = (point.chapter, -1), point.worth + OPENING_WORTH
        elif point.chapter.role == "contribution" and not point.leans and is_finding(text):
            point.place = (point.chapter, point.place[1] + 1)


def _takeaways(reading: Reading, points: list[Point]) -> list[Point]:
    """They may recall the contribution, but not in the words that opened the talk."""
    opening = _opening(reading, points)
    return choose_takeaways(reading, [p for p in points if not opening or p.overlap(opening) < SAME_WORDS])


def _only_sums_up(reading: Reading, point: Point) -> bool:
    """The take-aways stand for the conclusion; of the rest of it, only the look ahead is new."""
    is_conclusion = point.chapter.role == "conclusion" and not FUTURE.search(reading.text(point.sentence))
    return is_conclusion and not point.is_required


def _with_cited(shown: list[Exhibit], exhibits: list[Exhibit], points: list[Point]) -> list[Exhibit]:
    """Add the figures that some point cannot do without."""
    for point in points:
        cited = next((exhibit for exhibit in exhibits if point.cites == [exhibit.label]), None)
        if cited is not None:
            cited.related.setdefault(point.sentence, 1.0)
            shown = shown if cited in shown else [*shown, cited]
    return shown


def _in_order(slides: list[list[Point]], shown: list[Exhibit]) -> list[list[Point] | Exhibit]:
    """A figure follows the slide that leads up to it, and does not open its chapter in the introduction."""
    starts = {slide[0].chapter: slide[0].place for slide in reversed(slides)}

    def place(part: list[Point] | Exhibit) -> tuple[tuple[Chapter, float], int]:
        if not isinstance(part, Exhibit):
            return part[0].place, -1
        is_opening = part.place[0].rank < 0
        return max(
            part.place, starts.get(part.place[0], part.place) if is_opening else part.place
        ), part.index

    parts: list[list[Point] | Exhibit] = [*slides, *shown]
    return sorted(parts, key=place)


def chapters_of(body: list[list[Point] | Exhibit]) -> list[Chapter]:
    """The chapter of each slide."""
    return [part.place[0] if isinstance(part, Exhibit) else part[0].chapter for part in body]


def _has_chapters(body: list[list[Point] | Exhibit]) -> bool:
    named = {c for c in chapters_of(body) if c.title and c.section is not None and c.role != "conclusion"}
    return len(named) >= FEWEST_OUTLINE_CHAPTERS
