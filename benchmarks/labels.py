"""Measure the labeller: its CPU time, its oracle scores, and its agreement with PS5K's labels.

python benchmarks/labels.py SCIDUET PS5K PS5K_SLIDES

The first two are the unpacked corpora. The third holds N.slides.tok.txt for some PS5K papers.
"""

import sys
import time
from itertools import islice
from pathlib import Path
from statistics import median

from scislides.evaluate import evaluate
from scislides.label import METHODS, label
from scislides.paper import Paper
from scislides.read.corpora.ps5k import read_ps5k
from scislides.read.corpora.sciduet import read_sciduet
from scislides.text.stems import stem


def positives(paper: Paper) -> set[int]:
    return {index for index, sentence in enumerate(paper["sentences"]) if sentence["label"]}


def print_speed_and_recall(papers: list[Paper]) -> None:
    print("| Method | Median CPU, ms | Sentences labelled, % | ROUGE-1 recall | ROUGE-2 recall |")
    print("|---|---|---|---|---|")
    for method in METHODS:
        seconds, oracles = [], []
        for paper in papers:
            stem.cache_clear()  # as if each paper had a process of its own
            start = time.process_time()
            oracles.append(label(paper, method=method))
            seconds.append(time.process_time() - start)
            for sentence in oracles[-1]["sentences"]:
                sentence["selected"] = bool(sentence["label"])
        report = evaluate(oracles, metrics=["rouge1", "rouge2"])
        recalls = " | ".join(f"{scores['recall']['mean']:.1f}" for scores in report["scores"].values())
        print(
            f"| {method} | {1000 * median(seconds):.0f} | {report['selected']['sentences']:.0f} | {recalls} |"
        )


def print_agreement(ps5k: Path, slides: Path) -> None:
    decks = {f"ps5k-{path.name.split('.')[0]}": path.read_text() for path in slides.glob("*.slides.tok.txt")}
    papers = list(islice((paper for paper in read_ps5k(ps5k) if paper["id"] in decks), len(decks)))
    print(
        f"\n| {len(papers)} PS5K papers | Ours that are theirs, % | Theirs that are ours, % |\n|---|---|---|"
    )
    for method, ratio in [("windowed", 0.2), ("windowed", 0.27), ("global", 0.2), ("per-word", 0.2)]:
        both = ours = theirs = 0
        for paper in papers:
            reference = [{"title": "", "lines": [decks[paper["id"]]]}]
            chosen = positives(label(paper, reference=reference, method=method, ratio=ratio))
            both += len(chosen & positives(paper))
            ours += len(chosen)
            theirs += len(positives(paper))
        print(f"| {method}, ratio {ratio} | {100 * both / ours:.0f} | {100 * both / theirs:.0f} |")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    print_speed_and_recall(list(read_sciduet(Path(sys.argv[1]))))
    print_agreement(Path(sys.argv[2]), Path(sys.argv[3]))
