"""SciDuet-ACL (Sun et al., 2021): `paper_jsons/`, `slides_w_images.json` and `train-test-split/`.

The text is kept as published, even where a section's first sentence begins with its heading, so
that scores stay comparable with other work on this corpus.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from scislides.errors import PaperError, ScislidesError, notice
from scislides.paper import SCHEMA, Paper, ReferenceSlide, Section, Sentence, error_record, note_stage
from scislides.read.draft import captioned_figure
from scislides.read.files import read_file

_SLIDES = "slides_w_images.json"
# The abstract is published whole. This rule is frozen, so that the evaluation set does not move
# when the parser's sentence splitter improves.
_ABSTRACT_BREAK = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")


def read_sciduet(folder: Path, split: str = "train") -> Iterator[Paper]:
    """Records with `reference`, in the order of the split's list."""
    root = next((root for root in (folder, folder / "SciDuet-ACL") if (root / _SLIDES).is_file()), None)
    if root is None:
        raise ScislidesError(f"no {_SLIDES} in {folder}: unpack SciDuet-ACL and name its folder")
    lists = {path.stem: path for path in (root / "train-test-split").glob("*.txt")}
    if split not in lists:
        raise ScislidesError(
            f"{root} has no split {split!r}: choose from {', '.join(sorted(lists)) or 'none'}"
        )
    decks = _load(root / _SLIDES)
    for number in read_file(lists[split]).decode("utf-8-sig", errors="replace").split():
        paper_id = f"sciduet-{number}"
        try:
            paper = _read_paper(paper_id, root / "paper_jsons" / f"{number}.json", decks.get(number))
        except PaperError as error:
            yield error_record(paper_id, "import", error)
            continue
        if paper is None:
            notice(f"{paper_id}: left out, as it has no text")
        else:
            note_stage(paper, "import", {"corpus": "sciduet", "split": split})
            yield paper


def _load(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(read_file(path))
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict):
        raise PaperError("bad-corpus", f"{path} is not a JSON object: unpack SciDuet-ACL again")
    return content


def _read_paper(paper_id: str, path: Path, deck: Any) -> Paper | None:
    published = _load(path)
    if not published.get("text"):
        return None
    if not deck:
        raise PaperError("no-reference", f"{_SLIDES} has no slides for it: unpack SciDuet-ACL again")
    try:
        sections, sentences = _sections_and_sentences(published)
        figures = (captioned_figure(figure["caption"]) for figure in published.get("figures") or [])
        return {
            "schema": SCHEMA,
            "id": paper_id,
            "title": published.get("title") or "",
            "sections": sections,
            "sentences": sentences,
            "figures": [figure for figure in figures if figure],
            "reference": [_slide(slide) for slide in deck["slides"].values()],
        }
    except (KeyError, TypeError, AttributeError) as error:
        raise PaperError("bad-corpus", f"{path} is not in SciDuet's format ({error!r})") from None


def _sections_and_sentences(published: dict[str, Any]) -> tuple[list[Section], list[Sentence]]:
    sections: list[Section] = []
    sentences: list[Sentence] = []
    if abstract := (published.get("abstract") or "").strip():
        sections.append({"title": "Abstract", "level": 1, "role": "abstract"})
        sentences += [{"text": text, "section": 0} for text in _ABSTRACT_BREAK.split(abstract)]
    body: list[Sentence] = [{"text": line["string"], "section": None} for line in published["text"]]
    for header in published.get("headers") or []:
        for sentence in body[header["start"] : header["end"] + 1]:
            sentence["section"] = len(sections)
        section: Section = {"title": header["section"]}
        if number := header.get("n"):
            section["number"] = number
        section["level"] = 1 + (number or "").rstrip(".").count(".")
        sections.append(section)
    return sections, sentences + body


def _slide(slide: dict[str, Any]) -> ReferenceSlide:
    return {"title": slide["title"], "lines": slide["text"]}
