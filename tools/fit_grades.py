"""Fit the weights with which the deck builder predicts grades from signs, by ridge regression.

    python tools/fit_grades.py selected.jsonl

The records are the graded papers, selected with `--minutes 15`. grades.jsonl has a line for each paper, with
the model-labelled grades of its bullets, its figures, and bullets paired with figures. A figure is known by
its label and a bullet by the CRC-32 of its sentence, so no paper's text is stored.
docs/decks.md has the scales.
"""

import json
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from scislides.deck import grades
from scislides.deck.exhibit_signs import ExhibitSigns
from scislides.deck.exhibits import placed_exhibits
from scislides.deck.grades import Signs
from scislides.deck.reading import Reading
from scislides.deck.shorten import shorten
from scislides.deck.signs import bullet_signs, sentence_signs

GRADED = Path(__file__).with_name("grades.jsonl")
RIDGE, FOLDS = 6.0, 5

Example = tuple[Signs, float, int]  # with its grade and its fold


def examples_of(reading: Reading, graded: dict[str, Any]) -> Iterator[tuple[str, Signs, float]]:
    """Each kind, signs and grade. What the parser no longer reads as it was graded is left out."""
    indices = {f"{zlib.crc32(reading.text(i).encode()):08x}": i for i in reversed(reading.allowed)}

    def found(by_key: dict[str, float]) -> dict[int, float]:
        return {indices[key]: value for key, value in by_key.items() if key in indices}

    bullets = found(graded["bullets"])
    for index, short in zip(bullets, shorten(list(map(reading.prose, bullets))), strict=True):
        yield "sentence", sentence_signs(reading, index), bullets[index]
        yield "bullet", bullet_signs(reading, index, short), bullets[index]
    exhibits = placed_exhibits(reading)
    signs = ExhibitSigns(reading, exhibits)
    for exhibit in (exhibit for exhibit in exhibits if exhibit.label in graded["figures"]):
        yield "figure", signs.of_figure(exhibit), graded["figures"][exhibit.label]
        for index, value in found(graded["pairings"].get(exhibit.label, {})).items():
            yield "pairing", signs.of_pairing(exhibit, index), value


def fit(table: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """The first column is the constant, which is not held back."""
    penalty = np.diag([0.0] + [RIDGE] * (table.shape[1] - 1))
    return np.linalg.solve(table.T @ table + penalty, table.T @ targets)


def weights_for(kind: str, examples: list[Example]) -> Signs:
    rows, targets, folds = (np.array(column) for column in zip(*examples, strict=True))
    names = ["always", *sorted({name for signs in rows for name in signs} - {"always"})]
    table = np.array([[signs.get(name, 0) for name in names] for signs in rows], float)
    guesses = np.zeros(len(targets))
    for held in (folds == fold for fold in range(FOLDS)):
        guesses[held] = table[held] @ fit(table[~held], targets[~held])
    agreement = np.corrcoef(guesses, targets)[0, 1]
    print(f"{kind}: {len(targets)} grades, cross-validated correlation {agreement:.2f}", file=sys.stderr)
    return dict(zip(names, fit(table, targets).round(3).tolist(), strict=True))


def by_id(path: Path) -> dict[str, Any]:
    return {record["id"]: record for record in map(json.loads, path.read_bytes().splitlines())}


def main(records: Path) -> None:
    graded, papers = by_id(GRADED), by_id(records)
    if missing := sorted(set(graded) - set(papers)):
        sys.exit(f"{records} lacks {len(missing)} of the graded papers, such as {missing[0]}: add them")
    examples: dict[str, list[Example]] = defaultdict(list)
    for number, name in enumerate(graded):
        for kind, signs, value in examples_of(Reading(papers[name]), graded[name]):
            examples[kind].append((signs, value, number % FOLDS))
    weights = {kind: weights_for(kind, examples[kind]) for kind in sorted(examples)}
    Path(grades.__file__).with_name(grades.WEIGHTS).write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
