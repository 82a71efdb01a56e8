"""The ss-import command."""

from pathlib import Path

import click

from scislides.cli import batch_options as batch
from scislides.cli.common import command, jobs_option, output_option


@command("ss-import")
@click.argument("corpus", type=click.Choice(["ps5k", "sciduet", "pairs"]))
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@output_option
@click.option(
    "--split",
    metavar="NAME",
    help="Which part to read, such as val. The default is train; for pairs it is all of DIR.",
)
@click.option("--clean", is_flag=True, help="For ps5k, leave out nearly empty papers and near-duplicates.")
@jobs_option(default=0)
def main(corpus: str, folder: Path, output: Path | None, split: str | None, clean: bool, jobs: int) -> None:
    """Read a corpus of papers and slides, and write one JSONL record for each paper.

    DIR holds PS5K or SciDuet as published, or for pairs one folder for each paper and its slides.

    \b
      ss-import pairs talks | ss-label | ss-train -o lab-model
    """
    from scislides.batch.importing import import_pairs, import_records
    from scislides.batch.worker import Limits
    from scislides.read.corpora.ps5k import read_ps5k
    from scislides.read.corpora.sciduet import read_sciduet

    if clean and corpus != "ps5k":
        raise click.UsageError("--clean is for ps5k only")
    if corpus == "pairs":
        import_pairs(folder, split, output, jobs, Limits(batch.TIMEOUT_SECONDS, batch.MAX_MEMORY_MB))
    elif corpus == "ps5k":
        import_records(read_ps5k(folder, split or "train", clean=clean), output)
    else:
        import_records(read_sciduet(folder, split or "train"), output)
