"""Which sentences are background, and which are the authors' own work."""

import pytest
from deck_builders import ABSTRACT, orchard_paper, selected, slide_of

from scislides.deck.build import build_deck
from scislides.deck.points import could_be_shown
from scislides.deck.reading import Reading

OFFER = "We propose a frost forecast for hillside orchards."


def introduction(*texts, **fields):
    sections = [{"title": "Introduction", "level": 1}]
    return Reading(selected(*((text, 0) for text in texts), sections=sections, **fields))


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("Most existing forecasts rely on a single county station.", "motivation"),
        ("Over the past decades, frost has cost growers dearly.", "motivation"),
        ("Wind machines have been widely used against frost.", "motivation"),
        ("Each probe reports the soil temperature once a minute.", "contribution"),
    ],
)
def test_the_state_of_the_field_is_background_even_after_the_authors_own_work(text, role):
    assert introduction(OFFER, text).chapter(1).role == role


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("Cold air pools in hollows on clear nights [3].", "motivation"),
        ("Wind machines mix the air above an orchard (Author, 2001).", "motivation"),
        ("The model of Author et al. ignores the wind.", "motivation"),
        ("The model follows the drainage equations [3].", "contribution"),
        ("It also outperforms the county forecast [3].", "contribution"),
        ("FrostNet reads an open map of the terrain [3].", "contribution"),
        ("Our probes follow an open design [3].", "contribution"),
    ],
)
def test_a_cited_finding_does_not_pass_for_the_authors_own(text, role):
    assert introduction(OFFER, text, title="FrostNet: Forecasts for Orchards").chapter(1).role == role


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("Our probes run for ten years on one battery.", "contribution"),
        ("Our current understanding of frost comes from flat land.", "motivation"),
        ("Our previous survey found few probes in use.", "motivation"),
    ],
)
def test_the_authors_work_is_no_motivation_even_before_they_announce_it(text, role):
    assert introduction(text, OFFER).chapter(0).role == role


@pytest.mark.parametrize(
    ("text", "is_own"),
    [
        ("The contribution of wind to frost damage is small.", False),
        ("Growers value volunteer contribution to the harvest.", False),
        ("The contribution of this paper is a cheap probe.", True),
        ("The main contribution of this research is a cheap probe.", True),
        ("My contribution is a cheap probe.", True),
        ("A second contribution is a map of the hollows.", True),
        ("Both contributions carry over to vineyards.", True),
    ],
)
def test_not_every_contribution_is_the_authors(text, is_own):
    assert introduction(text).speaks_of_own_work(0) == is_own


def test_a_software_paper_s_statement_of_need_is_its_motivation():
    sections = [{"title": title, "role": "introduction"} for title in ("Summary", "Statement of need")]
    summary = [OFFER, "The maps are drawn by volunteers and have long been used by growers."]
    need = "Orchards lose a third of their fruit to late frost."
    reading = Reading(selected(*((text, 0) for text in summary), (need, 1), sections=sections))
    assert [reading.chapter(index).role for index in range(3)] == [
        "contribution",
        "contribution",
        "motivation",
    ]


def test_a_gene_that_opens_the_title_is_not_the_authors_work():
    texts = ["cor15 protects leaves from frost.", OFFER]
    paper = selected(
        *((text, 0) for text in texts), sections=[{"title": "Abstract"}], title="cor15: A Review"
    )
    assert Reading(paper).chapter(0).role == "motivation"


def test_what_others_found_does_not_share_a_slide_with_the_contribution():
    sections = [{"title": "Abstract"}, {"title": "Background"}, {"title": "Introduction"}]
    known = ["Cold air pools in hollows.", "Wind machines mix the air above an orchard."]
    deck = build_deck(selected((OFFER, 0), *((text, 1) for text in known), sections=sections))
    assert [slide_of(deck, index)["title"] for index in range(2)] == ["This work", "Background"]


GAP = "However, existing forecasts fail on slopes, where cold air is difficult to follow."
DESIGN = "We bury a probe in every hollow."


@pytest.mark.parametrize(
    ("texts", "role"),
    [
        ([OFFER, GAP, DESIGN], "motivation"),
        ([OFFER, "Current growers have the older orchards.", DESIGN], "contribution"),
        ([OFFER, "However, the heaters failed on the steepest slope.", DESIGN], "contribution"),
        ([OFFER, "Wind machines mix the air above an orchard [2]."], "motivation"),
        ([OFFER, "The model follows the drainage equations [2]."], "contribution"),
        ([OFFER, "Previous systems read a single county station.", DESIGN], "motivation"),
        ([OFFER, "Each probe reports the soil temperature once a minute.", DESIGN], "contribution"),
        ([OFFER, GAP], "contribution"),
    ],
)
def test_an_abstract_may_announce_the_work_before_it_gives_the_problem(texts, role):
    reading = Reading(selected(*((text, 0) for text in texts), sections=[{"title": "Abstract", "level": 1}]))
    assert reading.chapter(1).role == role


@pytest.mark.parametrize(("third", "role"), [(OFFER, "motivation"), ("Plums flower in March.", None)])
def test_a_short_text_without_headings_has_an_opening_if_it_states_a_contribution(third, role):
    rest = [sentence["text"] for sentence in orchard_paper(per_section=4)["sentences"][len(ABSTRACT) : -4]]
    assert Reading(selected(*ABSTRACT[:2], third, *rest)).chapter(0).role == role


def test_without_headings_the_abstract_is_over_by_the_next_citation():
    cited = "Frost destroys a tenth of the world's stone fruit each spring [1]."
    passing = "Growers, whom we met in their orchards, light heaters on most of those nights."
    rest = [sentence["text"] for sentence in orchard_paper(per_section=12)["sentences"][len(ABSTRACT) :]]
    reading, after = Reading(selected(*ABSTRACT, cited, passing, *rest)), len(ABSTRACT)
    assert [reading.role(after - 1), reading.role(after)] == ["abstract", "introduction"]
    assert reading.chapter(after).role == "motivation"


@pytest.mark.parametrize(
    ("before", "text", "is_shown"),
    [
        ("Author (2001) mapped the frost hollows.", "This work revealed that cold air drains slowly.", False),
        ("Author (2001) mapped the frost hollows.", "This work presents a forecast for each hollow.", True),
        ("Author (2001) mapped the frost hollows.", "This work gave us the map on which we build.", True),
        ("Author (2001) mapped the frost hollows.", "The study found that cold air drains slowly.", False),
        ("The hollows were mapped with a drone [4].", "The study covered twelve orchards.", True),
        ("Hollows freeze first (Author et al., 2001).", "The study covered twelve orchards.", True),
        ("We mapped the frost hollows.", "The study found that cold air drains slowly.", True),
        ("We mapped the frost hollows.", "This work revealed that cold air drains slowly.", True),
    ],
)
def test_this_work_is_not_said_of_a_cited_work(before, text, is_shown):
    assert could_be_shown(Reading(selected(before, text)), 1) == is_shown


def test_a_trial_opens_with_its_design_although_that_has_numbers_and_no_cue():
    paper = orchard_paper()
    design = "We randomly assigned 420 apple trees to sugar spray (0.5 litres) or to water."
    paper["sentences"][2] |= {"text": design, "beat": "contribution"}
    paper["sentences"][3] |= {"text": "The primary outcome was the share of live buds in May."}
    order = [bullet.get("sentence") for bullet in slide_of(build_deck(paper), 2)["bullets"]]
    assert order.index(2) < order.index(3)
