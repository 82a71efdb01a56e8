"""Find the sentence that best carries each beat of the paper's story."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from scislides.select.headline import LEAST_ODDS, result_odds
from scislides.select.outline import Outline
from scislides.select.rules import Needs, with_context
from scislides.text.plainness import DULL, plainness
from scislides.text.story import (
    cites_others,
    cue_strength,
    defines_work,
    has_quantity,
    is_activity,
    is_objection,
)

# Where each beat is looked for, and the head start that the place gives. The order is the order
# in which the beats get a share of a small budget.
_PLACES: dict[str, dict[str | None, float]] = {
    "contribution": {"abstract": 1.5, "introduction": 0.3, "conclusion": 0.2},
    "result": {"abstract": 0.5, "conclusion": 0.0, "introduction": 0.0, "results": 0.0, "discussion": 0.0},
    "problem": {"abstract": 0.8, "introduction": 0.0},
    "conclusion": {"conclusion": 1.0, "discussion": 0.0, "abstract": 0.0},
    "method": {"abstract": 1.0, "introduction": 0.2, "method": 0.0, "conclusion": 0.0, None: -0.3},
}
MOST_CONTENDERS = 24  # from one place
FAIR_CUE = 0.7
CENTRAL = 0.3  # see Outline.topicality
LATENESS_CUE = -0.25  # for each sentence; the main contribution is named first
DEFINING_CUE = 3.3  # "Tidal is a tool" says as much as "We present Tidal, a tool"
# What counts beside the cue and the place.
QUANTITY_WEIGHT, PLAINNESS_WEIGHT, TOPIC_WEIGHT, TITLE_WEIGHT = 1.0, 1.2, 1.0, 1.5


def cast_beats(
    outline: Outline,
    favour: Mapping[int, float],
    needs: Needs,
    costs: Sequence[int],
    pinned: Sequence[int],
    budget: int,
    context_cost: float,
) -> dict[str, int]:
    """Give each beat the best sentence that fits the budget and repeats no other beat.

    `favour` holds the sentences that may carry one, and from 0 to 1 how much the objective wants each anyway.
    `context_cost` counts against one that brings the sentence before it.
    """
    beats: dict[str, int] = {}
    taken, favoured = set(pinned), sorted(favour, key=favour.__getitem__, reverse=True)
    for beat in _PLACES:
        fitness = {
            i: _fitness(outline, i, beat, favour[i], beats) for i in _contenders(outline, beat, favoured)
        }
        ranking = sorted((context_cost * (needs[i] is not None) - v, i) for i, v in fitness.items() if v)
        for _, index in ranking:
            together = taken | with_context(index, needs)
            if _is_new(outline, index, beat, beats) and sum(costs[i] for i in together) <= budget:
                beats[beat], taken = index, together
                break
    return beats


def _is_new(outline: Outline, index: int, beat: str, beats: Mapping[str, int]) -> bool:
    """A result may say again what the contribution says, if it adds the number."""
    if index in beats.values():
        return False
    is_measured = beat == "result" and has_quantity(outline.texts[index])
    rivals = (other for other in beats.values() if not is_measured or has_quantity(outline.texts[other]))
    return not outline.repeats(index, rivals)


def _contenders(outline: Outline, beat: str, favoured: Sequence[int]) -> Iterator[int]:
    for place in _PLACES[beat]:
        yield from islice((index for index in favoured if outline.places[index] == place), MOST_CONTENDERS)


def _fitness(
    outline: Outline, index: int, beat: str, favour: float, beats: Mapping[str, int]
) -> float | None:
    place, text = outline.places[index], outline.texts[index]
    cue = _cue(outline, index, beat, beats)
    if cue < FAIR_CUE:
        return None
    return (
        cue
        + _PLACES[beat][place]
        + favour
        + PLAINNESS_WEIGHT * plainness(text)
        + TOPIC_WEIGHT * outline.topicality(index)
        + TITLE_WEIGHT * (beat == "contribution") * outline.title_share(index)
        + QUANTITY_WEIGHT * (beat == "result" and has_quantity(text))
    )


def _cue(outline: Outline, index: int, beat: str, beats: Mapping[str, int]) -> float:
    """How clearly a sentence's wording and its position mark it as this beat."""
    if beat == "result":
        return FAIR_CUE + result_odds(outline, index) - LEAST_ODDS
    text = outline.texts[index]
    cue = cue_strength(text, beat)
    if beat != "problem" and cites_others(text) and not outline.is_own(index):
        return cue - 2 * FAIR_CUE
    if outline.places[index] != "abstract":
        return cue + _in_body(outline, index, beat)
    if beat == "problem" and index < outline.turning_point:
        return FAIR_CUE + max(cue, 0)
    return cue + _in_abstract(outline, index, beat, beats)


def _in_abstract(outline: Outline, index: int, beat: str, beats: Mapping[str, int]) -> float:
    """An abstract runs from the problem through the contribution and the method to the results."""
    text, late = outline.texts[index], index - outline.turning_point
    if beat == "contribution":
        own = FAIR_CUE * (outline.is_own(index) - (late < 0))
        return own + DEFINING_CUE * defines_work(text, outline.names) + LATENESS_CUE * min(max(0, late), 5)
    if late < 0:
        return -2 * FAIR_CUE
    is_after_result = index > beats.get("result", index)
    if beat == "method":
        return FAIR_CUE * ((index - 1 == beats.get("contribution")) - is_after_result)
    is_last_word = is_after_result and index == outline.abstract[-1] and outline.roles[index] == "abstract"
    return FAIR_CUE if beat == "conclusion" and is_last_word and not is_activity(text) else -FAIR_CUE


def _in_body(outline: Outline, index: int, beat: str) -> float:
    if beat == "conclusion":
        # Without a heading to say so, a paper's last sentences are as often side remarks.
        is_closing = outline.places[index] == "conclusion" and outline.topicality(index) >= CENTRAL
        return FAIR_CUE * (outline.roles[index] == "conclusion" if is_closing else -1)
    if beat == "problem" and index in outline.motivation:
        return 0 if is_objection(outline.texts[index]) else -FAIR_CUE / 3
    is_detail = beat == "method" and (
        outline.topicality(index) < CENTRAL or plainness(outline.texts[index]) <= DULL
    )
    return -FAIR_CUE / 2 - FAIR_CUE * is_detail
