"""Markdown that pandoc turns into Beamer, PowerPoint or reveal.js slides as it stands."""

import json
import re
from collections.abc import Callable
from urllib.parse import quote

from scislides.render.design import LEADING, Box
from scislides.render.latex import TEX_POINTS, as_pdflatex_shows, declarations
from scislides.render.layout import Exhibit, Frame, Layout, byline, lay_out
from scislides.render.measure import fit
from scislides.render.talk import Item, Page, Talk
from scislides.render.text import split_runs

# What pandoc's default Beamer template offers, with its 11-point text and its wider captions.
_FRAME = Frame(
    Box(0, 0, 840, 390), size=24, sub_size_ratio=0.92, indents=(46, 92), glossary_size=24, narrows=False
)
_TITLE, _TITLE_SIZE = Box(0, 0, 780, 190), 30
_AUTHORS, _AUTHORS_SIZE = Box(0, 0, 760, 120), 24
_REVEAL_TITLE, _REVEAL_TITLE_SIZE = Box(0, 0, 920, 330), 52
_PLAIN_CAPTIONS = r"\setbeamertemplate{caption}{\footnotesize\insertcaption}"

_MARKUP = re.compile(
    r"""[\\`*_{}\[\]<>#$^~|@"] | &(?=\#?\w+;) | (?<!\w)' | '(?!\w)
    | (?<=-)- | -(?=-) | (?<=\.)\. | \.(?=\.)  # dashes and dots that would be joined
    | :(?=[\w+-]+:|//)  # emoji and links
    | ^[-+:=%(]""",
    re.VERBOSE,
)
_SCRIPTS = {"super": "^{}^", "sub": "~{}~"}
_LIST_NUMBER = re.compile(r"^(\d+|[A-Za-z]|[ivxlcdm]+|[IVXLCDM]+)(?=[.)](?:\s|$))")


def escape(text: str) -> str:
    """Text that both pandoc and CommonMark read as nothing but text."""
    return _LIST_NUMBER.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", text))


def bullet_lines(items: list[Item], inline: Callable[[str], str]) -> str:
    lines = (
        "  " * (item.level - 1)
        + (f"- **{inline(item.text)}**" if item.is_topic else f"- {inline(item.text)}")
        for item in items
    )
    return "\n".join(lines)


def write_markdown(talk: Talk) -> str:
    slides = (_slide(talk, page, lay_out(page, _FRAME)) for page in talk.pages)
    return "\n\n".join([_metadata(talk), *slides]) + "\n"


def _inline(text: str) -> str:
    markdown = "".join(
        _SCRIPTS[run.script].format(escape(run.text).replace(" ", "\\ ")) if run.script else escape(run.text)
        for run in split_runs(text)
    )
    # In pandoc's LaTeX a bullet cannot start with a caret, which trips microtype. An empty span can.
    return f"[]{{}}{markdown}" if markdown.startswith("\\^") else markdown


def _metadata(talk: Talk) -> str:
    lines = ["---", f"title: {_yaml(talk.title)}"]
    authors, _ = byline(talk.authors, _AUTHORS, _AUTHORS_SIZE)
    if authors:
        lines.append(f"author: {_yaml(authors)}")
    lines += ["aspectratio: 169", *_reveal_settings(talk)]
    if latex := declarations(talk) + _beamer_settings(talk, authors):
        block = ["```{=latex}", *"\n".join(latex).split("\n"), "```"]
        lines += ["header-includes: |", *(f"  {line}" for line in block)]
    return "\n".join([*lines, "---"])


def _reveal_settings(talk: Talk) -> list[str]:
    size = fit(talk.title.upper(), _REVEAL_TITLE, _REVEAL_TITLE_SIZE, bold=True)
    percent = round(100 * size / _REVEAL_TITLE_SIZE)
    smaller = ["title-slide-attributes:", f'  style: "font-size: {percent}%"'] if percent < 100 else []
    return ["width: 1920", "height: 1080", *smaller]  # at its default size, reveal.js holds half as much


def _beamer_settings(talk: Talk, authors: str) -> list[str]:
    settings = [_PLAIN_CAPTIONS] if any(page.caption for page in talk.pages) else []
    cover = (("title", talk.title, _TITLE, _TITLE_SIZE), ("author", authors, _AUTHORS, _AUTHORS_SIZE))
    for element, text, box, full in cover:
        if (size := fit(as_pdflatex_shows(text), box, full)) < full:
            points = size * TEX_POINTS
            settings.append(
                rf"\setbeamerfont{{{element}}}{{size*={{{points:.1f}}}{{{LEADING * points:.1f}}}}}"
            )
    return [rf"\ifdefined\setbeamerfont{setting}\fi" for setting in settings]


def _yaml(text: str) -> str:
    return json.dumps(_inline(text), ensure_ascii=False)


def _slide(talk: Talk, page: Page, layout: Layout) -> str:
    blocks = [f"## {_inline(page.title)}{_shrinking(page, layout)}", bullet_lines(page.items, _inline)]
    if exhibit := layout.exhibit:
        blocks.append(_image(talk, page, exhibit))
        if layout.is_beside:
            text = _column(layout.text.box, blocks[1])
            blocks[1:] = [_div(":::: columns", [text, _column(exhibit.area, blocks[2])])]
    if page.glossary:
        blocks.append(f"*{_inline(page.glossary)}*")
    if page.notes:
        blocks.append(_div("::: notes", [_inline(note) for note in page.notes]))
    return "\n\n".join(block for block in blocks if block)


def _shrinking(page: Page, layout: Layout) -> str:
    """Markdown has no font sizes, but Beamer takes a percentage from a heading's attributes."""
    percent = round(100 * layout.text.size / _FRAME.size)
    has_codes = any(as_pdflatex_shows(text) != text for text in page.shown_texts())
    return f" {{shrink={100 - percent}}}" if percent < 100 or has_codes else ""


def _image(talk: Talk, page: Page, exhibit: Exhibit) -> str:
    width = max(1, int(100 * exhibit.box.width / exhibit.area.width))
    return f"![{_inline(page.caption)}]({quote(talk.link(exhibit.picture))}){{width={width}%}}"


def _column(box: Box, content: str) -> str:
    return _div(f"::: {{.column width={int(100 * box.width / _FRAME.body.width)}%}}", [content])


def _div(opening: str, blocks: list[str]) -> str:
    return "\n".join([opening, "\n\n".join(blocks), opening.split()[0]])
