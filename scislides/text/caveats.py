"""Words that take back what was just said. A claim that is shown without them misleads."""

import re

from scislides.text.wording import Wording

_ADJUSTED = r"(?:after|on|upon|once|when|with) (?:\w+ ){0,2}?(?:adjust|controll|correct|account)\w* for"
_TAKES_BACK = re.compile(
    # The effect did not last, or did not survive a check.
    r"\b(?:(?:vanish|disappear|subsid)ed|wore off|no longer|short-lived"
    r"|(?:effect|association|difference|advantage|benefit|gain|gap)s? (?:\w+ly )?(?:vanish|disappear)\w*"
    rf"|{_ADJUSTED}|after adjustment|(?:non-?|in)significant\w*"
    r"|(?:return|recover|revert)\w* to (?:\w+ )?(?:baseline|normal|pre-?\w+ (?:level|value)s?)"
    r"|resolv(?:ed|ing) (?:\w+ly|within|after|without)"
    r"|(?:is|are|was|were|be|proved) (?:\w+ly )?"
    r"(?:transient|temporary|attenuated|reversed|abolished|spurious|confounded|an arte?i?fact)"
    # It was no effect.
    r"|(?:by|of|to) chance|(?:owing|due|attributable|driven|explained) (?:entirely|solely|wholly|only)"
    r"|(?:entirely|solely|wholly) (?:owing|due|attributable|driven|explained|because)"
    r"|(?:the same|an? (?:similar|comparable|equal)) (?:\w+ ){1,2}"
    r"(?:was|were) (?:also )?(?:seen|observed|found)|(?:as|so) (?:(?:it|they) )?did"
    # It had a price.
    r"|at the (?:cost|expense|price) of|(?:(?<=, )|(?<=while )|(?<=by ))(?:losing|sacrificing))\b",
    re.IGNORECASE,
)
_CLAIM = (
    r"(?:claim|view|belief|notion|idea|assumption|hypothesis|expectation|prediction|intuition|argument"
    r"|conclusion|interpretation|explanation|estimate|result|finding|association|correlation|effect)s?"
)
_THAT = rf"(?:this|that|these|such(?: an?)?)(?: (?:[\w-]+ )?{_CLAIM})?"
_MOSTLY = r"(?:most|practice)"
_UNTRUE = (
    r"(?:(?:\w+ly )?(?:false|wrong|untrue|incorrect|spurious|mistaken|misleading|unfounded|a myth"
    r"|an arte?i?fact|biased|premature|unwarranted|refuted|rejected|disproved)"
    rf"(?=[.,;:]| (?:because|as|since|and|upwards?|downwards?|(?:for|in) {_MOSTLY})\b)"
    r"|(?:not|no longer|far from) (?:\w+ly |always )?(?:be )?"
    r"(?:true|correct|the case|so\b(?! \w)|supported|confirmed|borne out|holds?\b))"
    # "This is not true for pears" leaves it true of apples.
    r"(?!(?: true| any more|, however,)? (?:for|with|in|when|if|at|of|under|on|here)\b"
    rf"(?! {_MOSTLY}\b))"
)
_REJECTION = Wording(
    "not|no longer|far from|false|wrong|untrue|incorrect|spurious|mista|mislead|unfound|myth|fact|refut"
    "|reject|dispr|disagree|contradict|biased|premature|unwarranted|no evidence",
    r"^(?:(?:however|but|yet|unfortunately|surprisingly|in fact|in reality),? )?(?:"
    rf"(?:(?:we|our \w+) (?:show|f[io]u?nd|argue)\w* that )?{_THAT}(?:, \w+,)? "
    rf"(?:is|are|was|were|may|would(?: be)?|does|did|proved|turn(?:s|ed)? out(?: to be)?) {_UNTRUE}"
    r"|(?:it|they) (?:did|does|do|is|are|was|were) not\.$|we disagree\b"
    r"|we f[io]u?nd no evidence (?:for|of) (?:this|that|either)\.$"
    rf"|(?:we|our \w+) (?:\w+ly )?(?:refute|reject|disprove|contradict|d(?:o|oes|id) not (?:support|confirm))"
    rf"\w* {_THAT}(?:[.,;:]| and\b| because\b))",
)


def count_caveats(text: str) -> int:
    """As in "Yield rose, and the rise vanished after adjustment for rainfall"."""
    return len(_TAKES_BACK.findall(text))


def rejects_last(text: str) -> bool:
    """Whether it denies the sentence before it: "This view is wrong", "It did not"."""
    return _REJECTION.is_in(text.strip().lower())
