"""Fit the weights that predict the grades of figures and of the bullets beside them, by ridge regression.

    python tools/fit_grades.py selected.jsonl

The records are the papers of grades.jsonl whose figures are graded, selected with `--minutes 15`.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from graded import by_sentence, graded_papers

from scislides.deck import grades
from scislides.deck.exhibit_signs import ExhibitSigns
from scislides.deck.exhibits import placed_exhibits
from scislides.deck.grades import Signs
from scislides.deck.reading import Reading

RIDGE, FOLDS = 6.0, 5

Example = tuple[Signs, float, int]  # with its grade and its fold


def examples_of(reading: Reading, graded: dict[str, Any]) -> Iterator[tuple[str, Signs, float]]:
    """Each kind, signs and grade."""
    exhibits = placed_exhibits(reading)
    signs = ExhibitSigns(reading, exhibits)
    for exhibit in (exhibit for exhibit in exhibits if exhibit.label in graded["figures"]):
        yield "figure", signs.of_figure(exhibit), graded["figures"][exhibit.label]
        for index, value in by_sentence(reading, graded["pairings"].get(exhibit.label, {})).items():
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


def main(records: Path) -> None:
    examples: dict[str, list[Example]] = defaultdict(list)
    for number, (reading, graded) in enumerate(graded_papers(records, "figures")):
        for kind, signs, value in examples_of(reading, graded):
            examples[kind].append((signs, value, number % FOLDS))
    weights = {kind: weights_for(kind, examples[kind]) for kind in sorted(examples)}
    Path(grades.__file__).with_name(grades.WEIGHTS).write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
