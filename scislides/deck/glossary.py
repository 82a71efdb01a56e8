"""Spell out the abbreviations that a slide uses and that the talk has not explained.

Definitions are found after Schwartz and Hearst (2003): an abbreviation stands in brackets, and its letters
occur in their order in the words before it.
"""

import math
import re
from collections.abc import Iterable, Sequence

from scislides.deck.model import Slide
from scislides.text.stems import STOP_WORDS

LONGEST_GLOSSARY = 100  # characters, which fit on one line
LONGEST_MEANING = 70  # characters
FEWEST_TO_SKIP, SKIPPED_WORD = 3, 1.5  # the letters that make a skip safe, and its misfit

_ABBREVIATION = r"(?=[\w-]*[A-Z][\w-]*[A-Z])[A-Za-z][A-Za-z\d-]{0,8}[A-Z\d][a-rt-z]?"
_DEFINED = re.compile(rf"[”’\"]? \(({_ABBREVIATION})s?(?:\)|[;,] )")
_LAST_WORDS = re.compile(r"[^\W_]+(?:[ /'’–-][^\W_]+)*$")
_WORD = re.compile(r"[^\W_]+")


def add_glossaries(slides: Sequence[Slide], title: str, sources: Iterable[str]) -> None:
    """Each meaning goes on the first slide that needs it and has room. `sources` are the paper's texts."""
    unexplained = meanings_in(sources)
    for slide in slides:
        texts = [slide["title"], *(bullet["text"] for bullet in slide["bullets"]), slide.get("caption") or ""]
        shown = " ".join(texts)
        entries: list[str] = []
        for short in dict.fromkeys(re.findall(rf"(?<![\w-])({_ABBREVIATION})s?\b", shown)):
            is_new = short in unexplained and not re.search(rf"\({short}s?\)", f"{title} {shown}")
            entry = f"{short}: {unexplained.get(short)}"
            if not is_new:
                unexplained.pop(short, None)
            elif len("; ".join([*entries, entry])) <= LONGEST_GLOSSARY:
                entries.append(entry)
                del unexplained[short]
        if entries:
            slide["glossary"] = "; ".join(entries)


def meanings_in(texts: Iterable[str]) -> dict[str, str]:
    """Each abbreviation with the words that first define it, as they are written."""
    meanings: dict[str, str] = {}
    for text in texts:
        for match in _DEFINED.finditer(text):
            before = _LAST_WORDS.search(text[max(0, match.start() - 2 * LONGEST_MEANING) : match.start()])
            if match[1] not in meanings and before and (meaning := _meaning(match[1], before[0])):
                meanings[match[1]] = meaning
    return meanings


def _meaning(short: str, before: str) -> str | None:
    """The ending of `before` that spells it best: with the fewest letters from inside a word."""
    letters = re.sub(r"(?<=[a-z])2(?=[a-z])", "t", "".join(_WORD.findall(short)).lower())  # peer-to-peer
    starts = [word.start() for word in re.finditer(r"\S+", before)]
    endings = (before[start:] for start in reversed(starts) if len(before) - start <= LONGEST_MEANING)
    fitting = [
        (misfit, ending)
        for ending in endings
        if ending.split()[0].lower() not in STOP_WORDS and short not in _WORD.findall(ending)
        if (misfit := _misfit(letters, _WORD.findall(ending.lower()))) < math.inf
    ]
    return min(fitting, key=lambda entry: entry[0])[1] if fitting else None


def _misfit(letters: str, words: list[str]) -> float:
    """How many letters are no initials. One word after the first may give no letter, as may any stop word."""
    may_skip = len(letters) >= FEWEST_TO_SKIP
    variants = [words, *(words[:at] + words[at + 1 :] for at in range(1, len(words)) if may_skip)]
    inner = [_inner_letters(letters, variant) for variant in variants]
    return min(inner[0], SKIPPED_WORD if 0 in inner[1:] else math.inf)


def _inner_letters(letters: str, words: list[str]) -> float:
    fewest = {0: 0.0}  # by the number of letters used
    for word in words:
        after = dict(fewest) if word in STOP_WORDS or len(word) == 1 else {}
        for used, inner in fewest.items():
            rest, end = iter(word[1:]), used + 1
            is_found = letters[used : used + 1] == word[0]
            while is_found:
                after[end] = min(after.get(end, math.inf), inner + end - used - 1)
                is_found, end = end < len(letters) and letters[end] in rest, end + 1
        fewest = after
    return fewest.get(len(letters), math.inf)
