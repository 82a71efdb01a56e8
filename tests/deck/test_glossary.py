"""Abbreviations are spelled out once, in the paper's words."""

import pytest
from deck_builders import first_in, orchard_paper, slide_of

from scislides.deck.build import build_deck
from scislides.deck.glossary import add_glossaries, meanings_in


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("We fit a terrain heat model (THM).", {"THM": "terrain heat model"}),
        ("It tracks the time of frost (ToF; Lee, 2020).", {"ToF": "time of frost"}),
        ("We bury soil probes (SPs) in rows.", {"SP": "soil probes"}),
        ("They form a probe-to-probe (P2P) network.", {"P2P": "probe-to-probe"}),
        ("We call it slope based cold air mapping (SCAM).", {"SCAM": "slope based cold air mapping"}),
        ("Frost harms the micronutrients (MNT).", {"MNT": "micronutrients"}),
        ("Cold air fills the north slope rim (NSr).", {"NSr": "north slope rim"}),
        ("We compare “frost-free” (FF) nights.", {"FF": "frost-free"}),
        ("Two growers (AB) checked the trees.", {}),
        ("The trees lie on a slope (Fig. 2).", {}),
        ("Soil heat (SH) matters, unlike stored honey (SH).", {"SH": "Soil heat"}),
    ],
)
def test_meanings(text, meanings):
    assert meanings_in([text]) == meanings


def glossaries(*texts, title="Frost", source="A terrain heat model (THM) reads the soil probes (SPs)."):
    slides = [{"title": "Design", "bullets": [{"text": text}]} for text in texts]
    add_glossaries(slides, title, [source])
    return [slide.get("glossary") for slide in slides]


def test_an_abbreviation_is_spelled_out_where_it_is_first_used():
    assert glossaries("Frost kills", "The THM needs SPs", "The THM is fast") == [
        None,
        "THM: terrain heat model; SP: soil probes",
        None,
    ]


def test_what_the_talk_has_defined_is_not_spelled_out_again():
    assert glossaries("We fit a terrain heat model (THM)", "The THM is fast") == [None, None]
    assert glossaries("The THM is fast", title="A Terrain Heat Model (THM)") == [None]


def test_what_does_not_fit_on_the_line_waits_for_its_next_use():
    first, second = (
        "extraordinarily complicated meteorological reconstructions",
        "uninterrupted " * 3 + "probes",
    )
    assert glossaries("ECMR and UUUP", "UUUP", source=f"We use {first} (ECMR) and {second} (UUUP).") == [
        f"ECMR: {first}",
        f"UUUP: {second}",
    ]


def test_a_deck_takes_a_meaning_from_a_sentence_that_it_does_not_show_but_not_from_a_banned_one():
    paper = orchard_paper()
    use, definition = first_in(paper, "Results"), first_in(paper, "Terrain model")
    paper["sentences"][use] |= {"text": "The THM halves the frost damage in orchards.", "keep": True}
    paper["sentences"][definition]["text"] = "Section 3 describes our terrain heat model (THM)."
    assert slide_of(build_deck(paper, slides=10), use)["glossary"] == "THM: terrain heat model"
    paper["sentences"][definition]["keep"] = False
    assert "glossary" not in slide_of(build_deck(paper, slides=10), use)
