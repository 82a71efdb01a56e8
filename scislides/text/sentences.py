"""Split a paragraph of scientific prose into sentences."""

import re

# These never end a sentence.
_LEADING = re.compile(
    r"(?i:e\.?g|i\.?e|cf|vs|viz|w\.r\.t|wrt|s\.t|a\.k\.a|approx|incl|z\.b|d\.h|bzw|vgl|sog|ggf|u\.a)"
    r"|Dr|Drs|Mr|Mrs|Ms|Prof|St|Mt|Messrs"
)
_SPACED = re.compile(r"\b(?:[Zz]\. B|[Dd]\. h|[Uu]\. a|[Ee]\. g|[Ii]\. e)\.")
# These end a sentence unless a number or a label follows: "Fig. 2", "App. B", but "... said no. We".
_BEFORE_LABEL = re.compile(
    r"figs?|eqs?|eqns?|tabs?|tbl|secs?|sects?|ch|chaps?|refs?|nos?|nr|vols?|pp?|thms?|lem|props?|cor"
    r"|defs?|algs?|algo|apps?|appx|ex|suppl?|ca|ver|v|art|abb|min|max|avg|exp|rem|cols?|ed|ineq|obs"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"[(\[]?(?:\d|[A-Z]\.?\d|[IVX]+\b(?! [a-z]+ed\b)|[B-HJ-Z]\b|A\W*(?:$|[,.)])|Figs?\.|Table)"
)
# These end a sentence only if a typical opening word follows: "... et al. We", but "J. Smith".
_AMBIGUOUS = re.compile(
    r"[A-ZÀ-Þ]|(?:[A-Z]\.-?)+[A-Z]|(?:[a-z]\.)+[a-z]|Ph\.D|al|resp|Inc|Ltd|Co|Corp|Jr|Sr|spp?|var|nov|Dept|Univ"
)
_OPENING_WORDS = (
    "a about according additionally after again all also although an and another any as assume at based "
    "because before besides both but by consequently consider define despite due during each even every "
    "fig figure finally first following for from further furthermore given hence here however if in indeed "
    "instead intuitively it its lemma let many meanwhile more moreover most much nevertheless next no not "
    "note notice now observe on once one only other otherwise our overall proof rather recall recently "
    "second section see several similarly since so some specifically such suppose table that the their "
    "then theorem there therefore these they third this those though thus to two under unfortunately "
    "unlike using we what when where whereas whether while with without yet"
)
_OPENING = frozenset(_OPENING_WORDS.split())

# A stop, closing quotes or brackets, and citations set after the stop, which belong before the cut.
_STOP = re.compile(
    r"(?P<mark>[.?!])[\"'”’)\]]*"
    r"(?P<cited>(?:(?:\s?\[\d[\d,–\- ]*\]|\([A-Z][^()]{2,300}\d{4}[a-z]?\))+(?=\s+[A-Z(“]|$))?)(?=\s|$)"
)
_NEXT_WORD = re.compile(r"\s+([\"'“‘(\[¿¡]*)(\S*)")
_ENUMERATOR = re.compile(r"\(?(?:\d{1,2}(?:\.\d+)*|[A-Za-z]|[ivxIVX]{1,4})\)?")
_CITATION = re.compile(r"\((?:\d{4}[a-z]?\b|[^()]{0,80}\d{4}[a-z]?\)\s*[.,;])")
_OPENING_MARKS = "([\"'“‘"
LONGEST_ASIDE = 160  # characters; an unclosed bracket must not swallow the paragraph


def lower_case_name(title: str) -> str:
    """The name that opens a title such as "frostd: A Frost Service", or "". It may open a sentence too."""
    name = re.match(r"[a-z][a-z\d-]+(?=:| [–—-] )", title)
    return name[0] if name else ""


def opens_with(text: str, name: str) -> bool:
    return bool(name) and text.startswith(name) and not text[len(name) : len(name) + 1].isalnum()


def split_sentences(text: str, name: str = "") -> list[str]:
    """The sentences of one paragraph, with white space collapsed. No other character is changed.

    `name` is the paper's `lower_case_name`.
    """
    text = " ".join(text.split())
    return [text[start:end] for start, end in sentence_ranges(text, name)]


def sentence_ranges(text: str, name: str = "") -> list[tuple[int, int]]:
    """The start and end offset of each sentence, for text whose white space is collapsed."""
    ranges = []
    start = 0
    for stop in _STOP.finditer(text):
        if _ends_sentence(text, start, stop, name):
            ranges.append((start, stop.end()))
            start = stop.end() + 1
    if start < len(text):
        ranges.append((start, len(text)))
    return ranges


def is_cut_at_abbreviation(first: str, second: str) -> bool:
    """Whether two texts are one sentence, which was split after an abbreviation."""
    word, opening = first.rstrip().rpartition(" ")[2].lstrip(_OPENING_MARKS), second.lstrip()[:1]
    # After "model A." a capital may well open a sentence, so whoever split there is believed.
    kinds = (_LEADING, _BEFORE_LABEL) if opening.isupper() else (_LEADING, _BEFORE_LABEL, _AMBIGUOUS)
    if not opening or not word.endswith(".") or not any(kind.fullmatch(word[:-1]) for kind in kinds):
        return False
    first = " ".join(first.split())
    return len(first) not in (end for _, end in sentence_ranges(" ".join([first, *second.split()])))


def _ends_sentence(text: str, start: int, stop: re.Match[str], name: str) -> bool:
    following = _NEXT_WORD.match(text, stop.end())
    if following is None or _inside_aside(text, start, stop.end()):
        return False
    word_start = max(start, text.rfind(" ", start, stop.start()) + 1)
    word = text[word_start : stop.start()].lstrip(_OPENING_MARKS)
    ahead = text[stop.end() + 1 : stop.end() + 100]
    can_open = _can_open(following[1], following[2], word) or opens_with(ahead, name)
    if not can_open or _CITATION.match(ahead):
        return False
    if stop["mark"] != ".":
        return True
    if not word.strip(".") and ahead.startswith("."):  # a spaced ellipsis
        return False
    if _LEADING.fullmatch(word) or (word_start == start and _ENUMERATOR.fullmatch(word)):
        return False
    if len(word) == 1 and _SPACED.search(text, max(0, word_start - 3), stop.end() + 3):
        return False
    if _BEFORE_LABEL.fullmatch(word) and _LABEL.match(ahead):
        return False
    if _AMBIGUOUS.fullmatch(word):
        if text[stop.start() + 1 : stop.start() + 2] in ")]”" or (stop["cited"] and word != "al"):
            return True
        return following[2].rstrip(",:").lower() in _OPENING and following[2][0].isupper()
    return not (word == "1" and text[word_start - 2 : word_start] == ": ")  # "three steps: 1. Read"


def _can_open(brackets: str, word: str, previous: str) -> bool:
    """Whether a sentence may start with this word."""
    first = word[:1]
    if not first or first in ".,;:)]=+−×·≤≥<>":
        return False
    if first.islower() and first < "\u0370":
        if brackets == "(" and _ENUMERATOR.fullmatch(word):
            return True
        # "mRNA", "k-means" and "word2vec" may open a sentence after an ordinary word.
        return len(previous) > 3 and previous.isalpha() and bool(re.match(r"[a-z]+[A-Z\d]|[a-z]-", word))
    return True


def _inside_aside(text: str, start: int, end: int) -> bool:
    """Whether a bracket opened shortly before `end` closes shortly after it."""
    before = text[max(start, end - LONGEST_ASIDE) : end]
    after = text[end : end + LONGEST_ASIDE]
    for opening, closing in ("()", "[]"):
        if before.rfind(opening) > before.rfind(closing) and closing in after.split(opening)[0]:
            return True
    return False
