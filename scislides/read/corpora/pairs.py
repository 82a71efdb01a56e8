"""Folders that each hold one paper and its slides, such as `paper.pdf` and `slides.pptx`."""

import re
from dataclasses import dataclass
from pathlib import Path

from scislides.errors import PaperError, ScislidesError

# Where a folder has the same document in several formats, the earliest here is read.
_SUFFIXES = (".pptx", ".pdf", ".xml", ".tei", ".md", ".markdown", ".txt")
_SLIDES_NAME = re.compile(r"(?<![a-z])(slides?|talk|presentation|deck)(?![a-z])|tika|\.pptx$")
_PAPER_NAME = re.compile(r"^paper|\.tei\b")
_IGNORED_NAME = re.compile(r"[.~]|readme|licen[cs]e")  # hidden files, and Office's locks


@dataclass(frozen=True)
class Pair:
    """The files of one folder that could be its paper or its slides."""

    paper_id: str
    papers: list[Path]
    decks: list[Path]

    def choose(self) -> tuple[Path, Path]:
        """The paper and the slides."""
        return _only(self.papers, "paper"), _only(self.decks, "slides")


def find_pairs(folder: Path, split: str | None = None) -> list[Pair]:
    """One pair for each folder inside `folder`, or else for `folder` itself. A split is a subfolder."""
    root = folder / split if split else folder
    if not root.is_dir():
        raise ScislidesError(f"there is no folder {root}: check the path and --split")
    inside = (_pair(child) for child in sorted(root.iterdir()) if child.is_dir() and child.name[0] != ".")
    pairs = [pair for pair in inside if pair.decks or _named_as_paper(pair.papers)]
    if not pairs and (own := _pair(root)).decks:
        pairs = [own]
    if not pairs:
        raise ScislidesError(f"no pairs in {root}: give each a folder with paper.pdf and slides.pdf or .pptx")
    return pairs


def _pair(folder: Path) -> Pair:
    documents = [
        path
        for path in sorted(folder.glob("*"))
        if path.suffix.lower() in _SUFFIXES and not _IGNORED_NAME.match(path.name.lower())
    ]
    decks = [
        path
        for path in documents
        if _SLIDES_NAME.search(path.name.lower()) and path.suffixes[-2:-1] != [".tei"]
    ]
    others = [path for path in documents if path not in decks]
    return Pair(folder.name or folder.resolve().name, _named_as_paper(others) or others, decks)


def _named_as_paper(paths: list[Path]) -> list[Path]:
    return [path for path in paths if _PAPER_NAME.search(path.name.lower())]


def _only(paths: list[Path], name: str) -> Path:
    paths = [path for path in paths if path.stem.lower() == name] or paths
    for suffix in _SUFFIXES:
        found = [path for path in paths if path.suffix.lower() == suffix]
        if len(found) > 1:
            names = ", ".join(path.name for path in found)
            raise PaperError("bad-pair", f"any of {names} could be the {name}: call one {name}{suffix}")
        if found:
            return found[0]
    raise PaperError("bad-pair", f"the folder has no {name}: add a file such as {name}.pdf")
