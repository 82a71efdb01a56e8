"""Shrink a figure's box to its ink. A picture's blank margin cannot be seen without drawing it."""

import pymupdf

from scislides.read.pdf.document import MUPDF_ERRORS
from scislides.read.pdf.layout import Box, Page

PIXELS = 200  # along the longer side; enough to place an edge within two points
PAPER = 250  # lighter grey than this is blank
_IS_INK = bytes(shade < PAPER for shade in range(256))


def trim_figures(document: pymupdf.Document, pages: list[Page]) -> None:
    for page in pages:
        for item in page.floats:
            if item.box and (item.has_margin or page.scanned or _has_picture_at_edge(item.box, page)):
                item.box = _inked(document[page.number - 1], page, item.box)
            elif item.plate:
                sheet, box = item.plate
                item.plate = sheet, _inked(document[sheet.number - 1], sheet, box)


def _has_picture_at_edge(box: Box, page: Page) -> bool:
    inner = Box(box.x0 + 2, box.y0 + 2, box.x1 - 2, box.y1 - 2)
    return any(picture.meets(inner) and not inner.holds(picture, 0) for picture in page.pictures)


def _inked(source: pymupdf.Page, page: Page, box: Box) -> Box:
    shown = Box(*page.displayed(box))
    if min(shown.width, shown.height) < 1:
        return box
    zoom = PIXELS / max(shown.width, shown.height)
    try:
        image = source.get_pixmap(
            matrix=pymupdf.Matrix(zoom, zoom), clip=tuple(shown), colorspace=pymupdf.csGRAY, annots=False
        )
    except MUPDF_ERRORS:
        return box
    ink = image.samples.translate(_IS_INK)
    rows = [ink[start : start + image.width] for start in range(0, len(ink), image.stride)]
    inked = [index for index, row in enumerate(rows) if 1 in row]
    if not inked:
        return box
    left, right = min(rows[i].find(1) for i in inked), max(rows[i].rfind(1) for i in inked)
    found = Box(
        max((image.x + left - 1) / zoom, shown.x0),
        max((image.y + inked[0] - 1) / zoom, shown.y0),
        min((image.x + right + 2) / zoom, shown.x1),
        min((image.y + inked[-1] + 2) / zoom, shown.y1),
    )
    return found.turned(page.turn, source.rect.width, source.rect.height)
