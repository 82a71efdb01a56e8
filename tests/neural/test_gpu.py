"""What a GPU must do as the CPU does. Each test skips on a machine without that kind of GPU."""

import json

import pytest
import torch
from neural_builders import (
    ARCHS,
    corpus,
    during_batch,
    interrupt,
    labelled_paper,
    scores_of,
    small_plan,
    train,
)
from support import FIXTURES, make_paper

from scislides.errors import PaperError, ScislidesError
from scislides.models.neural.device import run_halving
from scislides.score import load_scorer

MODELS = FIXTURES / "models"
GPUS = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
VARIANTS = [
    *((arch, {}) for arch in ARCHS),
    ("summarunner", {"document": "attention"}),
    ("scibertsum", {"sparse": False}),
    ("scibertsum", {"fine_tune": True}),
]

needs_cuda = pytest.mark.skipif(not GPUS["cuda"], reason="no cuda device")


@pytest.fixture(params=GPUS)
def gpu(request):
    if not GPUS[request.param]:
        pytest.skip(f"no {request.param} device")
    return request.param


def scores_on(device, model, papers):
    return scores_of(load_scorer(model, device=device).score_papers(papers))


def close_to(rows, tolerance):
    return [pytest.approx(row, abs=tolerance) for row in rows]


@pytest.mark.parametrize("kind", GPUS)
def test_an_absent_gpu_is_a_clear_error(kind):
    if GPUS[kind]:
        pytest.skip(f"this machine has {kind}")
    with pytest.raises(ScislidesError, match=f"cannot use --device {kind}.*--device cpu"):
        load_scorer("summarunner", device=kind)


@pytest.mark.parametrize(("arch", "changes"), VARIANTS)
def test_a_gpu_trains_and_gives_the_cpus_scores(gpu, arch, changes, encoder, tmp_path):
    train(small_plan(arch, encoder, **changes), corpus(10), tmp_path / "m", device=gpu)
    papers = [*corpus(3), make_paper("one tree"), labelled_paper(9, 700)]
    assert scores_on(gpu, tmp_path / "m", papers) == close_to(scores_on("cpu", tmp_path / "m", papers), 1e-5)


@pytest.mark.parametrize("arch", ARCHS)
def test_a_stored_model_gives_its_recorded_scores(gpu, arch):
    paper = json.loads((MODELS / "paper.json").read_text())
    expected = json.loads((MODELS / arch / "scores.json").read_text())
    assert scores_on(gpu, MODELS / arch, [paper]) == close_to([expected], 1e-4)


@pytest.mark.parametrize(("arch", "changes"), VARIANTS)
def test_a_run_that_a_gpu_began_resumes_there_or_on_the_cpu(gpu, arch, changes, encoder, tmp_path):
    # Without random draws, which differ between devices, all three runs learn the same.
    settled = {"dropout": 0} | ({"global_share": 0} if arch == "scibertsum" else {})
    papers, plan = corpus(10), small_plan(arch, encoder, **settled, **changes)
    train(plan, papers, tmp_path / "whole", device=gpu)
    expected = scores_on("cpu", tmp_path / "whole", papers)
    for device, tolerance in ((gpu, 1e-4), ("cpu", 1e-2)):
        with during_batch(7, interrupt), pytest.raises(KeyboardInterrupt):
            train(plan, papers, tmp_path / device, device=gpu)
        train(plan, papers, tmp_path / device, device=device, resume=True)
        assert scores_on("cpu", tmp_path / device, papers) == close_to(expected, tolerance)


@needs_cuda
@pytest.mark.parametrize("fine_tune", [False, True])
def test_cuda_trains_and_scores_in_bf16(fine_tune, encoder, tmp_path, monkeypatch):
    monkeypatch.setenv("SCISLIDES_BF16", "1")
    train(small_plan("scibertsum", encoder, fine_tune=fine_tune), corpus(10), tmp_path / "m", device="cuda")
    rounded = scores_on("cuda", tmp_path / "m", corpus(3))
    monkeypatch.setenv("SCISLIDES_BF16", "0")
    exact = scores_on("cuda", tmp_path / "m", corpus(3))
    assert rounded != exact
    assert rounded == close_to(exact, 0.01)


@needs_cuda
def test_running_out_of_cuda_memory_halves_the_batch():
    too_much = 2 * torch.cuda.get_device_properties(0).total_memory
    sizes = []

    def double(batch):
        sizes.append(len(batch))
        torch.empty(too_much if len(batch) > 2 else 1, dtype=torch.uint8, device="cuda")
        return [2 * item for item in batch]

    assert run_halving(double, range(5)) == [0, 2, 4, 6, 8]
    assert sizes == [5, 2, 2, 1]
    with pytest.raises(PaperError, match="does not fit in memory"):
        run_halving(lambda _: torch.empty(too_much, dtype=torch.uint8, device="cuda"), range(2))
