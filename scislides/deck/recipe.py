"""`--style paper`: the recipe in section 4.5 of Sefid, Mitra, Wu and Giles (2021), as they give it.

Selected sentences are second-level bullets, whole. Their noun phrases of 2 to 10 words, unless more than 10
of PS5K's papers have them, are the first level. A slide holds at most four sentences, and its title is the
first five tokens of the heading over its first sentence. The paper does not say which phrase to take where a
sentence has several: here it is the one that the most sentences of the slide share, and then the first.
"""

from collections import Counter
from itertools import groupby

from scislides.deck.clause import Clause
from scislides.deck.frequency import document_frequency
from scislides.deck.model import Bullet, Slide
from scislides.deck.notes import speaker_notes
from scislides.deck.pack import pins_over_budget
from scislides.deck.phrases import noun_phrases
from scislides.deck.points import MAX_SENTENCES, could_be_shown
from scislides.deck.reading import Reading
from scislides.deck.shorten import LONGEST_SHORTENED
from scislides.deck.syntax import parse

TITLE_TOKENS = 5
PHRASE_WORDS = range(2, 11)
COMMONEST = 10


def paper_slides(reading: Reading, count: int | None) -> list[Slide]:
    runs = _by_section(reading, reading.chosen) if count is None else _exactly(reading, count)
    return [_slide(reading, run) for run in runs]


def _by_section(reading: Reading, indices: list[int]) -> list[list[int]]:
    topics = [list(run) for _, run in groupby(sorted(indices), reading.section)]
    return [topic[at : at + MAX_SENTENCES] for topic in topics for at in range(0, len(topic), MAX_SENTENCES)]


def _exactly(reading: Reading, count: int) -> list[list[int]]:
    """Drop the weakest sentences, or add the next best, until they fill `count` slides."""
    pins = [index for index in reading.chosen if reading.is_pinned(index)]
    if len(pins) > count * MAX_SENTENCES:
        raise pins_over_budget(len(pins), count)
    if len(_by_section(reading, pins)) > count:  # slides have to cross sections
        return [pins[len(pins) * at // count : len(pins) * (at + 1) // count] for at in range(count)]
    others = [index for index in reading.allowed if not reading.is_pinned(index)]
    kept, made = pins, len(_by_section(reading, pins))
    for index in sorted(others, key=lambda index: (not reading.is_chosen(index), -reading.standing(index))):
        if reading.is_chosen(index) or (made < count and could_be_shown(reading, index)):
            needed = len(_by_section(reading, [*kept, index]))
            if needed <= count:
                kept, made = [*kept, index], needed
    return _by_section(reading, kept)


def _slide(reading: Reading, indices: list[int]) -> Slide:
    texts = [" ".join(reading.text(index).split()) for index in indices]
    phrases = _rare_phrases([text[:LONGEST_SHORTENED] for text in texts])
    shared = Counter(phrase for found in phrases for phrase in {phrase.lower() for phrase in found})
    title = " ".join(reading.heading(reading.section(indices[0])).split()[:TITLE_TOKENS]) or "Overview"
    bullets: list[Bullet] = []
    topic = ""
    for index, text, found in zip(indices, texts, phrases, strict=True):
        if not topic or (found and topic.lower() not in text.lower()):
            topic = max(found, key=lambda phrase: shared[phrase.lower()], default="")
            bullets += [{"text": topic, "level": 1}] if topic else []
        bullets.append({"text": text, "level": 2 if topic else 1, "sentence": index})
    return {"title": title, "figure": None, "notes": speaker_notes(reading, indices), "bullets": bullets}


def _rare_phrases(texts: list[str]) -> list[list[str]]:
    found = []
    for text, words in zip(texts, parse(texts), strict=True):
        runs = [run for run in noun_phrases(Clause(text, tuple(words))) if len(run) in PHRASE_WORDS]
        phrases = [text[run[0].start : run[-1].start + len(run[-1].text)] for run in runs]
        found.append([phrase for phrase in phrases if document_frequency(phrase) <= COMMONEST])
    return found
