"""The commands together, as the README uses them."""

import pkgutil
import re
import shutil
import site
import sys
import zipfile

import pytest
from support import EXAMPLE_PDF, EXAMPLE_SLIDES, FIXTURES, ROOT, records, run

from scislides.paper import clear_selection

PIPELINE = "ss-parse paper.pdf | ss-score | ss-select --ilp | ss-slides"


@pytest.fixture
def desk(tmp_path):
    shutil.copy(EXAMPLE_PDF, tmp_path / "paper.pdf")
    return tmp_path


def shell(script, cwd, *wrapper, **environment):
    result = run(*wrapper, "sh", "-ec", script, cwd=cwd, **environment)
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout


def test_the_one_command_makes_the_pipeline_s_deck(desk):
    deck = shell(PIPELINE, desk)
    assert b"](paper_files/" in deck
    assert shell("scislides paper.pdf", desk) == deck
    shell("cp paper.pdf other.pdf; scislides paper.pdf other.pdf --out-dir decks --jobs 2", desk)
    assert (desk / "decks" / "paper.md").read_bytes() == deck


def test_the_pipeline_needs_no_network_and_has_nothing_to_complain_of(desk):
    no_network = ("unshare", "--map-root-user", "--net")
    if run(*no_network, "true").returncode:
        pytest.skip("cannot make a network namespace here")
    result = run(*no_network, "sh", "-c", PIPELINE, cwd=desk)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"\n## " in result.stdout


def test_the_one_command_names_the_stage_that_failed(desk):
    result = run("scislides", "paper.pdf", "gone.pdf", "-t", "json", "--words", "9", "--pin", "the", cwd=desk)
    assert [record["error"]["stage"] for record in records(result.stdout)] == ["select", "parse"]
    assert result.returncode == 1


def test_a_model_trained_on_one_pair_scores(desk):
    shutil.copy(EXAMPLE_SLIDES, desk / "slides.pdf")
    shell("ss-parse paper.pdf | ss-label --slides slides.pdf | ss-train -o m", desk)
    (paper,) = records(shell("ss-parse paper.pdf | ss-score --model m", desk))
    assert len({sentence["score"] for sentence in paper["sentences"]}) > 10


def test_records_of_schema_1_still_open(tmp_path):
    stored = FIXTURES / "records-1.jsonl"
    paper, failure = records(stored.read_bytes())
    deck, passed_on = records(run("ss-slides", "-t", "json", stored).stdout)
    assert (deck["title"], passed_on) == (paper["title"], failure)
    assert any("sentence" in bullet for slide in deck["slides"] for bullet in slide["bullets"])
    reselected, _ = records(run("ss-select", "--words", "60", stored).stdout)
    assert any(sentence["selected"] for sentence in reselected["sentences"])
    for record in (paper, reselected):
        del record["stages"]["select"]
        for sentence in record["sentences"]:
            clear_selection(sentence)
    assert reselected == paper


def test_the_wheel_runs_outside_the_checkout_and_installs_the_manual(desk):
    """The dependencies are borrowed from this environment, so the test downloads nothing."""
    shell(f"'{sys.executable}' -m build --no-isolation --outdir dist '{ROOT}'", desk)
    shell(f"'{sys.executable}' -m venv --without-pip env", desk)
    shell(f"'{sys.executable}' -m pip --python env/bin/python install --no-deps dist/*.whl", desk)
    (packages,) = desk.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    where = shell("env/bin/python -c 'import scislides; print(scislides.__file__)'", desk)
    assert where.decode().startswith(str(packages))
    assert b"\n## " in shell(f'PATH="$PWD/env/bin"; {PIPELINE}', desk)
    installed = {page.name for page in desk.glob("env/share/man/man?/*")}
    assert installed == {page.name for page in ROOT.glob("man/man?/*")}


def test_the_python_example_runs_and_the_stable_names_exist(desk):
    page = (ROOT / "docs" / "python.md").read_text()
    example = page.split("```python")[1].split("```")[0]
    assert run(sys.executable, "-c", example, cwd=desk).returncode == 0
    assert zipfile.is_zipfile(desk / "talk.pptx")
    rows = re.findall(r"^\| `(scislides\S*)` \| (.*?) \|", page, re.MULTILINE)
    names = [f"{module}:{name}" for module, cell in rows for name in re.findall(r"\w+", cell)]
    assert names
    assert all(map(callable, map(pkgutil.resolve_name, names)))


@pytest.mark.parametrize(
    ("kind", "order"), [("pdf", "paper.md paper.pdf"), ("markdown", "paper.pdf paper.md")]
)
def test_decks_beside_their_papers_replace_old_decks_and_no_paper(desk, kind, order):
    (desk / "paper.md").write_text("# Herons\n\nWe count the herons on the lake each spring.\n")
    papers = {path: path.read_bytes() for path in desk.iterdir()}
    for _ in range(2):
        result = run(
            "sh", "-c", f"ss-parse {order} | ss-score | ss-select | ss-slides -t {kind} --out-dir .", cwd=desk
        )
        assert b"1 succeeded, 1 failed (overwrites-input: 1)" in result.stderr
    assert {path: path.read_bytes() for path in papers} == papers


def test_a_file_name_that_is_not_utf_8_keeps_its_figures(desk):
    (desk / "paper.pdf").rename(desk / "caf\udce9.pdf")
    assert b"![" in shell("scislides caf*.pdf", desk)
