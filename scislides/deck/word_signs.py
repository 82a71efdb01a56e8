"""A sentence word by word, as the grader reads it. After a change here, run tools/train_grader.py."""

import re
from functools import lru_cache

from scislides.deck.reading import Reading
from scislides.text.stems import STOP_WORDS, stem

MOST_TOKENS = 60

TOKEN = re.compile(r"[^\W_]+|[^\w\s]")
_ENDING = re.compile(r"(?:ing|ed|ly|s|ion|al|ic|ive)$")


def tokens_of(text: str) -> list[str]:
    """Never none, since the grader needs something to read."""
    return TOKEN.findall(text)[:MOST_TOKENS] or ["."]


def shape_of(token: str) -> str:
    """What stands in for a token that is too rare to have a vector. No shape is itself a token."""
    if not token.isalnum():
        return "<sign>"
    if token[0].isdigit():
        return "<number>"
    if len(token) == 1:
        return "<letter>"
    if not token[1:].islower():
        return "<code>"
    ending = _ENDING.search(token)
    return "<name>" if token[0].isupper() else f"<word{'-' + ending[0] if ending else ''}>"


def word_signs(reading: Reading, tokens: list[str]) -> list[tuple[float, ...]]:
    """For each token: where else the listener has met it, how it is written, and where it stands."""
    title, abstract, introduction = reading.title_stems, reading.main_stems, reading.opening_stems
    last = len(tokens) - 1
    return [
        (
            *(root in title, root in abstract, root in introduction),
            *(is_capitalised and at > 0, is_code, is_letter),
            *(at == 0, at == last, 3 / (3 + at)),
        )
        for at, (root, is_capitalised, is_code, is_letter) in enumerate(map(_spelling, tokens))
    ]


@lru_cache(maxsize=1 << 13)
def _spelling(token: str) -> tuple[str, bool, bool, bool]:
    lower = token.lower()
    is_letter = len(token) == 1 and token.isalpha() and lower != "a"
    root = "" if lower in STOP_WORDS else stem(lower)
    return root, token[0].isupper(), token[1:] != lower[1:], is_letter
