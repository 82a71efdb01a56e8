"""Choose the figures, tables and equations that a talk needs, and the points that go with each."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from scislides.deck.captions import subject_of
from scislides.deck.chapters import Chapter, Place
from scislides.deck.clause import telling_stems
from scislides.deck.cues import is_finding, is_observation
from scislides.deck.pack import fits
from scislides.deck.points import Point, in_talk_order
from scislides.deck.reading import Reading
from scislides.deck.references import labels_in
from scislides.deck.worth import announces, promise
from scislides.paper import Figure

# The room for a picture, in points on a slide 960 wide: alone, and beside or under each amount of text.
ALONE = (848, 360)
_ROOMS = {(36, 3): ((540, 360), (848, 240)), (20, 1): ((848, 290),)}  # by words and bullets
READABLE_SCALE = 1.55  # times its printed size
SHARED_SCALE = {"figure": 1.3}  # what is enough beside text; a drawing has little small print
SMALLEST_SCALE = {"figure": 0.8, "table": 1.1, "algorithm": 1.1, "equation": 1.3}
SMALLEST_SIDE, TALLEST_EQUATION = 8, 70

LEAST_WORTH = 0.3  # of a figure
# A point's strength beside a figure is its worth, and RELATED_WORTH more if it is surely about the figure.
RELATED_WORTH, FINDING_WORTH = 1.3, 0.6
FIRST_STRENGTH, LEAST_STRENGTH, LEAST_POINT_WORTH = 0.3, 0.7, -0.6  # a figure's first point may be weaker
# A figure that would stand bare takes a poorer point. The least relatedness and worth of each kind:
BARE_OBSERVATION, BARE_DESCRIPTION = (0.35, -2.8), (0.55, -1.2)
FOLLOWING, NEARBY = 4, 20  # so many sentences after a mention, or around it, may be about the figure

_KIND_WORTH = {"figure": 1.0, "table": 0.8, "algorithm": 0.45, "equation": 0.85}
_ROLE_WORTH = {"appendix": -2.0, "related": -0.4, "results": 0.1}
_CAPTION_WORTH = [
    (re.compile(pattern, re.IGNORECASE), worth)
    for pattern, worth in (
        (r"overview|architecture|framework|pipeline|workflow|schematic|illustration|diagram", 0.45),
        (
            r"compar|performance|results|accuracy|versus|\bvs\b|throughput|speed|effect|\bratios?\b|\berror",
            0.3,
        ),
        (r"statistics|notation|symbols|parameters|settings|configuration|list of|literature|syntax", -0.55),
        (r"continued", -2),
        (r"^$", -0.3),  # several panels, or no caption: there is no saying what it shows
    )
]
# An equation is worth a slide if the sentence that leads into it says what it is.
_DEFINES = re.compile(
    r"[A-Z].{0,170}\b(?:objective|loss|defin|model|formulat|estimat|minimi[sz]|maximi[sz]|likelihood|scor"
    r"|function|probability|given|equation|comput|calculat|accumulat|updat|measur).{0,80}(?::| as| by"
    r"| is| via)$"
)
_SAME_SECTION, _SAME_CHAPTER, _SAME_CAPTION = 0.3, 0.12, 0.6
_SAME_KIND = {"table": 0.25, "algorithm": 0.3, "equation": 0.5}


@dataclass(eq=False)
class Exhibit:
    """A figure with its place in the talk."""

    index: int
    figure: Figure
    anchor: int  # the sentence that introduces it
    place: Place
    related: dict[int, float]  # how surely each sentence is about it
    worth: float = 0
    points: tuple[Point, ...] = ()

    @property
    def label(self) -> str:
        return self.figure.get("label") or ""

    @property
    def kind(self) -> str:
        return self.figure.get("kind") or "figure"


def find_exhibits(reading: Reading) -> list[Exhibit]:
    """Every figure that can be cropped and has a place in the talk."""
    mentions = defaultdict(list)
    for index, sentence in enumerate(reading.sentences):
        for label in labels_in(sentence["text"]) if reading.role(index) != "back" else ():
            mentions[label].append(index)
    exhibits: list[Exhibit] = []
    for index, figure in enumerate(reading.figures):
        named = mentions.get(figure.get("label") or "", [])
        can_be_cropped = figure.get("page") and all(side >= SMALLEST_SIDE for side in _size(figure))
        anchor = _anchor(reading, figure, named) if can_be_cropped else None
        is_second = any(exhibit.label == figure.get("label") for exhibit in exhibits if exhibit.label)
        if anchor is not None and reading.role(anchor) != "back" and not is_second:
            exhibit = Exhibit(
                index, figure, anchor, reading.place(anchor), _related(reading, figure, anchor, named)
            )
            exhibit.worth = _worth(reading, exhibit, len(named))
            exhibits.append(exhibit)
    return exhibits


def choose(reading: Reading, exhibits: list[Exhibit], most: int, least: float = LEAST_WORTH) -> list[Exhibit]:
    """The best, spread over the talk: each choice lowers the worth of those that are like it."""
    worth = {exhibit: exhibit.worth for exhibit in exhibits if exhibit.worth >= least}
    subjects = {exhibit: set(telling_stems(subject_of(exhibit.figure))) for exhibit in worth}
    chosen: list[Exhibit] = []
    while worth and len(chosen) < most:
        best = max(worth, key=lambda exhibit: worth[exhibit])
        if worth.pop(best) < least:
            break
        chosen.append(best)
        for other in worth:
            shared = len(subjects[best] & subjects[other]) / (len(subjects[best] | subjects[other]) or 1)
            worth[other] -= (
                _SAME_SECTION * (reading.section(other.anchor) == reading.section(best.anchor))
                + _SAME_CHAPTER * (other.place[0] == best.place[0])
                + _SAME_KIND.get(other.kind, 0) * (other.kind == best.kind)
                + _SAME_CAPTION * shared
            )
    return chosen


def attach(exhibits: list[Exhibit], points: list[Point]) -> tuple[list[Exhibit], list[Point]]:
    """The exhibits with the points that discuss them, as far as there is room, and the other points."""
    shown = [replace(exhibit) for exhibit in exhibits]
    offers = [(_strength(exhibit, point), exhibit, point) for exhibit in shown for point in points]
    taken = set()
    for strength, exhibit, point in sorted(offers, key=lambda offer: -offer[0]):
        if strength < (LEAST_STRENGTH if exhibit.points else FIRST_STRENGTH) or point in taken:
            continue
        words, bullets = _room(exhibit.figure)
        together = in_talk_order([*exhibit.points, point])
        is_understood = not point.leans or any(p.sentence == point.sentence - 1 for p in exhibit.points)
        is_needed = strength == math.inf and not exhibit.points
        if is_needed or (is_understood and fits(together, words=words, bullets=bullets)):
            exhibit.points = tuple(together)
            taken.add(point)
    for exhibit in (exhibit for exhibit in shown if not exhibit.points):
        exhibit.points = _last_resort(exhibit, [point for point in points if point not in taken])
        taken.update(exhibit.points)
    shown = [e for e in shown if e.kind != "equation" or any(p.sentence == e.anchor for p in e.points)]
    placed = {point for exhibit in shown for point in exhibit.points}
    return shown, [point for point in points if point not in placed]


def per_chapter(exhibits: list[Exhibit]) -> dict[Chapter, int]:
    return Counter(exhibit.place[0] for exhibit in exhibits)


def _strength(exhibit: Exhibit, point: Point) -> float:
    if point.cites:
        return math.inf if point.cites == [exhibit.label] else -math.inf
    if (
        point.sentence not in exhibit.related or point.place[1] < 0
    ):  # the talk's opening line stays where it is
        return -math.inf
    if exhibit.kind == "equation" and point.sentence == exhibit.anchor:
        return math.inf if not point.leans else -math.inf
    if point.worth < LEAST_POINT_WORTH and not point.is_required:
        return -math.inf
    # Beside a result, the audience wants to be told what to see in it.
    tells = is_finding(point.text) or is_observation(point.text)
    finding = FINDING_WORTH * (tells - 0.5) * (point.chapter.role == "results")
    return RELATED_WORTH * exhibit.related[point.sentence] + point.worth + finding


def _last_resort(exhibit: Exhibit, points: list[Point]) -> tuple[Point, ...]:
    """One point for a bare figure. Details and names that would be obscure elsewhere are clear beside it."""
    words, bullets = _room(exhibit.figure)
    rated = {}
    for point in (point for point in points if point.sentence in exhibit.related):
        related, observes = exhibit.related[point.sentence], is_observation(point.text)
        least_related, least_worth = BARE_OBSERVATION if observes else BARE_DESCRIPTION
        is_apt = related >= least_related and point.worth >= least_worth
        is_free = not (point.leans or point.cites or point.place[1] < 0 or announces(point.text))
        if is_apt and is_free and fits([point], words=words, bullets=bullets):
            rated[point] = RELATED_WORTH * related + point.worth + FINDING_WORTH * observes
    return (max(rated, key=lambda point: rated[point]),) if rated else ()


def _size(figure: Figure) -> tuple[float, float]:
    left, top, right, bottom = figure.get("box") or (0, 0, 0, 0)
    sideways = (figure.get("rotation") or 0) % 180
    return (bottom - top, right - left) if sideways else (right - left, bottom - top)


def _scale(figure: Figure, room: tuple[int, int]) -> float:
    width, height = _size(figure)
    return min(room[0] / width, room[1] / height)


def _room(figure: Figure) -> tuple[int, int]:
    """The words and bullets that can share its slide without making it hard to read."""
    needed = min(SHARED_SCALE.get(figure.get("kind") or "", READABLE_SCALE), 0.95 * _scale(figure, ALONE))
    return next(
        (text for text, rooms in _ROOMS.items() if any(_scale(figure, r) >= needed for r in rooms)), (0, 0)
    )


def _anchor(reading: Reading, figure: Figure, named: list[int]) -> int | None:
    """The sentence that leads into it, else its first mention near its page, else the text beside it."""
    lead, page = figure.get("after"), figure["page"]
    if lead is not None and 0 <= lead < len(reading.sentences):
        return lead
    if named:
        near = (index for index in named if abs((reading.page(index) or page) - page) <= 1)
        return next((index for index in near if reading.role(index) != "abstract"), named[0])
    caption = set(telling_stems(figure.get("caption") or ""))
    beside = [index for index in reading.allowed if caption and reading.page(index) == page]
    return max(beside, key=lambda i: len(caption.intersection(telling_stems(reading.text(i)))), default=None)


def _related(reading: Reading, figure: Figure, anchor: int, named: list[int]) -> dict[int, float]:
    """Its mentions, what follows each, and the sentences around that use its words."""
    if figure.get("kind") == "equation":
        before = range(max(0, anchor - NEARBY // 2), anchor)
        return {index: 0.4 for index in before if reading.section(index) == reading.section(anchor)} | {
            anchor: 1
        }
    related: dict[int, float] = {}
    chapter, subsection = reading.chapter(anchor), reading.subsection(anchor)
    for mention in (index for index in named if reading.chapter(index) == chapter):
        related[mention] = 1 / len(labels_in(reading.text(mention)))
        for step, index in enumerate(reading.paragraph_after(mention, FOLLOWING)):
            if labels_in(reading.text(index)):
                break
            related[index] = 0.5 - 0.1 * step
    subject = set(telling_stems(f"{reading.heading(subsection)} {figure.get('caption') or ''}"))
    for index in range(max(0, anchor - NEARBY), min(anchor + NEARBY, len(reading.sentences))):
        if reading.section(index) == reading.section(anchor) and reading.chapter(index) == chapter:
            shared = len(subject.intersection(telling_stems(reading.text(index))))
            is_on_subject = shared >= (3 if subsection is None else 1) and not labels_in(reading.text(index))
            if is_on_subject or index in related:
                related[index] = related.get(index, 0) + 0.1 * min(shared, 4)
    return related


def _worth(reading: Reading, exhibit: Exhibit, mentions: int) -> float:
    kind, anchor, scale = exhibit.kind, exhibit.anchor, _scale(exhibit.figure, ALONE)
    if scale < SMALLEST_SCALE.get(kind, 1):
        return -math.inf
    worth = _KIND_WORTH.get(kind, 0.5) + _ROLE_WORTH.get(reading.role(anchor) or "", 0)
    worth += 0.2 * math.log(0.5 + min(mentions, 6)) + 0.15 * min(
        2, sum(map(reading.is_chosen, exhibit.related))
    )
    worth -= (1.5 if kind == "table" else 0.8) * max(0, READABLE_SCALE - scale)
    if kind == "equation":
        is_introduced = _DEFINES.match(reading.text(anchor)) and _size(exhibit.figure)[1] < TALLEST_EQUATION
        return worth + 0.4 * promise(reading, anchor) if is_introduced else -math.inf
    subject = subject_of(exhibit.figure)
    worth += sum(value for pattern, value in _CAPTION_WORTH if pattern.search(subject))
    is_aside = kind == "table" and exhibit.place[0].role in ("motivation", "background")
    is_main = exhibit.label == "Figure 1" or "main result" in reading.heading(reading.section(anchor)).lower()
    found = any(reading.is_chosen(i) and is_finding(reading.text(i)) for i in exhibit.related)
    return worth + 0.25 * (is_main + found) - 0.4 * is_aside
