"""Rewrite the OPTIONS section of man pages from the commands' own options.

python tools/sync_man.py [COMMAND...]
"""

import pkgutil
import re
import sys
import textwrap
import tomllib
from pathlib import Path

import click

ROOT = Path(__file__).resolve().parent.parent
_OPTIONS = re.compile(r"(?<=^\.SH OPTIONS\n).*?(?=^\.SH )", re.MULTILINE | re.DOTALL)


def entry_points() -> dict[str, str]:
    scripts: dict[str, str] = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    return scripts


def page_path(name: str) -> Path:
    return ROOT / "man" / "man1" / f"{name}.1"


def synced_page(name: str) -> str:
    options = _options_section(pkgutil.resolve_name(entry_points()[name]))
    page, replaced = _OPTIONS.subn(lambda _: options, page_path(name).read_text(), count=1)
    if not replaced:
        raise SystemExit(f"{page_path(name)} needs .SH OPTIONS, with another section after it")
    return page


def _options_section(command: click.Command) -> str:
    context = click.Context(command, **command.context_settings)
    lines = []
    for parameter in command.get_params(context):
        if record := isinstance(parameter, click.Option) and parameter.get_help_record(context):
            usage, description = record
            flags = re.sub(r"(?<!\S)-[\w-]+", r"\\fB\g<0>\\fR", usage.replace("\\", "\\e"))
            prose = " ".join(description.split()).replace("\\", "\\e")
            lines += [".TP", flags.replace("-", "\\-"), *_wrap(prose)]
    return "\n".join(lines) + "\n"


def _wrap(prose: str) -> list[str]:
    with_dashes = re.sub(r"(?<![\w-])--?[\w-]+", lambda flag: flag[0].replace("-", "\\-"), prose)
    lines = textwrap.wrap(with_dashes, 76, break_on_hyphens=False, break_long_words=False)
    return [f"\\&{line}" if line.startswith((".", "'")) else line for line in lines]


if __name__ == "__main__":
    for command_name in sys.argv[1:] or entry_points():
        page_path(command_name).write_text(synced_page(command_name))
