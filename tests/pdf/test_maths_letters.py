"""Formulas in Unicode's own letters, which unicode-math, Word and ACM's template all write."""

import subprocess

import pytest
from pdf_builders import sentence, typeset
from render_builders import needs_latex

SPELLINGS = {
    "when $Z$ is low and $I$ rises": "when Z is low and I rises",
    "when $T = 4$ holds": "when T = 4 holds",
    "when $t_i$ falls below $x^k$ at night": "when t_i falls below x^k at night",
    "by the chance $P(V)$ of frost": "by the chance P(V) of frost",
    "in row $V$, on its $k$-th tree": "in row V, on its k-th tree",
    "on the $n$th night": "on the nth night",
    r"when $f\mkern5mu(x)$ or $of\mkern5mu fset=2$ holds": "when f(x) or offset = 2 holds",  # as newtx kerns
    "at a strain of $e_{xx}$ or more": "at a strain of e_xx or more",
}


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    for part in ("luaotfload.sty", "unicode-math.sty", "latinmodern-math.otf"):
        if subprocess.run(["kpsewhich", part], capture_output=True).returncode:
            pytest.skip(f"{part} is not installed")
    return typeset(SPELLINGS, r"\usepackage{unicode-math}", tmp_path_factory.mktemp("letters"), "lualatex")


@needs_latex
@pytest.mark.parametrize(("number", "text"), list(enumerate(SPELLINGS.values())))
def test_a_letter_keeps_its_spaces_and_gains_none(paper, number, text):
    assert sentence(paper, f"Heater {number} ")["text"] == f"Heater {number} starts {text}."


@needs_latex
def test_a_letter_that_office_stores_twice_is_read_once_and_a_wrong_one_is_marked(tmp_path):
    italic_alpha = "D835 DEFC"
    as_office_does = "".join(
        rf"\pdfglyphtounicode{{{glyph}}}{{{italic_alpha} {italic_alpha}}}" for glyph in ("alpha", "beta")
    )
    phrases = [r"when $\alpha$ is low", r"when $\alpha\beta$ is low"]
    paper = typeset(phrases, rf"\AtBeginDocument{{{as_office_does}}}", tmp_path)
    assert sentence(paper, "Heater 0 ")["text"] == "Heater 0 starts when α is low."
    assert "garbled" in sentence(paper, "Heater 1 ")["flags"]
