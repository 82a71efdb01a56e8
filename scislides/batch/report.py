"""What a command tells the user on stderr: notices, a progress bar and the closing count."""

import logging
import re
import sys
from collections import Counter
from typing import Any

from scislides.errors import log

_REMEMBERED_NOTICES = 1000
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a file name must not drive the terminal


class Reporter(logging.Handler):
    """Prints each distinct message once, above the progress bar if there is one."""

    def __init__(self, program: str) -> None:
        super().__init__()
        self.program = program
        self.bar: Any = None
        self._seen: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if message in self._seen:
            return
        if len(self._seen) < _REMEMBERED_NOTICES:
            self._seen.add(message)
        line = _CONTROL.sub("?", f"{self.program}: {message}")
        if self.bar is None:
            print(line, file=sys.stderr, flush=True)
        else:
            self.bar.write(line, file=sys.stderr)


class Tally:
    """Counts papers, with a progress bar from the second one on."""

    def __init__(self, show_bar: bool, total: int | None) -> None:
        self.successes = 0
        self.failures: Counter[str] = Counter()
        self._total = total
        reporters = (handler for handler in log.handlers if isinstance(handler, Reporter))
        self._reporter = next(reporters, None) if show_bar else None

    @property
    def count(self) -> int:
        return self.successes + self.failures.total()

    def add(self, failure_code: str | None = None) -> None:
        if failure_code is None:
            self.successes += 1
        else:
            self.failures[failure_code] += 1
        if self._reporter is None:
            return
        if self._reporter.bar is not None:
            self._reporter.bar.update()
        elif max(self.count, self._total or 0) > 1:
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # no thread, since workers are forked later
            self._reporter.bar = tqdm(
                desc=self._reporter.program, total=self._total, initial=self.count, unit="paper", leave=False
            )

    def close(self) -> None:
        if self._reporter is not None and self._reporter.bar is not None:
            self._reporter.bar.close()
            self._reporter.bar = None

    def summary(self) -> str:
        codes = ", ".join(f"{code}: {count}" for code, count in sorted(self.failures.items()))
        return f"{self.successes} succeeded, {self.failures.total()} failed" + (f" ({codes})" * bool(codes))
