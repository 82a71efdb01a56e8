"""SummaRuNNer's words: the commonest in the training papers, with vectors from a GloVe-format file."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor

from scislides.errors import ScislidesError
from scislides.models.summarunner import SummaRuNNer, SummaRuNNerConfig, tokenize
from scislides.paper import Paper


def new_summarunner(
    config: SummaRuNNerConfig, papers: Sequence[Paper], embeddings: Path | None
) -> SummaRuNNer:
    # Counting papers, not mentions, keeps out each paper's own jargon, so the unknown word gets trained.
    spread = Counter(word for paper in papers for word in _words_of(paper))
    vocabulary = sorted(spread, key=lambda word: (-spread[word], word))[: config.vocabulary_size]
    if embeddings is None:
        return SummaRuNNer(config, vocabulary)
    vectors = read_vectors(embeddings, set(vocabulary))
    network = SummaRuNNer(config.changed({"embedding_size": len(next(iter(vectors.values())))}), vocabulary)
    with torch.no_grad():
        for word, vector in vectors.items():
            network.words.weight[network.word_rows[word]] = vector
    return network


def _words_of(paper: Paper) -> set[str]:
    return {word for sentence in paper["sentences"] for word in tokenize(sentence["text"])}


def read_vectors(path: Path, words: Collection[str]) -> dict[str, Tensor]:
    """The vectors of those `words` that the file has. In a cased file, a word's first spelling wins."""
    vectors: dict[str, Tensor] = {}
    size = 0
    for number, fields in _rows(path):
        size = size or len(fields) - 1
        word = " ".join(fields[:-size]).lower()  # a few of GloVe's words hold spaces
        if len(fields) > size > 0 and (word not in words or word in vectors) and vectors:
            continue
        try:
            vector = torch.tensor([float(field) for field in fields[-size:]])
            if not len(fields) > size > 0 or not vector.isfinite().all():
                raise ValueError
        except ValueError as error:
            raise ScislidesError(
                f"{path}, line {number} is not a word and its numbers: give --embeddings GloVe's text format"
            ) from error
        if word in words:
            vectors[word] = vector
    if not vectors:
        raise ScislidesError(
            f"{path} has no word of these papers: give --embeddings a file in their language"
        )
    return vectors


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            fields = [field for field in line.rstrip("\n").replace("\t", " ").split(" ") if field]
            is_word2vec_header = number == 1 and len(fields) == 2 and all(map(str.isdecimal, fields))
            if fields and not is_word2vec_header:
                yield number, fields
