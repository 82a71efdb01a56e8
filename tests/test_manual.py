import runpy

import pytest
from support import ROOT, run

from scislides import paper

sync_man = runpy.run_path(str(ROOT / "tools" / "sync_man.py"))


@pytest.mark.parametrize("command", sync_man["entry_points"]())
def test_a_page_lists_the_options_that_its_command_has(command):
    page = sync_man["page_path"](command).read_text()
    assert page == sync_man["synced_page"](command), "run: python tools/sync_man.py"
    assert all(f".SH {heading}\n" in page for heading in ("DESCRIPTION", "EXAMPLES", "EXIT STATUS"))


def test_the_pages_are_well_formed():
    result = run("mandoc", "-Tlint", *sorted((ROOT / "man").glob("man?/*")))
    assert (result.returncode, result.stdout + result.stderr) == (0, b"")


def test_the_record_s_page_names_every_field():
    page = (ROOT / "man" / "man5" / "scislides.5").read_text()
    named = {word.strip('",') for line in page.splitlines() if line.startswith(".B") for word in line.split()}
    types = [
        paper.Paper,
        paper.Sentence,
        paper.Section,
        paper.Figure,
        paper.Source,
        paper.Span,
        paper.Failure,
    ]
    assert {field for record_type in types for field in record_type.__annotations__} <= named


@pytest.mark.parametrize("command", sync_man["entry_points"]())
def test_a_checkout_has_a_launcher_for_each_command(command):
    if not (ROOT / ".venv").exists():
        pytest.skip("the launchers use the environment of `make setup`")
    assert run(ROOT / "bin" / command, "--version").stdout.startswith(command.encode())
