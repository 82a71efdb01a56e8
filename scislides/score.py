"""Give each sentence a score: how much it belongs on the slides.

Requires `sentences[].text`. Assigns `sentences[].score`, and `terms` where the model has them.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scislides.errors import PaperError, ScislidesError
from scislides.paper import Paper, clear_selection, editable, note_stage

if TYPE_CHECKING:
    from scislides.models.folder import StoredModel

BASELINES = ("lead", "textrank")
NEURAL_BATCH_PAPERS = 16
SCORE_DECIMALS = 6

Prediction = tuple[list[float], dict[str, list[float]] | None]  # sentence scores, term weights


@dataclass(frozen=True)
class Scorer:
    """A loaded model. Give `score_papers` up to `batch_papers` papers at a time."""

    predict: Callable[[Sequence[Paper]], list[Prediction]]
    options: dict[str, Any]
    sha256: str | None = None
    batch_papers: int = 1

    def score_papers(self, papers: Sequence[Paper]) -> list[Paper]:
        unscored = [without_scores(paper) for paper in papers]
        predictions = iter(self.predict([_without_answers(p) for p in unscored if p["sentences"]]))
        for paper in unscored:
            if paper["sentences"]:
                _write_prediction(paper, next(predictions))
            note_stage(paper, "score", dict(self.options), self.sha256)
        return unscored


def score(paper: Paper, model: str | Path = "default") -> Paper:
    """Score one paper. For many, load the model once with `load_scorer`."""
    return load_scorer(model).score_papers([paper])[0]


def load_scorer(
    model: str | Path = "default", *, device: str = "auto", encoder: str | Path | None = None
) -> Scorer:
    """Open a baseline, a shipped model or a folder from ss-train.

    `encoder` says where a SciBERTSUM model's encoder is, when it is not where training found it.
    """
    if isinstance(model, str) and model in BASELINES:
        _refuse_neural_options(model, device, encoder)
        return Scorer(partial(_predict_baseline, model), {"arch": model})

    from scislides.models.folder import find_model, load_model

    stored = load_model(find_model(model))
    if stored.arch == "coverage":
        _refuse_neural_options(str(model), device, encoder)
        return _coverage_scorer(stored)
    return _neural_scorer(stored, device, encoder)


def _refuse_neural_options(model: str, device: str, encoder: str | Path | None) -> None:
    if device not in ("auto", "cpu"):
        raise ScislidesError(
            f"the {model} model runs on the CPU alone: drop --device {device}, or choose a neural --model"
        )
    if encoder is not None:
        raise ScislidesError(f"the {model} model has no encoder: drop --encoder, or use --model scibertsum")


def _predict_baseline(name: str, papers: Sequence[Paper]) -> list[Prediction]:
    if name == "lead":
        from scislides.models.lead import score_sentences
    else:
        from scislides.models.textrank import score_sentences
    return [(score_sentences(paper), None) for paper in papers]


def _coverage_scorer(stored: "StoredModel") -> Scorer:
    from scislides.models.coverage import CoverageModel

    model = CoverageModel(stored)
    return Scorer(lambda papers: [model.predict(p) for p in papers], {"arch": stored.arch}, stored.sha256)


def _neural_scorer(stored: "StoredModel", device: str, encoder: str | Path | None) -> Scorer:
    """The network's sentence scores beside the default model's term weights, so either objective works."""
    from scislides.models.neural import require_neural

    require_neural(stored.arch)
    from scislides.models.neural.inference import open_network, predict

    network = open_network(stored, device=device, encoder=encoder)
    default = load_scorer("default")

    def predict_both(papers: Sequence[Paper]) -> list[Prediction]:
        weights = [terms for _, terms in default.predict(papers)]
        return list(zip(predict(network, papers), weights, strict=True))

    options = {"arch": stored.arch, "terms": default.sha256}
    return Scorer(predict_both, options, stored.sha256, NEURAL_BATCH_PAPERS)


def without_scores(paper: Paper) -> Paper:
    """A copy without earlier scores, and without the selection that was made from them."""
    fresh = editable(paper)
    fresh.pop("terms", None)
    fresh["stages"] = {k: v for k, v in (paper.get("stages") or {}).items() if k != "select"}
    for sentence in fresh["sentences"]:
        sentence.pop("score", None)
        clear_selection(sentence)
    return fresh


def _without_answers(paper: Paper) -> Paper:
    """What a model may see: nothing that came from the authors' slides."""
    blind = editable(paper)
    blind.pop("reference", None)
    for sentence in blind["sentences"]:
        sentence.pop("label", None)
    return blind


def _write_prediction(paper: Paper, prediction: Prediction) -> None:
    scores, terms = prediction
    if not all(map(math.isfinite, scores)):
        raise PaperError("bad-score", "the model gave a score that is not a number: train it again")
    for sentence, value in zip(paper["sentences"], scores, strict=True):
        sentence["score"] = round(float(value), SCORE_DECIMALS)
    if terms is not None:
        paper["terms"] = terms
