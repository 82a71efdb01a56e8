"""A title for each slide: the paper's heading where that is enough, and never the same one twice."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from scislides.deck.asides import drop_asides
from scislides.deck.captions import MAX_TITLE, as_title, title_from_caption
from scislides.deck.figures import Exhibit
from scislides.deck.phrases import Topics, key_of
from scislides.deck.points import Point
from scislides.deck.reading import Chapter, Reading
from scislides.deck.shorten import finish
from scislides.deck.takeaways import FUTURE, is_finding
from scislides.text.story import cue_strength

GOOD_TOPIC, FAIR_TOPIC = 1.9, 1.0  # see Topics.ranked

# Headings that could be in any paper. They gain from a topic, or from their parent's heading.
_BLAND = re.compile(
    r"(?:(?:experimental|main|empirical|numerical|our|the|proposed|general|materials and) )?"
    r"(?:results?|methods?|methodology|discussion|experiments?|evaluation|analysis|approach|overview|summary"
    r"|introduction|background|motivation|set-?up|settings?|details|examples?|remarks?|conclusions?|model)"
    r"(?: and (?:discussions?|analysis|results|methods))?",
    re.IGNORECASE,
)
_EARLIER_WORK = re.compile(r"(?i)\b(?:previous|prior|existing|earlier|recent) (?:\w+ )?\w+s\b|\bet al\b")
_SMALL_WORDS = frozenset(
    [
        "a",
        "an",
        "and",
        "as",
        "at",
        "by",
        "for",
        "from",
        "in",
        "of",
        "on",
        "or",
        "per",
        "the",
        "to",
        "via",
        "vs",
        "vs.",
        "with",
        "without",
    ]
)


class Titles:
    def __init__(self, reading: Reading, topics: Topics, reserved: Sequence[str]) -> None:
        self._reading, self._topics = reading, topics
        self._used = {key_of(title) for title in reserved}
        self._used_topics: set[str] = set()

    def give(self, points: Sequence[Point], exhibit: Exhibit | None, *, is_alone: bool) -> str:
        """The best title not yet given. `is_alone` says that no other slide comes from the same section."""
        candidates = (
            self._for_exhibit(exhibit, points, is_alone) if exhibit else self._for_text(points, is_alone)
        )
        title = next(title for title in candidates if title and key_of(title) not in self._used)
        self._used.add(key_of(title))
        return title

    def of_chapter(self, chapter: Chapter) -> str:
        return self.styled(chapter.title) if chapter.section is None else self.of_section(chapter.section)

    def of_section(self, section: int | None) -> str:
        return as_title(self._out_of_capitals(drop_asides(self._reading.heading(section)).rstrip(".:")))

    def styled(self, phrase: str) -> str:
        """A phrase with capitals as the paper's headings have them."""
        words = finish(phrase).split()
        if self._has_title_case:
            words[1:] = [word if word in _SMALL_WORDS else finish(word) for word in words[1:]]
        return " ".join(words)

    def _for_text(self, points: Sequence[Point], is_alone: bool) -> Iterator[str]:
        headings = self._headings([point.sentence for point in points])
        ranked = self._topics.ranked(points)
        context = headings[0] if headings else ""
        texts = [self._reading.text(point.sentence) for point in points]
        if points[0].chapter.role == "conclusion" and all(map(FUTURE.search, texts)):
            yield self.styled("Future work")
        if not is_alone and _BLAND.fullmatch(context) and points[0].chapter.section is not None:
            yield from self._with_topics(context, ranked, GOOD_TOPIC)
        yield from headings
        yield from map(self.styled, self._by_beat(points))
        yield from self._with_topics(context, ranked, FAIR_TOPIC)
        yield from self._last_resorts(context, ranked)

    def _for_exhibit(self, exhibit: Exhibit, points: Sequence[Point], is_alone: bool) -> Iterator[str]:
        headings = self._headings([exhibit.anchor])
        context = headings[0] if headings else ""
        if is_alone and not _BLAND.fullmatch(context):
            yield context
        yield self.styled(self._out_of_capitals(title_from_caption(exhibit.figure)))
        ranked = self._topics.ranked(points) if points else []
        yield from self._with_topics(context, ranked, FAIR_TOPIC)
        yield from headings
        yield from self._with_topics(context, ranked, 0)
        yield _joined(context, exhibit.label)
        yield from self._last_resorts(context, ranked)

    def _headings(self, sentences: Sequence[int]) -> list[str]:
        """The headings that cover all of these sentences, the closest first."""
        chapters = list(dict.fromkeys(self.of_chapter(self._reading.chapter(index)) for index in sentences))
        sections = list(dict.fromkeys(self._reading.subsection(index) for index in sentences))
        names = [self.of_section(section) for section in sections if section is not None]
        if len(chapters) > 1:
            return [heading for heading in (_both(chapters), *chapters) if heading]
        if len(names) == 1:
            is_vague = _BLAND.fullmatch(names[0]) and not _BLAND.fullmatch(chapters[0])
            is_ambiguous = self._heading_counts[self._reading.heading(sections[-1])] > 1
            order = [_joined(chapters[0], names[0])] * bool(is_vague or is_ambiguous) + names
            options = [*order, chapters[0]] if None not in sections else [chapters[0], *order]
        else:
            options = (
                [_both(names), chapters[0], *names]
                if _BLAND.fullmatch(chapters[0])
                else [chapters[0], _both(names), *names]
            )
        return [heading for heading in options if heading]

    def _by_beat(self, points: Sequence[Point]) -> Iterator[str]:
        """Names for further slides of the opening, by what most of their sentences do."""
        texts = [self._reading.text(point.sentence) for point in points]

        def mostly(test: Callable[[str], object]) -> bool:
            return 2 * sum(bool(test(text)) for text in texts) >= len(texts)

        role = points[0].chapter.role
        if role == "contribution":
            yield from ["Main results"] * mostly(is_finding) + ["Our approach", "Key points"]
        elif role == "motivation":
            yield from ["The problem"] * mostly(lambda text: cue_strength(text, "problem") >= 1)
            yield from ["Previous work"] * mostly(_EARLIER_WORK.search)
            yield (
                "Context"
                if any(map(re.compile("(?i)background").match, self._chapter_names))
                else "Background"
            )

    @cached_property
    def _heading_counts(self) -> Counter[str]:
        return Counter(map(self._reading.heading, range(len(self._reading.sections))))

    @cached_property
    def _chapter_names(self) -> set[str]:
        return {self._reading.chapter(index).title for index in self._reading.allowed}

    def _with_topics(self, heading: str, ranked: list[tuple[float, str]], least: float) -> Iterator[str]:
        for rating, phrase in ranked:
            key = key_of(phrase)
            if rating >= least and key not in key_of(heading) and key not in self._used_topics:
                self._used_topics.add(key)
                yield _joined(heading, self.styled(phrase)) or self.styled(phrase)

    def _last_resorts(self, heading: str, ranked: list[tuple[float, str]]) -> Iterator[str]:
        yield from self._with_topics(heading, ranked, 0.6 if heading else 0)
        heading = heading or "Overview"
        yield heading
        yield f"{heading}, continued"
        yield from (f"{heading}, part {number}" for number in itertools.count(3))

    def _out_of_capitals(self, heading: str) -> str:
        """Each word of a heading in capitals as the text spells it: "BERT" stays and "MODEL" does not."""
        if re.search("[a-z]", heading) or len(heading) < 5 and heading.lower() not in self._spellings:
            return heading
        words = re.compile(r"[^\W\d_]+")
        return self.styled(
            words.sub(lambda word: self._spellings.get(word[0].lower(), word[0].lower()), heading)
        )

    @cached_property
    def _spellings(self) -> dict[str, str]:
        text = " ".join(sentence["text"].partition(" ")[2] for sentence in self._reading.sentences)
        counts = Counter(re.findall(r"[^\W\d_]+", text))
        spellings = {word.lower(): word for word, _ in reversed(counts.most_common())}
        return {
            lower: lower if lower in counts and not word.isupper() else word
            for lower, word in spellings.items()
        }

    @cached_property
    def _has_title_case(self) -> bool:
        headings = [self._reading.heading(index) for index in range(len(self._reading.sections))]
        later = [
            word
            for heading in headings
            for word in heading.split()[1:]
            if len(word) > 4 and not word.isupper()
        ]
        return sum(word[0].isupper() for word in later) > 0.7 * len(later)


def _joined(heading: str, detail: str) -> str:
    """ "Heading: detail", or nothing if that is too long or would have two colons."""
    title = f"{heading}: {detail}"
    is_new = key_of(detail) not in key_of(heading) and key_of(heading) not in key_of(detail)
    return (
        title if heading and detail and is_new and len(title) <= MAX_TITLE and title.count(":") == 1 else ""
    )


def _both(headings: Sequence[str]) -> str:
    title = " and ".join(headings)
    is_simple = len(headings) == 2 and all(headings) and len(re.findall(r"(?i) and |[:,?&]", title)) == 1
    return title if is_simple and len(title) <= MAX_TITLE and len(title.split()) <= 7 else ""
