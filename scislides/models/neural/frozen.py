"""An encoder that is not trained, so its vectors can be kept on disk and paid for once."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor

from scislides.errors import notice
from scislides.models.neural.encoder import Chunk, Encoder
from scislides.output import atomic_file


class FrozenEncoder:
    """Not a torch module, so a network that holds one neither trains nor saves it.

    The cache has one file a paper, named by hashes of the encoder and the tokens, so none can be stale.
    """

    def __init__(self, encoder: Encoder, cache: Path | None) -> None:
        self.encoder = encoder.eval()
        self.cache = cache
        self.fingerprint = encoder.fingerprint() if cache else ""

    def vectors(self, papers: Sequence[Sequence[Chunk]], device: torch.device) -> list[Tensor]:
        """`Encoder.forward` for each paper. Those not in the cache share their batches."""
        self.encoder.to(device)
        found = {i: v for i, chunks in enumerate(papers) if (v := self._read(chunks)) is not None}
        if missing := [i for i in range(len(papers)) if i not in found]:
            with torch.no_grad():
                encoded = self.encoder([chunk for i in missing for chunk in papers[i]]).cpu()
            sizes = [sum(len(chunk.sentences) for chunk in papers[i]) for i in missing]
            for i, vectors in zip(missing, encoded.split(sizes), strict=True):
                found[i] = vectors
                self._write(papers[i], vectors)
        return [found[i] for i in range(len(papers))]

    def _path(self, cache: Path, chunks: Sequence[Chunk]) -> Path:
        precision = "bf16" if self.encoder.in_bf16 else "fp32"
        tokens = hashlib.sha256(json.dumps([chunk.sentences for chunk in chunks]).encode()).hexdigest()
        return cache / f"{self.fingerprint[:16]}-{precision}" / f"{tokens}.safetensors"

    def _read(self, chunks: Sequence[Chunk]) -> Tensor | None:
        if self.cache is None:
            return None
        try:
            return load(self._path(self.cache, chunks).read_bytes())["vectors"]
        except (OSError, KeyError, SafetensorError):
            return None

    def _write(self, chunks: Sequence[Chunk], vectors: Tensor) -> None:
        if self.cache is None:
            return
        path = self._path(self.cache, chunks)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_file(path) as file:
                file.write(save({"vectors": vectors.clone()}))
        except OSError as error:
            notice(f"cannot keep vectors in {self.cache} ({error.strerror}): the next run will encode again")
