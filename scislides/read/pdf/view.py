"""Draw on each page what the passes made of it."""

import pymupdf

from scislides.read.pdf.analysis import Analysis
from scislides.read.pdf.layout import Box, Kind, Page

Colour = tuple[float, float, float]
_GREY, _RED, _MAGENTA = (0.5, 0.5, 0.5), (0.9, 0.0, 0.0), (0.8, 0.0, 0.8)
_COLOURS: dict[Kind, Colour] = {
    Kind.TEXT: (0.0, 0.6, 0.0),
    Kind.ABSTRACT: (0.0, 0.6, 0.6),
    Kind.TITLE: _RED,
    Kind.AUTHORS: _RED,
    Kind.HEADING: _RED,
    Kind.CAPTION: (0.0, 0.2, 1.0),
    Kind.EQUATION: (1.0, 0.55, 0.0),
}
LABEL_SIZE = 6


def draw_analysis(document: pymupdf.Document, analysis: Analysis) -> None:
    shapes = [page.new_shape() for page in document.pages()]
    for index, block in enumerate(analysis.flow):
        label = f"{block.kind} {index}" if block.kind == Kind.TEXT else str(block.kind)
        if block.heading:
            label += f" level {block.heading.level}"
        if block.kind == Kind.FLOAT:
            label = ""
        _outline(
            shapes[block.page - 1],
            analysis.pages[block.page - 1],
            block.box,
            label,
            _COLOURS.get(block.kind, _GREY),
            0.6,
        )
    for page, shape in zip(analysis.pages, shapes, strict=True):
        for item in page.floats:
            if item.box:
                _outline(shape, page, item.box, item.label, _MAGENTA, 1.4)
        shape.commit()


def _outline(shape: pymupdf.Shape, page: Page, box: Box, label: str, colour: Colour, width: float) -> None:
    shown = pymupdf.Rect(page.displayed(box))
    shape.draw_rect(shown * shape.page.derotation_matrix)
    shape.finish(color=colour, width=width)
    corner = pymupdf.Point(shown.x0, shown.y0 - 1) * shape.page.derotation_matrix
    shape.insert_text(corner, label, fontsize=LABEL_SIZE, color=colour, rotate=shape.page.rotation)
