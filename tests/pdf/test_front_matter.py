import pytest
from pdf_builders import TITLE, Sheet, body, filler, outline, texts


def test_title_authors_and_abstract():
    paper = Sheet().opening().read()
    assert (paper["title"], paper["authors"]) == (TITLE, ["Ann Example", "Bob Sample"])
    assert " ".join(texts(paper, "abstract")) == filler(3, 7)
    assert paper["language"] == "en"


@pytest.mark.parametrize("masthead", ["Journal of Applied Beekeeping", "hivepress ®"])
def test_a_larger_masthead_is_not_the_title(masthead):
    assert Sheet().put(200, 50, masthead, size=22).opening().read()["title"] == TITLE


def test_a_title_keeps_the_order_of_words_drawn_out_of_turn():
    sheet = Sheet().put(100, 90, "Counting ", font="bold", size=17)
    sheet.put(262, 90, " in Orchards", font="bold", size=17).put(200, 118, "Ann Example", size=12)
    sheet.put(172, 90, "Apis mellifera", font="italic", size=15.5).column(0, 160).prose(8)
    assert sheet.read()["title"] == "Counting Apis mellifera in Orchards"


@pytest.mark.parametrize(
    ("runs", "names"),
    [
        (["Ann Example", ("1,2", "up"), " and Bob Sample", ("2*", "up")], ["Ann Example", "Bob Sample"]),
        (["Ann Example, PhD; Bob Sample, MD, MPH"], ["Ann Example", "Bob Sample"]),
        (["Ann Example, Senior Member, IEEE"], ["Ann Example"]),
        (["ANN EXAMPLE, University of Nowhere"], ["Ann Example"]),
        (["Ann van der Example and Bob d. S. Sample"], ["Ann van der Example", "Bob d. S. Sample"]),
        (["Ren´e Exampl¨e and Fran¸cois Sample"], ["René Examplë", "François Sample"]),
        (["First Author and Second Author"], ["First Author", "Second Author"]),
        (["The Hive Counting Consortium"], ["The Hive Counting Consortium"]),
    ],
)
def test_author_lines(runs, names):
    assert Sheet().title(authors=runs).heading("Abstract").prose(6).read()["authors"] == names


def test_an_address_in_the_authors_type_yields_no_names():
    sheet = (
        Sheet()
        .title()
        .put(200, 132, "University of Nowhere", size=12)
        .put(200, 146, "Little Snoring", size=12)
    )
    assert sheet.skip(20).heading("Abstract").prose(6).read()["authors"] == ["Ann Example", "Bob Sample"]


def test_an_abstract_without_its_label():
    sheet = Sheet().title().paragraph(filler(4, 7), font="sans", size=9).skip(14).prose(10)
    paper = sheet.heading("Results").prose().heading("Discussion").prose().read()
    assert " ".join(texts(paper, "abstract")) == filler(4, 7)
    assert " ".join(texts(paper, "introduction")) == filler(10)


def test_a_structured_abstract_loses_its_labels_and_stops_at_the_keywords():
    sheet = Sheet().title().heading("Abstract")
    for index, label in enumerate(["Background:", "Methods:", "Results:"]):
        sheet.paragraph(filler(1, index), label)
    paper = sheet.paragraph("wasps, acoustics", "Keywords:").heading("Background").prose(8).read()
    assert " ".join(texts(paper, "abstract")) == filler(3)
    assert "wasps" not in body(paper)
    assert outline(paper) == [(None, "Background", 1)]


def test_an_abstract_goes_on_in_the_next_column_past_a_licence():
    sheet = Sheet(2).title().heading("Abstract").prose(5)
    sheet.column(0, 700).paragraph(
        "Permission to make digital copies is given to all who ask for it.", size=7
    )
    sheet.put(330, 135, "Institute of Insects, Nowhere")
    paper = sheet.column(1, 170).prose(4, 5).heading("1 Introduction").prose(8).read()
    assert " ".join(texts(paper, "abstract")) == filler(9)
    assert "Permission" not in body(paper)


def test_a_subtitle_follows_a_colon():
    sheet = Sheet().put(200, 70, "Counting Bees by Ear:", font="bold", size=17)
    sheet.put(200, 92, "a trial in twelve orchards", size=14).put(200, 120, "Ann Example", size=12)
    paper = sheet.column(0, 160).prose(8).read()
    assert (paper["title"], paper["authors"]) == (
        "Counting Bees by Ear: a trial in twelve orchards",
        ["Ann Example"],
    )


def test_a_name_broken_over_two_lines_is_one_name():
    sheet = Sheet().title(authors=["Ann Example, Jr., Bob Sample and Cy"]).put(200, 132, "Specimen", size=12)
    paper = sheet.heading("Abstract").prose(6).read()
    assert paper["authors"] == ["Ann Example Jr.", "Bob Sample", "Cy Specimen"]


def test_an_abstracts_parts_may_have_headings_of_their_own():
    sheet = Sheet().title().heading("Abstract")
    for index, label in enumerate(["Background", "Methods", "Results"]):
        sheet.heading(label, size=10).prose(2, 2 * index)
    paper = sheet.heading("Introduction").prose(8).read()
    assert " ".join(texts(paper, "abstract")) == filler(6)
    assert outline(paper) == [(None, "Introduction", 1)]


def test_an_opening_summary_is_the_abstract():
    paper = Sheet().title().heading("Summary").prose(4, 7).heading("Introduction").prose(8).read()
    assert " ".join(texts(paper, "abstract")) == filler(4, 7)


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("heading", ["Abstract", "Summary"])
@pytest.mark.parametrize("sentences", [1, 4])
def test_the_labels_of_an_abstract_may_be_set_off_by_type_alone(columns, heading, sentences):
    sheet, labels = Sheet(columns).title().heading(heading), ["Background", "Methods", "Findings"]
    for index, label in enumerate(labels):
        sheet.paragraph(filler(sentences, index * sentences), label)
    paper = sheet.heading("Introduction").prose(8).read()
    assert " ".join(texts(paper, "abstract")) == filler(len(labels) * sentences)
    assert outline(paper) == [(None, "Introduction", 1)]


@pytest.mark.parametrize(
    ("first", "second", "title"),
    [
        (
            "Counting Bees by Ear",
            "A Trial in Twelve Orchards",
            "Counting Bees by Ear: A Trial in Twelve Orchards",
        ),
        (
            "Can You Hear a Hive?",
            "Counts in Twelve Orchards",
            "Can You Hear a Hive? Counts in Twelve Orchards",
        ),
        ("Counting Bees by Ear", "research paper, extended abstract", "Counting Bees by Ear"),
        ("Counting Bees by Ear", "Proceedings of the Hive Workshop", "Counting Bees by Ear"),
    ],
)
def test_a_bold_subtitle_needs_no_colon(first, second, title):
    sheet = Sheet().put(200, 70, first, font="bold", size=15).put(200, 92, second, font="bold", size=11)
    paper = sheet.put(200, 120, "Ann Example").column(0, 160).prose(8).read()
    assert (paper["title"], paper["authors"]) == (title, ["Ann Example"])


@pytest.mark.parametrize("employer", ["Federal Honey Board", "World Bank", "Bureau of Orchards"])
def test_a_public_body_is_no_author(employer):
    sheet = Sheet().title(authors=["Ann Bank"]).put(200, 132, employer, size=12)
    assert sheet.skip(20).heading("Abstract").prose(6).read()["authors"] == ["Ann Bank"]


@pytest.mark.parametrize("names", [["An Example", "Bob Sample"], ["Ann Bureau", "Bob Council"]])
def test_a_bold_line_of_names_is_no_subtitle_and_no_address(names):
    sheet = Sheet().put(150, 70, TITLE, font="bold", size=15)
    sheet.put(200, 92, " and ".join(names), font="bold", size=11).put(200, 120, "University of Nowhere")
    paper = sheet.column(0, 160).prose(8).read()
    assert (paper["title"], paper["authors"]) == (TITLE, names)
