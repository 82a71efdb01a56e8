"""Stages stay apart, and a command pays only for what it uses."""

import ast
import tomllib

import pytest
from support import EXAMPLE_PDF, ROOT, run

PACKAGE = ROOT / "scislides"
COMMANDS = list(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"])
STAGES = {
    "parse": "parse",
    "read": "parse",
    "label": "label",
    "train": "train",
    "score": "score",
    "select": "select",
    "deck": "slides",
    "render": "slides",
    "evaluate": "evaluate",
}
DRIVERS = {"cli", "batch", "talk", "__init__"}  # these put stages together
HEAVY = {"highspy", "nltk", "numpy", "pptx", "pulp", "pymupdf", "spacy", "torch", "transformers"}


def parts_imported(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path}: use absolute imports"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("scislides."))


def test_stages_import_neither_each_other_nor_the_commands():
    crossings = set()
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if part not in DRIVERS:
            forbidden = DRIVERS | {other for other, stage in STAGES.items() if stage != STAGES.get(part)}
            crossings |= {(path.name, other) for other in parts_imported(path) if other in forbidden}
    assert not crossings


def traced(*command, stdin=b""):
    """A command's output, and the heavy libraries that it or its workers loaded."""
    result = run(*command, stdin=stdin, PYTHONVERBOSE="1")
    assert result.returncode == 0
    lines = result.stderr.decode().splitlines()
    loaded = {line.split("'")[1].split(".")[0] for line in lines if line.startswith("import '")}
    assert "click" in loaded
    return result.stdout, loaded & HEAVY


@pytest.mark.parametrize("command", COMMANDS)
def test_help_loads_nothing_heavy(command):
    assert traced(command, "--help")[1] == set()


def test_each_command_of_the_pipeline_loads_only_what_it_uses():
    data = b""
    for command, allowed in [
        (("ss-parse", EXAMPLE_PDF), {"pymupdf"}),
        (("ss-score",), {"numpy"}),
        (("ss-select", "--ilp"), {"numpy", "pulp", "highspy"}),
        (("ss-slides", "-t", "json"), {"numpy", "pymupdf", "spacy"}),
    ]:
        data, loaded = traced(*command, stdin=data)
        assert loaded <= allowed, command
