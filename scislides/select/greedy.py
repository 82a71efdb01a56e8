"""Take the sentence that adds most for its cost, until none fits."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Sequence

from scislides.select.problem import Problem, Selection
from scislides.text.terms import WORD

Filter = Callable[[int], bool]


def solve_greedily(problem: Problem, admit: Filter | None = None) -> Selection:
    """`admit` has the last word on each sentence that is about to be taken.

    Gains only fall, so only the head of the queue needs a fresh look (Minoux, 1978).
    """
    selection, candidates = Selection(problem), problem.candidates

    def entry(index: int) -> tuple[float, int]:
        # Rounded, so that sentences with equal scores are taken in the paper's order.
        return -float(f"{selection.gain(index) / candidates[index].cost:.12g}"), index

    queue, waiting = [], defaultdict(list)
    for index in candidates.keys() - selection.chosen:
        needs = candidates[index].needs
        if needs is None or needs in selection.chosen:
            queue.append(entry(index))
        else:
            waiting[needs].append(index)
    heapq.heapify(queue)
    while queue:
        _, index = heapq.heappop(queue)
        if candidates[index].cost > selection.room:
            continue
        fresh = entry(index)
        if queue and fresh > queue[0]:
            heapq.heappush(queue, fresh)
        elif fresh[0] <= 0 and (admit is None or admit(index)):
            selection.add(index)
            for follower in waiting[index]:
                heapq.heappush(queue, entry(follower))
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
