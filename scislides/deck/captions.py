"""Short captions and headings: the start of the original, ended where a phrase ends."""

import re
from collections.abc import Callable

from scislides.deck.asides import drop_asides
from scislides.deck.openers import drop_openers
from scislides.deck.shorten import capitalised, without_stop
from scislides.deck.splits import split_outside_brackets
from scislides.paper import Figure
from scislides.text.sentences import split_sentences

MAX_CAPTION_WORDS = 14  # without the label
LONGEST_CAPTION_WORDS = 24  # for one that has no place to cut
MAX_TITLE, LONGEST_TITLE = 60, 76  # characters; the second is for one that has no place to cut
LONGEST_READ = 600  # characters of a caption

_LABEL = re.compile(
    r"^\W*(?:(?:supplementary|extended data) )?(?:fig(?:ure)?|tab(?:le|elle)?|alg(?:orithm)?|abb(?:ildung)?)"
    r"\.? ?(?:[A-Z]?\.?\d+(?:[.-]\d+)*|(?-i:[IVX]+)\b)\s*[.:|–—-]*\s*",
    re.IGNORECASE,
)
_PANEL = re.compile(r"(?:In )?\((?:[a-h]|left|top)\)|[a-h]\)|(?:left|top|upper)(?: \w+)?[:,]", re.IGNORECASE)
_PANEL_MARK = re.compile(r" \((?:\d*[a-hA-H](?:, ?| and |[–-])?)+\)")
_SHOWS = re.compile(
    r"^(?:(?:this|the) (?:figure|table|plot|graph|diagram) (?:shows|illustrates|depicts|presents|lists)"
    r"(?: that)?|we (?:show|plot|report)|(?:shown|plotted) (?:is|are)) ",
    re.IGNORECASE,
)
_KIND_OF_PICTURE = re.compile(
    r"^(?:(?:the|an?) )?(?:(?:basic|schematic|graphical|simple|high-level) )?"
    r"(?:illustration|visuali[sz]ation|diagram|depiction|representation|plots?|images?|summary"
    r"|comparisons?) of ",
    re.IGNORECASE,
)
# Where a phrase may end, from the safest place to the least safe.
_BREAKS = [
    re.compile(rf"(?:{pattern})(?![^()]*\))", re.IGNORECASE)
    for pattern in (
        r"[;:] | [–—] |, (?=(?:with|using|for|as|compar\w+|\w+ed \w+) )"
        r"|,? (?=(?:where|in which|when|while|showing|consisting of|including|such as|along with"
        r"|as well as|and (?:their|its)) )",
        r",? (?=(?:(?:as )?(?:\w\w+ed|drawn|shown) (?:on|by|with|in|from|to|for|using|over|as)|using|which"
        r"|as a function|according to|with respect to|in terms of|w\.r\.t\.) )",
        r",? (?=(?:for|with|under|across|over|during|after|via|through|on|in|at|from|by|that) )",
    )
]
_UNFINISHED = re.compile(
    r"\b(?:the|an?|and|or|of|in|on|by|to|as|than|between|for|with|using|vs\.?|versus|\w\w+(?:ed|ly)|drawn"
    r"|shown|depending|ranging"
    r"|varying|resulting|illustrates?|shows?|indicates?|suggests?|effects?|impact|influence|changes?"
    r"|differences?|comparisons?|examples?)$|[,=]$",
    re.IGNORECASE,
)
# A start that has one of these is a statement, or is waiting for something: it cannot end early.
_NEEDS_ITS_END = re.compile(
    r"\b(?:between|both)\b(?!.* and )|\b(?:effects?|impact|influence) of\b(?!.* on )|,(?!.* and )"
    r"|\b(?:is|are|was|were|not|can|may|only|we|has|have|does|do|compar(?:ed|ing))\b",
    re.IGNORECASE,
)


def short_caption(figure: Figure) -> str:
    """The label and what the figure shows, or the label alone if that cannot be said briefly."""
    subject = subject_of(figure) or _first_panel(figure)
    short = cut_to_fit(subject, lambda text: len(text.split()) <= MAX_CAPTION_WORDS)
    short = short or subject * (len(subject.split()) <= LONGEST_CAPTION_WORDS)
    return ": ".join(part for part in (figure.get("label"), short) if part)


def titles_from_caption(figure: Figure) -> list[str]:
    """The caption cut to a title, and then only the noun phrase that it opens with."""
    subject = re.sub(r" \([^()]*\)", "", subject_of(figure))
    if len(subject) > MAX_TITLE and not re.search(r"(?i)^comparisons? .* (?:with|to) ", subject):
        subject = _KIND_OF_PICTURE.sub("", subject)
    subject = re.sub(r"^(?:[Tt]he|An?) (?=[a-z]{2})", "", subject)
    head = re.split(r",? (?:of|between|for|on|in|with|from|by|to|as|that|\w+ed|\w+ing) |[,:;]", subject)[0]
    titles = [as_title(subject), "" if _NEEDS_ITS_END.search(subject[: len(head) + 20]) else as_title(head)]
    return [
        capitalised(title) for title in titles if len(title.split()) > 1 and not _UNFINISHED.search(title)
    ]


def as_title(text: str) -> str:
    short = cut_to_fit(text, lambda start: len(start) <= MAX_TITLE, fewest_words=2)
    return short or text * (len(text) <= LONGEST_TITLE)


def subject_of(figure: Figure) -> str:
    """The first sentence of the caption, unless it speaks of one panel among several."""
    first = _first_sentence(figure)
    if _PANEL.match(first):
        return ""
    first = split_outside_brackets(r"[.:] (?=\(?[a-hA-H]\)|[a-h],? [A-Z])", first)[0]
    return _tidy(_PANEL_MARK.sub("", first))


def _first_panel(figure: Figure) -> str:
    """With its mark, so that nobody takes it for the whole figure."""
    first = _first_sentence(figure)
    mark = re.match(r"\(?[aA]\) ", first)
    subject = _tidy(re.split(r"(?:[,;]| and|, and) \(?[bB]\)", first[mark.end() :])[0]) if mark else ""
    return mark[0] + subject if mark and subject else ""


def _first_sentence(figure: Figure) -> str:
    caption = _LABEL.sub("", " ".join((figure.get("caption") or "")[:LONGEST_READ].split()))
    first = next(iter(split_sentences(caption)), "")
    return "" if figure.get("kind") == "equation" or re.search(r"\ufffd|\w{30}", first) else first


def _tidy(text: str) -> str:
    return capitalised(without_stop(_SHOWS.sub("", drop_openers(drop_asides(text))).rstrip(":")))


def cut_to_fit(text: str, is_short: Callable[[str], bool], *, fewest_words: int = 3) -> str:
    """The longest start of `text` that is short and ends with a whole phrase; "" if there is none."""
    if is_short(text):
        return text
    for risk, pattern in enumerate(_BREAKS):
        for match in reversed(list(pattern.finditer(text))):
            start = text[: match.start()]
            is_open = (
                len(re.findall(r'["“”]', start)) % 2 or start.count(":") > 1 or _UNFINISHED.search(start)
            )
            is_waiting = _NEEDS_ITS_END.search(start) or (
                "ompar" in start and text[match.end() :][:4] == "with"
            )
            if (
                is_short(start)
                and len(start.split()) >= fewest_words
                and not (is_open or (risk and is_waiting))
            ):
                return start
    return ""
