import json
import signal
import sys

import pytest
from neural_builders import contents, corpus, scores_of, small_plan, train
from support import EXAMPLE_PDF, EXAMPLE_SLIDES, jsonl, records, run

from scislides.models.folder import load_model
from scislides.score import load_scorer


def flags(plan):
    return ["--arch", plan.arch, "--device", "cpu", *(f"--set={k}={v}" for k, v in plan.changes.items())]


@pytest.fixture(scope="module")
def one_pair():
    return run("ss-label", "--slides", EXAMPLE_SLIDES, stdin=run("ss-parse", EXAMPLE_PDF).stdout).stdout


@pytest.mark.parametrize("arch", ["coverage", "summarunner", "scibertsum"])
def test_one_paper_and_its_slides_make_a_model(arch, one_pair, encoder, tmp_path):
    options = {"coverage": [], "summarunner": ["--arch", arch, "--epochs", 2]}
    options["scibertsum"] = ["--arch", arch, "--epochs", 2, "--encoder", encoder.name]
    done = run("ss-train", *options[arch], "-o", tmp_path / "m", stdin=one_pair, cwd=encoder.parent)
    assert (done.returncode, done.stdout) == (0, b""), done.stderr
    assert len(done.stderr.splitlines()) <= 1
    assert {path.suffix for path in (tmp_path / "m").iterdir()} <= {".json", ".jsonl", ".safetensors"}
    scored = load_scorer(tmp_path / "m").score_papers(records(one_pair))
    assert scored[0]["stages"]["score"]["options"]["arch"] == arch
    assert len(set(scores_of(scored)[0])) > 1


def test_sigterm_saves_a_checkpoint_that_resumes_exactly(tmp_path):
    papers, plan = corpus(10), small_plan("summarunner")
    program = """if True:
        import os, signal
        from torch.optim.optimizer import register_optimizer_step_pre_hook
        register_optimizer_step_pre_hook(lambda *_: os.kill(os.getpid(), signal.SIGTERM))
        from scislides.cli.train import main
        main()"""
    done = run(sys.executable, "-c", program, *flags(plan), "-o", tmp_path / "m", stdin=jsonl(*papers))
    assert done.returncode == -signal.SIGTERM
    assert b"stopped after step 1: run the same command with --resume" in done.stderr
    assert (tmp_path / "m.partial" / "checkpoint.safetensors").exists()
    assert not (tmp_path / "m").exists()
    train(plan, papers, tmp_path / "m", resume=True)
    train(plan, papers, tmp_path / "whole")
    assert contents(tmp_path / "m") == contents(tmp_path / "whole")


def test_two_gloo_processes_train_the_model_that_one_does(tmp_path):
    papers = corpus(11)  # five batches, so one process has none in each epoch's last step
    (tmp_path / "in.jsonl").write_bytes(jsonl(*papers))
    launcher = ("torchrun", "--standalone", "--local-addr=127.0.0.1", "--nproc-per-node=2", "--no-python")
    plan = small_plan("summarunner")
    done = run(*launcher, "ss-train", *flags(plan), "-o", "two", "in.jsonl", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    one, two = (
        train(small_plan("summarunner", accumulate=2), papers, tmp_path / "one"),
        load_model(tmp_path / "two"),
    )
    for name, weights in one.tensors.items():
        assert two.tensors[name] == pytest.approx(weights, abs=1e-5), name
    lines = [records((tmp_path / name / "metrics.jsonl").read_bytes()) for name in ("one", "two")]
    assert lines[1] == [pytest.approx(line, rel=1e-5) for line in lines[0]]


def test_the_default_model_trains_without_torch(tmp_path):
    program = "import sys; sys.modules['torch'] = None; from scislides.cli.train import main; main()"
    done = run(
        sys.executable, "-c", program, "--init", "default", "-o", tmp_path / "m", stdin=jsonl(*corpus(2))
    )
    assert done.returncode == 0, done.stderr
    assert json.loads((tmp_path / "m" / "config.json").read_text())["arch"] == "coverage"


@pytest.mark.parametrize(
    ("options", "variables", "message"),
    [
        (["--epochs", "3"], {}, "--epochs does not apply to coverage"),
        (["--arch", "summarunner", "--encoder", "x"], {}, "use --arch scibertsum"),
        (["--arch", "scibertsum", "--init", "default"], {}, "drop --arch"),
        (["--arch", "summarunner", "--set", "window"], {}, "NAME=VALUE"),
        (["--arch", "summarunner"], {"WORLD_SIZE": "2"}, "cannot share stdin"),
    ],
)
def test_options_that_cannot_apply_are_usage_errors(options, variables, message, tmp_path):
    done = run("ss-train", *options, "-o", tmp_path / "m", stdin=jsonl(*corpus(1)), **variables)
    assert done.returncode == 2
    assert message in done.stderr.decode()
    assert not list(tmp_path.iterdir())
