"""ROUGE of the selected sentences against the authors' slides, with intervals and a signature."""

from collections.abc import Iterable, Sequence
from importlib.metadata import version
from typing import TypedDict

import numpy as np

from scislides import __version__
from scislides.errors import PaperError, ScislidesError
from scislides.paper import Paper, count_words, require
from scislides.text.reference import slide_text
from scislides.text.stems import rouge_tokens

METRICS = ("rouge1", "rouge2", "rougeL", "rougeLsum")
MEASURES = ("recall", "precision", "f")
RESAMPLES = 1000
CONFIDENCE = 95  # per cent

Scores = dict[str, dict[str, float]]  # per cent, by metric and then by measure


class Estimate(TypedDict):
    mean: float
    low: float
    high: float


class Report(TypedDict):
    papers: int
    scores: dict[str, dict[str, Estimate]]  # per cent, by metric and then by measure
    selected: dict[str, float]  # the mean percentage of a paper's words, and of its sentences
    signature: str


def evaluate(papers: Iterable[Paper], *, metrics: Sequence[str] = METRICS, seed: int = 0) -> Report:
    """Mean scores over `papers`. ROUGE-L and Lsum take nearly all of the time, so ask only if needed."""
    evaluation = Evaluation(metrics, seed)
    for paper in papers:
        evaluation.add(paper)
    return evaluation.report()


class _Tokenizer:
    """Gives rouge-score the tokens that it would make itself, many times faster."""

    tokenize = staticmethod(rouge_tokens)


class Evaluation:
    """Scores papers as they arrive and keeps only their numbers."""

    def __init__(self, metrics: Sequence[str] = METRICS, seed: int = 0) -> None:
        if not metrics or not set(metrics) <= set(METRICS):
            raise ValueError(f"metrics must come from {METRICS}")
        self._metrics = [metric for metric in METRICS if metric in metrics]
        self._seed = seed
        self._rows: list[list[float]] = []
        self._shares: list[tuple[float, float]] = []
        self._budgets: set[str] = set()
        self._splits: set[str] = set()

    def add(self, paper: Paper) -> Scores:
        """Count this paper in, and return its own scores."""
        require(paper, "selected")
        slides = slide_text(paper.get("reference") or [])
        if not slides.strip():
            raise PaperError(
                "no-reference", "no slides to compare with: pipe through ss-label --slides first"
            )
        texts = [sentence["text"] for sentence in paper["sentences"]]
        chosen = [sentence["text"] for sentence in paper["sentences"] if sentence.get("selected")]
        scores = self._score(slides, "\n".join(chosen))  # Lsum needs one sentence a line
        self._rows.append([value for measures in scores.values() for value in measures.values()])
        words = sum(map(count_words, chosen)) / max(1, sum(map(count_words, texts)))
        self._shares.append((100 * words, 100 * len(chosen) / max(1, len(texts))))
        self._budgets.add(_budget(paper))
        self._splits.add(_split(paper))
        return scores

    def report(self) -> Report:
        if not self._rows:
            raise ScislidesError("no papers to evaluate: give selected records that have a reference")
        estimates = iter(_bootstrap(self._rows, self._seed))
        words, sentences = (round(float(share), 2) for share in np.mean(self._shares, axis=0))
        return {
            "papers": len(self._rows),
            "scores": {metric: {m: next(estimates) for m in MEASURES} for metric in self._metrics},
            "selected": {"words": words, "sentences": sentences},
            "signature": self._signature(),
        }

    def _score(self, slides: str, summary: str) -> Scores:
        from rouge_score.rouge_scorer import RougeScorer  # two seconds, which a bad input need not wait for

        scores = RougeScorer(self._metrics, tokenizer=_Tokenizer()).score(slides, summary)
        return {
            metric: {"recall": 100 * s.recall, "precision": 100 * s.precision, "f": 100 * s.fmeasure}
            for metric, s in scores.items()
        }

    def _signature(self) -> str:
        fields = {
            "papers": len(self._rows),
            "split": _agreed(self._splits),
            "budget": _agreed(self._budgets),
            "stem": "porter",
            "stopwords": "kept",
            "ci": f"{CONFIDENCE}%",
            "resamples": RESAMPLES,
            "seed": self._seed,
            "rouge-score": version("rouge-score"),
            "scislides": __version__,
        }
        return "|".join(f"{name}:{value}" for name, value in fields.items())


def format_report(report: Report) -> str:
    """A table for people. Each cell is the mean and its interval."""
    rows = [["", "Recall", "Precision", "F"]]
    for metric, measures in report["scores"].items():
        cells = [f"{e['mean']:5.2f} ({e['low']:.2f}-{e['high']:.2f})" for e in measures.values()]
        rows.append([metric.replace("rouge", "ROUGE-"), *cells])
    table = [f"{name:12}{''.join(f'{cell:24}' for cell in cells)}".rstrip() for name, *cells in rows]
    selected = "Selected: {words:.1f}% of words, {sentences:.1f}% of sentences".format(**report["selected"])
    return "\n".join([*table, "", selected, f"Signature: {report['signature']}", ""])


def _bootstrap(rows: list[list[float]], seed: int) -> list[Estimate]:
    """Each column's mean, and a percentile interval from drawing papers with replacement."""
    table = np.array(sorted(rows))  # so that the order of the papers changes nothing
    generator = np.random.default_rng(seed)
    means = [table[generator.integers(len(table), size=len(table))].mean(axis=0) for _ in range(RESAMPLES)]
    lows, highs = np.percentile(means, [(100 - CONFIDENCE) / 2, (100 + CONFIDENCE) / 2], axis=0)
    return [
        {"mean": round(float(mean), 2), "low": round(float(low), 2), "high": round(float(high), 2)}
        for mean, low, high in zip(table.mean(axis=0), lows, highs, strict=True)
    ]


def _options(paper: Paper, stage: str) -> dict[str, object]:
    note = (paper.get("stages") or {}).get(stage)
    options = note.get("options") if isinstance(note, dict) else None
    return options if isinstance(options, dict) else {}


def _budget(paper: Paper) -> str:
    """What ss-select was asked for, with its unit: a share of sentences scores far above one of words."""
    options = _options(paper, "select")
    if isinstance(ratio := options.get("ratio"), int | float):
        return f"{100 * ratio:g}%-of-{options.get('unit') or 'words'}"
    for unit in ("words", "minutes", "slides"):
        if isinstance(amount := options.get(unit), int | float):
            return f"{amount:g}-{unit}"
    return "unstated"


def _split(paper: Paper) -> str:
    options = _options(paper, "import")
    return "/".join(str(options[key]) for key in ("corpus", "split") if options.get(key)) or "unstated"


def _agreed(values: set[str]) -> str:
    return "+".join(sorted(values))
