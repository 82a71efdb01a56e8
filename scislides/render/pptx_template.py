"""Open an institution's PowerPoint file, and find out what room its layouts offer."""

import io
import zipfile
from pathlib import Path
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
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
    if not _content_layouts(presentation):
        raise ScislidesError(
            f"{path} has no layout with a title and a text placeholder: add one to its master"
        )
    return presentation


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
    """A slide's or a layout's placeholders of these kinds, largest first."""
    found = [shape for shape in sheet.placeholders if shape.placeholder_format.type in kinds]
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


class Inherited:
    """What a slide's placeholder takes from its layout and master."""

    def __init__(self, shape: Any, layout: Any) -> None:
        self._shape = shape
        is_title = shape.placeholder_format.type in TITLES
        master = layout.slide_master
        parents = [
            *(
                other
                for other in layout.placeholders
                if other.placeholder_format.idx == shape.placeholder_format.idx
            ),
            *placeholders(master, TITLES if is_title else BODIES),
        ]
        self._parents = [parent.element for parent in parents]
        self._styles = [(parent, "p:txBody/a:lstStyle") for parent in self._parents]
        self._styles.append((master.element, f"p:txStyles/p:{'title' if is_title else 'body'}Style"))

    @property
    def room(self) -> Box:
        """The placeholder's box without its margins."""
        left, top, right, bottom = (self._margin(side) for side in _DEFAULT_MARGINS)
        shape = self._shape
        box = (shape.left + left, shape.top + top, shape.width - left - right, shape.height - top - bottom)
        return Box(*(length / EMU_PER_POINT for length in box))

    def size(self, level: int = 1) -> float:
        return float(self._style(level, "a:defRPr/@sz") or 1800) / 100

    def indent(self, level: int) -> float:
        return float(self._style(level, "@marL") or 0) / EMU_PER_POINT

    @property
    def is_in_capitals(self) -> bool:
        return self._style(1, "a:defRPr/@cap") in ("all", "small")

    def _margin(self, side: str) -> int:
        values = (value for parent in self._parents for value in parent.xpath(f"p:txBody/a:bodyPr/@{side}"))
        return int(next(values, _DEFAULT_MARGINS[side]))

    def _style(self, level: int, path: str) -> str | None:
        values = (
            value for owner, base in self._styles for value in owner.xpath(f"{base}/a:lvl{level}pPr/{path}")
        )
        return next(values, None)
