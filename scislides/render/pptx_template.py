"""Open an institution's PowerPoint file, and find out what room its layouts offer."""

import io
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import nsmap
from pptx.presentation import Presentation

from scislides.errors import ScislidesError
from scislides.render.design import Box

TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE)
BODIES = (PP_PLACEHOLDER.OBJECT, PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.SUBTITLE)
FOOTERS = (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER)
EMU_PER_POINT = 12700
_DEFAULT_MARGINS = {"lIns": 91440, "tIns": 45720, "rIns": 91440, "bIns": 45720}


def open_template(path: Path) -> Presentation:
    """A .pptx or .potx file with its own slides taken out."""
    try:
        presentation = pptx.Presentation(io.BytesIO(repack(path.read_bytes())))
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise ScislidesError(f"{path} is not a PowerPoint file: save it as .pptx or .potx") from error
    for slide in presentation.element.xpath("p:sldIdLst/p:sldId"):
        slide.getparent().remove(slide)
        presentation.part.rels.pop(slide.rId)
    for index in presentation.element.xpath("p:custShowLst | .//p:ext[*[local-name()='sectionLst']]"):
        index.getparent().remove(index)  # it lists the slides that are gone
    drop_parts(presentation.part, RELATIONSHIP_TYPE.VIEW_PROPS)  # it may hold on to them too
    if not _content_layouts(presentation):
        raise ScislidesError(
            f"{path} has no layout with a title and a text placeholder: add one to its master"
        )
    return presentation


def drop_parts(owner: Any, *kinds: str) -> None:
    for key in [key for key, link in owner._rels.items() if link.reltype in kinds]:
        owner._rels.pop(key)


def repack(archive: bytes) -> bytes:
    """The same parts with no time stamps, marked as a presentation even if they were a template."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(packed, "w") as target:
        for name in source.namelist():
            part = source.read(name)
            if name == "[Content_Types].xml":
                part = part.replace(b"presentationml.template.main", b"presentationml.presentation.main")
            method = zipfile.ZIP_STORED if name.endswith((".png", ".jpeg", ".jpg")) else zipfile.ZIP_DEFLATED
            target.writestr(zipfile.ZipInfo(name), part, method)
    return packed.getvalue()


def placeholders(sheet: Any, kinds: tuple[PP_PLACEHOLDER, ...]) -> list[Any]:
    """A layout's or a master's placeholders of these kinds, largest first."""
    found = [shape for shape in sheet.placeholders if shape.placeholder_format.type in kinds and _area(shape)]
    return sorted(found, key=lambda shape: -_area(shape))


def content_layout(presentation: Presentation) -> Any:
    """The layout that is marked as title and content, or else the one with most room for text."""

    def merit(layout: Any) -> tuple[bool, int]:
        return layout.element.get("type") == "obj", _area(placeholders(layout, BODIES)[0])

    return max(_content_layouts(presentation), key=merit)


def cover_layout(presentation: Presentation) -> Any:
    marks = (PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.SUBTITLE)
    layouts = _content_layouts(presentation)
    return next((layout for layout in layouts if placeholders(layout, marks)), layouts[0])


def _content_layouts(presentation: Presentation) -> list[Any]:
    layouts = (layout for master in presentation.slide_masters for layout in master.slide_layouts)
    return [layout for layout in layouts if placeholders(layout, TITLES) and placeholders(layout, BODIES)]


def _area(shape: Any) -> int:
    return int((shape.width or 0) * (shape.height or 0))


@dataclass(frozen=True)
class Inherited:
    """What a slide's placeholder takes from its layout and master."""

    index: int
    room: Box  # its box without its margins
    sizes: tuple[float, float]  # at the first two levels
    indents: tuple[float, float]
    is_in_capitals: bool
    is_bold: bool


def inherited(layout: Any, kinds: tuple[PP_PLACEHOLDER, ...]) -> Inherited:
    """For the layout's largest placeholder of these kinds."""
    shape, master = placeholders(layout, kinds)[0], layout.slide_master
    parents = [parent.element for parent in (shape, *placeholders(master, kinds))]
    styles = [style for parent in parents for style in parent.xpath("p:txBody/a:lstStyle")]
    styles += master.element.xpath(f"p:txStyles/p:{'title' if kinds == TITLES else 'body'}Style")

    def margin(side: str) -> int:
        values = (value for parent in parents for value in parent.xpath(f"p:txBody/a:bodyPr/@{side}"))
        return int(next(values, _DEFAULT_MARGINS[side]))

    def setting(path: str, name: str, default: str) -> str:
        holders = (style.find(path, nsmap("a")) for style in styles)
        return next((h.get(name) for h in holders if h is not None and h.get(name) is not None), default)

    left, top, right, bottom = map(margin, _DEFAULT_MARGINS)
    box = (shape.left + left, shape.top + top, shape.width - left - right, shape.height - top - bottom)
    size, sub_size = (int(setting(f"a:lvl{level}pPr/a:defRPr", "sz", "1800")) / 100 for level in (1, 2))
    indent, sub_indent = (int(setting(f"a:lvl{level}pPr", "marL", "0")) / EMU_PER_POINT for level in (1, 2))
    return Inherited(
        shape.placeholder_format.idx,
        Box(*(length / EMU_PER_POINT for length in box)),
        (size, sub_size),
        (indent, sub_indent),
        setting("a:lvl1pPr/a:defRPr", "cap", "none") != "none",
        setting("a:lvl1pPr/a:defRPr", "b", "0") in ("1", "true"),
    )
