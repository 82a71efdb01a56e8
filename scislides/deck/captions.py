"""Short captions and headings: the start of the original, ended where a phrase ends."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from scislides.deck.asides import drop_asides
from scislides.deck.openers import drop_openers
from scislides.deck.references import has_reference
from scislides.deck.shorten import capitalised, without_stop
from scislides.deck.splits import split_outside_brackets
from scislides.deck.syntax import parse
from scislides.paper import Figure
from scislides.text.sentences import split_sentences
from scislides.text.standalone import fault_of, leans_back
from scislides.text.stems import STOP_WORDS

MAX_CAPTION_WORDS = 14  # without the label
LONGEST_CAPTION_WORDS = 24  # for one that has no place to cut
MAX_TITLE, LONGEST_TITLE = 60, 90  # characters; the second is for one that has no place to cut
LONGEST_READ = 600  # characters of a caption or a heading

_LABEL = re.compile(
    r"^\W*(?:(?:supplementary|extended data) )?(?:fig(?:ure)?|tab(?:le|elle)?|alg(?:orithm)?|abb(?:ildung)?)"
    r"\.? ?(?:[A-Z]?\.?\d+(?:[.-]\d+)*|(?-i:[IVX]+)\b|(?=\([a-h]\)))\s*[.:|–—-]*\s*",
    re.IGNORECASE,
)
_PANEL = re.compile(
    r"(?:(?:In )?panel |In (?:part )?)?\((?:[a-h]|left|top)\)|[a-h]\)|(?:left|top|upper)(?: \w+)?[:,]",
    re.IGNORECASE,
)
_SECOND_PANEL = re.compile(r"(?:[,;]| and|, and) (?:in )?(?:panel |part )?\(?[bB]\)")
# A title cannot point at another figure or at a part of its own.
_POINTS = re.compile(
    r"^(?:the )?same |\bon the (?:left|right)(?: (?:is|are|shows?|has)\b|,|$)"
    r"|\b(?:left|right|top|bottom|upper|lower) panel",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(r"(?:In(?! situ| vi[vt]| silico)|With|For|On|At|Under|When|After|By|Using) [^,]*(?=, )")
_SUBORDINATE = re.compile(r"\b(?:that|which|whose|where|when|while|if|how|as|assuming)\b|[:;.] ")
_IN_PART = re.compile(
    r"(?i)^\W*[a-h]\W{1,2}\w\w\w|\([a-h]\)|\b(?:left|right|top|bottom|upper|lower|panels?|rows?|columns?|see|colou?r)\b"
)
_FORMULA = re.compile(r"[←{}]|= [A-Z]\w+\(")  # an algorithm may have its signature for a caption
_PANEL_MARK = re.compile(r" \((?:\d*[a-hA-H](?:, ?| and |[–-])?)+\)")
_LEADS_ON = re.compile(r" (?:between|of|for|on|in|with|using|under|from|showing)$")  # to its panels
_SHOWS = re.compile(
    r"^(?:(?:this|the) (?:figure|table|plot|graph|diagram) (?:shows|illustrates|depicts|presents|lists"
    r"|summari[sz]es)(?: that)?|we (?:show|plot|report)|(?:shown|plotted) (?:is|are)) ",
    re.IGNORECASE,
)
_KIND_OF_PICTURE = re.compile(
    r"^(?:(?:the|an?) )?(?:(?:basic|schematic|graphical|simple|high-level) )?"
    r"(?:illustration|visuali[sz]ation|diagram|depiction|representation|plots?|images?|summary|view"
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
        r",? (?=(?:for|with|under|across|among|over|during|after|via|through|on|in|at|from|by|that) )",
    )
]
_UNFINISHED = re.compile(
    r"\b(?:the|an?|and|or|of|in|on|by|to|as|than|between|for|with|using|vs\.?|versus|\w\w+(?:ed|ly)|drawn"
    r"|shown|depending|ranging|varying|resulting|illustrates?|shows?|indicates?|suggests?|effects?|impact"
    r"|influence|changes?|differences?|comparisons?|examples?|dependence)$|[,=]$",
    re.IGNORECASE,
)
# A start that has one of these is waiting for something, so it cannot end early.
_WAITING = re.compile(
    r"\b(?:between|both)\b(?!.* and )|\b(?:effects?|impact|influence|dependence) of\b(?!.* on )|,(?!.* and )"
    r"|\b(?:association|relationship)s? of\b(?!.* (?:with|to|and) )|\b(?:not|only|compar(?:ed|ing))\b",
    re.IGNORECASE,
)
_VERB = re.compile(r"\b(?:is|are|was|were|can(?:not)?|may|we|has|have|does|do|depends|differs?)\b", re.I)


def short_caption(figure: Figure, respell: Callable[[str], str] = str) -> str:
    """The label and what the figure shows, or the label alone if that cannot be said briefly."""
    subject = subject_of(figure) or _first_panel(figure)
    short = cut_to_fit(subject, lambda text: len(text.split()) <= MAX_CAPTION_WORDS)
    short = short or subject * (len(subject.split()) <= LONGEST_CAPTION_WORDS)
    return ": ".join(part for part in (figure.get("label"), respell(short)) if part)


def legend_of(figure: Figure) -> str:
    """The caption's second sentence, if it is about the whole figure and stands by itself."""
    _, second, *rest = [*caption_sentences(figure), "", ""]
    legend = _tidy(second) if subject_of(figure) and second[:1].isupper() and second.endswith(".") else ""
    is_partial = any(_IN_PART.search(text) for text in (second, rest[0]))
    return "" if is_partial or has_reference(legend) or leans_back(legend) or fault_of(second) else legend


def titles_from_caption(figure: Figure) -> Iterator[str]:
    """The caption's claim; or the caption cut to a title, and then the noun phrase that it opens with."""
    subject = re.sub(r" \([^()]*\)", "", subject_of(figure))
    if _FORMULA.search(subject):
        return
    lead_in = _LEAD_IN.match(subject)
    for title in _titles_from(subject):
        only_leads_in = lead_in and lead_in[0].startswith(title)
        if not (only_leads_in or has_reference(title) or _POINTS.search(title)):
            yield capitalised(title)


def _titles_from(subject: str) -> Iterator[str]:
    # A short claim only has to keep its article, which is not worth a parse.
    may_be_claim = len(subject) > MAX_TITLE or _VERB.search(subject)
    if may_be_claim and len(subject) <= LONGEST_TITLE and _is_claim(subject):
        yield subject
    if len(subject) > MAX_TITLE and not re.search(r"(?i)^comparisons? .* (?:with|to) ", subject):
        subject = _KIND_OF_PICTURE.sub("", subject)
    subject = re.sub(r"^(?:[Tt]he|An?) (?!and |or )(?=[a-z]{2})", "", subject)
    head = re.split(r",? (?:of|between|for|on|in|with|from|by|to|as|that|\w+ed|\w+ing) |[,:;]", subject)[0]
    for title in map(as_title, (subject, head)):
        is_whole = title == subject or (
            not _UNFINISHED.search(title) and (title != head or _verb_at(subject) >= len(head))
        )
        if len(title.split()) > 1 and is_whole and title.split()[-1].lower() not in STOP_WORDS:
            yield title


def _is_claim(text: str) -> bool:
    verb_at = _verb_at(text)
    is_noun = re.match(r"(?i)\S+ (?:of|for) ", text[verb_at:])  # the tagger takes "rows" for a verb
    return 0 < verb_at < len(text) and not is_noun and not _SUBORDINATE.search(text[:verb_at])


def as_title(text: str) -> str:
    short = cut_to_fit(text, lambda start: len(start) <= MAX_TITLE, fewest_words=2)
    return short or text * (len(text) <= LONGEST_TITLE)


def subject_of(figure: Figure) -> str:
    """The first sentence of the caption, unless it speaks of one panel among several."""
    first = _first_sentence(figure)
    if _PANEL.match(first):
        return ""
    first = split_outside_brackets(r"[.:] (?=\(?[a-hA-H]\)|[a-h],? [A-Z])", first)[0]
    return _LEADS_ON.sub("", _tidy(_PANEL_MARK.sub("", first)))


def _first_panel(figure: Figure) -> str:
    """With its mark, so that nobody takes it for the whole figure."""
    first = _first_sentence(figure)
    mark = re.match(r"(?:Panel |In (?:panel |part )?)?(\(?[aA]\)),? ", first)
    subject = _tidy(_SECOND_PANEL.split(first[mark.end() :])[0]) if mark else ""
    return f"{mark[1]} {subject}" if mark and subject else ""


def _first_sentence(figure: Figure) -> str:
    first = next(iter(caption_sentences(figure)), "")
    return "" if figure.get("kind") == "equation" or re.search(r"\ufffd|\w{30}", first) else first


def caption_sentences(figure: Figure) -> list[str]:
    return split_sentences(_LABEL.sub("", " ".join((figure.get("caption") or "")[:LONGEST_READ].split())))


def _tidy(text: str) -> str:
    return capitalised(without_stop(_SHOWS.sub("", drop_openers(drop_asides(text))).rstrip(":")))


def cut_to_fit(text: str, is_short: Callable[[str], bool], *, fewest_words: int = 3) -> str:
    """The longest start of `text` that is short and ends with a whole phrase; "" if there is none."""
    if is_short(text):
        return text
    verb_at = _verb_at(text)
    for risk, pattern in enumerate(_BREAKS):
        for match in reversed(list(pattern.finditer(text))):
            start, rest = text[: match.start()], text[match.end() :]
            if not is_short(start) or len(start.split()) < fewest_words or _is_open(start):
                continue
            is_waiting = _WAITING.search(start) or ("ompar" in start and rest.startswith("with"))
            # A statement cut short may say something else, so it ends only at a comma or the like.
            if not risk or not (is_waiting or verb_at < len(start)):
                return start
    return ""


def _is_open(start: str) -> bool:
    return bool(len(re.findall(r'["“”]', start)) % 2 or start.count(":") > 1 or _UNFINISHED.search(start))


@lru_cache(maxsize=64)
def _verb_at(text: str) -> int:
    """Where the first verb with a tense stands, or the length of a text that has none."""
    tagged = [word.start for word in parse([text])[0] if word.tag in ("VBZ", "VBP", "MD")]
    return min([*tagged, *(match.start() for match in _VERB.finditer(text)), len(text)])
