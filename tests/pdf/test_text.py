import pytest
from pdf_builders import SIZE, Sheet, body, filler, near, outline, sentence, texts, width_of

from scislides.read.pdf import glyphs
from scislides.read.pdf.extract import RawPage
from scislides.read.pdf.layout import Run
from scislides.read.pdf.ligatures import restore_ligatures
from scislides.read.pdf.sizes import size_bitmap_fonts
from scislides.read.pdf.symbols import repair_symbols

BEFORE, AFTER = "Drones leave the hive only when the air is warm and", "still enough for a long flight."


def footnote(sheet, mark="1"):
    return sheet.rule(700, right=sheet.left + 90).put(
        sheet.left, 712, (mark, "up"), "Wasps are ignored.", size=8
    )


def test_a_sentence_is_joined_across_a_footnote_a_column_and_a_figure():
    sheet = footnote(Sheet(2).opening().prose(6).line(BEFORE)).column(1, 160)
    sheet.plot()
    paper = sheet.centred("Figure 1: Flights by hour.").skip(16).paragraph(f"{AFTER} {filler(5)}").read()
    joined = sentence(paper, "Drones")
    assert joined["text"] == f"{BEFORE} {AFTER}"
    assert [span["box"][0] for span in joined["spans"]] == [60, 316]
    assert not any(word in body(paper) for word in ("Wasps", "Flights", "per minute"))


def test_columns_are_read_in_order_however_they_are_drawn():
    sheet = Sheet(2).title().column(1, 160).prose(6, 6).column(0, 160).heading("1 Introduction").prose(6)
    assert body(sheet.read()) == filler(12)


def test_both_columns_above_a_dividing_rule_come_before_the_bibliography():
    sheet = Sheet(2).opening().prose(6).column(1, 160).prose(8).new_page()
    sheet.prose(3, 10).column(1, 90).prose(3, 13).rule(190, left=200, right=412).column(0, 220)
    for number in range(1, 5):
        sheet.line(f"[{number}] A. Ash, Bees in winter, Hive Letters {number} (2019).", size=9)
    assert body(sheet.read()).endswith(filler(6, 10))


def test_running_heads_page_numbers_and_the_arxiv_stamp_stay_out():
    sheet = Sheet().opening().put(30, 560, "arXiv:2401.00001v1 [cs.SD] 1 Jan 2024", size=20, turn=90)
    for number in (2, 3, 4):
        sheet.new_page().put(60, 50, "Example and Sample, Counting bees by ear").put(
            300, 750, str(number)
        ).prose(4, number)
    assert body(sheet.read()) == " ".join([filler(3, 7), filler(4), *(filler(4, n) for n in (2, 3, 4))])


def test_a_running_head_that_names_a_section_once_stays_out():
    sheet = Sheet().opening()
    for number, head in enumerate(["1 INTRODUCTION", "1 INTRODUCTION", "3 CONCLUSION", "REFERENCES"]):
        sheet.new_page().put(sheet.left, 60, head, font="italic").prose(4, 4 * number)
    paper = sheet.paragraph("The last swarm left in June.").read()
    assert outline(paper) == [("1", "Introduction", 1)]
    assert body(paper).endswith(f"{filler(16)} The last swarm left in June.")


def test_headings_that_each_open_a_page_are_no_running_heads():
    sheet = Sheet().opening()
    for number, title in enumerate(["Methods", "Results", "Discussion"], 2):
        sheet.new_page().heading(f"{number} {title}", size=SIZE).skip(10).prose(4, 4 * number)
    assert [title for _, title, _ in outline(sheet.read())][1:] == ["Methods", "Results", "Discussion"]


def test_names_with_underscores_are_not_maths():
    paper = Sheet().opening().paragraph("We set hive_size and queen_age. We add x_i to y_j.").read()
    assert [sentence(paper, opening).get("flags") for opening in ("We set", "We add")] == [None, ["maths"]]


def test_a_double_spaced_manuscript_loses_its_line_numbers():
    sheet = Sheet().title()
    sheet.leading = 24
    sheet.heading("Introduction").prose(14)
    for number in range(1, 14):
        sheet.put(40, 176 + 24 * number, str(number))
    assert body(sheet.read()) == filler(14)


def test_code_stays_out():
    sheet = Sheet().opening().line("for hive in hives:", font="mono").line("    count(hive)", font="mono")
    assert "hive in hives" not in body(sheet.skip(8).prose().read())


def test_line_end_hyphens():
    sheet = Sheet(2).opening()
    for line in (
        "Counting a whole orchard of hives needs long train-",
        "ing of a model that is close to the state-of-the-",
        "art, and a reliable score at the level of a document-",
        "level summary.",
    ):
        sheet.line(line)
    assert sentence(sheet.read(), "Counting")["text"] == (
        "Counting a whole orchard of hives needs long training of a model that is close to the "
        "state-of-the-art, and a reliable score at the level of a document-level summary."
    )


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        (["Swarms hold 10", ("5", "up"), " bees."], "Swarms hold 10^5 bees."),
        (["Swarms err by 10", ("−3", "up"), " at most."], "Swarms err by 10^−3 at most."),
        (["Swarms cover 3 m", ("2", "up"), " of bark."], "Swarms cover 3 m^2 of bark."),
        (["Swarms grow as ", ("x", "italic"), ("n+1", "up"), " does."], "Swarms grow as x^(n+1) does."),
        (
            ["Swarms of size ", ("x", "italic"), ("i", "down"), " emit CO", ("2", "down"), "."],
            "Swarms of size x_i emit CO2.",
        ),
        (["Swarms are loud", ("3,4", "up"), " in May."], "Swarms are loud [3,4] in May."),
        (["Swarms are loud.", ("12", "up"), " They hum."], "Swarms are loud [12]."),
        (["Swarms are loud", ("1", "up"), " in May."], "Swarms are loud in May."),
        (
            ["Swarms take up ", ("13", "up"), "C on the 4", ("th", "up"), " day."],
            "Swarms take up ^13C on the 4th day.",
        ),
        (["Swarms take the hive‘s ―best‖ scouts."], "Swarms take the hive’s “best” scouts."),
        (['Swarms send their \\best scouts" first.'], "Swarms send their “best scouts” first."),
        (['Swarms are logged as "hive \\n" in a file.'], 'Swarms are logged as "hive \\n" in a file.'),
        (['Swarms end in \\n on a 3.5" disk.'], 'Swarms end in \\n on a 3.5" disk.'),
        (["Swarms in Hawai‘i have the norm ‖v‖ of one."], "Swarms in Hawai‘i have the norm ‖v‖ of one."),
        (["Swarms are difﬁcult to ﬂag, and na¨ıve."], "Swarms are difficult to flag, and naïve."),
    ],
)
def test_scripts_ligatures_and_accents(runs, expected):
    paper = footnote(Sheet().opening().line(*runs).skip(8).prose()).read()
    assert sentence(paper, "Swarms")["text"] == expected


def test_a_raised_citation_does_not_stick_to_a_year():
    sheet = Sheet().opening()
    for number in range(1, 8):
        sheet.line("Hives are studied widely.", (str(number), "up")).skip(6)
    paper = sheet.line("Swarms doubled in 2019", ("8", "up"), " alone.").read()
    assert sentence(paper, "Swarms")["text"] == "Swarms doubled in 2019 [8] alone."


def test_a_small_fraction_keeps_its_bar():
    sheet = Sheet().opening()
    x, y = sheet.left + width_of("Swarms lose about "), sheet.y
    sheet.put(sheet.left, y, "Swarms lose about ").put(x + 5, y - 4, "2", size=7).put(
        x + 1, y + 3.5, "n+1", size=7
    )
    paper = sheet.put(x + 16, y, "of their workers every week.").read()
    assert sentence(paper, "Swarms")["text"] == "Swarms lose about 2/(n+1) of their workers every week."


def test_list_items_lose_their_markers_but_a_count_within_a_sentence_stays():
    sheet = (
        Sheet(2)
        .opening()
        .line("• Drones are counted twice.", indent=8)
        .line("• Queens are never counted.", indent=8)
    )
    sheet.skip(8).line("Keepers want two things: (1) a count that is right; and").line(
        "(2) a sensor that is cheap."
    )
    paper = sheet.read()
    first, second = sentence(paper, "Drones"), sentence(paper, "Queens")
    assert first["flags"] == second["flags"] == ["item"]
    assert second["paragraph"] == first["paragraph"] + 1
    assert sentence(paper, "Keepers")["text"].endswith("and (2) a sensor that is cheap.")


def test_a_display_equation_is_a_figure_and_breaks_its_sentence():
    sheet = Sheet().opening().line("The count that we report for each hive is").skip(8)
    y = sheet.y
    sheet.put(
        270, y, ("c", "italic"), " = ", ("a", "italic"), " + 2", ("b", "italic"), ("2", "up"), " + 17"
    ).put(540, y, "(3)")
    paper = sheet.skip(22).paragraph("where both terms are small. " + filler(3)).read()
    (equation,) = paper["figures"]
    lead_in = paper["sentences"][equation["after"]]
    assert (equation["kind"], equation["label"]) == ("equation", "Equation 3")
    assert near(equation["box"], [267, y - 12, 338, y + 5])
    assert lead_in["text"] == "The count that we report for each hive is"
    assert lead_in["flags"] == sentence(paper, "where")["flags"] == ["maths"]
    assert "17" not in body(paper)


def test_sentences_full_of_symbols_or_holes_are_flagged():
    sheet = Sheet().opening().line("Then x = y + z and p < q = r.").skip(8)
    sheet.picture((sheet.left + 82, sheet.y - 7, sheet.left + 90, sheet.y)).put(
        sheet.left + 93, sheet.y, "be the size of the swarm."
    )
    paper = sheet.line("From here on we let").skip(8).prose(2, 12).read()
    assert sentence(paper, "Then")["flags"] == ["maths"]
    assert sentence(paper, "From here")["flags"] == ["garbled"]
    assert "flags" not in paper["sentences"][-1]


def test_a_drop_cap_rejoins_its_word():
    sheet = Sheet(2).title().heading("1 Introduction")
    sheet.put(sheet.left, sheet.y + 12, "S", size=28).line(
        "WARMS leave the hive on warm mornings in the", indent=17
    )
    paper = (
        sheet.line("spring, and they settle on a branch nearby until the", indent=17)
        .paragraph("scouts return. " + filler(4))
        .read()
    )
    assert texts(paper)[0].startswith("Swarms leave the hive on warm mornings in the spring, and")


def test_another_language_is_recognised():
    words = "Die Bienen werden mit einem Mikrofon gezählt, und das ist nicht teuer für den Imker. "
    assert Sheet().title().paragraph(words * 6).read()["language"] == "de"


def page_of(font, size, *strings):
    runs = [Run(text, glyphs.font_of(font, 0), size, 0, 5.0 * len(text), 100) for text in strings]
    return RawPage(1, 612, 792, fragments=[runs]), runs


@pytest.mark.parametrize(
    ("font", "written", "meant"),
    [
        ("AdvP4C4E74", "¼ðÞþ", "=()+"),
        ("AdvP7DA6", "5,", "=<"),
        ("AdvPSMP10", "lhnX", "μθξΩ"),
        ("AdvP0000", "5", "\ufffd"),
        ("Times", "¼5", "¼5"),
    ],
)
def test_publishers_symbol_fonts_are_decoded_or_marked(font, written, meant):
    page, runs = page_of(font, 10, *written)
    repair_symbols([page])
    assert "".join(run.text for run in runs) == meant


def draw_with_font(sheet, font, left, codes):
    """Write with a font that is given as a PDF dictionary."""
    page, document = sheet.page, sheet.document
    xref = document.get_new_xref()
    document.update_object(xref, font)
    resources = int(document.xref_get_key(page.xref, "Resources")[1].split()[0])
    document.xref_set_key(resources, "Font/Odd", f"{xref} 0 R")
    last = page.get_contents()[-1]
    drawing = f"\nBT /Odd {SIZE} Tf {left} {page.rect.height - sheet.y} Td ({codes}) Tj ET\n"
    document.update_stream(last, document.xref_stream(last) + drawing.encode())


def read_with_glyph(before, after, font, names):
    """A sentence around one glyph, which has code 2 in a font that names its glyphs from code 1."""
    sheet = Sheet().opening()
    middle = sheet.left + width_of(before)
    sheet.put(sheet.left, sheet.y, before)
    dictionary = (
        f"<</Type/Font/Subtype/Type1/BaseFont/ABCDEF+{font}/FirstChar 1/LastChar 2/Widths[600 600]"
        f"/Encoding<</Type/Encoding/Differences[1 {names}]>>>>"
    )
    draw_with_font(sheet, dictionary, middle, "\\002")
    sheet.put(middle + 0.6 * SIZE, sheet.y, after).skip(sheet.leading).prose()
    return sentence(sheet.read(), before[:10])


@pytest.mark.parametrize(
    ("name", "more_glyphs", "digit"), [("/Name/T12", "", "6"), ("", "", "6"), ("", "6/#2306", "\ufffd")]
)
def test_a_bitmap_font_keeps_its_digits_unless_another_glyph_could_be_meant(name, more_glyphs, digit):
    sheet, before = Sheet().opening(), "Large hives are shown in "
    middle, glyph = sheet.left + width_of(before), sheet.document.get_new_xref()
    sheet.put(sheet.left, sheet.y, before)
    sheet.document.update_object(glyph, "<<>>")
    sheet.document.update_stream(glyph, b"500 0 0 0 400 700 d1 0 0 400 700 re f")
    dictionary = (
        f"<</Type/Font/Subtype/Type3{name}/FontBBox[0 0 500 700]/FontMatrix[.001 0 0 .001 0 0]"
        f"/FirstChar 0/LastChar 103/Widths[{'500 ' * 104}]"
        f"/Encoding<</Differences[{more_glyphs} 12/#230C 46/. 54/6 103/g]>>"
        f"/CharProcs<</#230C {glyph} 0 R/. {glyph} 0 R/6 {glyph} 0 R/g {glyph} 0 R>>>>"
    )
    draw_with_font(sheet, dictionary, middle, "\\014g.6")  # after the ligature, MuPDF gives only codes
    sheet.put(middle + 2.3 * SIZE, sheet.y, "for every year.").skip(sheet.leading).prose()
    assert sentence(sheet.read(), "Large hives")["text"] == f"{before}fig.{digit} for every year."


@pytest.mark.parametrize(
    ("font", "names", "sign"),
    [
        ("AdvP4C4E74", "/C20/C2", "×"),
        ("AdvP4C4E74", "/C2 2/C20", "≤"),
        ("AdvP4C4E74", "/C2/C200", "\ufffd"),
        ("Mystery", "/C20/C2", "\ufffd"),
    ],
)
def test_a_sign_is_read_from_the_number_in_its_name(font, names, sign):
    read = read_with_glyph("Large hives gave 3", "4 frames of honey in the year.", font, names)
    assert read["text"].replace(" ", "").startswith(f"Largehivesgave3{sign}4frames")
    assert ("flags" in read) == (sign == "\ufffd")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (
            "E?cient classi?ers di?er in the ?rst e?ect",
            "Efficient classifiers differ in the first effect",
        ),
        ("a step of ?x in ?t seconds", "a step of ?x in ?t seconds"),
    ],
)
def test_a_lost_ligature_returns_where_the_word_leaves_no_doubt(written, meant):
    assert restore_ligatures(written.replace("?", "\ufffd")) == meant.replace("?", "\ufffd")


def test_a_footnote_mark_in_a_font_of_superior_figures_is_no_digit():
    sheet, before = Sheet().opening(), "Drones leave the hive at noon."
    middle = sheet.left + width_of(before)
    sheet.put(sheet.left, sheet.y, before)
    font = "<</Type/Font/Subtype/Type1/BaseFont/ABCDEF+ntxsups-Regular/FirstChar 49/LastChar 49/Widths[300]>>"
    draw_with_font(sheet, font, middle, "1")
    footnote(sheet.put(middle + 0.6 * SIZE, sheet.y, "They return at dusk.").skip(sheet.leading).prose())
    assert sentence(sheet.read(), "Drones")["text"] == before


def test_tex_fonts_without_unicode():
    assert glyphs.decode_unmapped("\x0c", glyphs.font_of("CMR10", 0)) == "fi"
    assert glyphs.decode_unmapped("X", glyphs.font_of("CMEX10", 0)) == "∑"
    assert glyphs.decode_unmapped("\x0c", glyphs.font_of("Mystery", 0)) == "\ufffd"


def test_an_epsilon_is_not_read_as_an_o_with_an_ogonek():
    assert glyphs.plain("1/ǫ", glyphs.font_of("CMMI10", 0)) == "1/ϵ"
    assert glyphs.plain("\u033a + \u031f", glyphs.font_of("CMMI10", 0)) == "ϱ + ϖ"
    assert glyphs.plain("Vǫluspá", glyphs.font_of("CMR10", 0)) == "Vǫluspá"


def test_a_direction_mark_before_a_cross_reference_is_dropped():
    assert glyphs.plain("Table \u200e2", glyphs.font_of("Calibri", 0)) == "Table 2"


def test_a_bitmap_font_gets_the_size_of_its_letters():
    page, (run,) = page_of("T12", 0.1, "hexagons")
    size_bitmap_fonts([page])
    assert run.size == 10


def test_narrow_spaces_still_part_words():
    sheet = Sheet().opening()
    x, text = sheet.left, "Swarms settle on branches near their parent colony."
    for word in text.split():
        sheet.put(x, sheet.y, word)
        x += width_of(word) + 1
    assert sentence(sheet.read(), "Swarms")["text"] == text


def test_side_tabs_stay_out_of_text_and_figures():
    sheet = Sheet().opening()
    for number in (2, 3, 4):
        sheet.new_page().put(585, 170, "Acoustics", turn=90).put(22, 130, str(100 + number))
        sheet.page.draw_rect((570, 110, 600, 180), fill=(0.8, 0.8, 0.8))
        box = sheet.skip(10).plot(90 + number, inset=number)
        sheet.centred(f"Figure {number}: Flights by hour.").skip(12).prose(4, number)
    paper = sheet.read()
    assert near(paper["figures"][-1]["box"], box, 1)
    assert body(paper) == " ".join([filler(3, 7), filler(4), *(filler(4, n) for n in (2, 3, 4))])


def test_text_printed_twice_is_read_once():
    sheet = Sheet().opening()
    sheet.put(sheet.left + 0.3, sheet.y, "Swarms are loud in May.").put(60, 400, filler(1))
    assert texts(sheet.line("Swarms are loud in May.").read()).count("Swarms are loud in May.") == 1


def test_pseudocode_without_a_caption_stays_out():
    sheet = (
        Sheet().opening().line("1: Set the count of wasps to zero.").line("2: Add the wasps in each frame.")
    )
    assert "wasps" not in body(sheet.skip(8).prose().read())


def test_a_raised_ring_is_a_degree_sign():
    paper = Sheet().opening().line("Swarms keep their core at 35", ("o", "up"), "C in winter.").read()
    assert sentence(paper, "Swarms")["text"] == "Swarms keep their core at 35°C in winter."


@pytest.mark.parametrize(
    ("label", "font", "kept"),
    [
        ("Assumption 1.", "bold", ["Assumption 1."]),
        ("Lemma 1.", "bold", []),
        ("Observation 2: Most flights are short.", "bold", ["Most flights are short."]),
        ("Finding 2: Most flights are short", "bold", []),
        ("Weather", "italic", []),
    ],
)
def test_a_label_goes_unless_it_makes_a_claim_or_says_that_none_is_made(label, font, kept):
    claim = "All bees return to the hive before dusk."
    paper = Sheet().opening().line((f"{label} ", font), claim).read()
    assert texts(paper, "introduction")[4:] == [*kept, claim]


def test_an_inline_list_after_a_run_in_heading_goes_on_over_a_line():
    first = f"{filler(1)[:-1]} when we try (a) moving every single hive,"
    sheet = Sheet().opening().line(("1.1. Checks. ", "bold"), first)
    paper = sheet.line("(b) muting the microphone, and (c) counting by eye.").read()
    assert texts(paper)[-1] == f"{first} (b) muting the microphone, and (c) counting by eye."
