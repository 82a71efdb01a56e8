"""Text for LaTeX. Characters outside ASCII stay as they are, and the preamble teaches them to TeX."""

import re
import unicodedata
from collections.abc import Iterable

from scislides.errors import notice
from scislides.render.design import SLIDE
from scislides.render.latex_symbols import NATIVE, command_for
from scislides.render.measure import ems
from scislides.render.talk import Talk
from scislides.render.text import Run, code_point, split_runs

TEX_POINTS = 455.24 / SLIDE.width  # Beamer's wide page is 160 mm across

_SPECIAL = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    "[": "{[}",  # or it would open an optional argument
    "]": "{]}",
}
_LIGATURE = re.compile(r"(?<=[-–])(?=-)|(?<=,)(?=,)|(?<=['’])(?=['’])|(?<=[!?‘])(?=‘)")
_CLUSTER = re.compile(".[\u0300-\u036f\u20d7]*")
LONGEST_WORD = 11  # ems; a longer one may not fit a narrow column, so it is allowed to break
BREAK_EVERY = 3  # ems
_BREAK = r"\penalty500{}"

# Pandoc loads unicode-math for these engines. It claims ² and ½ when the document begins, so they are defined
# again then; and it changes what the commands for pdflatex mean, so its own font is tried before them.
_OTHER_ENGINES = r"""\ifPDFTeX\else % XeLaTeX and LuaLaTeX: a character comes from the font if it can
  \tracinglostchars=3 % one that is missing is an error, not a gap
  \def\DeclareUnicodeCharacter#1{\catcode"#1=\active
    \begingroup\lccode`\~="#1\lowercase{\endgroup\defineactive~}{"#1 }}
  \def\defineactive#1#2#3{\nowandlater{\protected\def#1{\ifmmode\frommaths{#2}{#3}\else
    \iffontchar\font#2\char#2\else{\fontencoding{T1}\fontfamily{lmss}\selectfont\frommaths{#2}{#3}}\fi\fi}}}
  \def\nowandlater#1{#1\AtBeginDocument{#1}}
  \def\frommaths#1#2{\ifdefined\setmathfont
    \ensuremath{\iffontchar\textfont2 #1\Umathchar0 2 #1\else\mbox{#2}\fi}\else#2\fi}
\fi"""
_REPLACEMENT_CHARACTER = "\ufffd"
_LUATEX_REPLACEMENT = r"""\ifLuaTeX %% it takes U+FFFD for a sign of broken UTF-8
  \protected\def\unreadable{%s}
  \directlua{luatexbase.add_to_callback("process_input_buffer",
    function(line) return (line:gsub(utf8.char(0xFFFD), "{\string\\unreadable}")) end, "U+FFFD")}
\fi"""


def escape(text: str, *, breakable: bool = True) -> str:
    return "".join(
        rf"\text{run.script}script{{{_escape_word(run.text, False)}}}"
        if run.script
        else " ".join(_escape_word(word, breakable) for word in run.text.split(" "))
        for run in split_runs(text)
    )


def _escape_word(word: str, breakable: bool) -> str:
    may_break = breakable and _width(word) > LONGEST_WORD
    pieces, unbroken = [], 0.0
    for cluster in _CLUSTER.findall(word):
        if may_break and unbroken >= BREAK_EVERY:
            pieces.append(_BREAK)
            unbroken = 0
        unbroken += _width(cluster) if may_break else 0
        accented = command_for(cluster) if len(cluster) > 1 else None
        pieces.append(accented or _SPECIAL.get(cluster[0], cluster[0]) + cluster[1:])
    return _LIGATURE.sub("{}", "".join(pieces))


def _width(text: str) -> float:
    return ems([Run(text)], bold=True)


def _is_beyond_pdflatex(character: str) -> bool:
    return character not in NATIVE and command_for(character) is None


def as_pdflatex_shows(text: str) -> str:
    return text if text.isascii() else "".join(code_point(c) if _is_beyond_pdflatex(c) else c for c in text)


def _foreign_characters(texts: Iterable[str]) -> set[str]:
    return {character for text in texts for run in split_runs(text) for character in run.text} - NATIVE


def is_plain(texts: list[str]) -> bool:
    """Whether TeX will set these just as they were measured: with no symbol fonts and no broken words."""
    return not _foreign_characters(texts) and not any(_BREAK in escape(text) for text in texts)


def declarations(talk: Talk) -> list[str]:
    """Preamble lines for each character of the talk that LaTeX does not know. They need iftex."""
    _name_missing_scripts(talk.shown_texts())
    characters = sorted(_foreign_characters([*talk.shown_texts(), *talk.notes()]))
    known = [_declare(c, command) for c in characters if (command := command_for(c)) is not None]
    unknown = [_declare(c, rf"{{{code_point(c)}}}\allowbreak") for c in characters if _is_beyond_pdflatex(c)]
    if unknown:
        known += [r"\ifPDFTeX % these need XeLaTeX or LuaLaTeX, and a font that has them", *unknown, r"\fi"]
    if _REPLACEMENT_CHARACTER in characters:
        known.insert(0, _LUATEX_REPLACEMENT % command_for(_REPLACEMENT_CHARACTER))
    return [_OTHER_ENGINES, *known] if known else []


def _declare(character: str, command: str) -> str:
    comment = f" % {character}" if character.isprintable() else ""
    return rf"\DeclareUnicodeCharacter{{{ord(character):04X}}}{{{command}}}{comment}"


def _name_missing_scripts(texts: Iterable[str]) -> None:
    missing = {c for text in texts for c in set(text) if _is_beyond_pdflatex(c)}
    if not missing:
        return
    remedy = "-t pdf or -t pptx"
    # The other engines would set a right-to-left script backwards, and without a warning.
    if not any(unicodedata.bidirectional(c) in ("R", "AL") for c in missing):
        remedy = rf"xelatex or lualatex with a font that has them (\setsansfont), or {remedy}"
    scripts = ", ".join(sorted(set(map(_script, missing))))
    notice(
        f"pdflatex cannot set the {scripts} characters on these slides and shows their codes instead: "
        f"use {remedy}"
    )


def _script(character: str) -> str:
    if not character.isalpha():
        return "unusual symbol"
    word = unicodedata.name(character, "unnamed").split()[0]
    return {"CJK": "Chinese or Japanese (CJK)", "LATIN": "extended Latin"}.get(word, word.title())
