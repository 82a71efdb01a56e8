"""Short captions and headings: the start of the original, ended where a phrase ends."""

import re
from collections.abc import Callable

from scislides.deck.asides import drop_asides
from scislides.deck.openers import drop_openers
from scislides.deck.shorten import finish
from scislides.deck.splits import split_outside_brackets
from scislides.paper import Figure
from scislides.text.sentences import split_sentences

MAX_CAPTION_WORDS = 14  # without the label
_LABEL = re.compile(
    r"^\W*(?:(?:supplementary|extended data) )?(?:fig(?:ure)?|tab(?:le|elle)?|alg(?:orithm)?|abb(?:ildung)?)\.? ?"
    r"(?:[A-Z]?\.?\d+(?:[.-]\d+)*|(?-i:[IVX]+)\b)\s*[.:|–—-]*\s*",
    re.IGNORECASE,
)
_PANEL = re.compile(r"\((?:[a-hA-H]|[Ll]eft|[Rr]ight|[Tt]op|[Bb]ottom)\)|^(?:[a-hA-H]\)|[Ll]eft:|[Tt]op:)")
_SHOWS = re.compile(
    r"^(?:(?:this|the) (?:figure|table|plot|graph|diagram) (?:shows|illustrates|depicts|presents|lists)"
    r"(?: that)?|we (?:show|plot|report)|(?:shown|plotted) (?:is|are)) ",
    re.IGNORECASE,
)
# Where a phrase may end, from the safest place to the least safe.
_BREAKS = [
    re.compile(rf"(?:{pattern})(?![^()]*\))", re.IGNORECASE)
    for pattern in (
        r"[;:] | [–—] |,? (?=(?:where|which|when|while|showing|including|such as|along with|as well as) )",
        r",? (?=(?:\w+ed (?:on|by|with|in|from|to|for|using|over|as)|using|as a function|according to|with respect) )",
        r",? (?=(?:for|with|under|across|over|during|after|via|through|on|in|at|from|by|that|to|as) )",
    )
]
_UNFINISHED = re.compile(
    r"(?:\b(?:the|an?|and|or|of|is|are|was|were|be|not|no|as|than|due|respect|vs\.?|versus|[a-z]+(?:ed|ly)|[a-z]+ing"
    r"|effects?|impact|influence|changes?|differences?|comparisons?|examples?|results?|similar|relative)|[,=])$",
    re.IGNORECASE,
)
_NEEDS_ITS_END = re.compile(
    r"\b(?:between|both)\b(?!.* and )|\bfrom\b(?!.* to )|\b(?:effects?|impact|influence) of\b(?!.* on )"
    r"|\b(?:is|are|was|were|not|can|only|ratio|compar\w+)\b|,(?!.* and )",
    re.IGNORECASE,
)


def short_caption(figure: Figure) -> str:
    """The label and what the figure shows, or the label alone if that cannot be said briefly."""
    subject = cut_to_fit(subject_of(figure), lambda text: len(text.split()) <= MAX_CAPTION_WORDS)
    return ": ".join(part for part in (figure.get("label"), subject) if part)


def subject_of(figure: Figure) -> str:
    """The first sentence of the caption, unless it speaks of one panel among several."""
    if figure.get("kind") == "equation":
        return ""
    caption = _LABEL.sub("", " ".join((figure.get("caption") or "").split()))
    first = next(iter(split_sentences(caption)), "")
    if _PANEL.match(first):
        return ""
    first = split_outside_brackets(r"[.:] (?=\(?[a-hA-H]\)|[a-h],? [A-Z])", first)[0]
    return finish(_SHOWS.sub("", drop_openers(drop_asides(first))).rstrip(":"))


def cut_to_fit(text: str, is_short: Callable[[str], bool], *, fewest_words: int = 3) -> str:
    """The longest start of `text` that is short and ends with a whole phrase; "" if there is none."""
    if is_short(text):
        return text
    for safety, pattern in enumerate(_BREAKS):
        starts = [text[: match.start()] for match in pattern.finditer(text)]
        for start in reversed(starts):
            is_whole = not safety or not (_UNFINISHED.search(start) or _NEEDS_ITS_END.search(start))
            if is_short(start) and is_whole and len(start.split()) >= fewest_words:
                return start
    return ""
