"""The ss-label command."""

from pathlib import Path

import click

from scislides.cli.common import command, input_files, jobs_option, output_option


@command("ss-label")
@input_files
@output_option
@click.option(
    "--slides",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="DECK",
    help="The authors' slides (PDF, PPTX, Tika XML, Markdown or text), unless the records hold them.",
)
@click.option(
    "--method",
    type=click.Choice(["windowed", "global", "per-word"]),
    default="windowed",
    show_default=True,
    help="Take the best sentence of each window, of the whole paper, or for its length.",
)
@click.option(
    "--window",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    metavar="N",
    help="Sentences in a window, for --method windowed.",
)
@click.option(
    "--ratio",
    type=float,
    default=0.2,
    show_default=True,
    metavar="SHARE",
    help="Label at most this share of the paper's words.",
)
@jobs_option()
def main(
    files: tuple[Path, ...],
    output: Path | None,
    slides: Path | None,
    method: str,
    window: int,
    ratio: float,
    jobs: int,
) -> None:
    """Label the sentences that best reproduce the authors' own slides, for ss-train.

    FILES hold records from ss-parse or ss-import; with none, stdin is read.

    \b
      ss-parse paper.pdf | ss-label --slides talk.pptx >> train.jsonl
    """
    from functools import partial

    from scislides.batch.run import run_filter
    from scislides.label import label

    if not 0 < ratio <= 1:
        raise click.BadParameter("give a share above 0 and up to 1, such as 0.2", param_hint="--ratio")
    reference = None
    if slides is not None:
        from scislides.read.slides import read_slides

        if output is not None and output.exists() and output.samefile(slides):
            raise click.UsageError(f"-o would overwrite the slides {slides}: choose another name")
        reference = read_slides(slides)
    work = partial(label, reference=reference, method=method, window=window, ratio=ratio)
    run_filter("label", work, files, output, jobs=jobs)
