"""The facts about a paper's sentences that the rules consult."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain, takewhile

from scislides.paper import Paper
from scislides.text.roles import section_roles
from scislides.text.stems import content_stems
from scislides.text.story import names_of_work, reports_test, speaks_of_own_work, turns_to_own_work

EDGE_SENTENCES = 10  # where the headings name no opening or close, this many sentences serve
SAME_IDEA = 0.65
FEWEST_STEMS = 6  # a shorter sentence cannot show what it is about


class Outline:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.texts = [sentence["text"] for sentence in paper["sentences"]]
        sections = paper.get("sections") or []
        roles = section_roles(sections)
        chapters: list[int] = []
        for number, section in enumerate(sections):
            chapters.append(chapters[-1] if chapters and (section.get("level") or 1) > 1 else number)
        numbers = [sentence.get("section") for sentence in paper["sentences"]]
        known = [number if number is not None and 0 <= number < len(sections) else None for number in numbers]
        self.roles = [None if number is None else roles[number] for number in known]
        self.chapters = [None if number is None else chapters[number] for number in known]
        self._stems: dict[int, frozenset[str]] = {}

    @cached_property
    def places(self) -> list[str | None]:
        """The roles, with the ends of the text standing in for a missing opening or close."""
        body = [index for index, role in enumerate(self.roles) if role not in ("back", "appendix")]
        places = list(self.roles)
        for role, edge, yielding in (
            ("introduction", body[: 3 * EDGE_SENTENCES], (None, "background")),
            ("conclusion", body[len(body) // 2 :][-EDGE_SENTENCES:], ("discussion",)),
            ("abstract", body[:EDGE_SENTENCES], (None, "introduction")),
        ):
            if role not in self.roles:
                for index in edge:
                    if self.roles[index] in yielding or self.chapters[index] is None:
                        places[index] = role
        return places

    def in_place(self, place: str) -> list[int]:
        return [index for index, its in enumerate(self.places) if its == place]

    @cached_property
    def abstract(self) -> list[int]:
        return self.in_place("abstract")

    @cached_property
    def names(self) -> list[str]:
        return names_of_work(self.paper.get("title") or "", " ".join(self.texts[i] for i in self.abstract))

    def is_own(self, index: int) -> bool:
        """Whether it speaks of the authors' work, by "we" or by its name."""
        return speaks_of_own_work(self.texts[index]) or any(name in self.texts[index] for name in self.names)

    @cached_property
    def turning_point(self) -> int:
        """The sentence at which the abstract turns from the background to the paper's own work."""
        turns = (index for index in self.abstract if turns_to_own_work(self.texts[index], self.names))
        return next(chain(turns, filter(self.is_own, self.abstract), self.abstract), 0)

    @cached_property
    def tested_outcomes(self) -> list[int]:
        """The abstract's sentences on the authors' work that give a p-value or the like."""
        return [i for i in self.abstract if i >= self.turning_point and reports_test(self.texts[i])]

    @cached_property
    def motivation(self) -> list[int]:
        """The introduction's first sentences, before the authors come to their own work."""
        opening = self.in_place("introduction")[: 2 * EDGE_SENTENCES]
        return list(takewhile(lambda index: not self.is_own(index), opening))

    def stems(self, index: int) -> frozenset[str]:
        if index not in self._stems:
            self._stems[index] = frozenset(content_stems(self.texts[index]))
        return self._stems[index]

    def title_share(self, index: int) -> float:
        """How much of the title the sentence says."""
        return len(self.stems(index) & self._title) / max(len(self._title), 3)

    def topicality(self, index: int) -> float:
        """How much of the sentence the title and the abstract also say."""
        return len(self.stems(index) & self._topic) / max(len(self.stems(index)), 2 * FEWEST_STEMS)

    def repeats(self, index: int, others: Iterable[int]) -> bool:
        """Whether it says the same as one of the others: most of the shorter's words are in the longer."""
        own = self.stems(index)
        return any(
            (shared := len(own & theirs)) >= SAME_IDEA * FEWEST_STEMS
            and shared >= SAME_IDEA * min(len(own), len(theirs))
            for theirs in map(self.stems, others)
        )

    @cached_property
    def _title(self) -> frozenset[str]:
        return frozenset(content_stems(self.paper.get("title") or ""))

    @cached_property
    def _topic(self) -> frozenset[str]:
        return self._title.union(*map(self.stems, self.abstract))
