"""A program's name may open a sentence in lower case, at every stage."""

import pytest
from pdf_builders import Sheet, texts

from scislides.deck.points import could_be_shown
from scislides.deck.reading import Reading
from scislides.parse import parse
from scislides.score import score
from scislides.select import select
from scislides.text.sentences import lower_case_name

TITLE = "frostd: A Frost Service for Orchards"
ABSTRACT = [
    "Late frost ruins a third of the plums on hillside orchards.",
    "frostd warns growers six hours before the cold air arrives.",
    "In this paper we present its design and a trial in twelve orchards.",
]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        (TITLE, "frostd"),
        ("frostd: a frost service", "frostd"),
        ("scikit-frost2 – Forecasts for Orchards", "scikit-frost2"),
        ("Frostd: A Frost Service", ""),
        ("in situ Readings of Frost", ""),
    ],
)
def test_the_name_stands_apart_at_the_start_of_the_title(title, name):
    assert lower_case_name(title) == name


@pytest.mark.parametrize(("title", "count"), [(TITLE, 3), ("A Frost Service for Orchards", 2)])
def test_it_opens_a_sentence_of_a_pdf(title, count):
    sheet = Sheet().title(title).heading("Abstract").paragraph(" ".join(ABSTRACT))
    assert len(texts(sheet.heading("1 Introduction").prose().read(), "abstract")) == count


def test_its_sentence_is_selected_and_shown_as_the_authors_own_work(tmp_path):
    source = tmp_path / "paper.md"
    source.write_text(f"# {TITLE}\n\n## Abstract\n\n{' '.join(ABSTRACT)}\n")
    paper = select(score(parse(source)), minutes=15)
    assert [one["text"] for one in paper["sentences"] if one["selected"]] == ABSTRACT
    reading = Reading(paper)
    assert could_be_shown(reading, 1)
    assert reading.chapter(1).role == "contribution"
