"""Terms, the keys of a record's `terms`: a word's stem, or two neighbouring stems and a space."""

import re
from itertools import pairwise

from scislides.text.stems import stem

WORD = re.compile(r"([^\W_]+)")  # the group makes `split` return the words along with the gaps


def stems_of(text: str) -> list[str]:
    return [stem(word.lower()) for word in WORD.findall(text)]


def terms_of(text: str) -> list[str]:
    """Every occurrence of a term: the stems, then the pairs."""
    stems = stems_of(text)
    return stems + [f"{left} {right}" for left, right in pairwise(stems)]
