"""Turn a paper into a record: tell its format from its content and hand it to that format's reader."""

import hashlib
import re
from pathlib import Path

from scislides.cache import cache_folder
from scislides.errors import PaperError, notice
from scislides.output import atomic_file
from scislides.paper import SCHEMA, Paper, Source, note_stage
from scislides.read import files
from scislides.text.language import notice_language

_FORMATS = "give the paper as PDF, GROBID TEI, Markdown or text"
_NOT_A_PAPER = {
    r"(?:\s|%.*\n)*+\\documentclass": "this is LaTeX source: compile it and give the PDF",
    r'[\s\[]*+\{\s*"': f"this is JSON, perhaps records that are parsed already: {_FORMATS}",
}


def parse(path: Path, *, paper_id: str | None = None, password: str | None = None) -> Paper:
    """The record of a PDF, GROBID TEI, Markdown or text file. Its id defaults to the file's stem."""
    path = Path(path)
    data = files.read_file(path)
    files.check_not_empty(data)
    if path.suffix.lower() == ".pdf" and not files.is_pdf(data):
        raise files.not_a_pdf(data)
    real = path.resolve()
    return _record(data, paper_id or path.stem, password, real if real.is_file() else None)


def parse_bytes(data: bytes, *, paper_id: str, password: str | None = None) -> Paper:
    """The same for a paper that has no file. A PDF is kept in the cache folder, for cropping figures."""
    files.check_size(len(data))
    files.check_not_empty(data)
    return _record(data, paper_id, password, None)


def _record(data: bytes, paper_id: str, password: str | None, path: Path | None) -> Paper:
    input_format, content = _read(data, password)
    if not content.get("sentences"):
        raise PaperError("no-text", f"the file holds no sentences: {_FORMATS}")
    notice_language(content.get("language") or "en")
    source: Source = {"sha256": hashlib.sha256(data).hexdigest()}
    if path is None and input_format == "pdf":
        path = _keep_in_cache(data, source["sha256"])
    if path is not None:
        source = {"path": str(path), **source}
    paper: Paper = {"schema": SCHEMA, "id": paper_id, "source": source, **content}
    note_stage(paper, "parse", {"format": input_format})
    return paper


def _read(data: bytes, password: str | None) -> tuple[str, Paper]:
    """The format's name and what its reader finds. Each reader is imported only when it is needed."""
    if files.is_pdf(data):
        from scislides.read.pdf import read_pdf

        return "pdf", read_pdf(data, password=password)
    if name := files.foreign_format(data):
        raise PaperError("unsupported", f"the file is {name}: {_FORMATS}")
    return _read_text(data)


def _read_text(data: bytes) -> tuple[str, Paper]:
    from scislides.read import encoding, markdown, markup, plain, tei

    text = encoding.decode_text(data).replace("\f", "\n")
    if files.is_web_page(text):
        raise files.web_page_error()
    if encoding.is_xml(text):
        root = encoding.parse_xml(text)
        if root.tag != "TEI":
            raise PaperError("unsupported", f"the file is XML but not TEI: {_FORMATS}")
        return "tei", tei.read_tei(root)
    for opening, message in _NOT_A_PAPER.items():
        if re.match(opening, text):
            raise PaperError("unsupported", message)
    if markup.is_markdown(text):
        return "markdown", markdown.read_markdown(text)
    return "text", plain.read_plain(text)


def _keep_in_cache(data: bytes, sha256: str) -> Path | None:
    try:
        target = cache_folder() / "pdfs" / f"{sha256}.pdf"
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # the paper may be unpublished
        with atomic_file(target) as file:
            file.write(data)
    except (OSError, RuntimeError) as error:  # RuntimeError: the user has no home folder
        notice(f"cannot keep the PDF for its figures ({error}): name the file, or set XDG_CACHE_HOME")
        return None
    return target
