"""A claim is not shown without the words that take it back."""

import pytest
from deck_builders import first_in, orchard_paper, shown

from scislides.deck.build import build_deck
from scislides.deck.shorten import shorten
from scislides.select import select
from scislides.text.caveats import rejects_last


@pytest.mark.parametrize(
    "text",
    [
        "Netted orchards lost twice the blossom of open ones; this gap vanished after adjustment for slope.",
        "Fruit set fell by half in the rows with wind machines, and the same fall was seen in control rows.",
        "Bee visits declined in the heated rows during the first week, returning to baseline by early May.",
        "Bud damage was common in the sprayed orchards, owing entirely to one faulty pump at a single farm.",
        "The copper probes were reused for five whole seasons, losing half of their accuracy on the way.",
        "Heated rows yielded more apples than the rows beside them; this gain was not seen in pear trees.",
        "Wind machines halve the frost damage to open blossom (at the cost of noise).",
        "Sugar sprays protect the open blossom from frost (in greenhouses).",
        "Fewer trees died in the heated rows (12) than in the open rows (31).",
        "No soil probe (cheaper than a thermometer) was known before.",
        "We tested 14 heaters from nine valley makers and lit 11 of them in less than a minute.",
        "We offer two new alarms that read the soil probes of an orchard, as well as the vanes on its ridge.",
        "Heated plots had more kinds of bees than open ones (H = 3.2, p < 0.01).",
        "The alarm beat the county forecast (SP = 0.80, SE = 0.70) in May (p < 0.01).",
        f"Yield rose (p < .01) at {', '.join(f't = {hour}' for hour in range(1000, 1030))}, in all.",
        "Yield varied more in open rows (M = 5.0, SD = 4.1) than in warm ones (M = 5.1, SD = 0.4), p < .01.",
        "The median frost lasted 5 [3–8] hours on the lower terraces.",
    ],
)
def test_no_cut_takes_a_caveat_or_the_numbers_of_a_result(text):
    assert shorten([text])[0].lines == [text.rstrip(".")]


@pytest.mark.parametrize(
    ("text", "bullet"),
    [
        (
            "We train the terrain model on readings from forty probes, which removes spurious frost alarms.",
            "We train the terrain model on readings from forty probes",
        ),
        (
            "Heated trees (M = 6.1, SD = 1.4) bore more fruit, t(102) = 3.88, p < .001, d = 0.76.",
            "Heated trees (M = 6.1) bore more fruit, p < .001, d = 0.76",
        ),
        (
            "Buds were warm at dusk, t = 5, and cold at dawn (p < .01).",
            "Buds were warm at dusk, t = 5, and cold at dawn (p < .01)",
        ),
        ("Growers run FrostOS 4 [2, 7] on their probes.", "Growers run FrostOS 4 on their probes"),
        ("Plums gave the best yield (in bold).", "Plums gave the best yield"),
        ("Each tree has one probe (in this case a steel rod).", "Each tree has one probe"),
        ("Growers prefer heaters of type 9 [3–8] in spring.", "Growers prefer heaters of type 9 in spring"),
        (
            "Frost killed 108 of the 601 buds (18.0%) in the heated rows and 157 of the 603 buds (26.0%) in "
            "the open rows (relative risk, 0.69; 95% confidence interval [CI], 0.56 to 0.86; P<0.001).",
            "Frost killed 108 of the 601 buds (18.0%) in the heated rows and 157 of the 603 buds (26.0%) in "
            "the open rows (relative risk, 0.69; P<0.001)",
        ),
    ],
)
def test_other_asides_and_the_workings_of_a_test_are_cut(text, bullet):
    assert shorten([text])[0].lines == [bullet]


def test_an_objection_after_a_semicolon_stays():
    text = "Heated rows yielded more apples than the rows beside them; the growers, however, found them sour."
    assert shorten([text])[0].text.endswith("the growers found them sour")


def test_a_list_after_a_semicolon_is_no_statement():
    text = (
        "Each forecast was checked against the readings of every probe in the orchard, employing four error "
        "measures; bias, spread, predicted frost hours (PFH), and recall."
    )
    assert not any(line.startswith("Bias") for line in shorten([text])[0].lines)


@pytest.mark.parametrize(
    ("following", "rejects"),
    [
        ("This view is mistaken.", True),
        ("However, this is not the case: smoke lets heat pass.", True),
        ("This estimate is spurious, as the slopes differ.", True),
        ("Such a conclusion would be premature.", True),
        ("It does not.", True),
        ("We disagree with them.", True),
        ("Our data refute this belief.", True),
        ("We show that this is not true.", True),
        ("This is not the case for pear trees.", False),
        ("This does not hold when the wind blows.", False),
        ("These were false positives.", False),
        ("These are rejected by the server.", False),
        ("This estimate may be biased.", False),
        ("It does not need any power.", False),
        ("We reject this probe if it drifts.", False),
        ("This is not so easy.", False),
        ("We show that this claim is false for most orchards.", True),
        ("However, this does not hold for all cultivars.", False),
    ],
)
def test_what_rejects_the_sentence_before(following, rejects):
    assert rejects_last(following) == rejects


@pytest.mark.parametrize(("following", "is_shown"), [("We agree.", True), ("We disagree.", False)])
def test_a_rejected_claim_is_neither_selected_for_a_talk_nor_shown(following, is_shown):
    paper = orchard_paper()
    index = first_in(paper, "Results")
    paper["sentences"][index]["text"] = "Smoke from straw fires protects hillside orchards from late frost."
    paper["sentences"][index + 1]["text"] = following
    assert (index in shown(build_deck(paper, slides=14))) == is_shown
    assert select(paper, slides=14)["sentences"][index]["selected"] == is_shown
