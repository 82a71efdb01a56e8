"""The record that every stage reads and writes; scislides(5) is its manual.

Records are plain dictionaries, so fields that a stage does not know pass through it.
"""

import copy
from typing import Any, Required, TypedDict

from scislides import __version__
from scislides.errors import PaperError

SCHEMA = 1


class Source(TypedDict, total=False):
    path: str
    sha256: str


class Section(TypedDict, total=False):
    title: str
    number: str
    level: int
    role: str  # one of text.roles.ROLES


class Span(TypedDict):
    page: int  # from 1
    box: list[float]  # PDF points from the top left of the page as it is displayed


class Sentence(TypedDict, total=False):
    text: Required[str]
    section: int | None
    paragraph: int  # sentences of one paragraph or list item share a number
    spans: list[Span]
    flags: list[str]  # "maths": mostly symbols; "garbled": unmapped glyphs; "item": in a list
    label: int
    score: float
    selected: bool
    beat: str  # its part in the story, one of text.story.BEATS
    control: str  # "pin" or "ban", where the user decided `selected`
    keep: bool | None


class Figure(TypedDict, total=False):
    kind: str  # figure, table, algorithm or equation
    label: str
    caption: str
    page: int
    box: list[float]
    plate: Span  # in place of `box`, where a manuscript prints the figure apart from its caption
    rotation: int  # degrees clockwise that turn a sideways crop upright
    after: int  # for an equation, the index of the sentence that leads into it


class ReferenceSlide(TypedDict):
    title: str
    lines: list[str]


class Failure(TypedDict):
    stage: str
    code: str
    message: str


class StageNote(TypedDict, total=False):
    version: str
    options: dict[str, Any]
    model: str  # SHA-256 of the model's files


class Paper(TypedDict, total=False):
    schema: int
    id: str
    source: Source
    title: str
    authors: list[str]
    language: str
    sections: list[Section]
    sentences: list[Sentence]
    figures: list[Figure]
    reference: list[ReferenceSlide]
    terms: dict[str, list[float]]  # for each term, the worth of its first, second, ... occurrence
    stages: dict[str, StageNote]
    error: Failure


def name_of(paper: Paper) -> str:
    return paper.get("id") or "the paper"


def count_words(text: str) -> int:
    return len(text.split())


def selected_words(paper: Paper) -> int:
    return sum(count_words(sentence["text"]) for sentence in paper["sentences"] if sentence.get("selected"))


def editable(paper: Paper) -> Paper:
    """A copy whose own fields and whose sentences' fields can be set without touching `paper`."""
    duplicate = copy.copy(paper)
    duplicate["sentences"] = [copy.copy(sentence) for sentence in paper["sentences"]]
    return duplicate


def clear_selection(sentence: Sentence) -> None:
    sentence.pop("selected", None)
    sentence.pop("beat", None)
    sentence.pop("control", None)


def note_stage(paper: Paper, stage: str, options: dict[str, Any], model: str | None = None) -> None:
    """Record how a stage ran. There is no timestamp, so the same input gives the same bytes."""
    note: StageNote = {"version": __version__, "options": options}
    if model is not None:
        note["model"] = model
    paper["stages"] = {**(paper.get("stages") or {}), stage: note}


_MISSING = {
    "label": "no labels: pipe through ss-label first",
    "score": "no scores: pipe through ss-score first",
    "selected": "no selection: pipe through ss-select first",
}


def require(paper: Paper, field: str) -> None:
    """Fail unless the stage that writes this sentence field has run."""
    present = [sentence.get(field) is not None for sentence in paper["sentences"]]
    # A selection made by hand may mark the chosen sentences alone.
    if present and not (any(present) if field == "selected" else all(present)):
        raise PaperError("missing-stage", _MISSING[field])


def error_record(paper_id: str, stage: str, error: PaperError) -> Paper:
    failure: Failure = {"stage": stage, "code": error.code, "message": error.message}
    return {"schema": SCHEMA, "id": paper_id, "error": failure}
