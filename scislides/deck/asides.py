"""Delete citations, cross-references and asides. These cuts need no parse."""

import re
from collections.abc import Set
from functools import partial

from scislides.deck.references import AUTHOR_YEAR, BRACKET_CITATION, REFERENCE, REFERENCES, masked
from scislides.text.caveats import count_caveats
from scislides.text.statistics import without_workings
from scislides.text.stems import STOP_WORDS, content_stems

# A phrase with one of these words limits the claim, so it is no aside.
QUALIFIER = re.compile(
    r"\b(?:not|no|never|cannot|neither|nor|without|none|if|when(?:ever)?|unless|except|only|provided|assuming"
    r"|at (?:least|most|best)|up to|on average|in expectation|probability|worst.case|amortized|almost|nearly"
    r"|approximately|possibly|perhaps|probably|partly|partially|albeit|although|though|but|under|resp"
    r"|units?|per|after|before|depend\w*)\b|n['’]t\b",
    re.IGNORECASE,
)

_CITATIONS = re.compile(
    rf"(?<=[a-z]{{4}})(?<!list) \[[ ?,–-]*\]| ?{BRACKET_CITATION}(?: ?[,;–—-]? ?{BRACKET_CITATION})*"
)
# After these a bracket is a noun ("as in [3]") or an interval ("∈ [1, 5]"), and the sentence needs it.
_NEEDS_BRACKET = re.compile(
    r"(?:^|[=∈×⊂⊆]|\b(?:[Ii]n|of|[Bb]y|[Ff]rom|to|[Ss]ee|with|[Ff]ollowing|than|as|[Ll]ike|[Uu]nlike|and|or"
    r"|on|[Rr]efs?\.?|[Rr]eferences?|range|interval|CI|e\.g\.,?|that|while|whereas|is|are|includes?|cf\.))$"
)
_BRACKET = re.compile(r" ?\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)")
_SEE = r"(?:[Ss]ee|cf\.?|[Rr]efer to)(?: also)?(?:,? e\.g\.,?)?"
_IS_POINTER = re.compile(
    rf"^{_SEE}\b|{REFERENCE}|{AUTHOR_YEAR}|\bet al\b|\[[1-9][\d, –-]*\]|https?:|www\."
    r"|^(?:19|20)\d\d[a-z]?\b(?![–-])|^(?:[a-h], )?(?:red|blue|green|black|top|bottom|left|right|middle)$"
    r"|^(?:above|below|inset|Methods|(?:data |results )?not shown.*|[Rr]efs?\.? .*)$"
)
_IS_EXAMPLE = re.compile(r"(?:e\.? ?g\b|i\.? ?e\b|for (?:example|instance)|such as|including|like|that is)")
_IS_EXCEPTION = re.compile(r"(?:except|unless|only|provided|assuming|as long as|if|but not)\b")
# At the end of a sentence, "(in mice)" says where all of it holds.
_IS_SCOPE = re.compile(
    r"(?:in|among|for|as an?) "
    r"(?!(?:particular|short|brief|fact|detail|contrast|addition|the|this|our|which)\b"
    r"|.*\b(?:bold|italic|red|blue|green|gr[ae]y|black|colou?r|boxe|bracket|parenthese|review|detail)s?\b)"
    r"[^\s;]+(?: [^\s;]+){0,2}(?:;|$)"
)
_MEASURES = re.compile(r"(?<![A-Za-z-])\d|^(?!rather)\w+er than\b")  # "No probe (cheaper than ours) exists"
_COMPARED_COUNT = re.compile(r"\(\d+\) (?:than|versus|vs|compared)\b")
_ACRONYM = re.compile(r"(?=(?:.*[A-Z]){2})[\w/&+.-]+(?: [\w-]+)?")
MAX_KEPT_BRACKET_WORDS = 12  # longer brackets are asides even if they hold a number

# In a long sentence a result keeps its value and its p, and the notes keep its spread.
_SPREAD = re.compile(
    r"(?<=[\d%]) \((?:(?:95 ?% )?CI|IQR|interquartile range|range|SD|SE)?[:,= ]*"
    r"[−-]?\d+\.\d+%?(?:, | ?[–-] ?| to )[−-]?\d+\.\d+%?\)"
)
_INTERVAL_AMONG_OTHERS = re.compile(
    r"(?<=[\d%])[;,] 95 ?% ?(?:CI|confidence interval(?: \[CI\])?)[:,= ]*"
    r"[−-]?\d[\d.·]*%?(?: ?[–-] ?| to )[−-]?\d[\d.·]*%?(?=[;,] [Pp] ?[<=>≤])"
    r"(?!.*(?:inferiority|equivalence))"  # which the interval itself decides
)
MOST_WORDS_WITH_SPREAD = 24

_SHOWN = (
    r"(?:(?:is|are|was|were|we|can be|will be|will|also|further|already|briefly|clearly) )*"
    r"(?:shown?|seen?|illustrated?|depicted|described?|discuss(?:ed)?|explain(?:ed)?|presented|reported"
    r"|listed|summari[sz]ed|detailed|defined|introduced|mentioned|noted|given|outlined|observed|indicated"
    r"|demonstrated|displayed|stated|proved|evident|visuali[sz]ed|highlighted)"
)
_THERE = rf"(?:{REFERENCES}|\[[A-Z1-9][^\[\]]*\])"
_WHERE = (
    rf"(?:(?:in detail |earlier |later )?(?:in|by|from) {_THERE}|above|below|earlier|previously|before|later)"
)
_END = r"(?=[,.;:]|$)"
_MAY_REFER = re.compile(rf"{REFERENCE}|\[|above|below|earlier|previously|before|later")
_CROSS_REFERENCES = [
    re.compile(pattern)
    for pattern in (
        rf"^As (?:{_SHOWN} {_WHERE}|{REFERENCES} \w+s?|previously \w+ed),? ",
        rf"^(?:In|From|According to|Based on|Looking at|By) {REFERENCES},? (?=\w)",
        rf", (?:as |which )?{_SHOWN} {_WHERE},(?! (?:and|but|which|where|while)\b)",
        rf",? (?:and )?as (?:{_SHOWN} {_WHERE}|in {_THERE}){_END}",
        rf", (?:which )?{_SHOWN} {_WHERE}{_END}",
        rf"[,;:] {_SEE} {_THERE}[^,;]*?(?=\.?$)",
        rf"(?<=[a-z])(?<! is)(?<! are)(?<! was)(?<! were)(?<! be)(?<! been)(?<! we)(?<!We)(?<!ly)(?<! also)"
        rf"(?<! and)(?<! as)(?<! not)(?<! have)(?<! has)"
        rf" (?:shown|described|presented|reported|listed|given|defined|introduced|discussed) in {REFERENCES}",
        rf"(?<=[Rr]esults) (?:in|of|from) {REFERENCES}",
    )
]
# What is left of a list of sources once their years and numbers have gone.
_SEE_OTHERS = re.compile(
    rf"(?:;|,(?= see,? (?:for|e\.g))) {_SEE}(?:,? for (?:example|instance))?"
    r"(?:[,;]? (?:[A-Z][\w’'-]+|et al\.?|and|&))*(?=\.?$)"
)
_DASHED = re.compile(r" ?(?:—| – | -- )[^—–]{3,120}?(?:—| – | -- ) ?")
# Word puts one before a cross-reference, where it would hide the word that the reference belongs to.
_DIRECTION_MARK = re.compile(r"[\u200e\u200f]+(?= ?[\[(\d])")
_ITEM_MARK = re.compile(r"^(?:[•◦▪‣∙·*–—-]\s+|[•◦▪‣]|\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\)\s+|\d{1,2}\.\s+)")


def drop_asides(text: str, wanted: Set[str] = frozenset()) -> str:
    """A bracket that has one of the `wanted` stems stays."""
    return masked(" ".join(_DIRECTION_MARK.sub("", text).split()), partial(_drop_asides, wanted=wanted))


def _drop_asides(text: str, wanted: Set[str]) -> str:
    def trim(bracket: re.Match[str]) -> str:
        return bracket[0] if wanted and wanted & set(content_stems(bracket[0])) else _trim_bracket(bracket)

    text = without_workings(_BRACKET.sub(trim, _ITEM_MARK.sub("", text)))
    if len(text.split()) > MOST_WORDS_WITH_SPREAD:
        text = _INTERVAL_AMONG_OTHERS.sub("", _SPREAD.sub("", text))
    for pattern in _CROSS_REFERENCES if _MAY_REFER.search(text) else ():
        text = pattern.sub("", text)
    text = _SEE_OTHERS.sub("", _CITATIONS.sub(_trim_citation, text))
    text = _DASHED.sub(lambda aside: aside[0] if _limits_claim(aside[0]) else " ", text)
    return mend_punctuation(text)


def mend_punctuation(text: str) -> str:
    """Close the gaps that deletions leave."""
    text = re.sub(r" +(?=[,;:.?](?: |$))", "", " ".join(text.split()).replace(". . .", "..."))
    return re.sub(r",(?=[,;:.?](?: |$))|(?<=[A-Za-z]\.)\.(?![.\w])", "", text).lstrip(",;: ")


def _limits_claim(aside: str) -> bool:
    return bool(QUALIFIER.search(aside) or count_caveats(aside) or _MEASURES.search(aside))


def _trim_citation(match: re.Match[str]) -> str:
    before, after = match.string[: match.start()], match.string[match.end() :]
    is_index = match[0][0] == "[" and re.search(r"(?:\b(?:\w|[a-z]{2,3})|[\])])$", before)
    is_interval = re.match(r" ?\[0\b", match[0]) or (
        re.search(r"(?:\d\.\d+|%)$", before) and after[:1] != "."
    )
    is_subject = before.endswith(",") and re.match(r" [a-z]+(?:ed|es|ts)\b", after)
    if is_index or is_interval or is_subject or _NEEDS_BRACKET.search(before) or _is_range(before, match[0]):
        return match[0]
    return _gap(after)


def _is_range(before: str, bracket: str) -> bool:
    """As in "a median of 5 [3–8] days", where the bracket's numbers lie around the one before it."""
    middle = re.search(r"\b(?:was|were|is|are|of|and|vs\.?|versus|median|mean|[a-z]+ed) (\d+)$", before)
    ends = re.fullmatch(r" ?\[(\d+)(?:, ?| ?[–-] ?)(\d+)\]", bracket)
    return bool(middle and ends and int(ends[1]) <= int(middle[1]) <= int(ends[2]))


def _gap(after: str) -> str:
    return " " if after[:1].isalnum() else ""


def _trim_bracket(match: re.Match[str]) -> str:
    """A bracket without its pointers and citations, or nothing if it is an aside."""
    before, inside, after = match.string[: match.start()], match[1].strip(), match.string[match.end() :]
    if _is_part_of_sentence(before, match[0], after):
        return match[0]
    pieces = re.split(rf"(; ?|, (?=(?:see|cf)\b|{REFERENCE}))", _CITATIONS.sub(_trim_citation, inside))
    kept = [
        (separator, piece)
        for separator, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True)
        if not _IS_POINTER.search(piece)
    ]
    rest = "".join(separator + piece for separator, piece in kept).lstrip(",; ")
    if not _is_worth_keeping(rest, before, after):
        return _gap(after)
    return f"{' ' * match[0].startswith(' ')}({rest})"


def _is_part_of_sentence(before: str, bracket: str, after: str) -> bool:
    """Whether this is a function's argument, a prefix such as "(un)fair", or the subject or object."""
    if re.search(rf"{AUTHOR_YEAR}|{REFERENCE}", bracket):
        return bool(re.search(r"(?:^|\b(?:[Ii]n|of|by|from|to|with|on|using|[Ff]ollowing))$", before))
    return bool(before and not bracket.startswith(" ") and len(bracket.split()) < 6) or after[:1].isalpha()


def _is_worth_keeping(inside: str, before: str, after: str) -> bool:
    words = inside.split()
    if not words:
        return False
    if re.fullmatch(r"[1-9]\d{0,2}(?:[,–-] ?\d{1,3})*", inside):  # an item's number, a count or a citation
        is_citation = after in ("", ".") and re.search(r"[a-z]{4}$", before) and not before.endswith("from")
        return not is_citation or bool(_COMPARED_COUNT.search(before))
    if _IS_EXAMPLE.match(inside):
        return False
    is_formula = not re.search(r"[a-z]{4}", inside)
    if is_formula or _is_modifier(words, before, after) or _ACRONYM.fullmatch(inside):
        return True
    if _IS_EXCEPTION.match(inside):
        return True
    is_scope = after in ("", ".") and _IS_SCOPE.match(inside)
    return len(words) <= MAX_KEPT_BRACKET_WORDS and bool(is_scope or _limits_claim(inside))


def _is_modifier(words: list[str], before: str, after: str) -> bool:
    """As in "each (working) probe", where the bracket narrows what follows it."""
    following = re.match(r" (\w+)", after)
    leads_on = following and following[1] not in STOP_WORDS and " ".join(words).islower()
    return len(words) <= 2 and bool(leads_on or re.search(r"\b(?:an?|the|is|are|of)$", before))
