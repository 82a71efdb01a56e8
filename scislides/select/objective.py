"""What a sentence is worth under each objective."""

from collections import Counter
from collections.abc import Mapping, Sequence

from scislides.errors import PaperError
from scislides.paper import Paper, count_words
from scislides.select.outline import Outline
from scislides.select.problem import Candidate, Problem
from scislides.select.rules import Needs
from scislides.text.terms import terms_of

# What a word of the best sentence adds, beside terms, which add about 0.3 a word.
SCORE_WEIGHT = 0.3
RAISED_SCORE = 0.5  # the default model hardly ever gives more
LARGEST_NUMBER = 1e100  # sums of these stay finite


def check_scores(paper: Paper) -> None:
    for index, score in enumerate(sentence["score"] for sentence in paper["sentences"]):
        if not isinstance(score, int | float) or not abs(score) < LARGEST_NUMBER:
            shown = "NaN" if score != score else repr(score)
            raise PaperError(
                "bad-score",
                f"sentence {index} has the score {shown}: give it a number, or run ss-score again",
            )


def merits_of(scores: Sequence[float]) -> list[float]:
    """Scores of any scale, put between 0 and 1."""
    lowest, highest = min(scores, default=0), max(scores, default=0)
    return [(score - lowest) / ((highest - lowest) or 1) for score in scores]


def score_bonuses(paper: Paper, scores: Sequence[float]) -> list[float]:
    """What each word of a sentence is worth for its score, beside its terms."""
    options = ((paper.get("stages") or {}).get("score") or {}).get("options") or {}
    if options.get("arch") == "coverage" and paper.get("terms"):
        # The term weights hold this model's scores already, so only one that was raised since is news.
        return [max(0, score - RAISED_SCORE) for score in scores]
    return [SCORE_WEIGHT * merit for merit in merits_of(scores)]


def term_worths(paper: Paper) -> dict[str, list[float]]:
    """The record's term weights, or the default model's for a scorer that writes none."""
    terms = paper.get("terms")
    if terms is None:
        from scislides.models.coverage import default_model

        return default_model().predict(paper)[1]
    if not isinstance(terms, dict):
        raise PaperError("bad-terms", "`terms` must map each term to a list of weights: run ss-score again")
    return terms


def knapsack(costs: Sequence[int], scores: Mapping[int, float], needs: Needs, budget: int) -> Problem:
    """Eq. 7: a score is a worth for each word, or for the sentence where sentences are what is counted."""
    return Problem(
        {i: Candidate(costs[i], costs[i] * score, {}, needs[i]) for i, score in scores.items()}, budget
    )


def coverage(
    outline: Outline, costs: Sequence[int], bonus: Mapping[int, float], needs: Needs, budget: int
) -> Problem:
    """`bonus` is each candidate's worth for each word. A term that it holds alone joins its own value."""
    worths, texts = term_worths(outline.paper), outline.texts
    held = {index: Counter(filter(worths.__contains__, terms_of(texts[index]))) for index in bonus}
    holders = Counter(term for terms in held.values() for term in terms)
    falling = {term: _falling(term, worths[term]) for term in holders}
    candidates = {}
    for index, terms in held.items():
        shared = {term: count for term, count in terms.items() if holders[term] > 1}
        own = sum(sum(falling[term][:count]) for term, count in terms.items() if term not in shared)
        value = own + bonus[index] * count_words(texts[index])
        candidates[index] = Candidate(costs[index], value, shared, needs[index])
    return Problem(candidates, budget, worths={t: falling[t] for t, count in holders.items() if count > 1})


def _falling(term: str, weights: list[float]) -> list[float]:
    try:
        falling = sorted(weights, reverse=True)
        if not falling or (falling[-1] >= 0 and sum(falling) < LARGEST_NUMBER):
            return falling
    except TypeError:
        pass
    raise PaperError(
        "bad-terms",
        f"the term {term!r} needs a list of weights from 0 up, not {weights!r}: run ss-score again",
    )
