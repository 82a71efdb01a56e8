"""Turns of phrase that mark a bullet as telling, or as no use to a listener."""

import re

_SIGNPOST = (
    r"^Here (?:is|are)|is followed by|^We are (?:now )?ready|(?:[Ww]e|I) (?:now|briefly|next"
    r"|show (?:some|results|examples?|the (?:\w+ )?results)|(?:will )?(?:\w+ )?(?:discuss|review|begin|start"
    r"|report(?! (?:on|that|the first))|summari[sz]e|conclude(?! that)|list|refer|omit|turn|explain|recall"
    r"|outline|detail|overview|continue|sketch|illustrate|proceed|elaborate|take a (?:closer|brief)))"
)
_PROMISES_A_LIST = (
    r"(?:two|three|four|five|several|some|various|a number of) (?:\w+ ){0,2}(?:reasons|ways|steps|parts"
    r"|aspects|issues|questions|observations|advantages|contributions|challenges|problems|things|factors"
    r"|drawbacks|phases|ideas|properties|stages|components|categories|types|goals|limitations|others"
    r"|findings|directions|differences)$"
    r"|^There (?:are|were) (?:two|three|four|several|a few|some)[^:]*$|(?:on|has|have) (?:two|three) \w+s$"
    r"|(?:[Tt]he following|as follows)(?!.*:)"
)
_LEGEND = r"columns?|rows?|dashed|dotted|solid line|shaded|error bars|[Bb]oldfaced?|in (?:bold|red|blue)"
_WORDS = {
    "key idea": r"(?:key|main|basic|core|central) (?:idea|insight|advantage|challenge|observation)",
    "explains": r"because|due to|allows?|enables?|leads? to|avoids?|prevents?|ensures?|without|[Uu]nlike"
    r"|instead of|rather than|by \w+ing",
    "sets up": r"[Ll]et|[Ss]uppose|denote[sd]?|Assume|Consider|Imagine|Compare|Recall|Notice|Find|Define",
    "proves": r"[Pp]roofs?|induction|contradiction|it (?:follows|suffices)|[Ll]emma|straightforward"
    r"|trivial(?:ly)?",
    "others' work": r"[Tt]he authors|theirs|[Tt]heir (?:work|approach|method|setting|definition|results?)",
    "cites": r"et al",
    "continues": r"^(?:If|When|Then|Once|Now|So|Whereas|Even though|Among|Of the|Some|One is|After)",
    "one of a series": r"^(?:\w+ )?(?:[Tt]he (?:first|last|final|remaining|other)|(?:[Tt]he|[Aa]) (?:second"
    r"|third|fourth))(?!-)",
    "points back": r"[Tt]he (?:first|second|third|last|others?|same|two|three|four|following|remaining)",
    "compares back": r"[Aa]nother|[Bb]oth(?!.* and )|again|respectively|also|still|then|now|next|similar"
    r"|later|instead(?! of)|too|as well$|[Aa]nalogous|corresponding|in turn",
    "signpost": _SIGNPOST,
    "promises a list": _PROMISES_A_LIST,
    "activity": r"^We (?:evaluate|compare|test|examine|conduct|perform|consider how|followed)",
    "procedure": r"(?:was|were) (?:\w+ly )?(?:performed|analy[sz]ed|obtained|calculated|stored|purchased"
    r"|operated|normali[sz]ed|prepared|used|incubated|washed|added)",
    "example": r"[Ee]xamples?|illustrat\w+|shown|depicted",
    "chats": r"^I|I (?:hope|think|would)|herein|mentioned|just|here",
    "small print": r"[Dd]etails?|scope of|[Ii]mplemented in|GHz|RAM|compiled with|version \d[\d.]*"
    r"|approved by|consent|tuned?|[Ww]e set|(?:is|are|was|were) set|significance level|software package"
    r"|[Ff]or simplicity|loss of generality|two-(?:sided|tailed)|learning rate|batch size|epochs?"
    r"|hyper-?parameters?|(?:performed|analy[sz]ed) (?:with|using|in|by) [A-Z]\w*,? \d[\d.]*"
    r"|\w\.(?:com|org|io)",
    "legend": _LEGEND,
}
_WORDINGS = {
    **{name: re.compile(rf"\b(?:{pattern})\b") for name, pattern in _WORDS.items()},
    "ends open": re.compile(r"(?::| is| as| by| al\.| for example)$"),
    "asks": re.compile(r"\?$"),
}
_ANNOUNCES = re.compile(
    rf"\b(?:{_SIGNPOST}|{_PROMISES_A_LIST}|{_LEGEND}|^We (?:will|show|present|plot|give))\b|:$"
)


def wordings_in(text: str) -> list[str]:
    return [name for name, pattern in _WORDINGS.items() if pattern.search(text)]


def announces(text: str) -> bool:
    """Whether it only says what the paper goes on to show, or how a figure is drawn."""
    return bool(_ANNOUNCES.search(text))
