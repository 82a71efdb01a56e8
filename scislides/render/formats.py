"""The output formats and the choices that go with them. Importing this loads no library."""

from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path

EXTENSIONS = {
    "markdown": ".md",
    "marp": ".md",
    "beamer": ".tex",
    "pptx": ".pptx",
    "pdf": ".pdf",
    "json": ".json",
}
BINARY = ("pptx", "pdf")  # these hold their pictures; the text formats link to files
_BY_EXTENSION = {
    **{extension: name for name, extension in EXTENSIONS.items() if name != "marp"},
    ".markdown": "markdown",
    ".jsonl": "json",
}


@dataclass(frozen=True)
class Options:
    format: str = "markdown"
    _: KW_ONLY
    style: str = "talk"
    slides: int | None = None
    minutes: float | None = None
    figures: bool = True
    pdf_dir: Path | None = None
    password: str | None = field(default=None, repr=False)
    theme: str | None = None  # Beamer
    preamble: str | None = None  # Beamer: LaTeX source
    template: Path | None = None  # PPTX


def format_of(path: Path) -> str | None:
    return "marp" if path.name.lower().endswith(".marp.md") else _BY_EXTENSION.get(path.suffix.lower())
