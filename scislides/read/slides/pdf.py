"""The pages of a deck in PDF. The largest text near the top is the title."""

from typing import Any, NamedTuple

import pymupdf

from scislides.errors import PaperError
from scislides.read.pdf.document import open_document
from scislides.read.slides.page import Page

# As shares of the page's height, from the top:
HEADER_ENDS = 0.07
TITLE_ENDS = 0.25
FOOTER_STARTS = 0.92
SAME_SIZE = 0.95


class _Line(NamedTuple):
    text: str
    size: float
    middle: float


def pdf_pages(data: bytes) -> list[Page]:
    try:
        with open_document(data, password=None) as document:
            return [_page(_lines(page), is_first=page.number == 0) for page in document.pages()]
    except PaperError as error:
        if error.code == "encrypted":  # its remedy, --password, is for papers only
            raise PaperError(error.code, "the PDF needs a password: save a copy without one") from None
        raise


def _lines(page: Any) -> list[_Line]:
    lines = []
    to_display, height = page.rotation_matrix, page.rect.height
    for block in page.get_text("dict", flags=pymupdf.TEXT_MEDIABOX_CLIP)["blocks"]:
        for line in block["lines"]:
            text = "".join(span["text"] for span in line["spans"]).replace("\ufffd", " ")
            if any(character.isalnum() for character in text):
                size = max(line["spans"], key=lambda span: len(span["text"].strip()))["size"]
                box = pymupdf.Rect(line["bbox"]) * to_display
                lines.append(_Line(text, size, (box.y0 + box.y1) / 2 / height))
    return lines


def _page(lines: list[_Line], *, is_first: bool) -> Page:
    zone = FOOTER_STARTS if is_first else TITLE_ENDS  # a title slide has its title in the middle
    candidates = [line for line in lines if line.middle < zone and not line.text.strip().isdigit()]
    largest = max((line.size for line in candidates), default=0)
    title = [line for line in candidates if line.size >= SAME_SIZE * largest]
    if len(title) > 1 and largest <= min(line.size for line in lines) / SAME_SIZE:
        title = [min(title, key=lambda line: line.middle)]  # the page has only one size
    page = Page(" ".join(line.text for line in title))
    for line in lines:
        if line not in title:
            (page.lines if HEADER_ENDS < line.middle < FOOTER_STARTS else page.margin).append(line.text)
    return page
