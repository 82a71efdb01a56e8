"""How well a sound sentence would read on a slide, to people who have not read the paper."""

import re
from functools import lru_cache

from scislides.text.standalone import maths_signs, may_lean_back, without_asides
from scislides.text.statistics import without_statistics
from scislides.text.wording import Wording

# What is left of a sentence's plainness after each blemish.
EASY_WORDS, PER_EXTRA_WORD = 26, 0.97  # a longer sentence seldom shortens to a good bullet
FULL_WORDS, PER_MISSING_WORD = 12, 0.9  # a shorter one seldom says anything
PER_MATHS_SIGN, PER_VARIABLE, VAGUE = 0.7, 0.75, 0.5
MOST_CAPITALISED_SHARE, NAMES = 0.4, 0.3  # a list of people, places or specimens
POINTING_ASIDE = 0.7  # "(Section 4)" can be cut, but marks a preview of what is said there
STEP, DULL, ANNOUNCING, BORROWED = 0.3, 0.3, 0.2, 0.5

_VARIABLE = re.compile(r"(?: [b-zB-HJ-Z]|[a-z] A)(?=[\s,.;:)(]|$)(?!\.\w)")
_CAPITALISED = re.compile(r" [A-Z]")
_STEP = re.compile(
    r"(?:\w+, )?(?:let|suppose|assume|consider|recall|observe|notice|given|if|when|once|now)\b"
)
_DEFINITION = Wording("denote|we write|stands for", r"\b(?:denote|we write|stands for)")
_SIGNPOST = Wording(
    "we |here ",
    r"we (?:\w+ )?(?:will|start|begin|discuss|review|summari[sz]e|explain|list|omit|refer|turn)\b"
    r"|we (?:show|give|present|provide|report) (?:some|a few|more|the results)|^here (?:is|are)",
)
# What every study of its kind says. The rest of the small print may turn out to matter.
_FORMALITY = Wording(
    "significan|consent|sided|tailed|clustered|version|purchased|libitum",
    r"significance level|considered (?:statistically )?significant|informed consent from"
    r"|consent was (?:obtained|received|given|provided|waived)"
    r"|(?:were|was) two.(?:sided|tailed)|standard errors (?:are|were) clustered"
    r"|(?:using|by|with) \S+ version \d"
    r"|(?:was|were) purchased from|ad libitum",
)
_SMALL_PRINT = Wording(
    "version|ed in|written in| set |tuned|ghz|source|used|using|purchased",
    r"version \d|implemented in|written in| (?:is|are|was|were|we) set |^we set| tuned |ghz|open.source"
    r"|(?:test|software|package)s? (?:was|were) used|we used \S+ (?:\S+ )?test\b"
    r"|(?:carried out|performed|analy[sz]ed) (?:by )?using|purchased",
)
_ANNOUNCEMENT = Wording(
    "two|three|four|five|several|some|a few|a number",
    r" (?:two|three|four|five|several|some|a few|a number of) (?:\w+ ){0,2}(?:findings|reasons|ways|steps"
    r"|parts|aspects|issues|questions|observations|advantages|contributions|challenges|factors|drawbacks"
    r"|limitations|shortcomings|examples|phases|components)(?: \w+){0,3}\.$|^several \w+ (?:for|of) future",
)
_OTHERS_WORDS = Wording("et al|”", r"et al\.|” ?\.$")
_WORDINGS = (
    (_DEFINITION, STEP),
    (_SIGNPOST, DULL),
    (_FORMALITY, DULL),
    (_SMALL_PRINT, DULL),
    (_ANNOUNCEMENT, ANNOUNCING),
    (_OTHERS_WORDS, BORROWED),
)


@lru_cache(maxsize=512)
def plainness(sentence: str) -> float:
    """1 for a sentence that would read well, and less for each blemish."""
    text = without_statistics(without_asides(sentence))
    words, lower = len(text.split()), text.lower()
    share = PER_EXTRA_WORD ** max(0, words - EASY_WORDS) * PER_MISSING_WORD ** max(0, FULL_WORDS - words)
    share *= PER_MATHS_SIGN ** maths_signs(text) * PER_VARIABLE ** len(_VARIABLE.findall(text))
    share *= NAMES if len(_CAPITALISED.findall(text)) > MOST_CAPITALISED_SHARE * words else 1
    share *= POINTING_ASIDE if "Section" in sentence else 1
    share *= STEP if _STEP.match(lower) else 1
    for wording, discount in _WORDINGS:
        share *= discount if wording.is_in(lower) else 1
    return share * (VAGUE if may_lean_back(text) else 1)


def is_formality(sentence: str) -> bool:
    """As in "All tests were two-sided"."""
    return _FORMALITY.is_in(sentence.lower())
