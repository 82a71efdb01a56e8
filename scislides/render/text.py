"""A paper's text as every format needs it: printable, and split where it is raised."""

import re
import unicodedata
from typing import NamedTuple

from scislides.errors import notice

# Control codes, halves of surrogate pairs and non-characters: XML and TeX accept none of them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BREAKING_SPACE = re.compile("[ \t\n\r\v\f\x85\u2028\u2029]+")
_SUPERSCRIPT = re.compile(
    r"""(?<=[\w)\]|′'‖∥])\^(?: \((?P<group>(?:[^()]|\([^()]*\)){1,40})\)
                             | (?P<plain>[-−–+]?(?:\d+(?:\.\d+)?|[^\W\d_]+) | [-−+∗*⋆†‡⊤⊥∞◦′]+) )""",
    re.VERBOSE,
)


class Run(NamedTuple):
    text: str
    raised: bool = False


def printable(text: str) -> str:
    """One line of text, in which a character that no format can hold is spelt out."""
    line, replaced = _UNPRINTABLE.subn(lambda match: code_point(match[0]), _BREAKING_SPACE.sub(" ", text))
    if replaced:
        notice("control characters in the text are shown as their codes, such as [U+001B]")
    return unicodedata.normalize("NFC", line).strip(" ")


def split_raised(text: str) -> list[Run]:
    """`10^5` and `x^(n+1)` as a base and a raised run. Any other caret is just a caret."""
    runs, position = [], 0
    for match in _SUPERSCRIPT.finditer(text):
        raised = (match["group"] or match["plain"]).strip()
        if raised:
            runs += [Run(text[position : match.start()]), Run(raised, raised=True)]
            position = match.end()
    runs.append(Run(text[position:]))
    return [run for run in runs if run.text]


def code_point(character: str) -> str:
    """What stands in for a character that cannot be drawn."""
    return f"[U+{ord(character):04X}]"
