"""What every command shares: standard options, and one place that turns failures into messages."""

import atexit
import errno
import functools
import gc
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

import click

from scislides import __version__

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

_OBJECTS_PER_COLLECTION = 50_000  # records and libraries are many objects and few cycles
_REMEDIES = {
    errno.ENOSPC: "the disk is full; free some space and run again",
    errno.EDQUOT: "the disk is full for this user; free some space and run again",
    errno.EFBIG: "raise the file size limit (ulimit -f), or write to another disk",
    errno.ENOENT: "check the path, and that its folder exists",
    errno.EACCES: "check its permissions, or choose another place",
    errno.EROFS: "choose another place",
}


class _OutputFile(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if str(value).endswith(os.sep):  # a Path would drop the slash, and make a file of that name
            self.fail(f"{value} is a folder: name a file in it", param, ctx)
        return super().convert(value, param, ctx)


input_files: Decorator = click.argument(
    "files", nargs=-1, type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
)
output_option: Decorator = click.option(
    "-o",
    "--output",
    type=_OutputFile(dir_okay=False, readable=False, allow_dash=True, path_type=Path),
    metavar="FILE",
    help="Write to FILE instead of stdout. It appears whole or not at all.",
)


def jobs_option(default: int = 1) -> Decorator:
    return click.option(
        "-j",
        "--jobs",
        type=click.IntRange(min=0),
        default=default,
        show_default=True,
        metavar="N",
        help="Work on up to N papers at once; 0 uses every CPU that affinity and Slurm allow.",
    )


def command(name: str) -> Callable[[Callable[..., None]], click.Command]:
    """Make a function the command `name`, with -h, --version, --debug and the shared error handling."""

    def decorate(function: Callable[..., None]) -> click.Command:
        @functools.wraps(function)
        def guarded(*, debug: bool, **options: Any) -> None:
            _run(name, functools.partial(function, **options), debug)

        made = click.command(name, context_settings={"help_option_names": ["-h", "--help"]})(guarded)
        click.option("--debug", is_flag=True, help="Show the traceback of an internal error.")(made)
        message = f"{name} (scislides) %(version)s" if name != "scislides" else "scislides %(version)s"
        return click.version_option(__version__, message=message)(made)

    return decorate


class _Stopped(BaseException):
    """A signal asked the command to end. Unwinding stops the workers and removes drafts."""

    def __init__(self, number: int) -> None:
        self.number = number


def _stop(number: int, frame: FrameType | None) -> NoReturn:
    raise _Stopped(number)


def _run(name: str, function: Callable[[], None], debug: bool) -> None:
    from scislides.batch.cpus import limit_threads
    from scislides.batch.report import Reporter
    from scislides.errors import log

    _open_closed_streams()
    limit_threads()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)  # or Python spends a sixth of a second collecting spaCy on its way out
    log.handlers, log.propagate = [Reporter(name)], False
    log.setLevel("DEBUG" if debug else "INFO")
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, _stop)
    try:
        function()
        sys.stdout.flush()
    except _Stopped as stopped:
        # Dying of the signal tells a shell loop or Make to stop too.
        signal.signal(stopped.number, signal.SIG_DFL)
        signal.raise_signal(stopped.number)
    except BrokenPipeError:
        _exit(128 + signal.SIGPIPE)
    except (click.ClickException, click.exceptions.Exit):
        raise
    except Exception as error:
        if debug:
            raise
        log.error("%s", _describe(error))
        _exit(1)


def _open_closed_streams() -> None:
    """After `2>&-` the next file opened would become stderr, and messages would land in it."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))


def _describe(error: Exception) -> str:
    from scislides.errors import ScislidesError

    if isinstance(error, ScislidesError):
        return str(error)
    if isinstance(error, OSError) and error.errno:
        parts = (error.filename, error.strerror, _REMEDIES.get(error.errno))
        return ": ".join(str(part) for part in parts if part)
    if isinstance(error, MemoryError):
        return "ran out of memory: use fewer --jobs, or ask for more memory"
    return f"internal error ({type(error).__name__}: {error}): please report it, run with --debug"


def _exit(status: int) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again at exit, and print a traceback
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    raise SystemExit(status)
