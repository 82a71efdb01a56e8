"""Read scans, and PDFs whose fonts map to no alphabet, with the Tesseract that MuPDF contains."""

import re
from pathlib import Path

import pymupdf

from scislides.errors import PaperError, notice
from scislides.read.pdf.document import MUPDF_ERRORS
from scislides.read.pdf.extract import RawPage, read_text
from scislides.read.pdf.glyphs import UNMAPPED

DPI = 200
MAX_PIXELS = 12_000_000  # a poster is read at a lower resolution
MAX_OCR_PAGES = 40
MIN_CHARACTERS = 120  # a scan may carry a typed stamp or page number
MAX_UNMAPPED = 0.3
MIN_WORD_SHARE = 0.25
OUTLINED_TEXT = 200  # graphics on a page without text: its letters were turned into curves
_WORD = re.compile(r"\b(?=[A-Za-z]*[aeiouy])[A-Z]?[a-z]{2,}\b|\b[A-Z]{3,}\b|[^\W\d\x00-\u036f]{2,}")


def with_ocr(document: pymupdf.Document, pages: list[RawPage]) -> list[RawPage]:
    """The pages as they are if most can be read; otherwise with the unreadable ones recognised."""
    unreadable = [page for page in pages if _is_unreadable(page)]
    readable = sum(len(_text(page)) >= MIN_CHARACTERS for page in pages) - sum(
        len(_text(page)) >= MIN_CHARACTERS for page in unreadable
    )
    if len(unreadable) <= readable or not unreadable:
        return pages
    fault = "is a scan" if unreadable[0].scanned else "has fonts that map to no alphabet"
    data = _language_data(fault)
    notice(f"the PDF {fault}: reading it with OCR, which takes seconds a page and makes mistakes")
    if len(unreadable) > MAX_OCR_PAGES:
        raise PaperError(
            "too-many-pages",
            f"the PDF {fault}, and OCR is limited to {MAX_OCR_PAGES} pages: give it a text layer with ocrmypdf",
        )
    recognised = {page.number: _recognise(document[page.number - 1], page, data) for page in unreadable}
    return [recognised.get(page.number, page) for page in pages]


def _text(page: RawPage) -> str:
    return " ".join("".join(run.text for run in fragment) for fragment in page.fragments)


def _is_unreadable(page: RawPage) -> bool:
    text = _text(page)
    if len(text) < MIN_CHARACTERS:
        return page.scanned or len(page.graphics) > OUTLINED_TEXT
    sample = "".join(text.split(" ")) if len(text) < 1500 else text[:1500].replace(" ", "")
    in_words = sum(map(len, _WORD.findall(text[:1500])))
    digits = sum(map(str.isdigit, sample))
    return sample.count(UNMAPPED) > MAX_UNMAPPED * len(sample) or in_words < MIN_WORD_SHARE * (
        len(sample) - digits
    )


def _language_data(fault: str) -> str:
    try:
        folder = str(pymupdf.get_tessdata())
    except RuntimeError:
        folder = ""
    if not folder or not Path(folder, "eng.traineddata").is_file():
        raise PaperError(
            "needs-ocr",
            f"the PDF {fault}, and Tesseract's English data is missing: install it (Debian: tesseract-ocr-eng), "
            "or set TESSDATA_PREFIX to the folder that holds eng.traineddata",
        )
    return folder


def _recognise(page: pymupdf.Page, raw: RawPage, data: str) -> RawPage:
    try:
        found = page.get_textpage_ocr(flags=0, dpi=DPI, full=True, tessdata=data)
    except MUPDF_ERRORS as error:
        raise PaperError("needs-ocr", f"OCR failed ({error}): reinstall Tesseract's English data") from error
    recognised = read_text(page, found, [], [])
    recognised.scanned = True
    return recognised
