"""Whether a sentence can go on a slide by itself. The tests are English and need only the text."""

import re

from scislides.text.sentences import lower_case_name, opens_with
from scislides.text.statistics import without_statistics
from scislides.text.wording import Wording

FEWEST_WORDS = 4
MOST_WORDS = 80  # longer "sentences" are lists, tables or several sentences run together
LEAST_PROSE_SHARE = 0.55  # of the tokens; below it a sentence is a formula or a table's row
MOST_MATHS_SIGNS, MOST_SIGNS_PER_TOKEN = 4, 0.2  # it takes more than both
SUBJECT_WORDS = 4  # at most, as a rule

_TOKEN = re.compile(r"\w\S*")
_PROSE_TOKEN = re.compile(r"(?:^|\s)[(\[\"“‘']*(?:[^\W\d_][^\W\d_]|[aAI]\s|[^\W_]-\w\w|\d[\d.,]*[%×x])")
_PLACE_IN_CITED = r"(?:§|[A-Za-z]+[. ]) ?\d[\d.–-]*"  # "[8, Sec. 3.2]"
_CITATION = re.compile(rf"\[\d[\d,;\s–-]*(?:{_PLACE_IN_CITED})?\]|\([^()]{{0,300}}?(?:19|20)\d\d[^()]*\)")
_ASIDE = re.compile(r"(?<!\w)\([^()]*\)")
_ENUMERATOR = re.compile(r"(?:^|[\s:])(?:\d|[a-e]|[iv]{1,3})\)")
_MATHS = re.compile(r"[=<>≤≥≠∈∉⊂⊆⊇⊑∪∩∑∏∫∂∇∀∃∧∨¬⊢⊕⊗→←↦⇒⇔⟨⟩|{}^_∗√⌈⌊∞Ͱ-Ͽ\U0001d400-\U0001d7ff]")
# Some publishers' maths fonts come out as Icelandic letters and fractions: "fðxÞ ¼ 1".
_GARBLED = re.compile(r"[\ufffd\ue000-\uf8ff\x00-\x08]|\(cid:\d|ð[^ðÞ]{0,40}Þ| [¼þ] |þ[þ\d]|½\w")
_OPENING = re.compile(r"(?:[•◦▪*–-]\s*|\(?(?:\d{1,2}|[ivx]{1,4}|[a-h])[.)]\s+)?[\"“‘']?(\w[\w-]*)")
_ENDING = re.compile(r"[.!?][\"”’')\]]*(?:\s*\[[\d,–\s-]+\]|\s?\d{1,2})?$")
_CUT_ENDING = re.compile(r"\b(?:e\.g|i\.e|cf|vs|Figs?|Eqs?|Sec|the|of|and)\s?\.$|[,:]\s?\.$")

_PLACE = Wording(
    "sec|chapter|appendi|§|supplementa",
    r"\b(?:(?:sub)?sections?|sect?s?\.|chapters?)(?: ?\d| (?:a\b(?! \w)|[b-z]\b|[ivx]+\b))|§"
    r"|\b(?:appendi(?:x|ces)|supplementa\w+ (?:material|information|data|table|fig|file|note|method))",
)
_ROAD_MAP = Wording(
    "section|chapter|paragraph|rest of|remainder|organi|structured|refer|space|follows|now|details|provided"
    "|elsewhere",
    r"\b(?:(?:this|next|following|previous|preceding|last|subsequent|later|remaining) (?:\w+ )?"
    r"(?:(?:sub-?)?section|chapter|paragraph)s?\b"
    r"|(?:rest|remainder) of (?:this|the|our) (?:paper|article|thesis)"
    r"|(?:paper|article|thesis|work) is (?:organi[sz]ed|structured)|refer (?:the )?(?:interested )?readers?"
    r"|readers? (?:is|are) referred|(?:lack of|to limited) space|space (?:limitations|reasons)"
    r"|in what follows|to space constraints"
    r"|(?:we|let us) (?:will |are )?now "
    r"(?:consider|describe|discuss|present|turn|explain|introduce|show|prove|ready)"
    r"|for (?:more |further |full )?details,? (?:see|we|please)"
    r"|details (?:are|can be) (?:given|found|provided)"
    r"|(?:can be found|described|detailed|reported|published|presented)(?: in \w+(?: detail)?)? elsewhere)",
)
_ANNOUNCEMENT = re.compile(
    r"(?:as follows|the following(?: \w+)?|(?:is|are) (?:two|three|four)-?fold|below)\W*$"
)
_BOILERPLATE = Wording(
    "@|©|doi:|isbn|issn|commons|reserved|copyright|permission|thank|grateful|acknowledge|anonymous"
    "|support|funded|author|equally|word|index terms|ccs|acm|proceedings|consent|approv|done while|regist",
    r"\w@[\w-]+\.[a-z]|©|\b(?:doi:|isbn|issn|creative commons|all rights reserved|copyright \d"
    r"|permission to make|(?:we|authors) (?:would like to |also |gratefully )?(?:thank|acknowledge the)"
    r"|grateful to|anonymous re(?:view|fer)|corresponding author|contributed equally|index terms|ccs concepts"
    r"|(?:work|research|study|project) (?:was|is|has been) (?:\w+ |in part )?(?:supported|funded) (?:by|in)"
    r"|acm (?:reference|subject)|in proceedings of|consent was (?:obtained|given)"
    r"|approv\w+ .{,60}(?:ethic|institutional|review board)|ethic\w+ approval)|^key ?words ?[:—.]"
    r"|^\W*(?:partially |partly )?supported (?:in part )?by .*\b(?:grant|fellowship|award|contract)"
    r"|\bsupport for this (?:work|research|study|project) (?:was|is|has been) (?:\w+ )?provided"
    r"|\bwork (?:was )?(?:\w+ly )?done while"
    r"|^(?:(?:clinical )?trials?|study|systematic review|prospero) registration"
    r"(?: numbers?)?(?::| \S*\d{4}| \S+\.gov)",
)
_LINK = Wording("http|www.", r"https?\s?:\s?/|www\.")  # not the protocol's name
# The last line of a medical abstract.
_FUNDERS = re.compile(r"Funding(?:: [A-Z]|(?: (?:[A-Z&]\S*|of|the|and|for))+$)")
_DISPLAY = Wording(
    "fig|tab|eq|alg|listing|line|theorem|lemma|definition|corollary|proposition|example|step|row|column"
    "|plot|graph|panel",
    r"\b(?:(?:fig(?:ure)?s?|tab(?:le)?s?|eq(?:uation|n)?s?|alg(?:orithm)?|listing|lines?|theorem|lemma"
    r"|definition|corollary|proposition|example|step|rows?|columns?)\.?(?: ?\(?[sa]?\d| [ivx]+\b)"
    r"|(?:the|this) (?:[\w-]+ )?(?:figure|table|plot|graph|panel)s? (?:\w+ly )?(?:show|suggest|illustrat))",
)

# Openers that can be deleted without loss, and openers that tie a sentence to the one before it.
_LOOSE_OPENER = re.compile(
    r"(?:(?:however|moreover|furthermore|further|additionally|in addition|also|besides|finally|lastly"
    r"|first(?:ly)?|second(?:ly)?|third(?:ly)?|overall|indeed|in fact|interestingly|importantly|notably"
    r"|unfortunately|in particular|(?:more )?specifically|to this (?:end|aim)|nevertheless|nonetheless|yet"
    r"|in summary|thus|hence|therefore|as a result|consequently|note that|here"
    r"|(?:(?:in order )?to (?:address|solve|overcome|tackle|answer|fill|bridge|remedy|achieve)|based on"
    r"|motivated by|inspired by|building on|in light of|along) (?:this|these|such|the above)(?: [\w-]+){0,2}"
    r"(?=, (?:we|this paper|in this)))\b ?,? *)+"
)
_TIED_OPENER = re.compile(
    r"(?:instead(?! of)|otherwise|likewise|similarly(?! to)|conversely|(?:in|by) contrast(?! to| with)"
    r"|on the (?:other hand|contrary)|for (?:example|instance)|as an example|that is|in other words|i\.e|e\.g"
    r"|and|but|or|so(?! far)|as such|to do so|in doing so|by doing so|in turn|there(?=,)"
    r"|the (?:former|latter|other|reason|rest|above)|the (?:first|second|third) (?:is|one)"
    r"|both (?:are|of|have)|(?:each|all|some) of them)\b(?!-)"
)
WRITING = r"(?:paper|work|study|article|thesis|dissertation|report|research|review|survey|letter|manuscript)"
_POINTING = rf"(?:this(?! (?:\w+ )?{WRITING}\b)|these|those(?! (?:who|with|that|of|in)\b)|such(?! as| that))"
# "It is hard to foresee" refers to nothing, and "It is sensitive to frost" does.
_TAKES_TO = (
    r"used|able|designed|due|sensitive|resistant|robust|prone|subject|immune|vulnerable|susceptible|similar"
    r"|comparable|equal|equivalent|identical|close|related|proportional|superior|inferior|limited|specific"
    r"|applicable"
)
_EMPTY_IT = (
    r"it (?:(?:is|was|has been|can be|may be|would be|should be|becomes|remains|seems)(?:, \w+,)? "
    rf"(?!(?:[\w-]+ ){{0,2}}(?:{_TAKES_TO}) to\b)(?:[\w-]+ ){{1,3}}?(?:to|that|whether|how)\b|turns out)"
)
_PRONOUN_OPENER = re.compile(rf"(?:(?!{_EMPTY_IT})its?|they|their|he|she|his|her|that|{_POINTING})\b")
_REFERRING = (_TIED_OPENER, _PRONOUN_OPENER)
_EARLY_POINTER = re.compile(
    rf"(?:(?:[\w'’-]+ ){{0,4}}?{_POINTING}"
    r"|then|next(?=,| we)|again|afterwards?|another|the same|in either case)\b"
)
_LATER_MEMBER = re.compile(
    r"(?:(?:for|in) )?(?:the|a) (?:second|third|fourth|latter|other|remaining) "
    r"(?!law|generation|order|party|trimester|half|day|week|year)"
)
_CONTRARY = Wording(
    "opposite|reverse|contrary",
    r"\b(?:the (?:opposite|reverse)|a contrary)(?: (?:conclusion|result|finding|view)s?)?\.?$",
)
_PLURAL_PRONOUN = re.compile(
    rf" (?:them|they|their (?:\w+ ){{0,2}}"
    rf"(?:{WRITING}|task|setting|definition|approach|method|model|system))\b"
)
_MAY_BE_PLURAL = re.compile(
    r"\b(?!(?:is|was|has|does|this|its|as|thus|us|less)\b)\w+s\b"
    r"|\b(?:and|or|al|any\w*|each|every\w*|some\w*|many|few|both|several"
    r"|people|children|\w*men|mice|cattle|staff|\w+(?:ia|ta|ae|ra|na))\b"
)
_GIVES_VALUE_OF_IT = re.compile(
    r"(?:for|among|in|with|at) [^,]+, it (?:is|was) (?:only |just |about )?[−-]?\d"
)
_TWO_CLAUSES = re.compile(r"[;:]|, and |\b(?:but|while|whereas|although|yet|contrary to|unlike)\b")
_TOLD = "(?:described|mentioned|discussed|defined)"
_ANY_POINTER = Wording(
    "this|these|those|such|mentioned|above|earlier|before|previously|just|former|latter"
    "|of that|on that|at that|for that",
    rf"\b(?:{_POINTING}|aforementioned|above-?mentioned|the (?:above|former|latter)"
    rf"|{_TOLD} (?:above|earlier|before|previously)|(?:previously|just) {_TOLD}"
    r"|(?:of|on|at|for) that(?= (?!(?:of|in|for|with|from|which|\w+ed)\b)\w))\b",
)


def fault_of(text: str, title: str = "") -> str | None:
    """Why no slide should show this sentence, or None.

    One of "garbled", "maths", "fragment", "run-on", "road-map" and "boilerplate", or one of the
    two that spoil only a slide: "link" and "brackets" (unmatched). The paper's `title` may show
    that a first word in lower case is a name.
    """
    text = text.strip()
    if text[:1].islower() and opens_with(text, lower_case_name(title)):
        text = text[0].upper() + text[1:]
    if len(text) > 20 * MOST_WORDS:
        return "run-on"
    if _GARBLED.search(text):
        return "garbled"
    plain = without_statistics(_CITATION.sub("", text))
    prose, tokens = len(_PROSE_TOKEN.findall(plain)), len(_TOKEN.findall(plain))
    if prose < LEAST_PROSE_SHARE * tokens or maths_signs(plain) > max(
        MOST_MATHS_SIGNS, MOST_SIGNS_PER_TOKEN * tokens
    ):
        return "maths"
    if prose < FEWEST_WORDS or _is_cut(text):
        return "fragment"
    if tokens > MOST_WORDS:
        return "run-on"
    lower = plain.lower()
    if _PLACE.is_in(_ASIDE.sub("", lower)) or _ROAD_MAP.is_in(lower) or _ANNOUNCEMENT.search(lower[-30:]):
        return "road-map"
    if _BOILERPLATE.is_in(lower) or _FUNDERS.match(text):
        return "boilerplate"
    if _LINK.is_in(lower):
        return "link"
    unopened = text.count(")") - text.count("(")
    return "brackets" if unopened and not 0 < unopened <= len(_ENUMERATOR.findall(text)) else None


def _is_cut(text: str) -> bool:
    opening = _OPENING.match(text)
    if not opening or (opening.start(1) == 0 and opening[1].islower() and opening[1].isalpha()):
        return True
    return not _ENDING.search(text[-40:]) or bool(_CUT_ENDING.search(text[-8:]))


def leans_back(text: str) -> bool:
    """Whether it needs the sentence before it: "This shows", "They", "For example".

    An opener that can simply be deleted, such as "However,", does not count.
    """
    rest = _after_opener(text)
    is_contrary = _CONTRARY.is_in(rest) and not _TWO_CLAUSES.search(rest)
    ties = (*_REFERRING, _LATER_MEMBER, _EARLY_POINTER, _GIVES_VALUE_OF_IT)
    return is_contrary or any(tie.match(rest) for tie in ties) or _lacks_plural(rest)


def _lacks_plural(lower: str) -> bool:
    """As in "Frost killed 23 of them". With "In their work, Ash et al." the plural follows the comma."""
    pronoun = _PLURAL_PRONOUN.search(lower)
    if not pronoun:
        return False
    before, after = lower[: pronoun.start()], lower[pronoun.end() :]
    is_fronted = "," not in before and not before.startswith(("we ", "the ", "a ", "our "))
    subject = after.partition(", ")[2].split()[:SUBJECT_WORDS] * is_fronted
    return not _MAY_BE_PLURAL.search(" ".join([before, *subject]))


def continues_series(text: str) -> bool:
    """Whether it opens with a later one of several things: "The second reason is"."""
    return bool(_LATER_MEMBER.match(_after_opener(text)))


def opens_with_reference(text: str) -> bool:
    """The plainest case of `leans_back`: the very first words refer to the sentence before."""
    rest = _after_opener(text)
    return any(tie.match(rest) for tie in _REFERRING)


def may_lean_back(text: str) -> bool:
    """Whether a word anywhere in it may refer to something said earlier: "... under these conditions"."""
    return _ANY_POINTER.is_in(_after_opener(text))


def cites_display(text: str) -> bool:
    """Whether it speaks of a figure, a table, an equation or a theorem, other than in an aside."""
    return _DISPLAY.is_in(without_asides(text.lower()))


def without_asides(text: str) -> str:
    """The sentence without its citations and what is in round brackets, which a slide can leave out."""
    return _ASIDE.sub("", _CITATION.sub("", text)) if "(" in text or "[" in text else text


def maths_signs(text: str) -> int:
    return len(_MATHS.findall(text))


def _after_opener(text: str) -> str:
    opening = _OPENING.match(text.strip())
    rest = text.strip()[opening.start(1) if opening else 0 :].lower()
    loose = _LOOSE_OPENER.match(rest)
    return rest[loose.end() :] if loose else rest
