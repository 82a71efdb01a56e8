"""Find the sentences that another splitter has cut in pieces, as SciDuet's does at "et al." and "e.g."."""

from collections.abc import Sequence
from itertools import pairwise

from scislides.paper import Sentence
from scislides.text.sentences import is_cut_at_abbreviation


def cut_sentences(sentences: Sequence[Sentence]) -> list[range]:
    """The indexes of each such sentence's pieces."""
    cuts: list[range] = []
    for index, (before, after) in enumerate(pairwise(sentences)):
        if _home(before) == _home(after) and is_cut_at_abbreviation(before["text"], after["text"]):
            start = cuts.pop().start if cuts and index in cuts[-1] else index
            cuts.append(range(start, index + 2))
    return cuts


def _home(sentence: Sentence) -> tuple[int | None, int | None]:
    return sentence.get("section"), sentence.get("paragraph")
