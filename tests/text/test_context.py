"""Sentences that would pass for the authors' findings if their paragraph were left out."""

import pytest
from support import make_paper

from scislides.text.context import misleads_alone


def misleading(*texts, heading="Results", apart=False):
    sentences = [
        {
            "text": text.removeprefix("- "),
            "section": 0,
            "paragraph": at * apart,
            "flags": ["item"] * (text[0] == "-"),
        }
        for at, text in enumerate(texts)
    ]
    paper = make_paper(*sentences, sections=[{"title": heading, "level": 1}])
    return [index for index in range(len(texts)) if misleads_alone(paper, index)]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["It is tempting to conclude that bees do not matter.", "Bees fly in the cold."], [0]),
        (["One might argue that buds harden.", "Heaters would then be idle.", "Yet buds died."], [0, 1]),
        (["One might think that smoke helps, but it only hides the sun."], []),
        (
            ["A fan stirs the air.", "Fans are loud.", "We abandoned this approach.", "Probes are quiet."],
            [0, 1],
        ),
        (["A natural concern is that warm orchards joined first.", "Dates were drawn by lot."], [0]),
        (["Ignoring bees, one would conclude that heat is enough.", "Pollination matters."], [0]),
        (["A major concern is that heaters waste fuel.", "Probes could help."], []),
        (["Hypothesis 1.", "As predicted, heated buds lived longer."], [0]),
        (
            [
                "Against conventional wisdom, we find smoke harmful.",
                "Smoke killed buds.",
                "However, few died.",
            ],
            [],
        ),
        (["Smoke is widely thought to help.", "Smoke warms the buds.", "However, our buds died."], [1]),
        (["Smoke is widely thought to help.", "We burned straw.", "However, our buds died."], []),
        (["Assumption 1 (Calm nights).", "No wind blows at night.", "Cold air pools."], [0, 1, 2]),
        (["Hypothesis 2: Heated buds live longer."], []),
        (["Assumption 1 holds in every orchard.", "Cold air pools."], []),
        (["Each reading has a date.", "We discarded it if the probe was wet."], []),
        (["We disabled the fans for a quiet night.", "Half of the buds lived."], []),
        (["Our fan saves buds.", "We tried smoke too.", "We abandoned this approach."], []),
        (["Fans save buds.", "Smoke is cheap, but we rejected this approach."], []),
        (["Ash et al. [3] saved 5% of the buds.", "Yield increased by 20%."], []),
        (["Ash et al. [3] heated plum trees.", "In the present trial, yield increased by 20%."], []),
        (["Ash et al. [3] heated plum trees.", "FrostNet increased the yield by 20%."], []),
        (["We would like to stress two findings:", "- No bud dies.", "- No fuel burns."], []),
        (["We tested two hypotheses and obtained these results:", "- No bud dies."], []),
        (["We hypothesised that:", "- No bud dies."], [1]),
        (["We disabled the heaters and repeated the trial.", "Half of the buds died."], [1]),
        (["We disabled the heaters and repeated the trial.", "Without them, half of the buds died."], []),
        (["Ash and Birch (2014) heated plum trees.", "Yield increased by 20%."], [1]),
        (["In Kent, Ash et al. [3] built a siren.", "The system wakes every grower."], [1]),
        (["Ash et al. [3] heated plum trees.", "They raised the yield by 20%."], []),
        (["Ash et al. [3] heated plum trees.", "Our yield increased by 20%."], []),
        (["Ash et al. [3] built the heater that we use.", "Yield increased by 20%."], []),
        (
            ["An ideal heater would meet two goals:", "- No bud dies.", "- No fuel burns.", "Ours is close."],
            [1, 2],
        ),
        (["Our heater meets two goals:", "- No bud dies.", "- No fuel burns."], []),
    ],
)
def test_which_sentences_need_their_paragraph(texts, expected):
    assert misleading(*texts) == expected


def test_a_new_paragraph_ends_the_context():
    assert misleading("Ash and Birch (2014) heated plum trees.", "Yield increased by 20%.", apart=True) == []


@pytest.mark.parametrize(("heading", "expected"), [("A Strawman", [0]), ("Alternative Fuels", [])])
def test_a_section_on_discarded_designs(heading, expected):
    assert misleading("A fan stirs the air.", heading=heading) == expected
