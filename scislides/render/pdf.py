"""Draw the slides straight into a PDF, with the fonts that MuPDF carries and no TeX."""

import html
import re
import unicodedata
from collections import defaultdict

import pymupdf

from scislides.errors import notice
from scislides.render import design
from scislides.render.design import Box
from scislides.render.layout import Frame, Text, byline, item_width, lay_out, running_title, title_size
from scislides.render.measure import Line, ems, fit, font, height, wrap
from scislides.render.talk import Item, Page, Talk
from scislides.render.text import INDEX_MARK, as_html, code_point

BASELINE = 0.93  # in ems below the top of a line
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
TOP, MIDDLE, BOTTOM = 0.0, 0.5, 1.0
LONGEST_NAME = 30  # characters; a longer one is a group's, and may be broken across lines
# Hebrew, Arabic and the scripts of South and South-East Asia, whose letters join or change places.
_NEEDS_SHAPING = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]")
_JOINERS = "\u200c\u200d"
_NO_BREAK = "\xa0"
_HIDDEN = 2  # an annotation's flag


def draw_pdf(talk: Talk) -> bytes:
    shown = talk.with_shown_text(_drawable)
    with pymupdf.open() as document:
        _cover(_Canvas(document), shown)
        for number, page in enumerate(shown.pages, start=2):
            _slide(_Canvas(document), page, running_title(shown.title), number)
        titles = [talk.title, *(page.title for page in talk.pages)]
        document.set_toc([[1, title, number] for number, title in enumerate(titles, start=1)])
        document.set_metadata(
            {"title": talk.title, "author": ", ".join(talk.authors), "creator": "scislides"}
        )
        document.subset_fonts()
        return bytes(document.tobytes(garbage=3, deflate=True, no_new_id=True))


def _drawable(text: str) -> str:
    return "".join(map(_drawable_character, text)) if not text.isascii() else text


def _drawable_character(character: str) -> str:
    if unicodedata.category(character) == "Cf" and not _NEEDS_SHAPING.match(character):
        return character if character in _JOINERS + INDEX_MARK else ""  # it has no shape, but a font may
    if font(False).has_glyph(ord(character), fallback=True):
        return character
    notice("some characters are in none of the built-in fonts, so the PDF shows their codes: try -t pptx")
    return code_point(character)


class _Canvas:
    """A new page. Text is gathered by colour, because each write to the page is costly."""

    def __init__(self, document: pymupdf.Document) -> None:
        self.page = document.new_page(width=design.SLIDE.width, height=design.SLIDE.height)
        self._pens: dict[str, pymupdf.TextWriter] = defaultdict(lambda: pymupdf.TextWriter(self.page.rect))

    def fill(self, box: Box, colour: str) -> None:
        self.page.draw_rect(_rect(box), color=None, fill=_rgb(colour))

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float,
        colour: str,
        *,
        bold: bool = False,
        align: float = LEFT,
        anchor: float = TOP,
    ) -> float:
        """Draw wrapped text and return where it ends."""
        top = box.top + (box.height - height(text, size, box.width, bold)) * anchor
        for line in wrap(text, size, box.width, bold):
            left = box.left + (box.width - ems(line, bold) * size) * align
            room = Box(left, top, box.right - left, size * design.LEADING)
            draw = self._shaped if any(_NEEDS_SHAPING.search(run.text) for run in line) else self._plain
            draw(line, room, size, colour, bold)
            top = room.bottom
        return top

    def _plain(self, line: Line, room: Box, size: float, colour: str, bold: bool) -> None:
        left = room.left
        for run in line:
            baseline = room.top + size * (BASELINE - design.SCRIPT_RISE[run.script])
            run_size = size * design.SCRIPT_SIZE_RATIO if run.script else size
            self._pens[colour].append(
                (left, baseline), run.text.replace(_NO_BREAK, " "), font(bold), run_size
            )
            left += ems([run], bold) * size

    def _shaped(self, line: Line, room: Box, size: float, colour: str, bold: bool) -> None:
        markup = as_html(line, html.escape)
        style = f"font: {'bold' if bold else 'normal'} {size}px/1 sans-serif; color: #{colour}"
        self.page.insert_htmlbox(_rect(room), f'<div dir="auto" style="{style}">{markup}</div>')

    def finish(self) -> None:
        for colour, pen in self._pens.items():
            pen.write_text(self.page, color=_rgb(colour))


def _unbroken(name: str) -> str:
    return name.replace(" ", _NO_BREAK) if len(name) <= LONGEST_NAME else name


def _cover(canvas: _Canvas, talk: Talk) -> None:
    canvas.fill(design.COVER_BAND, design.ACCENT)
    size = fit(talk.title, design.COVER_TITLE, design.COVER_TITLE_SIZE, bold=True)
    canvas.paragraph(talk.title, design.COVER_TITLE, size, design.WHITE, bold=True, anchor=BOTTOM)
    authors, size = byline(
        list(map(_unbroken, talk.authors)), design.COVER_AUTHORS, design.COVER_AUTHORS_SIZE
    )
    canvas.paragraph(authors, design.COVER_AUTHORS, size, design.INK)
    canvas.finish()


def _slide(canvas: _Canvas, page: Page, footer: str, number: int) -> None:
    layout = lay_out(page, Frame())
    canvas.fill(design.TITLE_MARK, design.ACCENT)
    canvas.paragraph(
        page.title, design.TITLE, title_size(page.title), design.ACCENT, bold=True, anchor=MIDDLE
    )
    _bullets(canvas, page.items, layout.text)
    if exhibit := layout.exhibit:
        canvas.page.insert_image(_rect(exhibit.box), stream=exhibit.picture.png)
        canvas.paragraph(page.caption, exhibit.caption_box, exhibit.caption_size, design.MUTED, align=CENTRE)
    if layout.glossary_box:
        canvas.paragraph(page.glossary, layout.glossary_box, design.CAPTION_SIZE, design.MUTED)
    canvas.paragraph(footer, design.FOOTER, design.FOOTER_SIZE, design.MUTED)
    canvas.paragraph(str(number), design.NUMBER, design.FOOTER_SIZE, design.MUTED, align=RIGHT)
    canvas.finish()
    if page.notes:
        _attach_notes(canvas.page, page.notes)


def _bullets(canvas: _Canvas, items: list[Item], text: Text) -> None:
    top = text.box.top
    for position, item in enumerate(items):
        top += text.gap_above(item) if position else 0
        size = text.size_of(item)
        box = Box(text.box.left + item.level * design.INDENT, top, item_width(item, text, Frame()), 0)
        mark = Box(box.left - design.INDENT, top, design.INDENT, 0)
        canvas.paragraph(design.MARKS[item.level], mark, size, design.ACCENT)
        top = canvas.paragraph(item.text, box, size, design.INK, bold=item.is_topic)


def _attach_notes(page: pymupdf.Page, notes: list[str]) -> None:
    """A hidden comment, which the audience does not see. It has no date, unlike PyMuPDF's own."""
    document = page.parent
    contents = "\n".join(notes).encode("utf-16-be").hex()
    annotation = document.get_new_xref()
    entries = f"/Type/Annot/Subtype/Text/Rect[0 0 20 20]/F {_HIDDEN}/Contents<feff{contents}>"
    document.update_object(annotation, f"<<{entries}>>")
    document.xref_set_key(page.xref, "Annots", f"[{annotation} 0 R]")


def _rect(box: Box) -> pymupdf.Rect:
    return pymupdf.Rect(box.left, box.top, box.right, box.bottom)


def _rgb(colour: str) -> tuple[float, ...]:
    return tuple(channel / 255 for channel in bytes.fromhex(colour))
