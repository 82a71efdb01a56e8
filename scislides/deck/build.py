"""From a selected paper to a deck."""

import math
from typing import Any

from scislides.deck.model import Deck
from scislides.deck.reading import Reading, selection_note
from scislides.deck.recipe import paper_slides
from scislides.deck.talk import talk_slides
from scislides.errors import PaperError, ScislidesError, notice
from scislides.length import slides_for_minutes
from scislides.paper import SCHEMA, Paper, name_of, require

STYLES = ("talk", "paper")
SHORTEST_SHARE = 0.85  # of the slides that the minutes allow: fewer slides are better than thin ones
FAR_SHORT = 0.75  # of the fewest slides that were asked for


def build_deck(
    paper: Paper,
    *,
    style: str = "talk",
    slides: int | None = None,
    minutes: float | None = None,
    figures: bool = True,
) -> Deck:
    """Arrange a selected paper as slides.

    `slides` counts the title slide. With neither it nor `minutes`, the length that was asked of the selection
    holds, and with none there either the deck shows the selection. The "paper" style has no figures.
    """
    if style not in STYLES:
        raise ScislidesError(f"no style named {style!r}: choose {' or '.join(STYLES)}")
    require(paper, "selected")
    counts = _slide_counts(paper, slides, minutes)
    reading = Reading(paper)
    if not reading.chosen:
        raise PaperError(
            "empty-selection", "no selected sentence can go on a slide: select more, or ban less"
        )
    if style == "paper":
        made = paper_slides(reading, counts[-1] if counts else None)
    else:
        made = talk_slides(reading, counts, figures=figures)
        if counts and len(made) < FAR_SHORT * counts[0]:
            notice(
                f"{name_of(paper)}: the deck has {len(made) + 1} slides, where the length "
                f"allows {counts[-1] + 1}. No more sentences stand alone as bullets: pin any that you want"
            )
    return {
        "schema": SCHEMA,
        "id": paper.get("id") or "paper",
        "title": reading.title,
        "authors": list(paper.get("authors") or []),
        "slides": made,
    }


def _slide_counts(paper: Paper, slides: int | None, minutes: float | None) -> range | None:
    """How many slides may follow the title slide. A length in minutes leaves some choice."""
    if slides is not None and minutes is not None:
        raise ScislidesError("give the length as slides or as minutes, not both")
    if (slides is not None and slides < 1) or (minutes is not None and not 0 < minutes < math.inf):
        raise ScislidesError("the length of a talk must be a positive number")
    if slides is None and minutes is None:
        slides, minutes = _asked_of_selection(paper, "slides"), _asked_of_selection(paper, "minutes")
    if slides is not None:
        return range(slides - 1, slides)
    if minutes is None:
        return None
    most = slides_for_minutes(minutes)
    return range(math.ceil(most * SHORTEST_SHARE) - 1, most)


def _asked_of_selection(paper: Paper, option: str) -> Any:
    value = selection_note(paper, "options", option)
    kinds = int if option == "slides" else (int, float)
    return value if isinstance(value, kinds) and 0 < value < math.inf else None
