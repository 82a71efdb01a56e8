"""Read the authors' own slides: PDF, PPTX, Apache Tika's XML, Markdown or text."""

from pathlib import Path

from scislides.errors import PaperError
from scislides.paper import ReferenceSlide
from scislides.read import encoding, files
from scislides.read.slides.page import Page
from scislides.read.slides.repeats import count_once

_FORMATS = "export them as PDF, PPTX, Markdown or text"


def read_slides(path: Path) -> list[ReferenceSlide]:
    """The text of a deck, with animation steps, repeated slides and footers counted once."""
    path = Path(path)
    try:
        slides = count_once(_pages(files.read_file(path), path.suffix.lower()))
        if not slides:
            raise PaperError("no-text", f"they hold no text, perhaps only pictures: {_FORMATS}")
    except PaperError as error:
        raise PaperError(error.code, f"slides {path.name}: {error.message}") from None
    return slides


def _pages(data: bytes, suffix: str) -> list[Page]:
    files.check_not_empty(data)
    if files.is_pdf(data):
        from scislides.read.slides.pdf import pdf_pages

        return pdf_pages(data)
    if suffix == ".pdf":
        raise files.not_a_pdf(data)
    if data.startswith(b"PK\x03\x04") or suffix == ".pptx":
        from scislides.read.slides.powerpoint import pptx_pages

        return pptx_pages(data)
    if name := files.foreign_format(data):
        raise PaperError("unsupported", f"the file is {name}: {_FORMATS}")
    from scislides.read.slides.text import text_pages

    return text_pages(encoding.decode_text(data))
