"""Bad input, scans and the debugging view."""

import json
from pathlib import Path

import pymupdf
import pytest
from pdf_builders import TITLE, Sheet, body, filler
from support import CORPORA, EXAMPLE_PDF, needs_corpora

from scislides.errors import PaperError
from scislides.read.pdf import read_pdf, write_layout_view
from scislides.read.pdf.document import MAX_PAGES
from scislides.read.pdf.ocr import MAX_OCR_PAGES


def has_tesseract():
    try:
        return Path(pymupdf.get_tessdata(), "eng.traineddata").is_file()
    except RuntimeError:
        return False


def failure(data, **options):
    with pytest.raises(PaperError) as caught:
        read_pdf(data, **options)
    return caught.value


def scan(sheet, pages=1, dpi=20):
    image = sheet.page.get_pixmap(dpi=dpi, colorspace=pymupdf.csGRAY)
    document = pymupdf.open()
    for _ in range(pages):
        page = document.new_page(width=612, height=792)
        page.insert_image(page.rect, pixmap=image)
    return document.tobytes()


@pytest.fixture
def no_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))


@pytest.mark.parametrize("share", [0.001, 0.3, 0.6, 0.9])
def test_a_truncated_file_is_refused_in_silence(share, capfd):
    data = EXAMPLE_PDF.read_bytes()
    assert failure(data[: int(share * len(data))]).code == "truncated"
    assert capfd.readouterr() == ("", "")


def test_a_damaged_file():
    assert failure(b"%PDF-1.7\nnothing of use\n%%EOF\n").code == "damaged"


def test_bytes_around_the_pdf_do_no_harm(capfd):
    data = Sheet().opening().data()
    assert read_pdf(b"\xef\xbb\xbf\r\n" + data + b"\n<!-- served in 3 ms -->") == read_pdf(data)
    assert capfd.readouterr() == ("", "")


def test_passwords():
    sheet = Sheet().opening()
    locked = sheet.data(encryption=pymupdf.PDF_ENCRYPT_AES_128, user_pw="honey", owner_pw="wax")
    for options in ({}, {"password": "jam"}):
        error = failure(locked, **options)
        assert (error.code, "--password" in error.message) == ("encrypted", True)
    assert read_pdf(locked, password="honey")["title"] == TITLE
    assert read_pdf(sheet.data(encryption=pymupdf.PDF_ENCRYPT_AES_128, owner_pw="wax"))["title"] == TITLE


def test_a_blank_page_has_no_text():
    assert failure(Sheet().data()).code == "no-text"


def test_too_many_pages():
    document = pymupdf.open()
    for _ in range(MAX_PAGES + 1):
        document.new_page(0)
    assert failure(document.tobytes()).code == "too-many-pages"


def test_a_scan_without_tesseract_names_the_remedy(no_tesseract):
    error = failure(scan(Sheet().opening()))
    assert (error.code, "tesseract-ocr-eng" in error.message) == ("needs-ocr", True)


@pytest.mark.parametrize(
    "nonsense",
    [
        filler(8).translate(str.maketrans("aeiouyhlnt", "#$%&*+<>=@")),
        "".join(chr(ord(letter) - 29) if letter.islower() else letter for letter in filler(8)),
    ],
)
def test_fonts_that_spell_nonsense_are_treated_like_a_scan(nonsense, no_tesseract):
    assert "fonts" in failure(Sheet().paragraph(nonsense).data()).message


def test_a_long_scan_is_refused_at_once():
    assert failure(scan(Sheet().opening(), MAX_OCR_PAGES + 1)).code == "too-many-pages"


def test_a_full_page_picture_among_text_needs_no_ocr(no_tesseract):
    assert Sheet().opening().new_page().picture((0, 0, 612, 792)).read()["title"] == TITLE


@pytest.mark.skipif(not has_tesseract(), reason="no English data for Tesseract")
def test_a_scan_is_read_with_a_notice(caplog):
    paper = read_pdf(scan(Sheet().opening(), dpi=200))
    assert paper["title"] == TITLE
    assert filler(2, 1) in body(paper)
    assert "OCR" in caplog.text


def test_the_layout_view_classes_every_block(tmp_path):
    sheet = Sheet().opening()
    sheet.plot()
    write_layout_view(sheet.centred("Figure 1: Flights by hour.").data(), tmp_path / "view.pdf")
    with pymupdf.open(tmp_path / "view.pdf") as view:
        drawn = view[0].get_text()
    for label in (
        TITLE,
        "title\n",
        "authors\n",
        "abstract\n",
        "heading level 1\n",
        "caption\n",
        "Figure 1\n",
    ):
        assert label in drawn


def test_the_sample_paper():
    paper = read_pdf(EXAMPLE_PDF.read_bytes())
    assert paper["authors"] == ["First Author", "Second Author"]
    assert all("box" in figure for figure in paper["figures"])
    assert {figure["kind"] for figure in paper["figures"]} == {"figure", "table", "equation"}


@needs_corpora
def test_real_papers_in_several_styles():
    truths = [json.loads(line) for line in (CORPORA / "pdfs" / "truth.jsonl").read_text().splitlines()]
    chosen = [truth for truth in truths if truth["captions"] and truth["pages"] <= 12][::3]
    assert chosen
    for truth in chosen:
        paper = read_pdf((CORPORA / "pdfs" / truth["file"]).read_bytes())
        found = {(f["label"], f["page"]) for f in paper["figures"] if f["kind"] in ("figure", "table")}
        assert found == {(caption["label"], caption["page"]) for caption in truth["captions"]}, truth["id"]
        assert len(paper["authors"]) == len(truth["authors"]), truth["id"]
