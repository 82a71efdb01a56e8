"""Find the sentence that best carries each beat of the paper's story."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from scislides.select.outline import Outline
from scislides.select.rules import Needs, with_context
from scislides.text.plainness import plainness
from scislides.text.story import cites_others, cue_strength, has_quantity, speaks_of_own_work

# Where each beat is looked for, and the head start that the place gives. The order is the order
# in which the beats get a share of a small budget.
_PLACES: dict[str, dict[str | None, float]] = {
    "contribution": {"abstract": 1.5, "introduction": 0.3, "conclusion": 0.2},
    "result": {"abstract": 1.5, "conclusion": 0.5, "introduction": 0.3, "results": -0.3, "discussion": -0.3},
    "problem": {"abstract": 0.8, "introduction": 0.0},
    "conclusion": {"conclusion": 1.0, "discussion": 0.0, "abstract": 0.0},
    "method": {"abstract": 1.0, "introduction": 0.2, "method": 0.0, "conclusion": 0.0, None: -0.3},
}
MOST_CONTENDERS = 24  # from one place
FAIR_CUE = 0.7
LATENESS_CUE = -0.25  # for each sentence; the main contribution is named first
# What counts beside the cue and the place.
QUANTITY_WEIGHT, PLAINNESS_WEIGHT, TOPIC_WEIGHT, TITLE_WEIGHT = 1.5, 1.2, 1.0, 1.5


def cast_beats(
    outline: Outline,
    favour: Mapping[int, float],
    needs: Needs,
    costs: Sequence[int],
    pinned: Sequence[int],
    budget: int,
) -> dict[str, int]:
    """Give each beat the best sentence that fits the budget and repeats no other beat.

    `favour` holds the sentences that may carry one, and from 0 to 1 how much the objective wants each anyway.
    """
    beats: dict[str, int] = {}
    taken, favoured = set(pinned), sorted(favour, key=favour.__getitem__, reverse=True)
    for beat in _PLACES:
        fitness = {
            i: _fitness(outline, i, beat, favour[i], beats) for i in _contenders(outline, beat, favoured)
        }
        ranking = sorted((-value + (needs[i] is not None), i) for i, value in fitness.items() if value)
        for _, index in ranking:
            together = taken | with_context(index, needs)
            is_new = index not in beats.values() and not outline.repeats(index, beats.values())
            if is_new and sum(costs[i] for i in together) <= budget:
                beats[beat], taken = index, together
                break
    return beats


def _contenders(outline: Outline, beat: str, favoured: Sequence[int]) -> Iterator[int]:
    for place in _PLACES[beat]:
        yield from islice((index for index in favoured if outline.places[index] == place), MOST_CONTENDERS)


def _fitness(
    outline: Outline, index: int, beat: str, favour: float, beats: Mapping[str, int]
) -> float | None:
    place, text = outline.places[index], outline.texts[index]
    cue = cue_strength(text, beat) + _context_cue(outline, index, beat, beats)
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


def _context_cue(outline: Outline, index: int, beat: str, beats: Mapping[str, int]) -> float:
    """What a sentence's position says of it, and whether it is about the authors' own work."""
    place, text = outline.places[index], outline.texts[index]
    if beat == "conclusion":
        return FAIR_CUE if place == "conclusion" else -FAIR_CUE
    if beat != "problem" and cites_others(text):
        return -2 * FAIR_CUE
    if place != "abstract":
        return -FAIR_CUE / 2
    # An abstract runs from the problem through the contribution and the method to the results.
    if beat == "contribution":
        late = index - outline.turning_point
        return FAIR_CUE * (speaks_of_own_work(text) - (late < 0)) + LATENESS_CUE * min(max(0, late), 5)
    if index < outline.turning_point:
        return FAIR_CUE if beat == "problem" else -2 * FAIR_CUE
    if beat == "problem":
        return -FAIR_CUE
    if beat == "result":
        return FAIR_CUE * (has_quantity(text) - (index == outline.turning_point))
    return FAIR_CUE * (index - 1 == beats.get("contribution"))
