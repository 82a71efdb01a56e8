"""The training loop of both neural models: epochs, validation, early stopping and checkpoints."""

import hashlib
import json
import math
import random
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.nn.parallel import DistributedDataParallel
from tqdm import tqdm

from scislides.errors import ScislidesError, notice
from scislides.models.neural.network import Network
from scislides.output import atomic_file
from scislides.train.checkpoint import Progress, State
from scislides.train.draft import METRICS
from scislides.train.objective import Lesson, make_optimizer, noam, summed_loss
from scislides.train.ranks import Ranks
from scislides.train.recipes import Training

CHECKPOINT_SECONDS = 300  # within an epoch; it bounds what SIGKILL can cost
STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)

Batch = Sequence[Lesson]


class Trainer:
    def __init__(
        self,
        network: Network[Any],
        training: Training,
        *,
        seed: int,
        run: str,
        ranks: Ranks,
        checkpoint: Path,
    ) -> None:
        self.network, self.training, self.seed = network, training, seed
        self.ranks, self.checkpoint = ranks, checkpoint
        self.state = State(Progress(run), network, make_optimizer(network, training))
        if checkpoint.exists():
            self.state.load(checkpoint)
        self.model: nn.Module = network
        if ranks.count > 1:  # an encoder's pooler gets no gradient
            self.model = DistributedDataParallel(network, find_unused_parameters=True)
        self._saved_at = time.monotonic()

    @property
    def progress(self) -> Progress:
        return self.state.progress

    def fit(self, lessons: Sequence[Lesson], validation: Sequence[Lesson]) -> None:
        """Leave in the network the weights of the best epoch, or without validation those of the last."""
        self._write_metrics()
        with _deferred_signals() as signals:
            while not self._is_finished():
                self._train_epoch(lessons, signals)
                self._end_epoch(lessons, validation)
        if self.state.best:
            self.network.load_state_dict(self.state.best)

    def _is_finished(self) -> bool:
        epochs = len(self.progress.metrics)
        return (
            epochs >= self.training.epochs or 0 < self.training.patience <= epochs - self.progress.best_epoch
        )

    def _train_epoch(self, lessons: Sequence[Lesson], signals: list[int]) -> None:
        progress, epoch = self.progress, len(self.progress.metrics) + 1
        shuffled = random.Random(f"{self.seed} {epoch}").sample(lessons, len(lessons))
        batches = _batched(shuffled, self.training.batch_size)
        self.network.train()
        hidden = None if self.ranks.leads else True  # None shows the bar on a terminal alone
        title = f"epoch {epoch}/{self.training.epochs}"
        with tqdm(desc=title, total=len(batches), initial=progress.batch, leave=False, disable=hidden) as bar:
            while progress.batch < len(batches):
                end = min(len(batches), progress.batch + self.training.accumulate * self.ranks.count)
                loss = self._step({(epoch, i): batches[i] for i in range(progress.batch, end)})
                loss, stopping = self.ranks.total(loss, len(signals))
                bar.update(end - progress.batch)
                progress.batch, progress.loss = end, progress.loss + loss
                if stopping or time.monotonic() - self._saved_at > CHECKPOINT_SECONDS:
                    self._save()
                if stopping:
                    self.ranks.wait()  # torchrun ends the leader as soon as another process exits
                    raise _InterruptedError(progress.step if self.ranks.leads else None)

    def _step(self, batches: dict[tuple[int, int], Batch]) -> float:
        """One update from batches keyed by their place in the run. However many processes share
        them, it is the same update. Returns this process's part of the summed loss."""
        scale = self.ranks.count / _sentences([lesson for batch in batches.values() for lesson in batch])
        own = self.ranks.own(list(batches))
        if not own:  # a process with nothing left must still take part in the averaging
            own, scale = list(batches)[:1], 0.0
        total = 0.0
        for place in own:
            _seed_torch(self.seed, place)
            waits = isinstance(self.model, DistributedDataParallel) and place != own[-1]
            with self.model.no_sync() if waits else nullcontext():  # type: ignore[operator]
                loss = summed_loss(self.model, batches[place])
                (loss * scale).backward()
            total += loss.item() if scale else 0.0
        self._update()
        return total

    def _update(self) -> None:
        norm = nn.utils.clip_grad_norm_(self.network.parameters(), self.training.clip_norm or math.inf)
        if not norm.isfinite():
            raise ScislidesError("training diverged: start again with a lower --set learning_rate")
        self.progress.step += 1
        for group in self.state.optimizer.param_groups:
            group["lr"] = group["peak"] * noam(self.progress.step, self.training.warmup_steps)
        self.state.optimizer.step()
        self.state.optimizer.zero_grad()

    def _end_epoch(self, lessons: Sequence[Lesson], validation: Sequence[Lesson]) -> None:
        progress = self.progress
        line: dict[str, Any] = {
            "epoch": len(progress.metrics) + 1,
            "step": progress.step,
            "learning_rate": self.training.learning_rate * noam(progress.step, self.training.warmup_steps),
            "loss": progress.loss / _sentences(lessons),
            "validation_loss": self._validate(validation) if validation else None,
        }
        if not validation:
            progress.best_epoch = line["epoch"]
        elif all(line["validation_loss"] < earlier["validation_loss"] for earlier in progress.metrics):
            progress.best_epoch = line["epoch"]
            self.state.best = {name: value.cpu().clone() for name, value in self.network.state_dict().items()}
        progress.metrics.append(line)
        progress.batch, progress.loss = 0, 0.0
        self._save()
        self._write_metrics()

    def _validate(self, validation: Sequence[Lesson]) -> float:
        self.network.eval()
        with torch.no_grad():
            batches = self.ranks.own(_batched(validation, self.training.batch_size))
            loss = sum(summed_loss(self.network, batch).item() for batch in batches)
        return self.ranks.total(loss)[0] / _sentences(validation)

    def _save(self) -> None:
        if self.ranks.leads:
            self.state.save(self.checkpoint)
        self._saved_at = time.monotonic()

    def _write_metrics(self) -> None:
        """Written whole from the checkpoint's copy, so a resumed run loses no line and doubles none."""
        if self.ranks.leads:
            with atomic_file(self.checkpoint.with_name(METRICS)) as file:
                file.writelines(json.dumps(line).encode() + b"\n" for line in self.progress.metrics)


class _InterruptedError(Exception):
    """The checkpoint is written and the run should end. The leader's carries the step, to report it."""


@contextmanager
def _deferred_signals() -> Iterator[list[int]]:
    """Hold back stop signals until the current step is saved, then deliver the first as usual."""
    received: list[int] = []
    in_main_thread = threading.current_thread() is threading.main_thread()
    watched = [n for n in STOP_SIGNALS if in_main_thread and signal.getsignal(n) is not signal.SIG_IGN]
    earlier = {n: signal.signal(n, lambda number, frame: received.append(number)) for n in watched}
    stopped = None
    try:
        yield received
    except _InterruptedError as interruption:
        stopped = interruption
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
    if stopped and stopped.args[0]:
        notice(f"stopped after step {stopped.args[0]}: run the same command with --resume to go on")
    if received:
        signal.raise_signal(received[0])
    if stopped:  # the signal went to another process, or to a handler that returned
        raise ScislidesError("training was stopped: run the same command with --resume to go on")


def _seed_torch(seed: int, place: tuple[int, int]) -> None:
    torch.manual_seed(int.from_bytes(hashlib.sha256(f"{seed} {place}".encode()).digest()[:4]))


def _batched(lessons: Sequence[Lesson], size: int) -> list[Batch]:
    return [lessons[start : start + size] for start in range(0, len(lessons), size)]


def _sentences(lessons: Sequence[Lesson]) -> int:
    return sum(len(lesson.labels) for lesson in lessons)
