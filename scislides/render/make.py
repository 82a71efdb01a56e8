"""The last stage: from a selected paper to the bytes of its slides."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from scislides.deck.build import build_deck
from scislides.deck.model import Deck
from scislides.errors import notice
from scislides.paper import Figure, Paper, Source, require
from scislides.render.crop import crop, visible_box
from scislides.render.formats import BINARY, Options
from scislides.render.names import picture_folder
from scislides.render.source import NoFigures, open_source
from scislides.render.talk import Picture, Talk, assemble
from scislides.render.text import mark_indices
from scislides.stream import encode_record

if TYPE_CHECKING:
    import pymupdf


@dataclass(frozen=True)
class Slides:
    paper_id: str
    source: Source
    data: bytes
    files: dict[str, bytes]  # the pictures that `data` links to, by their paths relative to it


def make_slides(paper: Paper, options: Options) -> Slides:
    require(paper, "selected")
    paper = {**paper, "figures": [_at_its_picture(figure) for figure in paper.get("figures") or []]}
    source = paper.get("source") or {}
    if options.format == "json":  # it names figures by their indexes, so it needs no PDF
        deck = _deck(paper, options, options.figures)
        return Slides(deck["id"], source, encode_record(deck), {})
    deck, pictures = _illustrated_deck(paper, options)
    talk = assemble(deck, pictures, picture_folder(deck["id"]))
    if any(sentence.get("spans") for sentence in paper["sentences"]):  # only then is `x_i` our own notation
        talk = talk.with_shown_text(mark_indices)
    linked = [] if options.format in BINARY else pictures.values()
    files = {talk.link(picture): picture.png for picture in linked}
    return Slides(deck["id"], source, draw(talk, options), files)


def draw(talk: Talk, options: Options) -> bytes:
    """Each format is imported only when it is asked for, since two of them load large libraries."""
    match options.format:
        case "markdown":
            from scislides.render.markdown import write_markdown

            return write_markdown(talk).encode()
        case "marp":
            from scislides.render.marp import write_marp

            return write_marp(talk).encode()
        case "beamer":
            from scislides.render.beamer import write_beamer

            return write_beamer(talk, options.theme, options.preamble).encode()
        case "pptx":
            from scislides.render.powerpoint import write_pptx

            return write_pptx(talk, options.template)
        case "pdf":
            from scislides.render.pdf import draw_pdf

            return draw_pdf(talk)
    raise ValueError(f"no such format: {options.format}")


def _deck(paper: Paper, options: Options, figures: bool) -> Deck:
    return build_deck(
        paper, style=options.style, slides=options.slides, minutes=options.minutes, figures=figures
    )


def _illustrated_deck(paper: Paper, options: Options) -> tuple[Deck, dict[int, Picture]]:
    """The deck is planned around the figures that can be had, so that no slide waits for a missing one."""
    figures = paper["figures"]
    if options.figures and any(figure.get("box") for figure in figures):
        try:
            with open_source(paper, options.pdf_dir, options.password) as document:
                deck = _deck({**paper, "figures": [_if_visible(document, f) for f in figures]}, options, True)
                shown = (slide["figure"] for slide in deck["slides"])
                return deck, {index: crop(document, figures[index]) for index in shown if index is not None}
        except NoFigures as reason:
            notice(f"{paper.get('id')}: made without figures, because {reason}")
    return _deck(paper, options, False), {}


def _at_its_picture(figure: Figure) -> Figure:
    """A manuscript may list its captions on one page, and give each picture a plate of its own."""
    located = figure.copy()
    if plate := located.pop("plate", None):
        located["page"], located["box"] = plate["page"], plate["box"]
    return located


def _if_visible(document: "pymupdf.Document", figure: Figure) -> Figure:
    if not figure.get("box") or visible_box(document, figure) is not None:
        return figure
    notice(f"{figure.get('label') or 'a figure'} is left out, because its box is on no page of the PDF")
    boxless = figure.copy()
    del boxless["box"]
    return boxless
