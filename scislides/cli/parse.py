"""The ss-parse command."""

from pathlib import Path

import click

from scislides.batch.shard import Shard
from scislides.cli import batch_options as batch
from scislides.cli.common import command, jobs_option, output_option


@command("ss-parse")
@click.argument("paths", nargs=-1, type=click.Path(readable=False, allow_dash=True, path_type=Path))
@output_option
@batch.password_option
@click.option(
    "--layout-view",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE",
    help="Also write a copy of the one PDF to FILE, with every block outlined and classed.",
)
@batch.files_from_option
@jobs_option(default=0)
@batch.timeout_option
@batch.max_memory_option
@batch.shard_option
@batch.resume_option
def main(
    paths: tuple[Path, ...],
    output: Path | None,
    password: str | None,
    layout_view: Path | None,
    files_from: Path | None,
    jobs: int,
    timeout: float,
    max_memory: int,
    shard: Shard,
    resume: bool,
) -> None:
    """Read papers (PDF, GROBID TEI, Markdown or text) and write one JSONL record for each.

    PATHS are files or folders; with none, one paper is read from stdin.

    \b
      ss-parse paper.pdf | ss-score | ss-select --ilp | ss-slides > talk.md
    """
    from scislides.batch import parsing
    from scislides.batch.cpus import worker_count
    from scislides.batch.run import Run
    from scislides.batch.sink import open_sink
    from scislides.batch.worker import Limits

    batch.check_resume(resume, output)
    inputs = [item for item in parsing.gather_inputs(paths, files_from) if shard.holds(item.paper_id)]
    if layout_view and len(inputs) != 1:
        raise click.UsageError("--layout-view draws one PDF: name only that one")
    parsing.protect_inputs(inputs, output, layout_view)
    work = parsing.parser_for(inputs, password, layout_view)
    with (
        Run("parse", total=len(inputs)) as run,
        open_sink(output, parsing.parse_recipe(shard), resume) as sink,
    ):
        parsing.parse_all(run, inputs, work, sink, worker_count(jobs), Limits(timeout, max_memory))
