"""The odds that a sentence states the paper's main result.

The deck ends on that sentence, so a wrong one does more harm than none. The weights are a logistic
regression's, rounded; docs/selection.md gives its data, and the two rules that were not fitted.
"""

from scislides.select.outline import Outline
from scislides.text.story import cites_others, cue_strength, has_quantity, is_activity
from scislides.text.wording import Cues

LEAST_ODDS = -0.8
BASE_ODDS = -3.6
_PLACE_ODDS = {"conclusion": 0.8, "results": -1.0, "discussion": -1.0}
_FIRST_IN_ABSTRACT, _LAST_IN_ABSTRACT = -0.6, 1.2
_BACKGROUND, _ACTIVITY, _BORROWED = -0.4, -1.8, -1.2
_PER_CUE, _ON_TOPIC, _QUANTITY, _QUANTITY_IN_ABSTRACT = 1.1, 1.3, 0.5, 1.8
_CLAIMS = r"show|find|found|reveal|demonstrat|prove|indicat|suggest|evidence|validat|confirm"
_EFFECTS = r"associated|correlated|higher|lower|more likely|less likely"
_WORDINGS = Cues(
    (
        (1.8, r"state.?of.?(?:the.?)?art|\bbaselines?\b|\boutperform"),
        (1.3, rf"\b(?:{_CLAIMS})\w*,? (?:\w+ly )?that\b|\b(?:was|were) (?:\w+ly )?(?:{_EFFECTS})"),
        (1.2, r"\b(?:main|key|principal) (?:\w+ )?(?:result|finding)"),
        (0.7, r"competitive|comparabl|favou?rabl|effective|promising|efficien|scalab|improvement"),
        (-2.5, r"^an? (?:\w+ ){1,4}(?:showing|demonstrating) "),  # an item of a list, with no verb
        (-0.6, r"\bwe (?:\w+ )?(?:propos|present|introduc|describ|develop|design)"),
        (-0.8, r"\b(?:also|further(?:more)?|moreover|additionally)\b|^(?:if|given|while|although|since|as) "),
    )
)


def result_odds(outline: Outline, index: int) -> float:
    """The logarithm of the odds."""
    text = outline.texts[index]
    odds = BASE_ODDS + _by_place(outline, index) + _ON_TOPIC * outline.topicality(index)
    odds += _PER_CUE * cue_strength(text, "result") + _BORROWED * cites_others(text)
    if is_activity(text):
        odds += _ACTIVITY
    elif has_quantity(text):
        odds += _QUANTITY_IN_ABSTRACT if outline.places[index] == "abstract" else _QUANTITY
    return odds + _WORDINGS.weigh(text.lower())


def _by_place(outline: Outline, index: int) -> float:
    place, late = outline.places[index] or "", index - outline.turning_point
    odds = _BACKGROUND * (late < 0 or (place == "introduction" and not outline.is_own(index)))
    if outline.roles[index] != "abstract":
        return odds + _PLACE_ODDS.get(place, 0)
    if index in outline.tested_outcomes:  # a study reports its primary outcome first
        return odds + (_LAST_IN_ABSTRACT if index == outline.tested_outcomes[0] else _FIRST_IN_ABSTRACT)
    share = max(late, 0) / max(outline.abstract[-1] - outline.turning_point, 1)
    return odds + _FIRST_IN_ABSTRACT + share * (_LAST_IN_ABSTRACT - _FIRST_IN_ABSTRACT)
