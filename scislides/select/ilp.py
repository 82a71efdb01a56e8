"""Improve on the greedy selection with an integer linear programme, through PuLP and HiGHS.

The programme decides only the sentences that are in doubt, and stops after a number of nodes and
never at a time, so a busy machine gives the same answer.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from scislides.select.greedy import solve_greedily
from scislides.select.problem import Pattern, Problem, Selection

COVERAGE_CORE = 10  # sentences in doubt; a problem this small is solved whole
COVERAGE_NODES = 100
STEPS_PER_SENTENCE, MOST_STEPS = 10, 600  # of the search that finds the core
QUICK_STEPS = 60
KNAPSACK_CORE = 400
KNAPSACK_NODES = 20_000
TOLERANCE = 1e-9

# Greedy has supplied a good solution, and on programmes this small the rest costs more than it saves.
_HIGHS_OPTIONS = {
    "presolve": "off",
    "mip_heuristic_effort": 0.0,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_detect_symmetry": False,
    "mip_allow_restart": False,
    "mip_pscost_minreliable": 0,
}


def solve_by_ilp(problem: Problem, *, quick: bool = False) -> Selection:
    """A selection that is never worth less than the greedy one. `quick` cuts the search for a core short."""
    greedy = solve_greedily(problem)
    if len(greedy.chosen) == len(problem.candidates):
        return greedy
    if problem.worths or any(candidate.needs is not None for candidate in problem.candidates.values()):
        steps = min(STEPS_PER_SENTENCE * (len(greedy.chosen) + 1), QUICK_STEPS if quick else MOST_STEPS)
        (known, settled, doubtful), nodes = _coverage_core(greedy, steps), COVERAGE_NODES
    else:
        known, (settled, doubtful), nodes = greedy, _knapsack_core(greedy), KNAPSACK_NODES
    if not doubtful:
        return known
    found = Selection(problem, [*settled, *_solve(Selection(problem, settled), doubtful, nodes)])
    return _better(known, found)


def _better(known: Selection, found: Selection) -> Selection:
    return found if found.room >= 0 and found.value > known.value + TOLERANCE * abs(known.value) else known


def _coverage_core(greedy: Selection, steps: int) -> tuple[Selection, set[int], list[int]]:
    """The best selection that a search finds, what its best few agree on, and what they leave in doubt."""
    from scislides.select.search import good_selections

    problem = greedy.problem
    free = [index for index in problem.candidates if index not in problem.required]
    if len(free) <= COVERAGE_CORE:
        return greedy, set(), free
    best, *others = good_selections(greedy, steps)
    in_all, in_any = best, best
    for other in others:
        if len((in_any | other) - (in_all & other)) <= COVERAGE_CORE:
            in_all, in_any = in_all & other, in_any | other
    return _better(greedy, Selection(problem, best)), in_all, sorted(in_any - in_all)


def _knapsack_core(greedy: Selection) -> tuple[set[int], list[int]]:
    """Settle every sentence that the linear relaxation proves in or out (Dembo and Hammer, 1980).

    This loses no optimum unless more than `KNAPSACK_CORE` sentences stay in doubt.
    """
    problem, candidates = greedy.problem, greedy.problem.candidates
    start = Selection(problem)
    free = [
        i for i, c in candidates.items() if i not in start.chosen and c.value > 0 and c.cost <= start.room
    ]
    free.sort(key=lambda index: -candidates[index].value / candidates[index].cost)
    room, price, fitting = start.room, 0.0, set()
    for index in free:
        if candidates[index].cost > room:
            price = candidates[index].value / candidates[index].cost
            break
        room -= candidates[index].cost
        fitting.add(index)
    profit = {index: candidates[index].value - price * candidates[index].cost for index in free}
    gap = start.value + price * start.room + sum(profit[index] for index in sorted(fitting)) - greedy.value
    if gap <= TOLERANCE * abs(greedy.value):
        return greedy.chosen, []
    # Among equal profits, those next to the break come first, so that both sides of it stay in doubt.
    distance = {index: abs(rank - len(fitting)) for rank, index in enumerate(free)}
    doubtful = sorted((i for i in free if abs(profit[i]) <= gap), key=lambda i: (abs(profit[i]), distance[i]))
    return fitting - set(doubtful[:KNAPSACK_CORE]), sorted(doubtful[:KNAPSACK_CORE])


def _solve(settled: Selection, doubtful: Sequence[int], nodes: int) -> list[int]:
    import pulp

    candidates = settled.problem.candidates
    programme = pulp.LpProblem("selection", pulp.LpMaximize)
    take = {index: programme.add_variable(f"take{index}", 0, 1, "Integer") for index in doubtful}
    programme += pulp.lpSum(candidates[index].cost * take[index] for index in doubtful) <= settled.room
    for index in doubtful:
        needs = candidates[index].needs
        if needs in take:
            programme += take[index] <= take[needs]

    # Each sentence is credited with all that it would add alone, and overlaps are then charged.
    objective: list[tuple[Any, float]] = [(take[index], settled.gain(index)) for index in doubtful]
    for number, (pattern, worths) in enumerate(_shared_worths(settled, doubtful).items()):
        objective += [(take[index], -sum(worths[:count])) for index, count in pattern]
        steps = [programme.add_variable(f"hold{number}_{k}", 0, 1) for k in range(len(worths))]
        objective += zip(steps, worths, strict=True)
        programme += pulp.lpSum(steps) <= pulp.lpSum(count * take[index] for index, count in pattern)
    scale = 1000 / (max(abs(worth) for _, worth in objective) or 1)  # HiGHS's tolerances are absolute
    programme += pulp.lpSum(scale * worth * variable for variable, worth in objective)

    with suppress(KeyError):  # PuLP 3 sets the values, then lacks a name for stopping at the node limit
        programme.solve(pulp.HiGHS(msg=False, gapRel=0, threads=1, mip_max_nodes=nodes, **_HIGHS_OPTIONS))
    return [index for index in doubtful if (take[index].value() or 0) > 0.5]


def _shared_worths(settled: Selection, doubtful: Sequence[int]) -> dict[Pattern, list[float]]:
    """What is left to gain from terms that doubtful sentences share. Terms with one pattern are merged."""
    merged: dict[Pattern, list[float]] = {}
    for pattern, left in settled.open_terms(doubtful):
        if len(pattern) > 1:
            merged[pattern] = [a + b for a, b in zip_longest(merged.get(pattern, []), left, fillvalue=0.0)]
    return merged
