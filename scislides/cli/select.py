"""The ss-select command."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import fields
from functools import cache, partial
from pathlib import Path
from typing import Any

import click

from scislides.cli.common import command, input_files, jobs_option, output_option


class Ratio(click.ParamType[float]):
    """A share, written 0.2 or 20%."""

    name = "ratio"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        text = str(value).strip()
        try:
            return float(text[:-1]) / 100 if text.endswith("%") else float(text)
        except ValueError:
            self.fail(f"{text!r} is not a share: write 0.2 or 20%", param, ctx)


_OPTIONS = (
    click.option("--minutes", type=float, metavar="M", help="Choose for a talk of M minutes."),
    click.option("--slides", type=int, metavar="N", help="Choose for N slides, title slide included."),
    click.option("--words", type=int, metavar="N", help="Choose at most N words."),
    click.option(
        "--ratio",
        type=Ratio(),
        metavar="R",
        help="Choose at most this share of the paper: 0.2 or 20%. With no length given, "
        "the length is 20%, up to a 20-minute talk.",
    ),
    click.option(
        "--pin",
        "pins",
        multiple=True,
        metavar="PATTERN",
        help="Always choose the sentences that match: plain text or a regular expression, in any case. "
        "May be repeated.",
    ),
    click.option(
        "--ban",
        "bans",
        multiple=True,
        metavar="PATTERN",
        help="Never choose the sentences that match. May be repeated.",
    ),
    click.option("--ilp", is_flag=True, help="Solve an integer linear programme. This is the default."),
    click.option("--greedy", is_flag=True, help="Take the best sentence that fits, again and again."),
    click.option(
        "--objective",
        type=click.Choice(["knapsack", "coverage"]),
        help="Add up the sentences' scores, or cover the paper's terms. The default is coverage "
        "when the record has term weights.",
    ),
)


def selection_options(function: Callable[..., None]) -> Callable[..., None]:
    """The options that `scislides` shares. Pass their values to `select_arguments`."""
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def select_arguments(*, ilp: bool, greedy: bool, **options: Any) -> dict[str, Any]:
    """The keyword arguments of `select`, checked before any paper is read."""
    from scislides.errors import ScislidesError
    from scislides.select import check_method
    from scislides.select.budget import Length
    from scislides.select.control import check_pattern

    blocking = options.get("block_trigrams")
    if ilp and (greedy or blocking is not None):
        raise click.UsageError(f"give --ilp or {'--greedy' if greedy else '--block-trigrams'}, not both")
    solver = "greedy" if greedy or blocking is not None else "ilp"
    try:
        check_method(solver, options["objective"], blocking)
        Length(**{field.name: options[field.name] for field in fields(Length) if field.name in options})
        for option, patterns in (("--pin", options["pins"]), ("--ban", options["bans"])):
            for pattern in patterns:
                check_pattern(option, pattern)
    except ScislidesError as error:
        raise click.UsageError(str(error)) from error
    return {"solver": solver, **options}


@command("ss-select")
@input_files
@output_option
@selection_options
@click.option(
    "--story/--no-story",
    default=None,
    help="Keep the paper's story, and leave out what no slide can show. "
    "On unless --objective knapsack is given.",
)
@click.option(
    "--unit",
    type=click.Choice(["words", "sentences"]),
    default="words",
    show_default=True,
    help="What --ratio is a share of.",
)
@click.option(
    "--block-trigrams",
    type=click.IntRange(min=0),
    metavar="N",
    help="Skip a sentence that shares more than N trigrams with those chosen. Implies --greedy.",
)
@click.option(
    "--explain",
    is_flag=True,
    help="Instead of records, list each chosen sentence with its page, its score and the terms it adds.",
)
@jobs_option()
def main(files: tuple[Path, ...], output: Path | None, explain: bool, jobs: int, **options: Any) -> None:
    """Choose the sentences for a talk of a given length.

    FILES hold records from ss-score; with none, stdin is read.

    \b
      ss-parse paper.pdf | ss-score | ss-select --minutes 15 | ss-slides > talk.md
    """
    from scislides.batch.run import run_filter
    from scislides.select import select

    arguments = select_arguments(**options)
    if explain:
        _explain_all(files, output, jobs, arguments)
    else:
        run_filter("select", partial(select, **arguments), files, output, jobs=jobs)


def _explain_all(files: tuple[Path, ...], output: Path | None, jobs: int, arguments: dict[str, Any]) -> None:
    from scislides.batch.run import Run
    from scislides.output import open_output
    from scislides.paper import Paper
    from scislides.select import select
    from scislides.select.explain import explain

    with Run("select", files) as run, ExitStack() as stack:
        opened = cache(lambda: stack.enter_context(open_output(output)))  # a total failure leaves no file

        def write(paper: Paper) -> None:
            opened().write(explain(paper).encode(errors="replace"))
            opened().flush()

        run.map(partial(select, **arguments), write, jobs=jobs)
