"""Fractions in a line of text, as TeX really sets them."""

import pytest
from pdf_builders import sentence
from render_builders import compiled, needs_latex

from scislides.read.pdf import read_pdf

SPELLINGS = {
    r"O(\frac{\log m}{\log\log m})": "O((log m)/(log log m))",
    r"O(\frac{1}{k^2})": "O(1/k^2)",
    r"O\left(\frac{n}{k}\right)": "O (n/k)",
    r"\lceil\frac{n}{m}\rceil": "⌈n/m⌉",
    r"n \log\frac{u}{n}": "n log (u/n)",
    r"q = \frac{1}{\sqrt{c}}": "q = 1/√c",
    r"q = \frac{S_f}{S_n}": "q = S_f/S_n",
    r"q = \frac{1}{1+d'}": "q = 1/(1+d′)",
}
NO_FRACTIONS = [r"\binom{n}{k}", r"\log_2^3 n", r"\left[\begin{smallmatrix}a\\b\end{smallmatrix}\right]"]


@pytest.fixture(scope="module")
def spelled(tmp_path_factory):
    """What each formula comes out as, each from a paragraph of its own."""
    formulas = [*SPELLINGS, *NO_FRACTIONS]
    paragraphs = "\n\n".join(
        f"Hive {number} needs ${formula}$ visits from its keeper. The bees are counted at dawn and again "
        "at dusk, and the keeper writes both counts into the book that hangs beside the hive."
        for number, formula in enumerate(formulas)
    )
    latex = (
        r"\documentclass{article}\usepackage{amsmath}\title{Counting Bees}\author{Ann Ash}\date{}"
        rf"\begin{{document}}\maketitle\section{{Introduction}}{paragraphs}\end{{document}}"
    )
    paper = read_pdf(compiled(latex, tmp_path_factory.mktemp("fractions")).read_bytes())
    return {
        formula: sentence(paper, f"Hive {number} ")["text"].partition(" needs ")[2].partition(" visits")[0]
        for number, formula in enumerate(formulas)
    }


@needs_latex
@pytest.mark.parametrize(("formula", "text"), SPELLINGS.items())
def test_a_fraction_keeps_its_bar_and_its_own_scripts(spelled, formula, text):
    assert spelled[formula] == text


@needs_latex
@pytest.mark.parametrize("formula", NO_FRACTIONS)
def test_other_things_that_are_stacked_get_no_bar(spelled, formula):
    assert spelled[formula]
    assert "/" not in spelled[formula]
