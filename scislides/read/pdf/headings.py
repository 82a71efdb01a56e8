"""Choose the headings among the candidates, and give each its level.

Numbers that run in sequence are the best evidence. The type in which they are set, and that of
well-known headings such as "Introduction", then vouches for headings without a number.
"""

import re
from collections import defaultdict
from itertools import pairwise

from scislides.read.pdf.abstract import KEYWORDS
from scislides.read.pdf.candidates import THEOREM, WELL_KNOWN, Candidate, Look, candidate_of
from scislides.read.pdf.layout import Block, Heading, Kind
from scislides.read.pdf.lines import ends_sentence
from scislides.read.pdf.numbering import Levels, numbered_headings
from scislides.read.pdf.style import REFERENCES, Style
from scislides.read.pdf.title import squashed
from scislides.text.roles import role_of

MAX_RUN_IN_WORDS = 18
SMALLEST = 0.78  # of the body size
MAX_LEVEL = 3

Group = list[Candidate]  # candidates in one type, all run in or all on lines of their own
_NO_HEADING = re.compile(r"\w@\w+\.\w|^Proof\.")


def find_headings(flow: list[Block], style: Style, bookmarks: dict[str, int]) -> list[Block]:
    """The flow with each heading as a block of its own. `bookmarks` maps squashed titles to levels."""
    found = (candidate_of(block, style) for block in flow if block.kind == Kind.TEXT)
    candidates = _merged([candidate for candidate in found if candidate and _is_plausible(candidate, style)])
    numbered = numbered_headings(candidates, style)
    loose = [candidate for candidate in candidates if candidate not in numbered and candidate.may_lack_number]
    headings = {
        c.block: (c, Heading(c.title or c.word.title(), c.number, level, c.word == "appendix"))
        for c, level in numbered.items()
    }
    for candidate, level in _Unnumbered(flow, style, bookmarks).choose(loose, numbered).items():
        headings[candidate.block] = (
            candidate,
            Heading(f"{candidate.number} {candidate.title}".strip(), "", level),
        )
    return [part for block in flow for part in (_split(*headings[block]) if block in headings else [block])]


def _split(candidate: Candidate, heading: Heading) -> list[Block]:
    block = candidate.block
    block.kind, block.heading = Kind.HEADING, heading
    block.keep(candidate.lines)
    if candidate.second_half:
        candidate.second_half.kind = Kind.ASIDE
    if not candidate.rest:
        return [block]
    rest = Block(candidate.rest, block.page)
    rest.column = block.column
    return [block, rest]


def _is_plausible(candidate: Candidate, style: Style) -> bool:
    title = candidate.title
    if candidate.look.size < SMALLEST * style.size or candidate.look.font.maths or _NO_HEADING.search(title):
        return False
    if candidate.run_in and len(title.split()) > MAX_RUN_IN_WORDS:
        return False
    label = KEYWORDS.match(title) or THEOREM.match(title + candidate.stop) or re.search("[=<>]", title)
    return bool(candidate.number) or not label


def _merged(candidates: list[Candidate]) -> list[Candidate]:
    """Join the two halves of a heading: "Chapter 2" and its title, or lines that are not aligned."""
    result: list[Candidate] = []
    for candidate in candidates:
        if result and _is_second_half(result[-1], candidate):
            first = result[-1]
            first.title = f"{first.title} {candidate.title}".strip()
            first.lines, first.rest = first.lines + candidate.lines, candidate.rest
            first.second_half = candidate.block
        else:
            result.append(candidate)
    return result


def _is_second_half(first: Candidate, second: Candidate) -> bool:
    step = (second.lines[0].base - first.lines[-1].base) / max(first.look.size, 1)
    if first.rest or first.second_half or first.block.page != second.block.page or step <= 0:
        return False
    if second.run_in or not second.stands_out:
        return False
    if not first.title:
        return step < 4 and second.number in ("", first.number) and bool(first.number or step < 2)
    closed = first.stop or WELL_KNOWN.fullmatch(first.title)
    return first.look == second.look and step < 1.45 and not second.number and not closed


class _Unnumbered:
    def __init__(self, flow: list[Block], style: Style, bookmarks: dict[str, int]) -> None:
        self._style, self._bookmarks = style, bookmarks
        self._next = dict(pairwise(b for b in flow if b.kind in (Kind.TEXT, Kind.EQUATION, Kind.CODE)))

    def choose(self, loose: list[Candidate], numbered: Levels) -> Levels:
        groups: dict[tuple[Look, bool], Group] = defaultdict(list)
        for candidate in loose:
            if candidate.stands_out and self._fits(candidate):
                groups[candidate.look, candidate.run_in].append(candidate)
        top = [
            candidate for candidate, level in numbered.items() if level == 1 and candidate.word != "appendix"
        ]
        if len(top) > 1:
            levels = self._among_numbered(list(groups.values()), numbered)
        else:
            levels = self._by_type(list(groups.values())) or self._by_name(loose)
        # A run-in "Disclosure." in the middle of a paper must not take the rest of its section with it.
        end = max((candidate.block.page for candidate in top), default=0)
        closing = [
            c
            for c in loose
            if _is_closing(c) and (not c.run_in or c.block.page >= end or c.title.lower().startswith("ack"))
        ]
        outermost = [c for c in closing if top or c not in levels or REFERENCES.fullmatch(c.title)]
        return levels | dict.fromkeys(outermost, 1)

    def _among_numbered(self, groups: list[Group], numbered: Levels) -> Levels:
        """Where sections have numbers, small bold type marks paragraphs; other heading type marks more."""
        vouched = {c.look: level for c, level in reversed(numbered.items()) if not c.run_in and c.stands_out}
        levels: Levels = {}
        for candidate in (c for group in groups for c in group if c.look in vouched):
            look = candidate.look
            italic = look.font.italic and not candidate.rest and ":" not in candidate.title
            if not (candidate.run_in or candidate.stop) and (
                self._style.is_large(look.size) or look.capitals or italic
            ):
                levels[candidate] = vouched[look]
        return levels

    def _by_type(self, groups: list[Group]) -> Levels:
        """Levels by prominence, counted from the type of the well-known headings."""
        chosen = sorted(filter(self._is_heading_type, groups), key=_prominence)
        known = [sum(bool(WELL_KNOWN.fullmatch(c.title)) for c in group) for group in chosen]
        top = known.index(max(known)) if known else 0
        return {
            candidate: min(max(rank - top, 0) + 1, MAX_LEVEL)
            for rank, group in enumerate(chosen)
            for candidate in group
        }

    def _by_name(self, loose: list[Candidate]) -> Levels:
        """For a paper that sets its headings like its text."""
        alone = [candidate for candidate in loose if not candidate.run_in and not candidate.stop]
        levels = {c: 1 for c in alone if WELL_KNOWN.fullmatch(c.title)}
        return levels | {c: level for c in alone if (level := self._bookmarks.get(squashed(c.title)))}

    def _is_heading_type(self, group: Group) -> bool:
        look, run_in = group[0].look, group[0].run_in
        if look.font.mono and not self._style.font.mono:
            return False
        if not run_in and any(WELL_KNOWN.fullmatch(candidate.title) for candidate in group):
            return True
        if sum(squashed(candidate.title) in self._bookmarks for candidate in group) > len(group) / 2:
            return True
        if run_in:
            in_body = [c for c in group if self._style.is_body_size(c.rest[-1].size) and c.stop != ":"]
            opens_paper = group[0].title == "Introduction"  # as in a physics letter
            return len(in_body) >= max(2, len(group) / 2) and (opens_paper or not look.font.italic)
        bare = [c for c in group if not c.stop and look.size > 0.88 * self._style.size]
        return len(bare) >= max(1 if look.font.bold else 2, len(group) / 2)

    def _fits(self, candidate: Candidate) -> bool:
        """Whether it stands where a heading would, with prose next or after a subheading or two."""
        if candidate.run_in:
            return candidate.stop == "." or not candidate.rest[0].text[:1].islower()
        block, em = candidate.block, self._style.size
        indent, off_centre = block.box.x0 - block.column.x0, block.box.centre - block.column.centre
        placed = (
            indent < 4 * em or abs(off_centre) < 2 * em
        ) and block.column.width > 0.7 * self._style.measure
        if not placed or (candidate.stop and len(candidate.title) > 100):
            return False
        for _ in range(MAX_LEVEL):
            following = self._next.get(block)
            if candidate.rest or following is None or self._is_paragraph(following):
                return bool(candidate.rest) or following is not None
            if following.page == block.page and abs(following.box.y0 - block.box.y0) < em / 2:
                return False  # a row of a table
            block = following
        return candidate.look.size > 1.15 * em

    def _is_paragraph(self, block: Block) -> bool:
        like_body = block.main.font == self._style.font and self._style.is_body_size(block.size)
        shortest_sentence = 10 if like_body else 30
        long = len(block.text) > (shortest_sentence if ends_sentence(block.text) else 90)
        return long and block.size > SMALLEST * self._style.size


def _prominence(group: Group) -> tuple[bool, float, bool, bool, bool]:
    look = group[0].look
    return group[0].run_in, -look.size, not look.capitals, not look.font.bold, look.font.italic


def _is_closing(candidate: Candidate) -> bool:
    """References, acknowledgements and appendices open in all sorts of type."""
    if REFERENCES.fullmatch(candidate.title):
        return candidate.stands_out or not candidate.stop
    role = role_of(candidate.title) if candidate.stands_out else None
    return role == "back" or (role == "appendix" and not candidate.run_in)
