"""Count once what a deck shows many times: footers, animation steps and returns to the outline."""

import re
from collections import Counter
from itertools import groupby

from scislides.paper import ReferenceSlide
from scislides.read.encoding import one_line
from scislides.read.slides.page import Page

MIN_FOOTER_SLIDES = 3
MIN_FOOTER_SHARE = 0.5  # of the slides; a line on that many is a footer wherever it stands
MIN_STEP_OVERLAP = 0.6  # of the words of the shorter of two pages with one title

_BULLET = re.compile(r"^(?:[-*+–—](?:\s|$)|[•◦▪‣·●○■□►▶➢✓\ue000-\uf8ff])\s*")
_PAGE_NUMBER = r"(?:(?:page|slide) )?\d{1,3}(?: ?(?:/|of) ?\d{1,3})?"
_AT_EITHER_END = re.compile(rf"^{_PAGE_NUMBER}\b|\b{_PAGE_NUMBER}$", re.I)


def count_once(pages: list[Page]) -> list[ReferenceSlide]:
    pages = [Page(one_line(page.title), _tidy(page.lines), _tidy(page.margin)) for page in pages]
    pages = [page for page in pages if page != Page()]
    _move_footers_to_margin(pages)
    slides: list[ReferenceSlide] = []
    seen_in_margin = {""}  # what is left of a page number
    seen_slides = set()
    for page in _merge_steps(pages):
        fresh = []
        for line in page.margin:
            if (key := _unnumbered(line)) not in seen_in_margin:
                seen_in_margin.add(key)
                fresh.append(line)
        content = (page.title, *page.lines)
        if content not in seen_slides and (any(content) or fresh):
            seen_slides.add(content)
            slides.append({"title": page.title, "lines": page.lines + fresh})
    return slides


def _tidy(lines: list[str]) -> list[str]:
    bare = (_BULLET.sub("", one_line(line)) for line in lines)
    return [line for line in bare if any(character.isalnum() for character in line)]


def _unnumbered(line: str) -> str:
    return _AT_EITHER_END.sub("", line).strip(" |-–·")


def _move_footers_to_margin(pages: list[Page]) -> None:
    """Pages in a row with one title vote once, so a long animation does not pass for a footer."""
    runs = [list(run) for _, run in groupby(pages, key=lambda page: page.title)]
    votes = Counter(key for run in runs for key in {k for page in run for k in _footer_keys(page.lines)})
    needed = max(MIN_FOOTER_SLIDES, MIN_FOOTER_SHARE * len(runs))
    for page in pages:
        keyed = list(zip(page.lines, _footer_keys(page.lines), strict=True))
        page.margin += [line for line, key in keyed if votes[key] >= needed]
        page.lines = [line for line, key in keyed if votes[key] < needed]


def _footer_keys(lines: list[str]) -> list[str]:
    """Only the last line may differ from slide to slide by a page number."""
    return lines[:-1] + [_unnumbered(line) for line in lines[-1:]]


def _merge_steps(pages: list[Page]) -> list[Page]:
    merged: list[Page] = []
    for previous, page in zip([None, *pages], pages, strict=False):
        if previous is None or not _is_next_step(previous, page):
            merged.append(page)
            continue
        # What a later step takes away was shown too. A line that merely grew is not kept twice.
        shown = f" {' '.join(page.lines)} "
        gone = [line for line in dict.fromkeys(merged[-1].lines) if f" {line} " not in shown]
        merged[-1] = Page(page.title, gone + page.lines, merged[-1].margin + page.margin)
    return merged


def _is_next_step(previous: Page, page: Page) -> bool:
    if previous.title != page.title:
        return False
    before, after = (Counter(" ".join(step.lines).split()) for step in (previous, page))
    return (before & after).total() >= MIN_STEP_OVERLAP * min(before.total(), after.total())
