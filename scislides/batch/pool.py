"""Hand tasks to workers and deliver their outcomes in input order, with bounded memory.

The standard pools cannot kill one hung worker, and they fail every task when one worker dies.
"""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any, Self

from scislides.batch.worker import Limits, Outcome, Worker, attempt

BACKLOG_PER_WORKER = 16  # finished papers that may queue behind a slow one
_LONGEST_WAIT = 3600.0  # seconds; poll() overflows on a huge timeout

Deliver = Callable[[Outcome], None]


@dataclass
class _Slot:
    deliver: Deliver
    outcome: Outcome | None = None


class Pool:
    """With one job and no limits the work runs in this process; otherwise workers start as needed."""

    def __init__(self, work: Callable[[Any], Any], jobs: int, limits: Limits | None = None) -> None:
        self._work = work
        self._jobs = jobs
        self._limits = limits
        self._queue: deque[_Slot] = deque()
        self._idle: list[Worker] = []
        self._busy: dict[Worker, _Slot] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for worker in (*self._idle, *self._busy):
            worker.stop()

    def submit(self, task: Any, deliver: Deliver) -> None:
        if self._jobs == 1 and self._limits is None:
            deliver(attempt(self._work, task))
            return
        self._make_room()
        while len(self._busy) == self._jobs:
            self._collect()
        slot = _Slot(deliver)
        self._queue.append(slot)
        self._start(task, slot)
        self._deliver()  # after starting, so that the worker is busy while this process writes

    def skip(self, outcome: Outcome, deliver: Deliver) -> None:
        """Deliver an outcome that needs no work, in its turn."""
        self._make_room()
        self._queue.append(_Slot(deliver, outcome))
        self._deliver()

    def wait_for(self, descriptor: int) -> None:
        """Keep delivering until there is input, so that a slow producer delays no finished paper."""
        has_input = False
        while self._busy and not has_input:
            has_input = self._collect(descriptor)
            self._deliver()

    def drain(self) -> None:
        while self._queue:
            self._collect()
            self._deliver()

    def _make_room(self) -> None:
        while len(self._queue) >= BACKLOG_PER_WORKER * self._jobs:
            self._collect()
            self._deliver()

    def _start(self, task: Any, slot: _Slot) -> None:
        while self._idle:
            worker = self._idle.pop()
            self._busy[worker] = slot
            try:
                return worker.start(task)
            except ConnectionError:
                worker.stop()
                del self._busy[worker]
        worker = Worker(self._work, self._limits or Limits(), self._busy)
        self._busy[worker] = slot
        with suppress(ConnectionError):  # reported as a crash when it is collected
            worker.start(task)
        return None

    def _collect(self, *descriptors: int) -> bool:
        """Wait for a worker, a deadline or a descriptor; say whether a descriptor is ready."""
        now = time.monotonic()
        patience = min([_LONGEST_WAIT, *(w.deadline - now for w in self._busy if w.deadline is not None)])
        ready = wait([*(worker.connection for worker in self._busy), *descriptors], max(0.0, patience))
        for worker in list(self._busy):
            if (outcome := worker.outcome()) is not None:
                self._busy.pop(worker).outcome = outcome
                if not outcome.retire:
                    self._idle.append(worker)
        return any(descriptor in ready for descriptor in descriptors)

    def _deliver(self) -> None:
        while self._queue and (outcome := self._queue[0].outcome) is not None:
            self._queue.popleft().deliver(outcome)
