"""Parse many files, each in a worker that may hang or die."""

import hashlib
import importlib
import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from scislides import __version__
from scislides.batch.inputs import STDIN, Input, list_inputs, read_path_list
from scislides.batch.journal import Journal, Place, Recipe
from scislides.batch.pool import Pool
from scislides.batch.run import Run
from scislides.batch.shard import Shard
from scislides.batch.sink import Sink
from scislides.batch.worker import Limits, Outcome
from scislides.errors import ScislidesError, notice
from scislides.output import is_same_file
from scislides.paper import Paper
from scislides.parse import parse, parse_bytes
from scislides.read.files import MAX_BYTES


def gather_inputs(paths: Sequence[Path], files_from: Path | None = None) -> list[Input]:
    """What the user named, else stdin."""
    if files_from is not None:
        paths = [*paths, *read_path_list(files_from)]
    elif not paths and sys.stdin.isatty():
        raise ScislidesError("no input: name a paper or a folder, or pipe a paper in; see --help")
    elif not paths:
        paths = [STDIN]
    if not (inputs := list_inputs(paths)):
        raise ScislidesError("no input: found no PDF, XML, Markdown or text file; check the folder or list")
    return inputs


def parse_recipe(shard: Shard) -> Recipe:
    def fingerprint(paper: Paper) -> str:
        return _fingerprint(paper["id"], paper["source"].get("path"))

    return Recipe("parse", fingerprint, str(shard), {"version": __version__})


def protect_inputs(inputs: Sequence[Input], *outputs: Path | None) -> None:
    for output in outputs:
        if output and output.is_file() and any(is_same_file(output, item.path) for item in inputs):
            raise ScislidesError(
                f"{output} is one of the papers, and would be overwritten: choose another name"
            )


def parser_for(
    inputs: Sequence[Input], password: str | None, layout_view: Path | None = None
) -> Callable[[Input], Paper]:
    """A function for the workers. Whatever they share is loaded here, once, before they fork."""
    piped = sys.stdin.buffer.read(MAX_BYTES + 1) if any(item.path == STDIN for item in inputs) else b""
    if any(item.path.suffix.lower() == ".pdf" for item in inputs):
        importlib.import_module("scislides.read.pdf")

    def parse_input(item: Input) -> Paper:
        if item.path == STDIN:
            paper = parse_bytes(piped, paper_id=item.paper_id, password=password)
        else:
            paper = parse(item.path, paper_id=item.paper_id, password=password)
        if layout_view and paper["stages"]["parse"]["options"]["format"] != "pdf":
            notice(f"{item.paper_id} is not a PDF, so there is no layout to draw")
        elif layout_view:
            from scislides.read.pdf import write_layout_view

            write_layout_view(piped or item.path.read_bytes(), layout_view, password=password)
        return paper

    return parse_input


def parse_all(
    run: Run, inputs: Sequence[Input], work: Callable[[Input], Paper], sink: Sink, jobs: int, limits: Limits
) -> None:
    if sink.journal:
        sink.journal.check_covered(item.paper_id for item in inputs)
    with Pool(work, jobs, limits) as pool:
        for item in inputs:
            deliver = partial(run.settle, item.paper_id, partial(sink.put, item.paper_id), sink.write)
            if sink.journal and (place := _finished(sink.journal, item)):
                pool.skip(Outcome(place), deliver)
            else:
                pool.submit(item, deliver)
        pool.drain()


def _finished(journal: Journal, item: Input) -> Place | None:
    """The earlier record of this file, unless the file has changed. One that has gone keeps its record."""
    place = journal.find(_fingerprint(item.paper_id, os.path.realpath(item.path)))
    if place is None:
        return None
    with suppress(OSError):
        if item.path.is_file():
            with item.path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            return place if digest == json.loads(place.read())["source"]["sha256"] else None
    return place


def _fingerprint(paper_id: str, path: str | None) -> str:
    return f"{paper_id}\0{path}"
