"""Choose the figures, tables and equations that a talk needs, and the points that go with each."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from scislides.deck.captions import subject_of
from scislides.deck.clause import telling_stems
from scislides.deck.pack import fits
from scislides.deck.points import Point, in_talk_order
from scislides.deck.reading import Chapter, Reading
from scislides.deck.references import labels_in
from scislides.deck.worth import promise
from scislides.paper import Figure
from scislides.text.stems import content_stems

# Sizes are PDF points. Drawn this large on a slide, the paper's small print can still be read.
FULL_WIDTH, FULL_HEIGHT = 620, 290
BESIDE_WIDTH, UNDER_HEIGHT = 310, 165  # up to these, there is room for bullets beside or above it
ROOMY, CRAMPED = (30, 3), (18, 1)  # the words and bullets that a figure leaves room for
SMALLEST_SIDE, TALLEST_EQUATION = 8, 70
LEAST_WORTH = 0.35
LEAST_STRENGTH = 0.8  # of a point beside a figure: its worth, and RELATED_WORTH if it is surely about it
RELATED_WORTH = 1.3
NEARBY = 20  # sentences
FOLLOWING_SENTENCES = 4  # after a mention, so many may still be about the figure

_KIND_WORTH = {"figure": 1.0, "table": 0.75, "algorithm": 0.45, "equation": 0.5}
_CAPTION_WORTH = [
    (re.compile(pattern, re.IGNORECASE), worth)
    for pattern, worth in (
        (r"overview|architecture|framework|pipeline|workflow|schematic|illustration|diagram", 0.45),
        (r"compar|performance|results|accuracy|versus|\bvs\b|throughput|speed|effect", 0.3),
        (
            r"statistics|notation|symbols|parameters|settings|configuration|abbreviation|list of|specification|literature",
            -0.55,
        ),
        (r"continued", -2),
    )
]
# An equation is worth a slide if the sentence that leads into it says what it is.
_DEFINES = re.compile(
    r"[A-Z].{10,170}\b(?:objective|loss|defin|model|formulat|estimat|minimi[sz]|maximi[sz]|likelihood|score"
    r"|function|probability|given|equation).{0,80}(?::| as| by| is| via)$"
)
_SAME_SECTION, _SAME_CHAPTER, _SAME_KIND, _SAME_CAPTION = 0.3, 0.12, 0.25, 0.6


@dataclass(eq=False)
class Exhibit:
    """A figure with its place in the talk."""

    index: int
    figure: Figure
    anchor: int  # the sentence that introduces it
    related: dict[int, float]  # how surely each sentence is about it
    worth: float
    place: tuple[Chapter, float]
    points: list[Point] = field(default_factory=list)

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
        for label in labels_in(sentence["text"]):
            mentions[label].append(index)
    exhibits = []
    for index, figure in enumerate(reading.figures):
        if not figure.get("page") or min(_size(figure)) < SMALLEST_SIDE:
            continue
        named = [i for i in mentions.get(figure.get("label") or "", []) if reading.role(i) != "back"]
        anchor = _anchor(reading, figure, named)
        if anchor is not None and reading.role(anchor) != "back":
            related = _related(reading, figure, anchor, named)
            worth = _worth(reading, figure, anchor, named, related)
            exhibits.append(Exhibit(index, figure, anchor, related, worth, reading.place(anchor)))
    return exhibits


def choose(reading: Reading, exhibits: list[Exhibit], most: int) -> list[Exhibit]:
    """The best, spread over the talk: each choice lowers the worth of those that are like it."""
    worth = {exhibit: exhibit.worth for exhibit in exhibits}
    subjects = {exhibit: set(content_stems(subject_of(exhibit.figure))) for exhibit in exhibits}
    chosen: list[Exhibit] = []
    while worth and len(chosen) < most:
        best = max(worth, key=lambda exhibit: worth[exhibit])
        if worth.pop(best) < LEAST_WORTH:
            break
        chosen.append(best)
        for other in worth:
            shared = len(subjects[best] & subjects[other]) / (len(subjects[best] | subjects[other]) or 1)
            worth[other] -= (
                _SAME_SECTION * (reading.section(other.anchor) == reading.section(best.anchor))
                + _SAME_CHAPTER * (other.place[0] == best.place[0])
                + _SAME_KIND * (other.kind == best.kind != "figure")
                + _SAME_CAPTION * shared
            )
    return chosen


def attach(exhibits: list[Exhibit], points: list[Point]) -> list[Point]:
    """Give each exhibit the points that discuss it, as far as there is room, and return the others."""
    offers = [
        (
            exhibit.label in point.cites,
            exhibit.related.get(point.sentence, 0) * RELATED_WORTH + point.worth,
            exhibit,
            point,
        )
        for exhibit in exhibits
        for point in points
        if point.sentence in exhibit.related and set(point.cites) <= {exhibit.label}
    ]
    taken = set()
    for is_cited, strength, exhibit, point in sorted(offers, key=lambda offer: offer[:2], reverse=True):
        words, bullets = _room(exhibit.figure)
        is_understood = not point.leans or point.sentence in (
            exhibit.anchor,
            *(p.sentence + 1 for p in exhibit.points),
        )
        has_room = fits([*exhibit.points, point], words=words, bullets=bullets)
        is_wanted = is_understood and (
            point.is_required or exhibit.kind == "equation" or strength > LEAST_STRENGTH
        )
        if point not in taken and ((has_room and is_wanted) or (is_cited and not exhibit.points)):
            exhibit.points = in_talk_order([*exhibit.points, point])
            taken.add(point)
    return [point for point in points if point not in taken]


def per_chapter(exhibits: list[Exhibit]) -> dict[Chapter, int]:
    return Counter(exhibit.place[0] for exhibit in exhibits)


def _size(figure: Figure) -> tuple[float, float]:
    left, top, right, bottom = figure.get("box") or (0, 0, 0, 0)
    sideways = (figure.get("rotation") or 0) % 180
    return (bottom - top, right - left) if sideways else (right - left, bottom - top)


def _scale(figure: Figure) -> float:
    """How many times its printed size it is when it has a slide to itself."""
    width, height = _size(figure)
    return min(FULL_WIDTH / width, FULL_HEIGHT / height)


def _room(figure: Figure) -> tuple[int, int]:
    width, height = _size(figure)
    if height <= UNDER_HEIGHT or width <= BESIDE_WIDTH or height > 1.1 * width:
        return ROOMY
    return CRAMPED if _scale(figure) > 1.15 else (0, 0)


def _anchor(reading: Reading, figure: Figure, named: list[int]) -> int | None:
    """The sentence that leads into it, else its first mention near its page, else the text beside it."""
    lead = figure.get("after")
    if lead is not None and 0 <= lead < len(reading.sentences):
        return lead
    page = figure["page"]
    near = [index for index in named if abs((reading.page(index) or page) - page) <= 1]
    if named:
        return next((i for i in near if reading.role(i) != "abstract"), named[0])
    beside = [index for index in reading.allowed if reading.page(index) == page]
    caption = set(content_stems(figure.get("caption") or ""))
    return max(beside, key=lambda index: len(caption & set(content_stems(reading.text(index)))), default=None)


def _related(reading: Reading, figure: Figure, anchor: int, named: list[int]) -> dict[int, float]:
    if figure.get("kind") == "equation":
        return {anchor: 1.0}
    related: dict[int, float] = {}
    heading = reading.heading(reading.subsection(anchor))
    caption = set(telling_stems(f"{heading} {figure.get('caption') or ''}"))
    mentions = [index for index in named if reading.chapter(index) == reading.chapter(anchor)]
    for mention in mentions or [anchor]:
        related[mention] = 1.0 if len(labels_in(reading.text(mention))) == 1 else 0.5
        for step, index in enumerate(reading.paragraph_after(mention, FOLLOWING_SENTENCES)):
            if labels_in(reading.text(index)):
                break
            related[index] = 0.7 - 0.1 * step
    for index in range(max(0, anchor - NEARBY), min(anchor + NEARBY, len(reading.sentences))):
        if reading.section(index) != reading.section(anchor) or reading.chapter(index) != reading.chapter(
            anchor
        ):
            continue
        shared = len(caption & set(content_stems(reading.text(index))))
        is_same_subject = shared >= 3 or shared >= 1 and reading.subsection(index) is not None
        if index in related or is_same_subject and not labels_in(reading.text(index)):
            related[index] = related.get(index, 0) + 0.1 * min(shared, 4)
    return related


def _worth(
    reading: Reading, figure: Figure, anchor: int, named: list[int], related: dict[int, float]
) -> float:
    kind = figure.get("kind") or "figure"
    worth = _KIND_WORTH.get(kind, 0.5) + 0.2 * math.log(0.5 + min(len(named), 6))
    worth += 0.15 * min(2, sum(map(reading.is_chosen, related)))
    worth -= {"appendix": 2.0, "related": 0.4}.get(reading.role(anchor) or "", 0)
    worth -= (2.5 if kind == "table" else 1.2) * max(0, 1.1 - _scale(figure))
    if kind == "equation":
        is_introduced = _DEFINES.match(reading.text(anchor)) and _size(figure)[1] < TALLEST_EQUATION
        return worth + 0.5 * promise(reading, anchor) if is_introduced else -math.inf
    subject = subject_of(figure)
    worth += sum(value for pattern, value in _CAPTION_WORTH if pattern.search(subject))
    is_aside = kind == "table" and reading.chapter(anchor).role in ("motivation", "background")
    return worth + 0.25 * (figure.get("label") == "Figure 1") - 0.3 * (not subject) - 0.4 * is_aside
