"""Match a manuscript's list of figure legends with the pages of figures that follow it."""

from scislides.read.pdf.floats import mark_contents
from scislides.read.pdf.layout import Box, Float, Kind, Page, union
from scislides.read.pdf.style import Style

MIN_PLATE = 0.03  # the share of the page that a figure covers
LABEL_REACH = 3.0  # ems between the graphics and the text that belongs to them
LONG_PARAGRAPH = 300  # characters


def find_plates(pages: list[Page], style: Style) -> None:
    """Pair legends and plates in order, if there are as many of one as of the other."""
    legends = [item for page in pages for item in page.floats if _lacks_figure(item)]
    if not legends:
        return
    first = legends[0].anchor.page
    plates = [(page, box) for page in pages[max(first - 2, 0) :] if (box := _plate(page, style))]
    if len(plates) == len(legends):
        for legend, (page, box) in zip(legends, plates, strict=True):
            legend.plate = page, box
            mark_contents(box, page)


def _plate(page: Page, style: Style) -> Box | None:
    text = page.of_kind(Kind.TEXT, Kind.ASIDE)
    if page.floats or not page.graphics or any(len(block.text) > LONG_PARAGRAPH for block in text):
        return None
    drawn = union(page.graphics)
    box = union([drawn, *(block.box for block in text if drawn.meets(block.box, LABEL_REACH * style.size))])
    return box if box.width * box.height > MIN_PLATE * page.width * page.height else None


def _lacks_figure(item: Float) -> bool:
    return item.kind == "figure" and not item.box and not item.is_supplementary
