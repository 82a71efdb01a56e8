import pytest
from pdf_builders import Sheet, body, filler, outline, sentence, width_of


def roles(paper):
    return {section["title"]: section.get("role") for section in paper["sections"]}


def test_numbered_headings_make_a_tree_with_roles():
    sheet = Sheet().opening().heading("2 Method").heading("2.1 Microphones", size=10).prose(2)
    sheet.heading("2.1.1 Placement", "italic", 10).prose(2).heading("3 Conclusion").prose(2)
    paper = sheet.read()
    assert outline(paper)[1:] == [
        ("2", "Method", 1),
        ("2.1", "Microphones", 2),
        ("2.1.1", "Placement", 3),
        ("3", "Conclusion", 1),
    ]
    assert roles(paper)["Placement"] == "method"


def test_roman_and_lettered_headings_in_the_size_of_the_text():
    sheet = Sheet().title().centred("I. INTRODUCTION").skip(6).prose().skip(6).centred("II. DESIGN")
    sheet.heading("A. Sensors", "italic", 10).prose(2).heading("B. Power", "italic", 10).prose(2)
    assert outline(sheet.read()) == [
        ("I", "INTRODUCTION", 1),
        ("II", "DESIGN", 1),
        ("A", "Sensors", 2),
        ("B", "Power", 2),
    ]


def test_unnumbered_and_run_in_headings_are_ranked_by_their_type():
    sheet = Sheet().title().heading("Introduction", size=13).prose().heading("Methods", size=13)
    sheet.paragraph(filler(3), "Study site.").paragraph(filler(3, 4), "Recording.")
    paper = sheet.heading("Results", size=13).prose().read()
    assert [(title, level) for _, title, level in outline(paper)] == [
        ("Introduction", 1),
        ("Methods", 1),
        ("Study site", 2),
        ("Recording", 2),
        ("Results", 1),
    ]
    assert "Study site" not in body(paper)


def test_numbered_run_in_headings():
    sheet = Sheet().title().paragraph(filler(5), "1. Introduction.").paragraph(filler(5), "2. Swarm bounds.")
    assert outline(sheet.read()) == [("1", "Introduction", 1), ("2", "Swarm bounds", 1)]


@pytest.mark.parametrize("label", ["Data sets.", "Lemma 2.", "Disclosure."])
def test_a_paragraph_label_is_neither_section_nor_sentence(label):
    sheet = Sheet().opening().paragraph("Every swarm has one queen. " + filler(2), label)
    paper = sheet.new_page().heading("2 Conclusion").prose().read()
    assert [title for _, title, _ in outline(paper)] == ["Introduction", "Conclusion"]
    assert sentence(paper, "Every swarm")["text"] == "Every swarm has one queen."
    assert label not in body(paper)


@pytest.mark.parametrize(
    ("italic", "roman", "text"),
    [
        ("Swarm sizes ", "The largest swarm had one queen.", "The largest swarm had one queen."),
        ("Apis ", "Queens lay all summer long.", "Apis Queens lay all summer long."),
        ("Apis ", "Down feathers line no hive.", "Apis Down feathers line no hive."),
        ("Do bees sleep at night? ", "We find that they do.", "Do bees sleep at night?"),
        ("Vitamin ", "A is rare in honey.", "Vitamin A is rare in honey."),
    ],
)
def test_italics_without_a_stop_are_a_label_only_before_a_new_sentence(italic, roman, text):
    sheet = Sheet().opening().line((italic, "italic"), roman).skip(6).prose()
    assert sentence(sheet.read(), text[:8])["text"] == text


def test_a_bold_numbered_list_is_not_the_outline():
    sheet = Sheet().title().heading("Introduction", size=13).prose()
    for item in ("1. Low cost", "2. Long life", "3. Easy repair"):
        sheet.heading(item, size=10).prose(2)
    paper = sheet.heading("Discussion", size=13).prose().read()
    assert [title for _, title, level in outline(paper) if level == 1] == ["Introduction", "Discussion"]


def test_a_heading_over_two_lines_loses_its_hyphen():
    sheet = Sheet(2).opening().skip(10).line("2 A Sparse and Very Compact Represen-", font="bold", size=12)
    paper = sheet.skip(2).line("tation of Sound", indent=9, font="bold", size=12).skip(6).prose().read()
    assert outline(paper)[1] == ("2", "A Sparse and Very Compact Representation of Sound", 1)


def test_back_matter_references_and_appendix():
    sheet = Sheet().opening().heading("2 Conclusion").prose().heading("Acknowledgements").prose(2)
    sheet.heading("References").paragraph("[1] A. Keeper. Listening to wasps. Insect Letters, 2001.")
    paper = sheet.heading("A Wiring").prose(2).read()
    assert roles(paper) == {
        "Abstract": "abstract",
        "Introduction": "introduction",
        "Conclusion": "conclusion",
        "Acknowledgements": "back",
        "Wiring": "appendix",
    }
    assert "wasps" not in body(paper)


def test_references_without_a_heading():
    sheet = Sheet().opening().prose(8)
    for number in (1, 2, 3):
        sheet.paragraph(f"[{number}] A. Keeper, Listening to wasps, Insect Letters 4, 12 (200{number}).")
    assert "wasps" not in body(sheet.read())


def test_a_table_of_contents_holds_no_headings():
    sheet = Sheet().title().heading("Contents")
    for page, entry in enumerate(["1 Introduction", "2 Method", "3 Conclusion"], 2):
        sheet.put(545, sheet.y, str(page), font="bold").line(entry, font="bold").skip(8)
    for title in ("1 Introduction", "2 Method", "3 Conclusion"):
        sheet.new_page().heading(title).prose(5, len(title))
    paper = sheet.read()
    assert [number for number, _, _ in outline(paper) if number] == ["1", "2", "3"]
    assert {span["page"] for s in paper["sentences"] for span in s["spans"]} == {2, 3, 4}


def test_a_second_line_of_small_capitals_belongs_to_its_heading():
    sheet = Sheet(2).title()
    for first, rest in [("1 I", "NTRODUCTION"), ("2 C", "OUNTING THE BEES OF A WHOLE")]:
        sheet.skip(10).put(sheet.left, sheet.y, first, size=12)
        sheet.line(rest, indent=width_of(first, size=12), size=9.6)
        if first == "2 C":
            sheet.line("ORCHARD AT ONCE", indent=9, size=9.6)
        sheet.skip(6).prose()
    assert outline(sheet.read()) == [
        ("1", "INTRODUCTION", 1),
        ("2", "COUNTING THE BEES OF A WHOLE ORCHARD AT ONCE", 1),
    ]


def test_a_chapter_takes_the_title_under_its_number():
    sheet = Sheet().title()
    for number, title in enumerate(["Introduction", "Hive Sounds"], 1):
        sheet.new_page().heading(f"Chapter {number}", size=14).skip(12).heading(title, size=16).prose(
            5, number
        )
    assert outline(sheet.read()) == [("1", "Introduction", 1), ("2", "Hive Sounds", 1)]


@pytest.mark.parametrize(("italic", "roman"), [(".—", ""), ("", ".—")])
def test_the_italic_run_in_headings_of_a_physics_letter(italic, roman):
    sheet = Sheet().title()
    for title in ("Introduction", "Swarm model"):
        sheet.line((title + italic, "italic"), roman + filler(1)).prose(4, 1)
    paper = sheet.read()
    assert outline(paper) == [(None, "Introduction", 1), (None, "Swarm model", 1)]
    assert body(paper) == f"{filler(5)} {filler(5)}"


def test_a_third_level_in_brackets():
    sheet = Sheet().title().centred("I. INTRODUCTION").skip(6).prose().skip(6).centred("II. DESIGN")
    sheet.heading("A. Sensors", "italic", 10).line(("1) Placement: ", "italic"), filler(1)).prose(2, 1)
    assert outline(sheet.read())[-2:] == [("A", "Sensors", 2), ("1", "Placement", 3)]


def test_an_appendix_named_in_words():
    paper = Sheet().opening().heading("2 Conclusion").prose().heading("Appendix: Wiring").prose().read()
    assert roles(paper)["Wiring"] == "appendix"


def test_bookmarks_name_headings_that_are_set_like_the_text():
    sheet = Sheet().title().heading("Introduction", "roman", 10).prose()
    sheet.heading("Hive sounds", "roman", 10).prose().heading("Future hives", "roman", 10).prose()
    sheet.document.set_toc([[1, "Introduction", 1], [2, "Hive sounds", 1]])
    assert outline(sheet.read()) == [(None, "Introduction", 1), (None, "Hive sounds", 2)]
