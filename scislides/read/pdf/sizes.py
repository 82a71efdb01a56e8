"""Work out the size of type from the width of its letters, where the PDF cannot be believed."""

import math
from collections import defaultdict
from itertools import chain
from statistics import median

from scislides.read.pdf.extract import MIN_REAL_SIZE, RawPage
from scislides.read.pdf.glyphs import OCR_FONT, is_bitmap
from scislides.read.pdf.layout import Font, Run

LETTER_WIDTH = 0.5  # ems, on average
SAMPLE = 400  # runs
SIZE_STEP = 1.24  # OCR tells sizes apart only if they differ by about this ratio
SURE_LENGTH = 25  # characters; the size of a shorter line is uncertain


def size_bitmap_fonts(pages: list[RawPage]) -> None:
    by_font: dict[Font, list[Run]] = defaultdict(list)
    for page in pages:
        for run in chain.from_iterable(page.fragments):
            if run.size < MIN_REAL_SIZE and is_bitmap(run.font):
                by_font[run.font].append(run)
    for runs in by_font.values():
        size = round(_size(runs[:SAMPLE]), 1)
        for run in runs:
            run.size = size


def size_recognised_text(pages: list[RawPage]) -> None:
    """Tesseract guesses a size for each word. Give each line one, from a few steps around the body's."""
    lines = [runs for page in pages for runs in page.fragments if runs[0].font.name == OCR_FONT]
    for runs in lines:
        first = runs[0]
        first.text, first.x1 = "".join(run.text for run in runs), runs[-1].x1
        first.base = median(run.base for run in runs)
        del runs[1:]
    long = [_size(runs) for runs in lines if len(runs[0].text) > SURE_LENGTH]
    if long:
        body = median(long)
        for (run,) in lines:
            steps = math.log(_size([run]) / body, SIZE_STEP)
            run.size = body * SIZE_STEP ** (round(steps) if len(run.text) > SURE_LENGTH else int(steps))


def _size(runs: list[Run]) -> float:
    ems = sum(_ems(letter) for run in runs for letter in run.text.strip())
    return max(sum(run.x1 - run.x0 for run in runs) / max(ems, LETTER_WIDTH), MIN_REAL_SIZE)


def _ems(letter: str) -> float:
    if letter in "ijlftrI.,:;()[]' ":
        return 0.65 * LETTER_WIDTH
    return 1.45 * LETTER_WIDTH if letter.isupper() or letter in "mw" else LETTER_WIDTH
