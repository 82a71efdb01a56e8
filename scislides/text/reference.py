"""The authors' slides as one text, the form in which ROUGE compares them with a selection."""

from collections.abc import Sequence

from scislides.paper import ReferenceSlide


def slide_text(reference: Sequence[ReferenceSlide]) -> str:
    """Titles and lines, one a line. Records written by hand may lack either."""
    return "\n".join(
        line
        for slide in reference
        for line in (slide.get("title") or "", *(slide.get("lines") or ()))
        if line
    )
