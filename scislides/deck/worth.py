"""What a sentence is worth as a bullet, to an audience that has not read the paper.

The scorer knows which words reach slides. It does not ask whether a sentence is understood out of its
paragraph, or whether it is about the paper's main subject; these signs do. About 0.5 is an ordinary bullet,
2 a good one, and below 0 it is better left out.
"""

import re

from scislides.deck.clause import telling_stems
from scislides.deck.cues import cue_strength, has_quantity, is_finding
from scislides.deck.reading import Reading
from scislides.deck.shorten import Shortened
from scislides.text.standalone import leans_back, maths_signs, may_lean_back
from scislides.text.stems import content_stems
from scislides.text.wording import Cues

BASE = -0.5
SELECTED, BEAT, TOP_SCORE = 0.55, 0.9, 0.35
OPENS_PARAGRAPH, OPENS_SECTION, OFF_TOPIC, OUT_OF_SCOPE = 0.25, 0.2, 0.6, 0.9
PER_TITLE_WORD, IN_ABSTRACT, CENTRAL_SUBJECT = 0.18, 0.55, 0.3
QUANTITY, FINDING, MEASURED_RESULT = 0.2, 0.3, 0.35
FEWEST_TELLING, PER_MISSING_WORD = 5, 0.35
PER_SYMBOL, PER_UNKNOWN_NAME = 0.3, 0.18
LEANS, NO_VERB, PASSIVE, ILLUSTRATES = 0.5, 0.6, 0.25, 0.4
HEADLINE_WORTH = 1.2  # at least: a talk needs its contribution and its main result, however long
ONE_GLANCE, PAST_A_GLANCE = 14, 0.15  # words that are read at a glance, and the cost of a bullet with more
UNCUT_WORDS, PER_UNCUT_WORD = 18, 0.035  # the guess at the cost of length before the cuts are known

_LONG = ((12, 0.07), (14, 0.09), (20, 0.14))  # past so many words in a bullet, each costs so much more
_ROLE = {"abstract": 0.8, "introduction": 0.2, "conclusion": 0.2, "related": -0.3, "appendix": -1.0}
_SUMMING_UP = ("abstract", "introduction", "conclusion")
_PER_CUE = {"result": 0.35, "contribution": 0.2, "problem": 0.25}

_KEY_IDEA = r"(?:key|main|basic|core|central) (?:idea|insight|advantage|challenge|observation)|Intuitively"
_SETS_UP = r"[Ll]et|[Ss]uppose|denote[sd]?|Assume|Consider|Imagine|Compare"
_OTHERS_WORK = r"et al|[Tt]he authors"
_CONTINUES = r"^(?:If|When|Then|Once|Now|So|Whereas|Even though|Among|Of the|Some|One is)"
_POINTS_BACK = r"[Tt]he (?:first|second|third|last|other|same|two|three|four|following)"
_COMPARES_BACK = r"[Aa]nother|[Bb]oth|again|respectively|also|still|then|now|next|similar|later|instead|too"
_SIGNPOST = (
    r"^Here (?:is|are)|is followed by|(?:[Ww]e|I) (?:will|now|briefly|show (?:some|an?|the|results)"
    r"|(?:\w+ )?(?:discuss|review|begin|start|report|summari[sz]e|conclude|list|refer|omit|leave|turn|explain"
    r"|recall|outline|detail|overview|continue|sketch|illustrate|proceed|take a))"
)
_PROMISES_A_LIST = (
    r"(?:two|three|four|five|several|some|various|a number of) (?:\w+ ){0,2}(?:reasons|ways|steps|parts"
    r"|aspects|issues|questions|observations|advantages|contributions|challenges|problems|things|factors"
    r"|drawbacks|phases|ideas|properties|stages|components|categories|types|goals|limitations|others)$"
    r"|^There (?:are|were) (?:two|three|four|several|a few)[^:]*$|(?:on|has|have) (?:two|three) \w+s$"
)
_ACTIVITY = r"^We (?:evaluate|compare|test|examine|conduct|perform|consider how|followed)"
_CHATS = r"^I|I (?:hope|think|would)|herein|mentioned|just"
_DETAIL = (
    r"[Dd]etails?|scope of|[Ii]mplemented in|GHz|RAM|compiled with|version \d|approved by|consent"
    r"|tuned|we set|(?:is|are|was|were) set|significance level|software package|[Ff]or simplicity"
    r"|loss of generality|two-(?:sided|tailed)"
    r"|(?:performed|analy[sz]ed) (?:with|using|in|by) [A-Z]\w*,? (?:version )?\d[\d.]*"
    r"|\w\.(?:com|org|io)"
)
_LEGEND = r"columns?|rows?|dashed|dotted|solid line|shaded|error bars|[Bb]oldfaced?|in (?:bold|red|blue)"
_WORDINGS = Cues(
    (worth, rf"\b(?:{pattern})\b")
    for pattern, worth in (
        (_KEY_IDEA, 0.5),
        (_SETS_UP, -0.6),
        (_OTHERS_WORK, -0.5),
        (_CONTINUES, -0.35),
        (_POINTS_BACK, -0.45),
        (_COMPARES_BACK, -0.3),
        (_SIGNPOST, -1.4),
        (_PROMISES_A_LIST, -1.0),
        (_ACTIVITY, -0.3),
        (_CHATS, -0.4),
        (_DETAIL, -0.6),
        (_LEGEND, -0.4),
    )
)
_ANNOUNCES = re.compile(
    rf"\b(?:{_SIGNPOST}|{_PROMISES_A_LIST}|{_LEGEND}|^We (?:show|present|plot|give))\b|:$"
)
_ILLUSTRATION = re.compile(r"(?:For (?:example|instance)|Instead|Similarly|Likewise|Conversely)\b")
# What follows one of these in its paragraph holds only there: a proof, an example, a labelled case.
_SCOPE = re.compile(r"Proof|Example|Case \d|(?:[A-Z][\w-]* ){0,3}[A-Z][\w-]*: [A-Z]")
_STATISTICS = re.compile(r" \([^()]*(?:\b[pP] ?[<=]|CI\b)[^()]*\)")
_LONE_LETTER = re.compile(r"(?<![\w'’.-])[b-zB-HJ-Z]\d?(?![\w'’.-])")
_CODE_NAME = re.compile(r"\b[A-Za-z]+[A-Z\d]\w*\b(?!\))")
_PRONOUNS = ("it", "they", "this", "these", "one", "some")


def promise(reading: Reading, index: int) -> float:
    """A quick guess at the worth, to decide which sentences to parse."""
    text = reading.text(index)
    too_long = PER_UNCUT_WORD * max(0, len(text.split()) - UNCUT_WORDS)
    return _by_place(reading, index) + _by_content(reading, index, text) - too_long


def worth(reading: Reading, index: int, short: Shortened) -> float:
    text = " ".join(short.lines)
    value = _by_place(reading, index) + _by_content(reading, index, text)
    value += _WORDINGS.weigh(text)
    value -= ILLUSTRATES * (bool(_ILLUSTRATION.match(reading.text(index))) + text.endswith(("?", " al.")))
    lengths = [len(line.split()) for line in short.lines]
    value -= sum(cost * max(0, length - limit) for length in lengths for limit, cost in _LONG)
    value -= PAST_A_GLANCE * sum(length > ONE_GLANCE for length in lengths)
    if subject := short.clauses[0].subject if short.clauses else None:
        value += CENTRAL_SUBJECT * bool(reading.main_stems.intersection(content_stems(subject.text)))
        value -= PASSIVE * (subject.dep == "nsubjpass") + 2 * LEANS * (subject.lower in _PRONOUNS)
    value -= NO_VERB * short.verblessness
    is_own_summary = reading.is_headline(index) and reading.role(index) in _SUMMING_UP
    return max(value, HEADLINE_WORTH) if is_own_summary else value


def announces(text: str) -> bool:
    """Whether it only says what the paper goes on to show, or how a figure is drawn."""
    return bool(_ANNOUNCES.search(text))


def as_opening(reading: Reading, index: int) -> float:
    """How well the sentence would say what the paper does."""
    text = reading.text(index)
    is_named = any(name in text for name in reading.names[:1])
    is_beat = reading.beats.get("contribution") == index
    return min(cue_strength(text, "contribution"), 3) + 1.5 * is_named + is_beat - 2 * reading.place(index)[1]


def _by_place(reading: Reading, index: int) -> float:
    role, start = reading.role(index), reading.paragraph_start(index)
    value = BASE + _ROLE.get(role or "", 0) + TOP_SCORE * reading.standing(index)
    value += SELECTED * reading.is_chosen(index) + BEAT * reading.is_beat(index)
    if role == "introduction" and reading.chapter(index).role == "contribution":
        value -= OFF_TOPIC * (not reading.speaks_of_own_work(index))
    if start == index:
        value += OPENS_PARAGRAPH
    elif role != "abstract" and _SCOPE.match(reading.text(start)):
        value -= OUT_OF_SCOPE
    return value + OPENS_SECTION * (index < 3 or reading.section(index - 3) != reading.section(index))


def _by_content(reading: Reading, index: int, text: str) -> float:
    """`text` is the sentence or its bullets. Its cues are the sentence's, since openers are among them."""
    if not reading.is_english:
        return IN_ABSTRACT
    source, stems, main = reading.text(index), set(telling_stems(text)), reading.main_stems
    value = PER_TITLE_WORD * min(3, len(stems & reading.title_stems)) + QUANTITY * has_quantity(text)
    value += sum(weight * min(max(cue_strength(source, beat), 0), 3) for beat, weight in _PER_CUE.items())
    if reading.role(index) != "abstract":
        value += IN_ABSTRACT * len(stems & main) / max(FEWEST_TELLING, len(stems))
    if reading.role(index) == "results":
        value += FINDING * is_finding(source) + MEASURED_RESULT * has_quantity(text)
    text = _STATISTICS.sub("", text)
    unknown = {name for name in _CODE_NAME.findall(text) if not main.issuperset(content_stems(name))}
    symbols = maths_signs(text) + len(_LONE_LETTER.findall(text))
    value -= PER_UNKNOWN_NAME * len(unknown) + PER_SYMBOL * symbols
    value -= PER_MISSING_WORD * max(0, FEWEST_TELLING - len(stems))
    return value - LEANS * (leans_back(text) or may_lean_back(text))
