"""Train and measure every row of the table in docs/results.md, and write the table there.

    python benchmarks/results.py SCIDUET PS5K WORK

SCIDUET and PS5K hold the corpora as published. WORK keeps vectors, models and finished rows, so an
interrupted run goes on where it stopped. Remove it after changing the code.
"""

import argparse
import hashlib
import json
import re
import sys
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from scislides.evaluate import evaluate
from scislides.label import label
from scislides.models.folder import StoredModel, find_model, load_model
from scislides.models.neural.inference import open_network, predict
from scislides.output import atomic_file
from scislides.paper import Paper, editable
from scislides.read.corpora.ps5k import read_ps5k
from scislides.read.corpora.sciduet import read_sciduet
from scislides.score import BASELINES, SCORE_DECIMALS, load_scorer
from scislides.select import select
from scislides.train.draft import Draft
from scislides.train.neural import Plan, train_neural
from scislides.train.recipes import RECIPES, Training

PAGE = Path(__file__).resolve().parent.parent / "docs" / "results.md"
METRICS = ("rouge1", "rouge2", "rougeL")


@dataclass(frozen=True)
class Model:
    arch: str
    recipe: str = "default"
    labels: str = "per-word"  # how SciDuet `train` is labelled
    changes: dict[str, Any] = field(default_factory=dict)
    seed: int = 0
    ps5k: tuple[int, int] | None = None  # first train on this many PS5K papers, for this many epochs

    def but(self, **changes: Any) -> "Model":
        return replace(self, changes=self.changes | changes)


@dataclass(frozen=True)
class Oracle:
    method: str
    window: int = 10


@dataclass(frozen=True)
class Row:
    name: str
    source: Model | Oracle | str  # a string names a baseline or a shipped model
    selection: dict[str, Any] = field(default_factory=dict)


GREEDY = {"solver": "greedy"}
SENTENCES = {"solver": "greedy", "unit": "sentences"}

# The papers' recipes, cut down to what one core can train.
RUNNER = Model("summarunner", "paper", "windowed", {"epochs": 12})
SCIBERTSUM = Model("scibertsum", "paper", "windowed").but(
    encoder="sentence-transformers/all-MiniLM-L6-v2",
    fine_tune=False,
    chunk_tokens=256,
    width=64,
    heads=4,
    learning_rate=3e-3,
    warmup_steps=30,
    epochs=8,
)
BERTSUM = replace(SCIBERTSUM, recipe="bertsum")

TABLE = {
    "Baselines": [Row("Lead", "lead", GREEDY), Row("TextRank", "textrank", GREEDY)],
    "Oracles, which see the slides": [
        *(Row(f"Windowed, w = {w}", Oracle("windowed", w)) for w in (3, 5, 7, 10, 15)),
        Row("Global", Oracle("global")),
        Row("Gain per word", Oracle("per-word")),
    ],
    "SummaRuNNer, paper recipe": [
        Row("Plain (global labels)", replace(RUNNER, labels="global")),
        Row("Plain (global labels)", replace(RUNNER, labels="global"), GREEDY),
        Row("Windowed", RUNNER),
        Row("Windowed", RUNNER, GREEDY),
        Row("Windowed, attention", RUNNER.but(document="attention")),
        Row("Windowed, attention", RUNNER.but(document="attention"), GREEDY),
    ],
    "SciBERTSUM, paper recipe, windowed labels": [
        Row("BERTSUM", BERTSUM, GREEDY),
        *(Row(f"Window {w}", SCIBERTSUM.but(window=w, global_share=0), GREEDY) for w in (6, 20, 50)),
        Row("Window 20, reward loss", SCIBERTSUM.but(window=20, global_share=0, reward=True), GREEDY),
        Row("Window 50, 20% global", SCIBERTSUM.but(global_share=0.2), GREEDY),
        Row("Window 50, 40% global", SCIBERTSUM, GREEDY),
        *(
            Row(f"The same, blocked at over {n} trigrams", SCIBERTSUM, GREEDY | {"block_trigrams": n})
            for n in (0, 3, 5)
        ),
    ],
    "SummaRuNNer, default recipe": [
        Row("Windowed labels", Model("summarunner", labels="windowed")),
        Row("Per-word labels, no cues", Model("summarunner").but(cues=False)),
        Row("Per-word labels, after PS5K", Model("summarunner", ps5k=(200, 2))),
        Row("Per-word labels, another seed", Model("summarunner", seed=1)),
        Row("**Per-word labels: shipped**", "summarunner"),
    ],
    "SciBERTSUM, default recipe": [
        Row("Windowed labels", Model("scibertsum", labels="windowed")),
        Row("Per-word labels, no cues", Model("scibertsum").but(cues=False)),
        Row("Per-word labels, after PS5K", Model("scibertsum", ps5k=(40, 10))),
        Row("Per-word labels, another seed", Model("scibertsum", seed=1)),
        Row("**Per-word labels: shipped**", "scibertsum"),
    ],
    "20% of sentences, the second paper's budget": [
        Row("TextRank", "textrank", SENTENCES),
        Row("BERTSUM", BERTSUM, SENTENCES),
        Row("SciBERTSUM, window 50, 40% global", SCIBERTSUM, SENTENCES),
        Row("The same, blocked at over 0 trigrams", SCIBERTSUM, SENTENCES | {"block_trigrams": 0}),
    ],
}


class Bench:
    def __init__(self, sciduet: Path, ps5k: Path, work: Path) -> None:
        self.sciduet, self.ps5k, self.work = sciduet, ps5k, work
        self.vectors = work / "vectors"

    @cached_property
    def val(self) -> list[Paper]:
        """For reporting only: early stopping uses a tenth of the training papers."""
        return [paper for paper in read_sciduet(self.sciduet, "val") if paper.get("sentences")]

    def measure(self, row: Row) -> dict[str, Any]:
        is_shipped = isinstance(row.source, str) and row.source not in BASELINES
        version = load_model(find_model(row.source)).sha256 if is_shipped else ""
        path = self.work / "rows" / f"{_key(row.source, row.selection, version)}.json"
        if not path.exists():
            report = evaluate(self._selected(row), metrics=METRICS)
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_file(path) as file:
                file.write(json.dumps(report).encode())
        return json.loads(path.read_text())

    def _selected(self, row: Row) -> list[Paper]:
        if isinstance(row.source, Oracle):
            labelled = [label(p, method=row.source.method, window=row.source.window) for p in self.val]
            return [_with(p, "selected", [bool(s["label"]) for s in p["sentences"]]) for p in labelled]
        options = {"objective": "knapsack", "ratio": 0.2, "story": False, **row.selection}
        return [select(paper, **options) for paper in self._scored(row.source)]

    def _scored(self, source: Model | str) -> list[Paper]:
        if isinstance(source, str) and source in BASELINES:
            return load_scorer(source).score_papers(self.val)
        stored = self._trained(source) if isinstance(source, Model) else load_model(find_model(source))
        blind = [{name: value for name, value in paper.items() if name != "reference"} for paper in self.val]
        scores = predict(open_network(stored, cache=self.vectors), blind)
        rounded = [[round(score, SCORE_DECIMALS) for score in row] for row in scores]
        return [_with(paper, "score", row) for paper, row in zip(self.val, rounded, strict=True)]

    def _trained(self, model: Model) -> StoredModel:
        plan = Plan(model.arch, model.recipe, model.changes, model.seed)
        if model.ps5k:
            count, epochs = model.ps5k
            first = list(islice(read_ps5k(self.ps5k, "train"), count))
            start = self._train(replace(plan, changes={"epochs": epochs}), first, _key(model, "ps5k"))
            # A whole second stage, not the gentle one that is meant for a few papers.
            plan = replace(plan, init=start, changes=vars(Training()) | RECIPES[model.arch][model.recipe])
        papers = [label(paper, method=model.labels) for paper in read_sciduet(self.sciduet, "train")]
        return self._train(plan, papers, _key(model))

    def _train(self, plan: Plan, papers: list[Paper], name: str) -> StoredModel:
        folder = self.work / "models" / name
        train_neural(plan, papers, Draft(folder, resume=True), cache=self.vectors)
        return load_model(folder)


def _with(paper: Paper, name: str, values: list[Any]) -> Paper:
    marked = editable(paper)
    for sentence, value in zip(marked["sentences"], values, strict=True):
        sentence[name] = value
    return marked


def _key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _line(row: Row, report: dict[str, Any]) -> str:
    first, *others = (report["scores"][metric]["recall"] for metric in METRICS)
    solver = "greedy" if row.selection.get("solver") == "greedy" else "ILP"
    cells = [
        row.name,
        "" if isinstance(row.source, Oracle) else solver,
        f"{report['selected']['words']:.0f}%",
        "{mean:.1f} ({low:.1f}–{high:.1f})".format(**first),
        *(f"{estimate['mean']:.1f}" for estimate in others),
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ("sciduet", "ps5k", "work"):
        parser.add_argument(name, type=Path, metavar=name.upper())
    bench = Bench(**vars(parser.parse_args()))
    lines = [
        "| Method | Solver | Words | ROUGE-1 (95% interval) | ROUGE-2 | ROUGE-L |",
        "|---|---|--:|---|--:|--:|",
    ]
    for heading, rows in TABLE.items():
        lines.append(f"| ***{heading}*** | | | | | |")
        for row in rows:
            lines.append(_line(row, bench.measure(row)))
            print(lines[-1], file=sys.stderr, flush=True)
    table = "\n".join(lines) + "\n"
    PAGE.write_text(
        re.sub(r"^\| Method \| Solver .*\n(\|.*\n)*", table, PAGE.read_text(), flags=re.MULTILINE)
    )


if __name__ == "__main__":
    main()
