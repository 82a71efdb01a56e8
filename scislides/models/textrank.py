"""The TextRank baseline (Mihalcea and Tarau, 2004): PageRank over sentences that share words.

Two sentences are linked by the number of content stems that they share, over the sum of the
logarithms of their lengths.
"""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from scislides.errors import PaperError
from scislides.paper import Paper
from scislides.text.stems import content_stems

DAMPING = 0.85
ITERATIONS = 60  # the error shrinks by at least DAMPING each time
MAX_SENTENCES = 15_000  # the links take four bytes for each pair of sentences: 900 MB


def score_sentences(paper: Paper) -> list[float]:
    """Each sentence's PageRank, as a share of the highest."""
    count = len(paper["sentences"])
    if not count:
        return []
    if count > MAX_SENTENCES:
        raise PaperError(
            "too-long", f"{count:,} sentences, and TextRank takes {MAX_SENTENCES:,}: use another --model"
        )
    links = _similarities([_words(sentence["text"]) for sentence in paper["sentences"]])
    outgoing = links.sum(axis=1)
    outgoing[outgoing == 0] = 1
    ranks = np.ones(count, dtype=np.float32)
    for _ in range(ITERATIONS):
        # Unlike `@`, einsum adds in the same order whatever the number of threads.
        ranks = 1 - DAMPING + DAMPING * np.einsum("ij,j->i", links, ranks / outgoing)
    return [round(float(share), 6) for share in ranks / ranks.max()]


def _words(text: str) -> list[str]:
    return [word for word in content_stems(text) if word.isalpha() and len(word) > 1]


def _similarities(sentences: list[list[str]]) -> NDArray[np.float32]:
    holders = defaultdict(list)
    for index, words in enumerate(sentences):
        for word in set(words):
            holders[word].append(index)
    columns = {word: np.array(indices) for word, indices in holders.items()}
    # The 2 keeps a pair of one-word sentences from dividing by zero.
    log_lengths = np.log([max(2, len(words)) for words in sentences])
    links = np.zeros((len(sentences), len(sentences)), dtype=np.float32)
    for index, words in enumerate(sentences):
        if words:
            shared = np.bincount(np.concatenate([columns[word] for word in set(words)]), minlength=len(links))
            links[index] = shared / (log_lengths + log_lengths[index])
    np.fill_diagonal(links, 0)
    return links
