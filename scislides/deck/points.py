"""Points: sentences as bullets, each with its worth to an audience that has not read the paper."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from scislides.deck.reading import Chapter, Reading
from scislides.deck.references import AUTHOR_YEAR, BRACKET_CITATION, REFERENCE, labels_in
from scislides.deck.shorten import Shortened, shorten
from scislides.text.standalone import fault_of, leans_back, maths_signs, may_lean_back
from scislides.text.stems import content_stems
from scislides.text.story import cue_strength, has_quantity

SELECTED_WORTH = 0.7  # beside a sentence's standing, which runs from 0 to 1
EASY_WORDS = 13  # a longer bullet loses worth with each word
COST_PER_WORD = 0.07
LONGEST_BULLET = 30
SAME_IDEA = 0.6  # the share of the shorter point's content words that are also in the other

_DANGLES = re.compile(
    r"(?:It|They|These|Those|Such|This(?! (?:paper|work|study|article))|And|But|Instead|Also)\b"
)
_CITES = re.compile(
    rf"{BRACKET_CITATION}|\([^()]*{AUTHOR_YEAR}[^()]*\)|\((?:[^()]*[A-Za-z.],? )(?:19|20)\d\d"
)
_POINTS_ELSEWHERE = re.compile(
    rf"{REFERENCE}|\b(?:in|of|by|from|to|using|and) \(\d+(?:\.\d+)?[a-z]?\)|\b(?:the|this) (?:figure|table|plot)\b"
    r"|\b(?:above|below)(?=[,.]|$| (?:is|are|we)\b)"
)
# Wordings that make a weak bullet, and what each costs.
_WEAKNESSES = [
    (re.compile(pattern), cost)
    for pattern, cost in (
        (r"\b(?:[Ll]et|[Ss]uppose|denotes?|denoted|[Cc]onsider)\b", 0.4),
        (r"\bet al\b", 0.35),
        (r"^(?:\S+ ){0,5}(?:it|they|them|their|its)\b", 0.3),
        (r"\b(?:the (?:first|second|third|last|other|same|two|three|following)|another|both|again|respectively)\b", 0.25),
        (r"\b(?:also|still|then|now|here|next|similar|previous(?:ly)?|later|above|below)\b", 0.15),
        (r"^(?:We|I) (?:will |first )?(?:discuss|describe|review|begin|start|report|summari[sz]e|conclude|list"
         r"|refer|omit|leave|turn|explain|recall|give|outline)\b", 0.45),
        (r"\b(?:two|three|four|five|several|some|various|a number of) (?:\w+ )?(?:reasons|ways|steps|parts"
         r"|aspects|issues|questions|observations|advantages|contributions|challenges|problems|things)$", 0.6),
        (r"\b(?:[Dd]etails?|available|[Ii]mplemented in|GHz|RAM|learning rate|version \d|approved by)\b", 0.3),
        (r"\([^()]{25,}\)|[\"“]|;", 0.15),
    )
]  # fmt: skip
_ILLUSTRATES = re.compile(
    r"(?:For (?:example|instance)|Instead|Similarly|Likewise|Conversely|In other words)\b"
)
_ROLE_COST = {"related": 0.45, "appendix": 0.6, "background": 0.1}


@dataclass(eq=False)
class Point:
    sentence: int
    short: Shortened
    place: tuple[Chapter, float]
    worth: float
    is_required: bool

    @property
    def chapter(self) -> Chapter:
        return self.place[0]

    @cached_property
    def text(self) -> str:
        return " ".join(self.short.lines)

    @cached_property
    def words(self) -> int:
        return len(self.text.split())

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(content_stems(self.text))

    @cached_property
    def leans(self) -> bool:
        """Whether it is only understood right after the sentence before it."""
        return leans_back(self.text) or may_lean_back(self.text)

    @cached_property
    def cites(self) -> list[str]:
        """The figures that it still names, and that must therefore be on its slide."""
        return labels_in(self.text)

    def overlap(self, other: "Point") -> float:
        return len(self.stems & other.stems) / max(min(len(self.stems), len(other.stems)), 4)


def make_points(reading: Reading, indices: Iterable[int], *, show_all: bool) -> list[Point]:
    """Shorten these sentences, and leave out those that would embarrass the speaker unless they must be shown."""
    wanted = sorted(set(indices))
    shortened = shorten([reading.text(index) for index in wanted], english=reading.is_english)
    points = []
    for index, short in zip(wanted, shortened, strict=True):
        is_required = show_all or reading.is_pinned(index)
        if is_required or _is_presentable(short):
            worth = promise(reading, index) - _weakness(reading.text(index), short)
            points.append(Point(index, short, reading.place(index), worth, is_required))
    return points


def could_be_shown(reading: Reading, index: int) -> bool:
    """A test that is cheap enough to run before parsing."""
    if {"maths", "garbled"} & set(reading.sentences[index].get("flags") or []):
        return False
    text = reading.text(index)
    return not reading.is_english or not (fault_of(text) or _DANGLES.match(text))


def promise(reading: Reading, index: int) -> float:
    """What a sentence is worth if it makes a good bullet."""
    text, role = reading.text(index), reading.chapter(index).role
    worth = 0.5 + reading.standing(index) + SELECTED_WORTH * reading.is_chosen(index)
    worth -= _ROLE_COST.get(reading.role(index) or "", 0)
    beat = {"motivation": "problem", "contribution": "contribution", "results": "result"}.get(
        role or "", "method"
    )
    worth += 0.2 * min(max(cue_strength(text, beat), -1), 3)
    return worth + 0.25 * (has_quantity(text) and role in ("results", "contribution", "conclusion"))


def _is_presentable(short: Shortened) -> bool:
    return not any(
        len(line.split()) > LONGEST_BULLET
        or _DANGLES.match(line)
        or _CITES.search(line)
        or _POINTS_ELSEWHERE.search(line)
        or line.count("(") != line.count(")")
        for line in short.lines
    )


def _weakness(source: str, short: Shortened) -> float:
    text = " ".join(short.lines)
    cost = sum(COST_PER_WORD * max(0, len(line.split()) - EASY_WORDS) for line in short.lines)
    cost += sum(price for pattern, price in _WEAKNESSES if pattern.search(text))
    symbols = maths_signs(text) + len(re.findall(r"(?<![\w'’.-])[b-zB-HJ-Z](?![\w'’.-])", text))
    cost += 0.2 * symbols + 0.6 * short.lacks_verb + 0.35 * bool(_ILLUSTRATES.match(source))
    return cost + 0.15 * max(0, 4 - len(content_stems(text))) + 0.1 * max(0, 7 - len(text.split()))


def distinct(points: Iterable[Point], said: Iterable[Point] = ()) -> list[Point]:
    """Of the points that say the same, the best; none that repeats what is `said` already."""
    kept = list(said)
    known = len(kept)
    for point in sorted(points, key=lambda point: (not point.is_required, -point.worth)):
        if point.is_required or all(point.overlap(other) < SAME_IDEA for other in kept):
            kept.append(point)
    return in_talk_order(kept[known:])


def in_talk_order(points: Iterable[Point]) -> list[Point]:
    return sorted(points, key=lambda point: (point.place, point.sentence))
