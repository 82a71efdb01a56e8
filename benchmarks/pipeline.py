"""Time scislides beside the offline alternative and beside bare text extraction, in one run.

    pip install summa
    python benchmarks/pipeline.py cold paper.pdf...     # one paper at a time, from a cold start
    python benchmarks/pipeline.py batch paper.pdf...    # CPU for many
    python benchmarks/pipeline.py jobs paper.pdf...     # what a second job gains
    python benchmarks/pipeline.py stream paper.pdf...   # 1,000 files, bad ones among them: memory

The alternative is pymupdf4llm.to_markdown, then summa's TextRank. Its OCR of pictures is off, which only
makes it faster. Run this on a quiet Linux machine.
"""

import json
import os
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import chdir, suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

ALTERNATIVE = """
import sys, pymupdf4llm
from summa.summarizer import summarize
for path in sys.argv[1:]:
    print(summarize(pymupdf4llm.to_markdown(path, use_ocr=False), ratio=0.2))
"""
FLOOR = """
import sys, pymupdf
for path in sys.argv[1:]:
    print(*(page.get_text() for page in pymupdf.open(path)))
"""
COMMANDS = ["scislides", *(f"ss-{n}" for n in "parse import label train score select slides eval".split())]  # noqa: SIM905
REPEATS = 3
SCALING_FILES = 200
STREAM_FILES = 1000
BAD_EVERY = 25


class Cost(NamedTuple):
    wall: float
    cpu: float


def measure(script: str) -> Cost:
    began, spent = time.perf_counter(), _children_cpu()
    subprocess.run(script, shell=True, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return Cost(time.perf_counter() - began, _children_cpu() - spent)


def compare(scripts: Sequence[str], repeats: int = REPEATS) -> list[Cost]:
    """Each script's median cost. They take turns, because a shared machine's speed drifts."""
    rounds = [list(map(measure, scripts)) for _ in range(repeats)]
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def python(program: str, pdfs: Sequence[Path]) -> str:
    return shlex.join([sys.executable, "-c", program, *map(str, pdfs)])


def pipeline(pdfs: Sequence[Path]) -> str:
    parse = shlex.join(["ss-parse", "--jobs", "1", *map(str, pdfs)])
    return f"{parse} | ss-score | ss-select --ilp | ss-slides --out-dir decks"


def cold(pdfs: Sequence[Path]) -> None:
    helps = compare([f"{name} --help" for name in COMMANDS], 3 * REPEATS)
    slowest = max(zip((cost.wall for cost in helps), COMMANDS, strict=True))
    print(f"slowest --help: {slowest[1]}, {slowest[0]:.3f} s")
    print("wall seconds: paper, bare text, alternative, pipeline, scislides, pipeline / alternative")
    ratios = []
    for pdf in pdfs:
        scripts = [python(FLOOR, [pdf]), python(ALTERNATIVE, [pdf]), pipeline([pdf])]
        walls = [cost.wall for cost in compare([*scripts, shlex.join(["scislides", str(pdf)])])]
        ratios.append(walls[2] / walls[1])
        print(pdf.stem, *(f"{wall:.2f}" for wall in walls), f"1/{1 / ratios[-1]:.1f}", sep="\t")
    print(f"median: 1/{1 / median(ratios):.1f}")


def batch(pdfs: Sequence[Path]) -> None:
    costs = compare([python(ALTERNATIVE, pdfs), pipeline(pdfs), python(FLOOR, pdfs)])
    cpu = {name: cost.cpu for name, cost in zip(("alternative", "pipeline", "bare text"), costs, strict=True)}
    for name, seconds in cpu.items():
        print(f"{name}: {seconds / len(pdfs):.2f} CPU-seconds a paper, 1/{cpu['alternative'] / seconds:.1f}")


def jobs(pdfs: Sequence[Path]) -> None:
    many = shlex.join(map(str, islice(cycle(pdfs), SCALING_FILES)))
    for command in ("ss-parse", "scislides --out-dir decks"):
        one, two = (measure(f"{command} --jobs {count} {many}").wall for count in (1, 2))
        print(
            f"{command}: {SCALING_FILES / one:.1f} papers a second; two jobs give {one / two:.2f} times that"
        )


def stream(pdfs: Sequence[Path]) -> None:
    bad = {"empty": b"", "page": b"<!DOCTYPE html><p>Sign in</p>", "cut": pdfs[0].read_bytes()[:2000]}
    for name, content in bad.items():
        Path(f"{name}.pdf").write_bytes(content)
    good_files, bad_files = cycle(pdfs), cycle(f"{name}.pdf" for name in [*bad, "missing"])
    files = [next(good_files if number % BAD_EVERY else bad_files) for number in range(STREAM_FILES)]
    Path("list").write_text("\n".join(map(str, files)))
    script = "ss-parse --files-from list | ss-score | ss-select | tee records | ss-slides --out-dir decks"
    peaks = _watch_memory(subprocess.Popen(script, shell=True, stderr=subprocess.DEVNULL))
    with Path("records").open() as file:
        outcomes = [(r["id"], r.get("error", {}).get("code", "fine")) for r in map(json.loads, file)]
    print(f"{len(outcomes)} records, {len(dict(outcomes))} ids, {len(list(Path().glob('decks/*.md')))} decks")
    print(dict(Counter(code for _, code in outcomes)))
    for name, samples in peaks.items():
        quarters = (samples[len(samples) * q // 4 : len(samples) * (q + 1) // 4] for q in range(4))
        print(f"{name}: peak MB in each quarter of the run:", *(max(part, default=0) for part in quarters))


def _watch_memory(shell: subprocess.Popen[bytes]) -> dict[str, list[int]]:
    """For each command, the high-water mark of its largest living process, sampled as it runs."""
    peaks: dict[str, list[int]] = defaultdict(list)
    while shell.poll() is None:
        largest: dict[str, int] = {}
        for process in psutil.Process(shell.pid).children(recursive=True):
            with suppress(psutil.Error, OSError, IndexError):  # it has just ended
                kilobytes = int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0])
                largest[process.name()] = max(largest.get(process.name(), 0), kilobytes // 1024)
        for name in largest.keys() & COMMANDS:
            peaks[name].append(largest[name])
        time.sleep(0.25)
    return peaks


if __name__ == "__main__":
    modes = {"cold": cold, "batch": batch, "jobs": jobs, "stream": stream}
    if len(sys.argv) < 3 or sys.argv[1] not in modes:
        sys.exit(__doc__)
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    papers = [Path(name).resolve() for name in sys.argv[2:]]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        modes[sys.argv[1]](papers)
