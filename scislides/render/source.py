"""Find the PDF that a record was parsed from."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from scislides.paper import Paper

if TYPE_CHECKING:
    import pymupdf


class NoFigures(Exception):
    """Why the figures cannot be cropped, and what to do about it. The deck is made without them."""


@contextmanager
def open_source(paper: Paper, pdf_dir: Path | None, password: str | None) -> Iterator["pymupdf.Document"]:
    import pymupdf

    path = _find(paper, pdf_dir)
    pymupdf.TOOLS.mupdf_display_errors(False)  # they would go to stdout
    try:
        # From bytes, since MuPDF cannot open a name that is not UTF-8.
        document = pymupdf.open(stream=path.read_bytes(), filetype="pdf")
    except RuntimeError as error:
        raise NoFigures(f"{path} cannot be read as a PDF: name the PDF's folder with --pdf-dir") from error
    try:
        if document.needs_pass and not document.authenticate(password or ""):
            raise NoFigures(f"{path} is encrypted: give its password with --password")
        yield document
    finally:
        document.close()
        # MuPDF would keep this paper's decoded images and its warnings for the rest of a batch.
        pymupdf.TOOLS.store_shrink(100)
        pymupdf.TOOLS.reset_mupdf_warnings()


def _find(paper: Paper, pdf_dir: Path | None) -> Path:
    source = paper.get("source") or {}
    recorded, expected = source.get("path") or "", source.get("sha256")
    changed = None
    for path in _places(recorded, paper.get("id") or "", pdf_dir):
        found = digest(path)
        if found is not None and expected in (None, found):
            return path
        changed = changed or (path if found else None)
    if changed:
        raise NoFigures(f"{changed} has changed since it was parsed: parse it again, or use --pdf-dir")
    if not recorded:
        raise NoFigures("the record names no PDF: name its folder with --pdf-dir")
    if pdf_dir is not None:
        raise NoFigures(f"{recorded} has moved and is not in {pdf_dir}: check --pdf-dir")
    raise NoFigures(f"{recorded} has moved or cannot be read: name its folder with --pdf-dir")


def _places(recorded: str, paper_id: str, pdf_dir: Path | None) -> Iterator[Path]:
    """The recorded path, then its ever longer tails under `pdf_dir`, so that a whole tree may move."""
    yield Path(recorded)
    if pdf_dir is not None:
        parts = [part for part in PurePath(recorded).parts if part not in ("/", "..")]
        yield from (pdf_dir.joinpath(*parts[-count:]) for count in range(1, len(parts) + 1))
        yield pdf_dir / PurePath(f"{paper_id}.pdf").name


def digest(path: Path) -> str | None:
    try:
        if not path.is_file():  # reading a device or a pipe might never end
            return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (OSError, ValueError):
        return None
