"""The default style: write out a planned talk as slides."""

from collections import Counter
from collections.abc import Iterable, Sequence

from scislides.deck.captions import LONGEST_CAPTION_WORDS, legend_of, short_caption
from scislides.deck.exhibits import Exhibit
from scislides.deck.glossary import add_glossaries
from scislides.deck.groups import Group, group_slides
from scislides.deck.headings import Headings
from scislides.deck.model import Bullet, Slide
from scislides.deck.notes import speaker_notes
from scislides.deck.phrases import Topics, key_of
from scislides.deck.plan import Plan, chapter_of, plan_talk
from scislides.deck.points import MAX_BULLETS, Point
from scislides.deck.reading import Reading
from scislides.deck.shorten import capitalised
from scislides.deck.titles import Titles

OUTLINE, TAKEAWAYS = "Outline", "Take-aways"
LABEL_WORDS = 3  # "Figure 2: The"


def talk_slides(reading: Reading, counts: range | None, *, figures: bool) -> list[Slide]:
    plan = plan_talk(reading, counts, figures=figures)
    headings, topics = Headings(reading), Topics(reading)
    reserved = [OUTLINE] * plan.has_outline + [TAKEAWAYS] * bool(plan.takeaways)
    titles = Titles(reading, headings, topics, reserved).name(plan.body)
    slides = [_outline(plan, headings)] if plan.has_outline else []
    named = list(zip(titles, plan.body, strict=True))
    texts = {title: part for title, part in named if not isinstance(part, Exhibit)}
    groups = group_slides(texts, reading.title, headings, topics)
    for title, part in named:
        if isinstance(part, Exhibit):
            slides.append(_figure_slide(reading, headings, title, part))
        else:
            slides.append(_slide(reading, title, groups[title]))
    if plan.takeaways:
        slides.append(_slide(reading, TAKEAWAYS, [Group("", plan.takeaways)]))
    sources = [reading.text(index) for index in reading.allowed]
    sources += [figure.get("caption") or "" for figure in reading.figures]
    add_glossaries(slides[plan.has_outline :], reading.title, sources)
    return slides


def _outline(plan: Plan, headings: Headings) -> Slide:
    """The chapters in their order. Of too many, the opening's share a line, and the smallest go."""
    chapters = [c for c in map(chapter_of, plan.body) if c.role != "conclusion" or not plan.takeaways]
    room = MAX_BULLETS - 1
    lines = {chapter: name for chapter in chapters if (name := headings.of_chapter(chapter))}
    opening = [chapter for chapter in lines if chapter.is_opening]
    if len(set(lines.values())) > room:
        shared = " and ".join(dict.fromkeys(chapter.title.lower() for chapter in opening))
        lines |= dict.fromkeys(opening, headings.styled(shared))
    sizes = Counter(filter(None, map(lines.get, chapters)))
    largest = {name for name, _ in sizes.most_common(room)}
    names = [name for name in sizes if name in largest] + [TAKEAWAYS] * bool(plan.takeaways)
    bullets: list[Bullet] = [{"text": name, "level": 1} for name in names]
    return {"title": OUTLINE, "figure": None, "notes": "", "bullets": bullets}


def _figure_slide(reading: Reading, headings: Headings, title: str, exhibit: Exhibit) -> Slide:
    slide = _slide(reading, title, [Group("", list(exhibit.points))])
    slide["figure"] = exhibit.index
    slide["notes"] = speaker_notes(reading, _sources(exhibit.points), exhibit.figure)
    caption = short_caption(exhibit.figure, headings.respelled)
    adds_nothing = (
        key_of(title) in key_of(caption) and len(caption.split()) <= len(title.split()) + LABEL_WORDS
    )
    caption = exhibit.label if adds_nothing else caption
    if caption and not exhibit.points and (legend := headings.respelled(legend_of(exhibit.figure))):
        is_short = len(f"{caption} {legend}".split()) <= LONGEST_CAPTION_WORDS
        caption += f"{':' if caption == exhibit.label else '.'} {legend}" * is_short
    if caption:
        slide["caption"] = caption
    return slide


def _slide(reading: Reading, title: str, groups: Sequence[Group]) -> Slide:
    bullets: list[Bullet] = []
    for topic, points in groups:
        if topic:
            bullets.append({"text": capitalised(topic, reading.lower_case_names), "level": 1})
        for point in points:
            sources = point.item_sentences or [point.sentence] * len(point.short.items)
            lines = [(line, 2 if topic else 1, point.sentence) for line in point.short.statements]
            lines += [(item, 2, source) for item, source in zip(point.short.items, sources, strict=True)]
            bullets += [{"text": text, "level": level, "sentence": source} for text, level, source in lines]
    notes = speaker_notes(reading, _sources(point for group in groups for point in group.points))
    return {"title": title, "figure": None, "notes": notes, "bullets": bullets}


def _sources(points: Iterable[Point]) -> list[int]:
    return [index for point in points for index in point.sentences]
