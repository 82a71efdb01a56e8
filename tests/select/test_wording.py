import pytest

from scislides.text.plainness import plainness
from scislides.text.standalone import cites_display, fault_of, leans_back, may_lean_back
from scislides.text.story import BEATS, cites_others, cue_strength, has_quantity


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Pumps use less energy at night.", None),
        ("mRNA levels doubled within an hour. [12]", None),
        ("k-means finds the clusters in O(n) time.", None),
        ("The planner has two merits: 1) it is fast, and 2) it is small.", None),
        ("Thin sections and cores were dated by their rings.", None),
        ("Accuracy at AP@1 rose for queries with many keywords.", None),
        ("The cache halves the delay (see Section 4).", None),
        ("The cache halves the delay of a pump [8, Sec. 3.2].", None),
        ("Section 3 of [8] has the proof for any number of pumps.", "road-map"),
        ("Cost fell from 57.4% to 41.0% (p = 0.01).", None),
        ("The design of the pumps is described in detail elsewhere.", "road-map"),
        ("Pump models.", "fragment"),
        ("(2016) use a tree of valves for the same task.", "fragment"),
        ("where the last term counts the idle pumps.", "fragment"),
        ("Some towns have two reservoirs (e.g.", "fragment"),
        ("The planner needs three kinds of input:", "fragment"),
        ("Then a = b + c , d ≤ e .", "maths"),
        ("Tidal 12.1 13.4 15.0 17.2 19.9 21.3.", "maths"),
        ("The planner is very e\ufffdcient at night.", "garbled"),
        ("The bucket is fðrÞ for each of the keys.", "garbled"),
        ("We describe the planner in Section IV.", "road-map"),
        ("In the next section we turn to the forecast.", "road-map"),
        ("The previous sub-section has shown the forecast.", "road-map"),
        ("Partial support for this work was provided by the water board.", "boilerplate"),
        ("Our main contributions are as follows.", "road-map"),
        ("We thank the operators for their patience.", "boilerplate"),
        ("Supported in part by a grant from the water board.", "boilerplate"),
        ("Work done while at the water board of the valley.", "boilerplate"),
        ("The protocol was approved by the local ethics committee.", "boilerplate"),
        ("The planner can be had at https://example.org/tidal.", "link"),
        ("Timers (Author, 2001; often fail in dry summers.", "brackets"),
        ("Pumps " + "and valves " * 50 + "wear out.", "run-on"),
    ],
)
def test_faults(text, fault):
    assert fault_of(text) == fault


@pytest.mark.parametrize(
    ("text", "leans"),
    [
        ("This shows that timers waste energy.", True),
        ("However, they ignore the price of power.", True),
        ("It removes the need for a timer.", True),
        ("It is used to fill the tank.", True),
        ("For example, one town has no reservoir.", True),
        ("In these towns the pumps run all day.", True),
        ("The latter is cheaper to build.", True),
        ("However, timers ignore the price of power.", False),
        ("It is hard to foresee demand.", False),
        ("It is, however, quite hard to foresee demand.", False),
        ("It is, however, sensitive to noise in the meters.", True),
        ("It is very similar to a fixed timer.", True),
        ("It is slow due to the long pipes.", True),
        ("It is, however, used to fill the tank.", True),
        ("This paper presents a new planner.", False),
        ("To address this problem, we plan a day ahead.", False),
        ("Devices such as timers waste energy.", False),
        ("Instead of timers, we use forecasts.", False),
        ("So-called smart meters report every hour.", False),
        ("The leak was found in 23 of them.", True),
        ("In their setting, a pump can never idle.", True),
        ("In their work, Ash and Birch pump by night.", False),
        ("No customer lost their supply during the trial.", False),
        ("We serviced the pumps and tested 23 of them.", False),
        ("Ash and Birch say that they pump by night.", False),
        ("For towns on a hill, it is 4 hours longer.", True),
        ("For towns on a hill, it is hard to pump by night.", False),
        ("The second reason is that pumps idle.", True),
        ("For the other town, pumps run all night.", True),
        ("The second law of thermodynamics limits every pump.", False),
    ],
)
def test_leaning(text, leans):
    assert leans_back(text) == leans


@pytest.mark.parametrize(
    ("ending", "is_suspect"),
    [
        ("under these conditions", True),
        ("on the cheap side of that divide", True),
        ("with the previously mentioned tariff", True),
        ("at the end of that interval", True),
        ("with the just described tariff", True),
        ("at half of that of a timer", False),
        ("at half of that reported for timers", False),
        ("in that it pumps by night", False),
    ],
)
def test_a_late_reference_is_only_suspect(ending, is_suspect):
    text = f"The planner saves the most energy {ending}."
    assert (leans_back(text), may_lean_back(text)) == (False, is_suspect)


def test_a_figure_in_an_aside_does_not_count():
    assert cites_display("Table II lists the towns.")
    assert cites_display("The left plot clearly shows a peak.")
    assert not cites_display("Demand peaks at dawn (Fig. 2).")
    assert not cites_display("Demand peaks at dawn [8, Theorem 2.1].")


@pytest.mark.parametrize(
    "blemished",
    [
        "Let the planner keep every reservoir above half of its capacity during the night.",
        "The planner keeps every reservoir r above half of its capacity c during the night.",
        "We will now and then explain how the planner keeps every reservoir half full.",
        "The trial of the planner in the four towns revealed three main findings.",
        "The significance level for all of the comparisons between towns was set at 0.05.",
        "The planner works well.",
    ],
)
def test_a_blemish_makes_a_sentence_less_plain(blemished):
    assert (
        plainness("The planner keeps every reservoir above half of its capacity (n = 4, p < 0.01) all night.")
        == 1
    )
    assert plainness(blemished) < 0.6


@pytest.mark.parametrize(
    ("text", "beat"),
    [
        ("Unfortunately, current vaccines suffer from a short shelf life.", "problem"),
        ("The aim of this study was to measure the price of clean water.", "contribution"),
        ("Our approach combines a forecast with a small planner.", "method"),
        ("Wages were significantly higher in coastal towns (p < 0.01).", "result"),
        ("In conclusion, the tax changed little.", "conclusion"),
    ],
)
def test_each_beat_has_its_wording(text, beat):
    assert max(BEATS, key=lambda one: cue_strength(text, one)) == beat


def test_measurements_and_citations():
    assert all(map(has_quantity, ["a 12% gain", "3× faster", "an order of magnitude less"]))
    assert not any(map(has_quantity, ["in 2016", "the GPT-3.5 model"]))
    assert cites_others("Timers save little [4].")
    assert not cites_others("We improve on timers [4].")


@pytest.mark.parametrize(
    ("text", "leans"),
    [
        ("Ash and Birch, using older records, reached the opposite conclusion.", True),
        ("Apples ripen faster on slopes, but pears do the opposite.", False),
        ("The wind then blows in the opposite direction.", False),
    ],
)
def test_an_opposite_needs_what_it_opposes(text, leans):
    assert leans_back(text) == leans


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Trial registration: the public register of orchard trials, number 1234.", "boilerplate"),
        ("Funding The Valley Fruit Growers of the North.", "boilerplate"),
        ("Trial registration improves the reporting of orchard studies.", None),
        ("Trial registration numbers were missing from 40% of the reports.", None),
        ("Funding AI research has doubled the number of probes.", None),
        ("Funding for frost research has fallen.", None),
    ],
)
def test_the_last_lines_of_a_medical_abstract_are_boilerplate(text, fault):
    assert fault_of(text) == fault


def test_a_reported_test_is_no_formula():
    text = (
        "Heated trees (M = 6.1, SD = 1.4) bore more than others (M = 5.0, SD = 1.3), t(102) = 3.88, p < .001."
    )
    assert fault_of(text) is None
    assert fault_of(text.replace("p < .001", "q < .001")) == "maths"


@pytest.mark.parametrize(
    ("where", "fault"),
    [
        ("over HTTP/2 or HTTPS", None),
        ("to https://example.org/pumps", "link"),
        ("to www.example.org", "link"),
    ],
)
def test_the_name_of_a_protocol_is_no_link(where, fault):
    assert fault_of(f"Each pump sends its readings {where} every hour.") == fault
