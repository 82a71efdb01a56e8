"""Frozen dataclasses of settings, checked when they are made, and changed by name."""

import math
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields, replace
from typing import Any, Self

from scislides.errors import ScislidesError


def at_least(low: float, *, default: Any) -> Any:
    return field(default=default, metadata={"low": low})


def share(*, default: float) -> Any:
    return field(default=default, metadata={"low": 0, "high": 1})


def one_of(default: str, *others: str) -> Any:
    return field(default=default, metadata={"choices": (default, *others)})


@dataclass(frozen=True)
class Settings:
    def __post_init__(self) -> None:
        for setting in fields(self):
            value = getattr(self, setting.name)
            if expected := _unmet_expectation(setting, value):
                raise ScislidesError(f"the setting {setting.name} cannot be {value!r}: give {expected}")

    @classmethod
    def names(cls) -> list[str]:
        return [setting.name for setting in fields(cls)]

    def changed(self, values: Mapping[str, Any]) -> Self:
        for name in values:
            if name not in self.names():
                raise ScislidesError(f"this release has no setting {name!r}: upgrade scislides")
        return replace(self, **values)


def _unmet_expectation(setting: Field[Any], value: Any) -> str | None:
    if setting.type is bool:
        return None if isinstance(value, bool) else "true or false"
    if setting.type is str:
        if choices := setting.metadata.get("choices"):
            return None if value in choices else " or ".join(choices)
        return None if isinstance(value, str) else "a name"
    low, high = setting.metadata["low"], setting.metadata.get("high", math.inf)
    if type(value) in (int, setting.type) and math.isfinite(value) and low <= value <= high:
        return None
    kind = "a whole number" if setting.type is int else "a number"
    return f"{kind} of at least {low}" if high == math.inf else f"{kind} from {low} to {high}"
