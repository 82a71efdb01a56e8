"""What a pin asks for reaches the slide, with what gives it its meaning."""

import pytest
from deck_builders import bullets, first_in, orchard_paper, selected, shown, slide_of

from scislides.deck.build import build_deck
from scislides.select import select

WARNED, WOKE = "We warned forty growers in the valley", "which woke half of the village"
LONG = f"In this paper, we warned forty growers in the valley (mostly by siren) [4], {WOKE}."
LIST = ["We left out orchards with any of the following:", "a flooded terrace;", "old pear trees."]


def deck_with(texts, flags=(), length=None, **options):
    paper = orchard_paper()
    start = first_in(paper, "Soil probes")
    for at, text in enumerate(texts):
        paper["sentences"][start + at] |= {"text": text, "flags": list(flags) if at else []}
    return build_deck(select(paper, **(length or {"slides": 8}), **options)), start


@pytest.mark.parametrize(
    ("pin", "bullet"),
    [
        ("forty grow", WARNED),
        ("In this paper, we warned", WARNED),
        ("the vill", f"{WARNED}, {WOKE}"),
        ("woke.*lage", f"{WARNED}, {WOKE}"),
        ("by siren", f"{WARNED} (mostly by siren), {WOKE}"),
    ],
)
def test_the_words_that_a_pin_matches_are_not_cut(pin, bullet):
    deck, index = deck_with([LONG], pins=[pin])
    assert [one["text"] for one in bullets(deck) if one.get("sentence") == index] == [bullet]


@pytest.mark.parametrize("length", [{"slides": 8}, {"ratio": 0.3}])
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"pins": ["old pear"]}, [(0, 1), (2, 2)]),
        ({"pins": ["left out"]}, [(0, 1), (1, 2), (2, 2)]),
        ({"pins": ["left out"], "bans": ["flooded"]}, [(0, 1), (2, 2)]),
    ],
)
def test_a_pinned_part_of_a_list_comes_with_its_lead_or_its_items(options, expected, length):
    deck, lead = deck_with(LIST, ["item"], length, **options)
    slide = slide_of(deck, lead)
    listed = [b for b in slide["bullets"] if b.get("sentence") in range(lead, lead + len(LIST))]
    assert [(bullet["sentence"] - lead, bullet["level"]) for bullet in listed] == expected
    assert LIST[2] in slide["notes"]


def test_a_banned_lead_stays_out():
    deck, lead = deck_with(LIST, ["item"], pins=["old pear"], bans=["left out"])
    assert {b.get("sentence") for b in bullets(deck)} & {lead, lead + 1, lead + 2} == {lead + 2}


def test_a_pinned_item_that_is_a_sentence_needs_no_lead():
    texts = ["We made the following changes:", "We buried every probe under the roots."]
    deck, lead = deck_with(texts, ["item"], pins=["buried"])
    assert {b.get("sentence") for b in bullets(deck)} & {lead, lead + 1} == {lead + 1}


def test_a_list_within_a_list_is_not_put_under_the_outer_lead():
    texts = ["We kept orchards with:", "young trees, except for:", "old pear trees."]
    deck, lead = deck_with(texts, ["item"], pins=["old pear"])
    assert lead + 2 in shown(deck) and lead not in shown(deck)


def test_pinned_leads_go_without_their_items_rather_than_fail():
    fruits = ["apple", "pear", "plum", "quince"]
    lines = ["We counted these in every {} orchard:", "live {} buds;", "dead {} buds;", "{} bees."]
    paper = selected(*(line.format(fruit) for fruit in fruits for line in lines))
    for index, sentence in enumerate(paper["sentences"]):
        sentence |= {"selected": False, "flags": ["item"]} if index % 4 else {"keep": True}
    assert shown(build_deck(paper, slides=3)) >= {0, 4, 8, 12}
