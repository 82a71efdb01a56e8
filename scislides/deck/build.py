"""From a selected paper to a deck."""

import math
from functools import partial
from typing import Any

from scislides.deck.model import Deck
from scislides.deck.reading import Reading, selection_note
from scislides.deck.recipe import paper_slides
from scislides.deck.talk import talk_slides
from scislides.errors import PaperError, ScislidesError, notice
from scislides.length import LONGEST_DEFAULT_MINUTES, slides_for_minutes
from scislides.paper import SCHEMA, Paper, name_of, require, selected_words

STYLES = ("talk", "paper")
SHORTEST_SHARE = 0.85  # of the slides that the minutes allow: fewer slides are better than thin ones
FAR_SHORT = 0.75  # of the fewest slides that were asked for
SELECTED_PER_SLIDE = 2  # sentences, since figures take a third of the slides
FRAMING_SLIDES = 2  # the title and the take-aways
FEWEST_TO_CHOOSE_FROM = 10  # a smaller selection is shown whole
MOST_PINS_PER_SLIDE = 0.5  # more could crowd out the figures, to meet a length that nobody asked for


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
    holds. The deck of a summary shows the whole selection. The "paper" style has no figures.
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
        made = talk_slides(reading, counts or _counts_by_default(reading), figures=figures)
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
    return _up_to(slides_for_minutes(minutes))


def _counts_by_default(reading: Reading) -> range | None:
    """A talk with no length given takes one from its selection. One edited by hand is shown whole."""
    asked = partial(selection_note, reading.paper, "options")
    is_talk = asked("kind") == "talk" and asked("story") and reading.is_english
    if not is_talk or asked("selected_words") != selected_words(reading.paper):
        return None
    chosen, pins = len(reading.chosen), sum(map(reading.is_pinned, reading.chosen))
    suited = math.ceil(chosen / SELECTED_PER_SLIDE) + FRAMING_SLIDES
    slides = min(suited, slides_for_minutes(LONGEST_DEFAULT_MINUTES))
    if chosen < FEWEST_TO_CHOOSE_FROM or pins > MOST_PINS_PER_SLIDE * slides:
        return None
    return _up_to(slides)


def _up_to(slides: int) -> range:
    return range(math.ceil(slides * SHORTEST_SHARE) - 1, slides)


def _asked_of_selection(paper: Paper, option: str) -> Any:
    value = selection_note(paper, "options", option)
    kinds = int if option == "slides" else (int, float)
    return value if isinstance(value, kinds) and 0 < value < math.inf else None
