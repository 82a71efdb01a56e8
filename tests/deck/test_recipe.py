"""`--style paper`: section 4.5 as it is written."""

import gzip

from deck_builders import bullets, selected, titles
from support import ROOT

from scislides.deck.build import build_deck
from scislides.deck.frequency import RAREST, TABLE, document_frequency


def test_whole_sentences_four_to_a_slide_under_five_tokens_of_the_heading():
    texts = [f"However, mast {number} relays every packet [2]." for number in range(6)]
    paper = selected(
        *((text, 0) for text in texts), sections=[{"title": "A radio network for steep hillside orchards"}]
    )
    deck = build_deck(paper, style="paper")
    assert titles(deck) == ["A radio network for steep"] * 2
    assert [len([b for b in s["bullets"] if "sentence" in b]) for s in deck["slides"]] == [4, 2]
    assert [b["text"] for b in bullets(deck) if "sentence" in b] == texts


def test_rare_noun_phrases_of_several_words_are_the_first_level():
    deck = build_deck(selected("The model uses a frost pocket.", "Air fills a frost pocket."), style="paper")
    assert [(b["level"], b["text"]) for b in bullets(deck)] == [
        (1, "a frost pocket"),
        (2, "The model uses a frost pocket."),
        (2, "Air fills a frost pocket."),
    ]


def test_the_table_knows_common_phrases_and_can_be_searched():
    assert document_frequency("The model") > document_frequency("hash table") > 10
    assert document_frequency("frost pocket") == document_frequency("the mode l") == 0
    lines = gzip.decompress((ROOT / "scislides" / "deck" / TABLE).read_bytes()).splitlines()
    assert lines == sorted(lines)
    assert min(int(line.split(b"\t")[1]) for line in lines) == RAREST
