"""Let a bullet from the abstract be followed by the sentence that goes on from it.

In "We propose FrostNet. It simulates cold air as a fluid", the second sentence is the news. It can stand
nowhere else, so it does not compete with the other points: it is added where a finished slide has room.
"""

import re
from collections.abc import Iterable

from scislides.deck.asides import drop_asides
from scislides.deck.openers import drop_openers
from scislides.deck.pack import fits
from scislides.deck.points import Point, is_sound, point_of, shorten_sentences
from scislides.deck.presentable import is_presentable
from scislides.deck.reading import Reading
from scislides.text.standalone import opens_with_reference
from scislides.text.stems import content_stems
from scislides.text.story import is_objection

# Not "But" or "For example": the bullet would open with a connective.
_POINTER = re.compile(r"(?:Its?|They|Their|All of them|This|These|Such) ")


def add_sequels(reading: Reading, slides: list[list[Point]], beside_figures: Iterable[Point]) -> None:
    said = [*beside_figures, *(point for slide in slides for point in slide)]
    for slide in slides:
        for at, point in enumerate(slide):  # it meets the new points too, so a sequel may have one
            sequel = _sequel(reading, point)
            if sequel and fits([*slide, sequel]) and _is_news(reading, sequel, said):
                slide.insert(at + 1, sequel)
                said.append(sequel)


def _sequel(reading: Reading, before: Point) -> Point | None:
    index = before.sentence + 1
    if index not in reading.allowed or not reading.role(index) == reading.role(before.sentence) == "abstract":
        return None
    is_own = reading.chapter(index).role == reading.chapter(before.sentence).role == "contribution"
    if not (is_own and opens_with_reference(reading.text(index)) and is_sound(reading, index)):
        return None
    [short] = shorten_sentences(reading, [index])
    is_clear = _POINTER.match(short.text) and len(short.statements) == 1 and _is_whole(reading, before)
    if not (is_clear and is_presentable(short, is_headline=False, is_problem=False, follows=True)):
        return None
    return point_of(reading, index, short, reading.is_pinned(index))


def _is_news(reading: Reading, sequel: Point, said: list[Point]) -> bool:
    """An objection always is: "However, they had no effect on yield" may be half of the result."""
    if is_objection(reading.text(sequel.sentence)):
        return all(sequel.sentence != point.sentence for point in said)
    return sequel.worth > 0 and not any(map(sequel.repeats, said))


def _is_whole(reading: Reading, point: Point) -> bool:
    """Or else "It" may stand for something that was cut, and be taken for something that was not."""
    return point.stems.issuperset(content_stems(drop_openers(drop_asides(reading.prose(point.sentence)))))
