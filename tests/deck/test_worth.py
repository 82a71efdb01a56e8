"""Which of two sentences makes the better bullet."""

import pytest
from deck_builders import first_in, orchard_paper, selected

from scislides.deck.points import make_points
from scislides.deck.reading import Reading


def point_of(text):
    paper = orchard_paper()
    index = first_in(paper, "Soil probes") + 2
    paper["sentences"][index]["text"] = text
    return make_points(Reading(paper), [index], show_all=True)[0]


@pytest.mark.parametrize(
    "poor",
    [
        "We briefly review the soil probes of the frost forecast.",
        "Let p and q be soil probes of the frost forecast.",
        "Soil probes help the frost forecast for the following two reasons.",
        "Standard errors are clustered by orchard in the frost forecast.",
        "The soil probe readings were analysed with Probit version 4.2.",
        "Soil probes in Oakridge, Maplewood and Fernhill sent 312 and 208 readings.",
    ],
)
def test_a_signpost_a_set_up_or_small_print_is_worth_less_than_nothing(poor):
    assert (
        point_of(poor).worth < 0 < point_of("Soil probes reveal cold air pockets before frost forms.").worth
    )


@pytest.mark.parametrize(
    ("text", "bullet"),
    [
        ("Probe Depth The probes lie under the root zone.", "The probes lie under the root zone"),
        ("Drift A common fault of probes is slow drift.", "A common fault of probes is slow drift"),
        ("Orchard A lost half of its blossom.", "Orchard A lost half of its blossom"),
        ("According to The growers, frost came late.", "According to The growers, frost came late"),
    ],
)
def test_a_heading_that_ran_into_its_sentence_is_cut_off(text, bullet):
    assert point_of(text).text == bullet


def test_another_language_keeps_the_words_before_a_capital():
    text = "Messungen An der Donau zeigen starken Frost."
    assert Reading(selected(text, language="de")).prose(0) == text


@pytest.mark.parametrize(("other", "start"), [("Growers like it.", "frostd"), ("Frostd is free.", "Frostd")])
def test_a_name_that_always_opens_sentences_in_lower_case_keeps_it(other, start):
    uses = [f"frostd warns growers {when}." for when in ("at dusk", "at night", "at dawn")]
    paper = selected("Frost kills buds.", *uses, other, "Heaters cost fuel.", "Probes are cheap.")
    [point] = make_points(Reading(paper), [1], show_all=True)
    assert point.text == f"{start} warns growers at dusk"
