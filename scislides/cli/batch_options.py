"""Options for long runs, shared by the commands that parse or score."""

import re
from pathlib import Path

import click

from scislides.batch.shard import Shard
from scislides.cli.common import Decorator

TIMEOUT_SECONDS = 600.0  # OCR takes about 8 seconds a page
MAX_MEMORY_MB = 2000


def _shard(context: click.Context, option: click.Parameter, value: str | None) -> Shard:
    if value is None:
        return Shard()
    match = re.fullmatch(r"(\d{1,9})/(\d{1,9})", value)
    if not match or int(match[1]) >= int(match[2]):
        raise click.BadParameter(f"{value!r} is not K/N with K from 0 to N-1, such as 0/4")
    return Shard(int(match[1]), int(match[2]))


shard_option: Decorator = click.option(
    "--shard",
    metavar="K/N",
    callback=_shard,
    help="Do only part K of N, counting from 0. A paper's id decides its part.",
)
resume_option: Decorator = click.option(
    "--resume",
    is_flag=True,
    help="With -o, keep the papers that an earlier run finished, and retry the rest.",
)
files_from_option: Decorator = click.option(
    "--files-from",
    type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path),
    metavar="LIST",
    help="Also read the files named in LIST (- for stdin), one a line or separated by NULs.",
)
timeout_option: Decorator = click.option(
    "--timeout",
    type=click.FloatRange(min=0),
    default=TIMEOUT_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="Give up on a paper after this long; 0 never does.",
)
max_memory_option: Decorator = click.option(
    "--max-memory",
    type=click.IntRange(min=0),
    default=MAX_MEMORY_MB,
    show_default=True,
    metavar="MB",
    help="Give up on a paper that needs more memory than this (Linux only); 0 never does.",
)
password_option: Decorator = click.option(
    "--password",
    envvar="SCISLIDES_PASSWORD",
    help="Open protected PDFs with this. $SCISLIDES_PASSWORD keeps it out of the process list.",
)


def check_resume(resume: bool, output: Path | None) -> None:
    from scislides.output import is_device, is_stdout

    if resume and (output is None or is_stdout(output) or is_device(output)):
        raise click.UsageError("--resume needs -o FILE, the file to carry on with")
