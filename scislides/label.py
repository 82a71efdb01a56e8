"""Label the sentences that best reproduce the authors' slides.

Sefid, Mitra, Wu and Giles (2021), section 4.1. A sentence's gain is the number of the slides'
n-grams that it matches and that no labelled sentence has matched yet, which is the rise in ROUGE
recall times a constant.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from scislides.errors import PaperError, notice
from scislides.paper import Paper, ReferenceSlide, count_words, editable, note_stage
from scislides.text.reference import slide_text
from scislides.text.stems import content_stems, rouge_tokens

METHODS = ("windowed", "global", "per-word")

# Slides that belong to a paper nearly always share more of their word pairs with it than this.
MIN_SHARED_PAIRS = 0.05


def label(
    paper: Paper,
    *,
    reference: Sequence[ReferenceSlide] | None = None,
    method: str = "windowed",
    window: int = 10,
    ratio: float = 0.2,
) -> Paper:
    """Set `label` on every sentence, against `reference` or else the record's own.

    The labelled sentences hold at most `ratio` of the paper's words, unless the paper is so
    short that no matching sentence fits; then the best one is labelled.
    """
    if method not in METHODS or window < 1 or not 0 < ratio <= 1:
        raise ValueError(f"need a method from {METHODS}, a window of 1 or more and a ratio in (0, 1]")
    result = editable(paper)
    if reference is not None:
        result["reference"] = list(reference)
    slides = slide_text(result.get("reference") or [])
    if not slides.strip():
        raise PaperError("no-reference", "no slides to label against: give the authors' with --slides FILE")
    texts = [sentence["text"] for sentence in result["sentences"]]
    if shared_pairs(texts, slides) < MIN_SHARED_PAIRS:
        notice(
            f"{paper.get('id', 'paper')}: the slides share almost nothing with the paper, so its labels "
            "mean little; check that they belong together"
        )
    chosen = _choose(texts, slides, method, window, ratio)
    for index, sentence in enumerate(result["sentences"]):
        sentence["label"] = int(index in chosen)
    options = {"method": method, "ratio": ratio} | ({"window": window} if method == "windowed" else {})
    note_stage(result, "label", options)
    return result


def shared_pairs(texts: Sequence[str], slides: str) -> float:
    """The share of the slides' distinct pairs of adjacent content words that the paper also has."""
    on_slides = set(pairwise(content_stems(slides)))
    in_paper = set(pairwise(content_stems(" ".join(texts))))
    return len(on_slides & in_paper) / len(on_slides) if on_slides else 0.0


def unigrams_and_bigrams(text: str) -> list[str]:
    tokens = rouge_tokens(text)
    return tokens + [f"{first} {second}" for first, second in pairwise(tokens)]


class Overlap:
    """ROUGE's clipped n-gram matches between a growing summary and the slides."""

    def __init__(self, texts: Sequence[str], slides: str, ngrams: Callable[[str], list[str]]) -> None:
        self._unmatched = Counter(ngrams(slides))
        self._counts = [Counter(filter(self._unmatched.__contains__, ngrams(text))) for text in texts]
        self.lengths = [count_words(text) for text in texts]
        self.chosen: set[int] = set()
        self.words = 0

    def gain(self, index: int) -> int:
        if index in self.chosen:
            return 0
        return sum(min(count, self._unmatched[ngram]) for ngram, count in self._counts[index].items())

    def add(self, index: int) -> None:
        for ngram, count in self._counts[index].items():
            self._unmatched[ngram] = max(0, self._unmatched[ngram] - count)
        self.chosen.add(index)
        self.words += self.lengths[index]

    def fits(self, index: int, budget: float) -> bool:
        return self.words + self.lengths[index] <= budget


def _choose(texts: list[str], slides: str, method: str, window: int, ratio: float) -> set[int]:
    overlap = Overlap(texts, slides, unigrams_and_bigrams if method == "per-word" else content_stems)
    budget = ratio * sum(overlap.lengths)
    if method == "windowed":
        _pick_by_window(overlap, budget, window)
    else:
        _pick_globally(overlap, budget, per_word=method == "per-word")
    if texts and not overlap.chosen and overlap.gain(best := max(range(len(texts)), key=overlap.gain)):
        overlap.add(best)
    return overlap.chosen


def _pick_by_window(overlap: Overlap, budget: float, window: int) -> None:
    """Pass over the paper again and again, taking the best sentence of each window."""
    indices = range(len(overlap.lengths))
    windows = [indices[start : start + window] for start in indices[::window]]
    while windows:
        # Gains only fall, so a window that yields nothing is spent for good.
        windows = [members for members in windows if _pick_best(overlap, members, budget)]


def _pick_best(overlap: Overlap, members: range, budget: float) -> bool:
    best = max((index for index in members if overlap.fits(index, budget)), key=overlap.gain, default=None)
    if best is None or not overlap.gain(best):
        return False
    overlap.add(best)
    return True


def _pick_globally(overlap: Overlap, budget: float, *, per_word: bool) -> None:
    """Take the best sentence of the whole paper each time. Gains only fall, so few need recounting."""

    def rank(index: int) -> tuple[float, int]:
        return -overlap.gain(index) / (max(1, overlap.lengths[index]) if per_word else 1), index

    queue = sorted(map(rank, range(len(overlap.lengths))))
    while queue:
        loss, index = rank(heapq.heappop(queue)[1])
        if not loss or not overlap.fits(index, budget):
            continue
        if queue and (loss, index) > queue[0]:
            heapq.heappush(queue, (loss, index))
        else:
            overlap.add(index)
