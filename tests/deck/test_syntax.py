"""Finding and loading spaCy's model, and doing without it."""

import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from deck_builders import orchard_paper, titles
from support import run

from scislides.deck import syntax
from scislides.deck.build import build_deck
from scislides.deck.shorten import shorten
from scislides.errors import ScislidesError


def test_formulas_brackets_and_hyphenated_terms_are_one_word():
    text = "A state-of-the-art probe (SP) can't reach n = 2, e.g. 3.5%."
    assert [text[word.start : word.end] for word in syntax.split_words(text)] == [
        "A", "state-of-the-art", "probe (SP)", "ca", "n't", "reach", "n = 2", ",", "e.g.", "3.5%", ".",
    ]  # fmt: skip


def test_the_variable_may_name_the_package_or_the_model_in_it(monkeypatch):
    package = Path(find_spec(syntax.MODEL).origin).parent
    for folder in (package, next(package.glob("*/config.cfg")).parent):
        monkeypatch.setenv(syntax.MODEL_VARIABLE, str(folder))
        assert [word.dep for word in syntax.parse(["We sleep"])[0]] == ["nsubj", "ROOT"]


def test_without_the_model_rules_shorten_and_one_notice_says_how_to_get_it(monkeypatch, tmp_path, caplog):
    monkeypatch.setenv(syntax.MODEL_VARIABLE, str(tmp_path))
    text = (
        "However, the service sends nightly frost warnings to growers [2], which lets them light their "
        "heaters in time."
    )
    assert shorten([text])[0].lines == ["The service sends nightly frost warnings to growers"]
    assert len(set(titles(build_deck(orchard_paper(), slides=8)))) == 7
    assert caplog.text.count("spacy download en_core_web_sm") == 1


def test_a_broken_model_is_named(monkeypatch, tmp_path):
    (tmp_path / "config.cfg").write_text("not a model")
    monkeypatch.setenv(syntax.MODEL_VARIABLE, str(tmp_path))
    with pytest.raises(ScislidesError, match="cannot be loaded"):
        syntax.parse(["We sleep"])


def test_the_vocabulary_does_not_grow_with_a_batch():
    syntax.parse(["We sleep"])
    strings = syntax._load(None).vocab.strings
    size = len(strings)
    syntax.parse([f"We count zorblat{number}" for number in range(50)])
    assert len(strings) == size


def test_preloading_skips_torch_and_leaves_it_importable():
    script = (
        "import sys; from scislides.deck import syntax; syntax.preload()\n"
        "assert syntax.parse(['We sleep'])[0][1].dep == 'ROOT'\n"
        "assert not {'torch', 'spacy.cli', 'spacy.cli.info'} & set(sys.modules)"
    )
    result = run(sys.executable, "-c", script)
    assert (result.returncode, result.stderr) == (0, b"")
