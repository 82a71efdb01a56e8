"""The CPU cost of reading PDFs beside pymupdf4llm's, and the cost and memory of the longest one.

    pip install pymupdf4llm
    python benchmarks/parse.py $DATA/pdfs [PAPERS]

The sample is spread evenly over the folder's papers that have a text layer and at most 30 pages.
"""

import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pymupdf

from scislides.read.pdf import read_pdf

SAMPLE = 8
SHORT_PAPER = 30  # pages


def pages_with_text(path: Path) -> int:
    with pymupdf.open(path) as document:
        return len(document) if document[0].get_text().strip() else 0


def cpu_seconds(read: Callable[[Path], object], path: Path) -> float:
    start = time.process_time()  # of all threads
    read(path)
    return time.process_time() - start


def ours(path: Path) -> object:
    return read_pdf(path.read_bytes())


def cost_alone(path: Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes, for a process that has done nothing else."""
    seconds = cpu_seconds(ours, path)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def compare(sample: list[Path], pages: dict[Path, int]) -> None:
    import pymupdf4llm

    def theirs(path: Path) -> object:
        return pymupdf4llm.to_markdown(str(path), use_ocr=False)

    for read in (ours, theirs):
        read(min(sample, key=pages.__getitem__))  # loading models and fonts is not counted
    print(f"{'paper':32}{'pages':>6}{'scislides ms/page':>19}{'pymupdf4llm ms/page':>21}{'ratio':>7}")
    rows = [(path.stem, pages[path], cpu_seconds(ours, path), cpu_seconds(theirs, path)) for path in sample]
    rows.append(("all", *(sum(row[column] for row in rows) for column in (1, 2, 3))))
    for name, count, our, their in rows:
        print(
            f"{name[:31]:32}{count:6}{1000 * our / count:19.1f}{1000 * their / count:21.0f}{their / our:7.1f}"
        )


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    pages = {
        path: count for path in sorted(Path(sys.argv[1]).glob("*.pdf")) if (count := pages_with_text(path))
    }
    short = [path for path, count in pages.items() if count <= SHORT_PAPER]
    if not short:
        sys.exit(f"no short PDF with a text layer in {sys.argv[1]}")
    wanted = int(sys.argv[2]) if len(sys.argv) > 2 else SAMPLE
    longest = max(pages, key=pages.__getitem__)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        seconds, megabytes = pool.apply(cost_alone, (longest,))
    compare(short[:: max(len(short) // wanted, 1)][:wanted], pages)
    cost = 1000 * seconds / pages[longest]
    print(f"\n{longest.stem}: {pages[longest]} pages, {cost:.1f} ms a page, {megabytes:.0f} MB at the peak")


if __name__ == "__main__":
    main()
