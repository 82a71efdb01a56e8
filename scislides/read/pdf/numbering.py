"""Find the numbered headings: their numbers run in sequence, and their type is alike."""

import re
from collections import defaultdict

from scislides.read.pdf.authors import AFFILIATION
from scislides.read.pdf.candidates import THEOREM, WELL_KNOWN, Candidate, Look
from scislides.read.pdf.equations import word_share
from scislides.read.pdf.style import Style
from scislides.text.roles import role_of

MAX_SKIP = 3  # how far a number may be from the last, as some headings are missed
LOOK_BACK = 60  # candidates
PLAIN_TITLE = 70  # characters; the longest heading that may be set like the body
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_ROMAN += ["X", *(f"X{numeral}" for numeral in _ROMAN)]
LAST_APPENDIX = "H"  # "V23" is no section
_BEFORE_A = chr(ord("A") - 1)

Levels = dict[Candidate, int]
_CITATION = re.compile(
    r"\((19|20)\d\d[a-z]?\)|, (19|20)\d\d|\bpp\.|[ ,][A-Z]\. ?[A-Z]"
)  # as in "A. Author, B. Author"


def numbered_headings(candidates: list[Candidate], style: Style) -> Levels:
    walk = _Walk(_top_level(candidates, style), style)
    return {candidate: level for candidate in candidates if (level := walk.level_of(candidate))}


class _Walk:
    """Goes through the candidates in order, keeping track of the numbers that may come next."""

    def __init__(self, top: list[Candidate], style: Style) -> None:
        self._top, self._style = top, style
        self._roman = bool(top) and top[0].scheme == "roman"
        self._section = ""
        self._letter = self._appendix = _BEFORE_A

    def level_of(self, candidate: Candidate) -> int:
        """0 if it is no heading."""
        if candidate.scheme in ("letter", "roman") and _CITATION.search(candidate.title):
            return 0
        if candidate in self._top or self._is_appendix(candidate):
            self._section, self._letter = candidate.number, _BEFORE_A
            if candidate not in self._top and candidate.number:
                self._appendix = candidate.number[0]
            return 1
        if candidate.scheme == "dotted":
            return 1 + max(candidate.number.count("."), 1) if self._is_subsection(candidate) else 0
        if not (self._section and candidate.stands_out and word_share(candidate.lines) > 0.5):
            return 0
        if self._is_lettered(candidate):
            self._letter = candidate.number
            return 2
        return self._bracketed_level(candidate)

    def _is_appendix(self, candidate: Candidate) -> bool:
        if candidate.word == "appendix":
            return candidate.stands_out and candidate.scheme != "dotted"
        like_top = any(candidate.look.is_like(other.look) for other in self._top[:1])
        lettered = candidate.scheme in ("letter", "roman") and _comes_after(candidate.number, self._appendix)
        return like_top and lettered and bool(self._section) and not (self._roman or candidate.run_in)

    def _is_subsection(self, candidate: Candidate) -> bool:
        parent = re.split(r"(?<=[A-Z])|\.", candidate.number)[0]
        belongs = parent == self._section or (
            self._section.isdigit() and parent == str(int(self._section) + 1)
        )
        small = self._style.is_small(candidate.look.size)
        if candidate.run_in and THEOREM.match(candidate.title + candidate.stop):
            return False
        if candidate.stands_out:
            doubtful = candidate.run_in or small or candidate.title[:1].islower() or parent > LAST_APPENDIX
            return belongs or not doubtful
        return belongs and not candidate.stop and not small and not candidate.title[:1].islower()

    def _is_lettered(self, candidate: Candidate) -> bool:
        """As in "B. Video model" under a Roman numeral."""
        in_turn = candidate.number == "A" or _comes_after(candidate.number, self._letter)
        return (
            candidate.scheme in ("letter", "roman") and in_turn and candidate.dotted and not candidate.run_in
        )

    def _bracketed_level(self, candidate: Candidate) -> int:
        """As in "2) Route reply:" under a lettered heading, or "(b) Proteomics" on a line of its own."""
        italic = candidate.look.font.italic
        if self._letter != _BEFORE_A and candidate.scheme in ("bracket", "arabic") and italic:
            return 3 if candidate.stop == ":" or not candidate.run_in else 0
        if (
            candidate.scheme != "bracket"
            or candidate.run_in
            or candidate.stop
            or italic
            or ". " in candidate.title
        ):
            return 0
        return 3 if re.fullmatch(r"[ivx]+|\d", candidate.number) else 2


def _comes_after(letter: str, last: str) -> bool:
    return len(letter) == 1 and 0 < ord(letter) - ord(last) < MAX_SKIP


def _top_level(candidates: list[Candidate], style: Style) -> list[Candidate]:
    """The best run of rising numbers in one type; prominent type and familiar titles count most."""
    groups: dict[tuple[str, Look], list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        if _may_be_top(candidate, style):
            look = next((known for _, known in groups if known.is_like(candidate.look)), candidate.look)
            groups[candidate.scheme, look].append(candidate)
    runs = [run for group in groups.values() if not _is_list(run := _rising(group), candidates)]
    return max(runs, key=lambda run: _merit(run, style), default=[])


def _may_be_top(candidate: Candidate, style: Style) -> bool:
    if candidate.scheme not in ("arabic", "roman") or candidate.word == "appendix":
        return False
    plain = (
        not candidate.stop and len(candidate.title) < PLAIN_TITLE and not style.is_small(candidate.look.size)
    )
    return candidate.stands_out or (plain and not AFFILIATION.match(candidate.title))


def _familiar(run: list[Candidate]) -> int:
    return sum(len(candidate.title) < 40 and role_of(candidate.title) is not None for candidate in run)


def _merit(run: list[Candidate], style: Style) -> float:
    alone = sum(not candidate.run_in and not candidate.stop for candidate in run)
    pages = len({candidate.block.page for candidate in run})
    prominence = (run[0].look.size / style.size) ** 3 * (1 if run[0].stands_out else 0.5)
    return prominence * (2 * _familiar(run) + min(alone, 6) + min(pages, 6))


def _is_list(run: list[Candidate], candidates: list[Candidate]) -> bool:
    """Whether these are the items of a list or a bibliography, in a paper whose sections have no numbers."""
    first = run[0]
    if any(WELL_KNOWN.fullmatch(candidate.title) for candidate in run):
        return False
    unnumbered = [c for c in candidates if not c.number and not c.run_in and WELL_KNOWN.fullmatch(c.title)]
    larger = [candidate for candidate in unnumbered if candidate.look.size > first.look.size + 0.5]
    if len(unnumbered) > 3 or (larger and len({candidate.block.page for candidate in run}) < 4):
        return True
    weak = len(run) < 2 or not first.stands_out or (first.run_in and not first.look.font.bold)
    return weak and not _familiar(run)


def _value(candidate: Candidate) -> int:
    if candidate.scheme == "roman":
        return _ROMAN.index(candidate.number) + 1 if candidate.number in _ROMAN else 0
    return int(candidate.number)


def _rising(group: list[Candidate]) -> list[Candidate]:
    """The longest subsequence whose numbers rise; of two, the one on more pages, not the contents list."""
    runs: list[list[Candidate]] = []
    for candidate in group:
        before = [run for run in runs[-LOOK_BACK:] if 0 < _value(candidate) - _value(run[-1]) <= MAX_SKIP]
        longest: list[Candidate] = max(reversed(before), key=len, default=[])
        runs.append([*longest, candidate])
    return max(runs, key=lambda run: (len(run), len({candidate.block.page for candidate in run})))
