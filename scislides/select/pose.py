"""Turn a paper and the user's wishes into a `Problem`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scislides.errors import PaperError
from scislides.paper import Paper
from scislides.select import objective as objectives
from scislides.select.budget import Length
from scislides.select.greedy import solve_greedily
from scislides.select.outline import Outline
from scislides.select.problem import Problem
from scislides.select.rules import body_sentences, sound_sentences, with_context, with_controls
from scislides.select.story import cast_beats
from scislides.select.talk import APPEAL_WEIGHT, shortlist, spread_over_chapters

Beats = dict[str, int]  # the sentence that carries each beat of the story


@dataclass(frozen=True)
class Wishes:
    length: Length
    objective: str
    story: bool
    pinned: list[int]
    banned: set[int]


def pose(paper: Paper, wishes: Wishes) -> tuple[Problem, Beats]:
    poser = _Poser(paper, wishes)
    if not wishes.story:
        return poser.plain(), {}
    return poser.talk() if wishes.length.is_talk else poser.summary()


class _Poser:
    def __init__(self, paper: Paper, wishes: Wishes) -> None:
        self.wishes, self.outline = wishes, Outline(paper)
        self.scores = objectives.checked_scores(paper)
        self.costs = wishes.length.costs(self.outline.texts)
        self.budget = wishes.length.budget(sum(self.costs))
        if (cost := sum(self.costs[index] for index in wishes.pinned)) > self.budget:
            raise PaperError(
                "pins-over-budget",
                f"the pinned sentences take {cost} {wishes.length.unit} and the budget is {self.budget}: "
                "pin fewer, or ask for a greater length",
            )
        if wishes.story:
            allowed = sound_sentences(self.outline, talk=wishes.length.is_talk)
        else:
            allowed = body_sentences(self.outline, ["back"])
        self.needs = with_controls(allowed, wishes.pinned, wishes.banned)

    def plain(self) -> Problem:
        is_knapsack = self.wishes.objective == "knapsack"
        rates = self.scores if is_knapsack else objectives.score_bonuses(self.outline.paper, self.scores)
        return self._weigh({index: rates[index] for index in self.needs}, self.wishes.pinned)

    def summary(self) -> tuple[Problem, Beats]:
        problem = self.plain()
        wanted = solve_greedily(problem).chosen
        beats, required = self._tell([index in wanted for index in range(len(self.costs))])
        return replace(problem, required=required), beats

    def talk(self) -> tuple[Problem, Beats]:
        merits = objectives.merits_of(self.scores)
        beats, required = self._tell(merits)
        appeals = shortlist(self.outline, merits, self.needs, required, self.budget)
        problem = self._weigh({index: APPEAL_WEIGHT * appeal for index, appeal in appeals.items()}, required)
        if self.wishes.objective == "coverage":
            problem = spread_over_chapters(problem, self.outline)
        return problem, beats

    def _weigh(self, rates: Mapping[int, float], required: Sequence[int]) -> Problem:
        if self.wishes.objective == "knapsack":
            problem = objectives.knapsack(self.costs, rates, self.needs, self.budget)
        else:
            problem = objectives.coverage(self.outline, self.costs, rates, self.needs, self.budget)
        return replace(problem, required=required)

    def _tell(self, favour: Sequence[float]) -> tuple[Beats, list[int]]:
        """The beats, and all the sentences that are therefore chosen beforehand."""
        beats = cast_beats(self.outline, favour, self.needs, self.costs, self.wishes.pinned, self.budget)
        contexts = (with_context(index, self.needs) for index in beats.values())
        return beats, sorted(set(self.wishes.pinned).union(*contexts))
