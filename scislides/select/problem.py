"""Budgeted maximum coverage, the one problem that both solvers solve.

A selection is worth its sentences' own values, plus, for each term that it holds k times, the first
k of that term's worths. With no terms this is the knapsack of Sefid et al. (2021), Eq. 7.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

Pattern = tuple[tuple[int, int], ...]  # which sentences hold a term, and how often


@dataclass(frozen=True)
class Candidate:
    cost: int  # at least 1
    value: float
    terms: Mapping[str, int] = field(default_factory=dict)  # occurrences
    needs: int | None = None  # an earlier sentence without which this one makes no sense

    @cached_property
    def single_terms(self) -> list[str]:
        return [term for term, count in self.terms.items() if count == 1]

    @cached_property
    def repeated_terms(self) -> list[tuple[str, int]]:
        return [(term, count) for term, count in self.terms.items() if count > 1]


@dataclass(frozen=True)
class Problem:
    candidates: Mapping[int, Candidate]  # by sentence index, in the paper's order
    budget: int
    required: Sequence[int] = ()  # candidates chosen beforehand; they fit the budget
    worths: Mapping[str, Sequence[float]] = field(default_factory=dict)  # each list falls


class Selection:
    """A growing set of sentences, which starts from those that the problem requires."""

    def __init__(self, problem: Problem, chosen: Iterable[int] = ()) -> None:
        self.problem = problem
        self.chosen: set[int] = set()
        self.held = dict.fromkeys(problem.worths, 0)
        # Most terms occur once in a sentence, so the worth of one more occurrence is kept at hand.
        self._next_worths = {term: worths[0] if worths else 0.0 for term, worths in problem.worths.items()}
        self.room = problem.budget
        self.value = 0.0
        for index in sorted({*problem.required, *chosen}):
            self.add(index)

    def gain(self, index: int) -> float:
        """What a sentence would add. It can only fall as the selection grows."""
        candidate, worths, held = self.problem.candidates[index], self.problem.worths, self.held
        gain = sum(map(self._next_worths.__getitem__, candidate.single_terms), candidate.value)
        for term, count in candidate.repeated_terms:
            start = held[term]
            for worth in worths[term][start : start + count]:
                gain += worth
        return gain

    def add(self, index: int) -> None:
        candidate = self.problem.candidates[index]
        self.value += self.gain(index)
        self.room -= candidate.cost
        self.chosen.add(index)
        for term, count in candidate.terms.items():
            self.held[term] += count
            worths, held = self.problem.worths[term], self.held[term]
            self._next_worths[term] = worths[held] if held < len(worths) else 0.0

    def open_terms(self, sentences: Iterable[int]) -> Iterator[tuple[Pattern, Sequence[float]]]:
        """For each term of these unchosen sentences, who holds it and the worths that they could gain."""
        holders = defaultdict(list)
        for index in sentences:
            for term, count in self.problem.candidates[index].terms.items():
                holders[term].append((index, count))
        for term, pattern in holders.items():
            if left := self.problem.worths[term][self.held[term] :][: sum(count for _, count in pattern)]:
                yield tuple(pattern), left

    def missing_for(self, index: int | None) -> list[int]:
        """A sentence and those that it needs, as far as they are not chosen yet."""
        missing = []
        while index is not None and index not in self.chosen:
            missing.append(index)
            index = self.problem.candidates[index].needs
        return missing
