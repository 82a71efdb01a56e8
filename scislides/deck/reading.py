"""A paper as a speaker reads it: what may be said, and where in the talk each sentence belongs."""

import re
from bisect import bisect_left
from collections import Counter
from functools import cached_property
from itertools import pairwise
from typing import Any

from scislides.deck.chapters import Chapter, Place, chapter_heads, chapters_of, heading_of, talk_roles
from scislides.deck.opening import Line, place_opening, speaks_of_own_work
from scislides.deck.references import labels_in
from scislides.deck.unheaded import guess_roles
from scislides.paper import Paper
from scislides.text.cuts import cut_sentences
from scislides.text.patterns import expression_match, text_match
from scislides.text.sentences import lower_case_name
from scislides.text.stems import STOP_WORDS, content_stems
from scislides.text.story import names_of_work

ABSTRACT_SENTENCES = 8  # so many stand in for an abstract that the paper lacks
NAME_OPENINGS = 3  # fewer sentences that open with a word in lower case may be badly cut ones

# A few words, and then a sentence begins. "A" and "In" may be a label or an element: "Host A ran".
_RUN_IN = re.compile(
    r"[A-Z][\w/-]+(?: [\w/&-]+){0,5}? (?=(?:An|The|We|Our|For|To|Given|Since|When|While|Although|There"
    r"|This|These|However,|Moreover,|First,) [a-z]|In (?:th|order |our |an? )"
    r"|A (?:\w+(?:al|ic|ive|ant|ent)|common|core|key|natural|simple|major) [a-z])"
)
# What follows a heading. "Terrain Model Fitting is" may be one name; "Introduction Cold Air is" is not.
_PLAIN_OPENING = re.compile(r"[.:]? (?=[A-Z][a-z-]*,? [a-z]|(?:The|We|Our|In) )")
_ANY_OPENING = re.compile(r"[.:]? (?=[A-Z])")
_STARTS_NO_NAME = re.compile(r"(?i)introduction|related works?|results|conclusions?")
_FOOTNOTE_NUMBER = re.compile(r"^\d\d? (?=(?:The|We|In|This|Our) )")


def selection_note(paper: Paper, *keys: str) -> Any:
    """Something that ss-select noted in the record, or None. The record's schema leaves this part open."""
    value: Any = paper.get("stages")
    for key in ("select", *keys):
        value = value.get(key) if isinstance(value, dict) else None
    return value


class Reading:
    """Methods take the index of a sentence, but for `heading`, which takes that of a section."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.sentences = paper["sentences"]
        self.sections = paper.get("sections") or []
        self.figures = paper.get("figures") or []
        self.title = paper.get("title") or ""
        self.is_english = (paper.get("language") or "en") == "en"
        self.beats = {s["beat"]: index for index, s in enumerate(self.sentences) if s.get("beat")}
        pins = selection_note(paper, "options", "pins")
        self._pins = [pin for pin in pins if isinstance(pin, str)] if isinstance(pins, list) else []
        self._heads = chapter_heads(self.sections)
        self._roles = talk_roles(self.sections, self._heads)
        self._chapters = chapters_of(self.sections, self._heads, self._roles)
        self._scores = sorted(s["score"] for s in self.sentences if s.get("score") is not None)

    def text(self, index: int) -> str:
        return self.sentences[index]["text"]

    def prose(self, index: int) -> str:
        """The text without a heading or a footnote's number that the source has run into it."""
        text, heading = self.text(index).strip(), self.heading(self.section(index))
        rest = text.removeprefix(heading) if text.startswith(heading) else text
        after_heading = _ANY_OPENING if _STARTS_NO_NAME.fullmatch(heading) else _PLAIN_OPENING
        if rest != text and (glued := after_heading.match(rest)):
            return rest[glued.end() :]
        run_in = _RUN_IN.match(text) if self.is_english else None
        is_heading = run_in and not STOP_WORDS & {run_in[0].split()[at].lower() for at in (0, -1)}
        return text[run_in.end() :] if run_in and is_heading else _FOOTNOTE_NUMBER.sub("", text)

    @cached_property
    def pieces(self) -> set[int]:
        """What the source has made of a sentence by cutting it at "et al." or the like."""
        return {index for cut in cut_sentences(self.sentences) for index in cut}

    @cached_property
    def labels(self) -> list[list[str]]:
        """The figures, tables and equations that each sentence names."""
        return [labels_in(sentence["text"]) for sentence in self.sentences]

    def is_item(self, index: int) -> bool:
        return "item" in (self.sentences[index].get("flags") or [])

    def page(self, index: int) -> int | None:
        return next((span.get("page") for span in self.sentences[index].get("spans") or []), None)

    # What the user and the selection want

    def keep(self, index: int) -> bool | None:
        """True for a pin and False for a ban: the sentence's own, or a pattern's that no edit has undone."""
        sentence = self.sentences[index]
        if sentence.get("keep") is not None:
            return sentence["keep"]
        is_selected = bool(sentence.get("selected"))
        return is_selected if sentence.get("control") == ("pin" if is_selected else "ban") else None

    def is_pinned(self, index: int) -> bool:
        return self.keep(index) is True

    def pinned_words(self, index: int) -> str:
        """Those of a pinned sentence that a pin's pattern matches."""
        text, pins = self.text(index), self._pins if self.is_pinned(index) else []
        return " ".join(text_match(pin, text) or expression_match(pin, text) or "" for pin in pins)

    def is_chosen(self, index: int) -> bool:
        return self.is_pinned(index) or bool(self.sentences[index].get("selected"))

    def is_beat(self, index: int) -> bool:
        """Whether the selection took it as the problem, the contribution, the main result or the like."""
        return index in self.beats.values() and self.is_chosen(index)

    def is_headline(self, index: int) -> bool:
        return index in (self.beats.get("contribution"), self.beats.get("result")) and self.is_chosen(index)

    @cached_property
    def allowed(self) -> list[int]:
        """The sentences that may reach a slide. Only a pin brings one in from the back matter."""
        return [
            index
            for index, sentence in enumerate(self.sentences)
            if sentence["text"].strip()
            and (self.role(index) != "back" if self.keep(index) is None else self.keep(index))
        ]

    @cached_property
    def chosen(self) -> list[int]:
        return [index for index in self.allowed if self.is_chosen(index)]

    def standing(self, index: int) -> float:
        """The share of the paper's sentences that score lower, which is comparable between scorers."""
        score = self.sentences[index].get("score")
        return 0.5 if score is None else bisect_left(self._scores, score) / len(self._scores)

    # Where a sentence stands in the paper

    def section(self, index: int) -> int | None:
        return self.sentences[index].get("section")

    def role(self, index: int) -> str | None:
        section = self.section(index)
        return self._guessed_roles.get(index, None if section is None else self._roles[section])

    @cached_property
    def _guessed_roles(self) -> dict[int, str]:
        if not self.is_english or any(self._roles) or any(map(heading_of, self.sections)):
            return {}
        return guess_roles([sentence["text"] for sentence in self.sentences], self.title)

    def heading(self, section: int | None) -> str:
        return "" if section is None else heading_of(self.sections[section])

    def paragraph_start(self, index: int) -> int:
        return self._paragraph_starts[index]

    def paragraph_after(self, index: int, most: int) -> range:
        """Up to `most` sentences that follow this one in its paragraph."""
        following = self._paragraph_starts[index + 1 : index + 1 + most]
        return range(index + 1, index + 1 + following.count(self.paragraph_start(index)))

    @cached_property
    def _paragraph_starts(self) -> list[int]:
        homes = [(sentence.get("section"), sentence.get("paragraph")) for sentence in self.sentences]
        starts: list[int] = []
        for index, home in enumerate(homes):
            starts.append(starts[-1] if index and home == homes[index - 1] else index)
        return starts

    def _with_role(self, role: str) -> list[int]:
        return [index for index in range(len(self.sentences)) if self.role(index) == role]

    # Where it would come in the talk

    def place(self, index: int) -> Place:
        section = self.section(index)
        if self._guessed_roles.get(index) == "conclusion":
            return Chapter(len(self.sections) + 1, "Conclusion", "conclusion"), index
        if section is None or index in self._opening:
            return self._opening.get(index, (Chapter(0, "", None), index))
        return self._chapters[section], index

    def chapter(self, index: int) -> Chapter:
        return self.place(index)[0]

    def subsection(self, index: int) -> int | None:
        """The sentence's section, unless that is its whole chapter or part of the opening."""
        section = self.section(index)
        return (
            None if section is None or section == self._heads[section] or index in self._opening else section
        )

    @cached_property
    def _opening(self) -> dict[int, Place]:
        if not self.is_english:
            return {}
        abstract, introduction = (
            [self._line(i) for i in self._with_role(r)] for r in ("abstract", "introduction")
        )
        headlines = {line.sentence for line in abstract if self.is_headline(line.sentence)}
        return place_opening(abstract, introduction, self.names, headlines)

    def _line(self, index: int) -> Line:
        return Line(index, self.text(index), self.paragraph_start(index), self.is_item(index))

    # What the paper is about

    @cached_property
    def has_conclusion(self) -> bool:
        return bool(self._with_role("conclusion"))

    @cached_property
    def names(self) -> list[str]:
        return names_of_work(self.title, " ".join(map(self.text, self._with_role("abstract"))))

    def speaks_of_own_work(self, index: int) -> bool:
        return speaks_of_own_work(self.text(index), self.names)

    @cached_property
    def lower_case_names(self) -> frozenset[str]:
        """Words such as "ggplot" that stay in lower case even at the start of the title or of sentences."""
        texts = [sentence["text"] for sentence in self.sentences]
        openings = Counter(
            first[0]
            for before, text in pairwise(texts)
            if before.endswith(".") and (first := re.match(r"[a-z]{2,}\b", text))
        )
        often = [word for word, count in openings.items() if count >= NAME_OPENINGS]
        is_cased = bool(often) and 2 * openings.total() < len(texts)
        names = {word for word in often if is_cased and not any(word.title() in text for text in texts)}
        if not self.title.islower() or lower_case_name(self.title):
            names.update(re.findall(r"^[a-z]+\b", self.title))
        return frozenset(names) - STOP_WORDS

    @cached_property
    def title_stems(self) -> frozenset[str]:
        return frozenset(content_stems(self.title))

    @cached_property
    def main_stems(self) -> frozenset[str]:
        """The words of the title and the abstract."""
        abstract = self._with_role("abstract") or range(min(ABSTRACT_SENTENCES, len(self.sentences)))
        return self.title_stems.union(*(content_stems(self.text(index)) for index in abstract))

    @cached_property
    def opening_stems(self) -> frozenset[str]:
        """The words of the introduction."""
        return frozenset(content_stems(" ".join(map(self.text, self._with_role("introduction")))))
