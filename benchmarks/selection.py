"""The default selection's speed, and its quality by cross-validation.

    python benchmarks/selection.py speed parsed.jsonl
    python benchmarks/selection.py quality train.jsonl

`speed` takes any parsed papers. `quality` takes the default model's training input: the papers with
`reference` and sections are split into folds, and every fold trains on the others. PS5K holds copies
of some of them, with labels from the same slides, so those copies are left out.
"""

import copy
import json
import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import cycle, filterfalse, islice
from pathlib import Path
from statistics import median

from scislides.evaluate import evaluate
from scislides.models.coverage import CoverageModel
from scislides.paper import Paper
from scislides.read.corpora.ps5k import MIN_TELLING_LENGTH
from scislides.score import Scorer, load_scorer
from scislides.select import select
from scislides.train.coverage import Corpus, train_model

FOLDS = 4
COPY_SHARE = 0.2  # of a paper's sentences; two parsers agree on about two thirds, two papers on hardly any
SIZES = {400: 20, 5000: 1}  # sentences, and papers of that size
LENGTHS = {"--minutes 15": {"minutes": 15}, "--ratio 0.2": {"ratio": 0.2}}
METHODS = {
    "default": {},
    "--greedy": {"solver": "greedy"},
    "--no-story": {"story": False},
    "--objective knapsack": {"objective": "knapsack"},
}


def read(path: Path) -> Iterator[Paper]:
    with path.open(encoding="utf-8") as lines:
        yield from (paper for paper in map(json.loads, lines) if "error" not in paper)


def resized(papers: list[Paper], start: int, size: int) -> Paper:
    """A paper cut to `size` sentences, or continued with those of the papers after it."""
    sections, sentences = [], []
    for paper in islice(cycle(papers), start, None):
        for sentence in paper["sentences"]:
            sentences.append({**sentence, "section": len(sections) + (sentence.get("section") or 0)})
        sections += paper.get("sections") or [{}]
        if len(sentences) >= size:
            break
    return {**papers[start % len(papers)], "sections": sections, "sentences": sentences[:size]}


def speed(path: Path) -> None:
    papers, scorer = list(read(path)), load_scorer()
    select(scorer.score_papers(papers[:1])[0])  # a batch pays for the imports once
    print("CPU seconds a paper, median (worst)")
    for size, count in SIZES.items():
        seconds = defaultdict(list)
        for start in range(count):
            paper, began = resized(papers, start, size), time.process_time()
            [scored] = scorer.score_papers([paper])
            seconds["score"].append(time.process_time() - began)
            for flags, length in LENGTHS.items():
                began = time.process_time()
                select(scored, **length)
                seconds[f"select {flags}"].append(time.process_time() - began)
        for step, spent in seconds.items():
            print(f"{size:5} sentences  {step:20} {median(spent):.3f} ({max(spent):.3f})")


def telling_sentences(paper: Paper) -> set[str]:
    """Their letters alone, since parsers differ in spaces, hyphens and citation marks."""
    letters = (re.sub("[^a-z]+", "", sentence["text"].lower()) for sentence in paper["sentences"])
    return {one for one in letters if len(one) > MIN_TELLING_LENGTH}


def without_copies(others: Iterable[Paper], papers: list[Paper]) -> Iterator[Paper]:
    held = set().union(*map(telling_sentences, papers))
    for other in others:
        sentences = telling_sentences(other)
        if len(sentences & held) <= COPY_SHARE * len(sentences):
            yield other


def is_folded(paper: Paper) -> bool:
    return bool(paper.get("reference") and paper.get("sections"))


def held_out_scores(path: Path) -> list[Paper]:
    """Each paper with slides, scored by a model that saw nothing of it."""
    background, papers = Corpus(), list(filter(is_folded, read(path)))
    for paper in without_copies(filterfalse(is_folded, read(path)), papers):
        background.add(paper)
    scored = []
    for fold in range(FOLDS):
        corpus = copy.deepcopy(background)
        for number, paper in enumerate(papers):
            if number % FOLDS != fold:
                corpus.add(paper)
        model = CoverageModel(train_model(corpus, seed=0))
        scorer = Scorer(lambda batch, model=model: list(map(model.predict, batch)), {"arch": "coverage"})
        scored += scorer.score_papers(papers[fold::FOLDS])
    return scored


def quality(path: Path) -> None:
    scored, groups = held_out_scores(path), defaultdict(list)
    for paper in scored:
        groups["from PDF" if "source" in paper else "from text"].append(paper)
    print(f"ROUGE-1 and ROUGE-2 recall within 20% of the words, {FOLDS} folds")
    for group, papers in groups.items():
        runs = {name: (papers, options) for name, options in METHODS.items()}
        runs["TextRank"] = load_scorer("textrank").score_papers(papers), {"objective": "knapsack"}
        for name, (inputs, options) in runs.items():
            selected = [select(paper, ratio=0.2, **options) for paper in inputs]
            scores = evaluate(selected, metrics=["rouge1", "rouge2"])["scores"]
            recalls = "  ".join(f"{score['recall']['mean']:.2f}" for score in scores.values())
            print(f"{len(papers):4} papers {group:10} {name:22} {recalls}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in ("speed", "quality"):
        sys.exit(__doc__)
    (speed if sys.argv[1] == "speed" else quality)(Path(sys.argv[2]))
