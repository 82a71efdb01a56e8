"""Check a decoded record against the format, so that no stage meets a field of the wrong type."""

from typing import Any, cast

from scislides.errors import PaperError
from scislides.paper import SCHEMA, Paper

_NUMBER = (int, float)
_BOX = "box"
# A dictionary lists an object's known fields, a list gives its items' shape, and "!" marks a required field.
_RECORD = {
    "schema": int,
    "id": str,
    "source": {"path": str, "sha256": str},
    "title": str,
    "authors": [str],
    "language": str,
    "sections": [{"title": str, "number": (str, int, float), "level": int, "role": str}],
    "!sentences": [
        {
            "!text": str,
            "section": int,
            "paragraph": int,
            "spans": [{"page": int, "box": _BOX}],
            "flags": [str],
            "label": _NUMBER,
            "score": _NUMBER,
            "selected": bool,
            "beat": str,
            "control": str,
            "keep": bool,
        }
    ],
    "figures": [
        {
            "kind": str,
            "label": str,
            "caption": str,
            "page": int,
            "box": _BOX,
            "plate": {"!page": int, "!box": _BOX},
            "rotation": int,
            "after": int,
        }
    ],
    "reference": [{"title": str, "lines": [str]}],
    "terms": dict,
    "stages": dict,
}
_ERROR_RECORD = {"id": str, "!error": {"stage": str, "code": str, "message": str}}
_TYPE_NAMES: dict[object, str] = {
    str: "a string",
    int: "a whole number",
    bool: "true or false",
    dict: "an object",
}


def validate(record: dict[str, Any]) -> Paper:
    """Return `record` as a paper, or raise a PaperError that names the field at fault."""
    schema = record.get("schema")
    if schema is not None and (not isinstance(schema, _NUMBER) or schema < 1):
        raise _malformed("schema must be a whole number from 1")
    if schema is not None and schema > SCHEMA:
        raise PaperError(
            "newer-schema", f"schema {schema} is newer than this release's {SCHEMA}: upgrade scislides"
        )
    failed = "error" in record
    if fault := _fault(record, _ERROR_RECORD if failed else _RECORD):
        raise _malformed(fault.lstrip("."))
    if not failed:
        _check_section_indexes(record)
    return cast(Paper, record)


def _fault(value: Any, shape: Any) -> str | None:
    """The path to the first misfit and what is wrong with it."""
    if isinstance(shape, dict):
        return _field_fault(value, shape) if isinstance(value, dict) else " must be an object"
    if isinstance(shape, list):
        if not isinstance(value, list):
            return " must be a list"
        return next((f"[{i}]{f}" for i, item in enumerate(value) if (f := _fault(item, shape[0]))), None)
    if shape is _BOX:
        is_box = isinstance(value, list) and len(value) == 4 and all(isinstance(v, _NUMBER) for v in value)
        return None if is_box else " must be four numbers"
    return None if isinstance(value, shape) else f" must be {_TYPE_NAMES.get(shape, 'a number')}"


def _field_fault(value: dict[str, Any], fields: dict[str, Any]) -> str | None:
    for marked, shape in fields.items():
        name = marked.removeprefix("!")
        if value.get(name) is None:
            if name != marked:
                return f".{name} is missing"
        elif shape is int and isinstance(value[name], float) and value[name].is_integer():
            value[name] = int(value[name])  # pandas writes 2.0 in a column that has gaps
        elif fault := _fault(value[name], shape):
            return f".{name}{fault}"
    return None


def _check_section_indexes(record: dict[str, Any]) -> None:
    sections = record.get("sections")
    for position, sentence in enumerate(record["sentences"]):
        index = sentence.get("section")
        if index is not None and not sections:
            sentence["section"] = None  # the sections were removed, and they are optional
        elif index is not None and not 0 <= index < len(sections or ()):
            raise _malformed(f"sentences[{position}].section is {index}, and there is no such section")


def _malformed(fault: str) -> PaperError:
    return PaperError("bad-record", f"{fault}: correct the record; scislides(5) gives the format")
