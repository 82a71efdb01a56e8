"""What a slide is called, with the paper's headings and without them."""

import itertools

import pytest
from deck_builders import figure, filler, selected, slide_of, titles

from scislides.deck.build import build_deck

FINDINGS = [
    "Our probes outperform satellites by 12%.",
    "Our terrain model achieves 30% lower error than the county map.",
]
PLANS = ["In future work we plan to cover vineyards.", "We also hope to warn of hail in summer."]


def test_findings_under_a_heading_for_the_set_up_are_titled_as_results():
    paper = selected(
        *((text, 0) for text in FINDINGS), sections=[{"title": "Experimental Setup", "level": 1}]
    )
    assert titles(build_deck(paper)) == ["Results"]


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("PROBES AND GPS", "Probes and GPS"),
        ("Frost damage differs between the upper and the lower terraces in spring",) * 2,
        (
            "Placing buried soil probes on steep slopes with a greedy search over old survey maps",
            "Placing buried soil probes on steep slopes",
        ),
    ],
)
def test_headings_as_titles(heading, title):
    paper = selected(("All probes and GPS units sleep by day.", 0), sections=[{"title": heading}])
    assert titles(build_deck(paper)) == [title]


@pytest.mark.parametrize(
    ("chapter", "part", "title"),
    [("Model", "Overview", "Model: Overview"), ("Experiments", "Results", "Results")],
)
def test_an_overview_says_what_it_is_of(chapter, part, title):
    sections = [{"title": chapter, "level": 1}, {"title": part, "level": 2}]
    assert titles(build_deck(selected(("All probes sleep by day.", 1), sections=sections))) == [title]


def test_a_figure_in_related_work_is_titled_by_its_caption():
    table = figure("Table 1", "Frost services by cost.")
    paper = selected(
        ("Table 1 lists each frost service by cost.", 0),
        sections=[{"title": "Related work"}],
        figures=[table],
    )
    assert titles(build_deck(paper)) == ["Frost services by cost"]


def title_without_headings(texts, *, place):
    """Of the slide for these sentences, which stand so many hundredths of the way through a paper."""
    numbers = itertools.count()
    paper = selected(*(filler(numbers) for _ in range(100)))
    for at, sentence in enumerate(paper["sentences"]):
        sentence["selected"] = place <= at < place + len(texts)
    for sentence, text in zip(paper["sentences"][place:], texts, strict=False):
        sentence["text"] = text
    return slide_of(build_deck(paper), place)["title"]


@pytest.mark.parametrize(("texts", "title"), [(FINDINGS, "Results"), (PLANS, "Future work")])
def test_without_headings_the_wording_and_the_place_give_the_title(texts, title):
    assert title_without_headings(texts, place=90) == title
    assert title_without_headings(texts, place=30) != title


@pytest.mark.parametrize(
    "texts",
    [
        [
            "Satellites outperform stations by 12% [3].",
            "County maps achieve 30% lower error than guesses [4].",
        ],
        ["A careful grower will light the heaters.", "A thrifty grower will wait for the alarm."],
    ],
)
def test_others_findings_and_a_model_s_predictions_get_neither_title(texts):
    assert title_without_headings(texts, place=90) not in ("Results", "Future work")


def test_without_headings_a_phrase_of_the_slide_says_more_than_overview():
    assert title_without_headings(["Wind machines protect the lowest terrace."], place=50) == "Wind machines"


def test_a_slide_from_two_chapters_is_named_after_both():
    sections = [{"title": title, "level": 1} for title in ("Sites and Probes", "Results")]
    paper = selected(("All probes sleep by day.", 0), (FINDINGS[0], 1), sections=sections)
    assert titles(build_deck(paper)) == ["Sites and Probes; Results"]


def test_no_slide_draws_on_three_chapters():
    numbers, names = itertools.count(), ("Sites", "Probes", "Costs")
    sections = [{"title": title, "level": 1} for title in names]
    paper = selected(*((filler(numbers), at) for at in range(3)), sections=sections)
    assert all(name in " ".join(titles(build_deck(paper))) for name in names)
