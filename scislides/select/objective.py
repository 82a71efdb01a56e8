"""What a sentence is worth under each objective."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from scislides.errors import PaperError
from scislides.paper import Paper, count_words
from scislides.select.problem import Candidate, Problem
from scislides.select.rules import Verdict
from scislides.text.terms import terms_of

# What a word of the best-scored sentence adds, beside terms, which add about 0.3 a word.
OWN_SCORE_WEIGHT = 0.05  # the default model's term weights already hold its sentence scores
OTHER_SCORE_WEIGHT = 0.3
TALK_SCORE_WEIGHT = 0.6

Worths = dict[str, list[float]]


def checked_scores(paper: Paper) -> list[float]:
    scores = [sentence["score"] for sentence in paper["sentences"]]
    for index, score in enumerate(scores):
        if not _is_number(score):
            shown = "NaN" if score != score else repr(score)
            raise PaperError(
                "bad-score",
                f"sentence {index} has the score {shown}: give it a number, or run ss-score again",
            )
    return scores


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e100 and not math.isnan(value)


def merits(scores: Sequence[float]) -> list[float]:
    """Scores of any scale, put between 0 and 1."""
    lowest, highest = min(scores, default=0), max(scores, default=0)
    return [(score - lowest) / ((highest - lowest) or 1) for score in scores]


def term_worths(paper: Paper) -> Worths:
    """The record's term weights, or the default model's for a scorer that writes none."""
    terms = paper.get("terms")
    if terms is None:
        from scislides.models.coverage import default_model

        return default_model().predict(paper)[1]
    if not isinstance(terms, dict):
        raise PaperError("bad-terms", "`terms` must map each term to a list of weights: run ss-score again")
    return terms


def knapsack(costs: Sequence[int], scores: Sequence[float], verdicts: Mapping[int, Verdict]) -> Problem:
    """Eq. 7: a score is a worth for each word, or for the sentence where sentences are what is counted."""
    candidates = {
        index: Candidate(
            costs[index], costs[index] * scores[index] * verdict.discount, {}, _needs(index, verdict)
        )
        for index, verdict in verdicts.items()
    }
    return Problem(candidates, budget=0)


def coverage(
    paper: Paper, costs: Sequence[int], merit: Sequence[float], verdicts: Mapping[int, Verdict], talk: bool
) -> Problem:
    """A term that one candidate holds alone is folded into that candidate's value."""
    worths, weight = term_worths(paper), _score_weight(paper, talk)
    texts = {index: paper["sentences"][index]["text"] for index in verdicts}
    held = {index: Counter(filter(worths.__contains__, terms_of(text))) for index, text in texts.items()}
    holders = Counter(term for terms in held.values() for term in terms)
    falling = {term: _falling(term, worths[term]) for term in holders}
    candidates = {}
    for index, terms in held.items():
        shared = {term: count for term, count in terms.items() if holders[term] > 1}
        own = sum(sum(falling[term][:count]) for term, count in terms.items() if term not in shared)
        value = (own + weight * merit[index] * count_words(texts[index])) * verdicts[index].discount
        candidates[index] = Candidate(costs[index], value, shared, _needs(index, verdicts[index]))
    return Problem(candidates, budget=0, worths={t: falling[t] for t, count in holders.items() if count > 1})


def _needs(index: int, verdict: Verdict) -> int | None:
    return index - 1 if verdict.leans else None


def _score_weight(paper: Paper, talk: bool) -> float:
    if talk:
        return TALK_SCORE_WEIGHT
    options = ((paper.get("stages") or {}).get("score") or {}).get("options") or {}
    return OWN_SCORE_WEIGHT if options.get("arch") == "coverage" else OTHER_SCORE_WEIGHT


def _falling(term: str, weights: object) -> list[float]:
    if isinstance(weights, list) and all(_is_number(weight) and weight >= 0 for weight in weights):
        return sorted(weights, reverse=True)
    raise PaperError(
        "bad-terms",
        f"the term {term!r} needs a list of weights from 0 up, not {weights!r}: run ss-score again",
    )
