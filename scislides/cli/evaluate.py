"""The ss-eval command."""

from pathlib import Path

import click

from scislides.cli.common import command, input_files, output_option


@command("ss-eval")
@input_files
@output_option
@click.option("--json", "as_json", is_flag=True, help="Write one JSON object instead of a table.")
@click.option(
    "--metric",
    "metrics",
    type=click.Choice(["rouge1", "rouge2", "rougeL", "rougeLsum"]),
    multiple=True,
    help="Compute only this; may be repeated. The last two take nearly all of the time.",
)
@click.option(
    "--seed", type=click.IntRange(min=0), default=0, show_default=True, metavar="N", help="For the bootstrap."
)
def main(
    files: tuple[Path, ...], output: Path | None, as_json: bool, metrics: tuple[str, ...], seed: int
) -> None:
    """Compare the selected sentences with the authors' own slides, by ROUGE.

    FILES hold records from ss-select that have a reference; with none, stdin is read.

    \b
      ss-import sciduet SciDuet-ACL --split val | ss-score | ss-select | ss-eval
    """
    import json

    from scislides.batch.run import Run
    from scislides.errors import PaperError
    from scislides.evaluate import METRICS, Evaluation, format_report
    from scislides.output import open_output

    evaluation = Evaluation(metrics or METRICS, seed)
    with Run("eval", files) as run:
        for paper in run.papers():
            try:
                evaluation.add(paper)
            except PaperError as error:
                run.retract(paper["id"], error)
        if run.tally.successes:
            report = evaluation.report()
            with open_output(output) as file:
                file.write((json.dumps(report) + "\n" if as_json else format_report(report)).encode())
