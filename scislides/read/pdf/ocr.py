"""Read scans, and PDFs whose fonts map to no alphabet, with the Tesseract that MuPDF contains."""

import math
import re
from pathlib import Path

import pymupdf

from scislides.errors import PaperError, notice
from scislides.read.pdf.document import MUPDF_ERRORS
from scislides.read.pdf.extract import RawPage, read_text
from scislides.read.pdf.glyphs import UNMAPPED, is_bitmap

DPI = 200
MAX_PIXELS = 12_000_000  # a poster is read at a lower resolution
MAX_OCR_PAGES = 40
MIN_CHARACTERS = 120  # a scan may carry a typed stamp or page number
MAX_UNMAPPED = 0.3
MIN_WORD_SHARE = 0.25
OUTLINED_TEXT = 200  # graphics on a page without text: its letters were turned into curves
_WORD = re.compile(r"\b(?=[A-Za-z]*[aeiouy])[A-Z]?[a-z]{2,}\b|\b[A-Z]{3,}\b|[^\W\d\x00-\u036f]{2,}")
SCAN_COVER = 0.35  # the share of a page without text that a picture of it covers, at least
SAMPLE = 1500  # characters
_COMMON = re.compile(r"(?i)\b(the|of|and|in|to|is|der|die|und|de|la|le|et|el|di)\b")
SIGNS_PER_COMMON_WORD = 200  # real prose has one in about 25


def with_ocr(document: pymupdf.Document, pages: list[RawPage]) -> list[RawPage]:
    """The pages as they are, unless most cannot be read: a few full-page pictures are only figures."""
    unreadable: list[RawPage] = []
    readable = 0
    for index, page in enumerate(pages, 1):
        text = _text(page)
        if _is_unreadable(page, text):
            unreadable.append(page)
        else:
            readable += len(text) >= MIN_CHARACTERS
        if len(unreadable) + len(pages) - index <= 2 * readable:  # whatever the other pages hold
            return pages
    numbers = {page.number for page in unreadable}
    fault = "is a scan" if _is_picture(unreadable[-1]) else "has fonts that map to no alphabet"
    if len(unreadable) > MAX_OCR_PAGES:
        remedy = "give it a text layer first, with ocrmypdf for one"
        raise PaperError(
            "too-many-pages", f"the PDF {fault}, and OCR stops at {MAX_OCR_PAGES} pages: {remedy}"
        )
    data = _language_data(fault)
    notice(f"the PDF {fault}: reading it with OCR, which takes seconds a page and makes mistakes")
    return [_recognise(document[page.number - 1], data) if page.number in numbers else page for page in pages]


def _is_picture(page: RawPage) -> bool:
    return sum(box.width * box.height for box in page.pictures) > SCAN_COVER * page.width * page.height


def _text(page: RawPage) -> str:
    return " ".join("".join(run.text for run in fragment) for fragment in page.fragments)


def _is_unreadable(page: RawPage, text: str) -> bool:
    if len(text) < MIN_CHARACTERS:
        return _is_picture(page) or len(page.graphics) > OUTLINED_TEXT
    sample = text[:SAMPLE]
    signs = len(re.sub(r"[\d .,]", "", sample))
    in_words = sum(map(len, _WORD.findall(sample)))
    if sample.count(UNMAPPED) > MAX_UNMAPPED * signs or in_words < MIN_WORD_SHARE * signs:
        return True
    # A scrambled font may spell with letters, but it spells no common word.
    suspect = is_bitmap(page.fragments[0][0].font) or sum(map(str.isupper, sample)) > signs / 2
    return suspect and len(_COMMON.findall(sample)) < signs / SIGNS_PER_COMMON_WORD


def _language_data(fault: str) -> str:
    try:
        folder = str(pymupdf.get_tessdata())
    except RuntimeError:
        folder = ""
    if not folder or not Path(folder, "eng.traineddata").is_file():
        raise PaperError(
            "needs-ocr",
            f"the PDF {fault}, and Tesseract's English data is missing: install it "
            "(Debian: tesseract-ocr-eng), or set TESSDATA_PREFIX to the folder that holds eng.traineddata",
        )
    return folder


def _recognise(page: pymupdf.Page, data: str) -> RawPage:
    dpi = min(DPI, int(72 * math.sqrt(MAX_PIXELS / page.rect.get_area())))
    try:
        found = page.get_textpage_ocr(dpi=max(dpi, 1), full=True, tessdata=data)
    except MUPDF_ERRORS as error:
        raise PaperError("needs-ocr", f"OCR failed ({error}): reinstall Tesseract's English data") from error
    recognised = read_text(page, found, [], [])
    recognised.scanned = True
    return recognised
