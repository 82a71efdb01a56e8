"""Read the authors' names from the lines under the title."""

import math
import re

from scislides.read.front import DEGREES
from scislides.read.pdf.layout import Block, Kind, Line, Page, Run
from scislides.read.pdf.lines import tidy
from scislides.read.pdf.style import Style

AFFILIATION = re.compile(
    r"(?i)\b(univ\w*|institut\w*|depart[ae]?m\w+|dipartimento|dept|school|college|facult\w+|laborator\w+|labs?"
    r"|cent(er|re|ro)|research|academy|hospital|corporation|corp|inc|ltd|llc|gmbh|company|technolog\w+"
    r"|scien[ct]\w+|engineering|informati\w+|comput\w+|mathemati\w+|physics|division|group|systems?"
    r"|foundation|polyte\w+|politec\w+|[ée]cole|google|microsoft|facebook|amazon|yahoo|ibm|intel|nvidia"
    r"|deepmind|inria|cnrs|usa|u\.s\.a|uk|china|germany|canada|italy|japan|australia|singapore|switzerland"
    r"|netherlands|belgium|spain|united|street|avenue|road|campus|national|intelligence|tech|state"
    r"|federal|ministry|agency|monetary|commission|economics?|business|clinic|museum|observatory|association"
    r"|organi[sz]ation|(bank|bureau|council) (of|for|on)"  # these three are surnames too
    r"|(world|central|reserve|development|census|advisory) (bank|bureau|council))\b"
)
_NOT_A_NAME = re.compile(
    r"(?i:\b(abstract|introduction|keywords?|received|accepted|published|revised|editors?|edited|reviewed"
    r"|article|correspond\w+|address|e-?mail|january|february|july|september|october|november|december"
    r"|report|draft|version|preprint|submi\w+|conference|journal|proceedings|paper|the|of|for|with|doctor"
    r"|thesis|dissertation|access|^authors?|affiliations?|title|learning|models?|networks?|analysis|data)\b)"
)
_HONOURS = re.compile(
    r"\b((Life |Senior |Student |Graduate |Associate )*(Member|Fellow),? ?(IEEE|ACM|OSA|SIAM)?|IEEE"
    rf"|{DEGREES})\b\.?(?= ?(,|;|$|\t|and))"
    r"|(?<=,) ?[A-Z]{2,5}(?= ?(,|;|$))"  # any other degree
    r"|^(by|By|BY|Authors?:)\s|\b(Dr|Prof)\.? "
)
_SEPARATOR = re.compile(r"[,;\t·•|&*∗†‡§¶⋆♯♮♭♠♣♦♥✉\ufffd\d]+|(?<![\w-])(?:and|AND|und|et)(?![\w-])")
_SUFFIX = re.compile(r"Jr\.?|Sr\.?|III?|IV")
_END_OF_BYLINE = re.compile(r"(?i)a ?b ?s ?t ?r ?a ?c ?t|summary\b|(\w\.? +)?introduction\b")
MAX_NAME_WORDS = 5
_GROUP = re.compile(r"([Tt]he )?[A-Z].{1,60} (?i:collaboration|consortium|team|investigators|study group)")
_PARTICLE = re.compile(r"v[ao]n|de[rnl]?|della|d[iau]|dos|l[ae]|[ae]l|b[ie]n|te[rn]|op|y|e|[a-z]\.")


def find_authors(pages: list[Page], style: Style) -> list[str]:
    """The first line of names fixes the type in which the others are sought."""
    page = next((page for page in pages if page.of_kind(Kind.TITLE)), None)
    if page is None:
        return []
    rows = _byline(page)
    first = _first_names(rows)
    if first is None:
        return _collective(rows)
    model = _name_runs(first)[0]
    accepted: list[Line] = []
    refused: list[Line] = []
    for block, line in rows:
        if not _is_set_like(_name_runs(line)[0], model) or line.base < first.base - line.size / 2:
            continue
        if not _is_name_line(line, accepted) or any(_is_under(other, line, style) for other in refused):
            refused.append(line)
        else:
            accepted.append(line)
            block.kind = Kind.AUTHORS
    return list(dict.fromkeys(name for text in _rejoined(accepted) for name in _names(text)))


def is_byline(line: Line) -> bool:
    return _is_name_line(line, [])


def _is_under(above: Line, line: Line, style: Style) -> bool:
    """Whether the line carries on an address. In a manuscript, no author comes after the first one."""
    reach = math.inf if style.is_double_spaced else 1.5 * line.size
    return 0 < line.base - above.base < reach and above.box.x_overlap(line.box) > 0


def _byline(page: Page) -> list[tuple[Block, Line]]:
    """The lines between the title and the abstract, row by row."""
    titles = page.of_kind(Kind.TITLE)
    title = titles[0].box
    top = max(block.box.y1 for block in titles) - 2
    below = [b for b in page.of_kind(Kind.TEXT) if b.box.y0 > top and not _is_in_sidebar(b, title.x0, page)]
    ends = [b.box.y0 for b in below if _END_OF_BYLINE.match(b.text) or _is_paragraph(b)]
    bottom = min(ends, default=page.height)
    rows = [(block, line) for block in below if block.box.y0 < bottom - 1 for line in block.lines]
    return sorted(rows, key=lambda row: (round(row[1].base / 4), row[1].box.x0))


def _is_in_sidebar(block: Block, title_left: float, page: Page) -> bool:
    narrow = len(page.columns) > 1 and page.columns[0].width < 0.7 * page.columns[-1].width
    return block.box.x1 < title_left and narrow


def _is_paragraph(block: Block) -> bool:
    words = block.text.split()
    return len(words) > 30 and sum(word.islower() for word in words) > 0.6 * len(words)


def _first_names(rows: list[tuple[Block, Line]]) -> Line | None:
    """The first line of names, unless a larger one follows at once."""
    lines = [line for _, line in rows if is_byline(line)]
    if not lines:
        return None
    return next(
        (line for line in lines if line.size >= 0.85 * max(other.size for other in lines[:4])), lines[0]
    )


def _collective(rows: list[tuple[Block, Line]]) -> list[str]:
    """A team's name in place of people's, such as "The ATLAS Collaboration"."""
    for block, line in rows[:1]:
        one_word = re.fullmatch(r"[A-Z][\w-]+", line.text) and not _NOT_A_NAME.search(line.text)
        if one_word or _GROUP.fullmatch(line.text):
            block.kind = Kind.AUTHORS
            return [line.text]
    return []


def _name_runs(line: Line) -> list[Run]:
    return [
        run
        for run in line.runs
        if not run.script and re.search(r"[^\W\d]", run.text) and run.text.strip() not in ("and", "by")
    ] or line.runs


def _is_set_like(run: Run, model: Run) -> bool:
    return run.font == model.font and abs(run.size - model.size) < 0.08 * model.size


def _spelt(line: Line) -> str:
    """The line with a comma in place of each mark, and of an affiliation in other type."""
    model = _name_runs(line)[0]
    parts = []
    for run in line.runs:
        small_capital = run.text.isupper() and run.font == model.font
        accent = len(run.text.strip()) == 1 and not run.font.maths
        keep = run.script <= 0 and (_is_set_like(run, model) or small_capital or accent)
        parts.append(run.text if keep else ",")
    text = re.sub(r"\S*@\S+|\([^)]*\)|\[[^\]]*\]", ",", tidy("".join(parts)))
    return _HONOURS.sub(",", text)


def _pieces(text: str) -> list[str]:
    return [piece for part in _SEPARATOR.split(text) if len(piece := part.strip(" :")) > 1 and piece != "and"]


def _is_name_line(line: Line, earlier: list[Line]) -> bool:
    pieces = _pieces(_spelt(line))
    if not pieces or _NOT_A_NAME.search(pieces[0]) or AFFILIATION.search(pieces[0]):
        return False
    names = sum(map(_is_name, pieces))
    if len(pieces) == 1 and not names:  # a surname that has run over from the line above
        return pieces[0].istitle() and bool(earlier) and _breaks_name(earlier[-1], line)
    return names >= max(1, len(pieces) / 2 - 0.5) and (names > 1 or _is_name(pieces[0]) or bool(earlier))


def _breaks_name(above: Line, line: Line) -> bool:
    """Whether one name is split between these two lines."""
    text = _spelt(above)
    ours, theirs = _pieces(text), _pieces(_spelt(line))
    if not 0 < line.base - above.base < 2.8 * line.size or len(ours) < 2 or not text.endswith(ours[-1]):
        return False
    whole = _is_name(ours[-1]) and not ours[-1].endswith(".") and _is_name(theirs[0])
    return not whole and _is_name(f"{ours[-1]} {theirs[0]}")


def _rejoined(lines: list[Line]) -> list[str]:
    texts: list[str] = []
    for index, line in enumerate(lines):
        if index and _breaks_name(lines[index - 1], line):
            texts[-1] += ("" if texts[-1].endswith("-") else " ") + _spelt(line)
        else:
            texts.append(_spelt(line))
    return texts


def _is_name(text: str) -> bool:
    words = re.sub(r"\.(?=[A-Z][a-z])", ". ", text).split()
    if not 2 <= len(words) <= MAX_NAME_WORDS or re.search(r"[^\w\s.'’`´-]", text):
        return False
    if _GROUP.fullmatch(text):
        return True
    if AFFILIATION.search(text) or _NOT_A_NAME.search(text):
        return False
    lower = [word for word in words if not word[0].isupper() and not re.match(r"(d|l|al|el)['’-]\w", word)]
    return words[-1] not in lower and all(map(_PARTICLE.fullmatch, lower))


def _names(text: str) -> list[str]:
    names: list[str] = []
    for piece in _pieces(text):
        if names and _SUFFIX.fullmatch(piece):
            names[-1] += f" {piece}"
        elif _is_name(piece):
            name = piece.title() if piece.isupper() else piece
            names.append(re.sub(r"(?<=[a-z]{3})\.$", "", name))
    return names
