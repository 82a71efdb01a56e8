"""Take the sentence that adds most for its cost, until none fits."""

import heapq
from collections.abc import Callable, Sequence
from typing import NamedTuple

from scislides.select.problem import Problem, Selection
from scislides.text.terms import WORD

Filter = Callable[[int], bool]


class Offer(NamedTuple):
    """A sentence along with those that it needs. The best offer sorts first."""

    minus_rate: float
    sentence: int
    cost: int
    bundle: list[int]


def solve_greedily(problem: Problem, admit: Filter | None = None) -> Selection:
    """`admit` has the last word on each sentence that is about to be taken.

    Gains only fall, so only the head of the queue needs a fresh look (Minoux, 1978).
    """
    selection, candidates = Selection(problem), problem.candidates
    followers = {candidate.needs: index for index, candidate in candidates.items()}

    def offer(index: int) -> Offer:
        bundle = selection.missing_for(index)
        gain, cost = 0.0, 0
        for member in bundle:
            gain += selection.gain(member)
            cost += candidates[member].cost
        # Rounded, so that sentences with equal scores are taken in the paper's order.
        rate = float(f"{gain / cost:.12g}")
        return Offer(-rate, index, cost, bundle)

    queue = sorted(map(offer, candidates.keys() - selection.chosen))
    while queue:
        stale = heapq.heappop(queue)
        if stale.sentence in selection.chosen or stale.cost > selection.room:
            continue
        fresh = offer(stale.sentence)
        if queue and fresh > queue[0]:
            heapq.heappush(queue, fresh)
        elif fresh.minus_rate <= 0 and (admit is None or all(map(admit, fresh.bundle))):
            for member in fresh.bundle:
                selection.add(member)
            follower = followers.get(fresh.sentence)
            while follower is not None:  # these have just become cheaper
                heapq.heappush(queue, offer(follower))
                follower = followers.get(follower)
    return selection


def trigram_blocker(texts: Sequence[str], chosen: Sequence[int], most_shared: int) -> Filter:
    """Refuse a sentence with more than `most_shared` trigrams already chosen (Sefid and Giles, 2022)."""

    def trigrams(index: int) -> set[tuple[str, ...]]:
        words = WORD.findall(texts[index].lower())
        return set(zip(words, words[1:], words[2:], strict=False))

    seen = {trigram for index in chosen for trigram in trigrams(index)}

    def admit(index: int) -> bool:
        own = trigrams(index)
        if len(own & seen) > most_shared:
            return False
        seen.update(own)
        return True

    return admit
