"""In how many of PS5K's papers a phrase occurs. tools/count_phrases.py builds the table."""

import gzip
import re
from bisect import bisect_left
from functools import cache
from importlib.resources import files

from scislides.text.stems import STOP_WORDS

TABLE = "phrase-frequency.tsv.gz"  # sorted lines of a phrase, a tab and a count
RAREST = 11  # the table leaves out phrases that are in fewer papers than this
DETERMINERS = frozenset({"the", "a", "an", "this", "these", "our", "its", "their"})
# Stop words that can stand inside a noun phrase: "the same time", "other nodes".
_MODIFIERS = frozenset({"same", "other", "more", "most", "few", "own", "only", "very"})
BREAKS = STOP_WORDS - _MODIFIERS
TOKEN = re.compile(r"\w+(?:[-'’]\w+)*|\S")


def document_frequency(phrase: str) -> int:
    """The count for a phrase of two or more words, in any case; 0 if it is rare."""
    key = " ".join(TOKEN.findall(phrase.lower())).encode() + b"\t"
    lines = _lines()
    at = bisect_left(lines, key)
    return int(lines[at][len(key) :]) if at < len(lines) and lines[at].startswith(key) else 0


@cache
def _lines() -> list[bytes]:
    return gzip.decompress(files("scislides.deck").joinpath(TABLE).read_bytes()).splitlines()
