"""Characters that TeX's fonts lack, or have under no name."""

from pdf_builders import sentence, typeset
from render_builders import needs_latex

pytestmark = needs_latex

BITMAPS_ONLY = r"\pdfmapfile{}"


def said(paper, number):
    return sentence(paper, f"Heater {number} ")["text"].partition(" starts ")[2].removesuffix(".")


def test_an_underscore_that_is_drawn_as_a_rule_is_read(tmp_path):
    spellings = {
        r"when heat\_rows is called": "when heat_rows is called",
        r"when \texttt{MAX\_FROST\_DAYS} is set": "when MAX_FROST_DAYS is set",
        r"in \_warm each night": "in _warm each night",
        r"in \underline{a} cold row": "in a cold row",
    }
    paper = typeset(spellings, "", tmp_path)
    assert [said(paper, number) for number in range(len(spellings))] == list(spellings.values())


def test_a_bitmap_font_in_the_t1_encoding_keeps_its_quotes_and_dashes(tmp_path):
    written = "the first ``smudge pot'' for 10--20 rows---or fewer"
    paper = typeset([written], rf"\usepackage[T1]{{fontenc}}{BITMAPS_ONLY}", tmp_path)
    assert said(paper, 0) == "the first “smudge pot” for 10–20 rows—or fewer"


def test_greek_letters_at_the_same_codes_do_not_become_dashes(tmp_path):
    paper = typeset([r"the first fan at $\mu$ or $\lambda$ degrees"], BITMAPS_ONLY, tmp_path)
    assert said(paper, 0) == "the first fan at \ufffd or \ufffd degrees"
