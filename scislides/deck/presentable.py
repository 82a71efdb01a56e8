"""Whether a shortened sentence would embarrass the speaker, wherever it stood."""

import re

from scislides.deck.clause import COUNT
from scislides.deck.references import AUTHOR_YEAR, BRACKET_CITATION, has_reference
from scislides.deck.shorten import Shortened
from scislides.deck.splits import opens_series
from scislides.length import LONGEST_BULLET, LONGEST_HEADLINE
from scislides.text.standalone import opens_with_reference
from scislides.text.story import MADE_THING

LONGEST_PROBLEM = 34  # words
LONGEST_TEASER = 14  # a longer bullet has said something on the way

_DANGLES = re.compile(
    r"(?:It(?! is \w+ (?:to|that))|They|These|Those|Such|This(?! (?:paper|work|study|article))|And|But"
    r"|Instead(?! of)|Also|In addition|In contrast|As a result|Similarly|Thus|Otherwise"
    r"|Which (?:is|are|was|were|can|could|may|will|would|ha(?:s|ve)|means)(?!.*\?))\b"
)
# After the contribution, everybody knows which system "this system" is.
NAMES_OWN_WORK = re.compile(
    r"(?:This|Such an?) (?:new )?"
    rf"(?:{MADE_THING}|(?:approach|technique|scheme|network|thesis|dissertation|report)\b)"
)
_PROMISES_SEVERAL = re.compile(rf"{COUNT}\w+s\b|\bfollowing (?:\S+ )?\w+[^isu]s\b")
# "It fails for two reasons" only leads up to them. In "It ends within three steps" the number is the news.
_TEASES = re.compile(
    rf"{COUNT}(?:reason|way|respect|aspect|factor|part|phase|stage|step|type|kind|categorie|technique"
    r"|limitation|drawback|challenge|issue|observation|insight|assumption|principle|goal|question|scenario"
    r"|setup|advantage|contribution)s$"
)
_TELLING_COUNT = re.compile(
    rf"\b(?:the|all|our|other|only|just|within|than|after|to|(?:in|for|on|out) (?:\S+ )?of) {COUNT}\w+$"
)
_CITES = re.compile(
    rf"{BRACKET_CITATION}|\([^()]*{AUTHOR_YEAR}[^()]*\)|\((?:[^()]*[A-Za-z.],? )(?:19|20)\d\d"
)
_POINTS_ELSEWHERE = re.compile(
    r"[a-z] \(\d\d?(?:\.\d+)?[a-z]?\)|\b(?:above|below)(?=[,.]|$| (?:is|are|we)\b)"
    r"|\b(?:[Tt]he|[Tt]his) (?:[\w-]+ )?(?:figure|table|plot|panel|[XYxy]-axis|footnote)\b(?! of)"
    r"|\b(?:dashed|dotted|solid|red|blue|green) (?:curve|line|bar)s?\b"
    r"|\b(?:curve|line|bar)s? (?:labell?ed|marked)\b"
    r"|^(?:The )?(?:[Cc]olou?r|[Ss]hading)s? (?:is for|are for|(?:indicate|represent|denote|encode)s?)\b"
    r"|\b(?:viewed|seen) in colou?r\b"
    r"|\bPart (?:\d|[IV]+)\b|\b[Ii]n the [Ii]ntroduction\b(?! of)|^\(\d\d?\) [a-z]"
    r"|\b(?:shown|seen|illustrated) in \([a-hA-H]\)"
    r"|\b(?:earlier|previous|later) footnote|^(?:Speaking of|(?:Turning|Returning) (?:now |back )?to) [^,]*,"
    r"|\b(?:[Ww]e|I) (?:have )?already (?:seen|saw|examined|discussed|mentioned|described|noted)\b"
    r"|^(?:(?:We|I) (?:will|shall) (?:now|next)|Let(?: us|['’]s) (?:now|first|begin|start|turn))\b"
    r"|^(?:Suppose|Assume) |^Let \S+ (?:be|denote) |^We proceed to |\b(?:Example|Remark) \d"
)
# What a bad parse leaves: words or sentences run together, a stray symbol or accent, a sudden end.
_BROKEN = re.compile(
    r"[^\W\d_]{30}|^\d+\. |^\d [A-Z][a-z]+ |^[^\w(\"“‘'≈~$]|\w\w (?:We|The|Our|In this) \w"
    r"|[A-Za-z][a-z][.:?][A-Z][a-z ]|•|(?:[a-z][.:]\d|-|\b(?:Thm|Fig|Sec|Eq|via|see|than|by))$"
    r"|[a-z]{3}\.[A-Z]{2}|[A-Za-z][¨´ˇ˘¸][^\W\d_]{2}| \(\)| \[\]|: \d$"
    r"|[A-Z]{2}\.[A-Z][a-z]{2}|[a-z]{3}\.[A-Z]-|[a-z]- (?!and|or|to|v)[a-z]"
    r"| [a-z]{4,}-(?:an?|the|that|which) | [a-z]{4,}(?:The|We|Our|Using) "
    r"|^(?:In|By|From|Following|Unlike|Like|According to),"  # the citation is lost
)


def is_presentable(short: Shortened, is_headline: bool, is_problem: bool, *, follows: bool = False) -> bool:
    """`follows` says that its first words may refer to the bullet above."""
    if _names_too_few(short) or (_only_leads_up(short) and not (is_headline or is_problem)):
        return False
    most_words = LONGEST_HEADLINE if is_headline else LONGEST_PROBLEM if is_problem else LONGEST_BULLET
    return not any(
        len(line.split()) > most_words
        or (_DANGLES.match(line) and not (follows or _may_dangle(line, is_headline, is_problem)))
        or _CITES.search(line)
        or has_reference(line)
        or _POINTS_ELSEWHERE.search(line)
        or any(line.count(left) != line.count(right) for left, right in ("()", "[]"))
        or len(re.findall(r'["“”]', line)) % 2
        or _BROKEN.search(line)
        for line in short.lines
    )


def _names_too_few(short: Shortened) -> bool:
    """It promises several things and names one."""
    return len(short.items) == 1 and bool(
        _PROMISES_SEVERAL.search(short.statements[-1]) or opens_series(short.items[0])
    )


def _only_leads_up(short: Shortened) -> bool:
    is_brief = len(short.text.split()) <= LONGEST_TEASER and not short.items
    return is_brief and bool(_TEASES.search(short.text)) and not _TELLING_COUNT.search(short.text)


def _may_dangle(line: str, is_headline: bool, is_problem: bool) -> bool:
    """A problem that refers back is a point that leans, and so is shown only after its background."""
    is_empty_it = line.startswith("It ") and not opens_with_reference(line)  # "It is quite hard to"
    if is_problem and (is_empty_it or opens_with_reference(line)):
        return True
    return is_headline and bool(NAMES_OWN_WORK.match(line))
