"""The model-labelled grades in grades.jsonl, with the papers that they belong to.

The file has a line for each paper, with the grades of its bullets, its take-aways, its ideas, its figures,
and bullets paired with figures. A figure is known by its label and a bullet by the CRC-32 of its sentence, so
no paper's text is stored. docs/decks.md has the scales.
"""

import json
import sys
import zlib
from pathlib import Path
from typing import Any

from scislides.deck.reading import Reading

GRADES = Path(__file__).with_name("grades.jsonl")


def graded_papers(records: Path, part: str) -> list[tuple[Reading, dict[str, Any]]]:
    """Every paper with grades for a part, such as "bullets". A missing one ends the program."""
    wanted = {name: grades for name, grades in _by_id(GRADES).items() if grades.get(part)}
    papers = _by_id(records)
    if missing := sorted(set(wanted) - set(papers)):
        sys.exit(f"{records} lacks {len(missing)} of the graded papers, such as {missing[0]}: add them")
    return [(Reading(papers[name]), grades) for name, grades in wanted.items()]


def by_sentence(reading: Reading, grades: dict[str, float]) -> dict[int, float]:
    """What the parser no longer reads as it was graded is left out."""
    indices = {f"{zlib.crc32(reading.text(i).encode()):08x}": i for i in reversed(reading.allowed)}
    return {indices[key]: grade for key, grade in grades.items() if key in indices}


def _by_id(path: Path) -> dict[str, Any]:
    return {record["id"]: record for record in map(json.loads, path.read_bytes().splitlines())}
