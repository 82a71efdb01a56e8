"""Find the title: the most prominent words at the top of the paper that are not the journal's."""

import re
from itertools import pairwise

from scislides.read.pdf.authors import is_byline
from scislides.read.pdf.captions import opens_caption
from scislides.read.pdf.layout import Block, Kind, Line, Page
from scislides.read.pdf.style import INTRODUCTION, Style

TITLE_PAGES = 3  # a repository may put a cover sheet first
MAX_TITLE = 320  # characters
_NOT_A_TITLE = re.compile(
    r"(?i)^(the )?(international |american |european )?(journal|proceedings|transactions|annals) (of|on)\b"
    r"|^(\w+ ){0,2}(university|universit[äé]t?|institute|department|faculty|school) (of|de|für)\b"
    r"|^(original |research |review |regular |short |technical )*(article|paper|report|note|communication)s?$"
    r"|^(abstract|(\d\.? )?introduction|open access|contents|preprint|accepted manuscript)$"
    r"|^arxiv:|^https?:|^www\.|@|^(published|accepted|submitted|to appear) (as|in|at|to)\b"
)
_TRIMMINGS = re.compile(r"(?i)^(full )?title:\s*|\s*\[v(ersion)? ?\d+;.*$|[\s*∗†‡⋆✩☆\ufffd]+$")
_NOT_A_SUBTITLE = re.compile(
    r"(?i)univ|institut|department|school|college|laborator|behalf|collaborat|consorti|thesis|dissertation"
    r"|conference|workshop|\d{4}|\b(paper|abstract|version|report|draft|preprint|in progress)\)?$"
)
FEW_WORDS = {1: 0.9, 2: 0.45, 3: 0.15}  # a logo or a rubric is large but short
LARGEST_MERIT = 2.2  # times the body size; still larger type says no more


def find_title(pages: list[Page], style: Style, stated: str) -> str:
    """Mark the title's blocks and return its text. `stated` is the title in the PDF's metadata."""
    for page in pages[:TITLE_PAGES]:
        groups = [g for g in _groups(page) if _could_be_title(g, page) and not _is_body(g, page, style)]
        if groups:
            best = max(groups, key=lambda group: _merit(group, page, style, stated))
            below = _next_below(best[-1], groups)
            goes_on = best[-1].text.endswith(":") or squashed(_text(best + below)) == squashed(stated)
            subtitle = below if below and not goes_on and _is_subtitle(below, best[-1], groups) else []
            best += below * goes_on
            for block in best + subtitle:
                block.kind = Kind.TITLE
            title = _spelt(best, style)
            return f"{title}{':' * (title[-1] not in '?!.')} {_spelt(subtitle, style)}" if subtitle else title
    return ""


def squashed(text: str) -> str:
    """Letters and digits alone, for comparing two spellings of one title."""
    return re.sub(r"[\W_]+", "", text.lower())


def _without_marks(line: Line) -> str:
    """A heading's or title's line, less its footnote marks. An exponent within a word stays."""
    runs = line.runs
    if not any(run.script > 0 for run in runs):
        return line.text
    text = line.text
    for run in reversed(runs):
        mark = run.text.strip()
        if run.script <= 0 or not text.endswith(mark) or (mark.isalnum() and len(runs[0].text) < 4):
            break
        text = text.removesuffix(mark).rstrip()
    return text


def join_lines(lines: list[Line], style: Style) -> str:
    """The text of a title or a heading."""
    parts = [_without_marks(line) for line in lines]
    joined = [style.hyphenator.join(part, following) for part, following in pairwise(parts)]
    return " ".join("".join([*joined, parts[-1]]).replace("\xad", "").split())


def _spelt(blocks: list[Block], style: Style) -> str:
    return _TRIMMINGS.sub("", join_lines([line for block in blocks for line in block.lines], style))


def _groups(page: Page) -> list[list[Block]]:
    """Blocks, with those of one size that follow each other closely taken together."""
    groups: list[list[Block]] = []
    for block in sorted(
        page.of_kind(Kind.TEXT), key=lambda block: (round(block.lines[0].base), block.box.x0)
    ):
        group = next((group for group in reversed(groups) if _follows(group[-1], block)), None)
        if group:
            group.append(block)
        else:
            groups.append([block])
    return groups


def _follows(above: Block, block: Block) -> bool:
    step = (block.lines[0].base - above.lines[-1].base) / max(block.size, 1)
    fonts = above.lines[-1].font, block.lines[0].font
    alike = fonts[0] == fonts[1] or (fonts[0].bold == fonts[1].bold and fonts[0].italic != fonts[1].italic)
    reach = 2.7 if fonts[0].bold and block.size < 14.5 and len(above.text) > 50 else 1.9
    return (
        abs(above.size - block.size) < 0.04 * block.size
        and (alike or block.size > 14.5)
        and step < reach
        and above.box.x_overlap(block.box) > (-3 * block.size if step < 0.3 else 0)
    )


def _text(group: list[Block]) -> str:
    return _TRIMMINGS.sub("", " ".join(block.text for block in group))


def _could_be_title(group: list[Block], page: Page) -> bool:
    text = _text(group)
    letters = sum(map(str.isalpha, text))
    return group[0].box.y0 < 0.65 * page.height and letters >= max(4, len(text) / 2) and len(text) < MAX_TITLE


def _is_body(group: list[Block], page: Page, style: Style) -> bool:
    """A page without a title must not lose a sentence, a caption or a heading to the search for one."""
    first = group[0]
    is_prose = (
        not style.is_large(first.size) and first.main.font == style.font and group[-1].text.endswith(".")
    )
    is_under_heading = any(
        (block.text.lower() == "abstract" or INTRODUCTION.fullmatch(block.text))
        and block.box.y0 <= first.box.y0
        and block.size >= first.size
        for block in page.blocks
    )
    return is_prose or is_under_heading or opens_caption(first.lines[0])


def _merit(group: list[Block], page: Page, style: Style, stated: str) -> float:
    text = _text(group)
    words = len(re.findall(r"\w\S*", text))
    merit = min(group[0].size / style.size, LARGEST_MERIT) + 0.15 * group[0].main.font.bold
    merit -= 0.6 * group[0].box.y0 / page.height
    merit -= FEW_WORDS.get(words, 0) * (max(text) < "\u2e80")  # Chinese has no spaces
    merit -= 1.5 * bool(_NOT_A_TITLE.search(text) or _names_journal(text, group[0], page))
    ours, theirs = squashed(text), squashed(stated)
    if len(theirs) > 15 and len(ours) > 15 and (theirs.startswith(ours) or ours.startswith(theirs)):
        merit += 1
    return merit


def _names_journal(text: str, block: Block, page: Page) -> bool:
    """Elsevier prints the journal's name larger than the title, between two lines about its web site."""
    return len(text) < 90 and any(
        re.search(r"(?i)journal homepage|www\.\w+\.com/locate|contents lists", other.text)
        and other.box.y_overlap(block.box) > -2.5 * block.size
        and other.box.y0 > block.box.y0
        for other in page.blocks
    )


def _next_below(last: Block, groups: list[list[Block]]) -> list[Block]:
    """The smaller line under a title, which may be the rest of it."""
    for group in groups:
        if 0 < group[0].box.y0 - last.box.middle < 3.5 * last.size and group[0].box.x_overlap(last.box) > 0:
            return group
    return []


def _is_subtitle(group: list[Block], title: Block, groups: list[list[Block]]) -> bool:
    """Springer's subtitle is bold like the title, and the names that follow are not."""
    first, text = group[0], _text(group)
    after = next((other[0] for other in groups if other[0].box.y0 > group[-1].box.y1 - 1), None)
    if after is None or is_byline(first.lines[0]) or not is_byline(after.lines[0]):
        return False
    is_set_apart = title.main.font.bold and first.main.font.bold and not after.main.font.bold
    return (
        is_set_apart
        and first.size < title.size
        and not (_NOT_A_TITLE.search(text) or _NOT_A_SUBTITLE.search(text))
    )
