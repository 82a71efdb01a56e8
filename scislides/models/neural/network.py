"""What training and scoring ask of a network, and the helpers that both networks use."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from scislides.errors import ScislidesError
from scislides.models.folder import Tensors
from scislides.paper import Paper

Example = TypeVar("Example")


class Network(nn.Module, ABC, Generic[Example]):
    arch: ClassVar[str]

    @abstractmethod
    def prepare(self, papers: Sequence[Paper]) -> list[Example]:
        """The work on each paper that does not depend on the trained weights, and so is done once."""

    @abstractmethod
    def forward(self, examples: Sequence[Example]) -> Tensor:
        """A logit for each sentence: (papers, sentences). Those past a paper's end mean nothing."""

    @abstractmethod
    def store(self) -> tuple[dict[str, Any], Tensors]:
        """The config and the tensors of a model folder."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def weights(self) -> Tensors:
        return {name: value.cpu().contiguous().numpy() for name, value in self.state_dict().items()}

    def load_weights(self, tensors: Tensors, *, new: tuple[str, ...] = ()) -> None:
        """Take the stored weights, except that those whose names start with `new` stay as they are."""
        state = self.state_dict()
        for name, value in state.items():
            if name.startswith(new):
                continue
            if name not in tensors or tensors[name].shape != value.shape:
                raise ScislidesError(
                    f"the model's weights do not fit its settings (at {name}): "
                    "keep the sizes and parts that it was trained with"
                )
            state[name] = torch.tensor(tensors[name])
        self.load_state_dict(state)

    def pad(self, rows: Sequence[Tensor]) -> Tensor:
        """One tensor a paper, stacked on the network's device: (papers, sentences, ...)."""
        return nn.utils.rnn.pad_sequence(list(rows), batch_first=True).to(self.device)

    def real_sentences(self, counts: Sequence[int]) -> Tensor:
        """True where a padded batch holds a sentence: (papers, sentences)."""
        return self.pad([torch.ones(count, dtype=torch.bool) for count in counts])


def position_indices(count: int, table_size: int, *, relative: bool) -> Tensor:
    """Rows of a position table. Both papers cut a document at 500 sentences; here none is dropped.

    Sentences past the table share its last row, or, when `relative`, the paper is stretched over the table.
    """
    indices = torch.arange(count)
    return indices * table_size // count if relative else indices.clamp(max=table_size - 1)


def masked_softmax(scores: Tensor, keep: Tensor, dim: int) -> Tensor:
    return scores.masked_fill(~keep, -torch.inf).softmax(dim)


def pack_bytes(data: bytes) -> np.ndarray[Any, Any]:
    """Bytes as a tensor, so that a vocabulary lies in the weights file and under the model's hash."""
    return np.frombuffer(data, dtype=np.uint8)


def unpack_bytes(tensors: Mapping[str, np.ndarray[Any, Any]], name: str) -> bytes:
    if name not in tensors:
        raise ScislidesError(f"the model has no {name}: copy it again or train it again")
    return tensors[name].tobytes()
