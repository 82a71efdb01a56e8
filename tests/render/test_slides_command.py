"""ss-slides as a user calls it. spaCy is left out where a test does not need it, since it is slow to load."""

import json
import os
import pty
import subprocess

import pytest
from render_builders import checks, illustrated_paper, needs_latex, needs_pandoc
from support import EXAMPLE_PDF, environment, jsonl, records, run

from scislides.render.destination import write_slides
from scislides.render.formats import EXTENSIONS, Options
from scislides.render.make import make_slides

FAILED = {"schema": 1, "id": "lost", "error": {"stage": "parse", "code": "empty", "message": "it is empty"}}
NO_SPACY = {"SCISLIDES_SPACY_MODEL": os.devnull}


@pytest.fixture
def paper(tmp_path):
    return illustrated_paper(tmp_path)


@pytest.fixture
def slides(tmp_path):
    return lambda *arguments, papers=(), **env: run(
        "ss-slides", *arguments, stdin=jsonl(*papers), cwd=tmp_path, **NO_SPACY, **env
    )


@pytest.fixture(scope="module")
def example():
    pipeline = 'ss-parse "$0" | ss-score | ss-select --minutes 10'
    return records(run("sh", "-c", pipeline, EXAMPLE_PDF).stdout)[0]


@needs_latex
@needs_pandoc
@pytest.mark.parametrize("style", ["talk", "paper"])
def test_the_example_comes_out_whole_in_pdf_beamer_and_markdown(tmp_path, example, style):
    deck = json.loads(make_slides(example, Options("json", style=style)).data)
    assert any(slide["figure"] is not None for slide in deck["slides"]) or style == "paper"
    for name, compiler in [
        ("pdf", None),
        ("beamer", checks.compile_latex),
        ("markdown", checks.compile_markdown),
    ]:
        target = tmp_path / f"{name}{EXTENSIONS[name]}"
        write_slides(make_slides(example, Options(name, style=style)), target)
        assert (compiler(target) if compiler else []) == []
        assert checks.pdf_faults(target.with_suffix(".pdf"), deck) == []


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.md", b"---\ntitle"),
        ("a.marp.md", b"---\nmarp"),
        ("a.TEX", b"\\doc"),
        ("a.pptx", b"PK"),
        ("a.pdf", b"%PDF"),
    ],
)
def test_the_extension_chooses_the_format_and_a_second_run_gives_the_same_bytes(
    tmp_path, slides, paper, name, start
):
    assert slides("-o", name, papers=[paper], PYTHONHASHSEED="1", TZ="UTC").returncode == 0
    first = (tmp_path / name).read_bytes()
    assert first.startswith(start)
    assert (tmp_path / "tiny_files").exists() == (not name.endswith(("pptx", "pdf")))
    slides("-o", name, papers=[paper], PYTHONHASHSEED="2", TZ="Asia/Tokyo")
    assert (tmp_path / name).read_bytes() == first


def test_figures_go_beside_a_file_that_the_shell_redirects_to(tmp_path, paper):
    (tmp_path / "talks").mkdir()
    run("sh", "-c", "ss-slides > talks/a.md", stdin=jsonl(paper), cwd=tmp_path, **NO_SPACY)
    assert [path.parent.name for path in tmp_path.rglob("tiny_files")] == ["talks"]


def test_several_papers_need_a_folder(tmp_path, slides, paper):
    result = slides("-o", "a.md", papers=[paper, paper])
    assert (result.returncode, b"--out-dir" in result.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["paper.pdf"]


def test_a_folder_gets_a_file_for_each_paper_whatever_its_id(tmp_path, slides, paper):
    papers = [paper, FAILED, paper, {**paper, "id": "../up"}]
    result = slides("--out-dir", "out/decks", "--jobs", "2", papers=papers)
    assert (result.returncode, result.stdout) == (1, b"")
    decks = sorted(path.relative_to(tmp_path / "out" / "decks").name for path in tmp_path.rglob("*.md"))
    assert [deck[:6] for deck in decks] == ["tiny-2", "tiny.m", f"up-{decks[2][3:6]}"]
    assert b"tiny-2.md" in result.stderr


def test_json_is_a_line_for_each_paper_and_passes_errors_on(slides, paper):
    result = slides("-t", "json", "--slides", "2", "--no-figures", papers=[paper, FAILED, paper])
    first, failed, third = records(result.stdout)
    assert (result.returncode, failed, third) == (1, FAILED, first)
    assert [slide["figure"] for slide in first["slides"]] == [None]


def test_slides_never_replace_their_paper(tmp_path, slides):
    paper = illustrated_paper(tmp_path, "paper")
    before = (tmp_path / "paper.pdf").read_bytes()
    result = slides("-t", "pdf", "--out-dir", ".", papers=[paper])
    assert (result.returncode, b"is an input" in result.stderr) == (1, True)
    assert (tmp_path / "paper.pdf").read_bytes() == before


def test_a_preamble_saved_on_windows_reads_the_same(tmp_path, slides, paper):
    (tmp_path / "ours.tex").write_text("\\institute{Université}\r\n", "utf-16")
    result = slides("-t", "beamer", "--theme", "Madrid", "--preamble", "ours.tex", papers=[paper])
    assert "\\usetheme{Madrid}\n\n\\institute{Université}\n\n".encode() in result.stdout


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("-o a.docx", "give -t"),
        ("-o a.md --out-dir out", "not both"),
        ("--theme Madrid", "-t beamer"),
        ("-t beamer --theme a}b", "takes a name"),
        ("--slides 5 --minutes 5", "not both"),
        ("--minutes nan", "above 0"),
    ],
)
def test_mistakes_in_the_command_line(slides, arguments, advice):
    result = slides(*arguments.split())
    assert (result.returncode, advice.encode() in result.stderr) == (2, True)


def test_nothing_binary_goes_to_a_terminal(paper):
    near, far = pty.openpty()
    with os.fdopen(near, "rb"), os.fdopen(far, "wb") as terminal:
        command = ["ss-slides", "-t", "pdf"]
        result = subprocess.run(
            command, input=jsonl(paper), stdout=terminal, stderr=subprocess.PIPE, env=environment()
        )
    assert (result.returncode, b"-o talk.pdf" in result.stderr) == (2, True)
