"""Sentences that read as the authors' findings only because their paragraph is missing.

Nothing in such a sentence points back, so `standalone` passes it. Its neighbours give it away.
"""

import re
from itertools import takewhile

from scislides.paper import Paper
from scislides.text.caveats import rejects_last
from scislides.text.labels import SUPPOSITION
from scislides.text.story import (
    MADE_THING,
    cites_others,
    has_quantity,
    is_objection,
    names_of_work,
    speaks_of_own_work,
)

VERDICT_REACH, SUPPOSITION_REACH, LIST_REACH = 3, 3, 30  # sentences

_ENTERTAINS = re.compile(
    r"(?:It (?:is|may be|might be|would be) tempting|At first (?:glance|sight|blush)|Na[iï]vely,"
    r"|One (?:might|could|may) (?:\w+ )?"
    r"(?:argue|think|expect|object|suspect|worry|suppose|hope|try|be tempted)"
    r"|(?:[^,]+, o|O)ne would (?:\w+ )?(?:conclude|think|infer)"
    r"|(?:An?|One|Another) (?:natural|potential|possible|obvious) (?:concern|worry|objection)"
    r" (?:\w+ ){0,4}?(?:is|may be|might be) that)"
    r"(?!.*\b(?:but|however|yet|although)\b)"
)
_COMMON_VIEW = re.compile(
    r"\b(?:conventional|received|common|prevailing|standard|traditional) (?:view|wisdom|belief)\b"
    r"|\b(?:widely|commonly|often) (?:believed|assumed|thought)\b"
)
_WOULD_THEN = re.compile(r"\b(?:then|would|could|might)\b")
_ABANDONS = re.compile(
    r"(?=(?:\w+, )?[Ww]e ).*\b[Ww]e (?:\w+ )?(?:abandon|discard|reject|dropp|rul)ed (?:out )?"
    r"(?:it\b(?! if| when)|th(?:is|at) (?:approach|design|idea|option|alternative|scheme|solution))"
)
_DISCARDED_HEADING = re.compile(
    r"straw.?m[ae]n|alternatives considered"
    r"|(?:rejected|discarded|failed) (?:alternative|design|approach|attempt)",
    re.IGNORECASE,
)
_TURNS_OFF = re.compile(r"\b[Ww]e (?:\w+ )?(?:disable|ablate|(?:turn|switch)(?:ed)? off|shut down)")
# Not "We disable swapping for stable timings", which is the set-up of every result.
_IS_VARIANT = re.compile(r"\b(?:repeat|re-?r[ua]n|again\b|ablat|counterfactual)", re.IGNORECASE)
_STATES_CONDITION = re.compile(r"\b(?:with|when|if\b|no\b(?! \w+ than)|disabl|remov|ablat)", re.IGNORECASE)
_OTHERS_ACT = re.compile(
    r"(?:[^,]{1,40}, )?[A-Z][\w'’-]+(?: et al\.?(?: \(\d{4}\w?\)| \[[\d, ]+\])?"
    r"|(?: (?:and|&) [A-Z][\w'’-]+)? \(\d{4}\w?\)) [a-z]"
)
_GOES_ON_ABOUT_THEM = re.compile(
    r"\b(?:(?:in|de)creased|improved|reduced|rose|fell|(?:is|are|was|were) (?:found|shown) to)\b"
    rf"|^The (?:attack|approach|technique|study|{MADE_THING})"
)
_NAMES_OWNER = re.compile(
    r"\b(?:[Tt]hey|[Tt]heir|authors|[Hh]ere|[Tt]h(?:is|e present|e current) \w+|(?:[Ii]n|[Bb]y) contrast)\b"
    r"|\b[A-Za-z]+[A-Z]"  # a coined name
)
_TELLS_OUTCOME = re.compile(r"\b(?:was|were|had|did|found|[Aa]s (?:predicted|expected))\b")
_UNREAL_LIST = re.compile(
    r"\b(?:[Ii]deal(?:ly)?\b.*\b(?:would|should)\b.*|[Ww]e (?:hypothesi[sz]e|predict)e?d?(?: \w+){0,3}):$"
)


def misleads_alone(paper: Paper, index: int) -> bool:
    tests = (
        _is_dismissed,
        _spells_out_common_view,
        _is_of_discarded_design,
        _is_of_altered_set_up,
        _is_anothers_finding,
        _is_only_wished_for,
        _is_only_supposed,
    )
    return any(test(paper, index) for test in tests)


def _is_dismissed(paper: Paper, index: int) -> bool:
    """As in "Smoke warms trees. This is wrong", or "One might argue that bees sleep. They would then"."""
    text = _text(paper, index)
    goes_on = bool(_WOULD_THEN.search(text)) and not (is_objection(text) or speaks_of_own_work(text))
    supposed = [text, _text(paper, index, -1) * goes_on]
    following = (sentence["text"] for sentence in paper["sentences"][index + 1 : index + 2])
    return any(map(_ENTERTAINS.match, supposed)) or any(map(rejects_last, following))


def _spells_out_common_view(paper: Paper, index: int) -> bool:
    """As in "Smoke is widely thought to help. It warms the buds. However, it only hides the sun"."""
    before, text, after = (_text(paper, index, step) for step in (-1, 0, 1))
    is_between = _COMMON_VIEW.search(before) and is_objection(after)
    return bool(is_between) and not any(
        is_objection(one) or speaks_of_own_work(one) for one in (before, text)
    )


def _is_of_discarded_design(paper: Paper, index: int) -> bool:
    verdicts = (_text(paper, index, step + 1) for step in range(VERDICT_REACH))
    is_abandoned = any(map(_ABANDONS.match, verdicts)) and not speaks_of_own_work(_text(paper, index))
    return is_abandoned or bool(_DISCARDED_HEADING.search(_heading(paper, index)))


def _is_of_altered_set_up(paper: Paper, index: int) -> bool:
    """As in "We disabled the heaters and repeated the trial. Half of the buds died"."""
    before = _text(paper, index, -1)
    is_altered = _TURNS_OFF.search(before) and _IS_VARIANT.search(f"{_heading(paper, index)} {before}")
    return bool(is_altered) and not _STATES_CONDITION.search(_text(paper, index))


def _is_anothers_finding(paper: Paper, index: int) -> bool:
    """As in "Ash et al. (2019) heated plum trees. Yield rose by 20%"."""
    text, before = _text(paper, index), _text(paper, index, -1)
    if not _OTHERS_ACT.match(before) or speaks_of_own_work(before) or has_quantity(before):
        return False
    is_named = any(name in text for name in names_of_work(paper.get("title") or "", ""))
    has_owner = is_named or speaks_of_own_work(text) or cites_others(text) or _NAMES_OWNER.search(text)
    return not has_owner and bool(has_quantity(text) or _GOES_ON_ABOUT_THEM.search(text))


def _is_only_wished_for(paper: Paper, index: int) -> bool:
    """An item after "An ideal heater would meet these goals:"."""
    backwards = (paper["sentences"][at] for at in range(index, -1, -1)[:LIST_REACH])
    items = sum(1 for _ in takewhile(lambda sentence: "item" in (sentence.get("flags") or []), backwards))
    return 0 < items <= index and bool(_UNREAL_LIST.search(_text(paper, index - items)))


def _is_only_supposed(paper: Paper, index: int) -> bool:
    """As in "Assumption 1. No bee flies at night". After "Assumption 1:" the bullet itself says so."""
    text = _text(paper, index)
    labels = (SUPPOSITION.match(_text(paper, index, -step)) for step in range(SUPPOSITION_REACH + 1))
    label = next(filter(None, labels), None)
    if not label or (label.string == text and ":" in label[0]):
        return False
    is_tested = label[0].startswith("Hypothesis") and (has_quantity(text) or _TELLS_OUTCOME.search(text))
    return not is_tested


def _text(paper: Paper, index: int, step: int = 0) -> str:
    """That of a sentence, or of one `step` away; "" if that is in another paragraph."""
    sentences = paper["sentences"]
    if not 0 <= index + step < len(sentences):
        return ""
    own, other = sentences[index], sentences[index + step]
    return other["text"] if all(own.get(key) == other.get(key) for key in ("section", "paragraph")) else ""


def _heading(paper: Paper, index: int) -> str:
    number, sections = paper["sentences"][index].get("section"), paper.get("sections") or []
    return (sections[number].get("title") or "") if number is not None and 0 <= number < len(sections) else ""
