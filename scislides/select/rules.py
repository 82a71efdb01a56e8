"""Which sentences may be chosen at all."""

from collections.abc import Collection, Mapping

from scislides.length import LONGEST_BULLET
from scislides.paper import count_words
from scislides.select.outline import Outline
from scislides.text.context import misleads_alone
from scislides.text.standalone import cites_display, fault_of, leans_back, opens_with_reference
from scislides.text.story import is_objection

LONGEST_CHAIN = 4  # of sentences that each need the last
LEAST_SOUND_SHARE = 0.1  # with less, the text is notes or another script, and the tests do not apply

# The sentences that may be chosen, each with the one that must come with it, if any.
Needs = dict[int, int | None]


def body_sentences(outline: Outline, barred_roles: Collection[str]) -> Needs:
    texts, roles = outline.texts, outline.roles
    return {i: None for i, text in enumerate(texts) if text.strip() and roles[i] not in barred_roles}


def sound_sentences(outline: Outline, pieces: Collection[int], *, talk: bool) -> Needs:
    """A summary may hold "This shows" after the sentence that it refers to. A talk hardly may."""
    body = body_sentences(outline, ("back", "appendix"))
    tolerated = (None,) if talk else (None, "link", "brackets")
    sound = [index for index in body if index not in pieces and _fault(outline, index) in tolerated]
    needs: Needs
    if talk:
        sound = [index for index in sound if not misleads_alone(outline.paper, index)]
        needs = {index: None for index in sound if _is_read_alone(outline, index)}
        needs |= {i: i - 1 for i in sound if i not in needs and i - 1 in needs and _objects(outline, i)}
    else:
        needs = {index: _leaned_on(outline, index) for index in sound}
    return needs if list(needs.values()).count(None) > LEAST_SOUND_SHARE * len(body) else body


def _leaned_on(outline: Outline, index: int) -> int | None:
    if not opens_with_reference(outline.texts[index]):
        return None
    return next((before for before in reversed(range(index)) if outline.texts[before]), None)


def _is_read_alone(outline: Outline, index: int) -> bool:
    # In an abstract, "We show that this method" can only mean the paper's own.
    leans = opens_with_reference if outline.places[index] == "abstract" else leans_back
    return not leans(outline.texts[index]) and not cites_display(outline.texts[index])


def _objects(outline: Outline, index: int) -> bool:
    """Many an abstract sets the scene, and states its problem as "However, these methods fail"."""
    text = outline.texts[index]
    is_before_work = outline.places[index] == "abstract" and index < outline.turning_point
    is_shown_after = count_words(outline.texts[index - 1]) <= LONGEST_BULLET
    return is_before_work and is_shown_after and is_objection(text) and not cites_display(text)


def _fault(outline: Outline, index: int) -> str | None:
    flags = outline.paper["sentences"][index].get("flags") or ()
    text = outline.texts[index]
    if "item" in flags and text[-1] not in ".:,;":  # a list's item needs no capital or full stop
        text = f"{text[0].upper()}{text[1:]}."
    flagged = next((flag for flag in ("maths", "garbled") if flag in flags), None)
    return flagged or fault_of(text, outline.paper.get("title") or "")


def with_controls(needs: Mapping[int, int | None], pinned: Collection[int], banned: set[int]) -> Needs:
    """Add the pins; drop the bans, and whatever needs a sentence that cannot be chosen."""
    usable: Needs = {}
    pins = set(pinned)
    for index in sorted({*needs, *pins} - banned):
        if index in pins or needs[index] is None:
            usable[index] = None
        elif needs[index] in usable and len(with_context(needs[index], usable)) < LONGEST_CHAIN:
            usable[index] = needs[index]
    return usable


def with_context(index: int | None, needs: Needs) -> set[int]:
    """A sentence and all that it needs."""
    context = set()
    while index is not None:
        context.add(index)
        index = needs[index]
    return context
