"""Where finished slides go: a folder, one file, or stdout."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from scislides.errors import PaperError, notice
from scislides.output import atomic_file, is_device, is_same_file, is_stdout, open_output
from scislides.render.make import Slides
from scislides.render.names import Stems, file_stem
from scislides.render.source import digest

_DECK_MARKS = {
    ".md": re.compile(rb"^(?:aspectratio: 169|marp: true)\r?$", re.MULTILINE),
    ".pdf": re.compile(rb"/Creator ?\(scislides\)"),
}


class Folder:
    """Writes each paper's slides as `<id><extension>`."""

    def __init__(self, folder: Path, extension: str, inputs: Sequence[Path] = ()) -> None:
        self._folder = folder
        self._extension = extension
        self._inputs = inputs
        self._stems = Stems()

    def write(self, slides: Slides) -> None:
        stem = self._stems.claim(slides.paper_id)
        target = self._folder / f"{stem}{self._extension}"
        if stem != file_stem(slides.paper_id):
            notice(f"{slides.paper_id}: an earlier paper took its file name, so this one is {target.name}")
        among_papers = is_same_file(self._folder, Path(slides.source.get("path") or os.devnull).parent)
        if among_papers and target.is_file() and _may_be_a_paper(target):  # perhaps one later in the stream
            raise PaperError(
                "overwrites-input",
                f"{target} is an input or another paper, so it was kept: choose another --out-dir",
            )
        self._folder.mkdir(parents=True, exist_ok=True)
        write_slides(slides, target, self._inputs)


def write_slides(slides: Slides, target: Path | None, inputs: Sequence[Path] = ()) -> None:
    """The pictures come first, so that whoever sees the deck finds them. `inputs` are never replaced."""
    if target is not None:
        protect(slides, target, inputs)
    with open_output(target) as file:
        beside = _folder_of(target)
        for name, png in slides.files.items():
            _write_picture(beside / name, png)
        file.write(slides.data)


def protect(slides: Slides, target: Path, inputs: Sequence[Path]) -> None:
    """`-t pdf --out-dir papers` would otherwise put each paper's slides in the paper's place."""
    if is_stdout(target) or not target.is_file():
        return
    originals = [*inputs, Path(slides.source.get("path") or "")]
    is_original = any(is_same_file(target, path) for path in originals)
    if is_original or digest(target) == slides.source.get("sha256", ""):
        raise PaperError(
            "overwrites-input", f"{target} is an input, so it was kept: write the slides elsewhere"
        )


def _may_be_a_paper(path: Path) -> bool:
    """Whether it is of a kind that ss-parse reads, and lacks what every deck of that kind has."""
    marks = _DECK_MARKS.get(path.suffix)
    return marks is not None and not marks.search(path.read_bytes())


def _write_picture(path: Path, png: bytes) -> None:
    if path.is_file() and path.read_bytes() == png:
        return
    path.parent.mkdir(exist_ok=True)
    with atomic_file(path) as file:
        file.write(png)


def _folder_of(target: Path | None) -> Path:
    """The folder of the file that is written, even by the shell's `>`; else the current one."""
    if target is None or is_stdout(target):
        redirected = Path(os.path.realpath("/dev/fd/1"))
        is_file = redirected.is_file() and redirected.parent != Path("/dev/fd")
        return redirected.parent if is_file else Path()
    return Path() if is_device(target) else target.parent
