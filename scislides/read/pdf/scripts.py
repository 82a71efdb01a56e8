"""Spell a line's raised and lowered characters so that they keep their meaning in plain text."""

import math
import re
from collections.abc import Iterable
from itertools import groupby

from scislides.read.pdf.glyphs import UNMAPPED
from scislides.read.pdf.layout import Line, Run
from scislides.read.pdf.lines import tidy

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
    groups = [list(runs) for _, runs in groupby(line.runs, key=lambda run: run.script)]
    text = numerator = ""
    host: Run | None = None
    for runs, following in zip(groups, [*groups[1:], []], strict=True):
        written = "".join(run.text for run in runs)
        mark, space = written.strip(), " " * written[-1].isspace()
        if not runs[0].script:
            text, host = text + written, runs[-1]
        elif runs[0].script < 0 and (numerator or _stands_clear(runs, host)):
            space = " " if following and following[0].text[0].isalnum() else space
            text += f"{_operand(numerator or UNMAPPED)}/{_operand(mark)}{space}"
            numerator = ""
        elif runs[0].script < 0:
            text = text.rstrip() + _lowered(mark, host) + space
        elif (
            following
            and following[0].script
            and all(_stands_clear(half, host, FRACTION_GAP) for half in (runs, following))
        ):
            numerator = mark
        elif not space and text[-1:] in " (" and following and _is_isotope(mark, following[0]):
            text += f"^{mark}"
        else:
            text = text.rstrip() + _raised(mark, text.rstrip(), host, footnotes, cites) + space
    return tidy(text.replace("\t", " "))


def _stands_clear(runs: list[Run], host: Run | None, gap: float = math.inf) -> bool:
    """Whether these raised or lowered runs are half a fraction, not the index of what comes before."""
    if host is None:
        return True
    if host.depth or _TAKES_LIMITS.search(host.text):
        return False
    return runs[0].x0 - host.x1 > gap or bool(_BEFORE_FRACTION.search(host.text))


def _operand(text: str) -> str:
    return text if re.fullmatch(r"[\d.]+|.", text) else f"({text})"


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
