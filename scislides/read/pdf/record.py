"""Write the analysed pages out as a record."""

from scislides.paper import Figure, Paper, Sentence
from scislides.read.parts import drop_labels
from scislides.read.pdf.analysis import Analysis
from scislides.read.pdf.captions import caption_text, is_continuation
from scislides.read.pdf.document import no_text
from scislides.read.pdf.layout import Block, Float, Page
from scislides.read.pdf.paragraphs import gather_paragraphs
from scislides.read.pdf.prose import Writer, cut_sentences
from scislides.read.pdf.sections import build_sections
from scislides.text.language import detect_language


def build_record(analysis: Analysis) -> Paper:
    writer = Writer(analysis.pages, analysis.style)
    sections, paragraphs = gather_paragraphs(analysis.flow, build_sections(analysis.flow), analysis.style)
    sentences: list[Sentence] = []
    lead_ins: dict[Block, int] = {}
    for paragraph in paragraphs:
        number = sentences[-1]["paragraph"] + 1 if sentences else 0
        sentences += cut_sentences(paragraph, number, writer, analysis.pages, analysis.title)
        if sentences:
            lead_ins |= dict.fromkeys(paragraph.equations, len(sentences) - 1)
    if not sentences:
        raise no_text()
    drop_labels(sections, sentences)
    return {
        "title": analysis.title,
        "authors": analysis.authors,
        "language": detect_language(sentence["text"] for sentence in sentences),
        "sections": sections,
        "sentences": sentences,
        "figures": _figures(analysis, writer, lead_ins),
    }


def _figures(analysis: Analysis, writer: Writer, lead_ins: dict[Block, int]) -> list[Figure]:
    place = {block: index for index, block in enumerate(analysis.flow)}
    figures = []
    captioned: set[str] = set()
    for page in analysis.pages:
        for item in sorted(page.floats, key=lambda item: place[item.anchor]):
            if item.kind != "equation" and not (item.label in captioned and is_continuation(item.anchor)):
                captioned.add(item.label)
                figures.append(_figure(item, page, caption_text(writer.text_of(item.anchor))))
            elif item.anchor in lead_ins:
                figures.append({**_figure(item, page, ""), "after": lead_ins[item.anchor]})
    return figures


def _figure(item: Float, page: Page, caption: str) -> Figure:
    figure: Figure = {"kind": item.kind, "label": item.label, "caption": caption, "page": page.number}
    if item.box:
        figure["box"] = page.displayed(item.box)
    if item.plate:
        page, box = item.plate
        figure["plate"] = {"page": page.number, "box": page.displayed(box)}
    if page.turn:
        figure["rotation"] = page.turn
    return figure
