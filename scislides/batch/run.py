"""The stream contract, once for every command: error records, order, counts and the exit status."""

import os
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from scislides.batch.cpus import worker_count
from scislides.batch.pool import Pool
from scislides.batch.report import Tally
from scislides.batch.sink import open_sink
from scislides.batch.worker import Outcome
from scislides.errors import PaperError, ScislidesError, notice
from scislides.paper import Paper, error_record
from scislides.stream import Rejected, Wait, read_records

Result = TypeVar("Result")
OnError = Callable[[Paper], None]


class Run:
    """One command's pass over its papers. Leaving the block exits 1 if any failed or none came."""

    def __init__(self, stage: str, files: Sequence[Path] = (), *, total: int | None = None) -> None:
        """Give `total` when the papers do not come from JSONL."""
        self.stage = stage
        self._files = files
        self._has_input = total is not None
        # Of the commands in a pipeline, the first alone draws a bar and always gives the count.
        self._leads = bool(files) or self._has_input or not _stdin_is_pipe()
        self.tally = Tally(show_bar=self._leads and sys.stderr.isatty(), total=total)
        self._reported = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        self.tally.close()
        if kind is not None:
            return
        failed = bool(self.tally.failures)
        several = self.tally.count > 1
        if (several and (failed or self._leads)) or (failed and self._leads and not self._reported):
            notice(self.tally.summary())
        if failed:
            raise SystemExit(1)

    def records(self, wait: Wait | None = None) -> Iterator[Paper | Rejected]:
        if not self._files and os.isatty(0):
            raise ScislidesError("no input: name a JSONL file, or pipe from ss-parse; see --help")
        for record in read_records(self._files, wait):
            self._has_input = True
            yield record
        if not self._has_input:
            raise ScislidesError("no input: it is empty; pipe papers from ss-parse, or name a JSONL file")

    def papers(self) -> Iterator[Paper]:
        """The usable papers, for a command that writes no records."""
        for record in self.records():
            if isinstance(record, Rejected):
                self.fail(record.paper_id, record.error)
            elif "error" in record:
                self.tally.add(_code(record))
            else:
                self.tally.add()
                yield record

    def retract(self, paper_id: str, error: PaperError) -> None:
        """Count as failed a paper that `papers` gave out."""
        self.tally.successes -= 1
        self.fail(paper_id, error)

    def fail(self, paper_id: str, error: PaperError) -> Paper:
        """Print and count a failure, and return its error record."""
        # These say the same of every paper, or name their place already.
        is_general = error.code in ("missing-stage", "bad-json")
        notice(error.message if is_general else f"{paper_id}: {error.message}")
        self._reported = True
        self.tally.add(error.code)
        return error_record(paper_id, error.stage or self.stage, error)

    def map(
        self,
        work: Callable[[Paper], Result],
        emit: Callable[[Result], None],
        emit_error: OnError = lambda record: None,
        *,
        jobs: int = 1,
    ) -> None:
        """Run `work` on each paper, and `emit` its results here, in input order."""
        with Pool(work, worker_count(jobs)) as pool:
            for record in self.records(pool.wait_for):
                if paper := self.usable(record, pool, emit_error):
                    pool.submit(paper, partial(self.settle, paper["id"], emit, emit_error))
            pool.drain()

    def usable(self, record: Paper | Rejected, pool: Pool, emit_error: OnError) -> Paper | None:
        """The record if it is a paper; otherwise its failure takes its turn in the output."""
        if isinstance(record, Rejected):
            pool.skip(Outcome(), lambda _: emit_error(self.fail(record.paper_id, record.error)))
        elif "error" in record:
            pool.skip(Outcome(), lambda _: self.pass_on(record, emit_error))
        else:
            return record
        return None

    def pass_on(self, record: Paper, emit_error: OnError) -> None:
        """An earlier stage has printed this record's message already."""
        self.tally.add(_code(record))
        emit_error(record)

    def settle(
        self, paper_id: str, emit: Callable[[Any], None], emit_error: OnError, outcome: Outcome
    ) -> None:
        for message in outcome.notices:
            notice(message)
        try:
            if outcome.error is not None:
                raise outcome.error
            emit(outcome.value)
        except PaperError as error:
            emit_error(self.fail(paper_id, error))
        else:
            self.tally.add()


def run_filter(
    stage: str, work: Callable[[Paper], Paper], files: Sequence[Path], output: Path | None, *, jobs: int = 1
) -> None:
    """A whole command from JSONL to JSONL."""
    with Run(stage, files) as run, open_sink(output, inputs=files) as sink:
        run.map(work, sink.write, sink.write, jobs=jobs)


def _code(record: Paper) -> str:
    return record["error"].get("code") or "unknown"


def _stdin_is_pipe() -> bool:
    try:
        mode = os.fstat(0).st_mode
    except OSError:
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)
