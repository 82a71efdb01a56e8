"""What the rest of a paper says about each sentence, as a few numbers. Neither paper has these.

A network that reads one sentence at a time cannot see that a word recurs, or stands in the title, or
appears here first. The cues name no word, so they also hold in fields that training never saw.
Stored models depend on their order and meaning: add a new setting rather than change one.
"""

import heapq
import math
from collections import Counter
from collections.abc import Iterable

import torch
from torch import Tensor

from scislides.paper import Paper, count_words
from scislides.text.roles import section_roles
from scislides.text.stems import content_stems, rouge_tokens

_ROLES = (
    "abstract",
    "introduction",
    "related",
    "background",
    "method",
    "results",
    "discussion",
    "conclusion",
)
_MEASURES = 14
CUES = len(_ROLES) + 1 + _MEASURES
_MOST_DEVIATIONS = 3
_SENTENCES_PER_MENTION = 5  # a word is half expected on the slides once more for this many that have it
_MOST_MENTIONS = 8  # later ones are worth nothing, which also bounds the recounting


def sentence_cues(paper: Paper) -> Tensor:
    """(sentences, CUES): the section's role, whether the sentence opens it, and the measures."""
    roles = dict(enumerate(section_roles(paper.get("sections") or [])))
    sections = [sentence.get("section") for sentence in paper["sentences"]]
    role_of_sentence = [None if section is None else roles.get(section) for section in sections]
    places = [
        [*(role == name for name in _ROLES), i == 0 or sections[i] != sections[i - 1]]
        for i, role in enumerate(role_of_sentence)
    ]
    measures = torch.tensor(_measure(paper, role_of_sentence), dtype=torch.float64)
    # Only the order within a paper matters, and a long paper has larger counts throughout.
    standard = (measures - measures.mean(0)) / (measures.std(0, correction=0) + 1e-6)
    return torch.cat(
        [torch.tensor(places), standard.clamp(-_MOST_DEVIATIONS, _MOST_DEVIATIONS)], dim=1
    ).float()


def _measure(paper: Paper, roles: list[str | None]) -> list[list[float]]:
    texts = [sentence["text"] for sentence in paper["sentences"]]
    stems = [set(content_stems(text)) for text in texts]
    spread = Counter(stem for sentence in stems for stem in sentence)  # in how many sentences
    prominent = [
        _stems_of([paper.get("title")]),
        _stems_of(section.get("title") for section in paper.get("sections") or []),
        _stems_of(figure.get("caption") for figure in paper.get("figures") or []),
        _stems_of(text for text, role in zip(texts, roles, strict=True) if role == "abstract"),
    ]
    lengths = [max(1, count_words(text)) for text in texts]
    seen: Counter[str] = Counter()
    rows = []
    for text, own, words, turn in zip(texts, stems, lengths, _turns(stems, lengths, spread), strict=True):
        totals = [
            len(rouge_tokens(text)),
            len(own),
            sum(spread[stem] == 1 for stem in own),
            math.fsum(math.log(spread[stem]) for stem in own),
            math.fsum(
                math.log(spread[stem]) / (1 + seen[stem]) for stem in own
            ),  # recurs later, but is new here
            sum(stem.isdecimal() for stem in own),
            sum(len(word) == 1 for word in text.split()),  # mostly mathematics
            *(len(own & place) for place in prominent),
        ]
        rows.append([math.log(words), *turn, *(total / words for total in totals)])
        seen.update(own)
    return rows


def _turns(stems: list[set[str]], lengths: list[int], spread: Counter[str]) -> list[tuple[float, float]]:
    """Take sentences greedily by the recurring words that they add, so that a repeat comes late.

    For each sentence: its gain per word when it was taken, and the number of words taken before it.
    """
    mentions: Counter[str] = Counter()

    def worth(stem: str) -> float:
        odds = (spread[stem] / (_SENTENCES_PER_MENTION * (mentions[stem] + 1))) ** 1.5
        return float(odds / (1 + odds)) if mentions[stem] < _MOST_MENTIONS else 0.0

    def rank(index: int) -> tuple[float, int]:
        return -math.fsum(map(worth, stems[index])) / lengths[index], index

    turns, words = [(0.0, 0.0)] * len(stems), 0
    queue = sorted(map(rank, range(len(stems))))
    while queue:
        loss, index = rank(heapq.heappop(queue)[1])
        if queue and (loss, index) > queue[0]:
            heapq.heappush(queue, (loss, index))
        else:
            turns[index], words = (-loss, words), words + lengths[index]
            mentions.update(stems[index])
    return turns


def _stems_of(texts: Iterable[str | None]) -> set[str]:
    return {stem for text in texts for stem in content_stems(text or "")}
