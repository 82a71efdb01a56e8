"""The shipped weights fit the code that reads them, and the tools make such weights."""

import json
import subprocess
import sys
from importlib import import_module
from importlib.resources import files

import numpy as np
import pytest
from deck_builders import figure, first_in, orchard_paper
from hypothesis import example, given
from hypothesis import strategies as st
from support import ROOT

from scislides.deck.exhibit_signs import ExhibitSigns
from scislides.deck.exhibits import placed_exhibits
from scislides.deck.grader import KINDS, Grader, grade_text, shipped_grader
from scislides.deck.grades import WEIGHTS
from scislides.deck.idea import idea_signs
from scislides.deck.points import make_points
from scislides.deck.reading import Reading
from scislides.deck.signs import bullet_signs, sentence_signs, summary_signs

READING = Reading(orchard_paper())


@pytest.fixture
def tool(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    return import_module


def test_every_sign_has_a_weight_and_every_weight_a_sign():
    paper = orchard_paper(figures=[figure()])
    index = first_in(paper, "Soil probes")
    paper["sentences"][index]["text"] = "Soil probes cover every terrace (Fig. 1)."
    reading = Reading(paper)
    (exhibit,) = exhibits = placed_exhibits(reading)
    signs = ExhibitSigns(reading, exhibits)
    points = make_points(reading, [0, index], show_all=True)
    weighed = json.loads(files("scislides.deck").joinpath(WEIGHTS).read_bytes())
    weighed |= {kind: network.sign_names for kind, network in shipped_grader().networks.items()}
    assert {kind: set(names) for kind, names in weighed.items()} == {
        "sentence": set(sentence_signs(reading, index)),
        "bullet": set().union(*(bullet_signs(reading, p.sentence, p.short) for p in points)),
        "takeaway": set(summary_signs(reading, index)),
        "idea": set(idea_signs(reading, index)),
        "figure": set(signs.of_figure(exhibit)),
        "pairing": set(signs.of_pairing(exhibit, index)),
    }


@given(st.text())
@example("")
@example("İ ǅ ² ٣ _ 中文 \u0301")
@example("frost " * 5000)
def test_any_text_gets_a_grade_near_the_scale(text):
    assert -3 < grade_text("sentence", READING, text, sentence_signs(READING, 0)) < 6


def test_a_trained_network_reads_words_in_their_order_and_survives_storage(tool):
    trainer, vocabulary = tool("train_grader"), shipped_grader().vocabulary
    lessons = [
        trainer.Example(vocabulary.inputs(READING, text), {"early": early}, grade + early)
        for text, grade in [("cold air follows rain", 1), ("rain follows cold air", 3), ("frost", 0)]
        for early in (0, 1)
    ]
    trained = Grader(
        vocabulary, dict.fromkeys(KINDS, trainer.train(lessons * 400, trainer.COURSES["bullet"]))
    )
    network = Grader.from_tensors(trained.tensors()).networks["bullet"]
    predicted = [network.predict(lesson.words, lesson.signs) for lesson in lessons]
    assert predicted == pytest.approx([lesson.grade for lesson in lessons], abs=0.3)


def test_words_that_keep_the_same_company_get_like_vectors(tool):
    texts = [f"Growers pick ripe {fruit} in autumn." for fruit in ("plums", "pears")]
    learned = tool("word_vectors").learn_vocabulary([[*texts, "Frost kills buds."]] * 20 + [["Quinces rot."]])
    plums, pears, frost = (
        learned.vectors[learned.rows[w]].astype(float) for w in ("plums", "pears", "frost")
    )
    assert np.linalg.norm(plums - pears) < np.linalg.norm(plums - frost) / 2
    assert "quinces" not in learned.rows


@pytest.mark.parametrize("script", ["fit_grades.py", "train_grader.py"])
def test_weights_are_not_fitted_to_a_part_of_the_graded_papers(tmp_path, script):
    records = tmp_path / "selected.jsonl"
    records.write_text(json.dumps(orchard_paper()) + "\n")
    done = subprocess.run([sys.executable, ROOT / "tools" / script, records], capture_output=True, text=True)
    assert done.returncode == 1
    assert "of the graded papers" in done.stderr
