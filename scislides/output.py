"""Write to stdout, or to a file that appears whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def is_stdout(target: Path | None) -> bool:
    return target is None or str(target) in ("-", "/dev/stdout")


def is_device(target: Path) -> bool:
    """Such as /dev/null or a named pipe, which must be written to and not replaced."""
    return target.exists() and not target.is_file()


def is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError, ValueError):
        return one.samefile(other)
    return False


@contextmanager
def naming(path: Path, instead_of: Path | None = None) -> Iterator[None]:
    """Make an OSError that names no file, or names a draft, name `path`."""
    try:
        yield
    except OSError as error:
        if error.filename in (None, str(instead_of)):
            error.filename = str(path)
        raise


@contextmanager
def atomic_file(target: Path) -> Iterator[BinaryIO]:
    """Write beside `target` and rename on success, so that Make never sees half a file."""
    if is_device(target):
        with naming(target), target.open("wb") as device:
            yield device
        return
    real = Path(os.path.realpath(target))  # write through a symbolic link
    draft = real.with_name(f".{real.name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        with naming(target, instead_of=draft):
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def open_output(target: Path | None) -> Iterator[BinaryIO]:
    if target is None or is_stdout(target):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with atomic_file(target) as file:
            yield file
