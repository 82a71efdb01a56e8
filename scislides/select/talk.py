"""What a presenter adds to the scores: plain, short, on the subject, said once, and from every chapter."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from scislides.length import LONGEST_HEADLINE
from scislides.paper import count_words
from scislides.select.outline import Outline
from scislides.select.problem import Problem
from scislides.text.plainness import plainness
from scislides.text.story import cue_strength, has_quantity

SHORTLIST_FACTOR = 2  # candidates for each sentence of the talk
APPEAL_WEIGHT = 0.7  # for each word, beside terms, which add about 0.3
LONGLIST_FACTOR = 2  # sentences looked at closely for each candidate
LEAST_APPEAL_SHARE = 0.1  # of the best sentence's; a talk is better short than padded
PER_UNSHOWN_WORD = 0.15  # past the longest headline, only a lucky cut makes a bullet
# Where many sentences nearly all share their words, the text follows a form and they do not repeat.
MANY_SENTENCES, LEAST_DISTINCT_SHARE = 8, 0.2

# What a sentence's appeal is made of, beside a merit that runs from 0 to 1.
BASE_APPEAL, TOPIC_APPEAL, CUE_APPEAL, QUANTITY_APPEAL = 0.3, 0.6, 0.2, 0.25
_PLACE_APPEAL = {"abstract": 0.4, "conclusion": 0.1}
_ROLE_DISCOUNTS = {"related": 0.4, "background": 0.85}
_REPORTING = ("abstract", "results", "discussion", "conclusion")

# A chapter is a term too, whose k-th sentence is worth FIRST * FADING ** k.
CHAPTER_FIRST, CHAPTER_FADING = 7.0, 0.8
_CHAPTER_FADINGS = {"results": 0.9, "related": 0.0, "background": 0.6, "abstract": 0.6}


def fit_for_slide(merit: float, text: str) -> float:
    """A beat that is too long to show leaves a hole in the story."""
    return merit - PER_UNSHOWN_WORD * max(0, count_words(text) - LONGEST_HEADLINE)


def shortlist(
    outline: Outline, merits: Sequence[float], usable: Collection[int], required: Sequence[int], budget: int
) -> dict[int, float]:
    """The appeal of the sentences worth considering, of which no two say the same."""
    usual_words = sum(count_words(outline.texts[index]) for index in usable) // max(len(usable), 1)
    places = SHORTLIST_FACTOR * (1 + budget // max(usual_words, 1))
    promise = {index: _promise(outline, index, merits[index]) for index in usable}
    longlist = sorted(promise, key=promise.__getitem__, reverse=True)[: LONGLIST_FACTOR * places]
    appeals = {index: _appeal(outline, index, promise[index]) for index in (*required, *longlist)}
    least = LEAST_APPEAL_SHARE * max(appeals.values(), default=0)
    ranked = sorted(appeals, key=appeals.__getitem__, reverse=True)
    wanted = [index for index in ranked if appeals[index] >= least and index not in required]
    listed = list(required)
    for index in wanted:
        if len(listed) < places and not outline.repeats(index, listed):
            listed.append(index)
    if len(listed) - len(required) < LEAST_DISTINCT_SHARE * len(wanted) and len(wanted) > MANY_SENTENCES:
        listed = [*required, *wanted[:places]]
    return {index: appeals[index] for index in sorted(listed)}


def _promise(outline: Outline, index: int, merit: float) -> float:
    """The part of the appeal that is quick to work out."""
    text, place = outline.texts[index], outline.places[index] or ""
    promise = BASE_APPEAL + merit + TOPIC_APPEAL * outline.topicality(index) + _PLACE_APPEAL.get(place, 0)
    promise += QUANTITY_APPEAL * (place in _REPORTING and has_quantity(text))
    return promise * _ROLE_DISCOUNTS.get(place, 1)


def _appeal(outline: Outline, index: int, promise: float) -> float:
    text = outline.texts[index]
    cue = cue_strength(text, "result" if outline.places[index] in _REPORTING else "method")
    return (promise + CUE_APPEAL * max(0, cue)) * plainness(text)


def spread_over_chapters(problem: Problem, outline: Outline) -> Problem:
    """Make each further sentence from one chapter worth less than the last."""
    names = {index: f"§{outline.chapters[index]}" for index in problem.candidates}
    sizes = Counter(names.values())
    fadings: Mapping[str, float] = {
        name: _CHAPTER_FADINGS.get(outline.roles[index] or "", CHAPTER_FADING)
        for index, name in names.items()
    }
    worths = {name: [CHAPTER_FIRST * fadings[name] ** (k + 1) for k in range(sizes[name])] for name in sizes}
    candidates = {i: replace(one, terms={**one.terms, names[i]: 1}) for i, one in problem.candidates.items()}
    return replace(problem, candidates=candidates, worths={**problem.worths, **worths})
