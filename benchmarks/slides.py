#!/usr/bin/env python3
"""Draw every deck, hand it to the programs that will show it, and count the faults.

    ss-parse "$DATA"/pdfs/*.pdf | ss-score | ss-select --minutes 15 > selected.jsonl
    benchmarks/slides.py selected.jsonl --keep decks

pdf, pptx (through LibreOffice), marp (through Marp's command and a browser): text off the slide, text over
other text or a picture, or text missing.
beamer, markdown (through pandoc): the same, and any error, missing character or overfull box in LaTeX.
Exits 1 if any deck has a fault.
"""

import json
import re
import subprocess
import tempfile
import unicodedata
from collections import Counter
from itertools import combinations
from pathlib import Path

import click
import pymupdf

from scislides.deck.syntax import preload
from scislides.render.destination import write_slides
from scislides.render.formats import EXTENSIONS, Options
from scislides.render.make import make_slides
from scislides.render.names import Stems

FORMATS = ("pdf", "beamer", "pptx", "markdown", "marp")
ENGINES = ("pdflatex", "xelatex", "lualatex")
TEX_FAULT = re.compile(r"^(?:!|Missing character|Overfull).*", re.MULTILINE)
LIBREOFFICE_BATCH = 100  # files for each start


def compile_latex(source, engine="pdflatex"):
    """The engine's complaints. The PDF is left beside the source."""
    command = [engine, "-interaction=nonstopmode", "-no-shell-escape", source.name]
    subprocess.run(command, cwd=source.parent, capture_output=True, stdin=subprocess.DEVNULL)
    return TEX_FAULT.findall(source.with_suffix(".log").read_text(errors="replace"))


def compile_markdown(source, engine="pdflatex"):
    latex = source.with_suffix(".tex")
    subprocess.run(
        ["pandoc", "-s", "-t", "beamer", source.name, "-o", latex.name], cwd=source.parent, check=True
    )
    return compile_latex(latex, engine)


def convert_marp(files):
    command = ["marp", "--no-stdin", "--pdf", "--allow-local-files", *files]
    subprocess.run(command, capture_output=True, check=True)


def convert_pptx(files):
    with tempfile.TemporaryDirectory() as profile:
        for start in range(0, len(files), LIBREOFFICE_BATCH):
            command = ["soffice", f"-env:UserInstallation={Path(profile).as_uri()}", "--headless"]
            command += [
                "--convert-to",
                "pdf",
                "--outdir",
                files[0].parent,
                *files[start:][:LIBREOFFICE_BATCH],
            ]
            subprocess.run(command, capture_output=True, check=True)


def ink_boxes(page):
    """Each stretch of text, as a box from its baseline to the height of its small letters."""
    text = page.get_text("dict", flags=0, clip=pymupdf.INFINITE_RECT())
    spans = (span for block in text["blocks"] for line in block["lines"] for span in line["spans"])
    for span in spans:
        left, _, right, _ = span["bbox"]
        baseline = span["origin"][1]
        if re.search("[A-Za-z0-9]", span["text"]):
            yield span["text"], pymupdf.Rect(left, baseline - span["size"] / 2, right, baseline)


def layout_faults(page):
    boxes = list(ink_boxes(page))
    pictures = [pymupdf.Rect(box) for kind, box in page.get_bboxlog() if kind == "fill-image"]
    for text, box in [*boxes, *(("a picture", picture) for picture in pictures)]:
        if box not in page.rect:
            yield f"off the slide: {text}"
    for (text, box), (other_text, other) in combinations(boxes, 2):
        if (box & other).width > 2 * box.height and (box & other).height > 0:  # accents overlap by less
            yield f"overlap: {text} / {other_text}"
    yield from (f"over a picture: {text}" for text, box in boxes if any(map(box.intersects, pictures)))


def letters(text):
    return Counter(re.findall("[a-z0-9]", unicodedata.normalize("NFKD", text).lower()))


def pdf_faults(path, deck):
    if not path.exists():
        return ["no PDF"]
    slides = [{"title": deck["title"], "bullets": []}, *deck["slides"]]
    with pymupdf.open(path) as document:
        if len(document) != len(slides):
            return [f"{len(document)} pages for {len(slides)} slides"]
        faults = []
        for number, (page, slide) in enumerate(zip(document, slides, strict=True), start=1):
            faults += [f"slide {number}: {fault}" for fault in layout_faults(page)]
            texts = [
                slide["title"],
                slide.get("caption") or "",
                slide.get("glossary") or "",
                *(bullet["text"] for bullet in slide["bullets"]),
            ]
            if missing := letters(" ".join(texts)) - letters(page.get_text()):
                faults.append(f"slide {number}: missing {''.join(missing.elements())}")
        return faults


def check(name, papers, decks, style, engine, folder):
    """Each deck's faults in one format."""
    folder.mkdir(parents=True, exist_ok=True)
    stems = Stems()
    files = [folder / f"{stems.claim(paper['id'])}{EXTENSIONS[name]}" for paper in papers]
    for paper, file in zip(papers, files, strict=True):
        write_slides(make_slides(paper, Options(name, style=style)), file)
        if name != "pdf":
            file.with_suffix(".pdf").unlink(missing_ok=True)  # an earlier run's must not pass for it
    if converter := {"pptx": convert_pptx, "marp": convert_marp}.get(name):
        converter(files)
    compiler = {"beamer": compile_latex, "markdown": compile_markdown}.get(name)
    for deck, file in zip(decks, files, strict=True):
        complaints = compiler(file, engine) if compiler else []
        yield deck["id"], complaints + pdf_faults(file.with_suffix(".pdf"), deck)


@click.command(help=__doc__)
@click.argument("selected", type=click.File("rb"))
@click.option("-t", "formats", type=click.Choice(FORMATS), multiple=True, help="By default, all.")
@click.option("--style", type=click.Choice(["talk", "paper"]), default="talk")
@click.option("--engine", type=click.Choice(ENGINES), default=ENGINES[0], help="For beamer and markdown.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Leave the decks here.")
def main(selected, formats, style, engine, keep):
    papers = [paper for paper in map(json.loads, selected) if "error" not in paper]
    if not papers:
        raise click.ClickException(f"{selected.name} holds no paper")
    preload()
    decks = [json.loads(make_slides(paper, Options("json", style=style)).data) for paper in papers]
    faulty = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for name in formats or FORMATS:
            folder = (keep or Path(scratch)) / name
            for paper_id, faults in check(name, papers, decks, style, engine, folder):
                faulty[name] += bool(faults)
                for fault in faults:
                    click.echo(f"{name}\t{paper_id}\t{fault}", err=True)
    slides = sum(len(deck["slides"]) + 1 for deck in decks)
    click.echo(json.dumps({"decks": len(decks), "slides": slides, "decks_with_a_fault": faulty}))
    raise SystemExit(1 if faulty.total() else 0)


if __name__ == "__main__":
    main()
