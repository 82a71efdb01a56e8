"""PS5K (Sefid et al., 2021): `SPLIT/N.sents.txt`, a sentence a line, with a file of labels beside it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from scislides.errors import PaperError, ScislidesError, notice
from scislides.paper import SCHEMA, Paper, error_record, note_stage
from scislides.read.files import read_file

MIN_SENTENCES = 20  # a paper with fewer failed to parse
MIN_TELLING_LENGTH = 40  # characters; shorter sentences recur in unrelated papers
MIN_DUPLICATE_SHARE = 0.5  # of a paper's telling sentences

_SENTENCES = ".sents.txt"
_LABELS = ".windowed_summarunner_scores.txt"
_SLIDES = ".slides.tok.txt"  # published for a few papers, with no breaks between the slides


def read_ps5k(folder: Path, split: str = "train", *, clean: bool = False) -> Iterator[Paper]:
    """Labelled records. `clean` also leaves out nearly empty papers and near-duplicates."""
    papers = _read_all(_sentence_files(folder, split), {"corpus": "ps5k", "split": split, "clean": clean})
    return _cleaned(papers) if clean else papers


def _sentence_files(folder: Path, split: str) -> list[Path]:
    for candidate in (folder / split, folder / "data" / split, *([folder] if folder.name == split else [])):
        if found := list(candidate.glob(f"[!.]*{_SENTENCES}")):
            return sorted(found, key=lambda path: (len(path.name), path.name))
    raise ScislidesError(
        f"no {split}/*{_SENTENCES} in {folder}: unpack PS5K and name its folder, or check --split; "
        "its raw TEI and Tika XML go through ss-import pairs"
    )


def _read_all(paths: list[Path], options: dict[str, object]) -> Iterator[Paper]:
    for path in paths:
        number = path.name.removesuffix(_SENTENCES)
        paper_id = f"ps5k-{number}"
        try:
            texts, labels = _lines(path), _labels(path.with_name(number + _LABELS))
            slides = _lines(deck) if (deck := path.with_name(number + _SLIDES)).exists() else []
        except PaperError as error:
            yield error_record(paper_id, "import", error)
            continue
        # The release has such a paper, so an error would fail every import of its split.
        if len(labels) != len(texts) or not any(texts):
            notice(f"{paper_id}: left out, as it has {len(texts)} sentences and {len(labels)} labels")
            continue
        paper: Paper = {"schema": SCHEMA, "id": paper_id}
        paper["sentences"] = [{"text": t, "label": y} for t, y in zip(texts, labels, strict=True) if t]
        if slides:
            paper["reference"] = [{"title": "", "lines": slides}]
        note_stage(paper, "import", options)
        yield paper


def _lines(path: Path) -> list[str]:
    text = read_file(path).decode("utf-8-sig", errors="replace").rstrip()
    return [line.strip() for line in text.split("\n")] if text else []


def _labels(path: Path) -> list[int]:
    labels = " ".join(_lines(path)).split()
    if not set(labels) <= {"0", "1"}:
        raise PaperError("bad-corpus", f"{path} holds more than 0s and 1s: unpack PS5K again")
    return list(map(int, labels))


def _cleaned(papers: Iterable[Paper]) -> Iterator[Paper]:
    first_holder: dict[int, str] = {}
    nearly_empty = duplicates = 0
    for paper in papers:
        if "error" in paper:
            yield paper
            continue
        texts = [sentence["text"] for sentence in paper["sentences"]]
        telling = {hash(text) for text in texts if len(text) > MIN_TELLING_LENGTH}
        holders = Counter(first_holder[key] for key in telling if key in first_holder)
        if len(texts) < MIN_SENTENCES:
            nearly_empty += 1
        elif max(holders.values(), default=0) > MIN_DUPLICATE_SHARE * len(telling):
            duplicates += 1
        else:
            for key in telling:
                first_holder.setdefault(key, paper["id"])
            yield paper
    if nearly_empty or duplicates:
        notice(f"left out {nearly_empty} nearly empty papers and {duplicates} near-duplicates")
