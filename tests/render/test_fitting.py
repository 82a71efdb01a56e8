"""Text shrinks until it fits, and pictures get the arrangement that shows them best."""

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from render_builders import (
    SENTENCE,
    checks,
    compiled,
    crowded,
    deck_of,
    needs_latex,
    needs_libreoffice,
    needs_marp,
    needs_pandoc,
    page_texts,
    pandoc,
    picture,
    slide,
    talk_of,
)

from scislides.errors import PaperError
from scislides.render import design
from scislides.render.beamer import write_beamer
from scislides.render.layout import Frame, byline, lay_out, running_title, title_size
from scislides.render.markdown import write_markdown
from scislides.render.marp import write_marp
from scislides.render.measure import ems, wrap
from scislides.render.pdf import draw_pdf
from scislides.render.powerpoint import write_pptx


def layout_of(made, *pictures):
    return lay_out(talk_of(deck_of(made), *pictures).pages[0], Frame())


@given(st.text("iW α", max_size=200), st.integers(60, 800))
def test_wrapping_keeps_every_letter_inside_the_width(text, width):
    lines = wrap(text, 20, width)
    assert all(ems(line) * 20 <= width for line in lines)
    assert "".join(run.text for line in lines for run in line).replace(" ", "") == text.replace(" ", "")


def test_an_ordinary_slide_is_set_at_full_size():
    assert layout_of(slide(*[SENTENCE] * 4)).text.size == design.BODY_SIZE


@pytest.mark.parametrize(
    ("width", "height", "is_beside"), [(480, 110, False), (230, 200, True), (200, 400, True)]
)
def test_a_wide_picture_goes_under_the_text_and_a_tall_one_beside_it(width, height, is_beside):
    layout = layout_of(slide(SENTENCE, SENTENCE, figure=0), picture(width, height))
    assert layout.is_beside == is_beside
    assert layout.exhibit.box.width / layout.exhibit.box.height == pytest.approx(width / height, rel=0.01)
    assert layout.text.size >= 18


def test_a_small_equation_is_about_as_large_as_the_text():
    layout = layout_of(slide(SENTENCE, figure=0), picture(60, 12, "equation"))
    assert not layout.is_beside
    assert 10 * layout.exhibit.scale == pytest.approx(design.BODY_SIZE, rel=0.1)


def test_authors_past_the_room_are_counted():
    names = [f"Author Number{n}" for n in range(400)]
    assert byline(names[:40], design.COVER_AUTHORS, 22)[0] == ", ".join(names[:40])
    text, size = byline(names, design.COVER_AUTHORS, 22)
    assert text.count("Author") + int(text.split()[-2]) == 400
    assert size >= 11


def test_a_longer_title_is_never_set_larger():
    sizes = [title_size("Herons nest " * repeats) for repeats in range(1, 12)]
    assert sizes == sorted(sizes, reverse=True)
    assert sizes[0] > sizes[-1]


def test_the_footer_never_cuts_a_title_short():
    assert running_title(f"Herons: {SENTENCE * 3}") == "Herons"
    assert running_title(SENTENCE * 3) == ""


def test_tiny_text_is_reported_and_impossible_text_is_refused(caplog):
    layout_of(slide(SENTENCE * 100))
    assert "very small" in caplog.text
    with pytest.raises(PaperError, match="too much text"):
        layout_of(slide(SENTENCE * 2200))


def test_the_checks_see_overflow_overlap_and_missing_text(tmp_path):
    with pymupdf.open() as document:
        page = document.new_page(width=960, height=540)
        page.insert_text((900, 100), "runs off the edge")
        page.insert_image((50, 280, 200, 320), stream=picture(150, 40).png)
        for text in ("one line of text", "another on top"):
            page.insert_text((60, 300), text)
        document.save(tmp_path / "bad.pdf")
    faults = " ".join(checks.pdf_faults(tmp_path / "bad.pdf", deck_of(title="quiz")))
    assert all(kind in faults for kind in ("off the slide", "overlap", "over a picture", "missing"))


def test_nothing_overflows_in_the_pdf(tmp_path):
    deck, pictures = crowded()
    (tmp_path / "talk.pdf").write_bytes(draw_pdf(talk_of(deck, *pictures)))
    assert checks.pdf_faults(tmp_path / "talk.pdf", deck) == []


@needs_latex
@pytest.mark.parametrize("theme", [None, "Berkeley"])
def test_nothing_overflows_in_beamer(tmp_path, theme):
    deck, pictures = crowded()
    pdf = compiled(write_beamer(talk_of(deck, *pictures, folder=tmp_path), theme), tmp_path)
    assert checks.pdf_faults(pdf, deck) == []


@needs_latex
@needs_pandoc
def test_nothing_overflows_in_pandocs_beamer(tmp_path):
    deck, pictures = crowded()
    del deck["slides"][2]  # pandoc cannot break a word that is longer than a line
    latex = pandoc(write_markdown(talk_of(deck, *pictures, folder=tmp_path)), "-s", "-t", "beamer")
    pdf = compiled(latex, tmp_path)
    assert checks.pdf_faults(pdf, deck) == []
    assert page_texts(pdf)[4].count("Figure 1") == 1  # the paper's label, and no number of Beamer's own


@needs_libreoffice
def test_nothing_overflows_in_libreoffice(tmp_path):
    deck, pictures = crowded()
    (tmp_path / "talk.pptx").write_bytes(write_pptx(talk_of(deck, *pictures)))
    checks.convert_pptx([tmp_path / "talk.pptx"])
    assert checks.pdf_faults(tmp_path / "talk.pdf", deck) == []


@needs_marp
def test_nothing_overflows_in_marp(tmp_path):
    deck, pictures = crowded()
    (tmp_path / "talk.md").write_text(write_marp(talk_of(deck, *pictures, folder=tmp_path)))
    checks.convert_marp([tmp_path / "talk.md"])
    assert checks.pdf_faults(tmp_path / "talk.pdf", deck) == []


@needs_marp
def test_a_title_with_an_exponent_stays_on_one_line_in_marp(tmp_path):
    title = "Counting 10^5 nests"
    (tmp_path / "talk.md").write_text(write_marp(talk_of(deck_of(slide("Reeds", title=title), title=title))))
    checks.convert_marp([tmp_path / "talk.md"])
    with pymupdf.open(tmp_path / "talk.pdf") as document:
        for page in document:
            assert page.search_for("Counting")[0].y1 == pytest.approx(page.search_for("nests")[0].y1)


def test_a_pdf_does_not_break_a_name_across_lines():
    names = [f"Given{'n' * number} Middle Family" for number in range(7)]
    with pymupdf.open(stream=draw_pdf(talk_of(deck_of(authors=names)))) as document:
        lines = document[0].get_text().splitlines()
    assert all(any(name in line for line in lines) for name in names)
