"""Open a PDF, or say what is wrong with it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import pymupdf

from scislides.errors import PaperError

MAX_PAGES = 2000
PROBE_BYTES = 4096  # how far to look for the marks that open and close a PDF
MUPDF_ERRORS = (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase)


@contextmanager
def open_document(data: bytes, password: str | None) -> Iterator[pymupdf.Document]:
    # MuPDF reports every flaw that it repairs, and does so on stdout.
    pymupdf.TOOLS.mupdf_display_errors(False)
    pymupdf.TOOLS.mupdf_display_warnings(False)
    try:
        with pymupdf.open(stream=data, filetype="pdf") as document:
            _check(document, data, password)
            yield document
    except (RuntimeError, pymupdf.mupdf.FzErrorBase) as error:
        if re.search(r"(m|c|re)alloc|out of memory", str(error)):
            raise MemoryError(str(error)) from error
        raise _broken(data) from error
    finally:
        pymupdf.TOOLS.reset_mupdf_warnings()  # they pile up over a batch
        pymupdf.TOOLS.store_shrink(100)


def no_text() -> PaperError:
    return PaperError("no-text", "the PDF holds no text: check that it is the paper, not a figure or a form")


def _check(document: pymupdf.Document, data: bytes, password: str | None) -> None:
    if not document.is_pdf:
        raise _broken(data)
    if document.needs_pass and not document.authenticate(password or ""):
        problem = "the password is wrong" if password else "the PDF is password-protected"
        raise PaperError("encrypted", f"{problem}: give its password with --password")
    try:
        pages = document.page_count
    except MUPDF_ERRORS as error:
        raise _broken(data) from error
    # MuPDF rebuilds what it can of half a file, and a talk about half a paper would mislead.
    if pages == 0 or (document.is_repaired and _is_cut_short(data)):
        raise _broken(data)
    if pages > MAX_PAGES:
        raise PaperError(
            "too-many-pages",
            f"the PDF has {pages:,} pages and the limit is {MAX_PAGES:,}: cut out the paper that you want",
        )


def _is_cut_short(data: bytes) -> bool:
    """Whether PDF objects follow the last end mark, or there is none."""
    tail = data[max(data.rfind(b"%%EOF"), data.rfind(b"startxref"), 0) :]
    return len(tail) == len(data) or re.search(rb"\d+ \d+ obj", tail[:PROBE_BYTES]) is not None


def _broken(data: bytes) -> PaperError:
    if b"%PDF-" in data[:PROBE_BYTES] and _is_cut_short(data):
        return PaperError("truncated", "the PDF is truncated: download or copy it again")
    return PaperError("damaged", "the PDF is damaged: download or export it again")


def load_pages(document: pymupdf.Document) -> Iterator[pymupdf.Page]:
    for number in range(document.page_count):
        try:
            page = document.load_page(number)
        except ValueError as error:  # the page tree promised more than it holds
            raise PaperError(
                "damaged", f"page {number + 1} of the PDF is missing: download it again"
            ) from error
        yield page
