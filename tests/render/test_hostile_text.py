"""A paper's text stays text, in every format and under the programs that read them."""

import io
import json
import unicodedata

import pptx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from render_builders import (
    checks,
    compiled,
    deck_of,
    needs_latex,
    needs_pandoc,
    page_texts,
    pandoc,
    picture,
    slide,
    talk_of,
)

from scislides.render.beamer import write_beamer
from scislides.render.latex_symbols import NATIVE, command_for
from scislides.render.markdown import write_markdown
from scislides.render.marp import write_marp
from scislides.render.pdf import draw_pdf
from scislides.render.powerpoint import write_pptx
from scislides.render.text import Run, mark_indices, printable, split_runs

MARKUP = r"""
    %&_#$\{} \input{notes} \end{frame} \relax ^^5cinput [1] <2-> \\ ~ ` `` '' ,, -- --- ... "
    <script>alert(1)</script> <!-- --> --!> &amp; &#65; *a* __b__ $x$ [a](b) ![a](b) [^1] @key ::: {.class}
    | 1. a) (i) - + = : > # :smile: https://example.org theme: _x000D_ 10^5 x^(n+1) ^ α≠β − é θ̂ 中 Ж 𝑥"""
UNSEEN = ["\x00", "\x1b[2J", "\n\n", "\r", "\t", "\u2028", "\u202e", "\ud800", "\uffff", "\u00a0", " "]
ATTACKS = [*MARKUP.split(), *UNSEEN, "word"]
texts = st.lists(st.sampled_from(ATTACKS) | st.text(max_size=3), min_size=1, max_size=6).map("".join)
batches = st.lists(texts.filter(lambda text: printable(text).strip()), min_size=12, max_size=12)
PLAIN_NODES = {"Str", "Space", "Superscript", "Strong", "Plain", "Para", "BulletList", "MetaInlines"}
EVERY_ATTACK = [f"{attack} z" for attack in ATTACKS]


def hostile_talk(batch, folder=None):
    """Each text as a title, a topic, a sentence, a caption and a note."""
    slides = [slide((1, t, None), (2, t), title=t, notes=printable(t), figure=0, caption=t) for t in batch]
    return talk_of(deck_of(*slides, title=batch[0], authors=batch[1:3]), picture(40, 20), folder=folder)


def as_read(text):
    """Readers curl an apostrophe, and may change one kind of space for another."""
    return "".join(text.replace("’", "'").split())


def expected(text):
    return as_read("".join(run.text for run in split_runs(printable(text))))


def pandoc_text(node):
    """The text under a node of pandoc's tree, which may hold no markup but our own."""
    if isinstance(node, list):
        return "".join(map(pandoc_text, node))
    if node == {"t": "Span", "c": [["", [], []], []]}:
        return ""
    assert node["t"] in PLAIN_NODES
    return node["c"] if node["t"] == "Str" else pandoc_text(node.get("c", []))


@needs_pandoc
@settings(max_examples=12)
@given(batches)
@example(EVERY_ATTACK)
def test_pandoc_reads_the_text_back(batch):
    slides = [slide((1, t, None), (2, t), title=t, notes=printable(t), glossary=t) for t in batch]
    tree = json.loads(pandoc(write_markdown(talk_of(deck_of(*slides, title=batch[0]))), "-t", "json"))
    assert as_read(pandoc_text(tree["meta"]["title"])) == expected(batch[0])
    blocks = tree["blocks"]
    for text, title, bullets, glossary, notes in zip(batch, *(blocks[at::4] for at in range(4)), strict=True):
        (italics,) = glossary["c"]
        assert italics["t"] == "Emph"
        assert as_read(pandoc_text([title["c"][2], bullets, italics["c"], notes["c"][1]])) == 5 * expected(
            text
        )


@settings(max_examples=15)
@given(batches)
@example(EVERY_ATTACK)
def test_commonmark_reads_marp_text_back(batch):
    slides = [slide(text, title=text, notes=printable(text), glossary=text) for text in batch]
    body = write_marp(talk_of(deck_of(*slides))).split("\n---\n", 2)[2]
    tokens = MarkdownIt().parse(body)
    lines = [token.children for token in tokens if token.type == "inline"]
    read = [
        "".join(t.content for t in line if t.content not in ("<sup>", "</sup>") or t.type == "text")
        for line in lines
    ]
    assert [as_read(text) for text in read] == [expected(text) for text in batch for _ in range(3)]
    comments = [token.content for token in tokens if token.content.startswith("<!--")]
    assert [comment.count("-->") for comment in comments] == [1] * len(batch)


@needs_latex
@settings(max_examples=3)
@given(batch=batches)
@example(batch=[" ".join(ATTACKS[start::12]) for start in range(12)])
def test_pdflatex_sets_it_without_complaint(tmp_path_factory, batch):
    folder = tmp_path_factory.mktemp("latex")
    notes_too = r"\setbeameroption{show notes}"
    pages = page_texts(compiled(write_beamer(hostile_talk(batch, folder), preamble=notes_too), folder))
    assert len(pages) == 1 + 2 * len(batch)


@needs_latex
def test_pdflatex_sets_any_glossary(tmp_path):
    slides = [slide("Frost", glossary=" ".join(ATTACKS[start::20])) for start in range(20)]
    slides.append(slide("Frost", glossary=r"%&_#$\{} \input{notes}"))
    pages = page_texts(compiled(write_beamer(talk_of(deck_of(*slides))), tmp_path))
    assert len(pages) == 22
    assert as_read(r"%&_#$\{} \input{notes}") in as_read(pages[-1])


@needs_latex
def test_pdflatex_shows_what_was_written(tmp_path):
    lines = [r"%&_#$\{} \input{notes} ~ ^ | <2-> --- ,, [1]", "[x] first", "<3> first", '"a" `b']
    pages = page_texts(compiled(write_beamer(talk_of(deck_of(slide(*lines, title="[t] #1")))), tmp_path))
    assert all(as_read(line) in as_read(pages[1]) for line in [*lines, "[t] #1"])


@needs_latex
@needs_pandoc
def test_pandoc_and_pdflatex_set_the_markdown(tmp_path):
    talk = hostile_talk([" ".join(ATTACKS[start::20]) for start in range(20)], tmp_path)
    latex = pandoc(write_markdown(talk), "-s", "-t", "beamer", cwd=tmp_path)
    assert len(page_texts(compiled(latex, tmp_path))) == 21


@settings(max_examples=5)
@given(batches)
@example(EVERY_ATTACK[::2])
@example(EVERY_ATTACK[1::2])
def test_powerpoint_holds_the_text(batch):
    slides = list(pptx.Presentation(io.BytesIO(write_pptx(hostile_talk(batch)))).slides)
    for text, made in zip(batch, slides[1:], strict=True):
        assert as_read(made.shapes.title.text + made.placeholders[1].text) == 3 * expected(text)
        assert made.notes_slide.notes_text_frame.text == printable(text)


@settings(max_examples=5)
@given(batches)
@example(EVERY_ATTACK)
def test_the_pdf_shows_the_text(batch):
    for text, page in zip(batch, page_texts(draw_pdf(hostile_talk(batch)))[1:], strict=True):
        if text.isascii():
            assert as_read(page).count(expected(text)) >= 4
        else:
            assert not checks.letters("".join(filter(str.isascii, text)) * 4) - checks.letters(page)


@needs_latex
def test_every_character_that_we_claim_for_pdflatex_compiles(tmp_path):
    codes = [*range(0xA0, 0x3100), *range(0xFB00, 0xFB07), *range(0x1D400, 0x1D800, 7), 0xFFFD]
    claimed = [c for c in map(chr, codes) if c in NATIVE or command_for(c) is not None]
    assert set("αΩ−≠≤∈→ℝ²₂őǎệờ№ﬁ") <= set(claimed)
    slides = [
        slide(" ".join(f"x{c}" for c in claimed[start:][:250])) for start in range(0, len(claimed), 250)
    ]
    compiled(write_beamer(talk_of(deck_of(*slides))), tmp_path)
    assert "Symbol \\" not in (tmp_path / "talk.log").read_text(errors="replace")  # "not provided by font"


@needs_latex
def test_greek_signs_and_accents_are_drawn_and_other_scripts_are_named(tmp_path, caplog):
    talk = talk_of(deck_of(slide("α Δ −3 a≠b Dvořák Müller", "中 Ж")))
    text = unicodedata.normalize("NFKC", page_texts(compiled(write_beamer(talk), tmp_path))[1])
    assert all(shown in text for shown in ("α", "−3", "ák Müller", "[U+4E2D] [U+0416]"))
    assert "\u0338" in unicodedata.normalize("NFD", text)  # the stroke of ≠
    assert "(CJK), Cyrillic characters" in caplog.text
    assert "xelatex or lualatex" in caplog.text


@pytest.mark.parametrize("word", ["שלום", "سلام"])
def test_no_tex_engine_is_advised_for_a_script_that_runs_from_the_right(word, caplog):
    write_beamer(talk_of(deck_of(slide(f"Ж {word}"))))
    assert "use -t pdf or -t pptx" in caplog.text
    assert "xelatex" not in caplog.text


def test_another_script_is_sized_for_the_engine_that_can_set_it():
    latex = write_beamer(
        talk_of(deck_of(slide(*["Цапли живут в камышах у реки"] * 4, title="Гнёзда цапель")))
    )
    assert "\\begin{frame}[shrink]{Гнёзда цапель}\n  \\bulletsize{12.3}" in latex


def test_the_pdf_has_fonts_for_other_scripts_and_names_what_it_lacks(caplog):
    data = draw_pdf(talk_of(deck_of(slide("α ≠ 中文 Ж\u00adук ∇", "שלום", "\ue000"))))
    assert all(shown in page_texts(data)[1] for shown in ("α ≠ 中文 Жук ∇", "שלום", "[U+E000]"))
    assert "none of the built-in fonts" in caplog.text
    assert len(data) < 500_000  # the Chinese font alone is 3 MB


def test_control_characters_are_shown_and_reported(caplog):
    assert printable(" a\x00b\r\n\tc\ud800") == "a[U+0000]b c[U+D800]"
    assert "control characters" in caplog.text


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("10^5 runs", [Run("10"), Run("5", "super"), Run(" runs")]),
        ("10^−3.", [Run("10"), Run("−3", "super"), Run(".")]),
        ("x^(n+(1))y", [Run("x"), Run("n+(1)", "super"), Run("y")]),
        ("τ\u0302^2", [Run("τ\u0302"), Run("2", "super")]),
        ("R^2-value", [Run("R"), Run("2", "super"), Run("-value")]),
        ("(^13C)", [Run("("), Run("13", "super"), Run("C)")]),
        ("x_i, τ^2_(t−1)", [Run("x"), Run("i", "sub"), Run(", τ"), Run("2", "super"), Run("t−1", "sub")]),
        ("max_len, a_b_c, x_train, j_doe@lab", [Run("max_len, a_b_c, x_train, j_doe@lab")]),
        ("$x_i^2$", [Run("$x_i^2$")]),
        ("a ^ b, ^c, d^", [Run("a ^ b, ^c, d^")]),
    ],
)
def test_superscripts_and_indices(text, runs):
    assert split_runs(mark_indices(text)) == runs
