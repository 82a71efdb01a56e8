import pptx
import pymupdf
import pytest
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from support import CORPORA, EXAMPLE_SLIDES, needs_corpora

from scislides.errors import PaperError
from scislides.read.slides import read_slides

PAGES = [
    ("Problem", ["Pipes leak"]),
    ("Problem", ["Pipes leak", "Streets are"]),
    ("Problem", ["Pipes leak", "Streets are loud"]),
    ("Idea", ["Listen at night"]),
    ("Idea", ["Keep one clip"]),
    ("Result", ["Most were found"]),
]
BOX = (0, 0, 100, 100)


def with_footers():
    return [(title, [*lines, f"Sample Workshop {n}/6"]) for n, (title, lines) in enumerate(PAGES, 1)]


def write_pdf(path):
    document = pymupdf.open()
    for title, lines in with_footers():
        page = document.new_page(width=720, height=400)
        for row, line in enumerate(lines[:-1]):
            page.insert_text((40, 150 + 30 * row), line, fontsize=16)
        page.insert_text((40, 392), lines[-1], fontsize=8)
        page.insert_text((40, 50), title, fontsize=24)  # drawn last, as some programs do
    document.save(path)


def write_pptx(path):
    deck = pptx.Presentation()
    for title, lines in with_footers():
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = "\n".join(lines)
    deck.save(path)


def writer(page, start="", end=""):
    """Writes a text format, given how it spells one page."""
    return lambda path: path.write_text(start + "".join(page(*p) for p in with_footers()) + end, "utf-16")


def tika_page(title, lines):
    return '<div class="page">' + "".join(f"<p>{line}&#0;</p>" for line in [title, *lines]) + "</div>"


WRITERS = {
    "pdf": write_pdf,
    "pptx": write_pptx,
    "tika": writer(tika_page, "<Presentation>", "</Presentation>"),
    "tika xhtml": writer(tika_page, '<html xmlns="http://www.w3.org/1999/xhtml"><body>', "</body></html>"),
    "markdown": writer(lambda title, lines: "\n- ".join([f"## *{title}*", *lines]) + "\n\n---\n"),
    "text": writer(lambda title, lines: "\n• ".join([title, *lines]) + "\n\n"),
    "form feeds": writer(lambda title, lines: "\n\n".join([title, *lines]) + "\f"),
}


@pytest.mark.parametrize("name", WRITERS)
def test_animation_steps_and_footers_count_once_in_every_format(tmp_path, name):
    WRITERS[name](tmp_path / "deck")
    assert read_slides(tmp_path / "deck") == [
        {"title": "Problem", "lines": ["Pipes leak", "Streets are loud", "Sample Workshop 1/6"]},
        {"title": "Idea", "lines": ["Listen at night"]},
        {"title": "Idea", "lines": ["Keep one clip"]},
        {"title": "Result", "lines": ["Most were found"]},
    ]


def test_a_replaced_line_is_kept_and_a_repeated_outline_is_not(tmp_path):
    pages = ["Outline\nRig", "Rig\nPump and tank\nBefore", "Rig\nPump and tank\nAfter", "Outline\nRig"]
    (tmp_path / "deck.txt").write_text("\n\n".join(pages))
    assert [slide["lines"] for slide in read_slides(tmp_path / "deck.txt")] == [
        ["Rig"],
        ["Before", "Pump and tank", "After"],
    ]


def test_pptx_gives_groups_and_tables_but_not_notes_or_hidden_slides(tmp_path):
    deck = pptx.Presentation()
    slide, hidden = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(2))
    slide.shapes.title.text = "Two\vlines"
    slide.shapes.add_group_shape().shapes.add_group_shape().shapes.add_textbox(*BOX).text = "Grouped"
    table = slide.shapes.add_table(1, 2, *BOX).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Iron", "91%"
    slide.notes_slide.notes_text_frame.text = "A note"
    hidden.shapes.title.text = "Hidden"
    hidden.element.set("show", "0")
    deck.save(tmp_path / "deck.pptx")
    assert read_slides(tmp_path / "deck.pptx") == [{"title": "Two lines", "lines": ["Grouped", "Iron 91%"]}]


def test_pptx_gives_smart_art_and_text_boxes_with_equations(tmp_path):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = "Rig"
    data = b'<dataModel xmlns="urn:diagram"><p><t>In a diagram</t></p></dataModel>'
    link = slide.part.relate_to(
        Part(PackURI("/ppt/data.xml"), "text/xml", slide.part.package, data), "urn:dm"
    )
    shape = "<sp><p><t>With an equation</t></p></sp>"
    xml = f'<group xmlns="urn:x" xmlns:r="urn:r"><graphicFrame><relIds r:dm="{link}"/></graphicFrame>'
    xml += f"<AlternateContent><Choice>{shape}</Choice><Fallback>{shape}</Fallback></AlternateContent>"
    slide.shapes.element.append(parse_xml(xml + "</group>"))
    deck.save(tmp_path / "deck.pptx")
    assert read_slides(tmp_path / "deck.pptx")[0]["lines"] == ["In a diagram", "With an equation"]


def test_the_sample_deck():
    slides = read_slides(EXAMPLE_SLIDES)
    assert [slide["title"] for slide in slides[1:4]] == ["The Problem", "Key Idea", "NightEar in Three Steps"]
    assert (len(slides), len(slides[1]["lines"])) == (9, 4)
    assert str(slides).count("illustrative numbers") == 1


def blank_pdf(**options):
    document = pymupdf.open()
    document.new_page()
    return document.tobytes(**options)


BAD_DECKS = [
    ("deck.pdf", blank_pdf(), "no-text"),
    ("deck.pdf", blank_pdf(encryption=pymupdf.PDF_ENCRYPT_AES_128, user_pw="x"), "encrypted"),
    ("deck.pdf", b"%PDF-1.5\n1 0 obj", "truncated"),
    ("deck.pdf", b"<html></html>", "html"),
    ("deck.pptx", b"PK\x03\x04cut short", "unsupported"),
    ("deck.ppt", b"\xd0\xcf\x11\xe0", "unsupported"),
    ("deck.xml", b"<TEI/>", "unsupported"),
    ("deck.md", b"", "empty"),
]


@pytest.mark.parametrize(("name", "data", "code"), BAD_DECKS, ids=range(len(BAD_DECKS)))
def test_a_bad_deck_is_named_in_its_error(tmp_path, capfd, name, data, code):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(PaperError, match=f"slides {name}") as raised:
        read_slides(tmp_path / name)
    assert raised.value.code == code
    assert capfd.readouterr().out == ""


@needs_corpora
def test_real_tika_xml_keeps_the_words_of_its_text_twin():
    folder = CORPORA / "ps5k" / "raw-sample"
    slides = read_slides(folder / "slide.clean_tika.xml")
    words = {word for slide in slides for line in (slide["title"], *slide["lines"]) for word in line.split()}
    assert {word for word in (folder / "0.clean_tika.txt").read_text().split() if word.isalpha()} <= words
