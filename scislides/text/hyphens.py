"""Decide whether a hyphen at the end of a line belongs to the word, using the paper as its own dictionary."""

import re
from collections import Counter
from collections.abc import Iterable


def _word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_TOKEN = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_TAIL = re.compile(r"([^\W_]+-)?([^\W_]+)-$")
_HEAD = re.compile(r"([^\W_]+)(-[^\W_])?")
# Words that start or end a compound far more often than a longer word.
_FIRST_PARTS = _word_set("self well non cross high low long short real fine half ill quasi semi two three")
_LAST_PARTS = _word_set(
    "based level specific driven aware free like scale related dependent independent oriented wise art "
    "known dimensional grained trained term time order world defined making making quality range friendly "
    "year old"
)
# Words that are also syllables, so that seeing them alone says nothing.
_PREFIXES = _word_set(
    "a an as at be by con de dis do en ex for fore how im in inter is it micro mis multi no of on or out "
    "over per pre pro re so sub super the there to trans un under up us we where with any some every "
    "further more never"
)
_SUFFIXES = _word_set(
    "able age al ally ant ate ed er ers ing ion ions ity ive less ly man ment ness or out over ship ward "
    "work works set sets line lines point points load flow base bases ever fore self selves thing body "
    "stand come put"
)
_LINKS = _word_set("of the to and by")  # as in "state-of-the-art"
STEM = 3  # letters after the break that must match for one word to vouch for another
MIN_BREAKS = 8
RARELY_SPLITS = 0.25  # under this share of known words among the breaks, the typesetter never splits words
_ENDING = re.compile(r"([tsz]ions?|ings?|ments?|ity|ities|[ae]nces?|ly|ness|i[sz](ed|ing))(?![a-z])")
_PARTICIPLE = re.compile(r"[^aeiou]\w{4,}(ing|ed)")  # "energy-preserving"


class Hyphenator:
    def __init__(self, lines: Iterable[str]) -> None:
        self._words: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()
        breaks = []
        left = None
        for line in lines:
            tokens = _TOKEN.findall(line.lower())
            if left and tokens:
                breaks.append(left + tokens.pop(0).partition("-")[0])
            left = tokens.pop().rpartition("-")[2] if line.endswith(("-", "\xad")) and tokens else None
            self._words.update(tokens)
        for token, count in [item for item in self._words.items() if "-" in item[0]]:
            parts = token.split("-")
            for index, part in enumerate(parts):
                self._words[part] += count
                self._pairs[parts[index - 1] if index else "", part] += count
        self._stems = {word[:end] for word in self._words for end in range(5, len(word) + 1)}
        known = sum(word in self._words for word in breaks)
        self._splits_words = len(breaks) < MIN_BREAKS or known >= RARELY_SPLITS * len(breaks)

    def join(self, before: str, after: str) -> str:
        """`before` with the ending that it needs for `after` to follow directly."""
        if before.endswith("\xad"):
            return before[:-1]
        tail = _TAIL.search(before, before.rfind(" ") + 1) if before.endswith("-") else None
        head = _HEAD.match(after)
        if not tail or not head:
            return before if _runs_on(before, after) else before + " "
        if (
            head[1] in ("and", "or", "und", "oder")
            and not head[2]
            and (tail[2] + head[1]).lower() not in self._words
        ):
            return before + " "  # "pre- and post-test"
        return before if self._keeps(tail[2], head[1], compound=bool(tail[1] or head[2])) else before[:-1]

    def _keeps(self, left: str, right: str, compound: bool) -> bool:
        """`compound` tells whether the word has another hyphen."""
        first, last = left.lower(), right.lower()
        together, apart = self._words[first + last], self._pairs[first, last]
        if together or apart:
            return apart > together
        if _ENDING.match(right):
            return False
        if not (left[-1].isalpha() and right[0].isalpha()) or left[-1].isupper() != right[0].isupper():
            return True
        if len(left) == 1 or len(right) == 1 or not self._splits_words:
            return True
        if len(last) >= STEM and first + last[:STEM] in self._stems:
            return False
        if compound:
            return last in self._words or last in _LAST_PARTS or bool({first, last} & _LINKS)
        return self._looks_compound(first, last)

    def _looks_compound(self, first: str, last: str) -> bool:
        if first in _FIRST_PARTS:
            return last in self._words or last in _LAST_PARTS or len(last) > 5
        if first in _PREFIXES or last in _SUFFIXES or min(len(first), len(last)) < 3:
            return False
        if last in _LAST_PARTS:
            return len(first) > 3 or first in self._words
        return first in self._words and (
            last in self._words or (len(first) > 3 and bool(_PARTICIPLE.fullmatch(last)))
        )


def _runs_on(before: str, after: str) -> bool:
    """Whether a line breaks after a closed dash or inside a web address."""
    last = before[before.rfind(" ") + 1 :]
    if len(last) > 1 and last[-1] in "-–—/":
        return True
    in_address = last.endswith((".", ":", "_")) and re.search(r"https?:|www\.", last) is not None
    return in_address and not after[:1].isupper()
