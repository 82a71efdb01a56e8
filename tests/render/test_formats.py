"""What is particular to each format."""

import io
import zipfile

import pptx
import pymupdf
import pytest
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.util import Pt
from render_builders import (
    SENTENCE,
    checks,
    compiled,
    crowded,
    deck_of,
    illustrated_paper,
    needs_latex,
    needs_pandoc,
    page_texts,
    pandoc,
    picture,
    slide,
    talk_of,
)

from scislides.errors import ScislidesError
from scislides.render.beamer import write_beamer
from scislides.render.formats import Options
from scislides.render.make import make_slides
from scislides.render.markdown import write_markdown
from scislides.render.marp import write_marp
from scislides.render.pdf import draw_pdf
from scislides.render.powerpoint import write_pptx

DECK = deck_of(
    slide((1, "Reed beds", None), (2, "They hold 10^5 nests"), notes="First note (p. 1)\nSecond note (p. 2)"),
    slide(SENTENCE, title="Map", figure=0, caption="Figure 1: The colonies"),
)


@pytest.fixture
def talk(tmp_path):
    return talk_of(DECK, picture(200, 260), folder=tmp_path)


def read_pptx(data):
    return list(pptx.Presentation(io.BytesIO(data)).slides)


def test_a_bullet_with_no_parent_moves_up():
    items = talk_of(deck_of(slide((2, "a"), (2, "b"), (1, "c"), (2, "d")))).pages[0].items
    assert [(item.level, item.is_topic) for item in items] == [(1, False), (1, False), (1, False), (2, False)]


def test_indices_are_lowered_only_in_text_that_came_from_a_pdf(tmp_path):
    paper = illustrated_paper(tmp_path)
    paper["title"] = "Counting x_i"
    assert b"x~i~" in make_slides(paper, Options(figures=False)).data
    paper["sentences"] = [{**sentence, "spans": None} for sentence in paper["sentences"]]
    assert b"x~i~" not in make_slides(paper, Options(figures=False)).data


def test_the_pdf_has_numbers_bookmarks_raised_text_and_hidden_notes(talk):
    with pymupdf.open(stream=draw_pdf(talk)) as document:
        assert [title for _, title, _ in document.get_toc()] == ["Counting Herons", "Nesting", "Map"]
        assert document.metadata["author"] == "First Author, Second Author"
        page = document[1]
        lines = (line for block in page.get_text("dict")["blocks"] for line in block["lines"])
        baselines = {span["text"].strip(): span["origin"][1] for line in lines for span in line["spans"]}
        assert baselines["5"] < baselines["nests"] - 5
        assert baselines["2"] > 500
        assert [note.info["content"] for note in page.annots()] == [DECK["slides"][0]["notes"]]
        assert page.get_pixmap().samples == page.get_pixmap(annots=False).samples


def test_powerpoint_has_real_placeholders_notes_and_alternative_text(talk):
    cover, text, figure = read_pptx(write_pptx(talk))
    assert [shape.text for shape in cover.placeholders] == ["Counting Herons", "First Author, Second Author"]
    body = text.placeholders[1].text_frame.paragraphs
    assert [(paragraph.level, paragraph.text) for paragraph in body] == [
        (0, "Reed beds"),
        (1, "They hold 105 nests"),
    ]
    assert [run.font._element.get("baseline") for run in body[1].runs] == [None, "30000", None]
    assert {run.font.size for paragraph in body for run in paragraph.runs} == {None}  # the master's sizes
    assert text.notes_slide.notes_text_frame.text == DECK["slides"][0]["notes"]
    assert PP_PLACEHOLDER.SLIDE_NUMBER in {shape.placeholder_format.type for shape in text.placeholders}
    assert figure.element.xpath(".//p:pic//@descr") == ["Figure 1: The colonies"]


def institution_template(path):
    """A 4:3 .potx file with a slide of its own and a narrow body."""
    template = pptx.Presentation()
    template.slides.add_slide(template.slide_layouts[0]).shapes.title.text = "Last year's talk"
    body = template.slide_layouts[1].placeholders[1]
    body.left, body.top, body.width, body.height = Pt(200), Pt(130), Pt(480), Pt(340)
    template.slide_layouts[1].name = "Institute"
    template.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(path, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"presentation.main", b"template.main"))
    return path


def test_a_template_gives_its_layouts_and_none_of_its_slides(tmp_path):
    deck, pictures = crowded()
    data = write_pptx(talk_of(deck, *pictures), institution_template(tmp_path / "institute.potx"))
    slides = read_pptx(data)
    assert [made.slide_layout.name for made in slides[1:]] == ["Institute"] * len(deck["slides"])
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert not any(b"Last year" in archive.read(name) for name in archive.namelist())
    shapes = [shape for made in slides[1:] for shape in made.shapes if not shape.is_placeholder]
    assert all(Pt(200) <= shape.left < shape.left + shape.width <= Pt(680) for shape in shapes)
    assert all(shape.top + shape.height <= Pt(470) for shape in shapes)


def test_a_file_that_is_no_usable_template_is_refused(tmp_path, talk):
    (tmp_path / "text.pptx").write_text("not a presentation")
    with pytest.raises(ScislidesError, match="not a PowerPoint file"):
        write_pptx(talk, tmp_path / "text.pptx")
    bare = pptx.Presentation()
    for layout in [layout for layout in bare.slide_layouts if layout.name != "Blank"]:
        bare.slide_layouts.remove(layout)
    bare.save(tmp_path / "bare.pptx")
    with pytest.raises(ScislidesError, match="no layout with a title"):
        write_pptx(talk, tmp_path / "bare.pptx")


@needs_latex
def test_a_whole_preamble_of_the_users_replaces_the_class_and_the_design(tmp_path, talk):
    preamble = "% Ours\n\\documentclass{beamer}\n\\setbeamertemplate{headline}{Marsh Institute\\vskip3cm}\n"
    latex = write_beamer(talk, preamble=preamble + "\\begin{document}\nOld talk\n\\end{document}\n")
    assert (latex.count(r"\documentclass"), "accent" in latex) == (1, False)
    pdf = compiled(latex, tmp_path)
    assert page_texts(pdf)[1].startswith("Marsh Institute")
    assert not checks.pdf_faults(pdf, DECK)


def test_a_partial_preamble_comes_after_the_design(talk):
    latex = write_beamer(talk, preamble=r"\definecolor{accent}{HTML}{AA0000}\date{Spring}")
    assert latex.index(r"\date{}") < latex.index(r"\date{Spring}")
    assert latex.index("14508C") < latex.index("AA0000") < latex.index(r"\begin{document}")


@needs_pandoc
def test_pandoc_makes_one_slide_of_each_in_powerpoint_and_revealjs(tmp_path):
    deck, pictures = crowded()
    markdown = write_markdown(talk_of(deck, *pictures, folder=tmp_path))
    pandoc(markdown, "-o", "talk.pptx", cwd=tmp_path)
    slides = read_pptx((tmp_path / "talk.pptx").read_bytes())
    assert [made.shapes.title.text for made in slides[1:]] == [made["title"] for made in deck["slides"]]
    assert slides[1].notes_slide.notes_text_frame.text == "Page 1"
    page = pandoc(markdown, "-s", "-t", "revealjs", cwd=tmp_path)
    assert (page.count("<section"), page.count("<img")) == (len(slides), 11)
    assert "setbeamer" not in page


def test_marp_divides_slides_by_rules_and_keeps_notes_in_comments(talk):
    front_matter, _, text, figure = write_marp(talk).split("\n---\n")
    assert "marp: true" in front_matter
    assert "  - They hold 10<sup>5</sup> nests" in text
    assert "<!--\n- First note (p. 1)\n- Second note (p. 2)\n-->" in text
    assert f"![Figure 1]({talk.link(talk.pages[1].picture)})" in figure
