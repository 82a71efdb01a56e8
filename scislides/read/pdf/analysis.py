"""Run the layout passes in order. Each has a file of its own."""

from dataclasses import dataclass

import pymupdf

from scislides.read.pdf.abstract import find_abstract
from scislides.read.pdf.asides import mark_asides, mark_small_print
from scislides.read.pdf.authors import find_authors
from scislides.read.pdf.blocks import build_blocks, order_blocks
from scislides.read.pdf.captions import drop_false_captions, find_captions
from scislides.read.pdf.document import MUPDF_ERRORS, load_pages, no_text
from scislides.read.pdf.equations import find_equations
from scislides.read.pdf.extract import RawPage, extract_page
from scislides.read.pdf.floats import find_floats
from scislides.read.pdf.furniture import remove_furniture
from scislides.read.pdf.headings import find_headings
from scislides.read.pdf.ink import trim_figures
from scislides.read.pdf.layout import Block, Kind, Page
from scislides.read.pdf.line_numbers import split_line_numbers
from scislides.read.pdf.lines import build_page, make_line
from scislides.read.pdf.ocr import with_ocr
from scislides.read.pdf.plates import find_plates
from scislides.read.pdf.sections import mark_references
from scislides.read.pdf.sizes import size_bitmap_fonts, size_recognised_text
from scislides.read.pdf.style import Style, find_columns, measure_style
from scislides.read.pdf.symbols import repair_symbols
from scislides.read.pdf.title import find_title, squashed


@dataclass
class Analysis:
    pages: list[Page]
    flow: list[Block]  # every block, in reading order
    style: Style
    title: str
    authors: list[str]


def analyse(document: pymupdf.Document) -> Analysis:
    pages = _read_pages(document)
    style = measure_style(pages)
    remove_furniture(pages, style)
    find_columns(pages, style)
    for page in pages:
        build_blocks(page, style)
    title = find_title(pages, style, (document.metadata or {}).get("title") or "")
    authors = find_authors(pages, style)
    find_captions(pages, style)
    find_floats(pages, style)
    find_plates(pages, style)
    drop_false_captions(pages)
    trim_figures(document, pages)
    for page in pages:
        find_equations(page, style)
        order_blocks(page)
    flow = [block for page in pages for block in page.blocks]
    find_abstract(flow, style)
    for page in pages:
        mark_asides(page, style)
    flow = find_headings(flow, style, _bookmarks(document))
    mark_references(flow)
    mark_small_print(flow, style)
    return Analysis(pages, flow, style, title, authors)


def _read_pages(document: pymupdf.Document) -> list[Page]:
    raw = with_ocr(document, [extract_page(page) for page in load_pages(document)])
    if not any(page.fragments for page in raw):
        raise no_text()
    size_bitmap_fonts(raw)
    size_recognised_text(raw)
    repair_symbols(raw)
    return [_lined(page) for page in raw]


def _lined(raw: RawPage) -> Page:
    text, numbers = split_line_numbers([make_line(runs) for runs in raw.fragments])
    page = build_page(raw, text)
    page.blocks = [Block([number], page.number, Kind.FURNITURE) for number in numbers]
    return page


def _bookmarks(document: pymupdf.Document) -> dict[str, int]:
    try:
        return {squashed(title): min(level, 3) for level, title, _ in document.get_toc()}
    except MUPDF_ERRORS:
        return {}
