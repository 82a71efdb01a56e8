"""The default style: write out a planned talk as slides."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from scislides.deck.captions import short_caption
from scislides.deck.figures import Exhibit
from scislides.deck.model import Bullet, Slide
from scislides.deck.notes import speaker_notes
from scislides.deck.pack import MAX_BULLETS, MAX_WORDS
from scislides.deck.phrases import Topics, key_of
from scislides.deck.plan import Plan, chapters_of, plan_talk
from scislides.deck.points import Point
from scislides.deck.reading import Reading
from scislides.deck.shorten import finish
from scislides.deck.titles import Titles

OUTLINE, TAKEAWAYS = "Outline", "Take-aways"
MAX_TOPIC_WORDS = 7
TOPIC_REACH = 8  # words

Group = tuple[str, list[Point]]  # a topic, or "" for none, and the points under it


def talk_slides(reading: Reading, count: int | None, *, figures: bool) -> list[Slide]:
    plan = plan_talk(reading, count, figures=figures)
    topics = Topics(reading)
    titles = Titles(
        reading, topics, reserved=[OUTLINE] * plan.has_outline + [TAKEAWAYS] * bool(plan.takeaways)
    )
    names = _name_slides(reading, plan, titles)
    slides = [_outline(plan, titles)] if plan.has_outline else []
    for title, part in zip(names, plan.body, strict=True):
        if isinstance(part, Exhibit):
            slides.append(_figure_slide(reading, title, part))
        else:
            groups = _under_headings(reading, titles, title, part) or _under_phrases(topics, title, part)
            slides.append(_slide(reading, title, groups if _has_room(groups) else [("", part)]))
    if plan.takeaways:
        slides.append(_slide(reading, TAKEAWAYS, [("", plan.takeaways)]))
    return slides


def _name_slides(reading: Reading, plan: Plan, titles: Titles) -> list[str]:
    """Text slides have the first pick of the headings, since a figure can be named by its caption."""
    firsts = [part.anchor if isinstance(part, Exhibit) else part[0].sentence for part in plan.body]
    homes = [(reading.chapter(index), reading.subsection(index)) for index in firsts]
    sharing = Counter(homes)
    names = {}
    for at, part in sorted(enumerate(plan.body), key=lambda entry: isinstance(entry[1], Exhibit)):
        points, exhibit = (part.points, part) if isinstance(part, Exhibit) else (part, None)
        names[at] = titles.give(points, exhibit, is_alone=sharing[homes[at]] == 1)
    return [names[at] for at in range(len(plan.body))]


def _outline(plan: Plan, titles: Titles) -> Slide:
    """The chapters in their order; of too many, those that have the most slides."""
    chapters = [c for c in chapters_of(plan.body) if c.role != "conclusion" or not plan.takeaways]
    sizes = Counter(titles.of_chapter(chapter) for chapter in chapters)
    del sizes[""]
    largest = {name for name, _ in sizes.most_common(MAX_BULLETS - 1)}
    names = [name for name in sizes if name in largest] + [TAKEAWAYS] * bool(plan.takeaways)
    bullets: list[Bullet] = [{"text": name, "level": 1} for name in names]
    return {"title": OUTLINE, "figure": None, "notes": "", "bullets": bullets}


def _figure_slide(reading: Reading, title: str, exhibit: Exhibit) -> Slide:
    slide = _slide(reading, title, [("", exhibit.points)])
    slide["figure"] = exhibit.index
    slide["notes"] = speaker_notes(reading, (point.sentence for point in exhibit.points), exhibit.figure)
    caption = short_caption(exhibit.figure)
    repeats_title = key_of(title) in key_of(caption) and len(caption.split()) <= len(title.split()) + 3
    if caption := exhibit.label if repeats_title else caption:
        slide["caption"] = caption
    return slide


def _slide(reading: Reading, title: str, groups: Sequence[Group]) -> Slide:
    bullets: list[Bullet] = []
    for topic, points in groups:
        if topic:
            bullets.append({"text": topic, "level": 1})
        for point in points:
            lines = [(line, 2 if topic else 1) for line in point.short.statements]
            lines += [(item, 2) for item in point.short.items]
            bullets += [{"text": text, "level": level, "sentence": point.sentence} for text, level in lines]
    notes = speaker_notes(reading, (point.sentence for _, points in groups for point in points))
    return {"title": title, "figure": None, "notes": notes, "bullets": bullets}


def _under_headings(reading: Reading, titles: Titles, title: str, points: list[Point]) -> list[Group]:
    """Where thin sections share a slide, their headings are its topics."""

    one_chapter = len({point.chapter for point in points}) == 1

    def heading(point: Point) -> str:
        section = reading.subsection(point.sentence)
        name = (
            titles.of_section(section)
            if section is not None or one_chapter
            else titles.of_chapter(point.chapter)
        )
        return "" if key_of(name) == key_of(title) or len(name.split()) > MAX_TOPIC_WORDS else name

    groups = [(name, list(run)) for name, run in groupby(points, heading)]
    return groups if len(groups) > 1 else []


def _under_phrases(topics: Topics, title: str, points: list[Point]) -> list[Group]:
    """Neighbours that share one of the paper's terms go under it."""
    phrases = [phrase for _, phrase in topics.ranked(points) if key_of(phrase) not in key_of(title)]
    groups: list[Group] = []
    rest = points
    while rest:
        runs = {phrase: _run_about(topics, phrase, rest) for phrase in phrases}
        phrase = max(runs, key=lambda phrase: runs[phrase], default="")
        size = runs.get(phrase, 0)
        is_topic = size > 1 and any(_is_about(point, phrase) for point in rest[:size])
        groups.append((finish(phrase), rest[:size]) if is_topic else ("", rest[:1]))
        rest = rest[len(groups[-1][1]) :]
    return groups


def _is_about(point: Point, phrase: str) -> bool:
    """What a sentence is about comes early in it."""
    return key_of(phrase) in key_of(" ".join(point.text.split()[:TOPIC_REACH]))


def _run_about(topics: Topics, phrase: str, points: list[Point]) -> int:
    """How many points in a row name the phrase, or go on from one that does."""
    for at, point in enumerate(points):
        goes_on = at > 0 and point.leans and point.sentence == points[at - 1].sentence + 1
        if point.short.items or not (goes_on or topics.is_in(phrase, point)):
            return at
    return len(points)


def _has_room(groups: Sequence[Group]) -> bool:
    """Whether the topics fit too. A list cannot go under one, as there is no third level."""
    lines = [
        line
        for topic, points in groups
        for line in (topic, *(x for p in points for x in p.short.lines))
        if line
    ]
    is_too_deep = any(topic and point.short.items for topic, points in groups for point in points)
    return not is_too_deep and len(lines) <= MAX_BULLETS and len(" ".join(lines).split()) <= MAX_WORDS
