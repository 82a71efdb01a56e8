"""How the pattern of a pin or a ban matches: as text typed on a keyboard, and as a regular expression."""

import re
from functools import lru_cache

_ON_KEYBOARD = str.maketrans("‘’ʼ′“”„‐‑‒–—−", "''''\"\"\"------")
_SPACED_SIGN = re.compile(r" ?([=<>≤≥±]) ?")


def text_match(pattern: str, text: str) -> str | None:
    """The whole words in which the pattern stands. "p<0.05" is in "p < 0.05", and "it's" in "it’s"."""
    typed = _typed(text)
    start = typed.find(_typed(pattern))
    return _whole_words(typed, start, start + len(_typed(pattern))) if start >= 0 else None


def expression_match(pattern: str, text: str) -> str | None:
    """The same for a regular expression. One that is malformed matches nothing."""
    try:
        expression = re.compile(pattern, re.IGNORECASE)
    except (re.error, OverflowError):
        return None
    match = expression.search(text) or expression.search(text.translate(_ON_KEYBOARD))
    return match and _whole_words(text, *match.span())


@lru_cache(maxsize=8192)  # each pattern meets every sentence
def _typed(text: str) -> str:
    return _SPACED_SIGN.sub(r"\1", re.sub(r"\s+", " ", text.lower().translate(_ON_KEYBOARD)))


def _whole_words(text: str, start: int, end: int) -> str:
    while 0 < start < end and text[start - 1 : start + 1].isalnum():
        start -= 1
    while start < end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    return text[start:end]
