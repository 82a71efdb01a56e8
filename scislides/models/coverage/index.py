"""A paper's words and word pairs as arrays, so that all their features are counted at once."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from scislides.text.stems import stem
from scislides.text.terms import WORD, stems_of

Floats = NDArray[np.floating]
Ints = NDArray[np.int64]
Keys = NDArray[np.uint32]

_MIXER = np.uint32(0x9E3779B1)  # odd and irregular, so that "a b" and "b a" get unrelated keys


@dataclass(frozen=True)
class Terms:
    """The terms of one length. `keys`, `first` and `count` have a row a term, the rest an occurrence."""

    keys: Keys  # sorted hashes: a model stores these and never a word
    first: Ints  # the first occurrence
    count: Ints
    term: Ints
    token: Ints  # where the occurrence starts
    sentence: Ints

    @classmethod
    def gather(cls, keys: Keys, token: Ints, sentence: Ints) -> "Terms":
        distinct, first, term, count = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        return cls(distinct, first, count, term, token, sentence)

    def total(self, by_occurrence: NDArray[np.generic]) -> Floats:
        return np.bincount(self.term, by_occurrence.astype(float), len(self.keys)).astype(float, copy=False)

    def mean(self, by_occurrence: NDArray[np.generic]) -> Floats:
        return self.total(by_occurrence) / self.count

    def means(self, by_sentence: Floats) -> Floats:
        """For each column of a table with a row a sentence, the mean over each term's occurrences."""
        in_term_order = by_sentence[self.sentence[np.argsort(self.term, kind="stable")]]
        totals = np.add.reduceat(in_term_order, np.cumsum(self.count) - self.count)
        return np.asarray(totals / self.count[:, None])

    def distinct(self, by_occurrence: Ints) -> Ints:
        """How many different numbers, from 0 up, each term's occurrences have."""
        stride = by_occurrence.max(initial=0) + 1
        codes = np.sort(self.term * stride + by_occurrence)  # np.unique would hash them, which is slower
        return np.bincount(codes[np.diff(codes, prepend=-1) > 0] // stride, minlength=len(self.keys))

    def highest(self, by_occurrence: Floats) -> Floats:
        best = by_occurrence[self.first]
        np.maximum.at(best, self.term, by_occurrence)
        return best

    def count_in(self, other: "Terms") -> Ints:
        """How often each term occurs in another text."""
        rows, found = find_keys(other.keys, self.keys)
        counts = np.zeros(len(self.keys), np.int64)
        counts[found] = other.count[rows]
        return counts


class Strings:
    """A long run of few distinct strings, each of which is looked at once."""

    def __init__(self, run: list[str]) -> None:
        self.run = run
        self._distinct = list(dict.fromkeys(run))
        numbers = {string: number for number, string in enumerate(self._distinct)}
        self._numbers = np.fromiter(map(numbers.__getitem__, run), np.int64, len(run))

    def measure(self, function: Callable[[str], int]) -> Ints:
        return np.fromiter(map(function, self._distinct), np.int64, len(self._distinct))[self._numbers]


class Index:
    """The tokens of some sentences, and the words and pairs that they make."""

    def __init__(self, texts: Iterable[str]) -> None:
        spellings, self._gaps, lengths = [], [], []
        for text in texts:
            parts = WORD.split(text)
            spellings += parts[1::2]
            self._gaps += parts[:-1:2]
            lengths.append(len(parts) // 2)
        self.size = len(spellings)
        self.spellings = Strings(spellings)
        self.lengths = np.array(lengths, np.int64)
        keys = self.spellings.measure(lambda word: key(stem(word.lower()))).astype(np.uint32)
        sentence = np.repeat(np.arange(len(lengths)), self.lengths)
        starts = np.flatnonzero(sentence[1:] == sentence[:-1])
        self.words = Terms.gather(keys, np.arange(len(keys)), sentence)
        self.pairs = Terms.gather(keys[starts] * _MIXER + keys[starts + 1] + 1, starts, sentence[starts])

    @cached_property
    def gaps(self) -> Strings:
        """What stands before each token."""
        return Strings(self._gaps)

    @cached_property
    def stems(self) -> list[str]:
        return [stem(self.spellings.run[token].lower()) for token in self.words.first.tolist()]

    @cached_property
    def halves(self) -> tuple[Ints, Ints]:
        """The left and the right word of each pair."""
        starts = self.pairs.token[self.pairs.first]
        return self.words.term[starts], self.words.term[starts + 1]

    def among(self, keys: Keys) -> NDArray[np.bool_]:
        """Which words are in a list made by `keys_of`."""
        return find_keys(keys, self.words.keys)[1]

    def sentence_mean(self, terms: Terms, by_occurrence: NDArray[np.generic]) -> Floats:
        size = len(self.lengths)
        totals = np.bincount(terms.sentence, by_occurrence.astype(float), size)
        return np.asarray(totals / np.maximum(np.bincount(terms.sentence, minlength=size), 1))


def key(word_stem: str) -> int:
    return crc32(word_stem.encode())


def keys_of(words: str) -> Keys:
    return np.array(sorted({key(word_stem) for word_stem in stems_of(words)}), np.uint32)


def find_keys(table: Keys, wanted: Keys) -> tuple[Ints, NDArray[np.bool_]]:
    """The rows of a sorted table that hold wanted keys, and which of the wanted keys those are."""
    rows = np.searchsorted(table, wanted)
    found = rows < len(table)
    found[found] = table[rows[found]] == wanted[found]
    return rows[found], found
