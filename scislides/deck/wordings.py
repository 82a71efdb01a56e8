"""Turns of phrase that keep a bullet from standing beside a figure."""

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
_LEGEND = (
    r"columns?|rows?|dashed|dotted|solid line|shaded|error bars|[Bb]oldfaced?|in (?:bold|red|blue)"
    r"|(?:bar|curve|line|dot|arrow|edge|circle|boxe)s (?:show|indicate|represent|denote|mark)"
    r"|(?:is|are) (?:\w+ly )?(?:shown|plotted|depicted)$"
)
_ANNOUNCES = re.compile(
    rf"\b(?:{_SIGNPOST}|{_PROMISES_A_LIST}|{_LEGEND})\b|:$"
    r"|^We (?:will|plan|intend|hope|show|present|plot|give)\b"
)


def announces(text: str) -> bool:
    """Whether it only says what the paper goes on to show, or how a figure is drawn."""
    return bool(_ANNOUNCES.search(text))
