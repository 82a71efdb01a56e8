"""Find good selections near the greedy one, by tabu search (Glover, 1989).

The search swings around the budget: it adds the best sentence until it is over, then drops the worst
until it is under. A sentence that has just moved must rest, which keeps the search from going round.
"""

from collections.abc import Mapping
from itertools import accumulate
from random import Random

import numpy as np
from numpy.typing import NDArray

from scislides.select.problem import Selection

RIVALS_PER_SENTENCE, FEWEST_RIVALS = 2, 10  # unchosen sentences that take part
REST_WHEN_ADDED, REST_WHEN_DROPPED = (1, 7), (5, 25)  # in steps, drawn from these ranges
KEPT = 30


def good_selections(greedy: Selection, steps: int) -> list[set[int]]:
    """The best selections met within the budget, best first. The first is no worse than `greedy`."""
    walk, draw = _Walk(greedy), Random(0)
    values = {walk.chosen.tobytes(): walk.value}
    rests_until = np.zeros(len(walk.sentences))
    for step in range(steps):
        changes, movable = walk.changes(), walk.movable()
        fitting = movable & (walk.costs <= walk.room)
        if fitting.any():  # the best selection that is one move away
            last = _best(changes, fitting)
            finished = walk.chosen.copy()
            finished[last] ^= True
            values[finished.tobytes()] = walk.value + changes[last]
        allowed = movable & (rests_until <= step) & (walk.chosen == (walk.room < 0))
        if allowed.any():
            place = _best(changes / np.abs(walk.costs), allowed)
            rest = REST_WHEN_DROPPED if walk.chosen[place] else REST_WHEN_ADDED
            rests_until[place] = step + 1 + draw.randint(*rest)
            walk.move(place)
            walk.value += changes[place]
            if walk.room >= 0:
                values[walk.chosen.tobytes()] = walk.value
    best = sorted(values, key=values.__getitem__, reverse=True)[:KEPT]
    return [{*greedy.problem.required, *walk.sentences[np.frombuffer(one, bool)].tolist()} for one in best]


def _best(numbers: NDArray[np.float64], among: NDArray[np.bool_]) -> int:
    return int(np.where(among, numbers, -np.inf).argmax())


def _contenders(greedy: Selection) -> list[int]:
    """What greedy chose freely, and the strongest sentences that it left, with those that they need."""
    candidates = greedy.problem.candidates
    left = [index for index in candidates if index not in greedy.chosen]
    left.sort(key=lambda index: -greedy.gain(index) / candidates[index].cost)
    rivals = left[: FEWEST_RIVALS + RIVALS_PER_SENTENCE * len(greedy.chosen)]
    return sorted(greedy.chosen.union(*map(greedy.missing_for, rivals)) - set(greedy.problem.required))


class _Walk:
    """A selection as arrays over the contenders, so that all moves are weighed at once.

    A chosen sentence's cost, value and term counts are negated: they always say what moving it would do.
    """

    def __init__(self, greedy: Selection) -> None:
        sentences, start = _contenders(greedy), Selection(greedy.problem)
        places = {index: place for place, index in enumerate(sentences)}
        candidates = [greedy.problem.candidates[index] for index in sentences]
        self.sentences = np.array(sentences, int)
        self.chosen = np.zeros(len(sentences), bool)
        self.costs = np.array([candidate.cost for candidate in candidates], int)
        self.room, self.value = start.room, greedy.value
        self._values = np.array([candidate.value for candidate in candidates], float)
        links = [(place, places[one.needs]) for place, one in enumerate(candidates) if one.needs in places]
        self._followers, self._leaders = np.array(links, int).reshape(-1, 2).T
        self._tabulate_terms(start, places)
        for index in sorted(greedy.chosen & places.keys()):
            self.move(places[index])

    def _tabulate_terms(self, start: Selection, places: Mapping[int, int]) -> None:
        """Lay each shared term's running sums end to end, with a cursor at the times that it is held."""
        sums: list[float] = []
        cursors: list[int] = []
        entries = []
        for pattern, left in start.open_terms(places):
            if len(pattern) == 1:
                self._values[places[pattern[0][0]]] += sum(left)
            else:
                most = sum(count for _, count in pattern)
                entries += [(places[index], len(cursors), count) for index, count in pattern]
                cursors.append(len(sums))
                sums += accumulate([*left, *[0.0] * (most - len(left))], initial=0.0)
        self._sums, self._cursors = np.array(sums), np.array(cursors, int)
        self._places, self._terms, self._counts = np.array(sorted(entries), int).reshape(-1, 3).T.copy()
        self._starts = np.searchsorted(self._places, np.arange(len(places) + 1))

    def changes(self) -> NDArray[np.float64]:
        """What adding each unchosen sentence, or dropping each chosen one, would do to the value."""
        cursors = self._cursors[self._terms]
        by_entry = self._sums[cursors + self._counts] - self._sums[cursors]
        return np.asarray(self._values + np.bincount(self._places, by_entry, len(self.sentences)))

    def movable(self) -> NDArray[np.bool_]:
        """A sentence cannot come before the one that it needs, nor leave before one that needs it."""
        movable = np.ones(len(self.sentences), bool)
        movable[self._followers[~self.chosen[self._leaders]]] = False
        movable[self._leaders[self.chosen[self._followers]]] = False
        return movable

    def move(self, place: int) -> None:
        entries = slice(self._starts[place], self._starts[place + 1])
        self._cursors[self._terms[entries]] += self._counts[entries]
        self._counts[entries] *= -1
        self.room -= int(self.costs[place])
        self.costs[place] *= -1
        self._values[place] *= -1
        self.chosen[place] ^= True
