"""A paper as a speaker reads it: the chapters of the talk, and where each sentence belongs."""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from scislides.paper import Paper
from scislides.text.roles import section_roles
from scislides.text.story import cue_strength

CLEAR_CUE = 1.2  # see story.cue_strength


@dataclass(frozen=True, order=True)
class Chapter:
    """A stretch of the talk: a top-level section, or one half of the abstract and introduction."""

    rank: int
    title: str
    role: str | None
    section: int | None = None


class Reading:
    def __init__(self, paper: Paper) -> None:
        self.sentences = paper["sentences"]
        self.sections = paper.get("sections") or []
        self.figures = paper.get("figures") or []
        self.title = paper.get("title") or ""
        self.is_english = (paper.get("language") or "en") == "en"
        self._tops = self._find_tops()
        self._roles = self._find_roles()
        self._scores = sorted(s["score"] for s in self.sentences if s.get("score") is not None)
        self._places = self._place_opening() if self.is_english else {}

    def text(self, index: int) -> str:
        return self.sentences[index]["text"]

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
        return self.sentences[index].get("keep") is True

    def is_chosen(self, index: int) -> bool:
        return self.is_pinned(index) or bool(self.sentences[index].get("selected"))

    @cached_property
    def allowed(self) -> list[int]:
        """The sentences that may reach a slide: not banned, not blank and not in the back matter."""
        return [
            index
            for index, sentence in enumerate(self.sentences)
            if sentence.get("keep") is not False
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
        return None if section is None or section == self._tops[section] else section

    def _find_tops(self) -> list[int]:
        """For each section, the outermost one that it lies in."""
        tops: list[int] = []
        for index, section in enumerate(self.sections):
            top = tops[-1] if tops else index
            is_inside = (section.get("level") or 1) > (self.sections[top].get("level") or 1)
            tops.append(top if is_inside and self.sections[top].get("role") != "abstract" else index)
        return tops

    def _find_roles(self) -> list[str | None]:
        """Some journals open with "Background", or with no heading at all."""
        roles = section_roles(self.sections)
        first = next((i for i, role in enumerate(roles) if role not in ("abstract", "back")), None)
        if first is None or "introduction" in roles:
            return roles
        if roles[first] == "background" or (not self.heading(first) and len(roles) > first + 1):
            return ["introduction" if top == first else r for top, r in zip(self._tops, roles, strict=True)]
        return roles

    def _place_opening(self) -> dict[int, tuple[Chapter, float]]:
        """Weave the abstract into the introduction, since both go from the problem to the authors' answer."""
        parts: dict[int | None, list[int]] = defaultdict(list)
        for index in range(len(self.sentences)):
            if self.role(index) == "abstract":
                parts[-1].append(index)
            elif self.role(index) == "introduction" and self._is_first_introduction(index):
                parts[None].append(index)
        counts_them = any("contribution" in self.text(index).lower() for index in parts.get(None, []))
        problem = Chapter(-2, "Motivation", "motivation")
        answer = Chapter(-1, "Contributions" if counts_them else "This work", "contribution")
        places = {}
        for indices in parts.values():
            turn = self._turn(indices)
            for chapter, half in ((problem, indices[:turn]), (answer, indices[turn:])):
                places |= {index: (chapter, at / len(half)) for at, index in enumerate(half)}
        return places

    def _is_first_introduction(self, index: int) -> bool:
        section = self.section(index)
        return section is not None and self._tops[section] == self._tops[self._roles.index("introduction")]

    def _turn(self, indices: list[int]) -> int:
        """How many sentences come before the authors turn to their own work."""
        texts = [self.text(index) for index in indices]
        clear = (at for at, text in enumerate(texts) if cue_strength(text, "contribution") >= CLEAR_CUE)
        own = (
            at
            for at, text in enumerate(texts)
            if re.search(r"\b(?:[Ww]e|[Oo]ur|[Tt]his (?:paper|study))\b", text)
        )
        is_abstract = self.role(indices[0]) == "abstract"
        return next(clear, next(own, min(2, len(texts)) if is_abstract else len(texts)))

    def paragraph_after(self, index: int, most: int) -> list[int]:
        """Up to `most` sentences that follow this one in its paragraph."""
        following = []
        for before, after in pairwise(range(index, min(index + most + 1, len(self.sentences)))):
            one, other = self.sentences[before], self.sentences[after]
            if (one.get("section"), one.get("paragraph")) != (other.get("section"), other.get("paragraph")):
                break
            following.append(after)
        return following
