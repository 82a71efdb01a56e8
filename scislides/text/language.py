"""Tell which language a paper is written in, from its commonest words or its script."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from scislides.errors import notice

# Code: (name, function words that the other languages here rarely use).
_BY_WORDS = {
    "en": ("English", "the of and to that with for this are we which from by be was were"),
    "de": ("German", "der die das und ist nicht mit von den ein eine wird werden für auf sich"),
    "fr": ("French", "le les des est une dans pour qui sur nous du au sont cette avec pas"),
    "es": ("Spanish", "el los las del por con una es su al más pero fue sus este son"),
    "pt": ("Portuguese", "os não uma com dos das em ao foi são pelo pela mais na um foram"),
    "it": ("Italian", "il di che della per sono gli delle nel dei è anche alla questo più nella"),
    "nl": ("Dutch", "het een van dat zijn voor niet met op wordt worden ook deze bij aan naar"),
    "pl": ("Polish", "się nie jest na że oraz przez dla jako od są które być przy tym może"),
    "tr": ("Turkish", "ve bir bu ile için olarak olan daha gibi göre çok veya ise kadar sonra üzerinde"),
    "id": (
        "Indonesian",
        "yang dan dengan untuk pada ini dari dalam adalah tidak akan dapat oleh atau itu juga",
    ),
}
# The first word of a letter's Unicode name: (code, name).
_BY_SCRIPT = {
    "HIRAGANA": ("ja", "Japanese"),
    "HANGUL": ("ko", "Korean"),
    "CJK": ("zh", "Chinese"),
    "CYRILLIC": ("ru", "Russian or another Cyrillic language"),
    "ARABIC": ("ar", "Arabic or Persian"),
    "HEBREW": ("he", "Hebrew"),
    "DEVANAGARI": ("hi", "Hindi"),
    "THAI": ("th", "Thai"),
    "GREEK": ("el", "Greek"),
}
_NAMES = {code: name for code, (name, _) in _BY_WORDS.items()} | dict(_BY_SCRIPT.values())
SAMPLE_CHARACTERS = 20_000
MIN_EVIDENCE = 5  # function words; with fewer the paper is taken to be English
MAX_LATIN_SHARE = 0.5  # of the letters of a paper in another script
MIN_KANA_SHARE = 0.1  # Japanese may hold more Chinese characters than kana


def detect_language(texts: Iterable[str]) -> str:
    """The ISO 639-1 code of the language of these sentences; "en" when in doubt."""
    whole = list(texts)
    step = 1 + sum(map(len, whole)) // SAMPLE_CHARACTERS  # spread out: the abstract may be a translation
    sample = " ".join(whole[::step])[: 2 * SAMPLE_CHARACTERS].lower()
    return _by_script(sample) or _by_words(sample)


def notice_language(code: str) -> None:
    """Warn that the models are English if the paper is not."""
    if code != "en":
        notice(
            f"the paper seems to be in {_NAMES.get(code, code)}, but the models are English: "
            "expect a weaker choice of sentences"
        )


def _by_script(sample: str) -> str | None:
    scripts: Counter[str] = Counter()
    for letter, count in Counter(sample).items():
        if letter.isalpha():
            scripts[unicodedata.name(letter, "?").split()[0]] += count
    if scripts["LATIN"] >= MAX_LATIN_SHARE * scripts.total():
        return None
    if scripts["HIRAGANA"] >= MIN_KANA_SHARE * scripts.total():
        return "ja"
    commonest = max(_BY_SCRIPT, key=lambda script: scripts[script])
    return _BY_SCRIPT[commonest][0] if scripts[commonest] > scripts["LATIN"] else None


def _by_words(sample: str) -> str:
    counts = Counter(re.findall(r"[^\W\d_]+", sample))
    evidence = {code: sum(counts[word] for word in words.split()) for code, (_, words) in _BY_WORDS.items()}
    best = max(evidence, key=lambda code: evidence[code])
    return best if evidence[best] >= MIN_EVIDENCE else "en"
