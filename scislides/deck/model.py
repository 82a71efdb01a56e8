"""The deck that every renderer draws. `ss-slides -t json` writes it as it is."""

from typing import NotRequired, TypedDict


class Bullet(TypedDict):
    text: str
    level: int  # 1 or 2
    sentence: NotRequired[int]  # the sentence it was cut from; a topic phrase has none


class Slide(TypedDict):
    title: str
    figure: int | None  # index into the paper's figures
    caption: NotRequired[str]  # the short caption under the figure
    glossary: NotRequired[str]  # what its new abbreviations stand for, in the paper's words
    notes: str
    bullets: list[Bullet]


class Deck(TypedDict):
    schema: int
    id: str
    title: str
    authors: list[str]
    slides: list[Slide]  # without the title slide
