"""Read a paper from a PDF. analysis.py lists the passes in order; docs/parsing.md is the manual."""

from pathlib import Path

import pymupdf

from scislides.collector import collector_paused
from scislides.output import atomic_file
from scislides.paper import Paper
from scislides.read.pdf.analysis import analyse
from scislides.read.pdf.document import open_document
from scislides.read.pdf.record import build_record
from scislides.read.pdf.view import draw_analysis


def read_pdf(data: bytes, *, password: str | None = None) -> Paper:
    """The title, authors, language, sections, sentences and figures of a PDF."""
    with open_document(data, password) as document, collector_paused():
        return build_record(analyse(document))


def write_layout_view(data: bytes, target: Path, *, password: str | None = None) -> None:
    """Write a copy of the PDF with every block outlined and classed. An encrypted one stays so."""
    with open_document(data, password) as document:
        draw_analysis(document, analyse(document))
        drawn = document.tobytes(deflate=True, no_new_id=True, encryption=pymupdf.mupdf.PDF_ENCRYPT_KEEP)
    with atomic_file(target) as file:
        file.write(drawn)
