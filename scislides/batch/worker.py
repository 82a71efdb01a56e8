"""One forked process that does a paper at a time, and that may hang or die without harm to the rest."""

import logging
import os
import resource
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, NoReturn

from scislides.errors import PaperError, ScislidesError, log

RETIRE_GROWTH_MB = 200  # a worker that has grown this much is replaced, so memory stays flat
_PR_SET_PDEATHSIG = 1


@dataclass(frozen=True)
class Limits:
    seconds: float | None = None
    megabytes: int | None = None


@dataclass
class Outcome:
    value: Any = None
    error: Exception | None = None
    notices: list[str] = field(default_factory=list)
    retire: bool = False


def attempt(work: Callable[[Any], Any], task: Any) -> Outcome:
    """Run `work`. A PaperError in the outcome costs one paper; any other error ends the run."""
    try:
        return Outcome(work(task))
    except (ScislidesError, OSError) as error:
        return Outcome(error=error)
    except MemoryError:
        message = "ran out of memory: allow more (ss-parse --max-memory), or split the document"
        return Outcome(error=PaperError("out-of-memory", message), retire=True)
    except Exception as error:
        log.debug("%s", traceback.format_exc())
        message = f"internal error ({type(error).__name__}: {error}): please report it, run with --debug"
        return Outcome(error=PaperError("internal", message), retire=True)


class Worker:
    def __init__(self, work: Callable[[Any], Any], limits: Limits, others: Iterable["Worker"]) -> None:
        self.limits = limits
        self.deadline: float | None = None
        self.connection, far_end = Pipe()
        self.pid = os.fork()
        if self.pid == 0:
            for worker in (self, *others):
                worker.connection.close()
            _serve(far_end, work, limits)
        far_end.close()

    def start(self, task: Any) -> None:
        """Raises ConnectionError if the process died while it was idle."""
        self.connection.send(task)
        if self.limits.seconds:
            self.deadline = time.monotonic() + self.limits.seconds

    def outcome(self) -> Outcome | None:
        """The end of the current task, or None while it runs. After `retire`, the process is gone."""
        if self.connection.poll():
            try:
                outcome: Outcome = self.connection.recv()
            except (EOFError, OSError):
                return Outcome(error=_crash(self.stop()), retire=True)
        elif self.deadline is not None and time.monotonic() >= self.deadline:
            message = f"gave up after {self.limits.seconds:g} seconds: raise --timeout, or re-save the PDF"
            outcome = Outcome(error=PaperError("timeout", message), retire=True)
        else:
            return None
        if outcome.retire:
            self.stop()
        return outcome

    def stop(self) -> int:
        """End the process and return its wait status."""
        if self.connection.closed:
            return 0
        os.kill(self.pid, signal.SIGKILL)
        self.connection.close()
        return os.waitpid(self.pid, 0)[1]


def _crash(status: int) -> PaperError:
    code = os.waitstatus_to_exitcode(status)
    how = signal.strsignal(-code) if code < 0 else f"exit status {code}"
    remedy = "it may need more memory" if code == -signal.SIGKILL else "re-save the file if it happens again"
    return PaperError("crashed", f"the worker died on this paper ({how}): try again; {remedy}")


class _Collector(logging.Handler):
    """Keeps a worker's notices, so that the parent prints them in order and once."""

    def __init__(self) -> None:
        super().__init__()
        self.notices: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.notices.append(record.getMessage())


def _serve(connection: Connection, work: Callable[[Any], Any], limits: Limits) -> NoReturn:
    try:
        _isolate(limits)
        collector = _Collector()
        log.handlers = [collector]
        baseline = None
        while True:
            outcome = attempt(work, connection.recv())
            outcome.notices, collector.notices = collector.notices, []
            baseline = baseline or _peak_megabytes()  # after the first task, which loads the libraries
            outcome.retire |= _peak_megabytes() - baseline > RETIRE_GROWTH_MB
            connection.send(outcome)
    finally:
        os._exit(1)  # never unwind into the parent's code, which would tidy the parent's files


def _isolate(limits: Limits) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
    os.dup2(2, 1)  # whatever a C library prints is not data
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform != "linux":
        return
    import ctypes

    # A hung worker would not notice that its parent was killed.
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if limits.megabytes:
        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        ceiling = in_use + limits.megabytes * 2**20
        with suppress(ValueError, OverflowError):  # a lower hard limit is already in force
            resource.setrlimit(resource.RLIMIT_AS, (ceiling, ceiling))


def _peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20
