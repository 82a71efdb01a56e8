"""Which figures a deck shows, where, and with what words."""

import pytest
from deck_builders import figure, first_in, orchard_paper, shown, slide_of

from scislides.deck.build import build_deck
from scislides.deck.captions import legend_of, short_caption, titles_from_caption
from scislides.deck.references import labels_in


def paper_with(text, *figures):
    paper = orchard_paper(figures=list(figures))
    index = first_in(paper, "Soil probes")
    paper["sentences"][index]["text"] = text
    return paper, index


def pictures(deck):
    return [slide["figure"] for slide in deck["slides"] if slide["figure"] is not None]


def test_a_figure_shares_a_slide_with_the_sentence_that_discusses_it():
    paper, index = paper_with("Soil probes cover every hillside orchard terrace (Fig. 1).", figure())
    slide = slide_of(build_deck(paper, slides=10), index)
    assert slide["figure"] == 0
    assert slide["bullets"][0]["text"] == "Soil probes cover every hillside orchard terrace"
    assert slide["notes"].endswith("Figure 1: Probe layout on the north slope. (p. 3)")


def test_a_sentence_goes_with_the_figure_whose_subject_it_shares():
    figures = (
        figure("Figure 1", "Battery life of the radios."),
        figure("Figure 2", "Thermometer drift in clay."),
    )
    paper, index = paper_with("Figure 1 plots the battery life, and Figure 2 the drift.", *figures)
    paper["sentences"][index + 1]["text"] = "Thermometer drift in clay stays under one degree."
    paper["sentences"][index + 2]["text"] = "Radios have a battery life of two winters."
    deck = build_deck(paper, slides=14)
    assert [slide_of(deck, index + step)["figure"] for step in (1, 2)] == [1, 0]


@pytest.mark.parametrize(
    "text",
    [
        "The bars show the probe layout on the north slope (Fig. 1).",
        "The probe layout on the north slope is roughly depicted (Fig. 1).",
        "We plan to extend the probe layout on the north slope (Fig. 1).",
    ],
)
def test_a_legend_or_a_plan_does_not_stand_beside_a_figure(text):
    paper, _ = paper_with(text, figure())
    (slide,) = [slide for slide in build_deck(paper, slides=10)["slides"] if slide["figure"] == 0]
    assert not any("probe layout" in bullet["text"] for bullet in slide["bullets"])


def test_a_sentence_goes_with_the_figure_that_its_paragraph_names_later():
    paper = orchard_paper(figures=[figure("Figure 1", "First spring."), figure("Figure 2", "Second spring.")])
    start = first_in(paper, "Results")
    paragraphs = [
        ["Fig. 1 shows the valley."],
        [
            "Hillside orchards lost far less blossom than their neighbours.",
            "The growers were pleased.",
            "Fig. 2 shows the hillside.",
        ],
    ]
    placed = [{"text": text, "paragraph": at} for at, texts in enumerate(paragraphs) for text in texts]
    for at, fields in enumerate(placed):
        paper["sentences"][start + at] |= fields | {"selected": True}
    assert slide_of(build_deck(paper, slides=12), start + 1)["figure"] == 1


def test_a_bullet_names_a_figure_only_beside_it():
    paper, index = paper_with("Table 1 lists the depth of every probe.", figure("Table 1", "Probe depths."))
    assert slide_of(build_deck(paper), index)["figure"] == 0
    without = build_deck(paper, figures=False)
    assert not pictures(without) and index not in shown(without)


@pytest.mark.parametrize(
    "unusable",
    [figure("Table 1", box=(40, 40, 560, 740)), figure("Table 1", box=(0, 0, 0, 0)), {"label": "Table 1"}],
    ids=["too large to read", "empty box", "no box"],
)
def test_a_figure_that_cannot_be_shown_is_left_out(unusable):
    paper, _ = paper_with("Soil probes cover every terrace (Table 1).", unusable)
    assert not pictures(build_deck(paper, slides=10))


def test_a_large_figure_has_its_slide_to_itself():
    paper, _ = paper_with("Soil probes cover every orchard terrace (Fig. 1).", figure(box=(40, 40, 560, 300)))
    (slide,) = [slide for slide in build_deck(paper, slides=10)["slides"] if slide["figure"] == 0]
    assert slide["bullets"] == []


def test_a_bare_figure_takes_an_observation_too_detailed_for_a_text_slide():
    text = "Probe B2 drifted less than probes C4 and D7 on the third night (Fig. 1)."
    paper, index = paper_with(text, figure())
    for sentence in paper["sentences"][index + 1 : first_in(paper, "Terrain model")]:
        sentence["keep"] = False
    assert slide_of(build_deck(paper, slides=10), index)["figure"] == 0


@pytest.mark.parametrize("spell", [str, str.upper])
def test_a_figure_without_bullets_has_more_of_its_caption(spell):
    large = figure(caption=f"Probe layout. {spell('Dots mark the radio masts.')}", box=(40, 40, 560, 300))
    paper, _ = paper_with("Soil probes cover every orchard terrace (Fig. 1).", large)
    (slide,) = [slide for slide in build_deck(paper, slides=10)["slides"] if slide["figure"] == 0]
    assert (slide["title"], slide["caption"]) == ("Probe layout", "Figure 1: Dots mark the radio masts")


@pytest.mark.parametrize(
    "second", ["(a) The north slope in March.", "These were buried by hand.", "Table 2 gives their depths."]
)
def test_a_caption_does_not_go_on_with_a_panel_or_a_pointer(second):
    assert legend_of(figure(caption=f"Probe layout. {second}")) == ""


def test_a_figure_of_several_panels_is_titled_by_a_phrase_and_not_by_its_number():
    panels = figure(caption="(a) Copper probes in March. (b) Steel probes in May.", box=(40, 40, 560, 300))
    paper, _ = paper_with("Copper probes cover every orchard terrace (Fig. 1).", panels)
    paper["sections"][3]["title"] = ""
    (slide,) = [slide for slide in build_deck(paper, slides=16)["slides"] if slide["figure"] == 0]
    assert slide["title"].endswith("Copper probes")


def test_an_overview_is_preferred_to_a_table_of_settings():
    figures = figure("Table 1", "Parameter settings."), figure("Figure 2", "Overview of FrostNet.")
    paper, _ = paper_with("Soil probes cover every terrace (Table 1 and Figure 2).", *figures)
    assert pictures(build_deck(paper, slides=5)) == [1]


@pytest.mark.parametrize(
    ("lead", "is_shown"), [("The frost risk of an orchard terrace is defined as", True), ("Thus,", False)]
)
def test_an_equation_needs_a_sentence_that_says_what_it_is(lead, is_shown):
    paper, index = paper_with(lead)
    paper["figures"] = [figure("Equation 1", "", box=(72, 60, 250, 85), after=index)]
    deck = build_deck(paper, slides=10)
    assert pictures(deck) == [0] * is_shown
    assert (index in shown(deck)) == is_shown


@pytest.mark.parametrize(
    ("caption", "short", "title"),
    [
        ("Fig. 1. Probe layout [4]. Dots mark masts.", "Figure 1: Probe layout", "Probe layout"),
        (
            "The mean forecast error of the terrain model on calm nights, compared with a flat model and "
            "the county service.",
            "Figure 1: The mean forecast error of the terrain model on calm nights",
            "Mean forecast error of the terrain model on calm nights",
        ),
        ("(a) Error by slope. (b) Error by month.", "Figure 1: (a) Error by slope", None),
        ("Probe drift between: (a) two nights; (b) two springs.", "Figure 1: Probe drift", "Probe drift"),
        ("Fig. (a) Error by slope. Fig. (b) Error by month.", "Figure 1: (a) Error by slope", None),
        ("Table (a): error by slope. Table (b): by month.", "Figure 1", None),
        ("", "Figure 1", None),
        (
            "Schematic view of the soil probe network on the upper orchard terraces.",
            "Figure 1: Schematic view of the soil probe network on the upper orchard terraces",
            "Soil probe network on the upper orchard terraces",
        ),
        ("{x, y} ← Place(map)", "Figure 1: {x, y} ← Place(map)", None),
        (
            "In panel (a), the error by slope, and in panel (b), by month.",
            "Figure 1: (a) The error by slope",
            None,
        ),
    ],
)
def test_captions_end_where_a_phrase_ends(caption, short, title):
    assert short_caption(figure(caption=caption)) == short
    assert next(iter(titles_from_caption(figure(caption=caption))), None) == title


@pytest.mark.parametrize(
    ("caption", "is_title"),
    [
        ("Frost damage in spring depends on the slope and the distance from the river.", True),
        ("The probe is silent.", True),
        ("In situ readings of soil heat.", True),
        ("Same-night forecasts by county.", True),
        ("Frost on the left bank.", True),
        ("Error for n = log(m) probes.", True),
        ("A and B seen from the mast.", True),
        ("Associations of late frost with the loss of blossom and the use of fuel.", True),
        ("The same orchard seen from the river.", False),
        ("The left panel gives the drift.", False),
        ("Output of Algorithm 2.", False),
        ("Greedy placement p = Place(map, k).", False),
        (
            "On calm nights, growers who had followed the forecast of the terrain model lit their heaters "
            "two hours before their neighbours did.",
            False,
        ),
    ],
)
def test_a_title_keeps_a_claim_whole_and_points_at_nothing_else(caption, is_title):
    titles = list(titles_from_caption(figure(caption=caption)))
    assert titles[:1] == [caption.rstrip(".")] * is_title


def test_a_caption_in_capitals_is_spelled_as_the_text_is():
    table = figure(
        "Table 1", "DEPTHS OF THE FROSTNET PROBES IN THE UPPER TERRACES DURING THE LONG WINTER MONTHS"
    )
    paper, index = paper_with("Table 1 lists the depth of every probe.", table)
    caption = slide_of(build_deck(paper), index)["caption"]
    assert caption.startswith("Table 1: Depths of the FrostNet probes")


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("See Figs. 2a and 3, and Table IV.", ["Figure 2", "Figure 3", "Table IV"]),
        ("In Figure 7 (a), (1) for rows, we scale", ["Figure 7"]),
        ("Eqs. (4) and (5)", ["Equation 4", "Equation 5"]),
        ("Eq. (4) and Algorithm 1", ["Equation 4", "Algorithm 1"]),
        ("Supplementary Figure 2 has a stable 3% rise.", []),
    ],
)
def test_labels(text, labels):
    assert labels_in(text) == labels
