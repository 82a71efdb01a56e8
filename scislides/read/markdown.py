"""Read a paper in Markdown, with or without a YAML or Pandoc title block."""

from typing import Any

from scislides.paper import Paper
from scislides.read.draft import Draft, split_number
from scislides.read.front import author_names, read_front
from scislides.read.markup import Block, markdown_blocks, plain_text, split_metadata
from scislides.read.plain import is_usual_heading


def read_markdown(text: str) -> Paper:
    metadata, body = split_metadata(text)
    draft = Draft()
    _read_metadata(draft, metadata)
    blocks = _take_title(draft, [_promote(block) for block in markdown_blocks(body)])
    levels = sorted({block.level for block in blocks if block.kind == "heading" and block.level})
    if not metadata.get("abstract"):
        blocks = _take_front(draft, blocks)
    for block in blocks:
        if block.kind == "heading":
            # Converters from PDF give all headings one level, so a number such as 3.1 counts for more.
            numbered = "." in (split_number(block.text)[0] or "")
            level = None if numbered or not block.level else levels.index(block.level) + 1
            draft.add_heading(block.text, level=level)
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
    """The first heading is the title, unless it is plainly a section's."""
    headings = [block for block in blocks if block.kind == "heading"]
    if not headings:
        return blocks
    first = headings[0]
    if draft.title:
        is_title = first.text == draft.title
    else:
        outranks_all = len(headings) > 1 and all(not 0 < other.level <= first.level for other in headings[1:])
        is_section = is_usual_heading(first.text) or split_number(first.text)[0] in ("1", "I")
        is_title = not is_section and (outranks_all or first is blocks[0])
    if not is_title:
        return blocks
    draft.title = first.text
    return [block for block in blocks if block is not first]


def _take_front(draft: Draft, blocks: list[Block]) -> list[Block]:
    start = next((index for index, block in enumerate(blocks) if block.kind != "paragraph"), len(blocks))
    headings_follow = any(block.kind == "heading" for block in blocks)
    body = read_front(draft, [block.lines for block in blocks[:start]], headings_follow=headings_follow)
    return blocks[start - len(body) :]
