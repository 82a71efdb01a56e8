"""Where a slide's text and picture go, and how large. Text shrinks until it fits; it is never cut."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from scislides.errors import notice
from scislides.render import design
from scislides.render.design import Box
from scislides.render.measure import SAFETY, ems, fit, height, sizes_from, wrap
from scislides.render.talk import Item, Page, Picture
from scislides.render.text import split_runs

# Space above a first-level bullet, in ems: what it needs, and what it takes where there is room.
TIGHT_GAP, LOOSE_GAP = 0.35, 1.1
SUB_GAP_RATIO = 0.5
GUTTER = 28  # between columns
STACK_GAP = 20  # between text and a picture under it
CAPTION_GAP = 10
CAPTION_SHARE = 0.25  # of the height that it shares with its picture
TEXT_SHARES = (0.3, 0.36, 0.42, 0.5, 0.58)  # of the width, beside a picture
NARROWEST_SIZE_RATIO = 0.5  # the size of text beside a picture is this plus its share
STACKED_TEXT_SHARE = 0.65  # of the height, at most, above a picture

# A paper's figures are lettered at about 8 points and its equations at 10. These are enlargements.
READABLE_SCALE = 2.1
LARGEST_SCALE = {"equation": 2.8, "table": 2.4, "algorithm": 2.2, "figure": 3.2}
READABLE_TEXT_RATIO = 0.68  # of the full size: text gives way to a picture down to here
AMPLE_TEXT_RATIO = 0.84  # above this, larger text is worth little beside a larger picture
TEXT_WEIGHT = 0.8  # of text size against picture size, when arrangements are compared
TOO_SMALL_WEIGHT, SURPLUS_WEIGHT = 4, 0.1
SMALLEST_READABLE_SIZE = 11
ONE_LINE_TITLE_RATIO = 0.8  # a title shrinks this far to stay on one line


@dataclass(frozen=True)
class Frame:
    """The room that a format offers under the title."""

    body: Box = design.BODY
    size: float = design.BODY_SIZE
    sub_size_ratio: float = design.SUB_SIZE_RATIO
    indents: tuple[float, float] = (design.INDENT, 2 * design.INDENT)
    stretch: float = 1  # how much wider than Helvetica its font may be
    glossary_size: float = design.CAPTION_SIZE
    narrows: bool = True  # a narrow column reads badly in large type, even where that would fit


@dataclass(frozen=True)
class Text:
    box: Box
    size: float
    sub_size: float
    gap: float

    def size_of(self, item: Item) -> float:
        return self.size if item.level == 1 else self.sub_size

    def gap_above(self, item: Item) -> float:
        return self.gap * (1 if item.level == 1 else SUB_GAP_RATIO)


@dataclass(frozen=True)
class Exhibit:
    """A picture and its caption."""

    picture: Picture
    area: Box  # the room that they were given
    box: Box
    caption_box: Box
    caption_size: float

    @property
    def scale(self) -> float:
        return self.box.width / self.picture.width


@dataclass(frozen=True)
class Layout:
    text: Text
    exhibit: Exhibit | None = None
    is_beside: bool = False
    glossary_box: Box | None = None


def lay_out(page: Page, frame: Frame) -> Layout:
    if page.glossary:
        body = frame.body
        tall = height(page.glossary, frame.glossary_size, body.width / frame.stretch)
        text = _fill(page.items, body._replace(height=body.height - tall - CAPTION_GAP), frame)
        layout = Layout(text, glossary_box=Box(body.left, body.bottom - tall, body.width, tall))
    elif page.picture is None:
        layout = Layout(_fill(page.items, frame.body, frame))
    elif not page.items:
        layout = Layout(_fill([], frame.body, frame), _exhibit(page.picture, page.caption, frame.body, frame))
    else:
        options = list(_under(page, page.picture, frame))
        if page.picture.kind != "equation" or not options:  # an equation continues the text above it
            options += _beside(page, page.picture, frame)
        layout = max(options, key=lambda option: _merit(option, frame))
    if layout.text.size < SMALLEST_READABLE_SIZE:
        notice("a slide has so much text that it is set very small: ask for more slides or fewer words")
    return layout


def _merit(layout: Layout, frame: Frame) -> float:
    """Both parts should be readable; past that, size only breaks ties."""
    assert layout.exhibit is not None
    scale = layout.exhibit.scale / READABLE_SCALE
    text = layout.text.size / frame.size
    too_small = max(0, READABLE_TEXT_RATIO - text)
    readable = min(scale, 1) + TEXT_WEIGHT * min(text, AMPLE_TEXT_RATIO) - TOO_SMALL_WEIGHT * too_small
    return readable + SURPLUS_WEIGHT * (scale + text / 2)


def _beside(page: Page, picture: Picture, frame: Frame) -> Iterator[Layout]:
    body = frame.body
    for share in TEXT_SHARES:
        column = body._replace(width=body.width * share)
        area = Box(column.right + GUTTER, body.top, body.width - column.width - GUTTER, body.height)
        largest = round(frame.size * min(1, NARROWEST_SIZE_RATIO + share)) if frame.narrows else frame.size
        text = _fill(page.items, column, replace(frame, size=largest))
        yield Layout(text, _exhibit(picture, page.caption, area, frame, drop=0.25), is_beside=True)


def _under(page: Page, picture: Picture, frame: Frame) -> Iterator[Layout]:
    body = frame.body
    for size in takewhile(lambda size: size >= READABLE_TEXT_RATIO * frame.size, sizes_from(frame.size)):
        text = _text(body, size, frame)
        used = _height(page.items, text, frame)
        if used <= STACKED_TEXT_SHARE * body.height:
            area = Box(body.left, body.top + used + STACK_GAP, body.width, body.height - used - STACK_GAP)
            exhibit = _exhibit(picture, page.caption, area, frame, drop=0.3)
            yield Layout(replace(text, box=body._replace(height=used + STACK_GAP / 2)), exhibit)


def _exhibit(picture: Picture, caption: str, area: Box, frame: Frame, drop: float = 0.4) -> Exhibit:
    """`drop` is the share of the spare height that goes above the picture."""
    room = Box(0, 0, area.width / frame.stretch, area.height * CAPTION_SHARE)
    size = fit(caption, room, design.CAPTION_SIZE)
    caption_height = height(caption, size, room.width) if caption else 0
    free = area.height - (caption_height + CAPTION_GAP if caption else 0)
    largest = LARGEST_SCALE.get(picture.kind, LARGEST_SCALE["figure"])
    scale = min(area.width / picture.width, free / picture.height, largest)
    width, tall = picture.width * scale, picture.height * scale
    box = Box(area.left + (area.width - width) / 2, area.top + (free - tall) * drop, width, tall)
    return Exhibit(
        picture, area, box, Box(area.left, box.bottom + CAPTION_GAP, area.width, caption_height), size
    )


def _fill(items: list[Item], box: Box, frame: Frame) -> Text:
    """The largest text that fits the box, spread out into some of the room that is left."""
    texts = (_text(box, size, frame) for size in sizes_from(frame.size))
    text = next(text for text in texts if _height(items, text, frame) <= box.height)
    gaps = sum(text.gap_above(item) for item in items[1:])
    if not gaps:
        return text
    spare = box.height - _height(items, text, frame)
    return replace(text, gap=round(min(LOOSE_GAP * text.size, text.gap * (1 + 0.6 * spare / gaps)), 1))


def _text(box: Box, size: float, frame: Frame) -> Text:
    return Text(box, size, round(size * frame.sub_size_ratio), TIGHT_GAP * size)


def _height(items: list[Item], text: Text, frame: Frame) -> float:
    lines = sum(
        height(item.text, text.size_of(item), item_width(item, text, frame), item.is_topic) for item in items
    )
    return lines + sum(text.gap_above(item) for item in items[1:])


def item_width(item: Item, text: Text, frame: Frame) -> float:
    return (text.box.width - frame.indents[item.level - 1]) / frame.stretch


def title_size(title: str, box: Box = design.TITLE, largest: float = design.TITLE_SIZE) -> float:
    """A title that wraps anyway keeps the smaller size, so that it does not crowd what is under it."""
    for size in takewhile(lambda size: size >= ONE_LINE_TITLE_RATIO * largest, sizes_from(largest)):
        if len(wrap(title, size, box.width, bold=True)) == 1:
            break
    return fit(title, box, size, bold=True)


def byline(authors: list[str], box: Box, largest: float) -> tuple[str, float]:
    """The authors and their size. Of a list too long to be read, the rest is counted."""
    smallest = min(largest, SMALLEST_READABLE_SIZE)
    text, shown = ", ".join(authors), len(authors)
    while shown > 1 and height(text, smallest, box.width) > box.height:
        shown = min(shown - 2, shown * 3 // 4) or 1
        others = len(authors) - shown
        text = f"{', '.join(authors[:shown])} and {others} other{'s' if others > 1 else ''}"
    return text, fit(text, box, largest)


def running_title(title: str, width: float = design.FOOTER.width, size: float = design.FOOTER_SIZE) -> str:
    """The title, or its part before a colon, if that fits on one line; else nothing."""
    candidates = (title, title.partition(": ")[0])
    return next((text for text in candidates if ems(split_runs(text)) * size * SAFETY <= width), "")
