"""A paper as a speaker reads it: the chapters of the talk, and where each sentence belongs."""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scislides.paper import Paper
from scislides.text.roles import role_of, section_roles
from scislides.text.stems import content_stems
from scislides.text.story import cue_strength

CLEAR_CUE = 1.2  # see story.cue_strength
ABSTRACT_SENTENCES = 8
OWN_WORK_REACH = 4  # after a "we", so many sentences of its paragraph are still about the authors' work

_OWN_WORK = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|I [a-z]+|[Tt]h(?:is|e present|e current) (?:paper|study|work|article|thesis|dissertation)"
    r"|[Tt]he proposed|(?:is|are) (?:proposed|presented|introduced)|[Cc]ontributions?)\b"
)
_NAMING = re.compile(
    r"\b(?:propose|present|introduce|called|named|dubbed|termed)s? ([A-Z][\w-]{2,})(?=[,.:]| \()"
)


@dataclass(frozen=True, order=True)
class Chapter:
    """A stretch of the talk: a top-level section, or one half of the abstract and introduction."""

    rank: int
    title: str
    role: str | None
    section: int | None = None


def _is_woven(heading: str) -> bool:
    """Whether a part of the introduction says nothing that the talk's own opening titles do not."""
    return bool(
        re.search(r"(?i)contribution|motivation|background|^(?:our|main) |outline|organi[sz]ation", heading)
    )


def selection_note(paper: Paper, *keys: str) -> Any:
    """Something that ss-select noted in the record, or None. The record's schema leaves this part open."""
    value: Any = paper.get("stages")
    for key in ("select", *keys):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _indices(paper: Paper, key: str) -> set[int]:
    noted = selection_note(paper, key)
    return {index for index in noted if isinstance(index, int)} if isinstance(noted, list) else set()


class Reading:
    def __init__(self, paper: Paper) -> None:
        self.sentences = paper["sentences"]
        self.sections = paper.get("sections") or []
        self.figures = paper.get("figures") or []
        self.title = paper.get("title") or ""
        self.is_english = (paper.get("language") or "en") == "en"
        self._pinned, self._banned = _indices(paper, "pinned"), _indices(paper, "banned")
        beats = selection_note(paper, "story")
        self.beats: dict[str, int] = beats if isinstance(beats, dict) else {}
        self._tops = self._find_tops()
        self._roles = self._find_roles()
        self._scores = sorted(s["score"] for s in self.sentences if s.get("score") is not None)
        self._places = self._place_opening() if self.is_english else {}

    def text(self, index: int) -> str:
        return self.sentences[index]["text"]

    def prose(self, index: int) -> str:
        """The text without a heading or a footnote's number that the source has run into it."""
        text = self.text(index).strip()
        heading = self.heading(self.section(index))
        glued = (
            re.match(rf"(?:{re.escape(heading)}[.:]?|\d\d?) (?=[A-Z][a-z]* [a-z])", text) if heading else None
        )
        return text[glued.end() :] if glued else text

    def section(self, index: int) -> int | None:
        return self.sentences[index].get("section")

    def role(self, index: int) -> str | None:
        section = self.section(index)
        return None if section is None else self._roles[section]

    def heading(self, section: int | None) -> str:
        return "" if section is None else " ".join((self.sections[section].get("title") or "").split())

    def page(self, index: int) -> int | None:
        return next((span.get("page") for span in self.sentences[index].get("spans") or []), None)

    def is_pinned(self, index: int) -> bool:
        keep = self.sentences[index].get("keep")
        # A sentence that was unselected by hand since is no longer held by the pattern that pinned it.
        return index in self._pinned and bool(self.sentences[index].get("selected")) if keep is None else keep

    def is_banned(self, index: int) -> bool:
        keep = self.sentences[index].get("keep")
        return (
            index in self._banned and not self.sentences[index].get("selected") if keep is None else not keep
        )

    def is_beat(self, index: int) -> bool:
        """Whether the selection took it as the problem, the contribution, the main result or the like."""
        return index in self.beats.values() and self.is_chosen(index)

    def is_chosen(self, index: int) -> bool:
        return self.is_pinned(index) or bool(self.sentences[index].get("selected"))

    @cached_property
    def allowed(self) -> list[int]:
        """The sentences that may reach a slide: not banned, not blank and not in the back matter."""
        return [
            index
            for index, sentence in enumerate(self.sentences)
            if not self.is_banned(index)
            and sentence["text"].strip()
            and (self.role(index) != "back" or self.is_pinned(index))
        ]

    def standing(self, index: int) -> float:
        """The share of the paper's sentences that score lower, which is comparable between scorers."""
        score = self.sentences[index].get("score")
        return 0.5 if score is None else bisect_left(self._scores, score) / len(self._scores)

    def chapter(self, index: int) -> Chapter:
        return self.place(index)[0]

    def place(self, index: int) -> tuple[Chapter, float]:
        """Where in the talk a sentence would come; places sort."""
        if index in self._places:
            return self._places[index]
        section = self.section(index)
        if section is None:
            return Chapter(0, "", None), index
        top = self._tops[section]
        return Chapter(top + 1, self.heading(top), self._roles[top], top), index

    def subsection(self, index: int) -> int | None:
        """The sentence's section, unless that is its whole chapter."""
        section = self.section(index)
        return None if section is None or section == self._tops[section] or index in self._places else section

    def _find_tops(self) -> list[int]:
        """For each section, the one that heads its chapter. Those in the introduction head their own."""
        tops: list[int] = []
        roles = section_roles(self.sections)
        for index, section in enumerate(self.sections):
            top = tops[-1] if tops else index
            is_inside = (section.get("level") or 1) > (self.sections[top].get("level") or 1)
            is_opening = roles[top] == "abstract" or role_of(self.heading(top)) == "introduction"
            tops.append(top if is_inside and (not is_opening or _is_woven(self.heading(index))) else index)
        return tops

    def _find_roles(self) -> list[str | None]:
        """The opening keeps the role of introduction. Some journals call it "Background", or nothing."""
        roles = section_roles(self.sections)
        first = next((i for i, role in enumerate(roles) if role not in ("abstract", "back")), None)
        named = next((i for i, role in enumerate(roles) if role == "introduction" and self.heading(i)), None)
        opening = {named}
        if first is not None and (roles[first] == "background" and named is None or not self.heading(first)):
            opening.add(first if len(roles) > first + 1 else None)
        for index, top in enumerate(self._tops):
            if top in opening and roles[index] != "back":
                roles[index] = "introduction"
            elif roles[index] == "introduction":
                roles[index] = "related" if role_of(self.heading(top)) == "related" else "background"
        return roles

    def _place_opening(self) -> dict[int, tuple[Chapter, float]]:
        """Weave the abstract into the introduction, since both go from the problem to the authors' answer."""
        parts = [self._with_role("abstract"), self._with_role("introduction")]
        counts_them = any("contribution" in self.text(index).lower() for index in parts[1])
        problem = Chapter(-2, "Motivation", "motivation")
        answer = Chapter(-1, "Contributions" if counts_them else "This work", "contribution")
        places: dict[int, tuple[Chapter, float]] = {}
        for indices in filter(None, parts):
            own = self._own_work(indices)
            halves = {problem: [index for index in indices if index not in own], answer: sorted(own)}
            for chapter, half in halves.items():
                places |= {index: (chapter, at / len(half)) for at, index in enumerate(half)}
        return places

    def _with_role(self, role: str) -> list[int]:
        return [index for index in range(len(self.sentences)) if self.role(index) == role]

    @cached_property
    def has_conclusion(self) -> bool:
        return bool(self._with_role("conclusion"))

    def _own_work(self, indices: list[int]) -> set[int]:
        """The sentences from where the authors turn to their own work, but for paragraphs that turn back."""
        speaking = {index for index in indices if self.speaks_of_own_work(index)}
        clear = [
            index for index in sorted(speaking) if cue_strength(self.text(index), "contribution") >= CLEAR_CUE
        ]
        if self.role(indices[0]) == "abstract":
            turn = min(clear[:1] + sorted(speaking)[1:2] or speaking or indices[2:] or indices[-1:])
            return {index for index in indices if index >= turn}
        turn = min(clear or speaking or [len(self.sentences)])
        own: set[int] = set()
        spoke = turn
        for index in (index for index in indices if index >= turn):
            is_item = "item" in (self.sentences[index].get("flags") or [])
            goes_on = self.paragraph_start(index) <= spoke and index - spoke <= OWN_WORK_REACH
            spoke = index if index in speaking else spoke
            if index == spoke or index - 1 in own and (is_item or goes_on) and not self._is_complaint(index):
                own.add(index)
        return own

    def _is_complaint(self, index: int) -> bool:
        return cue_strength(self.text(index), "problem") >= CLEAR_CUE

    def speaks_of_own_work(self, index: int) -> bool:
        text = self.text(index)
        return bool(_OWN_WORK.search(text)) or any(name in text for name in self.names)

    @cached_property
    def names(self) -> list[str]:
        """What the authors call the thing that they made."""
        opening = " ".join(map(self.text, self._with_role("abstract")))
        return [*re.findall(r"^(\S{3,}): ", self.title), *_NAMING.findall(opening)]

    @cached_property
    def title_stems(self) -> frozenset[str]:
        return frozenset(content_stems(self.title))

    @cached_property
    def main_stems(self) -> frozenset[str]:
        """The words of the title and the abstract, or of the first sentences where there is no abstract."""
        opening = self._with_role("abstract") or range(min(ABSTRACT_SENTENCES, len(self.sentences)))
        return self.title_stems.union(*(content_stems(self.text(index)) for index in opening))

    def paragraph_start(self, index: int) -> int:
        return self._paragraph_starts[index]

    @cached_property
    def _paragraph_starts(self) -> list[int]:
        homes = [(sentence.get("section"), sentence.get("paragraph")) for sentence in self.sentences]
        starts: list[int] = []
        for index, home in enumerate(homes):
            starts.append(starts[-1] if index and home == homes[index - 1] else index)
        return starts

    def paragraph_after(self, index: int, most: int) -> list[int]:
        """Up to `most` sentences that follow this one in its paragraph."""
        following = self._paragraph_starts[index + 1 : index + 1 + most]
        return list(range(index + 1, index + 1 + following.count(self.paragraph_start(index))))
