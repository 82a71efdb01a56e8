"""Sentences that the source has cut at an abbreviation."""

import pytest
from deck_builders import selected, shown
from hypothesis import given
from hypothesis import strategies as st
from select_builders import LEANING, chosen, scored, words_chosen

from scislides.deck.build import build_deck
from scislides.select import select
from scislides.text.cuts import cut_sentences

PIECES = [
    "The first cheap water meters were built by Okafor et al.",
    "(2016) for small networks (e.g.",
    "villages on a single well).",
]
WHOLE = "Large pumps waste energy through most of the day."


def paper_with(*more):
    return scored(*((text, 1) for text in PIECES), (WHOLE, 0.1), *more)


@pytest.mark.parametrize(
    ("first", "second", "is_cut"),
    [
        ("We follow Okafor et al.", "(2016) in this.", True),
        ("Okafor et al.", "built the meters.", True),
        ("Some towns are small, e.g.", "Alder and Birch.", True),
        ("The cost is plotted in Fig.", "3 for each town.", True),
        ("The meters are those of Okafor et al.", "We bought forty.", False),
        ("We call this model A.", "Training takes an hour.", False),
        ("The operators said no.", "We asked again.", False),
        ("The pumps ran at night.", "where power is cheap.", False),
        ("Some towns are small, e.g.", " ", False),
    ],
)
def test_a_cut_is_known_by_the_abbreviation_and_what_follows(first, second, is_cut):
    assert cut_sentences([{"text": first}, {"text": second}]) == ([range(2)] if is_cut else [])


@pytest.mark.parametrize("home", ["section", "paragraph"])
def test_no_sentence_runs_into_the_next_section_or_paragraph(home):
    sentences = [{"text": text, home: number} for text, number in zip(PIECES, (0, 1, 1), strict=True)]
    assert cut_sentences(sentences) == [range(1, 3)]


@pytest.mark.parametrize("solver", ["ilp", "greedy"])
def test_a_summary_takes_all_the_pieces_or_none(solver):
    length = len(" ".join(PIECES).split())
    assert chosen(select(paper_with(), solver=solver, words=length)) == PIECES
    assert chosen(select(paper_with(), solver=solver, words=length - 1)) == [WHOLE]


def test_a_sentence_can_lean_on_one_in_pieces():
    paper = scored(*((text, 0) for text in PIECES), (LEANING, 1))
    assert chosen(select(paper, words=100)) == [*PIECES, LEANING]


@pytest.mark.parametrize("length", [{"minutes": 5}, {"ratio": 1, "unit": "sentences"}])
def test_a_talk_or_a_count_of_sentences_takes_no_piece(length):
    assert chosen(select(paper_with(), **length)) == [WHOLE]


def test_without_the_story_rules_a_piece_is_a_sentence():
    assert chosen(select(paper_with(), story=False, words=11)) == PIECES[:1]


@given(st.lists(st.sampled_from([True, False, None]), min_size=3, max_size=3), st.integers(22, 40))
def test_a_pin_or_a_ban_holds_for_its_own_piece(keeps, words):
    paper = paper_with()
    for sentence, keep in zip(paper["sentences"], keeps, strict=False):
        sentence["keep"] = keep
    result = select(paper, words=words)
    marks = [sentence["selected"] for sentence in result["sentences"][:3]]
    assert marks == ([True] * 3 if keeps == [None] * 3 else [keep is True for keep in keeps])
    assert words_chosen(result) <= words


@pytest.mark.parametrize("length", [{}, {"slides": 3}])
def test_a_piece_reaches_a_slide_only_by_a_pin(length):
    paper = selected(*PIECES, WHOLE)
    assert shown(build_deck(paper, **length)) == {3}
    paper["sentences"][0]["keep"] = True
    assert shown(build_deck(paper, **length)) == {0, 3}
