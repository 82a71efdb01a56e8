"""Cropping, and finding the PDF to crop from."""

import io
import re
import zipfile

import pymupdf
import pytest
from render_builders import BOX, illustrated_paper, page_texts

from scislides.render.crop import LARGEST_SIDE, crop
from scislides.render.formats import Options
from scislides.render.make import make_slides

BLUE, WHITE = (0, 0, 255), (255, 255, 255)


def pictures(paper, **options):
    return make_slides(paper, Options(**options)).files


def test_a_crop_is_sharp_and_holds_its_box_alone(tmp_path):
    made = make_slides(illustrated_paper(tmp_path), Options())
    [(name, png)] = made.files.items()
    assert re.fullmatch(r"tiny_files/figure-1-[0-9a-f]{8}\.png", name)
    assert name.encode() in made.data
    pixmap = pymupdf.Pixmap(png)
    assert pixmap.width >= 1200
    assert pixmap.width / pixmap.height == pytest.approx(2, rel=0.01)
    corners = {pixmap.pixel(x, y) for x in (0, pixmap.width - 1) for y in (0, pixmap.height - 1)}
    assert corners == {BLUE}


def test_a_picture_is_taken_from_its_plate(tmp_path):
    paper = illustrated_paper(tmp_path)
    expected = pictures(paper)
    paper["figures"][0].update(page=9, box=None, plate={"page": 1, "box": BOX})
    assert pictures(paper) == expected != {}


def test_hidden_text_does_not_travel_with_a_crop(tmp_path):
    paper = illustrated_paper(tmp_path)
    pdf = make_slides(paper, Options("pdf")).data
    assert "secret" not in " ".join(page_texts(pdf))
    with pymupdf.open(stream=pdf) as document:
        assert sum(len(page.get_images()) for page in document) == 1
        assert not any(page.get_xobjects() for page in document)
    with zipfile.ZipFile(io.BytesIO(make_slides(paper, Options("pptx")).data)) as archive:
        assert [name[-4:] for name in archive.namelist() if "media" in name] == [".png"]


def marked_page(document):
    """A page whose box has a black mark in its top left corner."""
    page = document.new_page()
    page.draw_rect([100, 100, 120, 120], fill=(0, 0, 0))
    return page


def mark_corner(picture):
    pixmap = pymupdf.Pixmap(pymupdf.csRGB, pymupdf.Pixmap(picture.png))
    xs, ys = {"left": 10, "right": pixmap.width - 10}, {"top": 10, "bottom": pixmap.height - 10}
    [corner] = [f"{y} {x}" for x in xs for y in ys if pixmap.pixel(xs[x], ys[y]) != WHITE]
    return corner


@pytest.mark.parametrize(
    ("rotation", "corner", "width"),
    [(None, "top left", 200), (90, "top right", 100), (270, "bottom left", 100)],
)
def test_a_sideways_figure_is_turned_clockwise(rotation, corner, width):
    with pymupdf.open() as document:
        marked_page(document)
        picture = crop(document, {"page": 1, "box": BOX, "rotation": rotation})
    assert (mark_corner(picture), round(picture.width)) == (corner, width)


def test_a_box_on_a_rotated_page_is_read_as_the_page_is_displayed():
    with pymupdf.open() as document:
        page = marked_page(document)
        page.set_rotation(90)
        picture = crop(document, {"page": 1, "box": list(pymupdf.Rect(BOX) * page.rotation_matrix)})
    assert (mark_corner(picture), round(picture.width)) == ("top right", 100)


def test_a_readers_annotations_are_left_out_and_a_poster_stays_small():
    with pymupdf.open() as document:
        document.new_page(width=9000, height=9000).add_rect_annot([10, 10, 8000, 4000])
        pixmap = pymupdf.Pixmap(crop(document, {"page": 1, "box": [0, 0, 9000, 4500]}).png)
    assert pixmap.width == LARGEST_SIDE
    assert set(pixmap.samples) == {255}


def test_a_moved_pdf_costs_only_the_figures_until_it_is_found(tmp_path, caplog):
    (tmp_path / "old" / "heron").mkdir(parents=True)
    paper = illustrated_paper(tmp_path / "old" / "heron")
    (tmp_path / "old").rename(tmp_path / "new")
    made = make_slides(paper, Options())
    assert not made.files
    assert b"97%" in made.data
    assert b"Figure 1" not in made.data.split(b"::: notes")[0]
    assert re.search("without figures.*has moved.*--pdf-dir", caplog.text)
    assert pictures(paper, pdf_dir=tmp_path / "new" / "heron")
    assert pictures(paper, pdf_dir=tmp_path / "new")


def test_a_changed_pdf_is_not_cropped(tmp_path, caplog):
    paper = illustrated_paper(tmp_path)
    with (tmp_path / "paper.pdf").open("ab") as file:
        file.write(b"\n")
    assert not pictures(paper)
    assert "has changed" in caplog.text


def test_an_encrypted_pdf_needs_its_password(tmp_path, caplog):
    paper = illustrated_paper(
        tmp_path, encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="reed", owner_pw="bed"
    )
    assert not pictures(paper, password="wrong")
    assert "--password" in caplog.text
    assert pictures(paper, password="reed")


@pytest.mark.parametrize("change", [{"page": 7}, {"box": [900, 900, 1100, 1000]}])
def test_a_figure_that_is_on_no_page_is_left_out(tmp_path, caplog, change):
    paper = illustrated_paper(tmp_path)
    paper["figures"][0].update(change)
    assert not pictures(paper)
    assert "Figure 1 is left out" in caplog.text


def test_no_pdf_is_needed_without_figures_or_for_json(tmp_path, caplog):
    paper = illustrated_paper(tmp_path)
    (tmp_path / "paper.pdf").unlink()
    assert not pictures(paper, figures=False)
    assert b'"figure":0' in make_slides(paper, Options("json")).data
    assert "without figures" not in caplog.text
