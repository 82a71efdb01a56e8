"""The boxes of a page's pictures and paths, which MuPDF's text device notes as it goes."""

from collections import defaultdict

import pymupdf

from scislides.read.pdf.layout import Box, union

_TEXT_BLOCK, _IMAGE_BLOCK = 0, 1
MANY_GRAPHICS = 400  # a scatter plot has thousands, and they are merged cell by cell
GRID_CELL = 12
LOOSE_CURVE = 18.0  # points; a smaller curve's box cannot be far out
MAX_MEASURED = 3000  # paths; listing them exactly takes too long on a denser page


def page_graphics(page: pymupdf.Page, found: pymupdf.TextPage) -> tuple[list[Box], list[Box]]:
    """The paths that leave ink, and the pictures."""
    paths: list[Box] = []
    curves: list[Box] = []
    pictures: list[Box] = []
    for x0, y0, x1, y1, description, _, kind in found.extractBLOCKS():
        if kind == _TEXT_BLOCK or x1 < x0:
            continue
        if kind == _IMAGE_BLOCK:
            pictures.append(Box(x0, y0, x1, y1))
        elif "#ffffff" not in description and "alpha: 0," not in description:
            loose = (
                min(x1 - x0, y1 - y0) > LOOSE_CURVE
                and "stroked" in description
                and "rect: false" in description
            )
            (curves if loose else paths).append(Box(x0, y0, x1, y1))
    if curves and len(paths) + len(curves) < MAX_MEASURED:
        curves = _tightened(curves, page)
    return _merged(paths + curves), _merged(pictures)


def _tightened(curves: list[Box], page: pymupdf.Page) -> list[Box]:
    """MuPDF pads a stroked path for the sharpest mitre it might have: up to 20 line widths on each side."""
    exact: dict[tuple[int, int], list[Box]] = defaultdict(list)
    for drawing in page.get_cdrawings():
        if "s" in drawing["type"]:
            x0, y0, x1, y1 = drawing["rect"]
            pad = (drawing.get("width") or 0) / 2
            box = Box(x0 - pad, y0 - pad, x1 + pad, y1 + pad)
            exact[_centre(box)].append(box)
    return [union([box for box in exact[_centre(curve)] if curve.holds(box)] or [curve]) for curve in curves]


def _centre(box: Box) -> tuple[int, int]:
    return round(box.centre), round(box.middle)


def _merged(graphics: list[Box]) -> list[Box]:
    if len(graphics) < MANY_GRAPHICS:
        return graphics
    cells: dict[tuple[float, ...], list[Box]] = defaultdict(list)
    for box in graphics:
        x0, y0, x1, y1 = box
        cells[x0 // GRID_CELL, y0 // GRID_CELL, (x1 - x0) // GRID_CELL, (y1 - y0) // GRID_CELL].append(box)
    return [union(boxes) for boxes in cells.values()]
