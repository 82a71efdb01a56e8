"""Predict from signs how a listener would grade a figure. tools/fit_grades.py fits the weights."""

import json
from functools import cache
from importlib.resources import files

WEIGHTS = "sign-weights.json"

Signs = dict[str, float]  # each is about 1 where it is plain, and 0 or left out where it is absent


def grade(kind: str, signs: Signs) -> float:
    """From 0 to 3, for a "figure" or for its "pairing" with a bullet."""
    weights = _weights()[kind]
    return sum(weights[name] * value for name, value in signs.items())


@cache
def _weights() -> dict[str, Signs]:
    weights: dict[str, Signs] = json.loads(files("scislides.deck").joinpath(WEIGHTS).read_bytes())
    return weights
