"""Spell a line's raised and lowered characters so that they keep their meaning in plain text."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from scislides.read.pdf.glyphs import UNMAPPED
from scislides.read.pdf.layout import Line, Run
from scislides.read.pdf.lines import script_of, tidy

MIN_RAISED_CITATIONS = 6
_NUMBERS = re.compile(r"[,.]?\[?(\d{1,3}(?: ?[,–−-] ?\d{1,3})*[,–-]?)\]?")
_SYMBOLS = re.compile(r"[*∗†‡§¶⋆,]+")
_LEVEL = re.compile(r"st|nd|rd|th|[®™©°′'’+]+|TM")
_TAKES_EXPONENT = re.compile(
    r"(?:(?<![\w.])(?:10|2)|\d[x×]10|(?<![^\W\d])(?:[kcmnµμd]?m|ft|sec|Hz|sin|cos|log|[^\W\d]))$"
)
_AFTER_WORD = re.compile(r"(?:[a-z]{4}|[a-z)][.,;])$")
_NO_BASE = re.compile(r"(?<![\w.^_])(?:19|20)\d\d$|%$")  # of a power
_RARE_BASE = re.compile(r"(?<![\w.^_])(?:\d{3,}|[A-Z]{3}[\w-]*)$")  # of a power above the cube
FRACTION_GAP = 2.0  # points; an index touches its symbol, and a fraction stands clear of it
# TeX sets a fraction 1.2 points from a bracket, a binomial coefficient against it, and a matrix further off.
BRACKET_GAP = (0.8, 1.5)
_OPEN_BRACKET = re.compile(r"[(\[⌈⌊] ?$")
_SPACE_IN_BRACKET = re.compile(r" +(?=[)\]⌉⌋])")  # the room that a script leaves after it
_LOGARITHM = re.compile(r"\b(?:log|ln|lg) $")
_BEFORE_FRACTION = re.compile(r"([a-z]{2}|[=+−≤≥<>,]) $|\($")
_TAKES_LIMITS = re.compile(r"(max|min|lim|sup|inf|log) $")


def cites_by_raising(lines: Iterable[Line], footnotes: int) -> bool:
    """Whether raised numbers after words are too many to be the marks of the paper's footnotes."""
    raised = sum(
        run.script > 0 and bool(_NUMBERS.fullmatch(run.text.strip()) and _AFTER_WORD.search(before.text))
        for line in lines
        for before, run in zip(line.runs, line.runs[1:], strict=False)
    )
    return raised >= MIN_RAISED_CITATIONS + 2 * footnotes


def spell(line: Line, footnotes: set[str], cites: bool) -> str:
    """`footnotes` are the marks of the page's footnotes; `cites` is what `cites_by_raising` found."""
    if not any(run.script for run in line.runs):
        return line.text.replace("\t", " ")
    groups = [list(runs) for _, runs in groupby(_with_roots_lowered(line.runs), key=lambda run: run.script)]
    text = numerator = ""
    host: Run | None = None
    for runs, following in zip(groups, [*groups[1:], []], strict=True):
        written = "".join(run.text for run in runs)
        mark, space = written.strip(), " " * written[-1].isspace()
        if not runs[0].script:
            text, host = text + written, runs[-1]
        elif runs[0].script < 0 and (numerator or _stands_clear(runs, host)):
            after = following[0].text[0] if following else " "
            space = " " if after.isalnum() else "" if after in ",." else space
            fraction = f"{_operand(numerator or UNMAPPED)}/{_operand(_half(runs))}"
            text += f"({fraction}){space}" if _LOGARITHM.search(text) else fraction + space
            numerator = ""
        elif runs[0].script < 0:
            text = text.rstrip() + _lowered(mark, host) + space
        elif following and following[0].script and _is_fraction(runs, following, host):
            numerator = _half(runs)
            text = text.rstrip() if _OPEN_BRACKET.search(text) else text
        elif not space and text[-1:] in " (" and following and _is_isotope(mark, following[0]):
            text += f"^{mark}"
        else:
            text = text.rstrip() + _raised(mark, text.rstrip(), host, footnotes, cites) + space
    return tidy(_SPACE_IN_BRACKET.sub("", text.replace("\t", " ")))


def _with_roots_lowered(runs: list[Run]) -> list[Run]:
    """A radical hangs from its top, so in a denominator it seems to stand on the line."""
    roots = {
        at + 1
        for at, (before, run, after) in enumerate(zip(runs, runs[1:], runs[2:], strict=False))
        if run.text.strip() == "√" and before.script > 0 > after.script and run.x0 < before.x1 - 1
    }
    return [replace(run, script=-1) if at in roots else run for at, run in enumerate(runs)]


def _is_fraction(upper: list[Run], lower: list[Run], host: Run | None) -> bool:
    if host is None or all(_stands_clear(half, host, FRACTION_GAP) for half in (upper, lower)):
        return True
    # A run that opens with a space starts where the one before it ends.
    starts = [half[0].x0 for half in (upper, lower) if not half[0].text[0].isspace()]
    gap = min(starts, default=host.x1) - host.x1
    if _OPEN_BRACKET.search(host.text):
        return BRACKET_GAP[0] < gap < BRACKET_GAP[1]
    return gap > FRACTION_GAP and bool(_LOGARITHM.search(host.text))


def _half(runs: list[Run]) -> str:
    """A numerator or a denominator, with its own exponents and indices."""
    main = max((run for run in runs if run.text.strip() != "√"), key=lambda run: run.size, default=runs[0])
    text = ""
    for level, group in groupby(runs, key=lambda run: script_of(run, main)):
        written = "".join(run.text for run in group)
        mark, has_base = written.strip(), text.strip() and not _OPEN_BRACKET.search(text)
        if level and mark and has_base and not (level > 0 and _LEVEL.fullmatch(mark)):
            text = text.rstrip() + _attached("^" if level > 0 else "_", mark) + " " * written[-1].isspace()
        else:
            text += written
    return text.strip()


def _stands_clear(runs: list[Run], host: Run | None, gap: float = math.inf) -> bool:
    """Whether these raised or lowered runs are half a fraction, not the index of what comes before."""
    if host is None:
        return True
    if host.depth or _TAKES_LIMITS.search(host.text):
        return False
    return runs[0].x0 - host.x1 > gap or bool(_BEFORE_FRACTION.search(host.text))


def _operand(text: str) -> str:
    return text if re.fullmatch(r"√?(?:[\d.]+|.)(?:[_^]\w)?", text) else f"({text})"


def _is_isotope(mark: str, following: Run) -> bool:
    return mark.isdigit() and bool(re.match(r"[A-Z][a-z]?\b", following.text))


def _is_variable(host: Run | None) -> bool:
    if host is None:
        return False
    symbol = host.text.strip()
    return (host.font.maths and symbol[-1:] not in ".,;") or (
        host.font.italic and len(symbol) == 1 and symbol.isalpha()
    )


def _lowered(mark: str, host: Run | None) -> str:
    """An index is written x_i. Chemistry and names read better without: CO2."""
    numeral = host is not None and host.text.rstrip()[-1:].isdigit()
    return _attached("_", mark) if _is_variable(host) or numeral or not mark[:1].isdigit() else mark


def _raised(mark: str, before: str, host: Run | None, footnotes: set[str], cites: bool) -> str:
    if _LEVEL.fullmatch(mark) and not (mark == "+" and _is_variable(host)):
        return mark
    if mark in ("◦", "o", "∘") and before[-1:].isdigit():
        return "°"
    if _SYMBOLS.fullmatch(mark):
        return mark.replace("∗", "*") if _is_variable(host) or re.search(r"\b[A-Z]$", before) else ""
    numbers = _NUMBERS.fullmatch(mark)
    if not numbers:
        return (
            ""
            if len(mark) == 1 and _AFTER_WORD.search(before) and not _is_variable(host)
            else _attached("^", mark)
        )
    cited = numbers[1].replace(" ", "").replace("−", "–")
    if mark.isdigit() and (_is_variable(host) or _TAKES_EXPONENT.search(before[-8:])):
        return f"^{mark}"
    if footnotes.issuperset(cited.split(",")) and not cites:
        return ""
    if cites or "[" in mark or (_is_no_power(before, cited) and not _is_variable(host)):
        return f" [{cited}]"
    if before[-1:].isdigit() or before.endswith((")", "]", "|")) or _is_variable(host):
        return _attached("^", mark)
    return f" [{cited}]" if before[-1:].islower() or before[-1:] in ".,;:”" else _attached("^", mark)


def _is_no_power(before: str, raised: str) -> bool:
    """Whether a number raised after a year, a percentage, a count or an acronym must be a citation."""
    word = before.rpartition(" ")[2]
    is_list = not raised.isdigit() and word.isdigit()
    return is_list or bool(_NO_BASE.search(word) or (_RARE_BASE.search(word) and raised not in ("2", "3")))


def _attached(sign: str, mark: str) -> str:
    mark = mark.replace(" ", "")
    simple = re.fullmatch(r"[−+–-]?([\d.]+|[^\W_]+)[+−]?|.|\(.*\)", mark)
    return sign + (mark.replace("–", "−") if simple else f"({mark})")
