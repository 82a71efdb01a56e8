"""Words as ROUGE counts them, without the two seconds that importing NLTK costs.

`stem` is Porter's algorithm (1980) with NLTK's amendments, which rouge-score uses. A test holds
the two to the same output.
"""

import re
from functools import lru_cache

_STOP_LIST = """
    a about above after again against all also am an and any are as at be because been before being
    below between both but by can could did do does doing down during each few for from further had
    has have having he her here hers him his how i if in into is it its itself just may me might more
    most must my no nor not now of off on once only or other our ours ourselves out over own s same
    she should so some such t than that the their theirs them themselves then there these they this
    those through to too under until up us very was we were what when where which while who whom why
    will with would you your
"""
STOP_WORDS = frozenset(_STOP_LIST.split())

_WORD = re.compile(r"[a-z0-9]+")
_SHORTEST_STEMMED = 4

_IRREGULAR = {
    **{word: word for word in ("news", "howe", "proceed", "exceed", "succeed")},
    **{word + plural: word for word in ("inning", "outing", "canning") for plural in ("", "s")},
    **{"skies": "sky", "dying": "die", "lying": "lie", "tying": "tie"},
}
_DOUBLE_SUFFIXES = {
    **{"ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize", "bli": "ble"},
    **{"entli": "ent", "eli": "e", "ousli": "ous", "ization": "ize", "ation": "ate", "ator": "ate"},
    **{"alism": "al", "iveness": "ive", "fulness": "ful", "ousness": "ous", "aliti": "al"},
    **{"iviti": "ive", "biliti": "ble", "fulli": "ful"},
}
_DERIVED_SUFFIXES = {
    "icate": "ic",
    "ative": "",
    "alize": "al",
    "iciti": "ic",
    "ical": "ic",
    "ful": "",
    "ness": "",
}
_LAST_SUFFIX = re.compile(
    r"(?:al|ance|ence|er|ic|able|ible|ant|ement|ment|ent|(?<=[st])ion|ou|ism|ate|iti|ous|ive|ize)$"
)


def rouge_tokens(text: str) -> list[str]:
    """The tokens that rouge-score makes of `text` with its stemmer on."""
    return list(map(stem, _WORD.findall(text.lower())))


def content_stems(text: str) -> list[str]:
    """The same tokens without the stop words."""
    return [stem(word) for word in _WORD.findall(text.lower()) if word not in STOP_WORDS]


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The stem of a lower-case word. As in ROUGE, words of up to three letters stay whole."""
    if len(word) < _SHORTEST_STEMMED:
        return word
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    word = _strip_tense(_strip_plural(word))
    if word.endswith("y") and len(word) > 2 and _shape(word)[-2] == "c":
        word = word[:-1] + "i"
    word = _replace_suffix(_strip_double_suffix(word), _DERIVED_SUFFIXES)
    suffix = _LAST_SUFFIX.search(word, max(0, len(word) - len("ement")))
    if suffix and _measure(word[: suffix.start()]) > 1:
        word = word[: suffix.start()]
    return _tidy_ending(word)


def _shape(word: str) -> str:
    """The word as consonants and vowels: "toy" is "cvc" and "sky" is "ccv"."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(word: str) -> int:
    """Porter's m, roughly the number of closed syllables."""
    return _shape(word).count("vc")


def _is_short_syllable(word: str) -> bool:
    shape = _shape(word)
    return shape == "vc" or (shape.count("vc") == 1 and shape.endswith("cvc") and word[-1] not in "wxy")


def _strip_plural(word: str) -> str:
    if word.endswith("sses") or (word.endswith("ies") and len(word) > len("ties")):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def _strip_tense(word: str) -> str:
    if word.endswith("ied"):
        return word[:-1] if len(word) == len("tied") else word[:-2]
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    base = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
    if base == word or "v" not in _shape(base):
        return word
    if base[-2:] == base[-1] * 2 and _shape(base).endswith("c"):
        return base if base[-1] in "lsz" else base[:-1]
    return base + "e" if base.endswith(("at", "bl", "iz")) or _is_short_syllable(base) else base


def _strip_double_suffix(word: str) -> str:
    if word.endswith("alli") and _measure(word[:-4]):
        word = word[:-2]
    if word.endswith("logi") and _measure(word[:-3]):
        return word[:-1]
    return _replace_suffix(word, _DOUBLE_SUFFIXES)


def _replace_suffix(word: str, replacements: dict[str, str]) -> str:
    """Only the first suffix that matches is tried, and it must leave a syllable behind."""
    for suffix, replacement in replacements.items():
        if word.endswith(suffix):
            base = word.removesuffix(suffix)
            return base + replacement if _measure(base) else word
    return word


def _tidy_ending(word: str) -> str:
    if word.endswith("e") and _measure(word[:-1]) and not _is_short_syllable(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word[:-1]) > 1 else word
