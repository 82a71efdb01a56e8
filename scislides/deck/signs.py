"""The signs from which, with its words, a bullet's grade is predicted.

The scorer knows which words reach slides. It does not ask whether a sentence is understood out of its
paragraph, or whether it is about the paper's main subject; these signs do. After changing one, run
tools/train_grader.py.
"""

import re
from collections import Counter
from math import log1p

from scislides.deck.clause import telling_stems
from scislides.deck.cues import cue_strength, has_quantity, is_finding, is_observation
from scislides.deck.grades import Signs
from scislides.deck.reading import Reading
from scislides.deck.shorten import Shortened
from scislides.deck.syntax import Word
from scislides.text.standalone import leans_back, maths_signs, may_lean_back
from scislides.text.statistics import without_statistics
from scislides.text.stems import content_stems

FEWEST_TELLING = 5  # words; a share of fewer would say little
SECTION_OPENING, PARAGRAPH_DEPTH, SURROUNDINGS = 3, 6, 3  # sentences
_ROLES = ("abstract", "conclusion", "related", "results")
_BEATS = ("problem", "contribution", "result", "conclusion")
_TAGS = {
    "pronouns": ("PRP", "PRP$"),
    "plurals": ("NNS",),
    "adjectives": ("JJ",),
    "comparatives": ("JJR", "JJS", "RBR", "RBS"),
    "past tenses": ("VBD",),
    "infinitives": ("TO",),
    "relative pronouns": ("WDT",),
}

_STATISTICS = re.compile(r" \([^()]*(?:\b[pP] ?[<=]|CI\b)[^()]*\)")
_LONE_LETTER = re.compile(r"(?<![\w'’.-])[b-zB-HJ-Z]\d?(?![\w'’.-])")
_CODE_NAME = re.compile(r"\b[A-Za-z]+[A-Z\d]\w*\b(?!\))")
_PROPER_NAME = re.compile(r"(?<= )[A-Z][a-z]+")
_NUMBER = re.compile(r"\b\d[\d.,]*")
_PRONOUNS = ("it", "they", "this", "these", "one", "some")


def bullet_signs(reading: Reading, index: int, short: Shortened) -> Signs:
    signs = sentence_signs(reading, index) | _of_content(reading, index, short.text)
    # In the authors' own summaries, a missing verb is mostly the parser's mistake.
    place = "a summary" if reading.role(index) in ("abstract", "conclusion") else "the body"
    return signs | _of_grammar(reading, short) | {f"no verb, in {place}": short.verblessness / 2}


def summary_signs(reading: Reading, index: int) -> Signs:
    """Whether the sentence, as the paper has it, speaks for the whole work."""
    role, (chapter, position) = reading.role(index), reading.place(index)
    signs = sentence_signs(reading, index) | _of_content(reading, index, reading.prose(index))
    return signs | {
        **{f"taken as the {beat}": reading.beats.get(beat) == index for beat in _BEATS[1:]},
        **{f"in {name}": role == name for name in ("introduction", "discussion")},
        "late in the paper": index / len(reading.sentences),
        "late in the opening": position * chapter.is_opening,
        "no conclusion": not reading.has_conclusion,
    }


def sentence_signs(reading: Reading, index: int) -> Signs:
    """Those of its place, which are quick to find."""
    role, start, part = reading.role(index), reading.paragraph_start(index), reading.chapter(index).role
    around = range(max(0, index - SURROUNDINGS), min(index + SURROUNDINGS + 1, len(reading.sentences)))
    is_own = reading.speaks_of_own_work(index)
    return {
        **{f"in {name}": role == name for name in _ROLES},
        **{f"under {name}": part == name for name in ("motivation", "contribution")},
        "in a subsection": reading.subsection(index) is not None,
        "opens its section": opens_section(reading, index),
        "depth in its paragraph": log1p(min(index - start, PARAGRAPH_DEPTH)) / 2,
        "among formulas": sum(maths_signs(reading.text(near)) > 1 for near in around) / len(around),
        "own work": is_own,
        "background among own work": role == "introduction" and part == "contribution" and not is_own,
        "score": reading.standing(index),
    }


def opens_section(reading: Reading, index: int) -> bool:
    return index < SECTION_OPENING or reading.section(index - SECTION_OPENING) != reading.section(index)


def _of_content(reading: Reading, index: int, text: str) -> Signs:
    """`text` is the sentence or its bullets. Its cues are the sentence's, since openers are among them."""
    source, stems, role = reading.text(index), set(telling_stems(text)), reading.role(index)
    size, plain = max(FEWEST_TELLING, len(stems)), without_statistics(_STATISTICS.sub("", text))
    reports = {"quantity": has_quantity(text), "finding": is_finding(source), "trend": is_observation(text)}
    return {
        **{f"{beat} cue": min(max(cue_strength(source, beat), -1), 3) / 2 for beat in _BEATS},
        **reports,
        **{f"{name} in results": is_there and role == "results" for name, is_there in reports.items()},
        "telling words": log1p(len(stems)),
        "words of the title": min(3, len(stems & reading.title_stems)) / 2,
        "words of the abstract": 2 * len(stems & reading.main_stems) / size * (role != "abstract"),
        "words of the introduction": 2 * len(stems & reading.opening_stems) / size * (role != "introduction"),
        "unknown codes": log1p(_unknown(reading, _CODE_NAME.findall(plain))),
        "unknown names": log1p(_unknown(reading, _PROPER_NAME.findall(plain))),
        "numbers": log1p(len(_NUMBER.findall(plain))) * (not reports["finding"]),
        "maths signs": log1p(maths_signs(plain)),
        "variables": log1p(len(_LONE_LETTER.findall(plain))),
        "leans back": leans_back(plain) or may_lean_back(plain),
    }


def _of_grammar(reading: Reading, short: Shortened) -> Signs:
    words = [word for clause in short.clauses for word in clause.words]
    tags = Counter(word.tag for word in words if word.lower not in ("we", "our", "us", "its", "their"))
    signs = {name: log1p(sum(tags[tag] for tag in members)) for name, members in _TAGS.items()}
    signs["known only to a reader"] = sum(_is_taken_as_known(reading, word) for word in words) / 2
    if subject := short.clauses[0].subject if short.clauses else None:
        signs["subject from the abstract"] = bool(
            reading.main_stems.intersection(content_stems(subject.text))
        )
        signs["pronoun as subject"] = subject.lower in _PRONOUNS
        signs["passive"] = subject.dep == "nsubjpass"
    return signs


def _unknown(reading: Reading, names: list[str]) -> int:
    return sum(not reading.main_stems.issuperset(content_stems(name)) for name in set(names))


def _is_taken_as_known(reading: Reading, word: Word) -> bool:
    """The "the" of a short phrase that the abstract has not brought in: "the hook"."""
    phrase = word.head.subtree() if word.lower == "the" and word.head else []
    return 0 < len(phrase) <= 3 and bool(_unknown(reading, [part.text for part in phrase]))
