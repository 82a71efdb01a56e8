"""One page of a deck as its reader found it, before repeats are removed."""

from dataclasses import dataclass, field


@dataclass
class Page:
    title: str = ""
    lines: list[str] = field(default_factory=list)
    margin: list[str] = field(default_factory=list)  # headers and footers, where the format shows them
