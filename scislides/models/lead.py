"""The lead baseline: the earlier a sentence stands, the higher it scores."""

from scislides.paper import Paper


def score_sentences(paper: Paper) -> list[float]:
    count = len(paper["sentences"])
    return [1 - index / count for index in range(count)]
