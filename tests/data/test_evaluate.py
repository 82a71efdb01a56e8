import json
import random
import statistics

import pytest
from rouge_score.rouge_scorer import RougeScorer
from support import jsonl, make_paper, run

from scislides.errors import PaperError, ScislidesError
from scislides.evaluate import METRICS, Evaluation, evaluate, format_report

REFERENCE = [{"title": "Leaking pipes", "lines": ["Sensors listen at night", "A naïve test finds leaks"]}]


def selected(*chosen, **fields):
    sentences = [{"text": text, "selected": True} for text in chosen]
    return make_paper(*sentences, "Sensors were left out.", **{"reference": REFERENCE, **fields})


def test_every_score_is_rouge_scores_own():
    chosen = ["The naïve tests found a leak.", "At night the sensor listens to pipes."]
    target = "Leaking pipes\nSensors listen at night\nA naïve test finds leaks"
    expected = RougeScorer(list(METRICS), use_stemmer=True).score(target, "\n".join(chosen))
    assert expected["rougeL"] != expected["rougeLsum"]
    for metric, scores in Evaluation().add(selected(*chosen)).items():
        precision, recall, f = (100 * value for value in expected[metric])
        assert scores == pytest.approx({"recall": recall, "precision": precision, "f": f})


def test_the_interval_is_seeded_ignores_order_and_has_the_textbook_width():
    words = ["pipes", "sensors", "listen", "night", "test", "finds"]
    papers = [selected(" ".join(words[: random.Random(n).randint(1, 6)])) for n in range(100)]
    report = evaluate(papers, metrics=["rouge1"])
    assert report == evaluate(papers[::-1], metrics=["rouge1"])
    assert report["scores"] != evaluate(papers, metrics=["rouge1"], seed=1)["scores"]
    recalls = [Evaluation(["rouge1"]).add(paper)["rouge1"]["recall"] for paper in papers]
    estimate = report["scores"]["rouge1"]["recall"]
    assert estimate["mean"] == pytest.approx(statistics.mean(recalls), abs=0.01)
    assert estimate["high"] - estimate["low"] == pytest.approx(
        2 * 1.96 * statistics.stdev(recalls) / 10, rel=0.1
    )


@pytest.mark.parametrize(
    ("options", "budget"),
    [
        ([{"ratio": 0.2, "unit": "words"}], "20%-of-words"),
        ([{"ratio": 0.2, "unit": "sentences"}], "20%-of-sentences"),
        ([{"minutes": 15.0}, {"words": 300}], "15-minutes+300-words"),
        ([None], "unstated"),
    ],
)
def test_the_signature_names_the_budget_and_its_unit(options, budget):
    papers = [selected("Pipes leak.", stages={"select": {"options": each}}) for each in options]
    assert f"|budget:{budget}|" in evaluate(papers)["signature"]


def test_the_table():
    lines = format_report(evaluate([selected("Leaking pipes hiss loudly.")], metrics=["rouge1"])).split("\n")
    assert lines[1] == "ROUGE-1     16.67 (16.67-16.67)     50.00 (50.00-50.00)     25.00 (25.00-25.00)"
    assert lines[3] == "Selected: 50.0% of words, 50.0% of sentences"


def test_what_is_missing_is_named():
    with pytest.raises(PaperError, match="ss-select"):
        evaluate([selected()])
    with pytest.raises(PaperError, match="ss-label --slides"):
        evaluate([selected("Pipes leak.", reference=None)])
    with pytest.raises(ScislidesError, match="no papers"):
        evaluate([])


def test_command_reports_on_the_usable_papers_and_fails():
    good = selected("Pipes leak.")
    result = run("ss-eval", "--json", "--metric", "rouge2", stdin=jsonl(good, selected("A.", reference=[])))
    assert result.returncode == 1
    assert json.loads(result.stdout) == evaluate([good], metrics=["rouge2"])
