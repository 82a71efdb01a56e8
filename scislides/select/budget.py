"""From a length as people give it to a budget and each sentence's cost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from scislides.errors import ScislidesError
from scislides.length import LONGEST_DEFAULT_MINUTES, slides_for_minutes, words_for_slides
from scislides.paper import count_words

DEFAULT_RATIO = 0.2
LEAST_DEFAULT_WORDS = 40  # a fifth of an abstract would hold no sentence
UNITS = ("words", "sentences")


@dataclass(frozen=True)
class Length:
    """At most one of the four measures. `unit` says what `ratio` is a share of."""

    ratio: float | None = None
    words: int | None = None
    slides: int | None = None
    minutes: float | None = None
    unit: str = "words"

    def __post_init__(self) -> None:
        given = self.given()
        if len(given) > 1:
            raise ScislidesError(f"give one length, not {' and '.join(f'--{name}' for name in given)}")
        for name, value in given.items():
            if not 0 < value < math.inf:
                raise ScislidesError(f"--{name} must be a number above 0, not {value}")
        if self.ratio is not None and self.ratio > 1:
            raise ScislidesError(f"--ratio {self.ratio:g} is more than the whole paper: write 0.2 or 20%")
        if self.unit not in UNITS:
            raise ScislidesError(f"unknown unit {self.unit!r}: choose words or sentences")
        if self.unit == "sentences" and self.ratio is None:
            raise ScislidesError("--unit sentences says what --ratio is a share of: add --ratio")

    def given(self) -> dict[str, float]:
        measures = {"ratio": self.ratio, "words": self.words, "slides": self.slides, "minutes": self.minutes}
        return {name: value for name, value in measures.items() if value is not None}

    @property
    def is_talk(self) -> bool:
        """Whether the length is a talk's, and not a summary's."""
        return self.ratio is None and self.words is None

    def costs(self, texts: Sequence[str]) -> list[int]:
        return [1 if self.unit == "sentences" else count_words(text) for text in texts]

    def budget(self, total: int) -> int:
        """What may be spent on a paper whose sentences cost `total`."""
        if self.words is not None:
            return self.words
        if self.ratio is not None:
            return int(self.ratio * total)
        talk = words_for_slides(self.slides or slides_for_minutes(self.minutes or LONGEST_DEFAULT_MINUTES))
        return talk if self.given() else min(talk, max(int(DEFAULT_RATIO * total), LEAST_DEFAULT_WORDS))

    def resolved(self, total: int) -> dict[str, float]:
        """The measure that sets the budget, for the record."""
        if self.given():
            return self.given()
        if self.budget(total) > int(DEFAULT_RATIO * total):
            return {"words": LEAST_DEFAULT_WORDS}
        capped = self.budget(total) < int(DEFAULT_RATIO * total)
        return {"minutes": LONGEST_DEFAULT_MINUTES} if capped else {"ratio": DEFAULT_RATIO}
