"""The beats of a paper's story, and the English wording that marks each."""

import re
from collections.abc import Sequence

from scislides.text.wording import Cues

BEATS = ("problem", "contribution", "method", "result", "conclusion")
STATING_CUE = 0.8  # what "this paper" alone counts for the contribution

_ADVERBS = r"(?:(?:\w+ly|also|first|then|here|thus|therefore|further|have|now) )*"
_FORMER = r"recent|previous|earlier|prior"
OURS_BUT_NOT_THIS_WORK = rf"{_FORMER}|daily|li[fv]e|understanding"  # after "our"
_OF_EVERYBODY = r"all|live|know"  # after a "we" that does not mean the authors
_THIS_WORK = (
    rf"(?:this|the present|the current|our(?! (?:{_FORMER}))) (?:[\w-]+ )?"
    r"(?:paper|work|study|article|thesis|dissertation|report|review|letter)"
)
_OFFER = r"(?:propos|present|introduc|develop|design|describ|devis|contribut|buil[dt]|creat|implement)\w*"
_WE_MADE = r"[Ww]e (?:have )?(?:buil[dt]|(?:devis|creat)ed?|(?:develop|design)ed)"
_IS_OFFERED = r"\b(?:is|are) (?:proposed|presented|introduced)\b(?! in(?:to|\b(?! this)))"
_UNDERTAKE = (
    r"(?:investigat|stud[iy]|examin|explor|address|analy[sz]|consider|provid|prove|giv|report|extend|aim"
    r"|assess|tackl|focus|show|demonstrat|establish|deriv|evaluat|compar|argu|sought|construct|initiat"
    r"|generali[sz]|obtain|offer|determin|revisit|hypothesi[sz]|estimat|quantif|characteri[sz])\w*"
)
_FIND = r"(?:show|demonstrat|f[io]u?nd|reveal|indicat|suggest|confirm|prove|observ|establish|validate)\w*"
_EVIDENCE = r"(?:(?:result|experiment|evaluation|finding|simulation|measurement)s?|analys[ie]s|stud\w+|data)"
_PROCEDURE = (
    r"\b(?:was|were) (?:\w+ly )?(?:used|employed|applied|conducted|performed|carried out|collected|recruited"
    r"|included|enrolled|selected|assigned|randomi[sz]ed|divided|measured|monitored|recorded|analy[sz]ed"
    r"|assessed|evaluated|examined|investigated|studied|tested|compared|surveyed|interviewed)\b"
)
_TRIAL = (
    rf"\bwe {_ADVERBS}(?:evaluat|compar|test|validat|examin|conduct|perform|carr[yi]|discuss|consider"
    r"|illustrat|(?:pre-?)?train|appl[yi]|describ|explor|investigat)"
    r"|\b(?:is|are) (?:performed|carried out|evaluated)"
    r"|\bwe demonstrate (?:th(?:e|is) (?:new |proposed )?|our )(?:approach|method|paradigm|framework|system)"
)
_OUTCOME = re.compile(
    r"\b(?:show(?!n? how)|f[io]u?nd|reveal|demonstrat\w+ (?:that|the \w+ of)|turns out|outperform|achiev"
    r"|yield|significant|higher|lower|better|faster|(?:reduc|improv|increas|decreas)(?:es|ed|ing)\b)"
)
_P_VALUE, _ESTIMATE = r"\bp ?[<=] ?0?[.·]\d", r"(?:95% ?ci|(?:odds|hazard|risk) ratio)"
_TESTED = re.compile(rf"{_P_VALUE}|{_ESTIMATE}\W{{1,4}}\d")
_SETS_THRESHOLD = re.compile(r"\b(?:considered|regarded|deemed|defined as|set at|threshold)\b")
_ACTIVITY = re.compile(f"{_PROCEDURE}|{_TRIAL}")

# For each beat: how much a wording counts, and the wording, to be matched against lower-case text.
_CUES = {
    "problem": (
        (1.0, r"\b(?:challeng|difficult|bottleneck|drawback|limitation|shortcoming|obstacle)"),
        (1.0, r"\b(?:suffer|fail(?!ure)|lack|ignor|neglect|overlook|cannot|unable)"),
        (1.0, r"\b(?:unclear|unknown|unexplored|unexamined|dearth|(?:little|less) is known|not well)"),
        (
            0.7,
            r"\b(?:problem|expensive|costly|hard\b|limited|vulnerab|threat|risk|burden|poorly|little|inefficien)",
        ),
        (0.7, r"^(?:however|unfortunately|yet|despite|although|while)\b"),
        (0.5, r"\b(?:existing|current|previous|traditional|conventional|remains?)\b"),
        (0.4, r"\b(?:important|crucial|essential|fundamental|critical|major|need)"),
        (-2.0, r"\b(?:we|our|this (?:paper|study|work))\b|\bto (?:address|solve|overcome|tackle) th"),
    ),
    "contribution": (
        (2.3, rf"\b(?:we|i)(?:, \w+,)? {_ADVERBS}{_OFFER}|\b{_THIS_WORK} {_ADVERBS}{_OFFER}"),
        (1.2, rf"\b(?:we|i) {_ADVERBS}{_UNDERTAKE}|\b{_THIS_WORK} {_ADVERBS}{_UNDERTAKE}"),
        (1.5, r"\b(?:aim|goal|purpose|objective|contribution)s? (?:of (?:th|our)[\w ]{,30})?(?:is|was)\b"),
        (1.2, _IS_OFFERED),
        (
            1.0,
            rf"\b(?:(?:present|propose|introduce)s?|{_WE_MADE}) [\w-]+(?: \([\w-]+\))? ?[,:] (?:an?|the) ",
        ),  # by name
        (0.8, rf"\b{_THIS_WORK}|^here\b|^our main (?:result|contribution)"),
        (0.5, r"\b(?:novel|new|the first|called|named|dubbed)\b"),
        (-0.8, r"\b(?:also|further|furthermore|finally|then|additionally|moreover|addition|future|second)\b"),
    ),
    "method": (
        (1.5, r"\b(?:key|main|basic|core|central) (?:idea|insight|observation|ingredient|technique)"),
        (
            1.0,
            r"\b(?:our|the proposed) (?:\w+ )?(?:approach|method|model|system|algorithm|technique|solution)",
        ),
        (
            1.0,
            rf"\b(?:we|{_THIS_WORK}) {_ADVERBS}"
            r"(?:use|appl|employ|train|model|combin|exploit|leverag|formulat|collect|survey|recruit|interview)",
        ),
        (1.0, _PROCEDURE),
        (0.7, r"\b(?:based on|consists? of|relies on|by \w+ing|using|uses|combin|exploit|leverag)"),
        (-1.0, r"\b(?:outperform|results?\b|future|existing|previous|extensive|hope|motivated by)"),
        (-1.0, rf"\bwe {_ADVERBS}(?:compare|demonstrate|show|evaluate|validate)\b|been validated|subgroup"),
        (-1.0, r"\b(?:(?<!to )achiev|won\b|state.of.the.art|experiments\b|evaluation is)"),
    ),
    "result": (
        (1.3, rf"\b{_EVIDENCE}\b.{{,80}}?\b{_FIND}|\b(?:we|{_THIS_WORK}) {_ADVERBS}{_FIND}"),
        (1.3, r"\b(?:outperform|(?<!to )achiev|surpass|speed-?ups?\b|faster|superior|beats?\b|attain|won\b)"),
        (
            0.7,
            r"\b(?:improv|reduc|increas|decreas|better|higher|lower|smaller|fastest|optimal|yield|obtain|gains?\b|discover)",
        ),
        (0.5, r"\b(?:significant|substantial|state.of.the.art|than\b|compared|up to|associated with)"),
        (1.5, r"\b(?:main|key|principal) (?:\w+ )?(?:result|finding)s? (?:is|was|are)"),
        (1.0, rf"{_P_VALUE}|{_ESTIMATE}|\d%? vs"),
        (0.4, r"\b(?:we|our)\b"),
        (-0.6, r"\bshow[ns]? how|\b(?:perform|conduct)\w* (?:\w+ )?experiments"),
        (-1.5, r"\b(?:future|will|would|may|hope|plan to|could help)\b"),
        (-1.5, r"^(?:\w+ )?(?:previous|recent|prior) |recent (?:work|stud|find|result)"),
    ),
    "conclusion": (
        (1.5, r"\b(?:conclude|in conclusion|in summary|to summari[sz]e|taken together|overall,)"),
        (1.0, rf"\b(?:we|{_EVIDENCE}|{_THIS_WORK}) {_ADVERBS}(?:{_FIND}|{_OFFER}|highlight)"),
        (0.5, r"\b(?:we|our)\b"),
        (-1.5, r"\b(?:future|plan|will|would|hope|intend|currently|may|might|open (?:problem|question))\b"),
        (-3.0, r"\?$"),
        (-0.8, r"\b(?:also|additionally|further|furthermore|in addition|second|third|did not have)\b"),
    ),
}
_BEAT_CUES = {beat: Cues(cues) for beat, cues in _CUES.items()}
_OWN_WORK = re.compile(
    rf"\bwe\b(?! (?:{_OF_EVERYBODY}))|\bour (?!{OURS_BUT_NOT_THIS_WORK})"
    rf"|^i |{_THIS_WORK}|{_IS_OFFERED}"
    r"|\b(?:aim|objective|purpose) (?:is|was)"
)
_REPORTS = re.compile(rf"^(?:we|here|in this) (?!{_OF_EVERYBODY})|{_PROCEDURE}")
MADE_THING = (
    r"(?:system|model|framework|library|tool|toolkit|method|algorithm|language|platform|package|program"
    r"|protocol|service|data ?(?:base|set)|benchmark|compiler|architecture)\b"
)
_CALLS = r"(?:called|named|dubbed)"
_BRINGS = (
    r"(?:(?:propose|present|introduce|(?:[Ww]e|paper) (?:describe|develop|design))s?"
    rf"|{_WE_MADE})"
)
# An inner capital, and no plural: "FrostNet" and "iProbe", but not "GPUs".
_COINED = r"(?=[\w-]{3})[A-Za-z]{1,30}[A-Z][\w-]*+(?<![A-Z]s)"
_NAME = rf"(?:[A-Z][\w-]{{2,}}|{_COINED})"
# "We present Bayesian bounds" names nothing, and "Others use a link called RDMA to" nothing of theirs.
_NAMINGS = [
    re.compile(pattern)
    for pattern in (
        rf"\b(?:{_BRINGS}|{_CALLS}|we call) ({_NAME})(?=[,.:]| \()",
        rf"\b{_BRINGS} ({_COINED})(?= (?:that|which|\d ?,))",
        rf"\b{_BRINGS} [^.]{{1,150}}? {_CALLS} ({_COINED})(?! [A-Z])",
        rf"(?:\bOur|that our) {MADE_THING}, ({_NAME}),",
    )
]
_DEFINITION = re.compile(rf"(\S+) is an? (?:\S+ ){{0,5}}?{MADE_THING}")
_OBJECTION = re.compile(r"(?:However|Unfortunately|Yet|But|Nevertheless)\b|[^,]*, however,")
_CITATION = re.compile(r"\[\d|et al\b|[A-Za-z],? \(?(?:19|20)\d\d[a-z]?[)\];]")
_QUANTITY = re.compile(
    r"\d ?(?:%|×|x\b|-?fold|times|per ?cent|points?|bits?|[kmgt]i?b\b|[mµn]s\b|db\b)|(?<![\w.-])\d+[.·]\d"
    r"|orders? of magnitude|factor of|\b(?:twice|(?:two|three|four|five|ten) times)\b"
)


def cue_strength(text: str, beat: str) -> float:
    """How clearly the wording marks the sentence as this beat: 1 is a fair sign, 2 a strong one."""
    return _BEAT_CUES[beat].weigh(text.lower())


def has_quantity(text: str) -> bool:
    """Whether it gives a measurement, such as "12%" or "3.1 times", and not just a year or a name."""
    return bool(_QUANTITY.search(text.lower()))


def reports_test(text: str) -> bool:
    """Whether it gives an outcome with a p-value, a confidence interval or a ratio of risks."""
    lower = text.lower()
    return bool(_TESTED.search(lower)) and not (_SETS_THRESHOLD.search(lower) or is_activity(text))


def speaks_of_own_work(text: str) -> bool:
    return bool(_OWN_WORK.search(text.lower()))


def is_activity(text: str) -> bool:
    """Whether it tells only what was done to get a result, and not the result."""
    lower = text.lower()
    return bool(_ACTIVITY.search(lower)) and not _OUTCOME.search(lower)


def reports_work(text: str) -> bool:
    """Whether it opens with the authors, or tells in the passive what they did."""
    return bool(_REPORTS.search(text.lower()))


def turns_to_own_work(text: str, names: Sequence[str]) -> bool:
    """Whether an abstract could leave the background here. A passing "we" is no turn."""
    is_stated = speaks_of_own_work(text) and cue_strength(text, "contribution") >= STATING_CUE
    return is_stated or reports_work(text) or defines_work(text, names)


def defines_work(text: str, names: Sequence[str]) -> bool:
    """A title's first word may name the subject instead: "Sepsis is a leading cause" defines nothing made."""
    definition = _DEFINITION.match(text)
    return definition is not None and definition[1] in names


def names_of_work(title: str, abstract: str) -> list[str]:
    """What the authors call the thing that they made."""
    named = (name for naming in _NAMINGS for name in naming.findall(abstract))
    return [*named, *re.findall(r"^(\S{3,}): ", title)]


def is_objection(text: str) -> bool:
    """Whether it turns against what was just said."""
    return bool(_OBJECTION.match(text))


def cites_others(text: str) -> bool:
    """Whether it reports other people's work: it has a citation, and no "we"."""
    return bool(_CITATION.search(text)) and not speaks_of_own_work(text)
