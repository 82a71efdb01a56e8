"""PowerPoint slides with real placeholders and notes, in the shared design or a user's template."""

import copy
import io
from pathlib import Path
from typing import Any

from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from scislides.render.design import CAPTION_SIZE, Box
from scislides.render.layout import Exhibit, Frame, Text, byline, lay_out, running_title, title_size
from scislides.render.measure import fit
from scislides.render.pptx_design import designed_presentation, place, remove_margins
from scislides.render.pptx_template import (
    BODIES,
    FOOTERS,
    TITLES,
    Inherited,
    content_layout,
    cover_layout,
    drop_parts,
    inherited,
    open_template,
    placeholders,
    repack,
)
from scislides.render.talk import Page, Talk
from scislides.render.text import split_runs

TEMPLATE_STRETCH = 1.16  # a template's font may be as wide as Verdana
BOLD_STRETCH, CAPITALS_STRETCH = 1.12, 1.3
MAX_PROPERTY_LENGTH = 255
_BASELINES = {"super": "30000", "sub": "-25000"}  # thousandths of a percent of the size
_NUMBER_FIELD = "{C1FF6DA9-008F-8B48-92A6-B652298478BF}"


def write_pptx(talk: Talk, template: Path | None = None) -> bytes:
    writer = _Writer(template, running_title(talk.title))
    writer.add_cover(talk)
    for page in talk.pages:
        writer.add_page(page)
    return writer.finish(talk)


class _Writer:
    def __init__(self, template: Path | None, footer: str) -> None:
        self._presentation = designed_presentation(footer) if template is None else open_template(template)
        self._is_template = template is not None
        self._layout = content_layout(self._presentation)
        self._title, self._body = inherited(self._layout, TITLES), inherited(self._layout, BODIES)
        self._footers = placeholders(self._layout, FOOTERS)

    def add_cover(self, talk: Talk) -> None:
        layout = cover_layout(self._presentation)
        slide = self._presentation.slides.add_slide(layout)
        title, subtitle = inherited(layout, TITLES), inherited(layout, BODIES)
        self._fill(slide, title, talk.title, fit(talk.title, self._room(title), title.sizes[0], bold=True))
        self._fill(slide, subtitle, *byline(talk.authors, self._room(subtitle), subtitle.sizes[0]))
        _drop_empty_placeholders(slide)

    def add_page(self, page: Page) -> None:
        slide = self._presentation.slides.add_slide(self._layout)
        title, body = self._title, self._body
        self._fill(slide, title, page.title, title_size(page.title, self._room(title), title.sizes[0]))
        size, sub_size = body.sizes
        layout = lay_out(page, Frame(body.room, size, sub_size / size, body.indents, self._stretch(body)))
        self._bullets(slide.placeholders[body.index], body, page, layout.text)
        _drop_empty_placeholders(slide)
        if layout.exhibit:
            self._exhibit(slide, page, layout.exhibit)
        if layout.glossary_box:
            self._small_print(
                slide, "Glossary", page.glossary, layout.glossary_box, CAPTION_SIZE, PP_ALIGN.LEFT
            )
        _add_footers(slide, self._footers, len(self._presentation.slides))
        if page.notes and (notes := slide.notes_slide.notes_text_frame) is not None:
            notes.text = "\n".join(page.notes)

    def finish(self, talk: Talk) -> bytes:
        properties = self._presentation.core_properties
        properties._element[:] = []  # the template's author and dates; its preview and statistics go too
        properties.title = talk.title[:MAX_PROPERTY_LENGTH]
        properties.author = ", ".join(talk.authors)[:MAX_PROPERTY_LENGTH]
        drop_parts(
            self._presentation.part.package,
            RELATIONSHIP_TYPE.THUMBNAIL,
            RELATIONSHIP_TYPE.EXTENDED_PROPERTIES,
        )
        drop_parts(self._presentation.part, RELATIONSHIP_TYPE.PRINTER_SETTINGS)
        archive = io.BytesIO()
        self._presentation.save(archive)
        return repack(archive.getvalue())

    def _stretch(self, style: Inherited) -> float:
        if not self._is_template:
            return 1
        if style.is_in_capitals:
            return TEMPLATE_STRETCH * CAPITALS_STRETCH
        return TEMPLATE_STRETCH * (BOLD_STRETCH if style.is_bold else 1)

    def _room(self, style: Inherited) -> Box:
        return style.room._replace(width=(style.room.width - style.indents[0]) / self._stretch(style))

    def _fill(self, slide: Any, style: Inherited, text: str, size: float) -> None:
        self._write(slide.placeholders[style.index].text_frame.paragraphs[0], text, size, style.sizes[0])

    def _bullets(self, body: Any, style: Inherited, page: Page, text: Text) -> None:
        if text.box != style.room:
            place(body, text.box)
            remove_margins(body)
            body.text_frame.vertical_anchor = MSO_ANCHOR.TOP
        # For a machine that lacks the font and uses a wider one. LibreOffice ignores the master's setting.
        body.text_frame.auto_size = MSO_AUTO_SIZE.TEXT_TO_FIT_SHAPE
        for position, item in enumerate(page.items):
            paragraph = body.text_frame.add_paragraph() if position else body.text_frame.paragraphs[0]
            paragraph.level = item.level - 1
            self._write(paragraph, item.text, text.size_of(item), style.sizes[item.level - 1], item.is_topic)
            paragraph.space_before = Pt(text.gap_above(item) if position else 0)

    def _exhibit(self, slide: Any, page: Page, exhibit: Exhibit) -> None:
        picture = slide.shapes.add_picture(io.BytesIO(exhibit.picture.png), *map(Pt, exhibit.box))
        picture.name = exhibit.picture.label
        picture.element.nvPicPr.cNvPr.set("descr", page.alt_text)
        if page.caption:
            box, size = exhibit.caption_box, exhibit.caption_size
            self._small_print(slide, "Caption", page.caption, box, size, PP_ALIGN.CENTER)

    def _small_print(self, slide: Any, name: str, text: str, box: Box, size: float, align: PP_ALIGN) -> None:
        shape = slide.shapes.add_textbox(*map(Pt, box))
        shape.name = name
        remove_margins(shape)
        shape.text_frame.word_wrap = True
        paragraph = shape.text_frame.paragraphs[0]
        paragraph.alignment = align
        self._write(paragraph, text, size, None)
        for run in paragraph.runs:
            run.font.color.theme_color = (
                MSO_THEME_COLOR.TEXT_1 if self._is_template else MSO_THEME_COLOR.TEXT_2
            )

    def _write(
        self, paragraph: Any, text: str, size: float, default_size: float | None, bold: bool = False
    ) -> None:
        """A size is set only where it differs from the master's, which thus stays in charge."""
        for piece in split_runs(text):
            run = paragraph.add_run()
            run.text = piece.text
            if size != default_size:
                run.font.size = Pt(size)
            if bold:
                run.font.bold = True
            if piece.script:
                run.font._element.set("baseline", _BASELINES[piece.script])
        if self._is_template:  # the spacing that was measured
            paragraph.line_spacing, paragraph.space_after = 1.0, 0


def _drop_empty_placeholders(slide: Any) -> None:
    for shape in list(slide.placeholders):
        if not (shape.has_text_frame and shape.text_frame.text):
            shape.element.getparent().remove(shape.element)


def _add_footers(slide: Any, originals: list[Any], number: int) -> None:
    """PowerPoint shows a layout's footer and number only on slides that hold a copy of them."""
    for original in originals:
        is_number = original.placeholder_format.type == PP_PLACEHOLDER.SLIDE_NUMBER
        text = original.text_frame.text
        if not (is_number or text):
            continue
        tree = slide.element.cSld.spTree
        shape = parse_xml(
            f'<p:sp {nsdecls("p", "a")}><p:nvSpPr><p:cNvPr id="{tree.max_shape_id + 1}" '
            f'name="{"Slide Number" if is_number else "Footer"}"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>'
            f"<p:spPr/><p:txBody><a:bodyPr/><a:p/></p:txBody></p:sp>"
        )
        shape.xpath(".//p:nvPr")[0].append(copy.deepcopy(original.element.ph))
        tree.insert_element_before(shape, "p:extLst")
        paragraph = shape.xpath(".//a:p")[0]
        if is_number:
            field = f'<a:fld {nsdecls("a")} id="{_NUMBER_FIELD}" type="slidenum"><a:t>{number}</a:t></a:fld>'
            paragraph.append(parse_xml(field))
        else:
            paragraph.add_r(text)
