"""A paper's text as every format needs it: printable, and split where it is raised or lowered."""

import re
import unicodedata
from collections.abc import Callable
from typing import Literal, NamedTuple

from scislides.errors import notice

# Control codes, halves of surrogate pairs and non-characters: XML and TeX accept none of them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BREAKING_SPACE = re.compile("[ \t\n\r\v\f\x85\u2028\u2029]+")

# Unicode's invisible separator. It marks an underscore as an index, and does no harm where it is left in.
INDEX_MARK = "\u2063"
_GROUP = r"\((?:[^()]|\([^()]*\)){1,40}\)"
_INDEX = re.compile(
    rf"(?<![\w./@])[^\W\d_][\u0300-\u036f′]*(?:\^[^\W_]+)?(?=_(?:{_GROUP}|[^\W_]{{1,4}}(?![\w@])))"
)
_SCRIPT = re.compile(
    rf"""(?<=[\w\u0300-\u036f)\]|′'‖∥])\^
      (?P<raised>{_GROUP} | [-−–+]?(?:\d+(?:\.\d+)?|[^\W\d_]+) | [-−+∗*⋆†‡⊤⊥∞◦′]+)
    | (?<![^ (])\^(?P<isotope>\d+)(?=[A-Z])
    | {INDEX_MARK}_(?P<lowered>{_GROUP} | [^\W_]+)""",
    re.VERBOSE,
)
_CODE = re.compile(r"\\|`|\$.*\$|[_^]\{")

Script = Literal["", "super", "sub"]


class Run(NamedTuple):
    text: str
    script: Script = ""


def printable(text: str) -> str:
    """One line of text, in which a character that no format can hold is spelt out."""
    line, replaced = _UNPRINTABLE.subn(lambda match: code_point(match[0]), _BREAKING_SPACE.sub(" ", text))
    if replaced:
        notice("control characters in the text are shown as their codes, such as [U+001B]")
    return unicodedata.normalize("NFC", line).strip(" ")


def mark_indices(text: str) -> str:
    """Have `x_i` and `x_(i+1)` drawn lowered, as the PDF had them. A name such as `max_len` stays."""
    return text if _CODE.search(text) else _INDEX.sub(rf"\g<0>{INDEX_MARK}", text)


def split_runs(text: str) -> list[Run]:
    """`10^5` and `x^(n+1)` as a base and a raised run. Text that quotes TeX or code stays as typed."""
    runs, position = [], 0
    for match in () if _CODE.search(text) else _SCRIPT.finditer(text):
        script = match["raised"] or match["isotope"] or match["lowered"]
        if inner := (script[1:-1].strip() if script.startswith("(") else script):
            runs += [Run(text[position : match.start()]), Run(inner, "sub" if match["lowered"] else "super")]
            position = match.end()
    runs.append(Run(text[position:]))
    return [run for run in runs if run.text]


def as_html(runs: list[Run], escape: Callable[[str], str]) -> str:
    forms = {"": "{}", "super": "<sup>{}</sup>", "sub": "<sub>{}</sub>"}
    return "".join(forms[run.script].format(escape(run.text)) for run in runs)


def code_point(character: str) -> str:
    """What stands in for a character that cannot be drawn."""
    return f"[U+{ord(character):04X}]"
