import json
import shutil
import sys

import pytest
import torch
from neural_builders import ARCHS, corpus, scores_of, small_plan, train, write_encoder
from support import FIXTURES, jsonl, make_paper, records, run

from scislides.errors import PaperError, ScislidesError
from scislides.models.folder import find_model, load_model
from scislides.models.neural.device import run_halving
from scislides.score import load_scorer
from scislides.select import select

MODELS = FIXTURES / "models"


@pytest.mark.parametrize("arch", ["coverage", *ARCHS])
def test_a_format_1_folder_opens_and_gives_the_scores_that_it_always_did(arch):
    """Users keep such folders. If this fails, mend the code; do not make the fixture again."""
    paper = json.loads((MODELS / "paper.json").read_text())
    expected = json.loads((MODELS / arch / "scores.json").read_text())
    assert json.loads((MODELS / arch / "config.json").read_text())["format"] == 1
    scored = load_scorer(MODELS / arch, device="cpu").score_papers([paper])
    assert scores_of(scored)[0] == pytest.approx(expected, abs=1e-4)
    assert max(expected) - min(expected) > 0.01


@pytest.mark.parametrize("arch", ARCHS)
def test_shipped_models_are_small_and_trained_on_the_corpus(arch):
    folder = find_model(arch)
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 15_000_000
    stored = load_model(folder)
    assert (stored.arch, stored.config["papers"] + stored.config["validation_papers"]) == (arch, 136)


def test_neural_scores_come_with_terms_so_that_either_objective_works():
    papers = [*corpus(1), make_paper()]
    scored, empty = load_scorer("summarunner").score_papers(papers)
    assert scored["terms"] == load_scorer("default").score_papers(papers)[0]["terms"]
    assert empty["sentences"] == []
    for objective in ("knapsack", "coverage"):
        chosen = select(scored, objective=objective, ratio=0.5, story=False)
        assert any(sentence["selected"] for sentence in chosen["sentences"])


def test_the_encoder_may_move_but_not_change(encoder, tmp_path):
    first = shutil.copytree(encoder, tmp_path / "first")
    train(small_plan("scibertsum", first), corpus(2), tmp_path / "m")
    expected = load_scorer(tmp_path / "m").score_papers(corpus(2))
    moved = first.rename(tmp_path / "moved")
    with pytest.raises(ScislidesError, match=r"cannot load the encoder .*first.*--encoder"):
        load_scorer(tmp_path / "m")
    assert load_scorer(tmp_path / "m", encoder=moved).score_papers(corpus(2)) == expected
    with pytest.raises(ScislidesError, match="not the encoder that this model was trained with"):
        load_scorer(tmp_path / "m", encoder=write_encoder(tmp_path / "other", seed=1))


@pytest.mark.parametrize("missing", ["tokenizer*", "model.safetensors", "config.json"])
def test_an_incomplete_encoder_folder_is_refused(missing, encoder, tmp_path):
    copy = shutil.copytree(encoder, tmp_path / "copy", ignore=shutil.ignore_patterns(missing))
    with pytest.raises(ScislidesError, match="cannot load the encoder"):
        train(small_plan("scibertsum", copy), corpus(1), tmp_path / "m")


def test_a_prefetched_encoder_is_found_by_name_with_no_network(encoder, tmp_path):
    train(small_plan("scibertsum", encoder), corpus(2), tmp_path / "m")
    cached = tmp_path / "hub" / "models--lab--tiny"
    shutil.copytree(encoder, cached / "snapshots" / ("0" * 40))
    (cached / "refs").mkdir()
    (cached / "refs" / "main").write_text("0" * 40)
    program = """if True:
        import os, sys
        sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(9))
        from scislides.cli.score import main
        main()"""
    options = ("--model", tmp_path / "m", "--encoder", "lab/tiny")
    done = run(
        sys.executable, "-c", program, *options, stdin=jsonl(*corpus(2)), HF_HUB_CACHE=str(cached.parent)
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert records(done.stdout) == load_scorer(tmp_path / "m").score_papers(corpus(2))


def test_a_missing_extra_is_named():
    program = "import sys; sys.modules['torch'] = None; from scislides.cli.score import main; main()"
    done = run(sys.executable, "-c", program, "--model", "summarunner")
    assert done.returncode == 1
    assert b"scislides[neural]" in done.stderr


@pytest.mark.parametrize("damage", [{"network": None}, {"network": {"hidden_size": 3}}, {"arch": "future"}])
def test_a_damaged_config_is_a_clear_error(damage, tmp_path):
    config = shutil.copytree(MODELS / "summarunner", tmp_path / "m") / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | damage))
    with pytest.raises(ScislidesError, match=r"damaged|do not fit|upgrade"):
        load_scorer(tmp_path / "m")


def test_running_out_of_memory_halves_the_batch():
    sizes = []

    def double(batch):
        sizes.append(len(batch))
        torch.empty(2**60 if len(batch) > 2 else 1, dtype=torch.uint8)
        return [2 * item for item in batch]

    assert run_halving(double, range(9)) == list(range(0, 18, 2))
    assert sizes == [9, 4, 2, 2, 2, 2, 1]
    with pytest.raises(PaperError, match="does not fit in memory"):
        run_halving(lambda _: torch.empty(2**60, dtype=torch.uint8), range(2))
    with pytest.raises(RuntimeError, match="negative"):
        run_halving(lambda _: torch.empty(-1), range(2))
