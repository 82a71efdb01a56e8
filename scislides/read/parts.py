"""The labels within a structured abstract: "Background", "Methods", "Findings"."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from scislides.paper import Section, Sentence

_NAME = (
    r"(?i:(background|introduction|context|importance|motivation|rationale|purpose|objectives?|aims?"
    r"|(?:study )?design|setting|participants|patients|materials?|methods?|methodology|interventions?"
    r"|measurements|(?:main )?(?:outcomes?|results?)|(?:principal )?findings|discussion|conclusions?"
    r"|interpretation|significance|implications|limitations)"
)
PART = re.compile(rf"{_NAME}(?:(?:,? and |/|, | & )[a-z ]{{3,20}})?)(?:\s*[:.—]\s*|$)")
# Some journals set a label off by its type alone. "Design Patterns are" looks the same, so it takes several.
BARE_PART = re.compile(rf"(?=[A-Z]){_NAME}(?: (?:and|&) [a-z]{{3,20}})?) (?=[A-Z][a-z]*\b|[A-Z]{{2}}|\d)")
FEWEST_BARE_PARTS = 3


def count_parts(texts: Iterable[str]) -> int:
    """How many different labels these texts open with."""
    matches = (PART.match(text) or BARE_PART.match(text) for text in texts)
    return len({match[1].lower() for match in matches if match})


def drop_labels(sections: Sequence[Section], sentences: Iterable[Sentence]) -> None:
    """Take the labels off the abstract's sentences."""
    abstracts = {at for at, section in enumerate(sections) if section.get("role") == "abstract"}
    inside = [sentence for sentence in sentences if sentence.get("section") in abstracts]
    openings = [next(paragraph) for _, paragraph in groupby(inside, lambda one: one.get("paragraph"))]
    bare = [sentence for sentence in openings if BARE_PART.match(sentence["text"])]
    is_structured = count_parts(sentence["text"] for sentence in bare) >= FEWEST_BARE_PARTS
    for sentence in inside:
        text = sentence["text"]
        label = PART.match(text) or (is_structured and sentence in bare and BARE_PART.match(text))
        if label and label.end() < len(text) and not text[label.end()].islower():  # or no sentence is left
            sentence["text"] = text[label.end() :]
