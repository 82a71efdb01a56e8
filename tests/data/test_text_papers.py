"""What the Markdown, plain text and TEI readers make of the shapes that papers come in."""

import pytest

from scislides.parse import parse_bytes
from scislides.read.tex_maths import tex_to_text


def read(text):
    return parse_bytes(text.encode(), paper_id="p")


def texts(text):
    return [sentence["text"] for sentence in read(text)["sentences"]]


def outline(text):
    return [(section["title"], section["level"]) for section in read(text)["sections"]]


def tei(body, back=""):
    header = "<teiHeader><abstract><p>In brief.</p></abstract></teiHeader>"
    return f"<TEI>{header}<text><body>{body}</body><back>{back}</back></text></TEI>"


@pytest.mark.parametrize(
    "front",
    [
        "# Leaks: A Study\n\nFirst Author^1^, Second Author, PhD\n\nSample University\nNew Town",
        "RESEARCH ARTICLE\n\n## OPEN\n\n# **Leaks: A Study**\n\n### First Author\n\n### Second Author",
        "Leaks: A Study\n====\n\nBy First Author and Second Author",
        "% Leaks: A Study\n% First Author; Second Author\n% 2020",
        "---\ntitle: Leaks: A Study\nauthor: First Author, Second Author\n---",
        "---\ntitle: 'Leaks: *A Study*'\nauthors:\n"
        "- given-names: First\n  surname: Author\n- Second Author\n---",
        "Journal of Samples 3 (2020) 1-9\n\nLeaks:\n\nA Study\nFirst Author* & Second Author",
    ],
)
def test_front_matter(front):
    paper = read(f"{front}\n\nAbstract\n\nPipes leak, says a study.\n")
    assert (paper["title"], paper["authors"]) == ("Leaks: A Study", ["First Author", "Second Author"])
    assert [(s["section"], s["text"]) for s in paper["sentences"]] == [(0, "Pipes leak, says a study.")]


def test_a_title_of_ordinary_words_runs_over_two_lines():
    paper = read("Finding Hidden\nWater Leaks\nFirst Author\n\nMost water leaks are hidden.")
    assert (paper["title"], paper["authors"]) == ("Finding Hidden Water Leaks", ["First Author"])


@pytest.mark.parametrize("text", ["Pipes leak.", "# Introduction\n\nPipes leak."])
def test_neither_a_sentence_nor_a_section_is_taken_for_a_title(text):
    assert (read(text)["title"], texts(text)) == ("", ["Pipes leak."])


def test_markdown_levels_count_from_the_first_section_and_numbers_overrule_them():
    text = "# Title\n## Rig\nOne.\n#### Pump\nTwo.\n## 2.1 Flow\nThree."
    assert outline(text) == [("Rig", 1), ("Pump", 2), ("Flow", 2)]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("It costs $5 or $10, as in a_b_c &amp; `x*y`.", ["It costs $5 or $10, as in a_b_c & x*y."]),
        ("It grows [@key; @other] by 10<sup>5</sup> or 2^8^.", ["It grows by 10^5 or 2^8."]),
        ('See [1](#a){reference-type="ref"} for {x, y}.', ["See 1 for {x, y}."]),
        ("    An indented line\nis no code.\n\n    but(this)", ["An indented line is no code."]),
        ("We define\n$$x = 1$$\nThe rest follows.", ["We define", "The rest follows."]),
        ("Kept.\n\n  Pipe   Loss\n  ----- -----\n  Iron   3\n\n::: {#refs}\nA book.\n:::\n", ["Kept."]),
        (
            "Kept.\n\n<!-- A comment. -->\n\n**References**\n\nA book.\n\n# Appendix\n\nMore.",
            ["Kept.", "More."],
        ),
    ],
)
def test_markdown_markup_leaves_only_prose(markdown, expected):
    assert texts(f"# Method\n\n{markdown}") == expected


def test_markdown_captions_are_numbered_where_they_have_no_label():
    text = (
        "# Method\nTable 2 shows it.\n\n![A rig](a.png)\n\n<figcaption>A pump</figcaption>\n\nTable: Losses"
    )
    figures = [(figure["label"], figure["caption"]) for figure in read(text)["figures"]]
    assert figures == [("Figure 1", "A rig"), ("Figure 2", "A pump"), ("Table 1", "Losses")]
    assert texts(text) == ["Table 2 shows it."]


@pytest.mark.parametrize(
    ("tex", "text"),
    [(r"\Delta t \pm 5\%", "Δ t ± 5%"), (r"x^{n+1}_{\mathrm{max}}", "x^(n+1)_max"), (r"\sqrt{n}", "√n")],
)
def test_simple_tex_becomes_text(tex, text):
    assert tex_to_text(tex) == text


def test_other_tex_is_flagged_as_maths():
    (sentence,) = read("# Method\n\nThe share of all the water is $\\frac{a}{b}$.")["sentences"]
    assert sentence["flags"] == ["maths"]


def test_text_joins_lines_and_pages_and_keeps_real_hyphens():
    text = "A low-cost test needs train-\ning, a low-\ncost rig and state-of-\nthe-art\n\n7\n\fpumps."
    assert texts(text) == ["A low-cost test needs training, a low-cost rig and state-of-the-art pumps."]


def test_text_headings_need_no_blank_lines_and_figure_labels_are_not_headings():
    text = (
        "Title\nI. INTRODUCTION\nOne.\nA. Pumps\nTwo.\n\nFlow Rate\n\n0 5 10\n\n2.1\n\nIron Pipes\n\nThree."
    )
    assert [title for title, _ in outline(text)] == ["INTRODUCTION", "Pumps", "Iron Pipes"]


def test_a_wrapped_list_item_is_no_heading_and_a_title_needs_no_blank_line():
    text = "Leaks\nWe make one claim about pipes.\n\n1. Sensors find most of the\nleaks at night."
    assert (read(text)["title"], outline(text)) == ("Leaks", [])
    assert texts(text) == ["We make one claim about pipes.", "Sensors find most of the leaks at night."]


def test_a_run_in_abstract_ends_with_its_paragraph():
    paper = read("Title\n\nAbstract—Pipes leak.\n\nKeywords: pipes, leaks\n\nThe body starts.")
    assert [(s["section"], s["text"]) for s in paper["sentences"]] == [
        (0, "Pipes leak."),
        (None, "The body starts."),
    ]


def test_tei_mends_what_grobid_gets_wrong():
    body = '<div><head>Theorem 1 Every pipe</head><p>leaks<ref type="bibr">12</ref>.</p></div>'
    body += "<figure><head>Fig. 2 .</head><figDesc>A rig.</figDesc></figure>"
    paper = read(tei(body))
    assert paper["sentences"][1]["text"] == "Theorem 1 Every pipe leaks [12]."
    assert paper["sentences"][1]["section"] is None
    assert paper["figures"] == [{"kind": "figure", "label": "Figure 2", "caption": "Fig. 2. A rig."}]


def test_tei_nested_divisions_and_back_matter():
    body = "<div><head>Rig</head><div><head>Pump</head><p>One.</p></div></div>"
    back = '<div type="funding"><p>Paid.</p></div>'
    back += '<div type="annex"><div><head>Proofs</head><p>Two.</p></div></div>'
    assert [(s["title"], s["level"], s.get("role")) for s in read(tei(body, back))["sections"][1:]] == [
        ("Rig", 1, None),
        ("Pump", 2, None),
        ("Funding", 1, "back"),
        ("Proofs", 1, "appendix"),
    ]


PARTS = {"Background": "Frost kills buds.", "Methods": "We sprayed 40 trees.", "Findings": "Most buds lived."}


@pytest.mark.parametrize("heading", ["Abstract", "Summary"])
@pytest.mark.parametrize("form", ["**{}:** {}\n\n", "**{}** {}\n\n", "{}: {} ", "### {}\n\n{}\n\n"])
def test_a_structured_abstract_loses_its_labels(heading, form):
    abstract = "".join(form.format(*part) for part in PARTS.items())
    paper = read(f"# Buds\n\n## {heading}\n\n{abstract}\n\n## Introduction\n\nResults: none so far.\n")
    roles = [(paper["sections"][s["section"]]["role"], s["text"]) for s in paper["sentences"]]
    assert roles == [*(("abstract", t) for t in PARTS.values()), ("introduction", "Results: none so far.")]


@pytest.mark.parametrize(
    "abstract",
    [
        ["Design Patterns help growers.", "Context Aware probes do too.", "Importance Sampling is best."],
        ["Background: frost kills many buds.", "Significance—not size—drives the choice of probes."],
    ],
)
def test_a_sentence_keeps_the_words_that_it_needs(abstract):
    assert texts(f"# Buds\n\n## Abstract\n\n{' '.join(abstract)}\n") == abstract


def test_a_paper_nested_under_its_abstract_keeps_its_chapters():
    chapters = "### Methods\n\nWe count.\n\n### Results\n\nTen die.\n\n## Appendix\n\nNone."
    paper = read(f"# Buds\n\n## Abstract\n\nBuds die.\n\n{chapters}")
    assert [section["role"] for section in paper["sections"]] == ["abstract", "method", "results", "appendix"]


def test_medical_degrees_are_no_authors():
    paper = read("# Buds\n\nAnn Example, MBBS, RN; Bob Sample, PharmD\n\n## Abstract\n\nBuds die.")
    assert paper["authors"] == ["Ann Example", "Bob Sample"]
