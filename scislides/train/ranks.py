"""The processes of one training run: a single one, or those that torchrun started."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

import torch
from torch import distributed

from scislides.errors import ScislidesError

Item = TypeVar("Item")

PATIENCE = timedelta(hours=6)  # one process may still be encoding its share of a large corpus


@dataclass(frozen=True)
class Ranks:
    device: torch.device
    rank: int = 0
    count: int = 1

    @property
    def leads(self) -> bool:
        """The leader alone writes files and reports."""
        return self.rank == 0

    def own(self, items: Sequence[Item]) -> Sequence[Item]:
        return items[self.rank :: self.count]

    def total(self, *values: float) -> list[float]:
        """Each value summed over all processes, which all wait here."""
        if self.count == 1:
            return list(values)
        sums = torch.tensor(values, dtype=torch.float64, device=self.device)
        distributed.all_reduce(sums)
        return sums.tolist()

    def wait(self) -> None:
        self.total(0)


@contextmanager
def join_ranks(device: torch.device) -> Iterator[Ranks]:
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        yield Ranks(device)
        return
    if device.type == "mps":
        raise ScislidesError("several processes cannot share an MPS device: use one, or --device cpu")
    if device.type == "cuda":
        device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")))
        if device.index >= torch.cuda.device_count():
            raise ScislidesError("there are more processes than GPUs: give torchrun --nproc-per-node gpu")
        torch.cuda.set_device(device)
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo", timeout=PATIENCE)
    try:
        yield Ranks(device, distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()
