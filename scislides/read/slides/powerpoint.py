"""The pages of a PowerPoint deck. Hidden slides and speaker notes are left out."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from pptx import Presentation
from pptx.exc import PythonPptxError
from pptx.oxml import parse_xml

from scislides.errors import PaperError
from scislides.read.files import check_size
from scislides.read.slides.page import Page

_TITLES = ("title", "ctrTitle")
_MARGINS = ("ftr", "hdr", "dt", "sldNum")
# lxml's errors are SyntaxErrors.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, SyntaxError, PythonPptxError)


def pptx_pages(data: bytes) -> list[Page]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()))
        slides = Presentation(io.BytesIO(data)).slides
        return [_page(slide) for slide in slides if slide.element.get("show") not in ("0", "false")]
    except _DAMAGE:
        raise PaperError(
            "unsupported", "the file is not a PowerPoint deck, or is damaged: export it as PPTX or PDF"
        ) from None


def _page(slide: Any) -> Page:
    """Walks the XML, because python-pptx's shapes omit SmartArt and any text box with an equation."""
    page = Page()
    for shape in slide.element.iter("{*}sp", "{*}graphicFrame"):
        if next(shape.iterancestors("{*}Fallback"), None) is not None:
            continue  # a picture of the shape before it, for older programs
        placeholder = shape.find("./*/{*}nvPr/{*}ph")
        role = None if placeholder is None else placeholder.get("type")
        lines = list(_lines(shape, slide))
        if role in _TITLES and not page.title:
            page.title = " ".join(lines)
        else:
            (page.margin if role in _MARGINS else page.lines).extend(lines)
    if not page.title and page.lines:
        page.title = page.lines.pop(0)
    return page


def _lines(shape: Any, slide: Any) -> Iterator[str]:
    if rows := list(shape.iter("{*}tr")):
        yield from (" ".join(_paragraphs(row)) for row in rows)
    elif (smart_art := shape.find(".//{*}relIds")) is not None:
        part = next(value for name, value in smart_art.items() if name.endswith("}dm"))
        yield from _paragraphs(parse_xml(slide.part.related_part(part).blob))
    else:
        yield from _paragraphs(shape)


def _paragraphs(element: Any) -> Iterator[str]:
    for paragraph in element.iter("{*}p"):
        runs = paragraph.iter("{*}t", "{*}br")
        text = "".join(" " if run.tag.endswith("}br") else run.text or "" for run in runs)
        if text.strip():
            yield text
