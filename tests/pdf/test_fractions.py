"""Fractions in a line of text, as TeX really sets them."""

import pytest
from pdf_builders import sentence, typeset
from render_builders import needs_latex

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
    phrases = [f"after ${formula}$ visits" for formula in formulas]
    paper = typeset(phrases, r"\usepackage{amsmath}", tmp_path_factory.mktemp("fractions"))
    return {
        formula: sentence(paper, f"Heater {number} ")["text"].partition(" after ")[2].partition(" visits")[0]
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
