"""What a font's name reveals, and the repair of characters that a PDF spells badly."""

import re
import unicodedata
from functools import lru_cache

from scislides.read.pdf.layout import Font

UNMAPPED = "\ufffd"
_ITALIC_FLAG, _MONO_FLAG, _BOLD_FLAG = 2, 8, 16
_BOLD = re.compile(r"(?i:bold|black|heavy|demi|semib|-medi)|BX|CMB\d|SFSX|[.-]BI?$|-Bd|-Sb|[a-z]T?B[IO]?$")
_ITALIC = re.compile(r"(?i:ital|obli|slant)|(CM|SF|EC)(BX)?(TI|SL|BI)|[.-]B?I$|It$|[a-z]T[BZ]?I$")
_MONO = re.compile(
    r"(?i)mono(?!type)|courier|consol|menlo|typewriter|nimbusmon|(cm|sf|ec|tx|t1x)tt|(?<!uni)code|zi4"
)
_MATHS = re.compile(
    r"(?i)math|symbol|^(cm|lm)(mi|b?sy|ex)|^ms[ab]m|^eu[fsre]|^rsfs|^r?mt-?(2|mi|sy|ex)|^r?n?[tp]xb?(mi|sy|ex)"
    r"|^new[tp]xb?mi|stmary|wasy|dsrom|^bbm|^esint|^AdvP4C4E(74|51|46)|^AdvMacMth"
)
_EXTENSION = re.compile(r"(?i)^(cm|lm|[tp]x|mt)ex|extension|AdvP4C4E46")
_TYPE3 = re.compile(r"Type3|T\d+$|T3|[FRA]\d+$")

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_SPACES = dict.fromkeys("\t\n\r\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u202f", " ")
_INVISIBLE = dict.fromkeys(
    "\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u2062\u2063\ufeff\ufe00\ufe01\ufe0f", ""
)
_LOOKALIKES = {"‐": "-", "‑": "-", "\u2126": "Ω", "∆": "Δ"}
# Word leaves the Symbol and Wingdings fonts in the private use area.
_SYMBOL_FONT = {chr(0xF000 + code): chr(code) for code in range(0x20, 0x40)} | {
    chr(0xF000 + ord(code)): symbol
    for code, symbol in zip(
        "abgdezhqiklmnxprstufcywDFGLPQSW\xa3\xb3\xb1\xb4\xb0\xbb\xb9\xae\xce\xa5\xb7\xa7\xd8\xfc",
        "αβγδεζηθικλμνξπρστυφχψωΔΦΓΛΠΘΣΩ≤≥±×°≈≠→∈∞••••",
        strict=True,
    )
}
_PLAIN = str.maketrans(_LIGATURES | _SPACES | _INVISIBLE | _LOOKALIKES | _SYMBOL_FONT)
# The codes that some TeX drivers give to the glyphs "epsilon1", "rho1" and "pi1" of a maths font.
_GREEK_VARIANTS = str.maketrans("ǫ\u033a\u031f", "ϵϱϖ")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\uf8ff\ufffe\uffff]")
MATHS_LETTER = re.compile("[\U0001d400-\U0001d7ffℎ]")  # Unicode's own letters for formulas, such as "𝑍"

# TeX's bitmap fonts name no glyphs, but their codes are those of its two text encodings.
_TEX_TEXT = {code: chr(code) for code in range(0x20, 0x7B)} | {
    **dict(enumerate(["ff", "fi", "fl", "ffi", "ffl", "ı", "ȷ", "`", "´", "ˇ", "–", "¯", "˚", "¸", "ß"], 11)),
    **dict(enumerate(["ff", "fi", "fl", "ffi", "ffl"], 27)),
    **dict(enumerate(["–", "—", "˝", "˜", "¨"], 123)),
    92: "“",
    34: "”",
}
_TEX_EXTENSION = {
    code: symbol
    for symbol, codes in {
        "(": (0, 16, 18, 32),
        ")": (1, 17, 19, 33),
        "[": (2, 20, 34, 104),
        "]": (3, 21, 35, 105),
        "{": (8, 26, 40, 110),
        "}": (9, 27, 41, 111),
        "|": (12, 13),
        "∑": (80, 88),
        "∏": (81, 89),
        "∫": (82, 90),
        "⋃": (83, 91),
        "⋂": (84, 92),
        "ˆ": (98, 99, 100),
        "˜": (101, 102, 103),
        "√": (112, 113, 114, 115),
    }.items()
    for code in codes
}
# How many ems the glyphs of TeX's extension font hang below their origin.
_DEPTHS = {
    **dict.fromkeys(range(88, 98), 1.4),
    **dict.fromkeys((16, 17, *range(48, 56), *range(104, 112), 113), 1.8),
    **dict.fromkeys((*range(18, 32), 90, 114), 2.4),
    **dict.fromkeys((*range(32, 46), 115), 3.0),
    **dict.fromkeys(range(98, 104), 0.1),
}

ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT_AFTER = re.compile(r"([cCsStT])(¸) ?|([aeAE])(˛) ?")
_ACCENT_BEFORE = re.compile(r"((?<=\w)`|(?<= )`(?=a )|[´ˆ˜¯˘˙¨˚˝ˇ¸˛]) ?([^\W\d_ˆˇ])")
_NEGATION = re.compile(" ?\u0338 ?([=∈≡⊂⊆∼≤≥<>])")
_TEX_LIGATURES = {code: text for code, text in _TEX_TEXT.items() if text.startswith("f") and code < 32}
_TEX_FAMILY = re.compile(r"(?i)(cm|sf|ec|lm)")
OCR_FONT = "GlyphLessFont"  # Tesseract's
_SPLIT_CAPITALS = re.compile(r"\b([B-DF-HJ-NP-TV-XZ]{1,4}) (?=[´¨ˆ˜˚][A-Z]{2})")  # "M ¨ULLER"
_ANY_ACCENT = re.compile(f"[{''.join(ACCENTS)}\u0300-\u036f]")
_BARRED_QUOTATION = re.compile(r"(?<!\w)―(?=\S)([^―‖]{1,600})‖")
_SLASHED_QUOTATION = re.compile(r'(?<![^\s(])\\(?=\w\w)([^\\"“”]{1,600})(?<![\s\d])"(?!\w)')
_OPENING_STRAIGHT_QUOTE = re.compile(r'(?<![^\s(=])"')
_TURNED_APOSTROPHE = re.compile(r"(?<=\w)‘(?=(?:s|t|re|ve|ll)\b)|(?<=s)‘(?= )")
_RELATION = re.compile(r"([∈→←⇒≤≥≈≡⊂⊆∪∩⊗])(?=\S)")


@lru_cache(maxsize=4096)
def font_of(name: str, flags: int) -> Font:
    name = re.sub(r"^[A-Z]{6}\+|\+\w\w$|-Identity-H$", "", name)  # subsets of one font
    maths = bool(_MATHS.search(name))
    return Font(
        name,
        bold=bool(flags & _BOLD_FLAG or _BOLD.search(name)),
        italic=bool(flags & _ITALIC_FLAG or _ITALIC.search(name)),
        maths=maths,
        mono=bool(flags & _MONO_FLAG or _MONO.search(name)) and not maths and name != OCR_FONT,
    )


@lru_cache(maxsize=4096)
def is_bitmap(font: Font) -> bool:
    return bool(_TYPE3.match(font.name))


@lru_cache(maxsize=4096)
def is_extension(font: Font) -> bool:
    return bool(_EXTENSION.search(font.name))


def is_superior(font: Font) -> bool:
    """Whether its glyphs are drawn small and raised, though set in full size on the baseline."""
    return "sups" in font.name or "Sups" in font.name


def hanging_depth(codes: str) -> float:
    return max(_DEPTHS.get(ord(code), 1.2) for code in codes)


def decode_unmapped(codes: str, font: Font) -> str:
    """The best reading of character codes for which the font gives no Unicode."""
    if is_extension(font):
        table = _TEX_EXTENSION
    elif is_bitmap(font):
        table = _TEX_TEXT
    else:
        table = _TEX_LIGATURES if _TEX_FAMILY.match(font.name) and not font.maths else {}
    return "".join(table.get(ord(code), " " if code == " " else UNMAPPED) for code in codes)


def plain(text: str, font: Font) -> str:
    """Spell out ligatures, make all spaces alike and mark what cannot be printed."""
    if text.isascii() and text.isprintable():
        return text
    if font.maths:  # MuPDF puts no space after a symbol
        text = _RELATION.sub(r"\1 ", text.translate(_GREEK_VARIANTS))
    if is_bitmap(font):  # MuPDF takes a glyph named "2" for the character with code 2
        text = re.sub("[\x00-\x09]", lambda code: str(ord(code[0])), text)
    if not font.maths and (is_bitmap(font) or _TEX_FAMILY.match(font.name)):
        text = text.translate(_TEX_LIGATURES)
    text = MATHS_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text.translate(_PLAIN))
    return _UNPRINTABLE.sub(UNMAPPED, text)


def compose_accents(text: str) -> str:
    """Join accents that TeX sets as glyphs of their own to their letters."""
    if not _ANY_ACCENT.search(text):
        return text
    text = _SPLIT_CAPITALS.sub(r"\1", text)
    text = _ACCENT_AFTER.sub(lambda m: (m[1] or m[3]) + ACCENTS[m[2] or m[4]], text)
    text = _ACCENT_BEFORE.sub(lambda m: m[2].replace("ı", "i").replace("ȷ", "j") + ACCENTS[m[1]], text)
    return unicodedata.normalize("NFC", _NEGATION.sub(" \\1\u0338", text))


def mend_quotes(text: str) -> str:
    r"""Word may give “x” as ―x‖ and turn the apostrophe, and old TeX gives \x". No offset changes."""
    if "\\" in text and not _OPENING_STRAIGHT_QUOTE.search(text):  # or the backslash is one, in a string
        text = _SLASHED_QUOTATION.sub(r"“\1”", text)
    if "―" in text:
        text = _BARRED_QUOTATION.sub(r"“\1”", text)
    return _TURNED_APOSTROPHE.sub("’", text) if "‘" in text else text
