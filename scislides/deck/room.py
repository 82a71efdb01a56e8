"""How large a picture can be on a slide, and how much text fits beside it."""

from scislides.paper import Figure

# The room for a picture, in points on a slide 960 wide: alone, and beside or under each amount of text.
ALONE = (848, 360)
_ROOMS = {(36, 3): ((540, 360), (848, 240)), (20, 1): ((848, 290),)}  # by words and bullets
READABLE_SCALE = 1.55  # times its printed size
SHARED_SCALE = {"figure": 1.3}  # what is enough beside text; a drawing has little small print


def size_of(figure: Figure) -> tuple[float, float]:
    left, top, right, bottom = figure.get("box") or (0, 0, 0, 0)
    sideways = (figure.get("rotation") or 0) % 180
    return (bottom - top, right - left) if sideways else (right - left, bottom - top)


def scale_of(figure: Figure, room: tuple[int, int] = ALONE) -> float:
    width, height = size_of(figure)
    return min(room[0] / width, room[1] / height)


def room_beside(figure: Figure) -> tuple[int, int]:
    """The words and bullets that can share its slide without making it hard to read."""
    needed = min(SHARED_SCALE.get(figure.get("kind") or "", READABLE_SCALE), 0.95 * scale_of(figure))
    return next(
        (text for text, rooms in _ROOMS.items() if any(scale_of(figure, r) >= needed for r in rooms)), (0, 0)
    )
