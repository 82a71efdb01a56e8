"""The pages of a deck in Apache Tika's XML, in Markdown or in plain text."""

import re
from xml.etree.ElementTree import Element

from scislides.errors import PaperError
from scislides.read import encoding, files, markup
from scislides.read.slides.page import Page

_TIKA_PAGE = re.compile(r"""<div class=["'](?:page|slide-content|slide)["']""")
_PAGE_BREAK = re.compile(r"\n[ \t]*(?:-{3,}[ \t]*)?\n")


def text_pages(text: str) -> list[Page]:
    if _TIKA_PAGE.search(text) and text.lstrip().startswith("<"):
        return _tika_pages(encoding.parse_xml(text))
    if files.is_web_page(text):
        raise files.web_page_error()
    if encoding.is_xml(text):
        raise PaperError("unsupported", "the XML has no pages: give the deck itself, or Apache Tika's XML")
    if markup.is_markdown(text):
        return _markdown_pages(text)
    parts = text.split("\f") if "\f" in text else _PAGE_BREAK.split(text)
    return [_titled_by_first(part.split("\n")) for part in parts]


def _titled_by_first(lines: list[str]) -> Page:
    lines = [line for line in lines if any(character.isalnum() for character in line)]
    return Page(lines[0], lines[1:]) if lines else Page()


def _tika_pages(root: Element) -> list[Page]:
    divisions = list(root.iter("div"))
    # From a .ppt file, Tika wraps each "slide-content" in a "slide".
    pages = [div for div in divisions if div.get("class") in ("page", "slide-content")]
    pages = pages or [div for div in divisions if div.get("class") == "slide"]
    return [_titled_by_first(_tika_lines(page)) for page in pages]


def _tika_lines(element: Element) -> list[str]:
    if element.tag == "tr":
        return [" ".join(element.itertext())]
    if element.tag in ("p", "li", "h1", "h2"):
        return "".join(element.itertext()).split("\n")
    lines = (element.text or "").split("\n")
    for child in element:
        lines += _tika_lines(child) + (child.tail or "").split("\n")
    return lines


def _markdown_pages(text: str) -> list[Page]:
    """A heading or a rule starts a slide, as in Pandoc, Marp and reveal.js."""
    metadata, body = markup.split_metadata(text)
    title = metadata.get("title")
    pages = [Page(markup.plain_text(title) if isinstance(title, str) else "")]
    for block in markup.markdown_blocks(body):
        if block.kind in ("heading", "rule"):
            pages.append(Page(block.text))
        elif block.kind == "item":
            pages[-1].lines.append(block.text)
        elif block.kind != "image":
            pages[-1].lines += block.lines
    return pages
