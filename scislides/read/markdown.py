"""Read a paper in Markdown, with or without a YAML or Pandoc title block."""

from itertools import takewhile
from typing import Any

from scislides.paper import Paper
from scislides.read.draft import Draft, split_number
from scislides.read.front import author_names, read_front
from scislides.read.markup import Block, markdown_blocks, plain_text, split_metadata
from scislides.read.plain import is_usual_heading

MAX_FRONT_HEADINGS = 8


def read_markdown(text: str) -> Paper:
    metadata, body = split_metadata(text)
    draft = Draft()
    _read_metadata(draft, metadata)
    blocks = _take_title(draft, [_promote(block) for block in markdown_blocks(body)])
    if not metadata.get("abstract"):
        blocks = _take_front(draft, blocks, body)
    ranks = _ranks([block for block in blocks if block.kind == "heading"])
    for block in blocks:
        if block.kind == "heading":
            # Converters from PDF give all headings one level, so a number such as 3.1 counts for more.
            numbered = "." in (split_number(block.text)[0] or "")
            draft.add_heading(block.text, level=None if numbered else ranks[block.level])
        elif block.kind == "image":
            draft.add_caption(block.text, "figure")
        elif block.kind == "paragraph" and block.text.startswith(("Table: ", ": ")):
            draft.add_caption(block.text.partition(": ")[2], "table")
        elif block.kind in ("paragraph", "item"):
            draft.add_paragraph(block.text, item=block.kind == "item")
    return draft.finish()


def _promote(block: Block) -> Block:
    """A paragraph that says only "Abstract" or "References", often in bold, is a heading."""
    return (
        Block("heading", block.lines) if block.kind == "paragraph" and is_usual_heading(block.text) else block
    )


def _read_metadata(draft: Draft, metadata: dict[str, Any]) -> None:
    if isinstance(title := metadata.get("title"), str):
        draft.title = plain_text(title)
    authors = metadata.get("author") or metadata.get("authors") or []
    if isinstance(authors, str):
        authors = author_names(authors) or [authors]
    names = map(_author_name, authors if isinstance(authors, list) else [authors])
    draft.authors = [plain_text(name) for name in names if name.strip()]
    if isinstance(abstract := metadata.get("abstract"), str) and abstract:
        draft.add_abstract([block.text for block in markdown_blocks(abstract)])


def _author_name(author: Any) -> str:
    """Pandoc, Quarto and JOSS give an author as a string or as fields."""
    if isinstance(author, dict):
        author = author.get("name", author)
    if isinstance(author, dict):
        parts = (author.get(key) for key in ("given", "given-names", "family", "surname", "family-names"))
        return " ".join(part for part in parts if isinstance(part, str))
    return author if isinstance(author, str) else ""


def _take_title(draft: Draft, blocks: list[Block]) -> list[Block]:
    """The title is the highest heading before the first section, if it opens the file or has no equal."""
    headings = [block for block in blocks if block.kind == "heading"]
    early = list(takewhile(lambda block: not _is_section(block), headings[:MAX_FRONT_HEADINGS]))
    if not early:
        return blocks
    best = min(early, key=lambda block: block.level)
    if draft.title:
        is_title = best.text == draft.title
    else:
        equals = [other for other in headings if 0 < other.level <= best.level]
        is_title = best is blocks[0] or len(equals) == 1 < len(headings)
    if not is_title:
        return blocks
    draft.title = best.text
    return [block for block in blocks[blocks.index(best) :] if block is not best]


def _is_section(heading: Block) -> bool:
    return is_usual_heading(heading.text) or split_number(heading.text)[0] in ("1", "I")


def _take_front(draft: Draft, blocks: list[Block], text: str) -> list[Block]:
    """Headings before an "Abstract" are front matter too: converters make them of authors' names."""
    headings = [block for block in blocks if block.kind == "heading"]
    abstracts = [block for block in headings[:MAX_FRONT_HEADINGS] if block.text.lower() == "abstract"]
    ends = abstracts or [block for block in blocks if block.kind != "paragraph"]
    start = blocks.index(ends[0]) if ends else len(blocks)
    front = [block.lines for block in blocks[:start]]
    return blocks[start - len(read_front(draft, front, text, headings_follow=bool(headings))) :]


def _ranks(headings: list[Block]) -> dict[int, int]:
    """Each heading level's depth in the paper, counted from the first section's."""
    top = next((block.level for block in headings if block.level), 0)
    deeper = sorted({block.level for block in headings if block.level > top})
    return {level: 2 + deeper.index(level) if level in deeper else 1 for level in range(7)}
