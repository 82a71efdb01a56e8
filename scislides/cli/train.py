"""The ss-train command."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scislides.cli.common import command, input_files

if TYPE_CHECKING:
    from scislides.batch.run import Run
    from scislides.models.folder import StoredModel
    from scislides.paper import Paper
    from scislides.train.draft import Draft
    from scislides.train.neural import Plan

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NEURAL = ("summarunner", "scibertsum")
_ARCHS_OF_OPTION = {
    **dict.fromkeys(("recipe", "epochs", "set", "validation", "device"), _NEURAL),
    **{"encoder": ("scibertsum",), "embeddings": ("summarunner",)},
}


@command("ss-train")
@input_files
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    required=True,
    metavar="DIR",
    help="The model folder. It appears whole or not at all; a model that is there is replaced.",
)
@click.option(
    "--arch",
    type=click.Choice(["coverage", *_NEURAL]),
    help="The kind of model: that of --init, else coverage, which needs no torch.",
)
@click.option(
    "--init", metavar="NAME|DIR", help="Fine-tune default, summarunner, scibertsum or a model folder."
)
@click.option(
    "--recipe",
    type=click.Choice(["default", "paper", "bertsum"]),
    help="A neural model's settings: ours, its paper's, or those of SciBERTSUM's BERTSUM baseline.",
)
@click.option(
    "--epochs", type=click.IntRange(min=1), metavar="N", help="Pass over the papers at most N times."
)
@click.option(
    "--set",
    multiple=True,
    metavar="NAME=VALUE",
    help="Change one setting of the recipe, such as window=40 or reward=true. Can be repeated.",
)
@click.option("--encoder", metavar="NAME|DIR", help="SciBERTSUM's encoder: a Hugging Face name or a folder.")
@click.option("--embeddings", type=_FILE, help="Word vectors for SummaRuNNer, in GloVe's text format.")
@click.option(
    "--validation", type=_FILE, help="Labelled papers for early stopping, in place of a tenth of the input."
)
@click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda", "mps"]),
    default="auto",
    show_default=True,
    help="Where a neural model trains.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=0,
    metavar="N",
    help="The same papers and seed (0 by default) give the same model.",
)
@click.option(
    "--resume", is_flag=True, help="Go on from the checkpoint of an interrupted run, if there is one."
)
def main(files: tuple[Path, ...], output: Path, arch: str | None, resume: bool, **options: Any) -> None:
    """Train a model for ss-score on papers and their authors' slides.

    FILES hold records from ss-label; with none, stdin is read.

    \b
      ss-parse paper.pdf | ss-label --slides talk.pdf >> train.jsonl
      ss-train --init default -o lab-model train.jsonl
    """
    from scislides.batch.run import Run
    from scislides.errors import log
    from scislides.models.folder import find_model, load_model
    from scislides.train.draft import Draft

    if os.environ.get("RANK", "0") != "0":  # under torchrun, the first process gives the notices for all
        log.setLevel("ERROR")
    init = load_model(find_model(options["init"])) if options["init"] else None
    arch = arch or (init.arch if init else "coverage")
    _check_usage(arch, init, files, output, options)
    plan = None if arch == "coverage" else _plan(arch, init, options)
    draft = Draft(output, resume=resume)
    with Run("train", files) as run:
        if plan is None:
            _train_coverage(run, draft, init, options["seed"])
        else:
            _train_neural(run, draft, plan, options)


def _check_usage(
    arch: str, init: "StoredModel | None", files: tuple[Path, ...], output: Path, options: dict[str, Any]
) -> None:
    if str(output) == "-":
        raise click.UsageError("a model is a folder and cannot go to stdout: give -o a name")
    if init and init.arch != arch:
        raise click.UsageError(f"{options['init']} is a {init.arch} model: drop --arch {arch}")
    if init and options["embeddings"]:
        raise click.UsageError("the --init model has its own word vectors: drop --embeddings")
    for name, archs in _ARCHS_OF_OPTION.items():
        given = options[name] in ("cuda", "mps") if name == "device" else options[name]
        if given and arch not in archs:
            raise click.UsageError(f"--{name} does not apply to {arch}: drop it, or use --arch {archs[0]}")
    if os.environ.get("WORLD_SIZE", "1") != "1":
        if arch == "coverage":
            raise click.UsageError("coverage trains in one process: drop torchrun, or give a neural --arch")
        if not files or Path("-") in files:
            raise click.UsageError("several processes cannot share stdin: name the input files")


def _plan(arch: str, init: "StoredModel | None", options: dict[str, Any]) -> "Plan":
    from scislides.errors import ScislidesError
    from scislides.models.neural import require_neural

    changes = dict(map(_setting, options["set"]))
    changes |= {name: options[name] for name in ("epochs", "encoder") if options[name]}
    if Path(encoder := str(changes.get("encoder"))).is_dir() and "encoder" in changes:
        changes["encoder"] = str(Path(encoder).resolve())  # ss-score may run in another folder
    require_neural(arch)
    from scislides.models.neural.device import choose_device
    from scislides.train.neural import Plan

    choose_device(options["device"])
    try:
        return Plan(
            arch, options["recipe"] or "default", changes, options["seed"], init, options["embeddings"]
        )
    except ScislidesError as error:
        raise click.UsageError(str(error)) from error


def _setting(assignment: str) -> tuple[str, Any]:
    name, equals, text = assignment.partition("=")
    if not equals:
        raise click.UsageError(f"--set {assignment} has no value: write NAME=VALUE")
    for read in (int, float, lambda word: json.loads(word.lower())):
        try:
            return name.replace("-", "_"), read(text)
        except ValueError:
            continue
    return name.replace("-", "_"), text


def _train_coverage(run: "Run", draft: "Draft", init: "StoredModel | None", seed: int) -> None:
    from scislides.paper import require
    from scislides.train.coverage import train_coverage

    papers = _usable(run, lambda paper: None if paper.get("reference") else require(paper, "label"))
    if first := next(papers, None):
        with draft.writing() as folder:
            train_coverage(chain([first], papers), folder, seed=seed, init=init)


def _train_neural(run: "Run", draft: "Draft", plan: "Plan", options: dict[str, Any]) -> None:
    from scislides.batch.run import Run
    from scislides.cache import cache_folder
    from scislides.train.neural import train_neural

    validation = None
    if options["validation"]:
        with Run("train", [options["validation"]]) as checking:
            validation = list(_usable(checking, plan.check))
    if papers := list(_usable(run, plan.check)):
        run.tally.close()
        cache = None
        with suppress(RuntimeError):  # the user has no home folder
            cache = cache_folder() / "vectors"
        train_neural(plan, papers, draft, validation=validation, device=options["device"], cache=cache)


def _usable(run: "Run", check: Callable[["Paper"], None]) -> Iterator["Paper"]:
    from scislides.errors import PaperError

    for paper in run.papers():
        try:
            check(paper)
        except PaperError as error:
            run.retract(paper["id"], error)
        else:
            yield paper
