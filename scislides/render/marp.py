"""Markdown for Marp, with the shared design as its style sheet."""

import json
from string import Template
from urllib.parse import quote

from scislides.render import design
from scislides.render.design import Box
from scislides.render.layout import SUB_GAP_RATIO, Frame, Layout, byline, lay_out, title_size
from scislides.render.markdown import bullet_lines, escape
from scislides.render.measure import fit
from scislides.render.talk import Page, Talk
from scislides.render.text import as_html, split_runs

_FONTS = 'Arial, Helvetica, "Nimbus Sans", FreeSans, sans-serif'  # the named ones have the same widths
_DIGIT_WIDTH = 0.54  # ems; a little under Arial's, as Noto Sans has wider letters for the same digits

# Marp's slide is 1280 by 720 CSS pixels, which is 960 by 540 points.
_STYLE = Template("""\
section { display: block; padding: 0; font: ${size}pt/$leading $fonts; color: #$ink }
section { overflow-wrap: anywhere }
section { font-size-adjust: ch-width $digit_width } /* a wider font is scaled down to fit */
section::after { right: ${margin}pt; bottom: 14pt; padding: 0; font-size: ${footer_size}pt; color: #$muted }
section.cover { background: linear-gradient(#$accent ${band}pt, white 0) }
section > :is(h1, h2, p, ul) { position: absolute; margin: 0; padding: 0; border: 0; line-height: $leading }
section > :is(h1, h2) { font-weight: bold }
section > h1 { $cover_title; align-content: end; color: white }
section.cover > p { $cover_authors }
section > h2 { $title; align-content: center; color: #$accent; font-size: ${title_size}pt }
section > ul { $body; box-sizing: border-box }
section ul { margin: 0; padding-left: ${indent}pt }
section li { margin: 0 }
section li::marker { color: #$accent }
section li + li { margin-top: var(--gap) }
section ul ul > li { margin-top: calc(var(--gap) * $sub_gap); font-size: var(--sub-size) }
section strong { color: inherit }
section :is(sup, sub) { line-height: 0 }
section img { display: block; width: 100% }""")


def write_marp(talk: Talk) -> str:
    style = "\n".join(f"  {line}" for line in _style().split("\n"))
    title = json.dumps(talk.title, ensure_ascii=False)
    front_matter = f"---\nmarp: true\npaginate: true\ntitle: {title}\nstyle: |\n{style}\n---"
    slides = [_cover(talk), *(_slide(talk, page, lay_out(page, Frame())) for page in talk.pages)]
    return f"{front_matter}\n\n" + "\n\n---\n\n".join(slides) + "\n"


def _style() -> str:
    return _STYLE.substitute(
        fonts=_FONTS,
        digit_width=_DIGIT_WIDTH,
        size=design.BODY_SIZE,
        title_size=design.TITLE_SIZE,
        footer_size=design.FOOTER_SIZE,
        leading=design.LEADING,
        ink=design.INK,
        muted=design.MUTED,
        accent=design.ACCENT,
        margin=design.BODY.left,
        indent=design.INDENT,
        sub_gap=SUB_GAP_RATIO,
        band=design.COVER_BAND.height,
        cover_title=_place(design.COVER_TITLE),
        cover_authors=_place(design.COVER_AUTHORS),
        title=_place(design.TITLE),
        body=_place(design.BODY),
    )


def _inline(text: str) -> str:
    return as_html(split_runs(text), escape)


def _cover(talk: Talk) -> str:
    size = fit(talk.title, design.COVER_TITLE, design.COVER_TITLE_SIZE, bold=True)
    authors, authors_size = byline(talk.authors, design.COVER_AUTHORS, design.COVER_AUTHORS_SIZE)
    blocks = [
        "<!-- _class: cover -->\n<!-- _paginate: false -->",
        f"# {_inline(talk.title)}",
        _inline(authors),
        _scoped([f"h1 {{ font-size: {size}pt }}", f"p {{ font-size: {authors_size}pt }}"]),
    ]
    return "\n\n".join(block for block in blocks if block)


def _slide(talk: Talk, page: Page, layout: Layout) -> str:
    blocks = [f"## {_inline(page.title)}", bullet_lines(page.items, _inline)]
    if page.picture:
        blocks += [
            f"![{escape(page.picture.label)}]({quote(talk.link(page.picture))})",
            _inline(page.caption),
        ]
    blocks += [_inline(page.glossary), _scoped(_rules(page, layout))]
    if page.notes:
        # As list items, no note can pass for one of Marp's directives; and none may end the comment.
        notes = "\n".join(f"- {note}" for note in page.notes).replace("<", "&lt;").replace("-->", "--&gt;")
        blocks.append(f"<!--\n{notes.replace('--!>', '--!&gt;')}\n-->")
    return "\n\n".join(block for block in blocks if block)


def _rules(page: Page, layout: Layout) -> list[str]:
    text = layout.text
    sizes = f"font-size: {text.size}pt; --sub-size: {text.sub_size}pt; --gap: {text.gap:.0f}pt"
    rules = [f"section > ul {{ width: {text.box.width:.0f}pt; {sizes} }}"]
    if (size := title_size(page.title)) != design.TITLE_SIZE:
        rules.append(f"h2 {{ font-size: {size}pt }}")
    if exhibit := layout.exhibit:
        caption = f"font-size: {exhibit.caption_size}pt; text-align: center; color: #{design.MUTED}"
        rules += [f"p {{ {_place(exhibit.box)} }}", f"p + p {{ {_place(exhibit.caption_box)}; {caption} }}"]
    if box := layout.glossary_box:
        rules.append(f"p {{ {_place(box)}; font-size: {design.CAPTION_SIZE}pt; color: #{design.MUTED} }}")
    return rules


def _scoped(rules: list[str]) -> str:
    return "\n".join(["<style scoped>", *rules, "</style>"])


def _place(box: Box) -> str:
    return "; ".join(f"{side}: {length:.0f}pt" for side, length in box._asdict().items())
