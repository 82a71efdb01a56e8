"""Find the sentence that best carries each beat of the paper's story."""

from collections.abc import Mapping

from scislides.paper import Paper
from scislides.select.rules import Verdict, sentence_roles, slide_discount
from scislides.text.story import cue_strength, has_quantity

# Where each beat is looked for, and the head start that the place gives. The order is the order
# in which beats get a share of a small budget.
_PLACES: dict[str, dict[str | None, float]] = {
    "contribution": {"abstract": 1.0, "introduction": 0.4, "conclusion": 0.2},
    "result": {"abstract": 1.0, "conclusion": 0.5, "introduction": 0.3, "results": 0.0, "discussion": 0.0},
    "problem": {"abstract": 0.6, "introduction": 0.2},
    "conclusion": {"conclusion": 1.0, "discussion": 0.0, "abstract": -0.3},
    "method": {"abstract": 0.8, "introduction": 0.3, "method": 0.2, "conclusion": 0.0},
}
LEAST_CUE = {"conclusion": 0.0}  # a concluding section's sentences need no wording to mark them
FAIR_CUE = 0.7
QUANTITY_BONUS = 1.5
SCORE_WEIGHT = 1.0
DISCOUNT_WEIGHT = 1.2
EDGE_SENTENCES = 12  # where the headings name no opening or close, this many sentences serve


def rank_beats(paper: Paper, verdicts: Mapping[int, Verdict], merit: list[float]) -> dict[str, list[int]]:
    """For each beat, the sentences that could carry it, best first. `merit` runs from 0 to 1."""
    roles = _roles_with_edges(sentence_roles(paper))
    rankings = {}
    for beat, places in _PLACES.items():
        fitness = {}
        for index in verdicts:
            if roles[index] not in places:
                continue
            text = paper["sentences"][index]["text"]
            cue = cue_strength(text, beat)
            if cue >= (LEAST_CUE.get(beat, FAIR_CUE) if roles[index] == "conclusion" else FAIR_CUE):
                fitness[index] = (
                    cue
                    + places[roles[index]]
                    + QUANTITY_BONUS * (beat == "result" and has_quantity(text))
                    + SCORE_WEIGHT * merit[index]
                    + DISCOUNT_WEIGHT * (slide_discount(text) - verdicts[index].leans)
                )
        rankings[beat] = sorted(fitness, key=fitness.__getitem__, reverse=True)
    return rankings


def _roles_with_edges(roles: list[str | None]) -> list[str | None]:
    body = [index for index, role in enumerate(roles) if role not in ("back", "appendix")]
    edged = list(roles)
    for role, edge in (
        ("introduction", body[: 3 * EDGE_SENTENCES]),
        ("conclusion", body[len(body) // 2 :][-EDGE_SENTENCES:]),
        ("abstract", body[:EDGE_SENTENCES]),
    ):
        if role not in roles:
            for index in edge:
                edged[index] = role if roles[index] in (None, "discussion", "background") else roles[index]
    return edged
