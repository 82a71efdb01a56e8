"""Speaker notes: the paper's full words behind a slide, with their pages."""

from collections.abc import Iterable

from scislides.deck.reading import Reading
from scislides.paper import Figure


def speaker_notes(reading: Reading, sentences: Iterable[int], figure: Figure | None = None) -> str:
    lines = [_with_page(reading.text(index), reading.page(index)) for index in sentences]
    if figure is not None:
        label, caption = figure.get("label") or "", figure.get("caption") or ""
        has_label = caption[:3].lower() == label[:3].lower()
        text = caption if has_label else ": ".join(part for part in (label, caption) if part)
        lines.append(_with_page(text or "Equation", figure.get("page")))
    return "\n".join(lines)


def _with_page(text: str, page: int | None) -> str:
    text = " ".join(text.split())
    return text if page is None else f"{text} (p. {page})"
