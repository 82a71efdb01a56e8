"""`-o FILE` that survives a kill: records gather in FILE.partial, and `--resume` carries on from them."""

import errno
import fcntl
import json
import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Self

from scislides.errors import ScislidesError, notice
from scislides.output import atomic_file, naming
from scislides.paper import Paper, StageNote
from scislides.stream import encode_record

_START_AFRESH = "repeat the first command, or drop --resume to start afresh"


@dataclass(frozen=True)
class Recipe:
    """What makes an earlier record good for this run."""

    stage: str
    fingerprint: Callable[[Paper], str]  # equal for an input and for the record made from it
    shard: str
    note: StageNote  # what the stage writes under `stages`; only the keys given are compared


class Place(NamedTuple):
    file: BinaryIO
    offset: int
    length: int

    def read(self) -> bytes:
        return os.pread(self.file.fileno(), self.length, self.offset)


class Journal:
    """The journal is only ever appended to, so a kill can tear its last line and nothing else."""

    def __init__(self, target: Path, recipe: Recipe, resume: bool) -> None:
        self._target = Path(os.path.realpath(target))
        self._path = journal_path(self._target)
        self._settings_path = self._path.with_name(f"{self._path.name}.settings")
        self._recipe = recipe
        self.resumes = resume
        self._finished: dict[str, Place] = {}
        self._earlier_ids: set[str] = set()
        self._ids: set[str] = set()
        self._order: list[Place] = []
        self._size = 0
        self._open_files: list[BinaryIO] = []

    def __enter__(self) -> Self:
        with naming(self._target, instead_of=self._path):
            self._file = self._path.open("a+b", buffering=0)
        self._open_files.append(self._file)
        self._lock()
        try:
            if self.resumes:
                self._recover()
            self._file.truncate(self._size)
            if not self._size:
                with naming(self._target):
                    self._settings_path.write_text(self._recipe.shard)
        except BaseException:
            self._close()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        if self._size and self._order:
            notice(f"the finished papers are in {self._path}: add --resume to carry on from them")
        self._close()

    def knows(self, paper_id: str) -> bool:
        return paper_id in self._earlier_ids

    def find(self, fingerprint: str) -> Place | None:
        return self._finished.get(fingerprint)

    def reuse(self, paper_id: str, place: Place) -> None:
        self._ids.add(paper_id)
        self._order.append(place)

    def write(self, record: Paper) -> None:
        line = encode_record(record)
        with naming(self._path):
            written = 0
            while written < len(line):  # a filling disk takes part of a line before it refuses
                written += self._file.write(line[written:])
        self.reuse(record["id"], Place(self._file, self._size, len(line)))
        self._size += len(line)

    def check_covered(self, paper_ids: Iterable[str]) -> None:
        """Refuse to drop finished papers that this run's input lacks."""
        if missing := self._earlier_ids.difference(paper_ids):
            raise ScislidesError(
                f"cannot resume {self._target}: the input or --shard has changed, and {len(missing)} "
                f"finished papers, such as {min(missing)}, are no longer in it; {_START_AFRESH}"
            )

    def commit(self) -> None:
        self.check_covered(self._ids)
        if not self._earlier_ids and sum(place.length for place in self._order) == self._size:
            with naming(self._path):
                os.fsync(self._file.fileno())
            if self._target.exists():
                shutil.copymode(self._target, self._path)
            self._path.replace(self._target)
        else:
            with atomic_file(self._target) as output:
                output.writelines(place.read() for place in self._order)
        self.discard()

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)
        self._settings_path.unlink(missing_ok=True)
        self._size = 0

    def _close(self) -> None:
        if os.fstat(self._file.fileno()).st_size == 0:
            self.discard()
        for file in self._open_files:
            file.close()

    def _lock(self) -> None:
        try:
            fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if error.errno in (errno.EACCES, errno.EAGAIN):  # some cluster file systems have no locks
                self._file.close()
                raise ScislidesError(
                    f"another run is writing {self._target}: wait for it, or give each run its own -o"
                ) from error

    def _recover(self) -> None:
        if self._target.exists():
            self._open_files.append(self._target.open("rb"))
            self._index(self._open_files[-1], self._target)
        # Closing any handle on the journal would release the lock, so this one stays open.
        self._open_files.append(self._path.open("rb"))
        self._size = self._index(self._open_files[-1], self._path)
        with suppress(FileNotFoundError):
            shard = self._settings_path.read_text()
            if self._size and shard != self._recipe.shard:
                raise self._changed("--shard", shard, self._recipe.shard)

    def _index(self, file: BinaryIO, path: Path) -> int:
        """Note where each finished record is, and return the length without a torn last line."""
        offset = 0
        for number, line in enumerate(file, 1):
            if not line.endswith(b"\n") and line.startswith(b"{"):
                break
            try:
                if line.strip():
                    self._remember(json.loads(line), Place(file, offset, len(line)))
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                raise ScislidesError(
                    f"cannot resume: {path}, line {number} is not a record of ss-{self._recipe.stage}; "
                    "remove the line, or drop --resume to start afresh"
                ) from error
            offset += len(line)
        return offset

    def _remember(self, record: Paper, place: Place) -> None:
        if "error" in record:
            return
        note: dict[str, Any] = dict(record["stages"][self._recipe.stage])
        for key, value in self._recipe.note.items():
            if note.get(key) != value:
                raise self._changed(key, note.get(key), value)
        self._earlier_ids.add(record["id"])
        self._finished[self._recipe.fingerprint(record)] = place

    def _changed(self, setting: str, before: object, now: object) -> ScislidesError:
        return ScislidesError(
            f"cannot resume {self._target} with changed settings ({setting} was {before}, and is {now}): "
            f"{_START_AFRESH}"
        )


def journal_path(target: Path) -> Path:
    return target.with_name(f"{target.name}.partial")
