"""Time ss-score's networks on the CPU and on a GPU, in one run, and compare what they select.

    python benchmarks/devices.py papers.jsonl                  # both shipped networks
    python benchmarks/devices.py papers.jsonl --model my-model

Run it on a quiet machine, with a hundred papers or more.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from scislides.models.folder import find_model, load_model
from scislides.paper import Paper
from scislides.score import NEURAL_BATCH_PAPERS as GROUP
from scislides.select import select

SCORE = (sys.executable, "-c", "from scislides.cli.score import main; main()")


@dataclass(frozen=True)
class Setup:
    device: str
    bf16: bool = False


def timed_scoring(model: str, setup: Setup, source: Path) -> tuple[list[float], list[Paper]]:
    """The seconds after which each record came, and the records."""
    command = [*SCORE, "--model", model, "--device", setup.device, str(source)]
    environment = {**os.environ, "SCISLIDES_BF16": str(int(setup.bf16))}
    began = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        lines = [(time.perf_counter() - began, line) for line in process.stdout or ()]
    if process.returncode or len(lines) < 2 * GROUP:
        sys.exit(f"give at least {2 * GROUP} papers that ss-score accepts")
    return [seconds for seconds, _ in lines], [json.loads(line) for _, line in lines]


def scores_of(papers: list[Paper]) -> list[float]:
    return [sentence["score"] for paper in papers for sentence in paper["sentences"]]


def chosen_by_scores_alone(papers: list[Paper]) -> set[int]:
    options = {"objective": "knapsack", "solver": "greedy", "ratio": 0.2, "story": False}
    sentences = chain.from_iterable(select(paper, **options)["sentences"] for paper in papers)
    return {place for place, sentence in enumerate(sentences) if sentence["selected"]}


def compare(model: str, gpu: str, source: Path) -> None:
    arch = load_model(find_model(model)).arch
    setups = [Setup("cpu"), Setup(gpu), *([Setup(gpu, bf16=True)] if arch == "scibertsum" else [])]
    on_cpu = None
    for setup in setups:
        times, papers = timed_scoring(model, setup, source)
        scores, chosen = scores_of(papers), chosen_by_scores_alone(papers)
        cpu_scores, cpu_chosen = on_cpu = on_cpu or (scores, chosen)
        gap = max(abs(a - b) for a, b in zip(scores, cpu_scores, strict=True))
        cells = [
            arch,
            f"{setup.device}, {'bfloat16' if setup.bf16 else 'float32'}",
            f"{times[GROUP - 1]:.1f}",
            f"{(len(papers) - GROUP) / (times[-1] - times[GROUP - 1]):.1f}",
            f"{gap:.6f}",
            f"{len(chosen & cpu_chosen) / len(cpu_chosen):.1%}",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("papers", type=Path)
    parser.add_argument("--model", action="append", help="a neural model; may be repeated")
    parser.add_argument("--gpu", choices=["cuda", "mps"], default="cuda")
    arguments = parser.parse_args()
    print(f"| Network | Device | First {GROUP}, s | Then papers a second | Largest change | Same choices |")
    print("|---|---|--:|--:|--:|--:|")
    for model in arguments.model or ["summarunner", "scibertsum"]:
        compare(model, arguments.gpu, arguments.papers)


if __name__ == "__main__":
    main()
