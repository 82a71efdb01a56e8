"""Find the abstract, with or without its label, and set aside the front matter around it."""

import re

from scislides.read.pdf.authors import AFFILIATION
from scislides.read.pdf.blocks import SENTENCE_END
from scislides.read.pdf.layout import Block, Kind
from scislides.read.pdf.style import Style
from scislides.text.roles import role_of

LABEL = re.compile(
    r"(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|a b s t r a c t|abstract$|(?i:zusammenfassung|kurzfassung|résumé|resumen|resumo))"
    r"(?: OF THE \w+)?(?:\s*[.:—–-]+\s*|\s*$|\s+(?=[A-Z\d“(]))"
)
PART = re.compile(
    r"(?i:(background|introduction|context|importance|motivation|rationale|purpose|objectives?|aims?|design|setting"
    r"|participants|patients|materials?|methods?|methodology|interventions?|measurements|(main )?outcomes?|(main )?results?"
    r"|(principal )?findings|discussion|conclusions?|interpretation|significance|implications|limitations)"
    r"((,? and |/|, | & )[a-z ]{3,20})?)(\s*[:.—]\s*|$)"
)
KEYWORDS = re.compile(
    r"(?i)(additional )?key ?-?words?\b|index terms|ccs concepts|categories and subject|general terms|acm reference"
    r"|(\d{4} )?(ams |mathematics )subject class|pacs\b|jel (class|codes)|msc\b|subject (areas?|category)|acm class"
    r"|schlüsselw|mots[- ]cl|palabras clave|trial registration|highlights$|author summary$"
)
BOILERPLATE = re.compile(
    r"(?i)^(©|c?\s?[⃝○]|copyright\b)|creative ?commons|all rights reserved|permission to make digital"
    r"|^(received|accepted|published|edited by|reviewed by|citation|editor|e-?mail|doi)\b.{0,20}[:\d]"
    r"|^.{0,3}(corresponding author|correspondence\b|to whom correspondence|(these )?authors contributed equally)"
    r"|^manuscript received|^proceedings of the|^appearing in proc|^this article is part of|^to cite this|^cite this"
)
FRONT_PAGES = 3
THESIS_FRONT_PAGES = 25
MIN_CHARACTERS = 180
MAX_CHARACTERS = 4500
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
    for index, block in enumerate(text):
        if LABEL.match(block.text) and not re.search(r"(\. ?){4}|\t[ivx\d]+$", block.text):
            near = block.page < first_page + FRONT_PAGES
            if near or (
                pages > 2 * THESIS_FRONT_PAGES and LABEL.fullmatch(block.text) and _tops_page(text, index)
            ):
                return index
    return None


def _tops_page(text: list[Block], index: int) -> bool:
    return text[index - 1].page < text[index].page


def _unlabelled(text: list[Block], first_page: int, style: Style) -> int | None:
    """The first paragraph, if it is set apart from the body or a heading follows it."""
    for index, block in enumerate(text):
        if block.page > first_page + 1 or (
            _opens_body(block) and block.box.width > 0 and _leads_prose(text, index)
        ):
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


def _leads_prose(text: list[Block], index: int) -> bool:
    return any(_is_prose(block) for block in text[index + 1 : index + 3])


def _is_prose(block: Block) -> bool:
    words = block.text.split()
    return (
        len(block.text) > MIN_CHARACTERS
        and sum(word.islower() for word in words) > 0.55 * len(words)
        and not BOILERPLATE.search(block.text[:200])
        and len(AFFILIATION.findall(block.text)) < len(words) / 8
        and not KEYWORDS.match(block.text)
    )


def _opens_body(block: Block) -> bool:
    text = block.text
    if len(text) > 90:
        return bool(re.match(r"(1|I)\.?\s+(?i:introduction)", text))
    return bool(_FIRST_HEADING.match(text) and not AFFILIATION.search(text)) or (
        role_of(text) in ("introduction", "background") or text.lower() == "summary"
    )


def _gather(blocks: list[Block], style: Style, labelled: bool) -> list[Block]:
    """The blocks in the type of the abstract's first paragraph, up to the keywords or a heading."""
    found: list[Block] = []
    parts: set[str] = set()
    model: Block | None = None
    if labelled and LABEL.fullmatch(blocks[0].text):
        found.append(blocks[0])
    for block in blocks[len(found) :]:
        text = block.text
        unfinished = (
            model is not None
            and not SENTENCE_END.search(model.text)
            and not BOILERPLATE.search(model.text[-120:])
        )
        if block.page > blocks[0].page + 1 or sum(len(b.text) for b in found) > MAX_CHARACTERS:
            break
        if (
            (part := PART.fullmatch(text))
            and (model is None or parts)
            and not _ends_parts(part[1].lower(), parts)
        ):
            parts.add(part[1].lower())
            found.append(block)
        elif model is None:
            if len(text) > 55 and not BOILERPLATE.search(text[:100]) and not KEYWORDS.match(text):
                found.append(model := block)
            elif _opens_body(block):
                break
        elif (
            unfinished
            and _is_set_like(block, model)
            and not _is_title_like(block)
            and not KEYWORDS.match(text)
        ):
            found.append(model := block)
        elif KEYWORDS.match(text) or _opens_body(block) or BOILERPLATE.search(text[:100]):
            if not unfinished or _opens_body(block) or block.column == model.column and KEYWORDS.match(text):
                break
        elif (
            _is_set_like(block, model)
            and not _is_title_like(block)
            and _is_next(found[-1], block, style, labelled)
        ):
            found.append(model := block)
        elif not unfinished and (block.size > model.size - 0.3 or style.is_body_size(block.size)):
            break
    return found if model else []


def _ends_parts(part: str, seen: set[str]) -> bool:
    return part in seen or (bool(seen) and part in ("introduction", "background"))


def _is_title_like(block: Block) -> bool:
    return len(block.text) < 70 and not block.text[0].islower() and not SENTENCE_END.search(block.text)


def _is_set_like(block: Block, model: Block) -> bool:
    return (
        block.lines[len(block.lines) // 2].font == model.lines[len(model.lines) // 2].font
        and abs(block.size - model.size) < 0.3
        or (block.main.font == model.main.font and abs(block.size - model.size) < 0.3)
    )


def _is_next(last: Block, block: Block, style: Style, labelled: bool) -> bool:
    """Whether a new paragraph still belongs to the abstract."""
    if PART.match(block.text) or PART.fullmatch(last.text):
        return True
    if block.page == last.page and block.box.y0 > last.box.y0 and block.box.x_overlap(last.box) > 0:
        return (
            block.lines[0].base - last.lines[-1].base < 2.3 * style.leading
            and block.box.width < last.column.width + 60
        )
    return labelled and block.page == last.page and abs(block.box.width - last.box.width) < 2 * style.size
