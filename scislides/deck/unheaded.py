"""Where the abstract, the introduction, the results and the conclusion lie in a paper without headings."""

import re
from collections.abc import Sequence

from scislides.deck.cues import (
    CLEAR_CUE,
    cue_strength,
    has_quantity,
    is_finding,
    is_observation,
    looks_ahead,
    mostly,
    states_plan,
)
from scislides.deck.opening import speaks_of_own_work
from scislides.text.story import cites_others, names_of_work

FULL_PAPER, SHORT_PAPER = 60, 20  # sentences; a shorter text need not have these parts
SHORTEST_ABSTRACT, USUAL_ABSTRACT, LONGEST_ABSTRACT, LONGEST_CONCLUSION = 3, 6, 12, 8  # sentences
USUAL_OPENING, LONGEST_OPENING, CLOSING = 0.1, 0.25, 0.06  # shares of the paper
RESULTS_FROM, FUTURE_FROM = 0.4, 0.85  # the same

_ROAD_MAP = re.compile(r"is (?:organi[sz]ed|structured) as|\bSection (?:2|II)\b(?!\.\d|\))")


def guess_roles(texts: Sequence[str], title: str) -> dict[int, str]:
    """By sentence. An introduction ends at its map of the paper."""
    if not _is_paper(texts):
        return {}
    abstract = _abstract_length(texts[:LONGEST_ABSTRACT], title)
    road_maps = (i for i in range(abstract, int(LONGEST_OPENING * len(texts))) if _ROAD_MAP.search(texts[i]))
    opening = next(road_maps, int(USUAL_OPENING * len(texts)))
    closing = range(len(texts) - max(LONGEST_CONCLUSION, int(CLOSING * len(texts))), len(texts))
    start = next((index for index in closing if _looks_back(texts[index])), len(texts))
    return {
        **dict.fromkeys(range(abstract), "abstract"),
        **dict.fromkeys(range(abstract, opening), "introduction"),
        **dict.fromkeys(range(start, min(start + LONGEST_CONCLUSION, len(texts))), "conclusion"),
    }


def guess_heading(texts: Sequence[str], place: float) -> str | None:
    """For sentences that stand this share of the way through the paper, if most of them show it."""
    if any(map(cites_others, texts)):
        return None  # a bullet loses its citation, and under "Results" it would pass for the speaker's
    if place >= FUTURE_FROM and mostly(texts, looks_ahead) and any(map(states_plan, texts)):
        return "Future work"
    is_measured = mostly(texts, lambda text: is_finding(text) or is_observation(text) or has_quantity(text))
    return "Results" if place >= RESULTS_FROM and is_measured and any(map(is_finding, texts)) else None


def _is_paper(texts: Sequence[str]) -> bool:
    """A short one, such as an extended abstract, shows it by stating its contribution early."""
    states_work = any(cue_strength(text, "contribution") >= CLEAR_CUE for text in texts[:LONGEST_ABSTRACT])
    return len(texts) >= (SHORT_PAPER if states_work else FULL_PAPER)


def _abstract_length(texts: Sequence[str], title: str) -> int:
    """An abstract ends on the authors' work, and the introduction then goes back to the background.

    Once it has come to that work, it hardly ever cites another.
    """
    turn = next((at for at, text in enumerate(texts) if speaks_of_own_work(text, ())), 0)
    cited = (at for at in range(max(turn, SHORTEST_ABSTRACT), len(texts)) if cites_others(texts[at]))
    texts = texts[: next(cited, len(texts))]
    names = names_of_work(title, " ".join(texts))
    own = [at for at, text in enumerate(texts) if speaks_of_own_work(text, names) or is_finding(text)]
    ends = (at + 1 for at in own if at + 1 >= SHORTEST_ABSTRACT and not {at + 1, at + 2}.intersection(own))
    return next(ends, min(USUAL_ABSTRACT, len(texts)))


def _looks_back(text: str) -> bool:
    """A conclusion opens by saying again what the paper has done."""
    return all(cue_strength(text, beat) >= CLEAR_CUE for beat in ("contribution", "conclusion"))
