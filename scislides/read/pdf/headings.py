"""Choose the headings among the candidates, and give each its level.

Numbers that run in sequence are the best evidence. The type in which they are set, and that of
well-known headings such as "Introduction", then vouches for headings without a number.
"""

import re
from collections import defaultdict
from itertools import pairwise

from scislides.read.pdf.abstract import KEYWORDS
from scislides.read.pdf.authors import AFFILIATION
from scislides.read.pdf.blocks import SENTENCE_END
from scislides.read.pdf.candidates import THEOREM, Candidate, Look, candidate_of
from scislides.read.pdf.layout import Block, Heading, Kind, block_of
from scislides.read.pdf.style import REFERENCES, Style
from scislides.read.pdf.title import squashed
from scislides.text.roles import role_of

MAX_SKIP = 3  # numbers that may go missing from a sequence
MAX_RUN_IN_WORDS = 18
SMALLEST = 0.78  # of the body size
_WELL_KNOWN = re.compile(
    r"(?i)introduction|background|(materials? and )?methods?|results?( and discussion)?|discussions?"
    r"|conclusions?|related work|references|acknowledge?ments?|appendix|appendices"
)
_ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX".split()

Levels = dict[Candidate, int]


def find_headings(flow: list[Block], style: Style, bookmarks: dict[str, int]) -> list[Block]:
    """The flow with each heading as a block of its own. `bookmarks` maps squashed titles to levels."""
    text = [block for block in flow if block.kind == Kind.TEXT]
    candidates = _merged(
        [c for block in text if (c := candidate_of(block, style)) and _is_plausible(c, style)]
    )
    following = dict(pairwise(block for block in flow if block.kind in (Kind.TEXT, Kind.EQUATION, Kind.CODE)))
    levels = _numbered(candidates, style)
    loose = [c for c in candidates if c not in levels and _is_unnumbered(c)]
    levels |= _unnumbered(loose, levels, following, style, bookmarks)
    chosen = {candidate.block: candidate for candidate in levels}
    result = []
    for block in flow:
        result.append(block)
        if candidate := chosen.get(block):
            block.kind = Kind.HEADING
            block.heading = _heading(candidate, levels[candidate])
            block.keep(candidate.lines)
            if candidate.rest:
                result.append(block_of(candidate.rest, block.page))
                result[-1].column = block.column
    return result


def _heading(candidate: Candidate, level: int) -> Heading:
    if not candidate.title:
        return Heading(candidate.word.title(), candidate.number, level)
    if candidate.scheme == "letter" and not candidate.word and not candidate.number_is_real:
        return Heading(f"{candidate.number} {candidate.title}", "", level)
    return Heading(candidate.title, candidate.number, level, candidate.word == "appendix")


def _is_plausible(candidate: Candidate, style: Style) -> bool:
    title = candidate.title
    if candidate.look.size < SMALLEST * style.size or candidate.look.font.maths or "@" in title:
        return False
    if candidate.run_in and len(title.split()) > MAX_RUN_IN_WORDS:
        return False
    if KEYWORDS.match(title) and not candidate.number:
        return False
    return bool(candidate.number) or not THEOREM.match(title + candidate.stop)


def _merged(candidates: list[Candidate]) -> list[Candidate]:
    """Join the two halves of a heading: "Chapter 2" and its title, or lines that are not aligned."""
    result: list[Candidate] = []
    for candidate in candidates:
        last = result[-1] if result else None
        if (
            last
            and not last.rest
            and last.block.page == candidate.block.page
            and _is_second_half(last, candidate)
        ):
            last.title = f"{last.title} {candidate.title}".strip()
            last.lines, last.rest = last.lines + candidate.lines, candidate.rest
            candidate.block.kind = Kind.ASIDE
        else:
            result.append(candidate)
    return result


def _is_second_half(first: Candidate, second: Candidate) -> bool:
    step = (second.lines[0].base - first.lines[-1].base) / first.look.size
    if second.number or second.run_in or not second.stands_out or step <= 0:
        return False
    if not first.title:
        return step < 4
    return (
        first.look == second.look
        and step < 1.45
        and not first.stop
        and not _WELL_KNOWN.fullmatch(first.title)
    )


def _value(candidate: Candidate) -> int:
    if candidate.scheme == "roman":
        return _ROMAN.index(candidate.number) + 1 if candidate.number in _ROMAN else 0
    return int(candidate.number)


def _numbered(candidates: list[Candidate], style: Style) -> Levels:
    top = _top_level(candidates, style)
    levels = dict.fromkeys(top, 1)
    looks = {candidate.look[::2] for candidate in top}
    roman = bool(top) and top[0].scheme == "roman"
    current, letter, appendix = "", "@", "@"
    for c in candidates:
        is_next_letter = c.scheme in ("letter", "roman") and len(c.number) == 1
        if c in levels:
            current, letter = c.number, "@"
        elif c.word == "appendix" and c.stands_out and c.scheme != "dotted":
            levels[c], current, letter, appendix = 1, c.number, "@", c.number[0]
        elif c.scheme == "dotted" and _is_subsection(c, current, style):
            levels[c] = 1 + max(c.number.count("."), 1)
        elif not c.stands_out or (c.run_in and c.scheme != "bracket"):
            continue
        elif is_next_letter and c.look[::2] in looks and not roman and 0 < ord(c.number) - ord(appendix) <= 2:
            levels[c], current, appendix = 1, c.number, c.number
        elif (
            is_next_letter
            and current
            and (c.number == "A" or 0 < ord(c.number) - ord(letter) <= 2)
            and c.dotted
            and not c.stop
        ):
            levels[c], letter = 2, c.number
        elif c.scheme == "bracket" and current and not c.run_in and not c.stop and not c.look.font.italic:
            levels[c] = 3 if c.number in ("i", "ii", "iii", "iv", "v") or c.number.isdigit() else 2
        elif (
            c.scheme in ("bracket", "arabic")
            and letter != "@"
            and c.look.font.italic
            and (c.stop == ":" or not c.run_in)
        ):
            levels[c] = 3
    for candidate in levels:
        candidate.number_is_real = True
    return levels


def _top_level(candidates: list[Candidate], style: Style) -> list[Candidate]:
    """The longest run of rising numbers in one type, with prominent type and familiar titles preferred."""
    groups: dict[tuple[str, Look], list[Candidate]] = defaultdict(list)
    for c in candidates:
        if (
            c.scheme in ("arabic", "roman")
            and c.word != "appendix"
            and (c.stands_out or _stands_alone(c, style))
        ):
            groups[c.scheme, _group_look(c, groups)].append(c)
    runs = [_rising(group) for group in groups.values()]

    def merit(run: list[Candidate]) -> float:
        known = sum(role_of(c.title) is not None for c in run)
        alone = sum(not c.run_in and not c.stop for c in run)
        weight = (run[0].look.size / style.size) ** 3 * (1 if run[0].stands_out else 0.5)
        spread = min(len({c.block.page for c in run}), 6)
        return weight * (2 * known + min(alone, 6) + spread)

    best = max(runs, key=merit, default=[])
    if (
        not best
        or not any(role_of(c.title) for c in best)
        and (len(best) < 2 or not best[0].stands_out or best[0].run_in and not best[0].look.font.bold)
    ):
        return []
    unnumbered = {
        c.title.lower()
        for c in candidates
        if not c.number and c.stands_out and not c.run_in and c.look.size >= best[0].look.size
    }
    if (
        not any(role_of(c.title) == "introduction" for c in best)
        and {"introduction", "discussion"} <= unnumbered
    ):
        return []  # a numbered list in a paper whose sections have no numbers
    return best


def _group_look(candidate: Candidate, groups: dict[tuple[str, Look], list[Candidate]]) -> Look:
    """The look to file a candidate under: OCR varies the size, and an acronym is all capitals."""
    look = candidate.look
    return next(
        (
            known
            for _, known in groups
            if known.font == look.font
            and abs(known.size - look.size) <= 0.5
            and (known.capitals == look.capitals or look.font.bold)
        ),
        look,
    )


def _stands_alone(candidate: Candidate, style: Style) -> bool:
    return (
        not candidate.stop
        and len(candidate.title) < 70
        and not AFFILIATION.match(candidate.title)
        and not style.is_small(candidate.look.size)
    )


def _rising(group: list[Candidate]) -> list[Candidate]:
    """The best subsequence whose numbers rise. Of two equal ones the later wins: the first is the contents page."""
    best: list[list[Candidate]] = []
    for candidate in group:
        value = _value(candidate)
        before = [run for run in best[-60:] if 0 < value - _value(run[-1]) <= MAX_SKIP]
        best.append([*max(reversed(before), key=len, default=[]), candidate])
    return max(best, key=lambda run: (len(run), len({c.block.page for c in run})))


def _is_subsection(candidate: Candidate, current: str, style: Style) -> bool:
    parent = re.match(r"[A-Z]|\d+", candidate.number)
    belongs = parent is not None and (
        parent[0] == current
        or (parent[0].isdigit() and current.isdigit() and int(parent[0]) == int(current) + 1)
    )
    if (
        THEOREM.match(candidate.title + candidate.stop)
        and candidate.run_in
        or candidate.title[:1].islower()
        and not belongs
    ):
        return False
    if candidate.stands_out:
        return belongs or not (candidate.run_in or style.is_small(candidate.look.size))
    return (
        belongs
        and not candidate.stop
        and candidate.title[0].isupper()
        and not style.is_small(candidate.look.size)
    )


def _is_unnumbered(candidate: Candidate) -> bool:
    return not candidate.number or (candidate.number in ("A", "I") and not candidate.dotted)


def _unnumbered(
    loose: list[Candidate],
    numbered: Levels,
    following: dict[Block, Block],
    style: Style,
    bookmarks: dict[str, int],
) -> Levels:
    vouched = {c.look: level for c, level in reversed(numbered.items()) if not c.run_in and c.stands_out}
    groups: dict[tuple[Look, bool], list[Candidate]] = defaultdict(list)
    for candidate in loose:
        if candidate.stands_out:
            groups[candidate.look, candidate.run_in].append(candidate)
    has_numbers = sum(level == 1 for level in numbered.values()) >= 2
    levels: Levels = {}
    if has_numbers:
        for (look, run_in), group in groups.items():
            level = vouched.get(look)
            if not run_in and level and (style.is_large(look.size) or look.capitals):
                levels |= {c: level for c in group if not c.stop and _leads_text(c, following, style)}
    else:
        chosen = [
            key for key, group in groups.items() if _is_heading_type(group, following, style, bookmarks)
        ]
        for level, key in _ranked(chosen, groups):
            levels |= {c: level for c in groups[key] if _fits(c, following, style)}
    for c in loose:
        if c not in levels and (c.stands_out or not c.stop):
            if (
                REFERENCES.fullmatch(c.title)
                or (c.stands_out and _is_closing(c))
                or (
                    not has_numbers
                    and not c.run_in
                    and _WELL_KNOWN.fullmatch(c.title)
                    and not levels.keys() - loose
                    and not groups
                )
            ):
                levels[c] = 1
            elif c.stands_out and not c.run_in and squashed(c.title) in bookmarks and not has_numbers:
                levels[c] = bookmarks[squashed(c.title)]
    return levels


def _is_closing(candidate: Candidate) -> bool:
    """Acknowledgements and appendices open in all sorts of type."""
    role = role_of(candidate.title)
    return role == "back" or (role == "appendix" and not candidate.run_in)


def _leads_text(candidate: Candidate, following: dict[Block, Block], style: Style) -> bool:
    """Whether prose comes next, or after one or two subheadings."""
    block: Block | None = candidate.block
    for _ in range(3):
        if candidate.rest or (
            (block := following.get(block) if block else None) and _is_paragraph(block, style)
        ):
            return True
    return False


def _is_paragraph(block: Block, style: Style) -> bool:
    return block.size > SMALLEST * style.size and (
        len(block.text) > 90 or len(block.text) > 30 and bool(SENTENCE_END.search(block.text))
    )


def _fits(candidate: Candidate, following: dict[Block, Block], style: Style) -> bool:
    if candidate.run_in:
        return candidate.rest[0].text[:1].islower() <= bool(candidate.stop == ".")
    return _leads_text(candidate, following, style) and (len(candidate.title) < 100 or not candidate.stop)


def _is_heading_type(
    group: list[Candidate], following: dict[Block, Block], style: Style, bookmarks: dict[str, int]
) -> bool:
    look, run_in = group[0].look, group[0].run_in
    fitting = [c for c in group if _fits(c, following, style)]
    if look.font.mono or len(fitting) < len(group) / 2:
        return False
    if not run_in and any(_WELL_KNOWN.fullmatch(c.title) for c in fitting):
        return True
    if sum(squashed(c.title) in bookmarks for c in fitting) > len(fitting) / 2:
        return True
    in_body = [c for c in fitting if style.is_body_size(_text_size(c, following))]
    if run_in:
        return (
            len(in_body) >= 2
            and not look.font.italic
            and sum(c.stop != ":" for c in in_body) > len(in_body) / 2
        )
    return (
        len(in_body) >= (1 if look.font.bold else 2) and sum(not c.stop for c in in_body) >= len(in_body) / 2
    )


def _text_size(candidate: Candidate, following: dict[Block, Block]) -> float:
    if candidate.rest:
        return candidate.rest[-1].size
    block = following.get(candidate.block)
    return block.size if block else 0


def _ranked(
    keys: list[tuple[Look, bool]], groups: dict[tuple[Look, bool], list[Candidate]]
) -> list[tuple[int, tuple[Look, bool]]]:
    """Levels by prominence, counted from the type of the well-known headings."""
    ordered = sorted(
        keys,
        key=lambda key: (key[1], -key[0].size, not key[0].capitals, not key[0].font.bold, key[0].font.italic),
    )
    known = [sum(bool(_WELL_KNOWN.fullmatch(c.title)) for c in groups[key]) for key in ordered]
    first = known.index(max(known)) if known else 0
    return [(min(max(index - first, 0) + 1, 3), key) for index, key in enumerate(ordered)]
