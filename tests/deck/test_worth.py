"""Which of two sentences makes the better bullet, and the weights that decide it."""

import json
import subprocess
import sys
from importlib.resources import files

import pytest
from deck_builders import figure, first_in, orchard_paper, selected
from support import ROOT

from scislides.deck.exhibit_signs import ExhibitSigns
from scislides.deck.exhibits import placed_exhibits
from scislides.deck.grades import WEIGHTS
from scislides.deck.points import make_points
from scislides.deck.reading import Reading
from scislides.deck.signs import bullet_signs, sentence_signs
from scislides.deck.wordings import _WORDINGS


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
        "Their approach gives the frost forecast from soil probes.",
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


def test_every_sign_has_a_weight_and_every_weight_a_sign():
    paper = orchard_paper(figures=[figure()])
    index = first_in(paper, "Soil probes")
    paper["sentences"][index]["text"] = "Soil probes cover every terrace (Fig. 1)."
    reading = Reading(paper)
    (exhibit,) = exhibits = placed_exhibits(reading)
    signs = ExhibitSigns(reading, exhibits)
    points = make_points(reading, [0, index], show_all=True)
    names = {
        "sentence": set(sentence_signs(reading, index)),
        "bullet": set(_WORDINGS).union(*(bullet_signs(reading, p.sentence, p.short) for p in points)),
        "figure": set(signs.of_figure(exhibit)),
        "pairing": set(signs.of_pairing(exhibit, index)),
    }
    weights = json.loads(files("scislides.deck").joinpath(WEIGHTS).read_bytes())
    assert {kind: set(table) for kind, table in weights.items()} == names


def test_weights_are_not_fitted_to_a_part_of_the_graded_papers(tmp_path):
    records = tmp_path / "selected.jsonl"
    records.write_text(json.dumps(orchard_paper()) + "\n")
    done = subprocess.run(
        [sys.executable, ROOT / "tools/fit_grades.py", records], capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "of the graded papers" in done.stderr
