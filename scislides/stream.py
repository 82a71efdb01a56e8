"""Read and write JSONL: one paper a line."""

import codecs
import io
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from scislides.errors import PaperError, ScislidesError
from scislides.paper import SCHEMA, Paper
from scislides.validate import validate

MAX_LINE_CHARACTERS = 256_000_000  # a 2,000-page book takes about 20 million
MAX_BROKEN_RUN = 10  # this many broken lines in a row are another format, not damage
BROKEN_LINE = "bad-json"

# Called with a file descriptor before each read; it returns once the read will not block.
Wait = Callable[[int], None]

_LINE_SEPARATORS = re.compile("[\x85\u2028\u2029]")
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Rejected:
    """A line that is not a usable record."""

    paper_id: str
    error: PaperError


def encode_record(record: Mapping[str, object]) -> bytes:
    line = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    # Some line readers split at these, so they are written as escapes, as are lone surrogates.
    line = _LINE_SEPARATORS.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
    return line.encode("utf-8", "backslashreplace") + b"\n"


def read_records(files: Sequence[Path], wait: Wait | None = None) -> Iterator[Paper | Rejected]:
    """The records of `files`, else of stdin, each as soon as its line has arrived."""
    positions = count(1)
    for path in files or [Path("-")]:
        name = "stdin" if str(path) == "-" else str(path)
        broken_run = 0
        for number, line in _lines(path, name, wait):
            record = _decode(line, f"{name}, line {number}", f"paper-{next(positions)}")
            is_broken = isinstance(record, Rejected) and record.error.code == BROKEN_LINE
            broken_run = broken_run + 1 if is_broken else 0
            if broken_run == MAX_BROKEN_RUN:
                raise ScislidesError(f"{name} is not JSONL: a paper goes through ss-parse first")
            yield record


class _WaitingFile(io.FileIO):
    """A file that lets its reader do other work until there is something to read."""

    wait: Wait | None = None

    def readinto(self, buffer: Any) -> int:
        if self.wait:
            self.wait(self.fileno())
        return super().readinto(buffer) or 0


def _lines(path: Path, name: str, wait: Wait | None) -> Iterator[tuple[int, str]]:
    raw = _WaitingFile(os.dup(0) if str(path) == "-" else path)
    raw.wait = wait
    with io.BufferedReader(raw, 1 << 16) as file:
        head = file.peek(5)
        if head.startswith(b"%PDF-"):
            raise ScislidesError(f"{name} is a PDF, not JSONL: pipe it through ss-parse first")
        # Windows PowerShell redirects to UTF-16.
        if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            text = io.TextIOWrapper(file, "utf-16", "replace")
        else:
            text = io.TextIOWrapper(file, "utf-8", "surrogateescape")
        for number, whole in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS), ""), 1):
            if len(whole) == MAX_LINE_CHARACTERS:
                raise ScislidesError(
                    f"{name}, line {number} is over {MAX_LINE_CHARACTERS:,} characters: give one paper a line"
                )
            line = whole.lstrip("\ufeff").strip().rstrip("\x1a")  # `cat` leaves BOMs inside a stream
            if number == 1 and line in ("{", "["):
                remedy = "jq -c ." if line == "{" else "jq -c '.[]'"
                raise ScislidesError(f"{name}, line 1: this is indented JSON, not JSONL: use {remedy}")
            if line:
                yield number, line


def _decode(line: str, place: str, fallback_id: str) -> Paper | Rejected:
    try:
        record = _json_object(line)
    except ValueError as fault:
        message = f"{place} is {fault}: mend or remove it; each line holds one whole paper"
        return Rejected(fallback_id, PaperError(BROKEN_LINE, message))
    record = {"schema": SCHEMA, "id": None, **record}
    if record["id"] in (None, ""):
        record["id"] = fallback_id
    elif isinstance(record["id"], int):
        record["id"] = str(record["id"])
    if record.get("error", ...) is None:  # tables saved as JSONL give every row every column
        del record["error"]
    try:
        return validate(record)
    except PaperError as error:
        paper_id = record["id"] if isinstance(record["id"], str) else fallback_id
        return Rejected(paper_id, PaperError(error.code, f"{place}: {error}"))


def _json_object(line: str) -> dict[str, Any]:
    import jsonlines

    if _UNDECODED.search(line):
        raise ValueError("not UTF-8")
    try:
        record = jsonlines.Reader([line], loads=json.loads).read(allow_none=True)
    except jsonlines.InvalidLineError as error:
        cause = error.__cause__
        detail = f" ({cause.msg}, column {cause.colno})" if isinstance(cause, json.JSONDecodeError) else ""
        raise ValueError(f"not valid JSON{detail}") from error
    except RecursionError as error:
        raise ValueError("nested too deeply") from error
    if not isinstance(record, dict):
        raise ValueError("not a JSON object")
    return record
