"""The scislides command: the whole pipeline in one go."""

from pathlib import Path
from typing import Any

import click

from scislides.cli import batch_options as batch
from scislides.cli.common import command, jobs_option, output_option
from scislides.cli.score import model_option
from scislides.cli.select import select_arguments, selection_options
from scislides.cli.slides import checked_options, open_writer, slides_options

_SELECTION = ("minutes", "slides", "words", "ratio", "pins", "bans", "ilp", "greedy", "objective")


@command("scislides")
@click.argument("paths", nargs=-1, type=click.Path(readable=False, allow_dash=True, path_type=Path))
@output_option
@slides_options
@selection_options
@model_option
@batch.password_option
@jobs_option()
@batch.timeout_option
def main(
    paths: tuple[Path, ...],
    output: Path | None,
    out_dir: Path | None,
    model: str,
    jobs: int,
    timeout: float,
    **given: Any,
) -> None:
    """Turn a paper into a talk: ss-parse, ss-score, ss-select and ss-slides in one command.

    PATHS are papers or folders of papers; with none, one paper is read from stdin.

    \b
      scislides paper.pdf -o talk.pptx --minutes 15
    """
    from scislides.batch.cpus import worker_count
    from scislides.batch.parsing import gather_inputs
    from scislides.batch.run import Run
    from scislides.batch.talks import Plan, make_talks
    from scislides.batch.worker import Limits

    selection = select_arguments(**{name: given.pop(name) for name in _SELECTION})
    options = checked_options(output, out_dir, **given)
    inputs = gather_inputs(paths)
    if len(inputs) > 1 and out_dir is None and options.format != "json":
        raise click.UsageError("there are several papers: give --out-dir DIR; for one, name its deck with -o")
    sources = [item.path for item in inputs]
    with Run("parse", total=len(inputs)) as run, open_writer(options, output, out_dir, sources) as writer:
        limits = Limits(timeout, batch.MAX_MEMORY_MB)
        make_talks(run, inputs, Plan(model, selection, options), *writer, worker_count(jobs), limits)
