"""Bullets are deletions from their sentences, and keep what the claim rests on."""

import pytest
from deck_builders import is_deletion
from hypothesis import given
from hypothesis import strategies as st

from scislides.deck.shorten import shorten


def lines(text, **options):
    return shorten([text], **options)[0].lines


CUTS = {
    # citations, cross-references and asides
    "Frost kills blossom [3], [7]–[9].": "Frost kills blossom",
    "Frost kills blossom (Ash et al., 2019; Birch, 2021).": "Frost kills blossom",
    "Ash et al. (2019) measured frost [AB19].": "Ash et al. measured frost",
    "Frost kills blossom; see, e.g., Ash (2019); Birch (2021).": "Frost kills blossom",
    "Frost kills blossom, see for example (Ash et al., 2019).": "Frost kills blossom",
    "Smoke helps; see, however, Ash (2019) for a failure.": "Smoke helps; see Ash for a failure",
    "Bees learn from what they smell, touch, see.": "Bees learn from what they smell, touch, see",
    "Finding 3: Buried probes drift in winter.": "Buried probes drift in winter",
    "In response, we buried the probes.": "We buried the probes",
    "On a totally different front, growers net their trees.": "Growers net their trees",
    "In response to frost, buds harden.": "In response to frost, buds harden",
    "Probes drift in winter (see Figure 3a).": "Probes drift in winter",
    "Probes drift in winter, as shown in Table 2.": "Probes drift in winter",
    "As Fig. 4 shows, probes drift in winter.": "Probes drift in winter",
    "The model described in Section 3.2 runs nightly.": "The model runs nightly",
    "Stone fruit (e.g., plums and cherries) flowers early.": "Stone fruit flowers early",
    "Yield rose by 12% (p < 0.01; Table 4).": "Yield rose by 12% (p < 0.01)",
    "The probe — a steel rod — sits in the soil.": "The probe sits in the soil",
    "Growers have studied frost for decades [] and still lose fruit.": (
        "Growers have studied frost for decades and still lose fruit"
    ),
    "Compared to \u200e [6], our probes are cheap.": "Compared to [6], our probes are cheap",
    "Probes drift in winter, as shown in Table \u200e2.": "Probes drift in winter",
    "In Table 2, 45 probes drift in winter.": "45 probes drift in winter",
    "Sensor abc[1, 2] drifts (in units of kelvin).": "Sensor abc[1, 2] drifts (in units of kelvin)",
    "Growers use heaters, sprinklers, etc. (see Section 2).": "Growers use heaters, sprinklers, etc.",
    "The probes lie at 5, 10, . . ., 50 cm.": "The probes lie at 5, 10, ..., 50 cm",
    # an ending that only interprets a result
    "The terrain model predicts cold air pockets on steep slopes, showing that old maps are enough.": (
        "The terrain model predicts cold air pockets on steep slopes"
    ),
    # openers
    "Further we bury a probe in each row.": "We bury a probe in each row",
    "A buried probe therefore needs no battery.": "A buried probe needs no battery",
    "Our service instead buries a probe.": "Our service buries a probe",
    "We bury probes instead of masts.": "We bury probes instead of masts",
    "We shun masts instead burying probes.": "We shun masts instead burying probes",
    "Probes rust therefore we coat them.": "Probes rust therefore we coat them",
    "In order to last, probes need a shield.": "To last, probes need a shield",
    "We nonetheless describe a cheap probe.": "We describe a cheap probe",
    "Probes are buried and therefore need no shield.": "Probes are buried and therefore need no shield",
    "In wet winters, however, the probes drift.": "In wet winters, the probes drift",
    "Steel probes drift in winter, however.": "Steel probes drift in winter",
    "In May we saw frost, however, the buds survived.": "In May we saw frost, however, the buds survived",
    "As seen in the figure, probes drift in winter.": "Probes drift in winter",
    "We see in Figure 4 that probes drift in winter.": "Probes drift in winter",
    "However, in this paper, we show that cold air sinks.": "Cold air sinks",
    "To address this problem, we also bury the probes.": "We bury the probes",
    "Buried probes furthermore survive the hardest winters.": "Buried probes survive the hardest winters",
    "Experiments on three public datasets demonstrate that probes help.": "Probes help",
    "On steep slopes, we find that cold air drains.": "On steep slopes, cold air drains",
    "We show that cold air pools in every hollow and propose a remedy.": "Cold air pools in every hollow",
    "The contributions of this work are as follows: (i) We propose a terrain model for frost.": (
        "We propose a terrain model for frost"
    ),
    "In so doing, we show that cold air sinks.": "Cold air sinks",
    "• Heaters are, however, costly.": "Heaters are costly",
    # clauses
    "Our service sends nightly frost warnings to growers, which lets them light heaters early.": (
        "Our service sends nightly frost warnings to growers"
    ),
    "The terrain model, which was built from old survey maps, predicts cold air pockets on steep slopes.": (
        "The terrain model predicts cold air pockets on steep slopes"
    ),
    "Late frost can destroy early stone fruit crops such as apricots, almonds and sweet cherries.": (
        "Late frost can destroy early stone fruit crops"
    ),
    "Inspired by earlier work on river floods, we model cold air as a slow fluid on the terrain.": (
        "We model cold air as a slow fluid on the terrain"
    ),
    "Cold air flows down the slope at night, filling every hollow between the rows of trees.": (
        "Cold air flows down the slope at night"
    ),
    "There are designs for orchard heaters without liquid fuel, for example, burning pruned branches.": (
        "There are designs for orchard heaters without liquid fuel"
    ),
}


@pytest.mark.parametrize(("sentence", "bullet"), CUTS.items())
def test_cuts(sentence, bullet):
    assert lines(sentence) == [bullet]


@pytest.mark.parametrize(
    "sentence",
    [
        "We believe that cold air sinks",
        "Our results suggest that probes help",
        "Simulations show that probes help",
        "Earlier studies showed that probes help",
        "Otherwise, the heater stays off",
        "First responders use the forecast",
        "Heaters help (but not on windy nights)",
        "Error falls to 0.4 degrees (on average)",
        "A recurrent neural network (RNN) reads f(x) and scores in [0, 1]",
        "The forecast is accurate to within one degree on hillside orchards if the night is calm and clear",
        "The probes in the lower orchard did not fail because the soil was frozen solid for several weeks",
        "When the night is calm and the sky is clear, the terrain model predicts every cold air pocket",
        "The terrain model predicts cold air pockets on steep slopes, but only during calm spring nights",
        "The new forecast protects hillside orchards from late frost, reducing fuel use by 41% per season",
        "Each probe in the hillside orchard is cleaned with water, calibrated in ice, and buried in the soil",
        "Although the terrain model is crude and built from old survey maps, it predicts cold air pockets",
        "To survive a severe frost in early spring, the young blossom on every tree must stay above freezing",
        "Preparing a new probe for the hillside involves the steps of cleaning, calibrating, and burying it",
        "The key idea is to fit a coarse terrain model to old survey maps first, and then refine each hollow",
        "While the heater is warming the lower orchard rows, the service sends hourly reports to the grower",
        "Soil readings are, in modern hillside orchards and vineyards, collected by buried wireless probes",
        "We propose a new method, which predicts cold air pockets on steep slopes from old survey maps",
        "We propose a simple self-learning framework to learn bilingual word embedding tables in combination "
        "with any terrain model and weather station network",
        "We evaluate the frost service in twelve hillside orchards and show that it protects the blossom on "
        "steep slopes during the coldest spring nights",
        "We evaluate the terrain model on old survey maps of the valley, achieving the best forecasts so far",
        "We draw our inspiration from recent progress in terrain modelling and propose the FrostNet forecast",
        "The new forecast protects hillside orchards from late frost, running 15X faster than county models",
        "The radio link serves hillside orchards in narrow valleys, delivering each soil reading in 40 ms",
        "To save fuel on mild spring nights, ideally, we control each orchard heater with a buried probe",
        "Based on the insight that late frosts usually kill a small share of open buds, selecting exposed "
        "rows enables the service to skip most of the heaters in the orchard",
        "The gateway plans the nightly heating of hillside orchards with novel techniques such as terrain "
        "counting",
        "Cold air drains through the orchard along a branching path of hollows, which we call a Frost Tree",
        "We describe the branching path of hollows on each orchard slope, which we call a Frost Tree",
        "We propose a cheap terrain forecasting service for small hillside orchards in narrow valleys, "
        "namely FrostNet",
        "Last winter the valley cooperative collected the views of two hundred hillside growers on their "
        "late frost losses and strategies to protect the open blossom",
        "Each (working) probe meets (soft) deadlines",
        "When testing the probes, we found that the soil froze",
        "Since the valley cooperative opened its frost forecast to growers, there has been a sharp drop in "
        "the fuel use of hillside orchards",
        "On a windy night, a single small orchard heater can do little to protect the open blossom on the "
        "far side of the hill from sudden ground frost",
        "With buried steel probes, growers obtain high accuracy via frequent readings and reliability via "
        "spare radio links in every orchard",
        "Extrapolating to all hillside orchards in the country, we estimate the savings to be about 2 "
        "million litres of fuel annually",
        "Wet soil does not disturb the probes (except in the rare case where a burst pipe floods a whole "
        "terrace for several days in a row)",
        "The grower uploads the encrypted terrain maps and rulesets along with calibration files into the "
        "server",
        "We propose FrostNet for the many growers in the narrow valleys of the north whose old apple and "
        "pear orchards lose most of their blossom on the three or four coldest nights of nearly every spring "
        "without any warning from the county",
    ],
)
def test_what_a_claim_rests_on_stays(sentence):
    assert lines(f"{sentence}.") == [sentence]


@pytest.mark.parametrize(
    "text",
    [
        "We evaluate heaters by comparing orchard air temperature and blossom loss before and after FrostNet "
        "is applied",
        "We build two maps of the cold air in the orchard: the dusk map and the dawn map, corresponding to "
        "the air before and after a frost",
    ],
)
def test_before_is_not_parted_from_after(text):
    assert not any(line.endswith("before") for line in lines(f"{text}."))


@pytest.mark.parametrize(
    "sentence",
    [
        "The orchard gateway provides each buried probe with simple read and write access to its flash "
        "memory",
        "The gateway keeps for each buried soil probe a short table of frost thresholds and calibrated "
        "offset values",
        "The frost service draws on a decade of field research in valley weather and distributed sensors",
        "Small fruit growers and valley cooperatives use a key in the gateway to decrypt and display "
        "readings sent from the orchard",
    ],
)
def test_an_and_inside_a_phrase_starts_no_second_statement(sentence):
    assert lines(f"{sentence}.") == [sentence]


def test_a_hyphenated_participle_is_not_taken_for_a_second_verb():
    text = (
        "The orchard Frost library can quickly warn growers by interposing on radios and SMS-mediated alarm "
        "points for sending frost warnings."
    )
    assert lines(text) == ["The orchard Frost library can quickly warn growers"]


def test_a_long_list_becomes_items():
    text = (
        "Our service has three parts: (i) buried soil probes, (ii) a terrain model, and (iii) a nightly "
        "text message."
    )
    (short,) = shorten([text])
    assert short.statements == ["Our service has three parts:"]
    assert short.items == ["buried soil probes", "a terrain model", "a nightly text message"]


@pytest.mark.parametrize(
    "text",
    [
        "Probe history: In theory, the grower could log the drift of each probe, and replace probes "
        "with high drift",
        "Frost rule enforcement: To enforce local frost rules, the usual wind and water machines must be "
        "joined by soil probes",
    ],
)
def test_a_clause_after_a_label_is_no_list(text):
    assert shorten([f"{text}."])[0].items == []


@pytest.mark.parametrize(
    "deed",
    [
        "We failed to reproduce the earlier orchard trial and show",
        "We aim to recruit many more hillside growers and show",
        "We will test the probes in twelve hillside orchards and show",
        "We assume that the soil is dry in every orchard and show",
        "If the night is calm, we test the probes in hillside orchards and show",
        "Among orchards on steep slopes, we examined blossom loss and found",
        "We examined a famous study that tracked hillside growers and found",
    ],
)
def test_a_finding_that_is_not_plainly_asserted_does_not_become_a_fact(deed):
    [line] = lines(f"{deed} that buried probes prevent frost damage in old apple orchards.")
    assert line.startswith(deed.split(" and ")[0])


def test_a_last_condition_is_not_parted_from_the_claims_before_it():
    text = "We show that (1) the probe is safe and (2) the forecast is right if the night is calm and clear"
    assert lines(text) == [text]


def test_numbered_findings_stay_under_their_lead():
    text = "We show that 1) buried probes survive wet winters, and 2) the terrain model finds cold hollows."
    assert lines(text) == [
        "We show that:",
        "buried probes survive wet winters",
        "the terrain model finds cold hollows",
    ]


def test_two_claims_keep_the_comparison_that_they_share():
    text = "We burn three times less heating oil and save five times more blossom than the county service"
    assert shorten([f"{text}."])[0].lines == [text]


def test_two_items_may_differ_in_length():
    lead, first = "Our service for the valley has two separate parts", "buried soil probes with solar cells"
    assert shorten([f"{lead}: {first} and text messages."])[0].items == [first, "text messages"]


def test_a_long_lead_keeps_the_few_words_that_it_leads_up_to():
    lead = (
        "We rank the spring frost risk of small hillside orchards in narrow valleys by one cheap and widely "
        "available source of evidence:"
    )
    assert lines(f"{lead} old survey maps.") == [lead, "old survey maps"]


@pytest.mark.parametrize(
    "text",
    [
        "Frost warnings for small hillside orchards in narrow valleys come from two independent sources: "
        "buried probes, which report soil heat and old maps of cold air",
        "Steel probes beat ordinary weather stations in one key respect: wind does not disturb their "
        "readings",
    ],
)
def test_a_lead_that_counts_things_is_not_left_without_them(text):
    assert lines(f"{text}.") == [text]


def test_a_lead_over_all_the_contributions_stays():
    lead, items = "Our main contributions are the following:", ["we build a terrain model", "we test it"]
    assert lines(f"{lead} (i) {items[0]}; (ii) {items[1]}.") == [lead, *items]


def test_a_clause_after_a_colon_stays_under_its_lead():
    lead, claim = (
        "Growers often believe the following rule",
        "clear spring nights always bring severe ground frost",
    )
    (short,) = shorten([f"{lead}: {claim} to valley orchards."])
    assert (short.statements, short.items) == ([f"{lead}:"], [f"{claim} to valley orchards"])


@pytest.mark.parametrize(
    "text",
    [
        "The cooperative has a single aim for the coming years of the trial: buying machines to ease "
        "pruning, picking and packing",
        "We bury the probes of each orchard at four evenly spaced depths in the soil: 5, 10, 15, and 20 cm",
        "Our choices (1) and (2) imply that the growers of every valley orchard get a warning by midnight",
    ],
)
def test_bare_values_and_references_to_a_list_do_not_become_items(text):
    (short,) = shorten([f"{text}."])
    assert short.items == []


@pytest.mark.parametrize(
    ("text", "items"),
    [
        (
            "Buried probes give earlier warnings than the other sensors: compared to probes, masts need 2 "
            "more hours, and satellites need 5 more hours",
            ["compared to probes, masts need 2 more hours, and satellites need 5 more hours"],
        ),
        (
            "We report the following findings: First, heated probes improve frost warnings, giving 12.5% "
            "and 18.1% fewer false alarms than bare probes",
            [
                "heated probes improve frost warnings, giving 12.5% and 18.1% fewer false alarms than bare "
                "probes"
            ],
        ),
    ],
)
def test_the_commas_of_a_clause_part_no_items(text, items):
    assert shorten([f"{text}."])[0].items == items


def test_alternatives_do_not_become_items():
    text = (
        "A grower can protect the blossom by (a) lighting oil heaters, (b) spraying water, or (c) running "
        "large fans"
    )
    assert lines(text) == [text]


@pytest.mark.parametrize(
    ("sentence", "bullets"),
    [
        (
            "Soil probes measure the ground temperature every five minutes; the terrain model predicts "
            "cold air pockets.",
            [
                "Soil probes measure the ground temperature every five minutes",
                "The terrain model predicts cold air pockets",
            ],
        ),
        (
            "The service collects soil readings from every buried probe and sends nightly frost warnings "
            "to growers.",
            [
                "The service collects soil readings from every buried probe",
                "The service sends nightly frost warnings to growers",
            ],
        ),
        (
            "We present FrostNet, a wireless forecast service that predicts cold air pockets in steep "
            "hillside orchards.",
            [
                "We present FrostNet, a wireless forecast service",
                "FrostNet predicts cold air pockets in steep hillside orchards",
            ],
        ),
        (
            "We compared buried steel probes with cheap plastic probes, finding that steel probes survive "
            "wet winters.",
            [
                "We compared buried steel probes with cheap plastic probes",
                "Steel probes survive wet winters",
            ],
        ),
        (
            "We implement a prototype of FrostNet in twelve orchards and demonstrate that FrostNet reduces "
            "fuel use by 41%.",
            ["We implement a prototype of FrostNet in twelve orchards", "FrostNet reduces fuel use by 41%"],
        ),
    ],
)
def test_two_statements_become_two_bullets(sentence, bullets):
    assert lines(sentence) == bullets


@pytest.mark.parametrize(
    "sentence",
    [
        "The grading line in the shed is composed of a washing drum, followed by a camera and six chutes",
        "The growers' handbook consists of a wall chart, featuring spray dates, yields, and frost tables",
        "Each frost alarm in the valley comprises a heated soil probe, along with a siren on a tall mast",
    ],
)
def test_a_whole_keeps_all_its_parts(sentence):
    assert lines(f"{sentence}.") == [sentence]


@pytest.mark.parametrize("promise", ["namely", "for example", "in particular"])
def test_a_lead_that_awaits_its_colon_is_not_left_alone(promise):
    [line] = lines(
        f"Our service makes good use of a third trait of hillside orchards, {promise}: "
        "the likeness of night temperatures along each row of trees in the lower parts of the valley."
    )
    assert "likeness of night temperatures" in line


def test_a_counted_list_is_not_cut_after_its_first_member():
    sentence = (
        "The alarm consists of two parts, a probe, which measures the air around the lowest buds "
        "of the trees in the coldest row, and a siren that wakes the grower"
    )
    assert lines(f"{sentence}.") == [sentence]


def test_a_count_before_the_verb_begins_no_list():
    claim = "Across five orchards, the heater saves the blossom"
    remark = "which makes it useful for apples, pears, and plums on the colder slopes of the valley"
    assert lines(f"{claim}, {remark}.") == [claim]


def test_a_remark_after_the_parts_still_goes():
    parts = "The frost alarm in each orchard consists of a probe and a siren"
    assert lines(f"{parts}, which makes it cheap to install on small farms.") == [parts]


@pytest.mark.parametrize("start", ["k-mer counts", "mRNA levels", "n stays"])
def test_symbols_keep_their_case(start):
    assert lines(f"However, {start} low.") == [f"{start} low"]


def test_a_name_in_lower_case_keeps_it():
    assert lines("Thus, frostplot draws maps.", lower_case={"frostplot"}) == ["frostplot draws maps"]


def test_other_languages_lose_only_citations():
    assert lines("Also frieren die Blüten [4].", english=False) == ["Also frieren die Blüten"]


PIECES = (
    "However,|we show that|the probe|is not|measures|cold air|, which|and|but|such as|12%|3.5|[4]|[0, 1]"
    '|(|)|[|]|(see Fig. 2)|(Ash, 2019)|(i)|(ii)|:|;|,|.|—|"|x = 2|because|to save fuel|α|\\input{x}|\t|日本'
)


@given(
    st.lists(st.lists(st.sampled_from(PIECES.split("|")), min_size=1, max_size=30), min_size=1, max_size=4)
)
def test_every_bullet_is_a_deletion(drawn):
    texts = [text for pieces in drawn if (text := " ".join(pieces)).strip()]
    for text, short in zip(texts, shorten(texts), strict=True):
        assert short.statements
        assert all(line.strip() and is_deletion(line, text) for line in short.lines)


@pytest.mark.parametrize("amount", ["19 percent", "19 per cent", "19 million litres"])
def test_an_amount_in_words_or_in_money_is_not_cut(amount):
    text = (
        f"Fuel saved by the apple growers repays most of this cost, and fuel saved by others repays {amount}."
    )
    assert amount in " ".join(lines(text))


def test_an_ending_may_go_after_a_relative_clause():
    kept = "County forecasts give no warning of the late frosts that hillside growers dread"
    assert lines(f"{kept}, because most weather stations stand on the valley floor.") == [kept]


def test_a_verb_in_a_relative_clause_keeps_its_object():
    text = "We propose a heater for large hillside orchards that avoids, instead of repairing, damage."
    assert lines(text)[0].endswith("damage")


def test_two_long_items_that_start_alike_make_a_list():
    first = "how to keep a buried probe dry through the whole of a wet and windy winter"
    second = "how to wake the grower in time"
    assert lines(f"The design answers two questions: {first}, and {second}.") == [
        "The design answers two questions:",
        first,
        second,
    ]


def test_a_cut_of_examples_does_not_take_the_objection_after_them():
    objection = "running them through the night is both costly and loud"
    uses = "Wind machines have numerous uses in hillside orchards, including saving blossom"
    text = f"{uses} and drying the ripe cherries, but {objection}."
    assert lines(text)[-1].lower().endswith(objection)
