"""Markdown as a flat list of headings, paragraphs and captions, for papers and for slides."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from scislides.read.encoding import one_line
from scislides.read.tex_maths import tex_to_text

_SIGNS = re.compile(
    r"^ {0,3}(?:#{1,6}[ \t]+\S|```|===+[ \t]*$)|\A\s*---[ \t]*\n\w+:|\A%[ \t]\S"
    r"|\*\*\w[^*\n]*\*\*|\]\([^()\s]+\)",
    re.M,
)
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(\w.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_TITLE_BLOCK = re.compile(r"\A\s*%[ \t](.*)\n(?:%(.*)\n)?(?:%.*\n)?")  # Pandoc's title, authors and date
# Pandoc's divisions for speaker notes and references, any other division's fences, and its ruled tables.
_PANDOC_BLOCKS = re.compile(
    r"^:{3,} *+\{? *+[.#]?(?:notes|refs|thebibliography)\b.*\n(?:(?!:::).*\n)*+|^:{3,}.*"
    r"|^(?:.+\n){0,2} *+(?:-{2,}(?: +-{2,})++|\+[-=:+]{3,}) *(?:\n.+)++",
    re.M,
)
# Its attributes and citations by key, and the marks of footnotes that are not in the file.
_PANDOC_INLINE = re.compile(r" ?\{(?:[#.][a-zA-Z]|-(?=\})|[\w-]{2,}+=)[^{}]*\}| ?\[-?@[^\[\]]*\]|\[\^\w+\]")
_FIRST_LINE_INDENT = re.compile(r"(?<=\n\n)[ \t]++(?=\w.*\n\w)")  # typed prose, though Markdown says code
_HTML_CAPTION = re.compile(r"<figcaption[^<>]*>(.{1,2000}?)</figcaption>", re.S)
_DISPLAY_MATHS = re.compile(r"(?<!\\)\$\$(?:[^$\n]|\n(?!\n))++\$\$ *")
_RAISED = re.compile(r"\^([^\s^]+)\^")
_TAGS = {"<sup>": "^", "<br>": "\n", "<br/>": "\n", "<br />": "\n"}


@dataclass(frozen=True)
class Block:
    kind: str  # heading, paragraph, item, image, row, code or rule
    lines: list[str]
    level: int = 0  # of a heading

    @property
    def text(self) -> str:
        return " ".join(self.lines)


def is_markdown(text: str) -> bool:
    return _SIGNS.search(text) is not None


def split_metadata(text: str) -> tuple[dict[str, Any], str]:
    """A YAML or Pandoc title block, in which every scalar is a string, and the text after it."""
    if block := _TITLE_BLOCK.match(text):
        return {"title": block[1], "author": (block[2] or "").split(";")}, text[block.end() :]
    if not (block := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        fields = yaml.load(block[1], Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):  # most often a title with a colon and no quotes
        fields = dict(re.findall(r"^(\w+): +(.+)$", block[1], re.M))
    return (fields, text[block.end() :]) if isinstance(fields, dict) else ({}, text)


def markdown_blocks(text: str) -> list[Block]:
    """Footnotes, display maths, HTML blocks and speaker notes are left out."""
    blocks: list[Block] = []
    open_tokens: list[Token] = []
    cells: list[str] = []
    text = _DISPLAY_MATHS.sub("\n\n", _PANDOC_BLOCKS.sub("", _FIRST_LINE_INDENT.sub("", text)))
    for token in _parser().parse(text):
        if token.nesting > 0:
            open_tokens.append(token)
        elif token.nesting < 0:
            open_tokens.pop()
        if any(parent.type == "footnote_block_open" for parent in open_tokens):
            continue
        if token.type == "inline" and open_tokens[-1].tag in ("td", "th"):
            cells += _lines(token)
        elif token.type == "inline":
            blocks += _inline_blocks(token, open_tokens)
        elif token.type == "tr_close":
            blocks.append(Block("row", [" ".join(cells)]))
            cells = []
        elif token.type in ("fence", "code_block"):
            blocks.append(
                Block("code", [one_line(line) for line in token.content.split("\n") if line.strip()])
            )
        elif token.type == "html_block":
            blocks += [Block("image", [plain_text(found)]) for found in _HTML_CAPTION.findall(token.content)]
        elif token.type == "hr":
            blocks.append(Block("rule", []))
    return blocks


def plain_text(markdown: str) -> str:
    """One line of Markdown, such as a title, without its markup."""
    return " ".join(line for token in _parser().parseInline(markdown) for line in _lines(token))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    # With these two off, "$5 and $10" is money.
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False)
    return parser.use(amsmath_plugin).use(footnote_plugin)


def _inline_blocks(token: Token, parents: list[Token]) -> list[Block]:
    images = [child for child in token.children or [] if child.type == "image"]
    blocks = [Block("image", lines) for image in images if (lines := _lines(image))]
    if not (lines := _lines(token)):
        return blocks
    if parents[-1].type == "heading_open":
        return [Block("heading", lines, level=int(parents[-1].tag[1]))]
    in_list = any(parent.type == "list_item_open" for parent in parents)
    return [*blocks, Block("item" if in_list else "paragraph", lines)]


def _lines(token: Token) -> list[str]:
    text = _PANDOC_INLINE.sub("", "".join(map(_piece, token.children or [])))
    return [line for line in map(one_line, text.split("\n")) if line]


def _piece(token: Token) -> str:
    match token.type:
        case "text":
            return _RAISED.sub(r"^\1", token.content)
        case "code_inline":
            return token.content
        case "math_inline":
            return tex_to_text(token.content)
        case "softbreak" | "hardbreak":
            return "\n"
        case "html_inline":
            return _TAGS.get(token.content.lower(), "")
    return ""
