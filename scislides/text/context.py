"""Sentences that read as the authors' findings only because their paragraph is missing.

Nothing in such a sentence points back, so `standalone` passes it. Its neighbours give it away.
"""

import re
from itertools import takewhile

from scislides.paper import Paper, Sentence
from scislides.text.caveats import rejects_last
from scislides.text.story import MADE_THING, cites_others, has_quantity, is_objection, speaks_of_own_work

VERDICT_REACH = 3  # sentences

_ENTERTAINS = re.compile(
    r"(?:It (?:is|may be|might be|would be) tempting|At first (?:glance|sight|blush)|Na[iï]vely,"
    r"|One (?:might|could|may) (?:\w+ )?"
    r"(?:argue|think|expect|object|suspect|worry|suppose|hope|try|be tempted))"
    r"(?!.*\b(?:but|however|yet)\b)"
)
_WOULD_THEN = re.compile(r"\b(?:then|would|could|might)\b")
_ABANDONS = re.compile(
    r"\b[Ww]e (?:\w+ )?(?:abandon|discard|reject|dropp|rul)ed (?:out )?"
    r"(?:it\b(?! if| when)|th(?:is|at) (?:approach|design|idea|option|alternative|scheme|solution))"
)
_DISCARDED_HEADING = re.compile(
    r"straw.?m[ae]n|alternatives considered"
    r"|(?:rejected|discarded|failed) (?:alternative|design|approach|attempt)",
    re.IGNORECASE,
)
_ALTERS_SET_UP = re.compile(r"\b[Ww]e (?:\w+ )?(?:disable|ablate|(?:turn|switch)(?:ed)? off|shut down)")
_STATES_CONDITION = re.compile(r"\b(?:with|when|if\b|no\b(?! \w+ than)|disabl|remov|ablat)", re.IGNORECASE)
_OTHERS_ACT = re.compile(
    r"(?:[^,]{1,40}, )?[A-Z][\w'’-]+(?: et al\.?(?: \(\d{4}\w?\)| \[[\d, ]+\])?"
    r"|(?: (?:and|&) [A-Z][\w'’-]+)? \(\d{4}\w?\)) [a-z]"
)
_GOES_ON_ABOUT_THEM = re.compile(
    r"\b(?:(?:in|de)creased|improved|reduced|rose|fell|(?:is|are|was|were) (?:found|shown) to)\b"
    rf"|^The (?:attack|approach|technique|study|{MADE_THING})"
)
_NAMES_OWNER = re.compile(r"\b(?:[Tt]hey|[Tt]heir|authors)\b")
_UNREAL_LIST = re.compile(r"\b(?:ideal(?:ly)?|would|hypothes\w+|predict(?:ed|ions))\b.*:$")


def misleads_alone(paper: Paper, index: int) -> bool:
    sentences = paper["sentences"]
    tests = (_is_dismissed, _is_of_altered_set_up, _is_anothers_finding, _is_only_wished_for)
    return any(test(sentences, index) for test in tests) or _is_of_discarded_design(paper, index)


def _is_dismissed(sentences: list[Sentence], index: int) -> bool:
    """As in "Smoke warms trees. This is wrong", or "One might argue that bees sleep. They would then"."""
    text = sentences[index]["text"]
    goes_on = bool(_WOULD_THEN.search(text)) and not (is_objection(text) or speaks_of_own_work(text))
    supposed = [text, _neighbour(sentences, index, -1) * goes_on]
    following = (sentence["text"] for sentence in sentences[index + 1 : index + 2])
    return any(map(_ENTERTAINS.match, supposed)) or any(map(rejects_last, following))


def _is_of_discarded_design(paper: Paper, index: int) -> bool:
    sentences, sections = paper["sentences"], paper.get("sections") or []
    number = sentences[index].get("section")
    heading = sections[number].get("title") if number is not None and 0 <= number < len(sections) else ""
    verdicts = (_neighbour(sentences, index, step + 1) for step in range(VERDICT_REACH))
    return bool(_DISCARDED_HEADING.search(heading or "")) or any(map(_ABANDONS.search, verdicts))


def _is_of_altered_set_up(sentences: list[Sentence], index: int) -> bool:
    """As in "We disabled the heaters. Half of the buds died"."""
    is_altered = _ALTERS_SET_UP.search(_neighbour(sentences, index, -1))
    return bool(is_altered) and not _STATES_CONDITION.search(sentences[index]["text"])


def _is_anothers_finding(sentences: list[Sentence], index: int) -> bool:
    """As in "Ash et al. (2019) heated plum trees. Yield rose by 20%"."""
    text, before = sentences[index]["text"], _neighbour(sentences, index, -1)
    if not _OTHERS_ACT.match(before) or speaks_of_own_work(before):
        return False
    has_owner = speaks_of_own_work(text) or cites_others(text) or _NAMES_OWNER.search(text)
    return not has_owner and bool(has_quantity(text) or _GOES_ON_ABOUT_THEM.search(text))


def _is_only_wished_for(sentences: list[Sentence], index: int) -> bool:
    """An item after "An ideal heater would meet these goals:"."""
    backwards = (sentences[at] for at in range(index, -1, -1))
    items = sum(1 for _ in takewhile(lambda sentence: "item" in (sentence.get("flags") or []), backwards))
    return 0 < items <= index and bool(_UNREAL_LIST.search(sentences[index - items]["text"]))


def _neighbour(sentences: list[Sentence], index: int, step: int) -> str:
    """The text of a sentence nearby, or "" if that is in another paragraph."""
    if not 0 <= index + step < len(sentences):
        return ""
    own, other = sentences[index], sentences[index + step]
    is_together = all(own.get(key) == other.get(key) for key in ("section", "paragraph"))
    return other["text"] if is_together else ""
