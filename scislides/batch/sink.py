"""Where a command's records go, and when `-o` replaces its target."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scislides.batch.journal import Journal, Place, Recipe
from scislides.errors import ScislidesError
from scislides.output import is_device, is_stdout, open_output
from scislides.paper import Paper
from scislides.stream import BROKEN_LINE, encode_record


class Sink:
    def __init__(self, write: Callable[[Paper], None], target: Path | None, journal: Journal | None = None):
        self._write = write
        self._target = target
        self.journal = journal
        self.only_failures = False
        self._is_empty = True

    def write(self, record: Paper) -> None:
        failure = record.get("error")
        if self._target and failure and failure.get("code") == BROKEN_LINE:
            if self.journal and not self.journal.resumes:
                self.journal.discard()
            # The input may be cut short, or be the target itself, whose line an error record would erase.
            raise ScislidesError(f"the input is damaged, so {self._target} was not written")
        self.only_failures = failure is not None and (self._is_empty or self.only_failures)
        self._is_empty = False
        self._write(record)

    def put(self, paper_id: str, result: Paper | Place) -> None:
        """Write a new record, or keep the one that an earlier run left at a place in the journal."""
        if isinstance(result, dict):
            self.write(result)
        elif self.journal:
            self.journal.reuse(paper_id, result)


class _NothingSucceededError(Exception):
    """Leaves an atomic file's block without renaming it."""


@contextmanager
def open_sink(output: Path | None, recipe: Recipe | None = None, resume: bool = False) -> Iterator[Sink]:
    """A file is replaced once the input is finished, unless every paper failed.

    With a recipe the run keeps a journal, and so can be resumed.
    """
    target = None if output is None or is_stdout(output) or is_device(output) else output
    if target and recipe:
        with Journal(target, recipe, resume) as journal:
            sink = Sink(journal.write, target, journal)
            yield sink
            if sink.only_failures and not resume:
                journal.discard()
            else:
                journal.commit()
        return
    with suppress(_NothingSucceededError), open_output(output) as file:

        def write(record: Paper) -> None:
            file.write(encode_record(record))
            file.flush()

        sink = Sink(write, target)
        yield sink
        if sink.only_failures:
            raise _NothingSucceededError
