#!/usr/bin/env python3
"""Draw docs/deck.png, the README's picture: slides that scislides makes from the example paper."""

import subprocess
from pathlib import Path

import pymupdf
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
COLUMNS, ROWS = 3, 2
WIDTH, HEIGHT, GAP = 528, 297, 12  # pixels
BACKGROUND = "#dfe3e8"
COLOURS = 128  # a palette makes the file a third of the size


def chosen_pages(deck):
    """The title slide, the last one and those with figures, then the others, as far as there is room."""
    numbers = range(len(deck))
    ranked = sorted(numbers, key=lambda n: (n not in (0, numbers[-1]), not deck[n].get_images(), n == 1))
    return [deck[number] for number in sorted(ranked[: COLUMNS * ROWS])]


def main():
    command = ["scislides", ROOT / "examples" / "sample" / "paper.pdf", "--minutes", "10", "-t", "pdf"]
    deck = pymupdf.open(stream=subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    sheet = Image.new("RGB", (COLUMNS * (WIDTH + GAP) + GAP, ROWS * (HEIGHT + GAP) + GAP), BACKGROUND)
    for position, page in enumerate(chosen_pages(deck)):
        row, column = divmod(position, COLUMNS)
        slide = page.get_pixmap(dpi=144).pil_image().resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS)
        sheet.paste(slide, (GAP + column * (WIDTH + GAP), GAP + row * (HEIGHT + GAP)))
    sheet.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(ROOT / "docs" / "deck.png", optimize=True)


if __name__ == "__main__":
    main()
