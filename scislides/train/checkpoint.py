"""All that an interrupted run needs to go on, in one safetensors file that is replaced atomically.

No random state is kept: each batch seeds its own from the run's seed and its place in the run.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from scislides.errors import ScislidesError
from scislides.output import atomic_file


@dataclass
class Progress:
    run: str  # a hash of the papers, the settings and the seed
    step: int = 0
    batch: int = 0  # the next one of the current epoch
    loss: float = 0.0  # summed over the current epoch so far
    metrics: list[dict[str, Any]] = field(default_factory=list)  # a line for each finished epoch
    best_epoch: int = 0


@dataclass
class State:
    progress: Progress
    network: nn.Module
    optimizer: torch.optim.Optimizer
    best: dict[str, Tensor] = field(default_factory=dict)  # the weights of the best epoch

    def save(self, path: Path) -> None:
        tensors = {f"weights/{name}": value for name, value in self.network.state_dict().items()}
        tensors |= {f"best/{name}": value for name, value in self.best.items()}
        for index, moments in self.optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{index}/{name}": value for name, value in moments.items()}
        on_cpu = {name: value.cpu().contiguous() for name, value in tensors.items()}
        with atomic_file(path) as file:
            file.write(save(on_cpu, {"progress": json.dumps(asdict(self.progress))}))

    def load(self, path: Path) -> None:
        try:
            with safe_open(path, "pt") as file:
                progress = Progress(**json.loads(file.metadata()["progress"]))
                tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
        except (SafetensorError, ValueError, KeyError, TypeError) as error:
            raise ScislidesError(f"{path} is damaged ({error}): remove its folder to start again") from error
        if progress.run != self.progress.run:
            raise ScislidesError(
                f"{path.parent} is from a run with other papers or settings: "
                "repeat that command, or remove the folder to start again"
            )
        self.progress, self.best = progress, _under("best/", tensors)
        self.network.load_state_dict(_under("weights/", tensors))
        moments: dict[int, dict[str, Tensor]] = {}
        for key, value in _under("optimizer/", tensors).items():
            index, name = key.split("/")
            moments.setdefault(int(index), {})[name] = value
        self.optimizer.load_state_dict({**self.optimizer.state_dict(), "state": moments})


def _under(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name.removeprefix(prefix): value for name, value in tensors.items() if name.startswith(prefix)}
