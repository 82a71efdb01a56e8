"""What the rest of a paper says about each sentence, as a few numbers. Neither paper has these.

A network that reads one sentence at a time cannot see that a word recurs, or stands in the title, or
appears here first. The cues name no word, so they also hold in fields that training never saw.
Stored models depend on their order and meaning: add a new setting rather than change one.
"""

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
_MEASURES = 12
CUES = len(_ROLES) + 1 + _MEASURES
_MOST_DEVIATIONS = 3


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
    stems = [Counter(content_stems(text)) for text in texts]
    spread = Counter(stem for sentence in stems for stem in sentence)  # in how many sentences
    prominent = [
        _stems_of([paper.get("title")]),
        _stems_of(section.get("title") for section in paper.get("sections") or []),
        _stems_of(figure.get("caption") for figure in paper.get("figures") or []),
        _stems_of(text for text, role in zip(texts, roles, strict=True) if role == "abstract"),
    ]
    seen: Counter[str] = Counter()
    rows = []
    for text, own in zip(texts, stems, strict=True):
        words = max(1, count_words(text))
        totals = [
            len(rouge_tokens(text)),
            len(own),
            sum(spread[stem] == 1 for stem in own),
            sum(math.log(spread[stem]) for stem in own),
            sum(math.log(spread[stem]) / (1 + seen[stem]) for stem in own),  # recurs later, but is new here
            sum(stem.isdecimal() for stem in own),
            sum(len(word) == 1 for word in text.split()),  # mostly mathematics
            *(len(own.keys() & place) for place in prominent),
        ]
        rows.append([math.log(words), *(total / words for total in totals)])
        seen.update(own.keys())
    return rows


def _stems_of(texts: Iterable[str | None]) -> set[str]:
    return {stem for text in texts for stem in content_stems(text or "")}
