"""Whether a sentence can go on a slide by itself. The tests are English and need only the text."""

import re

FEWEST_WORDS = 5
LEAST_PROSE_SHARE = 0.6  # of the tokens; below it a sentence is a formula or a table's row
MOST_WORDS = 70  # longer "sentences" are lists, tables or several sentences run together

_PROSE_TOKEN = re.compile(r"(?<!\S)[(\[\"“‘']*(?:[^\W\d_]{2}|[aAI](?!\S)|[^\W\d_]-\w\w)")
_CITATION = re.compile(r"\[\d[\d,;\s–-]*\]|\([^()]*(?:19|20)\d\d[a-z]?[^()]*\)")
_TOKEN = re.compile(r"\S*\w\S*")
_MATHS = re.compile(r"[=<>≤≥≠∈∉⊂⊆⊇∪∩∑∏∫∂∇∀∃∧∨¬⊢⊕⊗→←↦⇒⇔⟨⟩|{}^_∗√⌈⌊∞Ͱ-Ͽ\U0001d400-\U0001d7ff]")
MOST_MATHS_SIGNS = 4
_GARBLED = re.compile(r"[\ufffd\ue000-\uf8ff\x00-\x08]|\(cid:\d")
_ENDING = re.compile(r"[.!?][\"”’')\]]*(?:\s*\[[\d,–\s-]+\]|\s?\d{1,2})?$")
_CUT_ENDING = re.compile(r"\b(?:e\.g|i\.e|cf|vs|Figs?|Eqs?|Sec|the|of|and|a)\s?\.$|[,:;]\s?\.$")
_OPENING = re.compile(r"(?:[•◦▪*–-]\s*|\(?(?:\d{1,2}|[ivx]{1,4}|[a-h])[.)]\s+)?[\"“‘']?(\w[\w-]*)")

# The patterns below are matched against lower-case text.
_PART = r"(?:(?:sub)?sections?|sect?s?\.|chapters?|appendix|appendices)"
_PLACE = re.compile(rf"\b{_PART} ?(?:\d|[a-z]\b|[ivx]+\b)|§|\b(?:appendix|supplementa\w+)\b")
_ASIDE = re.compile(r"\([^()]*\)")
_ROAD_MAP = re.compile(
    r"\b(?:(?:this|next|following|previous|preceding|last|subsequent|later|remaining) (?:\w+ )?"
    r"(?:(?:sub)?section|chapter|paragraph)s?\b|(?:rest|remainder) of (?:this|the|our) (?:paper|article|thesis)"
    r"|(?:paper|article|thesis|work) is (?:organi[sz]ed|structured)|refer (?:the )?(?:interested )?readers?"
    r"|readers? (?:is|are) referred|(?:lack of|limited) space|space (?:constraints|limitations|reasons)"
    r"|in what follows|we (?:will )?now (?:describe|discuss|present|turn|explain|introduce|show|prove))"
)
_BOILERPLATE = re.compile(
    r"https?:|www\.|\w@\w|©|\b(?:doi:|isbn|issn|creative commons|all rights reserved|copyright|permission to"
    r"|we (?:would like to |also |gratefully )?(?:thank|acknowledge the)|grateful to|anonymous re"
    r"|(?:work|research|study|project) (?:was|is|has been) (?:\w+ |in part )?(?:supported|funded)"
    r"|corresponding author|contributed equally|key ?words ?[:—.]|index terms|ccs concepts"
    r"|acm reference|in proceedings of|et al\. \d{4}\. )"
)
_ANNOUNCEMENT = re.compile(r"(?:as follows|the following(?: \w+){0,2}|(?:two|three|four)-?fold|below)\W*$")
_DISPLAY = re.compile(
    r"\b(?:fig(?:ure)?s?|tab(?:le)?s?|eq(?:uation|n)?s?|alg(?:orithm)?|listing|lines?|theorem|lemma|definition"
    r"|corollary|proposition|example|step|rows?|columns?)\.? ?\(?(?:\d|[ivx]+\b)"
)

# Openers that can be deleted without loss, and openers that tie a sentence to the one before it.
_LOOSE = (
    r"however|moreover|furthermore|further|additionally|in addition|also|besides|finally|lastly|first(?:ly)?"
    r"|second(?:ly)?|third(?:ly)?|overall|indeed|in fact|interestingly|importantly|notably|unfortunately"
    r"|in particular|(?:more )?specifically|to this end|nevertheless|nonetheless|yet|in summary|thus|hence"
    r"|therefore|as a result|consequently|note that|here"
)
_LOOSE_OPENER = re.compile(rf"(?:(?:{_LOOSE})\b ?,? *)+")
_TIED_OPENER = re.compile(
    r"(?:instead(?! of)|otherwise|likewise|similarly(?! to)|conversely|(?:in|by) contrast(?! to| with)"
    r"|on the (?:other hand|contrary)|for (?:example|instance)|as an example|that is|in other words|i\.e|e\.g"
    r"|then|next|again|and|but|or|so|as such|to do so|in doing so|by doing so|in turn|afterwards?|another"
    r"|the (?:former|latter|other|same|reason|second|third|rest|results? (?:is|are) (?:shown|given))"
    r"|the first (?:is|one)|both (?:are|of|have|\w+s (?:are|have))|each of|the above)\b"
)
_OWN_WORK = (
    r"(?:paper|work|study|article|thesis|dissertation|report|research|review|survey|letter|manuscript)"
)
_POINTING = rf"(?:this(?! {_OWN_WORK}\b)|these|those(?! (?:who|with|that)\b)|such(?! as| that))"
_EMPTY_IT = (
    r"it (?:(?:is|was|has been|can be|may be|would be|should be|becomes|remains|seems) (?:\w+ ){1,3}?"
    r"(?:to|that|whether|how)\b(?<!used to)(?<!able to)(?<!designed to)|turns out)"
)
_PRONOUN_OPENER = re.compile(rf"(?:(?!{_EMPTY_IT})its?|they|their|he|she|his|her|that)\b")
_EARLY_POINTER = re.compile(rf"(?:[\w'’-]+ ){{0,4}}?{_POINTING}\b")
_ANY_POINTER = re.compile(
    rf"\b(?:{_POINTING}|aforementioned|above-?mentioned|(?:described|mentioned|discussed|defined) "
    r"(?:above|earlier|before|previously)|the (?:above|former|latter))\b"
)


def fault_of(text: str) -> str | None:
    """Why no slide should show this sentence, or None.

    One of "garbled", "fragment", "maths", "run-on", "road-map" and "boilerplate".
    """
    text = text.strip()
    if _GARBLED.search(text):
        return "garbled"
    plain = _CITATION.sub("", text)
    prose, tokens = len(_PROSE_TOKEN.findall(plain)), len(_TOKEN.findall(plain))
    if prose < LEAST_PROSE_SHARE * tokens or maths_signs(plain) > MOST_MATHS_SIGNS:
        return "maths"
    if prose < FEWEST_WORDS - 1 or tokens < FEWEST_WORDS or _is_cut(text):
        return "fragment"
    if tokens > MOST_WORDS:
        return "run-on"
    lower = plain.lower()
    if _PLACE.search(_ASIDE.sub("", lower)) or _ROAD_MAP.search(lower) or _ANNOUNCEMENT.search(lower[-40:]):
        return "road-map"
    return "boilerplate" if _BOILERPLATE.search(lower) else None


def _is_cut(text: str) -> bool:
    opening = _OPENING.match(text)
    if not opening or (opening.start(1) == 0 and opening[1].islower() and opening[1].isalpha()):
        return True
    return (
        text.count("(") != text.count(")") or not _ENDING.search(text) or bool(_CUT_ENDING.search(text[-8:]))
    )


def leans_back(text: str) -> bool:
    """Whether it needs the sentence before it: "This shows", "They", "For example".

    An opener that can simply be deleted, such as "However,", does not count.
    """
    rest = _after_opener(text)
    return bool(_TIED_OPENER.match(rest) or _PRONOUN_OPENER.match(rest) or _EARLY_POINTER.match(rest))


def may_lean_back(text: str) -> bool:
    """Whether a word anywhere in it may refer to something said earlier: "... under these conditions"."""
    return bool(_ANY_POINTER.search(text.lower()))


def cites_display(text: str) -> bool:
    """Whether it names a numbered figure, table, equation or theorem other than in an aside."""
    return bool(_DISPLAY.search(_ASIDE.sub("", text.lower())))


def maths_signs(text: str) -> int:
    return len(_MATHS.findall(text))


def _after_opener(text: str) -> str:
    opening = _OPENING.match(text.strip())
    rest = text.strip()[opening.start(1) if opening else 0 :].lower()
    loose = _LOOSE_OPENER.match(rest)
    return rest[loose.end() :] if loose else rest
