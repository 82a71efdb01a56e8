"""The default PowerPoint file: python-pptx's blank one, with the design written into its master.

Slides then inherit their look, so that a slide added by hand matches, and a change of theme reaches all.
"""

import re
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.presentation import Presentation
from pptx.util import Pt

from scislides.render import design
from scislides.render.design import Box
from scislides.render.layout import GUTTER, LOOSE_GAP, SUB_GAP_RATIO
from scislides.render.pptx_template import placeholders

_KEPT_LAYOUTS = ("Title Slide", "Title and Content", "Two Content", "Title Only", "Blank")
_THEME_COLOURS = {"dk1": design.INK, "dk2": design.MUTED, "accent1": design.ACCENT, "hlink": design.ACCENT}
_DATE = Box(design.FOOTER.right, design.FOOTER.top, design.NUMBER.left - design.FOOTER.right, 18)


def designed_presentation(footer: str) -> Presentation:
    presentation = pptx.Presentation()
    presentation.slide_width, presentation.slide_height = Pt(design.SLIDE.width), Pt(design.SLIDE.height)
    del presentation.element.sldSz.attrib["type"]  # it says 4:3
    for layout in list(presentation.slide_layouts):
        if layout.name not in _KEPT_LAYOUTS:
            presentation.slide_layouts.remove(layout)
    _theme(presentation.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME))
    _master(presentation.slide_master)
    _cover(presentation.slide_layouts.get_by_name("Title Slide"))
    _two_columns(presentation.slide_layouts.get_by_name("Two Content"))
    for sheet in (presentation.slide_master, *presentation.slide_layouts):
        for shape in placeholders(sheet, (PP_PLACEHOLDER.FOOTER,)):
            shape.text_frame.text = footer
    return presentation


def place(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = (Pt(length) for length in box)


def remove_margins(shape: Any) -> None:
    frame = shape.text_frame
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0


def _theme(part: Any) -> None:
    xml = part.blob.decode().replace('<a:latin typeface="Calibri"/>', '<a:latin typeface="Arial"/>')
    for name, colour in _THEME_COLOURS.items():
        xml = re.sub(f"(?<=<a:{name}>).*?(?=</a:{name}>)", f'<a:srgbClr val="{colour}"/>', xml, count=1)
    part._blob = xml.encode()


def _master(master: Any) -> None:
    footers = {
        PP_PLACEHOLDER.FOOTER: (design.FOOTER, "l"),
        PP_PLACEHOLDER.DATE: (_DATE, "r"),
        PP_PLACEHOLDER.SLIDE_NUMBER: (design.NUMBER, "r"),
    }
    for shape in master.placeholders:
        kind = shape.placeholder_format.type
        if kind in footers:
            box, align = footers[kind]
            _restyle(shape, box, _plain_level(design.FOOTER_SIZE, "tx2", align=align))
        else:
            _restyle(shape, design.TITLE if kind == PP_PLACEHOLDER.TITLE else design.BODY, "")
    title = _plain_level(design.TITLE_SIZE, "accent1", bold=True)
    _set_levels(master.element.xpath("p:txStyles/p:titleStyle")[0], title)
    _set_levels(master.element.xpath("p:txStyles/p:bodyStyle")[0], "".join(map(_bullet_level, range(1, 6))))
    _add_rectangle(master, design.TITLE_MARK)


def _cover(layout: Any) -> None:
    title, authors = layout.placeholders[0], layout.placeholders[1]
    _restyle(title, design.COVER_TITLE, _plain_level(design.COVER_TITLE_SIZE, "bg1", bold=True))
    title.element.xpath(".//a:bodyPr")[0].set("anchor", "b")
    _restyle(authors, design.COVER_AUTHORS, _plain_level(design.COVER_AUTHORS_SIZE, "tx1"))
    layout.element.set("showMasterSp", "0")
    _add_rectangle(layout, design.COVER_BAND)


def _two_columns(layout: Any) -> None:
    left = design.BODY._replace(width=(design.BODY.width - GUTTER) / 2)
    _restyle(layout.placeholders[1], left, "")
    _restyle(layout.placeholders[2], left._replace(left=left.right + GUTTER), "")


def _restyle(shape: Any, box: Box, levels: str) -> None:
    place(shape, box)
    remove_margins(shape)
    _set_levels(shape.element.xpath(".//a:lstStyle")[0], levels)


def _set_levels(styles: Any, levels: str) -> None:
    styles[:] = list(parse_xml(f"<a:lstStyle {nsdecls('a')}>{levels}</a:lstStyle>"))


def _plain_level(size: float, colour: str, *, bold: bool = False, align: str = "l") -> str:
    spacing = '<a:spcBef><a:spcPts val="0"/></a:spcBef>'
    letters = _letters(size, colour, bold)
    return f'<a:lvl1pPr marL="0" indent="0" algn="{align}">{spacing}<a:buNone/>{letters}</a:lvl1pPr>'


def _bullet_level(level: int) -> str:
    size = design.BODY_SIZE if level == 1 else round(design.BODY_SIZE * design.SUB_SIZE_RATIO)
    gap = design.BODY_SIZE * LOOSE_GAP * (1 if level == 1 else SUB_GAP_RATIO)
    return (
        f'<a:lvl{level}pPr marL="{Pt(level * design.INDENT)}" indent="-{Pt(design.INDENT)}" algn="l">'
        f'<a:spcBef><a:spcPts val="{100 * round(gap)}"/></a:spcBef>'
        f'<a:buClr><a:schemeClr val="accent1"/></a:buClr>'
        f'<a:buFont typeface="Arial"/><a:buChar char="{design.MARKS[min(level, 2)]}"/>'
        f"{_letters(size, 'tx1', False)}</a:lvl{level}pPr>"
    )


def _letters(size: float, colour: str, bold: bool) -> str:
    family = "+mj" if bold else "+mn"  # the theme's heading and body fonts
    return (
        f'<a:defRPr sz="{round(100 * size)}" b="{bold:d}" kern="1200">{_fill(colour)}'
        f'<a:latin typeface="{family}-lt"/><a:ea typeface="{family}-ea"/><a:cs typeface="{family}-cs"/>'
        f"</a:defRPr>"
    )


def _fill(colour: str) -> str:
    return f'<a:solidFill><a:schemeClr val="{colour}"/></a:solidFill>'


def _add_rectangle(sheet: Any, box: Box) -> None:
    """An accent-coloured shape behind a master's or a layout's placeholders."""
    tree = sheet.element.cSld.spTree
    left, top, width, height = (Pt(length) for length in box)
    shape = (
        f"<p:sp {nsdecls('p', 'a')}>"
        f'<p:nvSpPr><p:cNvPr id="{tree.max_shape_id + 1}" name="Accent"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>'
        f'<p:spPr><a:xfrm><a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>'
        f'<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>{_fill("accent1")}<a:ln><a:noFill/></a:ln></p:spPr>'
        f"</p:sp>"
    )
    tree.insert(2, parse_xml(shape))  # after the group's own two elements
