"""Beamer source that compiles with a small TeX installation, and that a person can go on editing."""

import re
from dataclasses import replace
from string import Template
from typing import NamedTuple

from scislides.render import design
from scislides.render.design import Box
from scislides.render.latex import TEX_POINTS, as_pdflatex_shows, declarations, escape, is_plain
from scislides.render.layout import (
    CAPTION_GAP,
    SUB_GAP_RATIO,
    Exhibit,
    Frame,
    Layout,
    byline,
    lay_out,
    running_title,
    title_size,
)
from scislides.render.measure import fit
from scislides.render.talk import Item, Page, Talk


class _Look(NamedTuple):
    """The room that a theme leaves for each part."""

    frame: Frame
    title: Box
    title_size: float
    cover_title: Box
    cover_title_size: float
    authors: Box
    footer_width: float


_OWN_LOOK = _Look(
    Frame(design.BODY._replace(height=design.BODY.height - 20)),  # TeX adds space around lists and columns
    design.TITLE,
    design.TITLE_SIZE,
    design.COVER_TITLE,
    design.COVER_TITLE_SIZE,
    design.COVER_AUTHORS,
    design.FOOTER.width,
)
# Another theme may have bars along any side.
_THEMED_LOOK = _Look(
    frame=Frame(Box(0, 0, 820, 370), size=24),
    title=Box(0, 0, 640, 76),
    title_size=30,
    cover_title=Box(0, 0, 640, 190),
    cover_title_size=30,
    authors=Box(0, 0, 640, 110),
    footer_width=190,
)

_TALLEST_TITLE = 240  # where pdflatex spells out the codes of another script, and `shrink` makes room

_CLASS = r"\documentclass[aspectratio=169,t]{beamer}"
_USERS_CLASS = re.compile(r"^[^%\n]*\\documentclass\s*(?:\[[^]]*\])?\s*\{[^}]*\}", re.MULTILINE)
_USERS_THEME = re.compile(r"^[^%\n]*\\(?:usetheme|documentclass)", re.MULTILINE)
_USERS_BODY = re.compile(r"^[ \t]*\\begin\{document\}.*", re.MULTILINE | re.DOTALL)

_SUPPORT = Template(r"""\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}
\else\PassOptionsToPackage{no-math}{fontspec}\usepackage{fontspec}\fi
\usefonttheme{professionalfonts}
\frenchspacing
\setbeamertemplate{navigation symbols}{}
\date{}
% \setbeameroption{show notes on second screen}

% \bulletsize{first level}{second level}{space between bullets}, in points, for one frame
\makeatletter
\newcommand{\pointsize}[1]{\fontsize{#1}{$leading\dimexpr#1pt\relax}\selectfont}
\newcommand{\bulletsize}[3]{%
  \setbeamerfont{itemize/enumerate body}{size=\pointsize{#1}}%
  \setbeamerfont{itemize/enumerate subbody}{size=\pointsize{#2}}%
  \def\@listi{\leftmargin\leftmargini \topsep0pt \parsep0pt \itemsep#3pt}%
  \def\@listii{\leftmargin\leftmarginii \topsep$sub_gap\dimexpr#3pt\relax \parsep0pt \itemsep\topsep}%
  \let\beamer@cramped\relax}
\makeatother
\newcommand{\slidecaption}[2][$caption_size]{%
  \par\nointerlineskip\vspace{$caption_gap}{\pointsize{#1}\color{fg!70!bg}\strut#2\par}}
\newcommand{\slideglossary}[1]{%
  \par\vskip0pt plus 1filll{\pointsize{$caption_size}\color{fg!70!bg}#1\par}\vskip$caption_gap}""")

_DESIGN = Template(r"""% The design
\ifPDFTeX\usepackage{helvet}\fi
\definecolor{accent}{HTML}{$accent}
\definecolor{ink}{HTML}{$ink}
\setbeamercolor{structure}{fg=accent}
\setbeamercolor{normal text}{fg=ink}
\setbeamersize{text margin left=$margin, text margin right=$margin}
\setlength{\leftmargini}{$indent}
\setlength{\leftmarginii}{$indent}
\setbeamertemplate{itemize item}{\makebox[\dimexpr\leftmargini-\labelsep][l]{\textbullet}}
\setbeamertemplate{itemize subitem}{\makebox[\dimexpr\leftmarginii-\labelsep][l]{\textendash}}
\setbeamerfont{frametitle}{size=\pointsize{$title_size}, series=\bfseries}
\setbeamertemplate{frametitle}{%
  \nointerlineskip\vskip$title_top
  \hbox{\llap{\raisebox{-.5\height}{\rule{$mark_width}{$mark_height}}\hspace{$mark_gap}}%
    \rule[-.5\dimexpr$title_height]{0pt}{$title_height}%
    \raisebox{-.5\height}{\parbox[b]{\textwidth}{\raggedright\insertframetitle}}}}
\setbeamertemplate{footline}{%
  \pointsize{$footer_size}\color{ink!70}%
  \hspace{$margin}\insertshorttitle\hfill\insertframenumber\hspace*{$margin}\vskip$footer_bottom}
\setbeamertemplate{title page}{%
  \nointerlineskip\vskip-2mm % the space that Beamer leaves at the top
  \vbox to 0pt{\vskip-5mm\moveleft$margin\vbox{%
    \color{accent}\hrule width\paperwidth height\dimexpr$band_height+5mm}\vss}%
  \nointerlineskip\moveright$cover_indent\vbox{\hsize=$cover_width\raggedright
    \vbox to $cover_title_bottom{\vfil\usebeamerfont{title}\bfseries\color{white}\inserttitle\par}
    \vskip$cover_gap\usebeamerfont{author}\insertauthor\par\insertinstitute\par\insertdate\par}}""")


def write_beamer(talk: Talk, theme: str | None = None, preamble: str | None = None) -> str:
    own_preamble = _USERS_BODY.sub("", preamble or "").strip()
    is_themed = theme is not None or bool(_USERS_THEME.search(own_preamble))
    users_class = _USERS_CLASS.search(own_preamble)
    look, own_design = (_THEMED_LOOK, "") if is_themed else (_OWN_LOOK, _design())
    blocks = [
        own_preamble[: users_class.end()] if users_class else _CLASS,
        _support(),
        "\n".join(declarations(talk)),
        rf"\usetheme{{{theme}}}" if theme else own_design,
        own_preamble[users_class.end() if users_class else 0 :].strip(),
        _front_matter(talk, look),
        r"\begin{document}",
        _environment("frame", "[plain]", [r"\titlepage"]),
        *(_frame(talk, page, look, is_customised=is_themed or bool(own_preamble)) for page in talk.pages),
        r"\end{document}",
    ]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _support() -> str:
    return _SUPPORT.substitute(
        leading=design.LEADING,
        sub_gap=SUB_GAP_RATIO,
        caption_size=_points(design.CAPTION_SIZE),
        caption_gap=_length(CAPTION_GAP),
    )


def _design() -> str:
    lengths = {
        "margin": design.BODY.left,
        "indent": design.INDENT,
        "title_top": design.TITLE.top,
        "title_height": design.TITLE.height,
        "mark_width": design.TITLE_MARK.width,
        "mark_height": design.TITLE_MARK.height,
        "mark_gap": design.TITLE.left - design.TITLE_MARK.right,
        "footer_bottom": design.SLIDE.height - design.FOOTER.bottom + 6,
        "band_height": design.COVER_BAND.height,
        "cover_indent": design.COVER_TITLE.left - design.BODY.left,
        "cover_width": design.COVER_TITLE.width,
        "cover_title_bottom": design.COVER_TITLE.bottom,
        "cover_gap": design.COVER_AUTHORS.top - design.COVER_TITLE.bottom,
    }
    return _DESIGN.substitute(
        {name: _length(length) for name, length in lengths.items()},
        accent=design.ACCENT,
        ink=design.INK,
        title_size=_points(design.TITLE_SIZE),
        footer_size=_points(design.FOOTER_SIZE),
    )


def _front_matter(talk: Talk, look: _Look) -> str:
    authors, _ = byline(talk.authors, look.authors, design.COVER_AUTHORS_SIZE)
    first_author = f"{talk.authors[0]} et al." if len(talk.authors) > 1 else authors
    size = fit(as_pdflatex_shows(talk.title), look.cover_title, look.cover_title_size, bold=True)
    lines = [
        rf"\title[{_for_footer(talk.title, look)}]{{{escape(talk.title)}}}",
        rf"\author[{_for_footer(first_author, look)}]{{{escape(authors)}}}",
        _font("title", size),
        _font("author", fit(as_pdflatex_shows(authors), look.authors, design.COVER_AUTHORS_SIZE)),
    ]
    return "\n".join(lines)


def _for_footer(text: str, look: _Look) -> str:
    short = running_title(text, look.footer_width)
    return escape(short, breakable=False) if as_pdflatex_shows(short) == short else ""


def _frame(talk: Talk, page: Page, look: _Look, is_customised: bool) -> str:
    body = _body(talk, page, lay_out(page, look.frame), look.frame)
    # Beamer's `shrink` steps in where TeX may need more room than was measured.
    options = "[shrink]" if body and (is_customised or not is_plain(page.shown_texts())) else ""
    if page.notes:
        body += [r"\note{", *(rf"  {escape(note)}\par" for note in page.notes), "}"]
    source = _environment("frame", f"{options}{{{escape(page.title)}}}", body)
    size = title_size(page.title, look.title, look.title_size)
    size = fit(as_pdflatex_shows(page.title), look.title._replace(height=_TALLEST_TITLE), size, bold=True)
    return source if size == look.title_size else f"{{{_font('frametitle', size)}\n{source}}}"


def _body(talk: Talk, page: Page, layout: Layout, frame: Frame) -> list[str]:
    text, exhibit = layout.text, layout.exhibit
    sizes = "".join(f"{{{_points(length)}}}" for length in (text.size, text.sub_size, text.gap))
    bullets = [rf"\bulletsize{sizes}", *_itemize(page.items)] if page.items else []
    if exhibit is None:
        return bullets + [rf"\slideglossary{{{escape(page.glossary)}}}"] * bool(page.glossary)
    top = text.box.bottom if page.items and not layout.is_beside else frame.body.top
    figure = _figure(talk.link(exhibit.picture), page.caption, exhibit, exhibit.box.top - top)
    if not layout.is_beside:
        return bullets + figure
    columns = [
        _environment("column", rf"{{{_share(box.width, frame.body.width)}\textwidth}}", lines)
        for box, lines in ((text.box, bullets), (exhibit.area, figure))
    ]
    return [_environment("columns", "[T,onlytextwidth]", columns)]


def _itemize(items: list[Item]) -> list[str]:
    groups: list[list[Item]] = []
    for item in items:
        if item.level == 1:
            groups.append([])
        groups[-1].append(item)
    lines = []
    for head, *children in groups:
        lines.append(
            rf"\item \textbf{{{escape(head.text)}}}" if head.is_topic else rf"\item {escape(head.text)}"
        )
        if children:
            lines += _itemize([replace(child, level=1) for child in children])
    return [_environment("itemize", "", lines)]


def _figure(path: str, caption: str, exhibit: Exhibit, space_above: float) -> list[str]:
    width = _share(exhibit.box.width, exhibit.area.width)
    path = path if path.isascii() else rf"\detokenize{{{path}}}"
    lines = [
        rf"\vspace{{{_length(space_above)}}}\centering",
        rf"\includegraphics[width={width}\linewidth]{{{path}}}",
    ]
    size = "" if exhibit.caption_size == design.CAPTION_SIZE else f"[{_points(exhibit.caption_size)}]"
    return [*lines, rf"\slidecaption{size}{{{escape(caption)}}}"] if caption else lines


def _environment(name: str, arguments: str, lines: list[str]) -> str:
    body = [f"  {line}" for block in lines for line in block.split("\n")]
    return "\n".join([rf"\begin{{{name}}}{arguments}", *body, rf"\end{{{name}}}"])


def _font(element: str, size: float) -> str:
    return rf"\setbeamerfont{{{element}}}{{size=\pointsize{{{_points(size)}}}}}"


def _points(length: float) -> str:
    return f"{length * TEX_POINTS:.1f}"


def _length(length: float) -> str:
    return f"{_points(length)}pt"


def _share(part: float, whole: float) -> str:
    """Rounded down, so that the parts never add up to more than the whole."""
    return f"{max(1, int(1000 * part / whole)) / 1000:g}"
