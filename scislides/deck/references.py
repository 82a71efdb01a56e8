"""How a sentence refers to a figure, to another part of the paper or to another paper."""

import re
from collections.abc import Callable

_NUMBER = r"(?:[A-Za-z]|[A-Z]\.)?\d+(?:[.-]\d+)*[A-Za-z]?\b|[IVX]+(?:-[A-Z]\d?)?\b|[A-H]\b"
_IN_BRACKETS = r"\((?:[A-Z]\.?)?\d+(?:\.\d+)*[a-z]?\)"
_PANELS = r"(?: ?\([a-zA-Z](?:[,–-] ?[a-zA-Z])*\))?"
_ONE = rf"(?:(?:{_NUMBER}){_PANELS}|{_IN_BRACKETS})"
# After a comma the list has to go on or end: "In Table 2, 45 patients" names one table.
_SEVERAL = rf"{_ONE}(?:(?:,? and | ?[–&-] ?| to |, ?(?=\S+(?:[,;.)]| and\b|$))){_ONE}(?![\d.]*%))*"
_KINDS = {
    "Figure": r"fig(?:ure)?s?\.?",
    "Table": r"tables?|tabs?\.",
    "Algorithm": r"algorithms?|algs?\.",
    "Equation": r"equations?|eqn?s?\.?|formula",
}
_PLACES = (
    r"(?:sub)?sections?|sects?\.|secs?\.|appendix|appendices|chapters?|§§?|listings?|additional files?"
    r"|theorems?|lemmas?|corollary|propositions?|definitions?|assumptions?|panels?|lines?|rows?|footnote"
)
_REFERENCE = re.compile(
    r"(?<!\w)(?:(?P<elsewhere>(?i:supplementary|supplemental|suppl?\.|extended data|online|appendix) )?"
    rf"(?P<kind>(?i:{'|'.join(_KINDS.values())}|{_PLACES})) ?(?P<numbers>{_SEVERAL})"
    r"|(?:the )?(?i:(?:next|previous|following|preceding|last|this) (?:sub)?(?:section|chapter)s?\b"
    r"|appendix\b|(?:supplementary|supplemental|supporting) (?:materials?|information|methods|data)\b))"
)

# Under `masked`, each reference is one private-use character, which keeps the patterns that use it small.
_FIRST_MASK = 0xF0000
REFERENCE = "[\U000f0000-\U000f0fff]"
REFERENCES = rf"{REFERENCE}(?:(?:,? and |[,;] ){REFERENCE})*"

_YEAR = r"(?:1[789]|20)\d\d[a-z]?\b"
AUTHOR_YEAR = rf"(?:[^\W\d_a-z][\w'’.-]+|\bal\.?)\s?,? \(?{_YEAR}"
_NUMBERED = r"\[ ?\d+[a-z]?(?: ?[,;–—-] ?\d+)*(?:, ?[^\d\[\]][^\[\]]{0,25})? ?\]"
_KEYED = r"\[(?:[A-Z][A-Za-z]*\^?\+? ?\d\d[a-z]?(?:, ?)?)+\]"
_NAMED = rf"\[[^\[\]]*{AUTHOR_YEAR}[^\[\]]*\]"
BRACKET_CITATION = rf"(?:{_NUMBERED}|{_KEYED}|{_NAMED})"


def has_reference(text: str) -> bool:
    return bool(_REFERENCE.search(text))


def masked(text: str, edit: Callable[[str], str]) -> str:
    """Edit a text in which each reference matches REFERENCE, and spell out again those that are left."""
    found: list[str] = []

    def mask(match: re.Match[str]) -> str:
        found.append(match[0])
        return chr(_FIRST_MASK + len(found) - 1)

    edited = edit(text if re.search(REFERENCE, text) else _REFERENCE.sub(mask, text))
    return edited.translate({_FIRST_MASK + at: reference for at, reference in enumerate(found)})


def labels_in(text: str) -> list[str]:
    """The normalised labels that a text names: "Figs. 2a and 3" gives Figure 2 and Figure 3."""
    lower = text.lower()
    if not any(start in lower for start in ("fig", "tab", "alg", "eq", "formula")):
        return []  # the full pattern is slow, and most sentences name nothing
    labels = []
    for match in (match for match in _REFERENCE.finditer(text) if match["kind"] and not match["elsewhere"]):
        kinds = [name for name, form in _KINDS.items() if re.fullmatch(form, match["kind"].lower())]
        # Only equations are numbered in brackets: "Figure 7, (1) for rows" goes on with a list.
        listed = (
            match["numbers"]
            if kinds == ["Equation"]
            else re.sub(rf"(?<=.){_IN_BRACKETS}", "", match["numbers"])
        )
        numbers = re.findall(r"(?:[A-Z]\.?)?\d+(?:\.\d+)*|\b[IVX]+\b", listed)
        labels += [f"{kind} {number}" for kind in kinds for number in numbers]
    return list(dict.fromkeys(labels))
