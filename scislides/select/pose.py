"""Turn a paper and the user's wishes into a `Problem`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scislides.errors import PaperError
from scislides.paper import Paper
from scislides.select import objective as objectives
from scislides.select.budget import Length
from scislides.select.greedy import solve_greedily
from scislides.select.outline import Outline
from scislides.select.pieces import rejoined
from scislides.select.problem import Problem
from scislides.select.rules import body_sentences, sound_sentences, with_context, with_controls
from scislides.select.story import cast_beats
from scislides.select.talk import APPEAL_WEIGHT, fit_for_slide, shortlist, spread_over_chapters
from scislides.text.cuts import cut_sentences

Beats = dict[str, int]  # the sentence that carries each beat of the story


@dataclass(frozen=True)
class Wishes:
    length: Length
    objective: str
    story: bool
    pinned: list[int]
    banned: set[int]

    def may_join(self, cut: range) -> bool:
        """A bullet comes from one sentence of the record, and a pin, a ban or a count means one too."""
        is_controlled = any(index in self.banned or index in self.pinned for index in cut)
        return not self.length.is_talk and self.length.unit == "words" and not is_controlled


@dataclass(frozen=True)
class Posed:
    problem: Problem
    beats: Beats
    texts: list[str]  # as the problem sees them
    joined: list[range]  # sentences in pieces, for which the first piece stands


def pose(paper: Paper, wishes: Wishes) -> Posed:
    poser = _Poser(paper, wishes)
    if wishes.story:
        problem, beats = poser.talk() if wishes.length.is_talk else poser.summary()
    else:
        problem, beats = poser.plain(), {}
    return Posed(problem, beats, poser.outline.texts, poser.joined)


class _Poser:
    def __init__(self, paper: Paper, wishes: Wishes) -> None:
        objectives.check_scores(paper)
        cuts = cut_sentences(paper["sentences"]) if wishes.story else []
        self.pieces = {index for cut in cuts for index in cut}
        self.joined = list(filter(wishes.may_join, cuts))
        whole = rejoined(paper, self.joined)
        self.wishes, self.outline = wishes, Outline(whole)
        self.scores = [sentence["score"] for sentence in whole["sentences"]]
        self.costs = wishes.length.costs(self.outline.texts)
        self.budget = wishes.length.budget(sum(self.costs))
        if (cost := sum(self.costs[index] for index in wishes.pinned)) > self.budget:
            raise PaperError(
                "pins-over-budget",
                f"the pinned sentences take {cost} {wishes.length.unit} and the budget is {self.budget}: "
                "pin fewer, or ask for a greater length",
            )
        if wishes.story:
            loose = self.pieces - {cut.start for cut in self.joined}
            allowed = sound_sentences(self.outline, loose, talk=wishes.length.is_talk)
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
        beats, required = self._tell([index in wanted for index in range(len(self.costs))], context_cost=1)
        return replace(problem, required=required), beats

    def talk(self) -> tuple[Problem, Beats]:
        merits = objectives.merits_of(self.scores)
        # The only context that a talk allows is the background that it opens with anyway.
        beats, required = self._tell(list(map(fit_for_slide, merits, self.outline.texts)), context_cost=0)
        usable = [index for index, needed in self.needs.items() if needed is None or index in required]
        appeals = shortlist(self.outline, merits, usable, required, self.budget)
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

    def _tell(self, favour: Sequence[float], *, context_cost: float) -> tuple[Beats, list[int]]:
        """The beats, and all the sentences that are therefore chosen beforehand."""
        cast = {index: favour[index] for index in self.needs if index not in self.pieces}
        beats = cast_beats(
            self.outline, cast, self.needs, self.costs, self.wishes.pinned, self.budget, context_cost
        )
        contexts = (with_context(index, self.needs) for index in beats.values())
        return beats, sorted(set(self.wishes.pinned).union(*contexts))
