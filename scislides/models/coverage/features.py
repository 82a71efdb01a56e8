"""What the three networks see of a sentence, a word and a pair of words.

No feature names a topic: a word is known by where the paper uses it and by the lexicon's counts.
Stored models depend on these columns and their order, so a change needs a new `VERSION`.
"""

import re
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from scislides.models.coverage.index import Floats, Index, Terms, keys_of
from scislides.models.coverage.lexicon import Usage
from scislides.models.coverage.tokens import Tokens
from scislides.paper import Paper, count_words
from scislides.text.roles import section_roles
from scislides.text.stems import STOP_WORDS

VERSION = 2

Column = NDArray[np.generic] | float

_ZONES = (
    ("abstract",),
    ("introduction",),
    ("conclusion",),
    ("related", "background"),
    ("results", "discussion"),
    ("appendix", "back"),
)
_STOP = keys_of(" ".join(STOP_WORDS))
_CUES = [
    keys_of("we our"),
    keys_of("propose present introduce contribution novel goal aim"),
    keys_of("outperform improve better best achieve faster higher significantly"),
    keys_of("problem challenge difficult lack limited expensive hard"),
    keys_of("figure fig table"),
    keys_of("section appendix equation eq"),
    keys_of("al"),
    keys_of("example instance"),
    keys_of("future"),
    keys_of("this these they it such"),
]
_ORDINARY = re.compile(r"[A-Za-z\s,.\-']+")
_FIRST_STOP = re.compile(r"(?<=[a-z]{4})\. ")  # not that of "Fig. 1."
_PARTS = 5  # equal parts of the paper
_RANKS = (0.5, 0.8, 0.93)  # from which a sentence is good, better and among the best
_SMOOTHING = np.array([1, 2, 3, 0, 3, 2, 1]) / 12  # a sentence's neighbours, without itself


class Features:
    def __init__(self, paper: Paper) -> None:
        self.texts = [sentence["text"] for sentence in paper["sentences"]]
        self.index = Index(self.texts)
        self.tokens = Tokens(self.index)
        sections, figures = paper.get("sections") or [], paper.get("figures") or []
        numbers = (sentence.get("section") for sentence in paper["sentences"])
        self.section = np.array([n if n is not None and 0 <= n < len(sections) else -1 for n in numbers])
        roles = [*section_roles(sections), None]
        self.zones = [np.array([role in zone for role in roles])[self.section] for zone in _ZONES]
        self.position = np.arange(len(self.texts)) / len(self.texts)
        self.captions = [figure.get("caption") or "" for figure in figures]
        self.displays = [
            Index([paper.get("title") or ""]),
            Index(section.get("title") or "" for section in sections),
            Index(self.captions),
        ]
        self.content = ~self.index.among(_STOP)

    def sentences(self, words: Usage, pairs: Usage) -> Floats:
        index = self.index
        wording = [
            *(
                index.sentence_mean(index.words, column[index.words.term])
                for column in self._word_means(words)
            ),
            *(
                index.sentence_mean(index.pairs, column[index.pairs.term])
                for column in self._pair_means(pairs)
            ),
            *(index.sentence_mean(index.words, column) for column in self.tokens.typography),
            *(index.sentence_mean(index.words, index.among(cue)[index.words.term]) > 0 for cue in _CUES),
        ]
        likeness = self._likeness(words)
        return _table(
            [*self._place(), *self._shape(), *wording, *likeness, *self._novelty(), _around(likeness[0])]
        )

    def words(self, usage: Usage, pair_usage: Usage, sentences: Floats, sentence_logits: Floats) -> Floats:
        """`sentences` is the table of the sentences' features, of which a word inherits the mean."""
        terms = self.index.words
        rank = sentence_logits[:, 0].argsort(kind="stable").argsort()[terms.sentence] / len(self.texts)
        part = (self.position[terms.sentence] * _PARTS).astype(int)
        return _table(
            [
                *self._spread(terms, usage, sentence_logits, self._displayed_words),
                *(terms.mean(column) for column in self.tokens.typography),
                *self._company(usage, pair_usage),
                *(terms.mean(column) for column in self.tokens.endings()),
                *(terms.mean(np.roll(mark, step)) for mark in self.tokens.marks for step in (0, -1)),
                *terms.means(np.ascontiguousarray(sentences)).T,
                *(np.log1p(terms.total(rank > least)) for least in _RANKS),
                *(np.log(terms.total(np.exp(one[terms.sentence]))) for one in sentence_logits.T[1:]),
                *(np.log1p(terms.total(part == number)) for number in range(_PARTS)),
                *(np.log1p(terms.count_in(captions.words)) for captions in self._kinds_of_caption()),
                terms.mean(_around(1.0 * (terms.first[terms.term] == terms.token))),
                self.content,
                np.log([len(stem) for stem in self.index.stems]),
                np.log1p(np.bincount(self.index.halves[0], self.index.pairs.count > 1, len(terms.keys))),
                np.log1p(np.bincount(self.index.halves[1], self.index.pairs.count > 1, len(terms.keys))),
                terms.mean(self._neighbouring(np.log(terms.count) * self.content)),
                terms.mean(self._neighbouring(self._displayed_words[2] * self.content)),
            ]
        )

    def pairs(self, usage: Usage, word_usage: Usage, sentence_logits: Floats, word_logits: Floats) -> Floats:
        terms, words = self.index.pairs, self.index.words
        halves: list[Column] = []
        for offset, half in enumerate(self.index.halves):
            halves += [*word_logits[half, :4].T, self.content[half], np.log(words.count[half])]
            halves += [column[half] for column in self._displayed_words]
            halves += [column[half] for column in (word_usage.rarity, *word_usage.appeal)]
            halves += [terms.mean(column[terms.token + offset]) for column in self.tokens.typography]
        company = self._neighbouring(word_logits[:, 0])
        return _table(
            [
                *self._spread(terms, usage, sentence_logits, self._displayed_pairs),
                *halves,
                np.minimum(*(word_logits[half, 0] for half in self.index.halves)),
                terms.mean(self.index.gaps.measure(str.isspace)[terms.token + 1]),
                *(terms.mean(mark[terms.token + step]) for mark in self.tokens.marks for step in (0, 1)),
                *(terms.mean(company[terms.token + offset]) for offset in (0, 1)),
                *(terms.mean(np.roll(np.log(terms.count)[terms.term], step)) for step in (1, -1)),
            ]
        )

    def _spread(self, terms: Terms, usage: Usage, logits: Floats, displayed: list[Floats]) -> list[Column]:
        """How often a term occurs, where, and in how promising sentences."""
        position, promise = self.position[terms.sentence], logits[terms.sentence, 0]
        offset = self.tokens.offset[terms.token]
        return [
            np.log(terms.count),
            terms.count == 1,
            np.log(self.index.size + 1),
            np.log(terms.distinct(self.section[terms.sentence] + 1)),
            np.log(terms.distinct(terms.sentence) / terms.count),
            position[terms.first],
            terms.mean(position),
            terms.highest(position),
            np.sqrt(np.maximum(terms.mean(position**2) - terms.mean(position) ** 2, 0)),
            terms.mean(offset == 0),
            terms.mean(np.log1p(offset)),
            terms.mean(offset / self.index.lengths[terms.sentence]),
            *(np.log1p(terms.total(zone[terms.sentence])) for zone in self.zones),
            *displayed,
            usage.rarity,
            usage.rarity * np.log1p(terms.count),
            *usage.appeal,
            *usage.habits,
            *(pool(one[terms.sentence]) for one in logits.T for pool in (terms.mean, terms.highest)),
            np.log(terms.total(np.exp(promise))),
            terms.mean(_around(logits[:, 0] - logits[:, 0].mean())[terms.sentence]),
            terms.mean(np.log1p(self.index.lengths)[terms.sentence]),
        ]

    def _company(self, words: Usage, pairs: Usage) -> list[Column]:
        """The lexicon's view of the pairs that a word begins and ends, and of the words around it."""
        index, columns = self.index, list[Column]()
        for column in (pairs.rarity, *pairs.appeal, np.log(index.pairs.count)):
            for half in index.halves:
                totals = np.bincount(half, column * index.pairs.count, len(index.words.keys))
                columns.append(totals / index.words.count)
        return columns + [index.words.mean(self._neighbouring(one)) for one in (words.rarity, *words.appeal)]

    def _kinds_of_caption(self) -> list[Index]:
        """Those of tables, and the first sentence of each."""
        return [
            Index(caption for caption in self.captions if caption.lower().startswith("tab")),
            Index(_FIRST_STOP.split(caption, maxsplit=1)[0] for caption in self.captions),
        ]

    def _place(self) -> list[Column]:
        order = np.arange(len(self.texts))
        opens = np.diff(self.section, prepend=-2) != 0
        run = np.cumsum(opens) - 1
        offset, size = order - order[opens][run], np.bincount(run)[run]
        whole = [self.position, np.log1p(order), np.log(len(order))]
        return [*whole, np.log1p(offset), offset / size, np.log(size), *self.zones]

    def _shape(self) -> list[Column]:
        return [
            np.log1p([count_words(text) for text in self.texts]),
            np.log1p(self.index.lengths),
            np.array([len(_ORDINARY.sub("", text)) / (len(text) + 1) for text in self.texts]),
            np.array([text.count(",") for text in self.texts]),
            *(np.array([mark in text for text in self.texts]) for mark in "?:%•=["),
        ]

    def _word_means(self, usage: Usage) -> list[Floats]:
        frequency = np.log(self.index.words.count)
        topical = [frequency, frequency * usage.rarity, *self._displayed_words]
        return [1.0 * self.content, usage.rarity, *usage.appeal, *(self.content * one for one in topical)]

    def _pair_means(self, usage: Usage) -> list[Floats]:
        frequency = np.log(self.index.pairs.count)
        return [usage.rarity, *usage.appeal, frequency, frequency * usage.rarity, *self._displayed_pairs]

    def _likeness(self, usage: Usage) -> list[Floats]:
        """Each sentence's tf-idf likeness to the rest of the paper, of its abstract, and so on."""
        words = self.index.words
        rarity = usage.rarity[words.term]
        norms = np.sqrt(np.bincount(words.sentence, rarity**2, len(self.texts))) + 1
        columns = []
        for zone in (np.ones(len(self.texts), bool), *self.zones[:3]):
            inside = zone[words.sentence]
            counts = words.total(inside)
            shared = np.log1p(counts[words.term] - inside) * rarity**2
            norm = np.linalg.norm(np.log1p(counts) * usage.rarity) + 1
            columns.append(np.bincount(words.sentence, shared, len(self.texts)) / norms / norm)
        return columns

    def _novelty(self) -> list[Column]:
        """How far a sentence brings in terms that the paper goes on to use."""
        columns: list[Column] = []
        for terms in (self.index.words, self.index.pairs):
            new = terms.first[terms.term] == np.arange(len(terms.term))
            columns.append(self.index.sentence_mean(terms, new * np.log(terms.count)[terms.term]))
        return columns

    @cached_property
    def _displayed_words(self) -> list[Floats]:
        return [np.log1p(self.index.words.count_in(display.words)) for display in self.displays]

    @cached_property
    def _displayed_pairs(self) -> list[Floats]:
        return [np.log1p(self.index.pairs.count_in(display.pairs)) for display in self.displays]

    def _neighbouring(self, by_word: Floats) -> Floats:
        return _around(by_word[self.index.words.term])


def _around(values: Floats) -> Floats:
    reach = len(_SMOOTHING) // 2
    return np.convolve(np.pad(values, reach), _SMOOTHING, "full")[2 * reach : 2 * reach + len(values)]


def _table(columns: list[Column]) -> Floats:
    table = np.empty((len(columns), np.size(columns[0])), np.float32)
    for row, column in zip(table, columns, strict=True):
        row[:] = column
    return table.T
