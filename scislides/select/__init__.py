"""Choose the sentences of the talk.

Requires `sentences[].score`, and uses `terms` and `sentences[].keep`. Assigns `sentences[].selected`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scislides.errors import PaperError, ScislidesError, notice
from scislides.paper import Paper, editable, note_stage, require
from scislides.select.budget import Length
from scislides.select.control import name_of, pins_and_bans
from scislides.select.greedy import solve_greedily, trigram_blocker
from scislides.select.ilp import solve_by_ilp
from scislides.select.objective import checked_scores, coverage, knapsack, merits
from scislides.select.rules import Verdict, judge
from scislides.select.story import rank_beats


def select(
    paper: Paper,
    *,
    solver: str = "ilp",
    objective: str | None = None,
    ratio: float | None = None,
    words: int | None = None,
    slides: int | None = None,
    minutes: float | None = None,
    unit: str = "words",
    pins: Sequence[str] = (),
    bans: Sequence[str] = (),
    story: bool | None = None,
    block_trigrams: int | None = None,
) -> Paper:
    """Mark each sentence `selected` or not. The arguments are the options of ss-select(1).

    The story rules are on unless `objective="knapsack"` asks for the published method.
    """
    length = Length(ratio, words, slides, minutes, unit)
    check_method(solver, objective, block_trigrams)
    story = objective != "knapsack" if story is None else story
    objective = objective or ("coverage" if paper.get("terms") else "knapsack")
    require(paper, "score")
    scores, texts = checked_scores(paper), [sentence["text"] for sentence in paper["sentences"]]
    costs, merit, talk = length.costs(texts), merits(scores), story and length.is_talk
    budget = length.budget(sum(costs))

    pinned, banned = pins_and_bans(paper, pins, bans)
    _check_pins(sum(costs[index] for index in pinned), budget, unit)
    verdicts = _usable(judge(paper, story=story, talk=talk), pinned, banned)
    beats = _cast(rank_beats(paper, verdicts, merit), verdicts, costs, pinned, budget) if story else {}
    required = sorted({*pinned, *(i for beat in beats.values() for i in _with_context(beat, verdicts))})

    if objective == "coverage":
        problem = coverage(paper, costs, merit, verdicts, talk)
    else:
        problem = knapsack(costs, scores, verdicts)
    problem = replace(problem, budget=budget, required=required)
    if solver == "ilp":
        chosen = solve_by_ilp(problem).chosen
    else:
        admit = None if block_trigrams is None else trigram_blocker(texts, required, block_trigrams)
        chosen = solve_greedily(problem, admit).chosen
    if texts and not chosen:
        notice(f"{name_of(paper)}: no sentence was chosen within {budget} {unit}; try --minutes or --words")

    result = editable(paper)
    for index, sentence in enumerate(result["sentences"]):
        sentence["selected"] = index in chosen
    options = {"solver": solver, "objective": objective, "story": story, **length.resolved(sum(costs))}
    options |= {"unit": unit, "budget": budget, "block_trigrams": block_trigrams}
    note_stage(result, "select", options | {"pins": list(pins), "bans": list(bans)})
    result["stages"]["select"].update({"story": beats, "pinned": pinned, "banned": sorted(banned)})
    return result


def check_method(solver: str, objective: str | None, block_trigrams: int | None) -> None:
    if solver not in ("ilp", "greedy"):
        raise ScislidesError(f"unknown solver {solver!r}: choose ilp or greedy")
    if objective not in (None, "knapsack", "coverage"):
        raise ScislidesError(f"unknown objective {objective!r}: choose knapsack or coverage")
    if block_trigrams is not None and solver != "greedy":
        raise ScislidesError("--block-trigrams filters the greedy selection: add --greedy")


def _check_pins(cost: int, budget: int, unit: str) -> None:
    if cost > budget:
        raise PaperError(
            "pins-over-budget",
            f"the pinned sentences take {cost} {unit} and the budget is {budget}: "
            "pin fewer, or ask for a greater length",
        )


def _usable(verdicts: Mapping[int, Verdict], pinned: Sequence[int], banned: set[int]) -> dict[int, Verdict]:
    """Add the pins; drop the bans, and whatever leans on a sentence that cannot be chosen."""
    usable: dict[int, Verdict] = {}
    for index in sorted({*verdicts, *pinned} - banned):
        if index in pinned:
            usable[index] = Verdict()
        elif not verdicts[index].leans or index - 1 in usable:
            usable[index] = verdicts[index]
    return usable


def _with_context(index: int, verdicts: Mapping[int, Verdict]) -> set[int]:
    context = {index}
    while verdicts[index].leans:
        index -= 1
        context.add(index)
    return context


def _cast(
    rankings: Mapping[str, list[int]],
    verdicts: Mapping[int, Verdict],
    costs: Sequence[int],
    pinned: Sequence[int],
    budget: int,
) -> dict[str, int]:
    """Give each beat the best of its sentences that fits."""
    beats: dict[str, int] = {}
    taken = set(pinned)
    for beat, ranking in rankings.items():
        for index in ranking:
            together = taken | _with_context(index, verdicts)
            if index not in beats.values() and sum(costs[i] for i in together) <= budget:
                beats[beat], taken = index, together
                break
    return beats
