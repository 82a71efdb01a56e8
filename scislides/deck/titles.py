"""A title for each slide: the paper's heading where that is enough, and never the same one twice."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from scislides.deck.captions import MAX_TITLE, caption_sentences, titles_from_caption
from scislides.deck.chapters import Chapter
from scislides.deck.cues import cue_strength, is_finding, is_gap, looks_ahead, mostly
from scislides.deck.exhibits import Exhibit
from scislides.deck.headings import Headings, is_bland, needs_parent
from scislides.deck.phrases import Topics, key_of
from scislides.deck.plan import Part
from scislides.deck.points import Point
from scislides.deck.reading import Reading
from scislides.deck.unheaded import guess_heading

FAIR_TOPIC, POOR_TOPIC = 1.0, 0.5  # see Topics.ranked
CAPTION_SENTENCES = 3  # in which a title is sought
LONGEST_PAIR = 7  # words of "This and that"

_SET_UP = re.compile(r"(?i)^(?:experiment\w* |training )?(?:set-?up|settings?)$")
_EARLIER_WORK = re.compile(
    r"(?i)\b(?:previous|prior|existing|earlier|recent|other) (?:\w+ )?\w+s\b|\bet al\b"
)
_PANEL_MARK = re.compile(r"\([a-hA-H]\) ")
_LIMITATION = re.compile(r"(?i)\blimitation|\bcaveat|\bdrawback|\bweakness")


class Titles:
    """Each slide has candidates in order of preference, and takes the first that is free."""

    def __init__(self, reading: Reading, headings: Headings, topics: Topics, reserved: Sequence[str]) -> None:
        self._reading, self._headings, self._topics = reading, headings, topics
        self._used = {key_of(title) for title in reserved}
        self._used_topics: set[str] = set()

    def name(self, body: Sequence[Part]) -> list[str]:
        """Text slides have the first pick of the headings, since a figure can be named by its caption."""
        homes = [self._home(part if isinstance(part, Exhibit) else part[0]) for part in body]
        sharing = Counter(homes)
        names = {}
        for at, part in sorted(enumerate(body), key=lambda entry: isinstance(entry[1], Exhibit)):
            is_alone = sharing[homes[at]] == 1
            options = self._for_exhibit(part, is_alone) if isinstance(part, Exhibit) else self._for_text(part)
            names[at] = next(title for title in options if title and key_of(title) not in self._used)
            self._used.add(key_of(names[at]))
        return [names[at] for at in range(len(body))]

    def _for_text(self, points: Sequence[Point]) -> Iterator[str]:
        texts = [self._reading.text(point.sentence) for point in points]
        role = points[0].chapter.role
        if role == "conclusion" and all(map(looks_ahead, texts)):
            yield self._headings.styled("Future work")
        headings = self._covering(points) or self._guessed_heading(points)
        if headings and _SET_UP.search(headings[0]) and mostly(texts, is_finding):
            yield "Results"  # the source has lost their own heading
        yield from headings
        yield from map(self._headings.styled, self._by_purpose(points))
        context = headings[0] if headings else ""
        yield from self._with_topics(context, points, POOR_TOPIC if context else 0)
        yield from self._with_any_phrase(context, self._topics.key_words(points))
        if not context:
            yield from self._with_any_phrase("", [phrase for _, phrase in self._topics.ranked(points, 1)])
        yield from _numbered(context or "Overview")

    def _guessed_heading(self, points: Sequence[Point]) -> list[str]:
        texts = [self._reading.text(point.sentence) for point in points]
        heading = guess_heading(texts, points[0].sentence / len(self._reading.sentences))
        return [self._headings.styled(heading)] if heading and self._reading.is_english else []

    def _for_exhibit(self, exhibit: Exhibit, is_alone: bool) -> Iterator[str]:
        headings = self._covering([exhibit])
        context = headings[0] if headings else ""
        if is_alone and " " in context and not is_bland(context):
            yield context
        for subject in map(self._headings.styled, titles_from_caption(exhibit.figure)):
            yield _joined(context, subject) if is_bland(subject) else subject
        yield from self._with_topics(context, exhibit.points, FAIR_TOPIC)
        yield from headings
        yield from self._with_topics(context, exhibit.points, 0)
        yield from self._with_any_phrase(context, self._topics.terms_in(self._said_of(exhibit)))
        yield from self._with_any_phrase(context, self._topics.key_words(exhibit.points))
        yield _joined(context, exhibit.label) or exhibit.label
        yield from _numbered(context or "Overview")

    def _home(self, shown: Point | Exhibit) -> tuple[Chapter, int | None]:
        """Its chapter and subsection in the talk, which for a point need not be those in the paper."""
        if isinstance(shown, Exhibit):
            return shown.place[0], self._reading.subsection(shown.anchor)
        return shown.chapter, shown.subsection

    def _covering(self, shown: Sequence[Point | Exhibit]) -> list[str]:
        """The headings that cover all of these, the closest first."""
        homes = list(map(self._home, shown))
        chapters = list(dict.fromkeys(chapter for chapter, _ in homes))
        outer = [self._headings.of_chapter(chapter) for chapter in chapters]
        sections = list(dict.fromkeys(section for _, section in homes))
        inner = [self._headings.of_section(section) for section in sections if section is not None]
        if len(chapters) > 1:
            options = self._spanning(chapters, outer)
        elif len(sections) > 1 or not inner:
            options = [*outer, self._pair(inner), *inner]
        else:
            is_ambiguous = self._headings.counts[self._reading.heading(sections[0])] > 1
            is_joined = is_ambiguous or needs_parent(inner[0], outer[0])
            options = [_joined(outer[0], inner[0]) * is_joined, inner[0] or outer[0]]
        return [heading for heading in options if heading]

    def _spanning(self, chapters: Sequence[Chapter], names: Sequence[str]) -> list[str]:
        """A result must not pass for background, so where "and" will not do, a semicolon joins the names."""
        if chapters[0].is_opening:
            return ["Introduction" * chapters[-1].is_opening, *names]
        listed = "; ".join(filter(None, names))
        return [self._pair(names), listed * (len(listed) <= MAX_TITLE), *names]

    def _pair(self, headings: Sequence[str]) -> str:
        """Two short headings as one title, or nothing."""
        if len(headings) != 2 or not all(headings):
            return ""
        title = f"{headings[0]} and {self._headings.inside_title(headings[1])}"
        is_simple = len(re.findall(r"(?i) and |[:,?&]", title)) == 1
        return title if is_simple and len(title) <= MAX_TITLE and len(title.split()) <= LONGEST_PAIR else ""

    def _by_purpose(self, points: Sequence[Point]) -> Iterator[str]:
        """Names for a chapter's further slides, by what most of their sentences do."""
        role, texts = points[0].chapter.role, [self._reading.text(point.sentence) for point in points]
        most = partial(mostly, texts)
        if role == "contribution":
            yield from ["Main results"] * most(is_finding)
            yield from ["Our approach"] * (most(_says_how) and not any(map(is_finding, texts)))
            yield "Key points"
        elif role == "motivation":
            has_problem = any(point.is_problem for point in points)
            yield from ["The problem"] * (has_problem or most(is_gap))
            yield from ["Previous work"] * most(_EARLIER_WORK.search)
            has_background = any(heading.lower() == "background" for heading in self._headings.counts)
            yield "Context" if has_background else "Background"
        elif role in ("discussion", "conclusion"):
            yield from ["Limitations"] * most(_LIMITATION.search) + ["Future work"] * most(looks_ahead)
            yield from ["Relation to earlier work"] * most(_EARLIER_WORK.search)

    def _with_topics(self, heading: str, points: Sequence[Point], least: float) -> Iterator[str]:
        rarer = self._topics.ranked(points, fewest_uses=2) if least < FAIR_TOPIC else []
        for rating, phrase in self._topics.ranked(points) + rarer:
            words = set(key_of(phrase).split())
            is_new = not words <= set(key_of(heading).split()) and key_of(phrase) not in self._used_topics
            if rating >= least and is_new:
                self._used_topics.add(key_of(phrase))
                topic = self._headings.styled(phrase)
                yield _joined(heading, topic) or topic

    def _with_any_phrase(self, heading: str, phrases: Sequence[str]) -> Iterator[str]:
        """A plain phrase says more than "continued" or a figure's number does."""
        for phrase in phrases:
            if not set(key_of(phrase).split()) <= set(key_of(heading).split()):
                topic = self._headings.styled(phrase)
                yield _joined(heading, topic) or topic * (" " in topic or not heading)

    def _said_of(self, exhibit: Exhibit) -> list[str]:
        if exhibit.kind in ("equation", "algorithm"):
            return [self._reading.text(exhibit.anchor)]
        return [_PANEL_MARK.sub("", text) for text in caption_sentences(exhibit.figure)[:CAPTION_SENTENCES]]


def _says_how(text: str) -> bool:
    return max(cue_strength(text, "method"), cue_strength(text, "contribution") - 0.5) >= 0.7


def _numbered(heading: str) -> Iterator[str]:
    yield from (heading, f"{heading}, continued")
    yield from (f"{heading}, part {number}" for number in itertools.count(3))


def _joined(heading: str, detail: str) -> str:
    """Both with a colon between, or nothing if that is too long or says a thing twice."""
    title = f"{heading}: {detail}"
    is_new = key_of(detail) not in key_of(heading) and key_of(heading) not in key_of(detail)
    return (
        title if heading and detail and is_new and len(title) <= MAX_TITLE and title.count(":") == 1 else ""
    )
