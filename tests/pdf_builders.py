"""Build small PDFs that are laid out like papers."""

from functools import cache

import pymupdf
from render_builders import compiled

from scislides.read.pdf import read_pdf

FONTS = {"roman": "tiro", "bold": "tibo", "italic": "tiit", "mono": "cour", "sans": "helv", "symbol": "symb"}
LEFT, MIDDLE, RIGHT, GUTTER = 60, 306, 552, 10
SIZE, LEADING = 10, 12
TITLE = "Counting Bees with Cheap Microphones"
_SUBJECTS = ["The hive", "Each sensor", "Our counter", "The orchard trial", "A quiet colony"]
_PREDICATES = [
    "gives a steady signal through the whole of a warm afternoon",
    "needs very little power and almost no attention from the keeper",
    "changes slowly as the season moves from spring into summer",
    "agrees with the counts that were made by eye at the entrance",
]


def filler(count, start=0):
    """Ordinary sentences; the first twenty all differ."""
    return " ".join(f"{_SUBJECTS[n % 5]} {_PREDICATES[n % 4]}." for n in range(start, start + count))


@cache
def font_named(name):
    return pymupdf.Font(FONTS[name])


@cache
def width_of(text, font="roman", size=SIZE):
    return font_named(font).text_length(text, size)


class Sheet:
    """A typesetter that writes down a column. `y` is the next baseline."""

    def __init__(self, columns=1):
        self.document = pymupdf.open()
        self.columns = columns
        self.leading = LEADING
        self.new_page()

    def new_page(self, width=612, height=792):
        self.page = self.document.new_page(width=width, height=height)
        return self.column(0, 90)

    def column(self, index, y):
        edges = [(LEFT, RIGHT)] if self.columns == 1 else [(LEFT, MIDDLE - GUTTER), (MIDDLE + GUTTER, RIGHT)]
        (self.left, self.right), self.y = edges[index], y
        return self

    def put(self, x, y, *runs, font="roman", size=SIZE, turn=0):
        """Write runs side by side: strings, or (text, font), or (text, "up" or "down") for scripts."""
        writer = pymupdf.TextWriter(self.page.rect)
        origin = pymupdf.Point(x, y)
        for run in runs:
            text, look = (run, font) if isinstance(run, str) else run
            shift = {"up": -0.36, "down": 0.15}.get(look, 0) * size
            face, scale = (font, 0.7) if shift else (look, 1)
            writer.append((x, y + shift), text, font=font_named(face), fontsize=size * scale)
            x += width_of(text, face, size * scale)
        writer.write_text(self.page, morph=(origin, pymupdf.Matrix(turn)) if turn else None)
        return self

    def line(self, *runs, indent=0, **look):
        self.put(self.left + indent, self.y, *runs, **look)
        self.y += self.leading
        return self

    def centred(self, text, font="roman", size=SIZE):
        x = (self.left + self.right - width_of(text, font, size)) / 2
        return self.line(text, indent=x - self.left, font=font, size=size)

    def skip(self, points):
        self.y += points
        return self

    def paragraph(self, text, label=None, **look):
        """Ragged lines, with a bold label run in if one is given."""
        runs, words = ([(f"{label} ", "bold")] if label else []), []
        used = width_of(f"{label} ", "bold") if label else 0
        for word in text.split():
            width = width_of(f"{word} ", **look)
            if used + width > self.right - self.left:
                self.line(*runs, " ".join(words), **look)
                runs, words, used = [], [], 0
            words.append(word)
            used += width
        return self.line(*runs, " ".join(words), **look).skip(6)

    def prose(self, count=4, start=0):
        return self.paragraph(filler(count, start))

    def heading(self, text, font="bold", size=12):
        return self.skip(10).line(text, font=font, size=size).skip(6)

    def title(self, text=TITLE, authors=("Ann Example and Bob Sample",)):
        self.put((612 - width_of(text, "bold", 17)) / 2, 90, text, font="bold", size=17)
        self.put(200, 118, *authors, size=12)
        return self.column(0, 160)

    def opening(self):
        """A title, a labelled abstract and the start of an introduction."""
        return self.title().heading("Abstract").prose(3, 7).heading("1 Introduction").prose()

    def plot(self, height=80, inset=20):
        """A framed bar chart. Returns its box."""
        box = pymupdf.Rect(self.left + inset, self.y, self.right - inset, self.y + height)
        self.page.draw_rect(box, width=0.5)
        self.page.draw_rect((box.x0 + 10, box.y0 + 20, box.x0 + 30, box.y1), fill=(0.2, 0.3, 0.9))
        self.put(box.x0 + 40, box.y0 + 20, "bees per minute", font="sans", size=7)
        self.y = box.y1 + 18
        return list(box)

    def picture(self, box, margin=0):
        """A raster of 100 by 100 pixels with a white margin of so many."""
        image = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 100, 100))
        image.clear_with(255)
        image.set_rect(pymupdf.IRect(margin, margin, 100 - margin, 100 - margin), (60,))
        self.page.insert_image(box, pixmap=image, keep_proportion=False)
        return self

    def rule(self, y, left=None, right=None):
        self.page.draw_line((left or self.left, y), (right or self.right, y), width=0.5)
        return self

    def table(self, ruled=True):
        """Three rows of three cells. Returns its box."""
        top, left = self.y - 10, self.left + 20
        for row in (("Site", "Hives", "Error"), ("Meadow", "12", "4.1"), ("Forest", "31", "6.7")):
            for index, cell in enumerate(row):
                self.put(left + 60 * index, self.y, cell)
            self.y += 14
        box = [left, top, left + 145, self.y - 9]
        for y in (box[1], box[1] + 14, box[3]) if ruled else ():
            self.rule(y, box[0], box[2])
        self.y += 10
        return box

    def data(self, **options):
        return self.document.tobytes(**options)

    def read(self):
        return read_pdf(self.data())


def typeset(phrases, preamble, folder, engine="pdflatex"):
    """The record of a paper that TeX sets, with each phrase in a paragraph "Heater N starts ..."."""
    paragraphs = "\n\n".join(
        f"Heater {number} starts {phrase}. The grower walks the rows at dusk and again at dawn, "
        "and writes the state of every bud into the book that hangs in the packing shed."
        for number, phrase in enumerate(phrases)
    )
    latex = (
        rf"\documentclass{{article}}{preamble}\title{{Frost}}\author{{Ann Ash}}\date{{}}"
        rf"\begin{{document}}\maketitle\section{{Introduction}}{paragraphs}\end{{document}}"
    )
    return read_pdf(compiled(latex, folder, engine).read_bytes())


def texts(paper, role=None):
    sections = paper["sections"]
    return [
        s["text"] for s in paper["sentences"] if role is None or sections[s["section"]].get("role") == role
    ]


def body(paper):
    return " ".join(texts(paper))


def outline(paper):
    sections = [section for section in paper["sections"] if section.get("role") != "abstract"]
    return [(section.get("number"), section["title"], section["level"]) for section in sections]


def sentence(paper, opening):
    (found,) = [s for s in paper["sentences"] if s["text"].startswith(opening)]
    return found


def near(box, expected, within=4):
    return all(abs(edge - wanted) <= within for edge, wanted in zip(box, expected, strict=True))
