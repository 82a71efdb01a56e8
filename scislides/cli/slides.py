"""The ss-slides command, and the options and the output that `scislides` shares with it."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from scislides.cli.batch_options import password_option
from scislides.cli.common import command, input_files, jobs_option, output_option
from scislides.render.formats import BINARY, EXTENSIONS, Options, format_of

if TYPE_CHECKING:
    from scislides.paper import Paper
    from scislides.render.make import Slides

LONGEST_TALK_MINUTES = 10_000
_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_OPTIONS = (
    click.option(
        "-t",
        "--to",
        type=click.Choice(list(EXTENSIONS)),
        help="The format. By default the extension of -o chooses it, and otherwise it is markdown.",
    ),
    click.option(
        "--out-dir",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="Write each paper's slides to DIR/<id>.<ext>. Several papers need it, except as JSON.",
    ),
    click.option(
        "--style",
        type=click.Choice(["talk", "paper"]),
        default="talk",
        show_default=True,
        help="Short bullets, or the whole sentences of the published method.",
    ),
    click.option("--no-figures", is_flag=True, help="Show no figures, tables or equations."),
    click.option("--theme", metavar="NAME", help="Beamer: use this theme, such as Madrid."),
    click.option(
        "--preamble", type=_EXISTING_FILE, metavar="FILE", help="Beamer: add this LaTeX to the preamble."
    ),
    click.option(
        "--template", type=_EXISTING_FILE, metavar="FILE", help="PPTX: use this .pptx or .potx's design."
    ),
)


class Writer(NamedTuple):
    slides: Callable[["Slides"], None]
    error: Callable[["Paper"], None] = lambda record: None


def slides_options(function: Callable[..., None]) -> Callable[..., None]:
    """The options that `scislides` shares. Pass their values to `checked_options`."""
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def checked_options(
    output: Path | None,
    out_dir: Path | None,
    *,
    to: str | None,
    no_figures: bool,
    theme: str | None,
    preamble: Path | None,
    template: Path | None,
    **others: Any,
) -> Options:
    """Every mistake in the command line is found here, before any paper is read."""
    from scislides.output import is_stdout

    if output is not None and out_dir is not None:
        raise click.UsageError("give -o or --out-dir, not both")
    chosen = to or _implied_format(output)
    for flag, value, needed in (
        ("--theme", theme, "beamer"),
        ("--preamble", preamble, "beamer"),
        ("--template", template, "pptx"),
    ):
        if value is not None and chosen != needed:
            raise click.UsageError(f"{flag} is for -t {needed}, and the format is {chosen}")
    if theme is not None and not re.fullmatch("[A-Za-z0-9][A-Za-z0-9_-]*", theme):
        raise click.UsageError(
            f"--theme takes a name such as Madrid, not {theme!r}; options go in --preamble"
        )
    if chosen in BINARY and out_dir is None and is_stdout(output) and sys.stdout.isatty():
        raise click.UsageError(f"{chosen} is not text: write it to a file with -o talk{EXTENSIONS[chosen]}")
    if template is not None:
        from scislides.render.pptx_template import open_template

        open_template(template)
    latex = None if preamble is None else _read_text(preamble)
    return Options(chosen, figures=not no_figures, theme=theme, preamble=latex, template=template, **others)


def _implied_format(output: Path | None) -> str:
    if output is None or output.suffix.lower() in ("", ".txt"):
        return "markdown"
    if (implied := format_of(output)) is None:
        known = ", ".join(dict.fromkeys(EXTENSIONS.values()))
        raise click.UsageError(f"{output.suffix} is not a format's extension: use one of {known}, or give -t")
    return implied


def _read_text(path: Path) -> str:
    data = path.read_bytes()
    try:
        text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    return "\n".join(text.splitlines())


@contextmanager
def open_writer(
    options: Options, output: Path | None, out_dir: Path | None, inputs: Sequence[Path] = ()
) -> Iterator[Writer]:
    """Where `make_slides`'s results and error records go. No file among `inputs` is replaced."""
    from scislides.render.destination import Folder, write_slides

    inputs = [*inputs, *([options.template] if options.template else [])]
    if out_dir is not None:
        yield Writer(Folder(out_dir, EXTENSIONS[options.format], inputs).write)
    elif options.format == "json":
        with _json_writer(output, inputs) as writer:
            yield writer
    else:
        held: list[Slides] = []  # until the input ends, when it is known to be the only one
        yield Writer(partial(_hold_one, held))
        for slides in held:
            write_slides(slides, output, inputs)


@contextmanager
def _json_writer(output: Path | None, inputs: Sequence[Path]) -> Iterator[Writer]:
    import json

    from scislides.batch.sink import open_sink
    from scislides.render.destination import protect

    with open_sink(output) as sink:

        def write(slides: "Slides") -> None:
            if output is not None:
                protect(slides, output, inputs)
            sink.write(json.loads(slides.data))

        yield Writer(write, sink.write)


def _hold_one(held: list["Slides"], slides: "Slides") -> None:
    if held:
        raise click.UsageError("there are several papers: give --out-dir DIR for a file each, or use -t json")
    held.append(slides)


@command("ss-slides")
@input_files
@output_option
@slides_options
@click.option(
    "--slides",
    type=click.IntRange(min=2),
    metavar="N",
    help="Make at most N slides, title slide included. By default the length given to ss-select holds, "
    "and with none given there a talk has up to 19 slides.",
)
@click.option("--minutes", type=float, metavar="M", help="Make the slides for a talk of M minutes.")
@click.option(
    "--pdf-dir",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Look here for PDFs that have moved since they were parsed.",
)
@password_option
@jobs_option()
def main(files: tuple[Path, ...], output: Path | None, out_dir: Path | None, jobs: int, **given: Any) -> None:
    """Make slides from the selected sentences.

    FILES hold records from ss-select; with none, stdin is read.

    \b
      ss-parse paper.pdf | ss-score | ss-select --ilp | ss-slides -o talk.pptx
    """
    from scislides.batch.run import Run
    from scislides.deck.syntax import preload
    from scislides.render.make import make_slides

    if given["minutes"] is not None and given["slides"] is not None:
        raise click.UsageError("give --slides or --minutes, not both")
    if given["minutes"] is not None and not 0 < given["minutes"] <= LONGEST_TALK_MINUTES:
        raise click.UsageError(f"--minutes must be above 0 and at most {LONGEST_TALK_MINUTES:,}")
    options = checked_options(output, out_dir, **given)
    preload()  # while the earlier commands of the pipeline are still at work
    with Run("slides", files) as run, open_writer(options, output, out_dir, files) as writer:
        run.map(partial(make_slides, options=options), writer.slides, writer.error, jobs=jobs)
