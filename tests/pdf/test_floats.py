import pymupdf
import pytest
from pdf_builders import Sheet, body, filler, near, sentence, texts, width_of

from scislides.read.pdf import read_pdf


def floats(sheet):
    return {figure["label"]: figure for figure in sheet.read()["figures"]}


def test_a_figure_has_its_label_caption_page_and_box():
    sheet = Sheet().opening()
    box = sheet.plot()
    sheet.centred("Fig. 2. Flights by hour.").skip(12).paragraph(
        "Figure 2 shows that bees rest. " + filler(2)
    )
    paper = sheet.read()
    (figure,) = paper["figures"]
    assert near(figure.pop("box"), box, 1)
    assert figure == {"kind": "figure", "label": "Figure 2", "caption": "Flights by hour.", "page": 1}
    assert sentence(paper, "Figure 2 shows")


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("above", [True, False])
def test_tables(ruled, above):
    sheet = Sheet(2).opening().skip(10)
    if above:
        sheet.line("Table 1: Error by site.").skip(6)
    box = sheet.table(ruled)
    if not above:
        sheet.line("Table 1: Error by site.")
    paper = sheet.skip(12).prose().read()
    assert near(paper["figures"][0]["box"], box)
    assert "Meadow" not in body(paper)


def test_a_roman_label_takes_the_title_under_it():
    sheet = Sheet().opening().skip(10).centred("TABLE IV", size=8).centred("ERROR BY SITE", size=8).skip(8)
    sheet.table()
    assert floats(sheet)["Table IV"]["caption"] == "ERROR BY SITE"


def test_an_apa_caption_has_its_title_a_blank_line_below_and_a_note_that_is_no_prose():
    sheet = Sheet().opening().skip(10).line("Figure 1", font="bold").skip(14)
    sheet.line("Flights by Hour of the Day", font="italic").skip(2).plot()
    sheet.line(("Note. ", "italic"), "Each bar is the mean of ten hives.").skip(10).prose()
    paper = sheet.line(("Note. ", "italic"), "Wasps were never counted at all.").read()
    assert paper["figures"][0]["caption"] == "Flights by Hour of the Day"
    assert "Each bar" not in body(paper)
    assert sentence(paper, "Wasps were")


@pytest.mark.parametrize(("label", "font"), [("Sources. ", "bold"), ("Note: ", "roman")])
def test_a_paragraph_after_a_table_is_no_note_to_it(label, font):
    sheet = Sheet().opening().skip(10).line("Table 1: Error by site.").skip(6)
    sheet.table()
    paper = sheet.line((label, font), "Twelve keepers lent us their hives.").prose().read()
    assert "Twelve keepers lent us their hives." in body(paper)


def test_a_table_over_a_plot_with_a_thick_curve():
    """MuPDF pads such a curve's box until it reaches into the table."""
    sheet = Sheet(2).opening().skip(10).line("Table 1: Error by site.").skip(6)
    table, plot = sheet.table(), sheet.plot()
    curve = [(plot[0] + 5, plot[3] - 5), (plot[0] + 60, plot[1] + 5), (plot[2] - 5, plot[3] - 5)]
    sheet.page.draw_polyline(curve, width=3, lineJoin=0)
    found = floats(sheet.centred("Figure 1: Flights by hour.").skip(12).prose())
    assert near(found["Table 1"]["box"], table)
    assert near(found["Figure 1"]["box"], plot)


def test_panels_across_two_columns_are_one_figure_without_the_logo():
    sheet = Sheet(2).opening().prose(8).column(1, 160).prose(12).new_page().picture((500, 15, 552, 35))
    left, right = sheet.column(0, 110).plot(), sheet.column(1, 110).plot()
    sheet.column(0, sheet.y).line("Figure 1: Two sites.").column(0, 250).prose(8).column(1, 250).prose(8)
    assert near(floats(sheet)["Figure 1"]["box"], left[:2] + right[2:])


def test_figures_side_by_side():
    sheet = Sheet().opening()
    y, boxes = sheet.y, []
    for number, edges in enumerate([(60, 290), (320, 552)], 1):
        (sheet.left, sheet.right), sheet.y = edges, y
        boxes.append(sheet.plot())
        sheet.centred(f"Figure {number}: One site.")
    found = floats(sheet.column(0, sheet.y + 12).prose())
    assert near(found["Figure 1"]["box"], boxes[0])
    assert near(found["Figure 2"]["box"], boxes[1])


def test_a_caption_beside_its_figure():
    sheet = Sheet().opening().skip(10)
    y = sheet.y
    sheet.picture((250, y - 8, 500, y + 100)).line(("Fig. 1 ", "bold"), "The hive as", size=8).line(
        "seen from above", size=8
    )
    assert near(floats(sheet.column(0, y + 130).prose())["Figure 1"]["box"], [250, y - 8, 500, y + 100])


def test_a_pictures_blank_margin_is_trimmed():
    sheet = Sheet().opening()
    y = sheet.y
    sheet.picture((200, y, 400, y + 100), margin=20).skip(115).centred("Figure 1: The hive.")
    assert near(floats(sheet)["Figure 1"]["box"], [240, y + 20, 360, y + 80])


def test_a_frame_round_figure_and_caption_is_left_out():
    sheet = Sheet().opening().skip(10)
    top, box = sheet.y - 10, sheet.plot(inset=80)
    sheet.line("Figure 1: Flights by hour.", indent=8).rule(top, 63, 549).rule(sheet.y, 63, 549)
    for x in (60, 552):
        sheet.page.draw_line((x, top + 3), (x, sheet.y - 3), width=0.5)
    assert near(floats(sheet.skip(24).prose())["Figure 1"]["box"], box)


def test_a_ruled_algorithm_keeps_its_prose():
    sheet = Sheet(2).opening().skip(10)
    sheet.rule(sheet.y - 10).line(("Algorithm 1 ", "bold"), "Counting")
    top = sheet.y - 8
    sheet.rule(top).skip(3).paragraph(
        "Input: recordings of wasps, which are cut into frames of equal length first."
    )
    sheet.line("return the total").rule(sheet.y - 8)
    box = [sheet.left, top, sheet.right, sheet.y - 8]
    paper = sheet.skip(16).prose().read()
    assert (paper["figures"][0]["kind"], paper["figures"][0]["caption"]) == ("algorithm", "Counting")
    assert near(paper["figures"][0]["box"], box)
    assert "wasps" not in body(paper)


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_sideways_figure(rotation):
    sheet = Sheet().opening().new_page()
    sheet.page.draw_rect((100, 200, 300, 600), fill=(0.2, 0.3, 0.9))
    sheet.put(320, 500, "Figure 1: Flights over a whole year.", turn=90).page.set_rotation(rotation)
    figure = floats(sheet)["Figure 1"]
    assert near(figure["box"], [192, 100, 592, 300] if rotation else [100, 200, 300, 600])
    assert figure.get("rotation") == (None if rotation else 90)


def test_a_page_shown_turned_has_its_boxes_as_displayed():
    sheet = Sheet().opening()
    box = sheet.plot()
    sheet.centred("Figure 1: Flights by hour.").page.set_rotation(90)
    figure = read_pdf(sheet.data())["figures"][0]
    assert near(figure["box"], pymupdf.Rect(box) * sheet.page.rotation_matrix)
    assert figure["rotation"] == 270


def test_a_manuscripts_legends_find_their_plates():
    sheet = Sheet().opening().new_page().heading("Figure Legends")
    sheet.paragraph("Flights by hour.", "Figure 1.").skip(12).paragraph("Flights by day.", "Figure 2.")
    boxes = [sheet.new_page().skip(60).plot(height) for height in (200, 300)]
    found = floats(sheet)
    for label, page, box in zip(found, (3, 4), boxes, strict=True):
        assert (found[label]["page"], found[label]["plate"]["page"]) == (2, page)
        assert near(found[label]["plate"]["box"], box)


def test_a_repeated_label_and_a_supplementary_file_are_no_floats():
    sheet = Sheet().opening()
    sheet.plot()
    sheet.centred("Figure 1. Flights by hour.").skip(12).prose().paragraph("Figure 1. " + filler(3, 9))
    assert [f["caption"] for f in sheet.prose().paragraph("Table S1. All counts.").read()["figures"]] == [
        "Flights by hour."
    ]


@pytest.mark.parametrize("side", ["left", "right"])
def test_text_wraps_round_a_figure(side):
    sheet = Sheet().opening()
    top = sheet.y - 8
    box = [60, top, 240, top + 70] if side == "left" else [372, top, 552, top + 70]
    sheet.picture(box).put(box[0] + 30, top + 84, "Figure 1: The hive.", size=8)
    words = filler(14, 4).split()
    while words:
        narrow = sheet.y < top + 100
        left, room = (252 if narrow and side == "left" else 60), (300 if narrow else 492)
        count = max(n for n in range(1, len(words) + 1) if sum(width_of(f"{w} ") for w in words[:n]) < room)
        sheet.line(" ".join(words[:count]), indent=left - 60)
        del words[:count]
    paper = sheet.read()
    assert near(paper["figures"][0]["box"], box, 1)
    assert " ".join(texts(paper, "introduction")) == f"{filler(4)} {filler(14, 4)}"


def test_a_picture_whose_margin_runs_under_the_caption_stops_short_of_it():
    sheet = Sheet().opening()
    y = sheet.y
    sheet.picture((200, y, 400, y + 100), margin=20).skip(103).centred("Figure 1: The hive.")
    assert near(floats(sheet)["Figure 1"]["box"], [240, y + 20, 360, y + 80])


def test_a_caption_set_in_two_columns_is_read_whole():
    sheet = Sheet().opening()
    sheet.plot()
    halves = (
        ["Fig. 1 | Flights by hour at the first", "of two sites, with the weather shown"],
        ["in grey and the rain in blue."],
    )
    for x, lines in zip((60, 196), halves, strict=True):
        for row, line in enumerate(lines):
            sheet.put(x, sheet.y + 10 * row, line, size=8)
    assert floats(sheet.skip(40).prose())["Figure 1"]["caption"] == (
        "Flights by hour at the first of two sites, with the weather shown in grey and the rain in blue."
    )


def test_sentences_in_ruled_cells_belong_to_their_table():
    sheet = Sheet().opening().skip(10).line("Table 1: What keepers said.").skip(8)
    top = sheet.y - 12
    for remark in ("Wasps set the counter off twice a day.", "Wasps never came near the second hive."):
        sheet.rule(sheet.y - 12).line(remark, indent=4).skip(10)
    box = [sheet.left, top, sheet.right, sheet.y - 12]
    paper = sheet.rule(box[3]).skip(20).prose().read()
    assert near(paper["figures"][0]["box"], box)
    assert "Wasps" not in body(paper)


def test_a_paragraph_between_rules_can_be_a_figure():
    sheet = Sheet().opening().skip(10)
    top = sheet.y - 12
    sheet.rule(top).paragraph("Wasps were seen at noon. " + filler(4, 9))
    box = [sheet.left, top, sheet.right, sheet.y - 10]
    paper = sheet.rule(box[3]).skip(6).centred("Figure 1: A keeper's diary.").skip(12).prose().read()
    assert near(paper["figures"][0]["box"], box)
    assert "Wasps" not in body(paper)


def test_a_figure_on_a_scan_with_text_fills_the_gap_over_its_caption():
    sheet = Sheet().picture((0, 0, 612, 792)).opening()
    top = sheet.y - 14
    bottom = sheet.skip(120).y - 8
    figure = floats(sheet.centred("Figure 1: Flights by hour.").skip(12).prose())["Figure 1"]
    assert near(figure["box"], [60, top, 552, bottom], 12)


@pytest.mark.parametrize(
    "note", ["Notes: Each hive was counted twice.", "Note: Each hive has its error in parentheses."]
)
def test_a_note_in_the_type_of_the_text_stays_with_its_table(note):
    sheet = Sheet().opening().skip(10).line("Table 1: Error by site.").skip(6)
    sheet.table()
    paper = sheet.line(note).skip(10).prose(4, 12).read()
    assert "Each hive" not in body(paper)
    assert body(paper).endswith(filler(4, 12))
