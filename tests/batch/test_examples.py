"""The examples under real make and a real Slurm."""

import shutil

from batch_builders import until, write_papers
from slurm_builders import needs_slurm, slurm_cluster
from support import EXAMPLE_PDF, ROOT, records, run

EXAMPLES = ROOT / "examples"


def test_make_does_each_paper_once_and_a_failure_leaves_no_target(tmp_path):
    def make(*options):
        return run("make", "-f", EXAMPLES / "make" / "Makefile", *options, cwd=tmp_path, MAKEFLAGS="")

    (tmp_path / "papers").mkdir()
    for name in ("one", "two"):
        shutil.copy(EXAMPLE_PDF, tmp_path / "papers" / f"{name}.pdf")
    (tmp_path / "papers" / "junk.pdf").write_text("no PDF")

    assert make("-j", "2", "--keep-going").returncode != 0
    assert sorted(deck.name for deck in (tmp_path / "decks").glob("*.md")) == ["one.md", "two.md"]
    assert not list(tmp_path.glob("[dr]*/*junk*"))

    (tmp_path / "papers" / "junk.pdf").unlink()
    assert b"Nothing to be done" in make().stdout


@needs_slurm
def test_the_array_parses_each_paper_once_and_scoring_follows(tmp_path):
    papers = [*write_papers(tmp_path / "papers", 7), EXAMPLE_PDF, tmp_path / "missing.pdf"]
    (tmp_path / "papers.txt").write_text("".join(f"{path}\n" for path in papers))

    with slurm_cluster() as cluster:

        def submit(*arguments, **environment):
            result = run("sbatch", "--parsable", *arguments, cwd=tmp_path, **cluster, **environment)
            assert result.returncode == 0, result.stderr
            return result.stdout.decode().strip()

        array = submit("--array=0-2", EXAMPLES / "slurm" / "parse.sbatch")
        on_cpu = {"MODEL": "default", "DEVICE": "cpu"}
        submit(f"--dependency=afterany:{array}", "--gres=none", EXAMPLES / "slurm" / "score.sbatch", **on_cpu)
        until(lambda: not run("squeue", "--noheader", **cluster).stdout)

    assert len(list((tmp_path / "parsed").iterdir())) == 3
    scored = records((tmp_path / "scored.jsonl").read_bytes())
    assert sorted(record["id"] for record in scored) == sorted(path.stem for path in papers)
    assert [record["id"] for record in scored if "score" not in record.get("stages", {})] == ["missing"]
