"""What a sentence is worth as a bullet, to an audience that has not read the paper.

The scorer knows which words reach slides. It does not ask whether a sentence is understood out of its
paragraph, or whether it is about the paper's main subject; these signs do. About 0.5 is an ordinary bullet,
2 a good one, and below 0 it is better left out.
"""

import re

from scislides.deck.clause import telling_stems
from scislides.deck.opening import CLEAR_CUE
from scislides.deck.reading import Reading
from scislides.deck.shorten import Shortened
from scislides.text.standalone import leans_back, maths_signs, may_lean_back
from scislides.text.stems import content_stems
from scislides.text.story import cue_strength, has_quantity

BASE = -0.5
SELECTED, BEAT, TOP_SCORE, FINDING = 0.55, 0.9, 0.35, 0.3
OPENS_PARAGRAPH, OPENS_SECTION, OFF_TOPIC = 0.25, 0.2, 0.6
PER_TITLE_WORD, IN_ABSTRACT, CENTRAL_SUBJECT = 0.18, 0.55, 0.3
_LONG = ((12, 0.07), (14, 0.04), (21, 0.11))  # past so many words in a bullet, each costs so much more
HEADLINE_LENGTH_COST = 2.2  # at most: a talk needs its main result, however long
FEWEST_TELLING, PER_MISSING_WORD = 5, 0.35
PER_SYMBOL, PER_UNKNOWN_NAME = 0.3, 0.18
LEANS, NO_VERB, PASSIVE, ILLUSTRATES, IN_PROOF = 0.5, 0.6, 0.25, 0.4, 1.0

_ROLE = {"abstract": 0.8, "introduction": 0.2, "conclusion": 0.2, "related": -0.3, "appendix": -1.0}
_PER_CUE = {"result": 0.35, "contribution": 0.2, "problem": 0.25, "method": 0.1}
_WORDINGS = [
    (re.compile(pattern), worth)
    for pattern, worth in (
        (r"\b(?:key|main|basic|core|central) (?:idea|insight|advantage|challenge|observation)"
         r"|^Intuitively", 0.5),
        (r"\b(?:[Ll]et|[Ss]uppose|denotes?|denoted|Assume|Consider|Imagine|Compare)\b", -0.6),
        (r"\bet al\b", -0.4),
        (r"\bet al\.$|\.(?:com|org|io)/|\?$", -0.6),
        (r"^(?:If|When|Then|Once|Here|Now|So|Whereas|Even though|Among|Of the|Some|One is)\b", -0.35),
        (r"\b[Tt]he (?:first|second|third|last|other|same|two|three|four|following)\b", -0.45),
        (r"\b(?:[Aa]nother|[Bb]oth|again|respectively|also|still|then|now|next|similar|later"
         r"|instead)\b", -0.3),
        (r"(?<![\w.-])\d+\b(?![.%×-]| ?(?:%|×|times))", -0.15),
        # The paper speaking of itself.
        (r"\b(?:[Ww]e|I) (?:\w+ )?(?:discuss|review|begin|start|report|summari[sz]e|conclude|list|refer|omit"
         r"|leave|turn|explain|recall|outline|continue|sketch|illustrate|proceed|take a)\b"
         r"|\bis followed by|\b[Ww]e (?:will|now)\b", -0.8),
        (r"\b(?:two|three|four|five|several|some|various|a number of) (?:\w+ ){0,2}(?:reasons|ways"
         r"|steps|parts"
         r"|aspects|issues|questions|observations|advantages|contributions|challenges|problems|things|factors"
         r"|drawbacks|phases|ideas|properties|stages|components|categories|types|goals|limitations)$"
         r"|^There (?:are|were) (?:two|three|four|several)\b[^:]*$|\b(?:on|has|have) (?:two"
         r"|three) \w+s$", -1.0),
        (r"^We (?:evaluate|compare|test|examine|conduct|perform|show results|consider how|followed)", -0.3),
        (r"^I\b|\bI['’]|\bI (?:hope|think|would)|\b(?:herein|mentioned|just|too)\b", -0.4),
        (r"\b(?:[Dd]etails?|scope of|[Ii]mplemented in|GHz|RAM|compiled with|version \d|approved by|(?:is"
         r"|are|was|were) set"
         r"|we set|tuned|^The statistical|significance level|software package|for simplicity"
         r"|For simplicity)\b", -0.5),
        # How to read a figure, which the speaker can say.
        (r"\b(?:[xy]-axis|panel|columns?|rows?|dashed|dotted|solid line|shaded|error bars|in (?:bold|red"
         r"|blue))\b", -0.4),
    )
]  # fmt: skip
_ILLUSTRATION = re.compile(r"(?:For (?:example|instance)|Instead|Similarly|Likewise|Conversely)\b")
_LONE_LETTER = re.compile(r"(?<![\w'’.-])[b-zB-HJ-Z](?![\w'’.-])")
_CODE_NAME = re.compile(r"\b(?:\w*[A-Z]\w*[A-Z]\w*|[A-Za-z]+\d\w*)\b(?!\))")
_PRONOUNS = ("it", "they", "this", "these", "one", "some")


def promise(reading: Reading, index: int) -> float:
    """A guess at the worth that needs no parse, to decide which sentences to parse."""
    text = reading.text(index)
    return (
        _by_place(reading, index) + _by_wording(reading, index, text) - 0.02 * max(0, len(text.split()) - 18)
    )


def worth(reading: Reading, index: int, short: Shortened) -> float:
    value = _by_place(reading, index) + _by_wording(reading, index, " ".join(short.lines))
    lengths = [len(line.split()) for line in short.lines]
    length_cost = sum(cost * max(0, length - limit) for length in lengths for limit, cost in _LONG)
    value -= min(length_cost, HEADLINE_LENGTH_COST) if reading.is_headline(index) else length_cost
    value -= NO_VERB * short.verblessness + ILLUSTRATES * bool(_ILLUSTRATION.match(reading.text(index)))
    if subject := short.clauses[0].subject if short.clauses else None:
        value += CENTRAL_SUBJECT * bool(reading.main_stems.intersection(content_stems(subject.text)))
        value -= PASSIVE * (subject.dep == "nsubjpass") + 2 * LEANS * (subject.lower in _PRONOUNS)
    return value


def as_opening(reading: Reading, index: int) -> float:
    """How well the sentence would say what the paper does."""
    text = reading.text(index)
    is_named = any(name in text for name in reading.names[:1])
    is_beat = reading.beats.get("contribution") == index
    return min(cue_strength(text, "contribution"), 3) + 1.5 * is_named + is_beat - 2 * reading.place(index)[1]


def is_finding(text: str) -> bool:
    result = cue_strength(text, "result") + has_quantity(text) + 0.3 * bool(re.search(r"\d ?[%×]", text))
    return result >= CLEAR_CUE and result > cue_strength(text, "contribution") - 1


def _by_place(reading: Reading, index: int) -> float:
    value = BASE + _ROLE.get(reading.role(index) or "", 0) + TOP_SCORE * reading.standing(index)
    value += SELECTED * reading.is_chosen(index) + BEAT * reading.is_beat(index)
    is_intro_answer = reading.role(index) == "introduction" and reading.chapter(index).role == "contribution"
    value -= OFF_TOPIC * (is_intro_answer and not reading.speaks_of_own_work(index))
    start = reading.paragraph_start(index)
    value += OPENS_PARAGRAPH * (start == index) - IN_PROOF * reading.text(start).startswith("Proof")
    return value + OPENS_SECTION * (index < 3 or reading.section(index - 3) != reading.section(index))


def _by_wording(reading: Reading, index: int, text: str) -> float:
    if not reading.is_english:
        return IN_ABSTRACT
    stems = set(telling_stems(text))
    value = PER_TITLE_WORD * min(3, len(stems & reading.title_stems))
    if reading.role(index) != "abstract":
        value += IN_ABSTRACT * len(stems & reading.main_stems) / max(FEWEST_TELLING, len(stems))
    value += sum(weight * min(max(cue_strength(text, beat), 0), 3) for beat, weight in _PER_CUE.items())
    value += sum(weight for pattern, weight in _WORDINGS if pattern.search(text)) + 0.2 * has_quantity(text)
    names = {
        name for name in _CODE_NAME.findall(text) if not reading.main_stems.issuperset(content_stems(name))
    }
    value -= PER_UNKNOWN_NAME * len(names) + PER_SYMBOL * (
        maths_signs(text) + len(_LONE_LETTER.findall(text))
    )
    value += FINDING * (reading.role(index) == "results" and is_finding(text))
    value -= PER_MISSING_WORD * max(0, FEWEST_TELLING - len(stems))
    return value - LEANS * (leans_back(text) or may_lean_back(text))
