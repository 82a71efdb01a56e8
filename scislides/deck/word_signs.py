"""A sentence word by word, as the grader reads it. After a change here, run tools/train_grader.py."""

import re
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from scislides.deck.reading import Reading
from scislides.text.stems import STOP_WORDS, stem

MOST_TOKENS = 60

TOKEN = re.compile(r"[^\W_]+|[^\w\s]")
_ENDING = re.compile(r"(?:ing|ed|ly|s|ion|al|ic|ive)$")
_CAPITALISED = 3  # its column among a token's signs


def tokens_of(text: str) -> list[str]:
    """Never none, since the grader needs something to read."""
    return TOKEN.findall(text)[:MOST_TOKENS] or ["."]


@lru_cache(maxsize=1 << 13)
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


def word_signs(reading: Reading, tokens: list[str]) -> NDArray[np.float32]:
    """For each token: where else the listener has met it, how it is written, and where it stands."""
    title, abstract, introduction = reading.title_stems, reading.main_stems, reading.opening_stems
    flags = bytearray()
    for root, spelling in map(_spelling, tokens):
        flags.extend((root in title, root in abstract, root in introduction, *spelling))
    by_token = np.frombuffer(flags, np.uint8).reshape(len(tokens), -1)
    signs = np.concatenate((by_token, _places(len(tokens))), axis=1, dtype=np.float32)
    signs[0, _CAPITALISED] = 0  # at the start, a capital says nothing
    return signs


@lru_cache(maxsize=1 << 13)
def _spelling(token: str) -> tuple[str, tuple[bool, bool, bool]]:
    lower = token.lower()
    is_letter = len(token) == 1 and token.isalpha() and lower != "a"
    root = "" if lower in STOP_WORDS else stem(lower)
    return root, (token[0].isupper(), token[1:] != lower[1:], is_letter)


@cache
def _places(count: int) -> NDArray[np.float32]:
    return np.array([(at == 0, at == count - 1, 3 / (3 + at)) for at in range(count)], np.float32)
