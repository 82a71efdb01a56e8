"""XeLaTeX and LuaLaTeX set the Beamer source, and the Markdown through pandoc."""

import shutil
import subprocess
import unicodedata

import pymupdf
import pytest
from render_builders import checks, compiled, deck_of, needs_pandoc, page_texts, pandoc, slide, talk_of

from scislides.render.beamer import write_beamer
from scislides.render.latex_symbols import command_for
from scislides.render.markdown import write_markdown

FONT = "DejaVu Sans"
PARTS = {"xelatex": "xelatex.ini", "lualatex": "luaotfload.sty"}  # TeX's base has the programs without these


@pytest.fixture(params=PARTS)
def engine(request):
    name = request.param
    if not shutil.which(name) or subprocess.run(["kpsewhich", PARTS[name]], capture_output=True).returncode:
        pytest.skip(f"{name} is not installed")
    return name


def from_beamer(talk, font=None):
    return write_beamer(talk, preamble=font and rf"\setsansfont{{{font}}}")


def from_markdown(talk, font=None):
    return pandoc(write_markdown(talk), "-s", "-t", "beamer", *(["-V", f"mainfont={font}"] if font else []))


each_source = pytest.mark.parametrize(
    "source", [from_beamer, pytest.param(from_markdown, marks=needs_pandoc)]
)


@each_source
def test_signs_need_no_font_of_the_users(source, engine, tmp_path):
    codes = [*range(0xA0, 0x250), *range(0x391, 0x3AA), *range(0x3AC, 0x3CA), *range(0x2010, 0x2300)]
    signs = [c for c in map(chr, codes) if command_for(c)]
    slides = [slide(" ".join(f"x{c}" for c in signs[start:][:200])) for start in range(0, len(signs), 200)]
    talk = talk_of(deck_of(slide("Θ(n) and Δ in 5 m² or ½ of ǫ and ȩ, f′ ≤ 3 for a\ufffdb"), *slides))
    text = page_texts(compiled(source(talk), tmp_path, engine))[1]
    assert all(shown in unicodedata.normalize("NFKC", text) for shown in ("Θ(n)", "Δ", "m2", "ǫ", "≤", "?"))


@each_source
def test_words_of_other_scripts_are_set_in_the_users_font(source, engine, tmp_path):
    lines = ["Цапли живут в камышах", "Οι ερωδιοί ζουν στα καλάμια"]
    pdf = compiled(source(talk_of(deck_of(slide(*lines), title="Гнёзда Δ")), FONT), tmp_path, engine)
    assert all(line in page_texts(pdf)[1] for line in lines)
    with pymupdf.open(pdf) as document:
        assert document.metadata["title"] == "Гнёзда Δ"


def test_the_users_class_may_load_fontspec(engine, tmp_path):
    (tmp_path / "lab.cls").write_text(r"\LoadClass{beamer}\RequirePackage{fontspec}")
    latex = write_beamer(talk_of(deck_of(slide("Θ(n) nests"))), preamble=r"\documentclass{lab}")
    assert "Θ(n) nests" in page_texts(compiled(latex, tmp_path, engine))[1]


def test_a_character_that_the_font_lacks_is_reported(engine, tmp_path):
    (tmp_path / "talk.tex").write_text(from_beamer(talk_of(deck_of(slide("中")))))
    assert any("U+4E2D" in complaint for complaint in checks.compile_latex(tmp_path / "talk.tex", engine))
