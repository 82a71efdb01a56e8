"""Repair the symbol fonts of publishers' typesetting systems, which label "=" as "¼" or "5".

Such fonts have opaque names that start with "Adv". The commonest are decoded; the signs of
the others are marked as unmapped, since "p 5 0.01" must not reach a slide as if it were right.
"""

import re
from collections import defaultdict
from itertools import chain

from scislides.read.pdf.extract import RawPage
from scislides.read.pdf.glyphs import UNMAPPED
from scislides.read.pdf.layout import Run
from scislides.read.pdf.numbered import ITALIC_FONT, ROMAN_FONT, SYMBOL_FONT

# These fonts go by place in the alphabet and not by sound, so "μm" is written "lm".
_LATIN, _GREEK = "abcdefghijklmnopqrstuvwx", "αβγδεζηθικλμνξοπρστυφχψω"
_TABLES = {
    SYMBOL_FONT: dict(zip("¼þðÞ½jkfghide2!0189n[\\^_()6", "=+()[|‖{}⟨⟩⌈⌉∈→′∞∀∃\\∪∩∧∨⇐⇒\u0338", strict=True)),
    ITALIC_FONT: dict(zip(":;=@‘", ".,/∂ℓ", strict=True)),
    ROMAN_FONT: {},
    r"AdvP7DA6": dict(zip("12356,.#$890mab", "+−×=±<>≤≥°′″μαβ", strict=True)),
    r"AdvP7DB7": dict(zip(",<", "∼≈", strict=True)),
    r"AdvEls-ent3": {"7": "±"},
    r"AdvEls-ent4": {"o": "<", "4": ">"},
    r"AdvEls-ent5": {"r": "≤", "Z": "≥"},
    r"AdvPSMP1[03]": dict(zip(_LATIN + _LATIN.upper(), _GREEK + _GREEK.upper(), strict=True)),
}
_OPAQUE = re.compile(r"Adv(?!.*\.[BI]+$)")  # bold and italic fonts hold variables and numbers
_SUSPECT = re.compile(r"[0-9,.#$&@¼½þðÞ]")


def repair_symbols(pages: list[RawPage]) -> None:
    by_font: dict[str, list[Run]] = defaultdict(list)
    for page in pages:
        for run in chain.from_iterable(page.fragments):
            by_font[run.font.name].append(run)
    for name, runs in by_font.items():
        if _OPAQUE.match(name):
            _repair(name, runs)


def _repair(name: str, runs: list[Run]) -> None:
    known = next((table for pattern, table in _TABLES.items() if re.match(pattern, name)), None)
    if known is not None:
        table = str.maketrans(known)
        for run in runs:
            run.text = run.text.translate(table)
    elif all(re.fullmatch(r"[^A-Za-z]", run.text.strip()) for run in runs):
        for run in runs:
            run.text = _SUSPECT.sub(UNMAPPED, run.text)
