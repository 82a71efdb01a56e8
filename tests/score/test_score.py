import copy
import sys

import pytest
from support import jsonl, make_paper, run

from scislides.errors import PaperError, ScislidesError
from scislides.models.folder import find_model, load_model
from scislides.score import Scorer, load_scorer, score

LIGHT = ("default", "textrank", "lead")


def used_paper():
    texts = ["We sort moss by its colour.", "Green moss sorts faster than brown moss.", "It rained."]
    return make_paper(
        *({"text": text, "label": 1, "score": 9, "selected": True, "keep": False, "x": 1} for text in texts),
        reference=[{"title": "Moss", "lines": ["Green moss"]}],
        terms={"stale": [1.0]},
        stages={"label": {"version": "0"}, "select": {"version": "0"}},
    )


@pytest.mark.parametrize("model", LIGHT)
def test_scoring_again_clears_what_came_of_the_old_scores_and_keeps_the_rest(model):
    paper = used_paper()
    scored = score(paper, model)
    assert paper == used_paper()
    assert "stale" not in scored.get("terms", {})
    assert list(scored["stages"]) == ["label", "score"]
    assert scored["reference"] == paper["reference"]
    for sentence in scored["sentences"]:
        assert sentence.keys() == {"text", "label", "score", "keep", "x"}
        assert sentence["score"] != 9
    assert score(copy.deepcopy(scored), model) == scored


def test_a_model_never_sees_the_answers():
    seen = []
    Scorer(lambda papers: seen.extend(papers) or [([0, 0, 0], None)], {}).score_papers([used_paper()])
    assert not {"reference", "terms"} & seen[0].keys()
    assert all(sentence.keys() == {"text", "keep", "x"} for sentence in seen[0]["sentences"])


def test_a_score_that_is_not_a_number_fails_its_paper():
    with pytest.raises(PaperError, match="not a number"):
        Scorer(lambda _: [([float("nan")], None)], {}).score_papers([make_paper("One.")])


def test_the_record_names_the_model_by_its_hash():
    assert score(used_paper())["stages"]["score"]["model"] == load_model(find_model("default")).sha256


@pytest.mark.parametrize("model", LIGHT)
def test_light_models_need_no_torch_and_refuse_a_gpu(model):
    program = "import sys; sys.modules['torch'] = None; from scislides.cli.score import main; main()"
    assert run(sys.executable, "-c", program, "--model", model, stdin=jsonl(used_paper())).returncode == 0
    with pytest.raises(ScislidesError, match="CPU alone"):
        load_scorer(model, device="cuda")
