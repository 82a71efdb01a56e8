"""A deck joined with its pictures and made printable: all that a format needs to draw it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from scislides.deck.model import Bullet, Deck
from scislides.render.text import printable


@dataclass(frozen=True)
class Picture:
    name: str  # a file name that is safe in every format
    png: bytes
    width: float  # in the paper's points
    height: float
    kind: str
    label: str


@dataclass(frozen=True)
class Item:
    text: str
    level: int
    is_topic: bool  # a phrase that heads the sentences beneath it


@dataclass(frozen=True)
class Page:
    title: str
    items: list[Item]
    notes: list[str]
    picture: Picture | None = None
    caption: str = ""
    glossary: str = ""  # only without a picture: with one, it ends the caption

    @property
    def alt_text(self) -> str:
        return self.caption or (self.picture.label if self.picture else "")

    def shown_texts(self) -> list[str]:
        return [self.title, *(item.text for item in self.items), self.caption, self.glossary]


@dataclass(frozen=True)
class Talk:
    title: str
    authors: list[str]
    pages: list[Page]  # without the title slide
    folder: str  # where formats that link to their pictures find them

    def link(self, picture: Picture) -> str:
        return f"{self.folder}/{picture.name}"

    def shown_texts(self) -> Iterator[str]:
        yield from (self.title, *self.authors)
        for page in self.pages:
            yield from page.shown_texts()

    def notes(self) -> Iterator[str]:
        return (note for page in self.pages for note in page.notes)

    def with_shown_text(self, change: Callable[[str], str]) -> "Talk":
        """A copy in which `change` has been applied to all that the audience sees."""
        pages = [
            replace(
                page,
                title=change(page.title),
                items=[replace(item, text=change(item.text)) for item in page.items],
                caption=change(page.caption),
                glossary=change(page.glossary),
            )
            for page in self.pages
        ]
        return replace(self, title=change(self.title), authors=[*map(change, self.authors)], pages=pages)


def assemble(deck: Deck, pictures: Mapping[int, Picture], folder: str) -> Talk:
    pages = []
    for slide in deck["slides"]:
        picture = None if slide["figure"] is None else pictures.get(slide["figure"])
        caption = printable(slide.get("caption") or "") if picture else ""
        glossary = printable(slide.get("glossary") or "")
        if picture and glossary:
            caption, glossary = f"{caption} ({glossary})" if caption else glossary, ""
        notes, items = _printable_lines(slide["notes"].split("\n")), _items(slide["bullets"])
        pages.append(Page(printable(slide["title"]), items, notes, picture, caption, glossary))
    title = printable(deck["title"]) or printable(deck["id"])
    return Talk(title, _printable_lines(deck["authors"]), pages, folder)


def _printable_lines(lines: list[str]) -> list[str]:
    return [line for line in map(printable, lines) if line]


def _items(bullets: list[Bullet]) -> list[Item]:
    """No format can nest a bullet under nothing, so one that has no parent moves up."""
    items = []
    has_parent = False
    for bullet, following in zip(bullets, [*bullets[1:], None], strict=False):
        is_top = bullet["level"] == 1
        has_children = is_top and following is not None and following["level"] > 1
        has_parent = has_parent or is_top
        is_topic = has_children and bullet.get("sentence") is None
        items.append(Item(printable(bullet["text"]), 2 if has_parent and not is_top else 1, is_topic))
    return items
