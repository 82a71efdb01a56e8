"""Turn the paths, folders and lists that a user names into papers with unique ids."""

import codecs
import os
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from scislides.errors import notice

PAPER_SUFFIXES = (".pdf", ".xml", ".tei", ".md", ".markdown", ".txt")
STDIN = Path("-")


class Input(NamedTuple):
    paper_id: str
    path: Path


def list_inputs(paths: Sequence[Path]) -> list[Input]:
    """Folders give their papers in sorted order. A missing file stays, to become an error record."""
    files = [file for path in paths for file in (_walk(path) if _is_folder(path) else [path])]
    return list(map(Input, _unique_ids(files), files))


def read_path_list(source: Path) -> list[Path]:
    """Paths separated by NULs if there are any, else one a line."""
    data = sys.stdin.buffer.read() if source == STDIN else source.read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\0" in data:
        return [Path(os.fsdecode(name)) for name in data.split(b"\0") if name.strip()]
    return [_as_typed(os.fsdecode(line)) for line in data.splitlines() if line.strip()]


def _as_typed(line: str) -> Path:
    """Editors and spreadsheets add spaces and quotes, though a real name may have them too."""
    return Path(line if os.path.lexists(line) else line.strip().strip('"'))


def _is_folder(path: Path) -> bool:
    return path != STDIN and os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on a name too long)


def _walk(folder: Path) -> Iterator[Path]:
    def skip(error: OSError) -> None:
        notice(f"skipped {error.filename}: {error.strerror}; check its permissions")

    for parent, folders, names in os.walk(folder, onerror=skip):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if name.lower().endswith(PAPER_SUFFIXES) and not name.startswith("."):
                yield Path(parent, name)


def _unique_ids(files: list[Path]) -> list[str]:
    """Each file's stem; where stems collide, the folders that differ go before it, or a number after."""
    stems = ["stdin" if file == STDIN else file.stem or "paper" for file in files]
    parents = [os.path.normpath(file.absolute().parent) for file in files]
    homes: dict[str, set[str]] = defaultdict(set)
    for stem, parent in zip(stems, parents, strict=True):
        homes[stem].add(parent)
    shared = {stem: os.path.commonpath(list(places)) for stem, places in homes.items()}
    wanted = [
        "-".join((*Path(parent).relative_to(shared[stem]).parts, stem))
        for stem, parent in zip(stems, parents, strict=True)
    ]
    return _number_repeats(wanted)


def _number_repeats(wanted: list[str]) -> list[str]:
    reserved = set(wanted)
    numbers: dict[str, Iterator[int]] = {}
    ids = []
    for name in wanted:
        if name in numbers:
            ids.append(next(free for n in numbers[name] if (free := f"{name}-{n}") not in reserved))
            reserved.add(ids[-1])
        else:
            numbers[name] = count(2)
            ids.append(name)
    return ids
