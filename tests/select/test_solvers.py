import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from select_builders import chosen, scored

from scislides.select import ilp, select
from scislides.select.greedy import solve_greedily
from scislides.select.problem import Candidate, Problem, Selection
from scislides.select.search import good_selections


def best_by_dynamic_programme(lengths, scores, budget):
    best = [0.0] * (budget + 1)
    for length, score in zip(lengths, scores, strict=True):
        for room in range(budget, length - 1, -1):
            best[room] = max(best[room], best[room - length] + length * score)
    return best[budget]


@pytest.mark.parametrize("seed", range(24))
def test_the_knapsack_ilp_matches_an_exact_dynamic_programme(seed):
    draw = random.Random(seed)
    size = draw.choice([5, 30, 120, 300])
    lengths = [draw.randint(3, 45) for _ in range(size)]
    kinds = [
        draw.random,
        lambda: draw.uniform(-1, 1),
        lambda: draw.choice([0.0, 1.0]),
        lambda: draw.random() / 1e6,
    ]
    scores = [kinds[seed % 4]() for _ in lengths]
    budget = max(1, sum(lengths) // 5)
    paper = scored(*((" ".join(["word"] * n), score) for n, score in zip(lengths, scores, strict=True)))
    sentences = select(paper, objective="knapsack", words=budget)["sentences"]
    value = sum(len(one["text"].split()) * one["score"] for one in sentences if one["selected"])
    assert value == pytest.approx(best_by_dynamic_programme(lengths, scores, budget), rel=1e-8)


def test_greedy_goes_by_score_and_the_ilp_fills_the_budget_better():
    paper = scored(("a b c d", 0.9), ("e f g", 0.8), ("h i j", 0.8))
    assert chosen(select(paper, solver="greedy", objective="knapsack", words=6)) == ["a b c d"]
    assert chosen(select(paper, solver="ilp", objective="knapsack", words=6)) == ["e f g", "h i j"]


def test_greedy_takes_equal_scores_in_the_paper_s_order():
    paper = scored(*((" ".join("x" * n), 0.1) for n in (7, 3, 6, 3)))
    result = select(paper, solver="greedy", objective="knapsack", words=10)
    assert [one["selected"] for one in result["sentences"]] == [True, True, False, False]


def test_a_budget_in_sentences_takes_the_best_whatever_their_length():
    paper = scored(("a " * 50, 0.9), ("b", 0.5), ("c " * 40, 0.7), ("d", 0.1), ("e", 0.2))
    result = select(paper, objective="knapsack", ratio=0.4, unit="sentences")
    assert [text[0] for text in chosen(result)] == ["a", "c"]


@pytest.mark.parametrize(("most_shared", "expected"), [(0, 2), (1, 3), (2, 4)])
def test_trigram_blocking_allows_as_many_shared_trigrams_as_asked(most_shared, expected):
    texts = ["The red fox ran home.", "Owls hunt at night.", "See the red fox sleep.", "A red fox ran home."]
    paper = scored(*zip(texts, (0.9, 0.8, 0.7, 0.6), strict=True))
    result = select(paper, solver="greedy", objective="knapsack", ratio=1, block_trigrams=most_shared)
    assert chosen(result) == texts[:expected]


def test_coverage_prefers_a_new_term_to_a_repeated_one():
    terms = {"cat": [1.0, 0.1], "dog": [0.5]}
    paper = scored(("big cat", 1), ("old cat", 1), ("wet dog", 1), terms=terms)
    assert chosen(select(paper, words=4, story=False)) == ["big cat", "wet dog"]


def random_problem(seed, size):
    draw = random.Random(seed)
    worths = {str(term): sorted((draw.random() for _ in range(3)), reverse=True) for term in range(size + 3)}
    candidates = {
        index: Candidate(
            cost=draw.randint(1, 9),
            value=draw.random() / 2,
            terms={term: draw.randint(1, 2) for term in draw.sample(sorted(worths), 3)},
            needs=index - 1 if index and draw.random() < 0.2 else None,
        )
        for index in range(size)
    }
    return Problem(candidates, budget=9 + size, required=[0] * (seed % 2), worths=worths)


def is_feasible(selection):
    needs = (selection.problem.candidates[index].needs for index in selection.chosen)
    return selection.room >= 0 and all(need is None or need in selection.chosen for need in needs)


@given(st.integers(0, 10_000), st.integers(1, 8))
def test_the_coverage_ilp_matches_trying_every_subset(seed, size):
    problem = random_problem(seed, size)
    subsets = (subset for count in range(size + 1) for subset in combinations(range(size), count))
    best = max(one.value for subset in subsets if is_feasible(one := Selection(problem, subset)))
    assert ilp.solve_by_ilp(problem).value == pytest.approx(best)


@pytest.mark.parametrize("nodes", [0, 1, ilp.COVERAGE_NODES])
def test_the_pruned_ilp_is_feasible_and_never_worse_than_greedy_however_soon_it_stops(nodes, monkeypatch):
    monkeypatch.setattr(ilp, "COVERAGE_NODES", nodes)
    gains = []
    for seed in range(20):
        problem = random_problem(seed, 40)
        found, greedy = ilp.solve_by_ilp(problem), solve_greedily(problem)
        assert is_feasible(found)
        assert is_feasible(greedy)
        gains.append(found.value - greedy.value)
    assert min(gains) >= 0
    assert max(gains) > 0


@given(st.integers(0, 10_000), st.integers(2, 60))
def test_the_search_ranks_feasible_selections_by_their_true_value(seed, size):
    problem = random_problem(seed, size)
    greedy = solve_greedily(problem)
    found = [Selection(problem, chosen) for chosen in good_selections(greedy, 100)]
    assert all(map(is_feasible, found))
    values = [selection.value for selection in found]
    assert values == pytest.approx(sorted(values, reverse=True))
    assert values[0] >= greedy.value - 1e-9


def test_pruning_keeps_most_of_what_the_whole_programme_gains_on_greedy(monkeypatch):
    problems = [random_problem(seed, 40) for seed in range(12)]
    greedy = sum(solve_greedily(problem).value for problem in problems)
    pruned = sum(ilp.solve_by_ilp(problem).value for problem in problems)
    monkeypatch.setattr(ilp, "COVERAGE_CORE", 40)
    monkeypatch.setattr(ilp, "COVERAGE_NODES", 100_000)
    whole = sum(ilp.solve_by_ilp(problem).value for problem in problems)
    assert whole > greedy
    assert pruned - greedy > 0.8 * (whole - greedy)
