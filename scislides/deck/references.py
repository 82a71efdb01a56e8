"""How a sentence refers to a figure, to another part of the paper or to another paper."""

import re

_NUMBER = r"(?:[A-Za-z]|[A-Z]\.)?\d+(?:[.-]\d+)*[A-Za-z]?\b|[IVX]+(?:-[A-Z]\d?)?\b|[A-H]\b"
_IN_BRACKETS = r"\((?:[A-Z]\.?)?\d+(?:\.\d+)*[a-z]?\)"
_PANELS = r"(?: ?\([a-zA-Z](?:[,–-] ?[a-zA-Z])*\))?"
_ONE = rf"(?:(?:{_NUMBER}){_PANELS}|{_IN_BRACKETS})"
_SEVERAL = rf"{_ONE}(?:(?:,? and |, ?| ?[–&-] ?| to ){_ONE}(?![\d.]*%))*"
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
_SUPPLEMENT = r"(?:(?i:supplementary|supplemental|suppl?\.|extended data|online|appendix) )?"
_NAMED_PLACE = (
    r"(?:the )?(?i:(?:next|previous|following|preceding|last|this) (?:sub)?(?:section|chapter)s?\b"
    r"|appendix\b|(?:supplementary|supplemental|supporting) (?:materials?|information|methods|data)\b)"
)
REFERENCE = rf"(?:{_SUPPLEMENT}(?<!\w)(?i:{'|'.join(_KINDS.values())}|{_PLACES}) ?{_SEVERAL}|{_NAMED_PLACE})"
REFERENCES = rf"{REFERENCE}(?:(?:,? and |[,;] ){REFERENCE})*"

_YEAR = r"(?:1[789]|20)\d\d[a-z]?\b"
AUTHOR_YEAR = rf"(?:[^\W\d_a-z][\w'’.-]+|\bal\.?)\s?,? \(?{_YEAR}"
_NUMBERED = r"\[ ?\d+[a-z]?(?: ?[,;–—-] ?\d+)*(?:, ?[A-Za-z§][^\[\]]{0,25})? ?\]"
_KEYED = r"\[(?:[A-Z][A-Za-z]*\^?\+? ?\d\d[a-z]?(?:, ?)?)+\]"
_NAMED = rf"\[[^\[\]]*{AUTHOR_YEAR}[^\[\]]*\]"
BRACKET_CITATION = rf"(?:{_NUMBERED}|{_KEYED}|{_NAMED})"

_LABELLED = re.compile(
    rf"(?P<elsewhere>{_SUPPLEMENT})(?<!\w)(?P<kind>(?i:{'|'.join(_KINDS.values())})) ?(?P<numbers>{_SEVERAL})"
)


def labels_in(text: str) -> list[str]:
    """The normalised labels that a text names: "Figs. 2a and 3" gives Figure 2 and Figure 3."""
    labels: list[str] = []
    if not any(start in text.lower() for start in ("fig", "tab", "alg", "eq", "formula")):
        return labels  # the full pattern is slow, and most sentences name nothing
    for match in _LABELLED.finditer(text):
        if match["elsewhere"]:
            continue
        kind = next(name for name, form in _KINDS.items() if re.fullmatch(form, match["kind"].lower()))
        numbers = re.findall(r"(?:[A-Z]\.?)?\d+(?:\.\d+)*|\b[IVX]+\b", match["numbers"])
        labels += [f"{kind} {number}" for number in numbers]
    return list(dict.fromkeys(labels))
