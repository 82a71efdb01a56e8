"""Small talks and illustrated papers, and the programs that show slides."""

import hashlib
import runpy
import shutil
import subprocess
from types import SimpleNamespace

import pymupdf
import pytest
from support import ROOT, make_paper

from scislides.render.crop import crop
from scislides.render.talk import assemble

# The benchmark's checks, so that tests and benchmark agree on what a fault is.
checks = SimpleNamespace(**runpy.run_path(str(ROOT / "benchmarks" / "slides.py")))

needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
needs_pandoc = pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc is not installed")
needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
needs_marp = pytest.mark.skipif(not shutil.which("marp"), reason="Marp is not installed")

BOX = [100, 100, 300, 200]
SENTENCE = "Herons return to the same reed beds each spring and raise two chicks on average"


def slide(*bullets, title="Nesting", notes="", figure=None, caption=None, glossary=None):
    """A bullet is a sentence's text, or (level, text), or (level, text, None) for a topic."""
    made = []
    for bullet in bullets:
        level, text, sentence = (*bullet, 0)[:3] if isinstance(bullet, tuple) else (1, bullet, 0)
        made.append({"text": text, "level": level, **({} if sentence is None else {"sentence": sentence})})
    small_print = {name: text for name, text in (("caption", caption), ("glossary", glossary)) if text}
    return {"title": title, "figure": figure, "notes": notes, "bullets": made, **small_print}


def deck_of(*slides, title="Counting Herons", authors=("First Author", "Second Author")):
    return {"schema": 1, "id": "tiny", "title": title, "authors": list(authors), "slides": list(slides)}


def picture(width, height, kind="figure"):
    with pymupdf.open() as document:
        page = document.new_page(width=width, height=height)
        page.draw_rect(page.rect, fill=(0.8, 0.9, 1))
        return crop(document, {"kind": kind, "label": "Figure 1", "page": 1, "box": [0, 0, width, height]})


def talk_of(deck, *pictures, folder=None):
    """With a folder, the pictures are also saved there for a text format to link to."""
    talk = assemble(deck, dict(enumerate(pictures)), "tiny_files")
    for shown in pictures if folder else ():
        (folder / talk.folder).mkdir(exist_ok=True)
        (folder / talk.link(shown)).write_bytes(shown.png)
    return talk


def crowded():
    """A deck and its pictures that hold far more than slides should, in every arrangement."""
    pictures = [picture(480, 90), picture(200, 420), picture(240, 180, "table"), picture(110, 22, "equation")]
    long, caption = f"{SENTENCE}, which {SENTENCE.lower()}", f"Figure 1: {SENTENCE}"
    slides = [
        slide((1, "Reed beds", None), (2, SENTENCE), (2, SENTENCE), notes="Page 1"),
        slide(*[bullet for _ in range(4) for bullet in ((1, "Reed beds", None), (2, long * 2))], title=long),
        slide("W" * 150, "https://example.org/" + "reed-bed/" * 20, title="M" * 70),
        *(slide(SENTENCE, SENTENCE, figure=index, caption=caption) for index in range(4)),
        *(slide(*[long] * 5, figure=index, caption=caption * 4) for index in range(4)),
        *(slide(figure=index, caption=caption) for index in (0, 1)),
        slide(*[long] * 4, glossary=f"HR: {SENTENCE}; RB: reed bed"),
        slide(SENTENCE, figure=2, caption=caption, glossary="RB: reed bed"),
    ]
    return deck_of(*slides, title=long * 3, authors=[f"Author Number{n}" for n in range(400)]), pictures


def illustrated_paper(folder, paper_id="tiny", name="paper.pdf", **saving):
    """A selected record, and its PDF: a blue figure on a red page, with hidden text in both."""
    with pymupdf.open() as document:
        page = document.new_page()
        page.draw_rect(page.rect, color=None, fill=(1, 0, 0))
        page.insert_text((110, 150), "covered secret")
        page.draw_rect(BOX, color=None, fill=(0, 0, 1))
        page.insert_text((100, 400), "unpublished secret")
        document.save(folder / name, **saving)
    texts = [
        "The drone counts the nests of each colony in one flight (Figure 1).",
        "The drone survey finds 97% of the nests in the reed beds.",
        "Ground counts of the nests take three days.",
        "The colony grew by a third in five years.",
    ]
    spans = [{"page": 1, "box": [100, 300, 300, 320]}]
    caption = "Figure 1: Nests that the drone counts in each colony."
    return make_paper(
        *({"text": text, "section": 0, "score": 0.9, "selected": True, "spans": spans} for text in texts),
        id=paper_id,
        title="Counting Herons",
        source={
            "path": str(folder / name),
            "sha256": hashlib.sha256((folder / name).read_bytes()).hexdigest(),
        },
        sections=[{"title": "Results", "level": 1, "role": "results"}],
        figures=[{"kind": "figure", "label": "Figure 1", "caption": caption, "page": 1, "box": BOX}],
    )


def pandoc(markdown, *arguments, cwd=None):
    done = subprocess.run(
        ["pandoc", *arguments], input=markdown.encode(), capture_output=True, cwd=cwd, check=True
    )
    assert done.stderr == b""
    return done.stdout.decode()


def compiled(latex, folder, engine="pdflatex"):
    """The path of the PDF that the engine makes without a complaint."""
    (folder / "talk.tex").write_text(latex)
    complaints = checks.compile_latex(folder / "talk.tex", engine)
    assert not complaints, complaints
    return folder / "talk.pdf"


def page_texts(pdf):
    with pymupdf.open(stream=pdf) if isinstance(pdf, bytes) else pymupdf.open(pdf) as document:
        return [" ".join(page.get_text().split()) for page in document]
