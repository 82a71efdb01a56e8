"""Take papers through all four stages, with no JSONL between them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from scislides.batch.inputs import Input
from scislides.batch.parsing import parser_for
from scislides.batch.pool import Pool
from scislides.batch.run import OnError, Run
from scislides.batch.worker import Limits, Outcome, attempt
from scislides.deck.syntax import preload
from scislides.errors import PaperError
from scislides.paper import Paper
from scislides.render.formats import Options
from scislides.render.make import Slides, make_slides
from scislides.score import Scorer, load_scorer
from scislides.select import select


@dataclass
class Plan:
    """The settings of the stages after parsing."""

    model: str
    selection: dict[str, Any]
    options: Options

    @cached_property
    def scorer(self) -> Scorer:
        return load_scorer(self.model)

    def slides_for(self, paper: Paper) -> Slides:
        with _stage("score"):
            (scored,) = self.scorer.score_papers([paper])
        with _stage("select"):
            selected = select(scored, **self.selection)
        with _stage("slides"):
            return make_slides(selected, self.options)


@contextmanager
def _stage(name: str) -> Iterator[None]:
    try:
        yield
    except PaperError as error:
        error.stage = name
        raise


def make_talks(
    run: Run,
    inputs: Sequence[Input],
    plan: Plan,
    emit: Callable[[Slides], None],
    emit_error: OnError,
    jobs: int,
    limits: Limits,
) -> None:
    """A worker always does the parsing, so that no PDF can hang or crash the command."""
    parse = parser_for(inputs, plan.options.password)
    # Torch does not survive a fork, so a neural model stays in this process.
    all_in_workers = len(inputs) > 1 and plan.scorer.batch_papers == 1

    def deliver(paper_id: str, outcome: Outcome) -> None:
        if outcome.error is None and not all_in_workers:
            notices, outcome = outcome.notices, attempt(plan.slides_for, outcome.value)
            outcome.notices = notices
        run.settle(paper_id, emit, emit_error, outcome)

    if all_in_workers:
        preload()  # once, for every worker
    with Pool((lambda item: plan.slides_for(parse(item))) if all_in_workers else parse, jobs, limits) as pool:
        for item in inputs:
            pool.submit(item, partial(deliver, item.paper_id))
        preload()  # while a single paper is being parsed
        pool.drain()
