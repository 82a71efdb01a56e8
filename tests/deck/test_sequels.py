"""A bullet from the abstract is followed by the sentence that goes on from it."""

import pytest
from deck_builders import bullets, orchard_paper, shown, slide_of

from scislides.deck.build import build_deck
from scislides.deck.points import make_points
from scislides.deck.reading import Reading
from scislides.deck.sequels import add_sequels

OFFER, SEQUEL = 2, 3


def paper_with(sequel, offer=None, **fields):
    paper = orchard_paper()
    sentences = paper["sentences"]
    sentences[OFFER] |= {"beat": "contribution", "text": offer or sentences[OFFER]["text"]}
    sentences[SEQUEL] |= {"text": sequel, "selected": False, **fields}
    sentences[4]["beat"] = "result"
    return paper


@pytest.mark.parametrize(
    "text",
    [
        "It predicts cold air pockets from cheap soil probes.",
        "This service warns growers six hours before a frost.",
        "This lets growers light their heaters only where frost will strike.",
    ],
)
def test_a_sequel_comes_right_after_its_sentence_and_only_once(text):
    deck = build_deck(paper_with(text), slides=10)
    order = [bullet.get("sentence") for bullet in slide_of(deck, SEQUEL)["bullets"]]
    assert order[order.index(SEQUEL) - 1] == OFFER
    assert [bullet["text"] for bullet in bullets(deck)].count(text.rstrip(".")) == 1


def after_adding(paper, indices):
    reading = Reading(paper)
    slide = make_points(reading, indices, show_all=True)
    add_sequels(reading, [slide], [])
    return {point.sentence: point.text for point in slide}


def test_no_sequel_follows_a_bullet_that_lost_what_it_refers_to():
    offer = "We propose FrostNet, a wireless forecast service for hillside orchards, which drives a siren."
    sequel = "It warns growers six hours before a frost."
    assert SEQUEL in after_adding(paper_with(sequel), [OFFER])
    assert after_adding(paper_with(sequel, offer), [OFFER]) == {OFFER: offer.rpartition(",")[0]}


def test_no_sequel_follows_a_bullet_that_lost_its_start():
    bullet = "We propose cheap soil probes for frost forecasts in hillside orchards"
    offer = f"In contrast to weather stations, we {bullet.removeprefix('We ')}."
    slide = after_adding(paper_with("However, they miss cold air pockets on most nights.", offer), [OFFER])
    assert slide == {OFFER: bullet}


@pytest.mark.parametrize("banned", [OFFER, SEQUEL])
def test_a_ban_on_either_sentence_keeps_the_sequel_out(banned):
    paper = paper_with("It predicts cold air pockets from cheap soil probes.")
    paper["sentences"][banned]["keep"] = False
    assert SEQUEL not in shown(build_deck(paper, slides=10))


def test_a_sequel_does_not_overfill_a_slide():
    paper = paper_with("It warns growers six hours before a frost.")
    assert SEQUEL in after_adding(paper, [0, 1, OFFER])
    assert SEQUEL not in after_adding(paper, [0, 1, OFFER, 4])


def test_an_objection_follows_although_its_words_are_in_the_bullet_above():
    paper = paper_with("However, it is no wireless forecast service for vineyards.")
    assert after_adding(paper, [OFFER])[SEQUEL] == "It is no wireless forecast service for vineyards"


def test_a_deck_of_the_whole_selection_adds_no_sequel():
    assert SEQUEL not in shown(build_deck(paper_with("It predicts cold air pockets from cheap soil probes.")))


def test_a_sequel_that_says_little_is_not_worth_its_pronoun():
    assert SEQUEL not in after_adding(
        paper_with("This suggests that some care is needed on steep hillsides."), [OFFER]
    )
