"""Write simple inline TeX as the text that a PDF of it would give: `\\alpha \\le 10^{-3}` is α ≤ 10^-3."""

import re
import unicodedata

_SYMBOLS = {
    **{"times": "×", "cdot": "·", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠"},
    **{"neq": "≠", "approx": "≈", "sim": "∼", "in": "∈", "infty": "∞", "to": "→", "rightarrow": "→"},
    **{"ldots": "…", "dots": "…", "sqrt": "√", "ell": "ℓ", "circ": "°", "ll": "≪", "gg": "≫"},
    **{"lambda": "λ", "Lambda": "Λ", "varepsilon": "ε", "varphi": "φ", "left": "", "right": ""},
    **{name: name for name in ("log", "ln", "exp", "min", "max", "sin", "cos")},
}
_FONT = re.compile(r"\\(?:math(?:rm|bf|it|sf|tt|cal|bb)|text(?:rm|bf|it)?|operatorname)\s*\{([^{}]*)\}")
_GROUP = re.compile(r"([_^√])\{([^{}]*)\}")


def tex_to_text(tex: str) -> str:
    """Unknown commands stay as they are, so the sentence is later flagged as maths."""
    text = re.sub(r"\\([A-Za-z]+)", _symbol, _FONT.sub(r"\1", tex))
    text = re.sub(r"\\[,;:! ]|~", " ", text).replace("\\%", "%").replace("{,}", ",")
    return _GROUP.sub(_script, text).replace("^°", "°")


def _symbol(command: re.Match[str]) -> str:
    name = command[1]
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    try:
        return unicodedata.lookup(f"GREEK {'CAPITAL' if name[0].isupper() else 'SMALL'} LETTER {name}")
    except KeyError:
        return command[0]


def _script(group: re.Match[str]) -> str:
    mark, content = group.groups()
    return f"{mark}{content}" if re.fullmatch(r"[-−]?\w+", content) else f"{mark}({content})"
