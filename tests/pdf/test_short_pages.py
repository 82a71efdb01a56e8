"""Pages with too little on them for statistics, written with PyMuPDF's plainest call."""

import pymupdf
import pytest
from pdf_builders import TITLE, body, near, outline, texts

from scislides.read.pdf import read_pdf

FIRST = "The counter listens at the entrance of the hive all day."
SECOND = "It needs less power than a camera and never needs cleaning."
THIRD = "Its counts agree with those that keepers make by eye."
WRAPPED = [
    "Drones leave the hive only when the air is warm and",
    "still enough for a long flight over the orchard, and",
    "they come back before the sun is low in the west.",
]
HALVES = (
    ["Drones leave the hive only when", "the air is warm and still enough"],
    ["for a long flight to the woods."],
)


class Plain:
    def __init__(self):
        self.document = pymupdf.open()
        self.new_page()

    def new_page(self):
        self.page = self.document.new_page()
        return self.at(72, 90)

    def at(self, x, y):
        self.x, self.y = x, y
        return self

    def put(self, x, y, text, size=10, font="helv", **options):
        self.page.insert_text((x, y), text, fontsize=size, fontname=font, **options)
        return self

    def lines(self, *lines, size=10, font="helv"):
        for line in lines:
            self.put(self.x, self.y, line, size, font)
            self.y += 1.3 * size
        self.y += 8
        return self

    def heading(self, text):
        return self.lines(text, size=12, font="hebo")

    def title(self):
        return self.lines(TITLE, size=18, font="hebo").lines("Ann Example, Bob Sample", size=11)

    def opening(self):
        return self.title().heading("1 Introduction")

    def drawing(self, box):
        self.page.draw_rect(box, color=None, fill=(0.2, 0.3, 0.9))
        return self

    def read(self):
        return read_pdf(self.document.tobytes())


def width(text):
    return pymupdf.get_text_length(text, "helv", 10)


def test_a_page_without_a_title_keeps_its_sentence():
    paper = Plain().lines(FIRST).read()
    assert (paper["title"], texts(paper)) == ("", [FIRST])


def test_a_page_without_a_title_keeps_its_headings_and_caption():
    page = Plain().heading("1 Introduction").lines(FIRST).heading("2 Design").lines(SECOND)
    paper = page.drawing((100, 200, 400, 300)).put(100, 320, "Figure 1: The counter", 14).read()
    assert outline(paper) == [("1", "Introduction", 1), ("2", "Design", 1)]
    assert (paper["title"], paper["figures"][0]["caption"]) == ("", "The counter")


def test_a_title_of_one_word():
    paper = Plain().lines("Swarms", size=18).lines(*WRAPPED).read()
    assert (paper["title"], body(paper)) == ("Swarms", " ".join(WRAPPED))


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (["Abstract. We count bees by ear."], ["We count bees by ear."]),
        ([SECOND], [SECOND]),
        (["Background: Bees hum.", f"Methods: {FIRST}", f"Results: {THIRD}"], ["Bees hum.", FIRST, THIRD]),
    ],
)
def test_brief_abstracts(paragraphs, expected):
    page = Plain().title()
    for paragraph in paragraphs:
        page.lines(paragraph)
    paper = page.heading("1 Introduction").lines(*WRAPPED).read()
    assert texts(paper, "abstract") == expected
    assert texts(paper, "introduction") == [" ".join(WRAPPED)]


def test_a_last_section_of_three_words():
    paper = Plain().title().heading("Introduction").lines(FIRST).heading("Conclusion").lines("It works well.")
    assert texts(paper.read(), "conclusion") == ["It works well."]


@pytest.mark.parametrize("top", [180, 700])
def test_columns_of_a_line_or_two(top):
    page = Plain().opening().at(72, top).lines(*HALVES[0]).at(310, 165).lines(*HALVES[1])
    assert texts(page.read()) == [" ".join(HALVES[0] + HALVES[1])]


@pytest.mark.parametrize("first", [1, 9, 98])
@pytest.mark.parametrize("x", [40, 55, None], ids=["apart", "close", "typed"])
def test_a_few_line_numbers(first, x):
    page = Plain().opening()
    for row, line in enumerate(WRAPPED):
        y = page.y + 20 * row
        if x:
            page.put(x - 6 * (first > 90), y, str(first + row)).put(72, y, line)
        else:
            page.put(72, y, f"{first + row}  {line}")
    paper = page.read()
    assert (outline(paper), texts(paper)) == ([("1", "Introduction", 1)], [" ".join(WRAPPED)])


def test_a_number_on_every_fifth_line():
    page = Plain().opening()
    page.put(45, page.y + 13 * 4, "5", 8).put(45, page.y + 13 * 9, "10", 8).lines(*WRAPPED * 4)
    assert texts(page.read()) == [" ".join(WRAPPED)] * 4


def test_numbers_in_the_margin_that_belong_to_headings_stay():
    page = Plain().title()
    for number, title in enumerate(["Introduction", "Design", "Conclusion"], 1):
        page.put(50, page.y, str(number)).lines(title).lines(*WRAPPED)
    assert [number for number, _, _ in outline(page.read())] == ["1", "2", "3"]


def test_a_running_head_that_occurs_once():
    page = Plain().opening().lines(*WRAPPED[:2]).new_page().put(72, 36, "Journal of Beekeeping 12 (2020)")
    assert texts(page.lines(WRAPPED[2]).read()) == [" ".join(WRAPPED)]


def test_a_footnote_longer_than_the_text():
    page = Plain().opening().lines(FIRST).at(72, 760).lines(f"1 {WRAPPED[0]}", *WRAPPED[1:], size=8)
    assert texts(page.read()) == [FIRST]


@pytest.mark.parametrize(
    ("before", "raised", "expected"),
    [
        ("10", "5", "10^5"),
        ("3", "12", "3^12"),
        ("256", "2", "256^2"),
        ("2019", "3", "2019 [3]"),
        ("45%", "6", "45% [6]"),
        ("250", "11", "250 [11]"),
        ("12", "4,5", "12 [4,5]"),
        ("NASA", "14", "NASA [14]"),
    ],
)
def test_a_lone_raised_number_is_a_power_or_a_citation(before, raised, expected):
    page, opening = Plain().opening(), f"The count is that of {before}"
    x = 72 + width(opening)
    page.put(72, page.y, opening).put(x, page.y - 4, raised, 7)
    page.put(x + 0.7 * width(raised), page.y, " in the tables.")
    assert texts(page.read()) == [f"The count is that of {expected} in the tables."]


@pytest.mark.parametrize("order", ["before", "after", "last"])
def test_accents_belong_to_the_letter_under_them(order):
    page, x, held = Plain().opening(), 72, []
    for plain, letter, accent in [
        ("The na", "i", "¨"),
        ("ve caf", "e", "´"),
        ("s of ", "O", "¨"),
        ("land", "", ""),
    ]:
        page.put(x, page.y, plain)
        x += width(plain)
        glyphs = [
            (x, page.y, letter),
            (x + (width(letter) - 3.33) / 2, page.y - 2 * letter.isupper(), accent),
        ]
        if order == "last":
            held.append(glyphs.pop())
        for glyph in glyphs[:: -1 if order == "before" else 1]:
            page.put(*glyph)
        x += width(letter)
    page.put(x, page.y, " sell honey.")
    for glyph in held:
        page.put(*glyph)
    assert texts(page.read()) == ["The naïve cafés of Öland sell honey."]


def test_a_compound_seen_nowhere_else_keeps_its_hyphen():
    page = Plain().opening().lines("The dance of the returning forager is a well-", "known sig-", "nal.")
    assert texts(page.read()) == ["The dance of the returning forager is a well-known signal."]


def test_a_logo_that_occurs_once_is_no_panel():
    page = Plain().opening().lines(FIRST).new_page().drawing((72, 20, 130, 50)).drawing((100, 90, 500, 250))
    (figure,) = page.put(100, 270, "Figure 1: Two hives.").read()["figures"]
    assert near(figure["box"], [100, 90, 500, 250], 1)


def test_a_rule_high_on_the_page_is_no_logo():
    page = Plain().opening().lines(FIRST).new_page()
    for y in (62, 82, 116):
        page.page.draw_line((72, y), (200, y), width=0.5)
    for y, (site, count) in zip(
        (76, 96, 110), [("Site", "Hives"), ("Meadow", "12"), ("Forest", "31")], strict=True
    ):
        page.put(76, y, site).put(160, y, count)
    (table,) = page.put(72, 134, "Table 1: Hives by site.").read()["figures"]
    assert near(table["box"], [72, 62, 200, 116], 1)


def test_the_steps_of_an_algorithm_without_rules_are_not_its_caption():
    page = Plain().opening().lines(FIRST).put(72, 220, "Algorithm 1: Counting", font="hebo")
    paper = page.at(72, 233).lines("1: set c to zero", "2: for each frame do", "3: add to c").at(72, 300)
    paper = paper.lines(SECOND).read()
    assert paper["figures"][0]["caption"] == "Counting"
    assert near(paper["figures"][0]["box"], [72, 225, 162, 261])
    assert texts(paper) == [FIRST, SECOND]


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_rotated_page_that_is_shown_upright(rotation):
    page = Plain().opening().lines(FIRST).new_page()
    page.page.set_rotation(rotation)
    back = page.page.derotation_matrix
    page.drawing(pymupdf.Rect(150, 100, 450, 250) * back)
    page.put(*pymupdf.Point(150, 270) * back, "Figure 1: Two hives.", rotate=rotation)
    paper = page.put(*pymupdf.Point(72, 320) * back, SECOND, rotate=rotation).read()
    (figure,) = paper["figures"]
    assert near(figure["box"], [150, 100, 450, 250], 1)
    assert (figure.get("rotation"), texts(paper)) == (None, [FIRST, SECOND])


@pytest.mark.parametrize(("box", "x"), [((72, 220, 330, 370), 345), ((260, 220, 520, 370), 72)])
def test_a_caption_of_one_line_beside_its_figure(box, x):
    page = Plain().opening().lines(*WRAPPED).drawing(box).put(x, 290, "Figure 1: Two hives.")
    paper = page.at(72, 400).lines(FIRST).read()
    assert near(paper["figures"][0]["box"], box, 1)
    assert texts(paper) == [" ".join(WRAPPED), FIRST]


def test_a_title_longer_than_the_text():
    paper = Plain().opening().lines("Bees hum loudly.").read()
    assert (paper["title"], texts(paper, "introduction")) == (TITLE, ["Bees hum loudly."])


def test_a_caption_longer_than_the_text():
    page = Plain().opening().lines("Bees hum loudly.").drawing((100, 200, 400, 300))
    paper = page.put(100, 320, "Figure 1: The counter at the entrance of the hive.", 8).read()
    assert (texts(paper), len(paper["figures"])) == (["Bees hum loudly."], 1)
