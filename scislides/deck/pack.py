"""Divide points among text slides, choosing among them where there are too many.

One dynamic programme walks through the points in talk order. A slide takes a few neighbours; it gains
their worth, and pays for being thin or for mixing subjects.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from scislides.deck.chapters import Chapter
from scislides.deck.points import MAX_BULLETS, MAX_SENTENCES, MAX_WORDS, Point
from scislides.errors import PaperError

EASY_WORDS = 48  # a fuller slide pays for each word
REACH = 6  # the points of one slide lie within this many places

# Costs and gains, in the unit of a point's worth.
_THIN = {1: 4.5, 2: 0.6}  # by the number of bullets
_PER_POINT, _FOURTH_POINT = 0.75, 0.9  # a slide would rather have a fair third point than none
_HEADLINE = 5.0  # a talk states its contribution and its main result, even on a slide of their own
_PER_EXTRA_WORD = 0.04
_NEW_CHAPTER, _NEW_SECTION = 3.0, 0.4  # within one slide
_THIRD_CHAPTER = 10.0  # no title covers three
_PASSES_FOR_OWN = 6.0  # for what others found, under "This work"
_FAR_SENTENCES, _FAR_APART = 12, 0.15
_NEAR_SENTENCES, _UNRELATED = 2, 1.0  # for neighbours on a slide that are farther apart and share no word
_LEANS, _FOLLOWS_ON = 6.0, 0.4  # for a point that needs the sentence before it: without that, and with it
_PROBLEM_LEANS = 30.0  # more than it and its slide can earn: a talk must not open with "They fail"
_ECHOES, _ECHO = 0.45, 1.2  # the overlap at which two points sound alike, and the cost
_SLIDE_PRICE = 0.4  # where the number of slides is free
# What a chapter's first, second, third and later slides earn: every chapter gets a turn before any goes on.
_TURN = (1.5, 0.0, -1.5, -2.5)
_USUAL_CHAPTERS = 8  # among more, a chapter with no known role is probably a minor one
_LINGERING = 1.8  # the opening and related work read easily and rate well, yet the talk must get on
_CHAPTER_WEIGHT = {
    "motivation": 3.0,
    "contribution": 3.0,
    "results": 1.6,
    "method": 1.4,
    "related": 0.0,
    "appendix": -1.0,
    "background": 0.5,
}


@dataclass(frozen=True)
class _Path:
    value: float
    slide: tuple[Point, ...] = ()
    before: "_Path | None" = None


def fits(points: Sequence[Point], *, words: int = MAX_WORDS, bullets: int = MAX_BULLETS) -> bool:
    is_light = sum(point.words for point in points) <= words
    return is_light and len(points) <= MAX_SENTENCES and sum(point.bullets for point in points) <= bullets


def pins_over_budget(pins: int, count: int) -> PaperError:
    message = f"{pins} pinned sentences do not fit on {count + 1} slides: ask for more slides or pin fewer"
    return PaperError("pins-over-budget", message)


def pack(
    points: Sequence[Point], counts: range | None, shown: dict[Chapter, int]
) -> list[list[Point]] | None:
    """The best slides in a number among `counts`; with no counts, as many as suit.

    `shown` tells how many figure slides each chapter has. None means that the required points do not fit.
    """
    # paths[i] maps (slides made, slides in the current chapter) to the best way to deal with i points.
    paths: list[dict[tuple[int, int], _Path]] = [{} for _ in range(len(points) + 1)]
    opens = [bool(points), *(a.chapter != b.chapter for a, b in pairwise(points)), False]
    chapters = sum(opens)

    def offer(at: int, made: int, turns: int, path: _Path) -> None:
        if opens[at]:
            turns = shown.get(points[at].chapter, 0) // 2
        key = (made, min(turns, len(_TURN) - 1))
        if key not in paths[at] or path.value > paths[at][key].value:
            paths[at][key] = path

    offer(0, 0, 0, _Path(0))
    for at, point in enumerate(points):
        # A slide does not run on past a chapter whose figures are still to come.
        last = min((c for c in shown if c >= point.chapter and not c.is_opening), default=None)
        options = [o for o in _slides_from(points, at) if last is None or o[1][-1].chapter <= last]
        for (made, turns), path in paths[at].items():
            if not point.is_required:
                offer(at + 1, made, turns, path)
            if counts and made == counts[-1]:
                continue
            earned = -_SLIDE_PRICE if counts is None else _turn_worth(point.chapter, turns, chapters)
            for end, slide, value in options:
                after = _Path(path.value + value + earned, slide, path)
                offer(end, made + (counts is not None), turns + 1, after)
    ends = [path for (made, _), path in paths[-1].items() if counts is None or made in counts]
    return _slides_on(max(ends, key=lambda path: path.value)) if ends else None


def _slides_on(path: _Path) -> list[list[Point]]:
    slides = []
    while path.before is not None:
        slides.append(list(path.slide))
        path = path.before
    return slides[::-1]


def _turn_worth(chapter: Chapter, turns: int, chapters: int) -> float:
    if turns == 0:
        return _TURN[0] * _CHAPTER_WEIGHT.get(chapter.role or "", min(1, _USUAL_CHAPTERS / chapters) ** 2)
    return _TURN[turns] - _LINGERING * turns * (chapter.is_opening or chapter.role == "related")


def _slides_from(points: Sequence[Point], first: int) -> Iterator[tuple[int, tuple[Point, ...], float]]:
    """For each place where a slide that starts at `first` could end: the best such slide and its value."""
    near = combinations(points[first : first + REACH], 2)
    echoes = {(one, other) for one, other in near if one.overlap(other) >= _ECHOES}
    # One sentence always gets a slide, however long, since it cannot be divided.
    yield first + 1, (points[first],), _value((points[first],), echoes)
    for last in range(first + 1, min(first + REACH, len(points))):
        between = points[first + 1 : last]
        required = sum(point.is_required for point in between)
        slides = [
            (points[first], *inner, points[last])
            for size in range(required, MAX_SENTENCES - 1)
            for inner in combinations(between, size)
            if sum(point.is_required for point in inner) == required
        ]
        valued = [(_value(slide, echoes), slide) for slide in slides if fits(slide)]
        if valued:
            value, slide = max(valued, key=lambda entry: entry[0])
            yield last + 1, slide, value


def _value(slide: Sequence[Point], echoes: set[tuple[Point, Point]]) -> float:
    value = sum(
        point.worth + _PER_POINT + _HEADLINE * (point.is_headline and not point.leans) for point in slide
    )
    value -= _cost_alone(slide[0])
    value -= _THIN.get(sum(point.bullets for point in slide), 0)
    value -= _FOURTH_POINT * (len(slide) == MAX_SENTENCES)
    value -= _PER_EXTRA_WORD * max(0, sum(point.words for point in slide) - EASY_WORDS)
    value -= _THIRD_CHAPTER * (len({point.chapter.rank for point in slide}) > 2)
    if echoes:
        value -= _ECHO * sum(pair in echoes for pair in combinations(slide, 2))
    for before, after in pairwise(slide):
        gap = after.sentence - before.sentence
        value -= _cost_alone(after) if gap != 1 else -_FOLLOWS_ON * after.leans
        value -= _UNRELATED * (abs(gap) > _NEAR_SENTENCES and before.stems.isdisjoint(after.stems))
        if before.chapter.rank != after.chapter.rank:
            is_others = after.chapter.role in ("background", "related")
            value -= _NEW_CHAPTER + _PASSES_FOR_OWN * (is_others and before.chapter.role == "contribution")
        elif before.subsection != after.subsection:
            value -= _NEW_SECTION
        elif before.chapter.section is not None:
            value -= _FAR_APART * (gap > _FAR_SENTENCES)
    return value


def _cost_alone(point: Point) -> float:
    """Of showing a point without the sentence before it."""
    return point.leans * (_PROBLEM_LEANS if point.is_problem else _LEANS)
