"""Write to stdout, or to a file that appears whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def atomic_file(target: Path) -> Iterator[BinaryIO]:
    """Write beside `target` and rename on success, so that Make never sees half a file."""
    if target.exists() and not target.is_file():  # /dev/null or a named pipe must not be replaced
        with target.open("wb") as device:
            yield device
        return
    real = Path(os.path.realpath(target))  # write through a symbolic link
    draft = real.with_name(f".{real.name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(target)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def open_output(target: Path | None) -> Iterator[BinaryIO]:
    if target is None or str(target) in ("-", "/dev/stdout"):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with atomic_file(target) as file:
            yield file
