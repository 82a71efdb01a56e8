"""Open a stored network and score papers with it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch

from scislides.errors import ScislidesError
from scislides.models.folder import StoredModel
from scislides.models.neural.device import choose_device, run_halving
from scislides.models.neural.network import Network
from scislides.paper import Paper

BATCH_SENTENCES = 4096  # padding included


def restore_network(stored: StoredModel, changes: Mapping[str, Any], cache: Path | None) -> Network[Any]:
    """The stored network with some settings changed. `cache` keeps a frozen encoder's vectors."""
    try:
        if stored.arch == "summarunner":
            from scislides.models.summarunner import SummaRuNNer

            return SummaRuNNer.restore(stored, changes)
        from scislides.models.scibertsum import SciBertSum

        return SciBertSum.restore(stored, changes, cache)
    except (KeyError, TypeError, ValueError) as error:
        raise ScislidesError(f"the model is damaged ({error!r}): copy it again or train it again") from error


def open_network(
    stored: StoredModel, *, device: str = "auto", encoder: str | Path | None = None, cache: Path | None = None
) -> Network[Any]:
    target = choose_device(device)
    if encoder is not None and stored.arch != "scibertsum":
        raise ScislidesError(
            f"a {stored.arch} model has no encoder: drop --encoder, or use --model scibertsum"
        )
    changes = {} if encoder is None else {"encoder": str(encoder)}
    return restore_network(stored, changes, cache).to(target).eval()


def predict(network: Network[Any], papers: Sequence[Paper]) -> list[list[float]]:
    """Each sentence's probability of being on the slides. No paper may be empty."""

    def run(batch: Sequence[int]) -> list[list[float]]:
        with torch.no_grad():
            chances = network(network.prepare([papers[i] for i in batch])).sigmoid().cpu()
        return [row[: counts[i]].tolist() for i, row in zip(batch, chances, strict=True)]

    counts = [len(paper["sentences"]) for paper in papers]
    scores: dict[int, list[float]] = {}
    for batch in _batches_by_length(counts):
        scores.update(zip(batch, run_halving(run, batch), strict=True))
    return [scores[i] for i in range(len(papers))]


def _batches_by_length(counts: Sequence[int]) -> Iterator[list[int]]:
    longest_first = sorted(range(len(counts)), key=lambda i: -counts[i])
    while longest_first:
        size = max(1, BATCH_SENTENCES // counts[longest_first[0]])
        yield longest_first[:size]
        del longest_first[:size]
