"""A talk tells how the work works."""

import pytest
from deck_builders import bullets, first_in, orchard_paper, shown, slide_of

from scislides.deck.build import build_deck
from scislides.deck.idea import find_ideas
from scislides.deck.reading import Reading
from scislides.deck.shorten import shorten

IDEA = (
    "The key idea is to treat cold air as a slow fluid and to simulate its flow over the terrain from a few "
    "soil readings."
)


def paper_with(text, section="Terrain model", **fields):
    paper = orchard_paper()
    index = first_in(paper, section) + 1
    paper["sentences"][index] |= {"text": text, **fields}
    return paper, index


def test_the_core_idea_is_shown_although_it_is_long_and_unselected():
    paper, index = paper_with(IDEA, selected=False, score=0)
    assert index in shown(build_deck(paper, slides=8))


def test_a_ban_holds_for_the_core_idea():
    paper, index = paper_with(IDEA, keep=False)
    assert index not in shown(build_deck(paper, slides=8))


@pytest.mark.parametrize(
    "text",
    [
        "Our method outperforms the county forecast by 12% on all three hillside orchards in every spring.",
        "The main idea of this section is illustrated with several examples from hillside orchards.",
        "We propose a novel and effective method for frost forecasts in hillside orchards.",
    ],
)
def test_a_result_a_signpost_or_an_announcement_is_no_idea(text):
    paper, index = paper_with(text)
    assert index not in find_ideas(Reading(paper))


def test_an_idea_in_related_work_is_somebody_elses():
    paper, index = paper_with(IDEA, "Discussion")
    next(section for section in paper["sections"] if section["title"] == "Discussion")["title"] = "Prior work"
    assert index not in find_ideas(Reading(paper))


def test_an_idea_keeps_the_clause_that_says_how():
    text = (
        "We solve the cold pocket problem in hillside orchards by extending the terrain model with a learned "
        "representation of each probe."
    )
    assert shorten([text])[0].lines == ["We solve the cold pocket problem in hillside orchards"]
    paper, _ = paper_with(text, selected=True)
    assert text.rstrip(".") in [bullet["text"] for bullet in bullets(build_deck(paper, slides=10))]


def test_an_idea_from_the_conclusion_follows_the_contribution():
    paper, index = paper_with(IDEA, "Conclusion")
    paper["sentences"][4]["beat"] = "result"
    deck = build_deck(paper, slides=10)
    assert slide_of(deck, index) is slide_of(deck, 2)


def test_an_idea_from_the_conclusion_is_titled_by_where_it_is_shown():
    paper, index = paper_with(IDEA, "Conclusion")
    paper["sentences"][4]["beat"] = "result"
    paper["sentences"][2] |= {
        "text": "We propose FrostNet for the many growers in the narrow valleys of the north whose old apple "
        "orchards lose most of their blossom on the three or four coldest nights of nearly every spring "
        "without any warning from the county.",
        "beat": "contribution",
    }
    deck = build_deck(paper, slides=14)
    assert slide_of(deck, index) is not slide_of(deck, 2)  # the contribution leaves it no room
    assert slide_of(deck, index)["title"] in ("Our approach", "Key points")
