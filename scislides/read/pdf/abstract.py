"""Find the abstract, with or without its label, and set aside the front matter around it."""

import re
from itertools import takewhile

from scislides.read.parts import BARE_PART, FEWEST_BARE_PARTS, PART, count_parts
from scislides.read.pdf.authors import AFFILIATION
from scislides.read.pdf.layout import Block, Kind
from scislides.read.pdf.lines import ends_sentence
from scislides.read.pdf.style import INTRODUCTION, Style
from scislides.text.roles import role_of

LABEL = re.compile(
    r"(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|a b s t r a c t|abstract$"
    r"|(?i:zusammenfassung|kurzfassung|résumé|resumen|resumo))"
    r"(?: OF THE \w+)?(?:\s*[.:—–-]+\s*|\s*$|\s+(?=[A-Z\d“(]))"
)
KEYWORDS = re.compile(
    r"(?i)(additional )?key ?-?words?\b|index terms|ccs concepts|categories and subject|general terms"
    r"|acm (reference|class)|(\d{4} )?(ams |acm |mathematics )subject class|pacs\b|jel (class|codes)|msc\b"
    r"|subject (areas?|category)|schlüsselw|mots[- ]cl|palabras clave|trial registration|highlights$"
    r"|author summary$"
)
BOILERPLATE = re.compile(
    r"(?i)^(©|c?\s?[⃝○]|copyright\b)|creative ?commons|all rights reserved|permission to make digital"
    r"|^(received|accepted|published|edited by|reviewed by|citation|editor|e-?mail|doi)\b.{0,20}[:\d]"
    r"|^.{0,3}(corresponding author|correspondence\b|to whom correspondence|(these )?authors contributed eq)"
    r"|^(manuscript received|proceedings of the|appearing in proc|this article is part of|(to )?cite this)"
)
FRONT_PAGES = 3
THESIS_FRONT_PAGES = 25
MIN_CHARACTERS = 180
MIN_BRIEF_CHARACTERS = 55  # for an abstract whose place or label leaves little doubt
MAX_CHARACTERS = 4500
MOST_PART_BLOCKS = 7  # a heading, and three labels that each have a line and a paragraph
_FIRST_HEADING = re.compile(r"(1|I)\.?\s+[A-Z]")


def find_abstract(flow: list[Block], style: Style) -> None:
    """`flow` is every block of the paper in reading order."""
    first_page = next((block.page for block in flow if block.kind == Kind.TITLE), 1)
    text = [b for b in flow if b.kind == Kind.TEXT and b.page < first_page + THESIS_FRONT_PAGES]
    start = _labelled(text, first_page, flow[-1].page)
    found = _gather(text[start:], style, True) if start is not None else []
    if not found and (start := _unlabelled(text, first_page, style)) is not None:
        found = _gather(text[start:], style, False)
    for block in text[: start or 0]:
        block.kind = Kind.FRONT
    for block in found:
        block.kind = Kind.ABSTRACT


def _labelled(text: list[Block], first_page: int, pages: int) -> int | None:
    """The block that opens with the word "Abstract". In a thesis it may be many pages in."""
    for index, block in enumerate(text):
        if LABEL.match(block.text) and not re.search(r"(\. ?){4}|\t[ivx\d]+$", block.text):
            in_thesis = pages > 2 * THESIS_FRONT_PAGES and LABEL.fullmatch(block.text)
            if block.page < first_page + FRONT_PAGES or in_thesis:
                return index
        if block.page == first_page and _heads_parts(text[index : index + MOST_PART_BLOCKS]):
            return index + 1
    return None


def _heads_parts(blocks: list[Block]) -> bool:
    """Whether these are "Summary" and a structured abstract. Elsewhere that word opens the body."""
    heading, *texts = (block.text for block in blocks)
    return (
        heading.lower() == "summary"
        and count_parts(texts[:1]) > 0
        and count_parts(texts) >= FEWEST_BARE_PARTS
    )


def _unlabelled(text: list[Block], first_page: int, style: Style) -> int | None:
    """The first paragraph, if it is set apart from the body or a heading follows it."""
    for index, block in enumerate(text):
        ahead = text[index : index + 3]
        if block.page == first_page and (_is_structured(ahead) or _is_brief(ahead)):
            return index
        if block.page > first_page + 1 or (_opens_body(block) and _leads_prose(text, index)):
            return None
        if (
            _is_prose(block)
            and block.size > 0.78 * style.size
            and block.box.width > 0.6 * min(style.measure, 300)
        ):
            like_body = block.main.font == style.font and abs(block.size - style.size) < 0.2
            apart = not like_body or abs(block.box.width - style.measure) > style.size
            return index if apart or any(map(_opens_body, text[index + 1 : index + 5])) else None
    return None


def _is_structured(blocks: list[Block]) -> bool:
    """Whether these open with two parts, such as "Aims: ..." and "Methods: ..."."""
    return len(blocks) > 1 and all(map(_is_part, blocks[:2]))


def _is_part(block: Block) -> bool:
    part = PART.match(block.text)
    return (bool(part and ":" in part[0]) or _has_bare_label(block)) and ends_sentence(block.text)


def _has_bare_label(block: Block) -> bool:
    bare, opening = BARE_PART.match(block.text), block.lines[0].runs[0]
    return bare is not None and opening.text.strip() == bare[0].strip()


def _is_brief(blocks: list[Block]) -> bool:
    """Whether these open with a sentence or two, and then comes the heading of the introduction."""
    brief = list(takewhile(lambda b: _is_prose(b, MIN_BRIEF_CHARACTERS) and ends_sentence(b.text), blocks))
    return 0 < len(brief) < len(blocks) and bool(INTRODUCTION.fullmatch(blocks[len(brief)].text))


def _leads_prose(text: list[Block], index: int) -> bool:
    return any(_is_prose(block) for block in text[index + 1 : index + 3])


def _is_prose(block: Block, least: int = MIN_CHARACTERS) -> bool:
    words = block.text.split()
    return (
        len(block.text) > least
        and sum(word.islower() for word in words) > 0.55 * len(words)
        and not BOILERPLATE.search(block.text[:200])
        and len(AFFILIATION.findall(block.text)) < len(words) / 8
        and not KEYWORDS.match(block.text)
    )


def _opens_body(block: Block) -> bool:
    text = block.text
    if len(text) > 90 or _is_part(block):
        return bool(re.match(r"(1|I)\.?\s+(?i:introduction)", text))
    return bool(_FIRST_HEADING.match(text) and not AFFILIATION.search(text)) or (
        role_of(text) in ("introduction", "background") or text.lower() == "summary"
    )


def _gather(blocks: list[Block], style: Style, labelled: bool) -> list[Block]:
    """The blocks in the type of the abstract's first paragraph, up to the keywords or a heading."""
    found = blocks[:1] if labelled and LABEL.fullmatch(blocks[0].text) else []
    parts: set[str] = set()
    last: Block | None = None
    for block in blocks[len(found) :]:
        if block.page > blocks[0].page + 1 or sum(len(b.text) for b in found) > MAX_CHARACTERS:
            break
        if (
            block.page == blocks[0].page
            and block.box.y1 < blocks[0].box.y0
            and _is_address(block)
            and not _opens_body(block)
        ):
            continue
        part = PART.fullmatch(block.text)
        if part and (last is None or parts) and not _ends_parts(part[1].lower(), parts):
            parts.add(part[1].lower())
            found.append(block)
        elif _can_start(block) if last is None else _belongs(block, last, found[-1], style, labelled):
            found.append(last := block)
        elif _opens_body(block) or (last is not None and _closes(block, last, style)):
            break
    return found if last else []


def _can_start(block: Block) -> bool:
    has_label = LABEL.match(block.text) or PART.match(block.text) or _has_bare_label(block)
    labelled = has_label and ends_sentence(block.text)
    return (len(block.text) > MIN_BRIEF_CHARACTERS or bool(labelled)) and not _is_apparatus(block)


def _is_address(block: Block) -> bool:
    """The authors over the second column come between the two halves of an abstract."""
    words = block.text.split()
    return "@" in block.text or sum(word.islower() for word in words) < len(words) / 2


def _is_apparatus(block: Block) -> bool:
    return bool(KEYWORDS.match(block.text) or BOILERPLATE.search(block.text[:100]))


def _is_unfinished(block: Block) -> bool:
    tail = block.text[-150:]
    return not ends_sentence(tail) and not re.search(
        r"(?i)©|https?:\S+( \S+)?$|licen[cs]e|rights reserved", tail
    )


def _belongs(block: Block, last: Block, previous: Block, style: Style, labelled: bool) -> bool:
    if not _is_set_like(block, last) or _is_title_like(block) or _is_apparatus(block) or _opens_body(block):
        return False
    return _is_unfinished(last) or _is_next(previous, block, style, labelled)


def _closes(block: Block, last: Block, style: Style) -> bool:
    """Whether a block that is not the abstract's ends it. Small print and margin notes only interrupt it."""
    if KEYWORDS.match(block.text) and block.column == last.column:
        return True
    return not _is_unfinished(last) and (block.size > last.size - 0.3 or style.is_body_size(block.size))


def _ends_parts(part: str, seen: set[str]) -> bool:
    return part in seen or (bool(seen) and part in ("introduction", "background"))


def _is_title_like(block: Block) -> bool:
    return len(block.text) < 70 and not block.text[0].islower() and not ends_sentence(block.text)


def _is_set_like(block: Block, model: Block) -> bool:
    shared = {line.font for line in block.lines[-3:]} & {line.font for line in model.lines[-3:]}
    return bool(shared) and abs(block.size - model.size) < 0.3


def _is_next(last: Block, block: Block, style: Style, labelled: bool) -> bool:
    """Whether a new paragraph still belongs to the abstract."""
    if PART.match(block.text) or _has_bare_label(block) or PART.fullmatch(last.text):
        return True
    if block.page == last.page and block.box.y0 > last.box.y0 and block.box.x_overlap(last.box) > 0:
        return (
            block.lines[0].base - last.lines[-1].base < 2.3 * style.leading
            and block.box.width < last.column.width + 60
        )
    return labelled and block.page == last.page and abs(block.box.width - last.box.width) < 2 * style.size
