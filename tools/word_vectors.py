"""Vectors for the grader's words, from the company that each keeps in the graded papers."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scislides.deck.grader import VECTOR_UNIT, Vocabulary
from scislides.deck.word_signs import TOKEN, shape_of

FEWEST_PAPERS, SIZE = 15, 64
COMPANIONS = 1000  # the commonest words, which describe all the others
# The word before and the word after tell its grammar, and those farther off its subject.
DISTANCES = ((-1,), (1,), (-4, -3, -2, 2, 3, 4))
UNSEEN_USES = 20  # added to each word's count, so that a rare one's company counts for less
TYPICAL_ENTRY = 0.4
BETWEEN_SENTENCES = ""
ONE_OF_EACH_SHAPE = [
    "§",
    "1",
    "x",
    "xX",
    "Xx",
    "xx",
    "xing",
    "xed",
    "xly",
    "xs",
    "xion",
    "xal",
    "xic",
    "xive",
]


def learn_vocabulary(papers: Sequence[list[str]]) -> Vocabulary:
    """Each paper is its sentences."""
    uses = Counter(word for texts in papers for word in sorted(set(TOKEN.findall(" ".join(texts).lower()))))
    common = [word for word, count in uses.most_common() if count >= FEWEST_PAPERS and not word[0].isdigit()]
    keys = [BETWEEN_SENTENCES, *map(shape_of, ONE_OF_EACH_SHAPE), *common]
    rows = {key: row for row, key in enumerate(keys)}
    found = (
        rows[token.lower() if token.lower() in rows else shape_of(token)]
        for texts in papers
        for text in texts
        for token in (BETWEEN_SENTENCES, *TOKEN.findall(text))
    )
    stream = np.fromiter(found, np.int64)
    company = np.hstack([_company(stream, len(rows), distances) for distances in DISTANCES])
    company -= company.mean(axis=0)
    variances, axes = np.linalg.eigh(company.T @ company)
    vectors = company @ axes[:, -SIZE:] / variances[-SIZE:] ** 0.25
    vectors *= TYPICAL_ENTRY / np.sqrt((vectors**2).mean(axis=1, keepdims=True))
    return Vocabulary(rows, np.clip(np.rint(vectors / VECTOR_UNIT), -127, 127).astype(np.int8))


def _company(stream: NDArray[np.int64], words: int, distances: Sequence[int]) -> NDArray[np.float32]:
    """For each word, how much more often than by chance each companion stands at these distances."""
    counts = np.zeros(words * COMPANIONS)
    for distance in distances:
        others = np.roll(stream, -distance)
        counts += np.bincount((stream * COMPANIONS + others)[others < COMPANIONS], minlength=counts.size)
    table = counts.reshape(words, COMPANIONS)
    chance = (table.sum(axis=0) + 1) ** 0.75
    shares = table / (table.sum(axis=1, keepdims=True) + UNSEEN_USES)
    return np.log1p(shares / (chance / chance.sum())).astype(np.float32)
