"""Cut a figure out of its page.

The crop is a bitmap. A vector crop would only hide the rest of the page: its text, and whatever the
authors covered up, would travel on inside the slides.
"""

import hashlib
import struct
from typing import TYPE_CHECKING

from scislides.paper import Figure
from scislides.render.design import BODY
from scislides.render.layout import LARGEST_SCALE
from scislides.render.names import slug
from scislides.render.source import NoFigures
from scislides.render.talk import Picture
from scislides.render.text import printable

if TYPE_CHECKING:
    import pymupdf

PIXELS_PER_POINT = 2  # of the slide: a full-HD screen
SMALLEST_ZOOM = 3  # 216 dots an inch, so that a large figure still bears being enlarged by hand
LARGEST_SIDE = 3000  # pixels, for posters and other outsize pages
SMALLEST_SIDE = 2  # points


def visible_box(document: "pymupdf.Document", figure: Figure) -> "pymupdf.Rect | None":
    """The part of the figure's box that lies on its page, if there is any."""
    import pymupdf

    box, page = figure.get("box"), figure.get("page")
    if not box or len(box) != 4 or not isinstance(page, int) or not 1 <= page <= document.page_count:
        return None
    visible: pymupdf.Rect = pymupdf.Rect(box) & document[page - 1].rect
    return visible if min(visible.width, visible.height) >= SMALLEST_SIDE else None


def crop(document: "pymupdf.Document", figure: Figure) -> Picture:
    import pymupdf

    kind = figure.get("kind") or "figure"
    label = printable(figure.get("label") or kind)
    box = visible_box(document, figure)
    assert box is not None
    turn = (figure.get("rotation") or 0) // 90 * 90
    width, height = (box.height, box.width) if turn % 180 else (box.width, box.height)
    zoom = _zoom(width, height, kind)
    try:
        matrix = pymupdf.Matrix(zoom, zoom).prerotate(turn)
        pixmap = document[figure["page"] - 1].get_pixmap(matrix=matrix, clip=box, annots=False)
    except (RuntimeError, pymupdf.mupdf.FzErrorBase) as error:
        raise NoFigures(f"{label} cannot be drawn ({error}): repair the PDF") from error
    png = _png(pixmap, zoom)
    # With its hash in its name, a picture never replaces that of another paper with the same id.
    name = f"{slug(label).lower() or 'figure'}-{hashlib.sha256(png).hexdigest()[:8]}.png"
    return Picture(name, png, pixmap.width / zoom, pixmap.height / zoom, kind, label)


def _zoom(width: float, height: float, kind: str) -> float:
    largest = LARGEST_SCALE.get(kind, LARGEST_SCALE["figure"])
    on_slide = min(BODY.width / width, BODY.height / height, largest)
    return min(max(on_slide * PIXELS_PER_POINT, SMALLEST_ZOOM), LARGEST_SIDE / max(width, height))


def _png(pixmap: "pymupdf.Pixmap", zoom: float) -> bytes:
    """MuPDF's own encoder takes longer than drawing the page, and zlib seven times as long as ISA-L."""
    import numpy as np
    from isal import isal_zlib

    rgb = np.frombuffer(pixmap.samples_mv, np.uint8).reshape(pixmap.height, 3 * pixmap.width)
    red = rgb[:, ::3]
    is_grey = all(np.array_equal(red, rgb[:, colour::3]) for colour in (1, 2))
    rows = np.pad(red if is_grey else rgb, ((0, 0), (1, 0)))  # a leading 0 means that a row has no filter
    dots_per_metre = round(zoom * 72 / 0.0254)
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", pixmap.width, pixmap.height, 8, 0 if is_grey else 2, 0, 0, 0),
        b"pHYs" + struct.pack(">IIB", dots_per_metre, dots_per_metre, 1),
        b"IDAT" + isal_zlib.compress(rows.data),
        b"IEND",
    )
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", isal_zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
