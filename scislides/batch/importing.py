"""Write a corpus as records. Pairs are read in workers, since a PDF may hang or kill its reader."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from scislides.batch.cpus import worker_count
from scislides.batch.pool import Pool
from scislides.batch.run import Run
from scislides.batch.sink import open_sink
from scislides.batch.worker import Limits
from scislides.errors import PaperError, ScislidesError
from scislides.paper import Paper, note_stage
from scislides.parse import parse
from scislides.read.corpora.pairs import Pair, find_pairs
from scislides.read.slides import read_slides


def import_records(records: Iterable[Paper], output: Path | None) -> None:
    with Run("import", total=0) as run, open_sink(output) as sink:
        for record in records:
            if failure := record.get("error"):
                sink.write(run.fail(record["id"], PaperError(failure["code"], failure["message"])))
            else:
                sink.write(record)
                run.tally.add()
        if not run.tally.count:
            raise ScislidesError("no input: this split has no usable paper; check --split")


def import_pairs(folder: Path, split: str | None, output: Path | None, jobs: int, limits: Limits) -> None:
    pairs = find_pairs(folder, split)
    with (
        Run("import", total=len(pairs)) as run,
        open_sink(output) as sink,
        Pool(partial(_read_pair, split=split), worker_count(jobs), limits) as pool,
    ):
        for pair in pairs:
            pool.submit(pair, partial(run.settle, pair.paper_id, sink.write, sink.write))
        pool.drain()


def _read_pair(pair: Pair, split: str | None) -> Paper:
    paper_path, slides_path = pair.choose()
    paper = parse(paper_path, paper_id=pair.paper_id)
    paper["reference"] = read_slides(slides_path)
    note_stage(paper, "import", {"corpus": "pairs", "split": split})
    return paper
