"""The ss-score command."""

from pathlib import Path

import click

from scislides.batch.shard import Shard
from scislides.cli import batch_options as batch
from scislides.cli.common import Decorator, command, input_files, jobs_option, output_option

model_option: Decorator = click.option(
    "--model",
    default="default",
    show_default=True,
    metavar="NAME|DIR",
    help="default, summarunner, scibertsum, textrank, lead, or a folder from ss-train.",
)
device_option: Decorator = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda", "mps"]),
    default="auto",
    show_default=True,
    help="Where a neural model runs.",
)
encoder_option: Decorator = click.option(
    "--encoder",
    metavar="NAME|DIR",
    help="Where a SciBERTSUM model's encoder is, such as a folder on a node with no network.",
)


@command("ss-score")
@input_files
@output_option
@model_option
@device_option
@encoder_option
@batch.files_from_option
@jobs_option()
@batch.shard_option
@batch.resume_option
def main(
    files: tuple[Path, ...],
    output: Path | None,
    model: str,
    device: str,
    encoder: str | None,
    files_from: Path | None,
    jobs: int,
    shard: Shard,
    resume: bool,
) -> None:
    """Score each sentence by how much it belongs on the slides.

    FILES hold records from ss-parse; with none, stdin is read.

    \b
      ss-parse paper.pdf | ss-score | ss-select --ilp | ss-slides > talk.md
    """
    from scislides.batch.cpus import worker_count
    from scislides.batch.run import Run
    from scislides.batch.scoring import gather_files, score_all, score_recipe
    from scislides.batch.sink import open_sink
    from scislides.score import load_scorer

    batch.check_resume(resume, output)
    sources = gather_files(files, files_from, output)
    scorer = load_scorer(model, device=device, encoder=encoder)
    recipe = score_recipe(scorer, shard)
    with Run("score", sources) as run, open_sink(output, recipe, resume, inputs=sources) as sink:
        score_all(run, scorer, sink, shard=shard, jobs=worker_count(jobs))
