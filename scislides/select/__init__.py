"""Choose the sentences of the talk.

Requires `sentences[].score`, and uses `terms` and `sentences[].keep`. Assigns `sentences[].selected`,
`beat` and `control`.

The rules say which sentences may be chosen, and the pins and the story which must be. The objective
turns the rest into a `Problem`, for the greedy solver or the ILP.
"""

from collections.abc import Collection, Sequence

from scislides.errors import ScislidesError, notice
from scislides.paper import Paper, clear_selection, editable, name_of, note_stage, require, selected_words
from scislides.select.budget import Length
from scislides.select.control import pins_and_bans
from scislides.select.greedy import solve_greedily, trigram_blocker
from scislides.select.ilp import solve_by_ilp
from scislides.select.pieces import with_pieces
from scislides.select.pose import Beats, Wishes, pose
from scislides.select.problem import Problem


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
    require(paper, "score")
    story = objective != "knapsack" if story is None else story
    objective = objective or ("coverage" if paper.get("terms") else "knapsack")
    pinned, banned = pins_and_bans(paper, pins, bans)
    wishes = Wishes(length, objective, story, pinned, banned)
    posed = pose(paper, wishes)
    problem, texts = posed.problem, posed.texts

    if solver == "ilp":
        # The deck builder chooses again from a talk's sentences, so a longer search would be wasted.
        chosen = solve_by_ilp(problem, quick=story and length.is_talk).chosen
    elif block_trigrams is None:
        chosen = solve_greedily(problem).chosen
    else:
        admit = trigram_blocker(texts, problem.required, block_trigrams)
        chosen = solve_greedily(problem, admit).chosen
    if texts and not chosen:
        notice(f"{name_of(paper)}: {_why_nothing(problem, unit)}")

    result = _marked(paper, with_pieces(chosen, posed.joined), posed.beats, wishes)
    method = {"solver": solver, "objective": objective, "story": story, "block_trigrams": block_trigrams}
    size = {**length.resolved(sum(length.costs(texts))), "unit": unit, "budget": problem.budget}
    size |= {"kind": "talk" if length.is_talk else "summary", "selected_words": selected_words(result)}
    note_stage(result, "select", {**method, **size, "pins": list(pins), "bans": list(bans)})
    return result


def _marked(paper: Paper, chosen: Collection[int], beats: Beats, wishes: Wishes) -> Paper:
    """The marks are on the sentences and not in a list of indexes, so they survive an edit with jq."""
    result = editable(paper)
    sentences = result["sentences"]
    for index, sentence in enumerate(sentences):
        clear_selection(sentence)
        sentence["selected"] = index in chosen
    for beat, index in beats.items():
        sentences[index]["beat"] = beat
    for control, indexes in (("pin", wishes.pinned), ("ban", wishes.banned)):
        for index in indexes:
            sentences[index]["control"] = control
    return result


def _why_nothing(problem: Problem, unit: str) -> str:
    if not problem.candidates:
        return "every sentence is banned, empty or back matter: ban fewer, or pin some"
    if any(candidate.cost <= problem.budget for candidate in problem.candidates.values()):
        return "no sentence that fits has a score above 0: use scores from 0 up"
    return f"no usable sentence fits in {problem.budget} {unit}: try a greater length"


def check_method(solver: str, objective: str | None, block_trigrams: int | None) -> None:
    if solver not in ("ilp", "greedy"):
        raise ScislidesError(f"unknown solver {solver!r}: choose ilp or greedy")
    if objective not in (None, "knapsack", "coverage"):
        raise ScislidesError(f"unknown objective {objective!r}: choose knapsack or coverage")
    if block_trigrams is not None and solver != "greedy":
        raise ScislidesError("--block-trigrams filters the greedy selection: add --greedy")
