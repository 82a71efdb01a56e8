"""Points: sentences as bullets, each with its worth to an audience that has not read the paper."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from scislides.deck.chapters import Chapter, Place
from scislides.deck.clause import LIGHT
from scislides.deck.cues import CLEAR_CUE, cue_strength, has_quantity, offered_name
from scislides.deck.presentable import NAMES_OWN_WORK, is_presentable
from scislides.deck.reading import Reading
from scislides.deck.references import labels_in
from scislides.deck.shorten import Shortened, shorten
from scislides.deck.worth import states_problem, worth
from scislides.text.context import misleads_alone
from scislides.text.standalone import (
    continues_series,
    fault_of,
    leans_back,
    may_lean_back,
    opens_with_reference,
)
from scislides.text.stems import content_stems
from scislides.text.story import cites_others

LONGEST_TRIED = 50  # a sentence of more words hardly ever makes a bullet
CITATION_REACH, QUESTION_REACH = 3, 2  # sentences
MAX_SENTENCES, MAX_BULLETS, MAX_WORDS = 4, 7, 60  # on a slide
SAME_IDEA, SAME_OFFER = 0.6, 0.42  # see Point.overlap; authors reword their contribution more freely

_ANSWERS_MOTIVATION = re.compile(
    r"(?:We|This \w+) \w+ (?:this|these) (?:problem|issue|challenge|gap|question|limitation)"
)
_ACTS_ON_THIS = re.compile(r"We \w+ (?:this|these) ")
_TIED = re.compile(
    r"(?:\S+ ){0,3}(?:them|they)\b|Since then|Later\b|The resulting |Similar (?!to\b)|Here "
    r"|In it\b|At which |In both cases|(?:Other|There are (?:also )?other) (?!stud|work|research|authors)"
    r"|(?:One|An?|The) (?:\w+ )?exceptions? (?:is|are|was|were) (?!\w+ed\b|thrown)"
    r"|(?:The|Our) (?:last|next|final) (?:\w+ )?"
    r"(?:principle|concern|question|issue|criterion|reason|comparison|(?:set of )?experiments?)\b"
    r"|The (?:first|last) \w+s (?:the|an?)\b|(?!Making)\w+ing it (?!\w+ (?:to|that)\b)"
    r"|The (?:difference|effect|association|improvement)s? (?:is|are|was|were) "
    r"|One (?:is|was) (?:an?|the|to) "
    # With no clause before it, "do so" stands for a deed in another sentence.
    r"|(?:(?! (?:and|but|or|if|when|who|that|which) )[^,;:])* (?:do|does|did) so\b(?! that|-)"
)
# With no clause before it, what such an adverb adds to or replaces lies outside the bullet.
_ADDS_TO_LAST = re.compile(
    r"(?:(?! (?:and|but|so) )[^,;:])*(?:,? too$| instead\b(?! of)| ha(?:s|ve|d) since "
    r"| in (?:all|each|both|most) of them$)"
)
# In a headline they are this paper's authors; elsewhere only the sentence before says whose they are.
_UNNAMED_AUTHORS = re.compile(r"The authors ")
_THIS_WORK = re.compile(r"(?:\w+, )?(?:[Tt]his work|(?P<study>[Tt]he study)) (?!.*\b(?:[Ww]e|our)\b)")
_NAMED_AUTHORS = re.compile(r" et al\.? (?:[\[(]|[a-z])|[A-Z][a-z]+ \((?:19|20)\d\d\)")  # not in an aside
_ASKS = re.compile(r"\?$|^(?:\(?RQ ?\d\S* |To what extent )")
_MAY_ASK = ("discussion", "conclusion")
_PRESENTS_FIGURE = re.compile(
    r"^(?:Fig(?:ure|\.)?s?|Tables?) ?\S+ (?!.*\bthat\b)[^;:]*$"
    r"|^[^,;:(]* (?:is|are|be) (?:\w+ed|shown|given|seen) in (?:Fig|Table)[^,;:]*$"
    r"|^In (?:Fig|Table)\S* ?\S+ (?!.*\bthat\b)[^,;:]*"
    r" (?:is|are) (?:\w+ly )?(?:shown|depicted|plotted|illustrated)\b(?! to )"
)


@dataclass(eq=False)
class Point:
    sentence: int
    short: Shortened
    place: Place
    subsection: int | None
    worth: float
    is_required: bool
    is_headline: bool  # it states the contribution or the main result
    is_problem: bool
    item_sentences: tuple[int, ...] = ()  # one for each item, where the items are not from `sentence`

    @property
    def sentences(self) -> list[int]:
        return list(dict.fromkeys([self.sentence, *self.item_sentences]))

    @property
    def chapter(self) -> Chapter:
        return self.place[0]

    @cached_property
    def text(self) -> str:
        return self.short.text

    @cached_property
    def words(self) -> int:
        return len(self.text.split())

    @cached_property
    def bullets(self) -> int:
        return len(self.short.lines)

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(content_stems(self.text))

    @cached_property
    def leans(self) -> bool:
        """Whether it is only understood right after the sentence before it."""
        if self.chapter.role == "contribution" and _ANSWERS_MOTIVATION.match(self.text):
            return False
        if self.is_headline:  # what it mentions in passing, the title and the motivation have named
            ties = (_TIED.match, _ACTS_ON_THIS.match, opens_with_reference, continues_series)
            return any(tie(self.text) for tie in ties) and not NAMES_OWN_WORK.match(self.text)
        ties_back = (_TIED.match, _ADDS_TO_LAST.match, _UNNAMED_AUTHORS.match, leans_back, may_lean_back)
        return any(tie(self.text) for tie in ties_back)

    @cached_property
    def cites(self) -> list[str]:
        """The figures that it still names, and that must therefore be on its slide."""
        return labels_in(self.text)

    @property
    def cites_picture(self) -> bool:
        return any(label.startswith(("Figure", "Table")) for label in self.cites)

    def overlap(self, other: "Point") -> float:
        """The share of the shorter point's content words that are also in the other."""
        shared = len(self.stems & other.stems) / max(min(len(self.stems), len(other.stems)), 4)
        return 1 if self.text == other.text else shared

    def repeats(self, other: "Point") -> bool:
        """Whether it says the same, or introduces the same thing again."""
        if self.offered is None or other.offered is None:
            return self.overlap(other) >= SAME_IDEA
        if self.offered and other.offered:
            return self.offered == other.offered
        return self.overlap(other) >= SAME_OFFER

    @cached_property
    def offered(self) -> str | None:
        return offered_name(self.text)


def make_points(
    reading: Reading, indices: Iterable[int], *, show_all: bool, enough: int = LIGHT
) -> list[Point]:
    """Shorten these sentences. Those that would embarrass the speaker are left out, unless required."""
    wanted = sorted(set(indices))
    points = []
    for index, short in zip(wanted, shorten_sentences(reading, wanted, enough), strict=True):
        is_required = show_all or reading.is_pinned(index)
        fits = len(short.text.split()) <= MAX_WORDS
        duties = reading.is_headline(index), states_problem(reading, index)
        if is_required or (fits and is_presentable(short, *duties)):
            points.append(point_of(reading, index, short, is_required))
    return points


def shorten_sentences(reading: Reading, indices: Sequence[int], enough: int = LIGHT) -> list[Shortened]:
    return shorten(
        [reading.prose(index) for index in indices],
        english=reading.is_english,
        lower_case=reading.lower_case_names,
        enough=enough,
        wanted=[reading.pinned_words(index) for index in indices],
    )


def point_of(reading: Reading, index: int, short: Shortened, is_required: bool) -> Point:
    home, value = (reading.place(index), reading.subsection(index)), worth(reading, index, short)
    duties = reading.is_headline(index), states_problem(reading, index)
    return Point(index, short, *home, value, is_required, *duties)


def could_be_shown(reading: Reading, index: int) -> bool:
    """A test that is cheap enough to run before parsing."""
    leans = reading.is_english and leans_back(reading.text(index)) and not reading.is_chosen(index)
    return not leans and is_sound(reading, index)


def is_sound(reading: Reading, index: int) -> bool:
    """Whether it could be shown, if only after the sentence before it."""
    if index in reading.pieces or {"maths", "garbled"} & set(reading.sentences[index].get("flags") or []):
        return False
    text = reading.text(index)
    if len(text.split()) > LONGEST_TRIED and not reading.is_headline(index):
        return False
    return not reading.is_english or not (
        _PRESENTS_FIGURE.match(text)
        or fault_of(text, reading.title)
        or misleads_alone(reading.paper, index)
        or _credits_another(reading, index)
        or _is_one_of_several_questions(reading, index)
    )


def _is_one_of_several_questions(reading: Reading, index: int) -> bool:
    """An evaluation opens with a list of them. A slide would show some, and perhaps answer none."""
    chapter = reading.chapter(index)
    if not _ASKS.search(reading.text(index)) or chapter.is_opening or chapter.role in _MAY_ASK:
        return False
    around = reading.sentences[max(0, index - QUESTION_REACH) : index + QUESTION_REACH + 1]
    return chapter.role == "results" or sum(bool(_ASKS.search(near["text"])) for near in around) > 1


def _credits_another(reading: Reading, index: int) -> bool:
    """After a citation "This work revealed" means the cited one, but on a slide it means the speaker's."""
    text = reading.text(index)
    work = _THIS_WORK.match(text)
    if not work or reading.is_headline(index) or (work["study"] and reading.role(index) == "method"):
        return False
    before = map(reading.text, range(reading.paragraph_start(index), index)[-CITATION_REACH:])
    # "The study" is as often the authors' own, so a passing citation is not enough.
    credits = _NAMED_AUTHORS.search if work["study"] else cites_others
    return cue_strength(text, "contribution") < CLEAR_CUE and any(map(credits, before))


def distinct(points: Iterable[Point], said: Iterable[Point] = (), first: Point | None = None) -> list[Point]:
    """Of the points that say the same, the best. Only those that the talk owes may repeat what is `said`."""
    kept = list(said)
    known = len(kept)

    def is_owed(point: Point) -> bool:
        return point.is_required or point.is_headline or point.is_problem or point is first

    def rank(point: Point) -> tuple[bool, bool, float]:
        introduces_early = bool(point.offered) and point.chapter.role == "contribution" and point.worth > 0
        return is_owed(point), introduces_early, point.worth

    for point in sorted(points, key=rank, reverse=True):
        # The results are reported where they belong, even if the last slide recalls them in other words.
        is_measured = point.chapter.role == "results" and has_quantity(point.text)
        rivals = [p for at, p in enumerate(kept) if at >= known or not is_measured or p.text == point.text]
        if is_owed(point) or not any(map(point.repeats, rivals)):
            kept.append(point)
    return in_talk_order(kept[known:])


def in_talk_order(points: Iterable[Point]) -> list[Point]:
    return sorted(points, key=lambda point: (point.place, point.sentence))
