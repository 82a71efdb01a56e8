import pytest
from hypothesis import given
from hypothesis import strategies as st

from scislides.text.hyphens import Hyphenator

PARTS = st.text("bcdefghiklmpstu", min_size=2, max_size=8)


def joined(before, after, elsewhere=""):
    return Hyphenator([elsewhere, before, after]).join(before, after) + after


@given(PARTS, PARTS, st.sampled_from(["", "-"]))
def test_the_papers_own_spelling_decides(left, right, hyphen):
    word = left + hyphen + right
    assert joined(f"a {left}-", f"{right} z", f"we wrote {word} here") == f"a {word} z"


@given(st.text("ab1- .", min_size=1), st.text("ab1- ."))
def test_only_a_hyphen_or_a_space_ever_changes(before, after):
    assert Hyphenator([before, after]).join(before, after) in (before, before.removesuffix("-"), before + " ")


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("train-", "ing", "training"),
        ("under-", "standing", "understanding"),
        ("state-of-", "the-art", "state-of-the-art"),
        ("state-", "of-the-art", "state-of-the-art"),
        ("document-", "level", "document-level"),
        ("energy-", "preserving", "energy-preserving"),
        ("non-", "Gaussian", "non-Gaussian"),
        ("HIVE-", "B", "HIVE-B"),
        ("SHA-", "256", "SHA-256"),
        ("pre-", "and post-test", "pre- and post-test"),
        ("soft\xad", "ware", "software"),
        ("https://example.", "org/bees", "https://example.org/bees"),
        ("a dash -", "here", "a dash - here"),
    ],
)
def test_words_seen_once(before, after, expected):
    assert joined(before, after, "the energy under it") == expected
