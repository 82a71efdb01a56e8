"""Score a stream: a paper at a time in workers, or in groups on one device."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from scislides import __version__
from scislides.batch.inputs import read_path_list
from scislides.batch.journal import Recipe, journal_path
from scislides.batch.pool import Pool
from scislides.batch.run import Run
from scislides.batch.shard import Shard
from scislides.batch.sink import Sink
from scislides.batch.worker import Outcome, attempt
from scislides.errors import ScislidesError
from scislides.paper import Paper, StageNote
from scislides.score import Scorer, without_scores
from scislides.stream import Rejected

Group = list[Paper | Rejected]


def gather_files(files: Sequence[Path], files_from: Path | None, output: Path | None) -> list[Path]:
    sources = [*files, *(read_path_list(files_from) if files_from else ())]
    if files_from and not sources:
        raise ScislidesError(f"no input: {files_from} names no file; list the JSONL files, one a line")
    if output and journal_path(output.resolve()) in {source.resolve() for source in sources}:
        raise ScislidesError(f"-o {output} keeps its unfinished work in this input file: choose another -o")
    return sources


def score_recipe(scorer: Scorer, shard: Shard) -> Recipe:
    note: StageNote = {"version": __version__, "options": scorer.options}
    if scorer.sha256:
        note["model"] = scorer.sha256
    return Recipe("score", _fingerprint, str(shard), note)


def score_all(run: Run, scorer: Scorer, sink: Sink, *, shard: Shard, jobs: int) -> None:
    in_groups = scorer.batch_papers > 1  # such a model uses every CPU, or the GPU, from one process
    with Pool(lambda paper: scorer.score_papers([paper])[0], 1 if in_groups else jobs) as pool:
        records = (record for record in run.records(pool.wait_for) if shard.holds(_id_of(record)))
        for group in _groups(records, scorer.batch_papers):
            papers = [record for record in group if isinstance(record, dict) and "error" not in record]
            results = _earlier(sink, papers) or (_score_together(scorer, papers) if in_groups else None)
            for record in group:
                if (paper := run.usable(record, pool, sink.write)) is None:
                    continue
                deliver = partial(run.settle, paper["id"], partial(sink.put, paper["id"]), sink.write)
                if results:
                    pool.skip(Outcome(next(results)), deliver)
                else:
                    pool.submit(paper, deliver)
        pool.drain()


def _groups(records: Iterator[Paper | Rejected], size: int) -> Iterator[Group]:
    group: Group = []
    for record in records:
        group.append(record)
        if len(group) == size:
            yield group
            group = []
    if group:
        yield group


def _earlier(sink: Sink, papers: list[Paper]) -> Iterator[object] | None:
    """A group is reused whole or not at all, since a batch's members move a score's last digit."""
    journal = sink.journal
    if journal is None or not all(journal.knows(paper["id"]) for paper in papers):
        return None
    places = [journal.find(_fingerprint(paper)) for paper in papers]
    return iter(places) if all(places) else None


def _score_together(scorer: Scorer, papers: list[Paper]) -> Iterator[object] | None:
    """None after a failure: the papers are then scored singly, and the one at fault fails alone."""
    outcome = attempt(scorer.score_papers, papers)
    return None if outcome.error else iter(outcome.value)


def _fingerprint(paper: Paper) -> str:
    unscored = without_scores(paper)
    unscored["stages"].pop("score", None)
    return hashlib.sha256(json.dumps(unscored, sort_keys=True).encode()).hexdigest()


def _id_of(record: Paper | Rejected) -> str:
    return record.paper_id if isinstance(record, Rejected) else record["id"]
