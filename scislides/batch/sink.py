"""Where a command's records go, and when `-o` replaces its target."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from scislides.batch.journal import Journal, Place, Recipe
from scislides.errors import ScislidesError
from scislides.output import is_device, is_same_file, is_stdout, open_output
from scislides.paper import Paper
from scislides.stream import BROKEN_LINE, encode_record


@dataclass
class Sink:
    _write: Callable[[Paper], None]
    _target: Path | None
    _in_place: bool
    journal: Journal | None = None
    only_failures: bool = False
    _is_empty: bool = True

    def write(self, record: Paper) -> None:
        failure = record.get("error")
        if self._target and failure and failure.get("code") == BROKEN_LINE:
            self._give_up(f"the input is damaged, so {self._target} was not written")  # it may be cut short
        # A paper that failed to parse has no sentences to lose.
        if self._in_place and failure and failure.get("stage") not in ("parse", "import"):
            self._give_up(
                f"{self._target} is also the input, and an error record would erase {record['id']}, "
                "so it was left as it is: mend that paper, or choose another -o"
            )
        self.only_failures = failure is not None and (self._is_empty or self.only_failures)
        self._is_empty = False
        self._write(record)

    def put(self, paper_id: str, result: Paper | Place) -> None:
        """Write a new record, or keep the one that an earlier run left at a place in the journal."""
        if isinstance(result, dict):
            self.write(result)
        elif self.journal:
            self.journal.reuse(paper_id, result)

    def _give_up(self, message: str) -> NoReturn:
        if self.journal and not self.journal.resumes:
            self.journal.discard()
        raise ScislidesError(message)


class _NothingSucceededError(Exception):
    """Leaves an atomic file's block without renaming it."""


@contextmanager
def open_sink(
    output: Path | None, recipe: Recipe | None = None, resume: bool = False, *, inputs: Sequence[Path] = ()
) -> Iterator[Sink]:
    """A file is replaced once the input is finished, unless every paper failed.

    With a recipe the run keeps a journal, and so can be resumed.
    """
    target = None if output is None or is_stdout(output) or is_device(output) else output
    in_place = target is not None and any(
        is_same_file(target, path) for path in (*inputs, Path("/dev/stdin"))
    )
    if target and recipe:
        with Journal(target, recipe, resume) as journal:
            sink = Sink(journal.write, target, in_place, journal)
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

        sink = Sink(write, target, in_place)
        yield sink
        if sink.only_failures:
            raise _NothingSucceededError
