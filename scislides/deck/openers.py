"""Delete the words that tie a sentence to its paragraph: "However,", "In this paper, we show that"."""

import re

from scislides.deck.asides import mend_punctuation
from scislides.deck.references import REFERENCES, masked
from scislides.text.labels import CLAIM_LABEL

_THIS = r"(?:this|the present|the current|our)"
_PAPER = rf"{_THIS} (?:paper|work|article|chapter|report|thesis|dissertation|letter|note|manuscript)"
_STUDY = rf"{_THIS} (?:study|research|section|subsection|contribution)"
_CONNECTIVE = (
    r"however|moreover|furthermore|therefore|thus(?! far)|hence|likewise|additionally|also|nevertheless"
    r"|nonetheless|consequently|accordingly|finally|lastly|firstly|secondly|thirdly|indeed|meanwhile"
    r"|conversely|but|and|yet(?! another)|unfortunately|fortunately|for (?:example|instance)"
    r"|on the other hand|in particular(?=,| we| the)|in addition(?! to)|in contrast(?! to| with)"
    r"|as a result(?! of)|in (?:fact|summary|conclusion|other words)|to this (?:end|aim)|instead(?! of)"
    r"|similarly(?! to)"
)
# These are connectives only before a comma: "First, we" but not "First responders".
_BEFORE_COMMA = (
    r"first|second|third|fourth|fifth|sixth|seventh|eighth|next|last|further|besides|still|so|now|here"
    r"|again|rather|namely|that is|(?:more |most |perhaps |somewhat |very )?(?:specifically|precisely"
    r"|concretely|importantly|formally"
    r"|interestingly|surprisingly|notably|remarkably|crucially|critically|strikingly)|particularly|clearly"
    r"|obviously|naturally|actually|essentially|basically|briefly|subsequently|alternatively|of course"
    r"|as (?:expected|such|well|a consequence)|not surprisingly|unsurprisingly|by (?:contrast|comparison)"
    r"|(?:on the )?contrary|on (?:the )?one hand|at the same time|at its core|taken together|altogether"
    r"|in (?:turn|sum|short|brief|essence|detail|a nutshell|comparison|this (?:regard|respect|context))"
    r"|to (?:summari[sz]e|conclude|sum up|begin with|start with|that end|make matters worse)"
    r"|first of all|all in all|for (?:this|that|these) (?:reason|purpose)s?|because of this|what is more"
    r"|as (?:(?:can be )?seen|shown|illustrated) (?:in|from) (?:the|this) (?:figure|table|plot)"
    r"|as (?:we|one) can see|as can be seen|last but not least|in the following|in what follows"
    r"|along (?:this|these) lines?|towards? this (?:end|goal)|with this in mind|ultimately|along the way"
    r"|to be (?:more )?(?:precise|specific)|in a similar vein|not least|whereas|to reiterate"
    r"|(?:in|by) (?:so doing|doing so)(?=, we)"
    r"|in response|on (?:an? (?:\w+ly )?(?:different|related|separate)|another) (?:front|note)"
    r"|put (?:another way|differently|simply)|even so|hereafter|in (?:either|any) case"
    r"|(?:(?:in order )?to (?:do|achieve|address|solve|overcome|tackle|avoid|answer|fill|bridge|alleviate"
    r"|mitigate|handle|deal with|remedy|test|resolve|accomplish|verify)|based on|motivated by|inspired by"
    r"|building on|in light of|in view of) (?:so|this|that|these|such|the above)(?: [\w-]+){0,3}"
)
_BEFORE_WE = (
    r"then|first|second|third|next|further|here|herein|now|so|overall|specifically|to do (?:so|this)"
    rf"|in {_STUDY}|in the context of {_PAPER}"
)
_FIRST_MARK = r"\(?[1ia]\)"
# The list goes on in later sentences, so its lead would promise several things and name one.
_FIRST_CONTRIBUTION = (
    r"(?:the|our) (?:\w+ ){0,2}contributions (?:[\w-]+ ){0,9}(?:follows|following|are|\w+-?fold)"
    rf":(?: (?:{_FIRST_MARK}|•|first,))?(?= we (?!.*(?:\b(?:2|ii|b)\)|•|;|\bsecond,)))"
)
_OPENER = re.compile(
    rf"(?:(?:{_CONNECTIVE})\b(?!-),?|(?:{_BEFORE_COMMA}),|(?:{_BEFORE_WE}),?(?= (?:we|our)\b)"
    rf"|in {_PAPER}\b,?|{_FIRST_CONTRIBUTION}|{CLAIM_LABEL}) ",
    re.IGNORECASE,
)

# Frames that assert their clause. "Suggests that" and "we believe that" hedge it, so they stay.
_ADVERBS = (
    r"(?:(?:also|further|then|first|now|thus|therefore|clearly|empirically|experimentally|theoretically"
    r"|again) )*"
)
_SHOWS = (
    r"(?:(?:show|demonstrate|reveal|confirm|prove|observe|note|notice|conclude|establish|verify|highlight"
    r"|illustrate|stress|emphasi[sz]e|remark|report)(?:s|d|ed|n)?|(?:finds?|found)(?: out)?|see|seen|saw"
    r"|point out)"
)
# "Experiments on three datasets". A named test bed or a simulation stays: the claim rests on it.
_EVIDENCE = (
    r"(?:(?:the|an?|our|these|this|both|extensive|comprehensive|thorough|experimental|empirical|numerical"
    r"|theoretical|evaluation|main|further|detailed|overall|human|quantitative|qualitative|and) )*"
    r"(?:results?|experiments?|evaluations?|analys[ie]s|findings|figure|table)"
    r"(?: (?:conducted |performed )?(?:on|with|over|across|using) "
    r"(?-i:(?!simulat|synthetic|small|toy|not )[a-z-]+ ){0,4}(?:data ?sets?|benchmarks?|corpora|tasks|data))?"
)
_WE_SHOW = rf"(?:we|I|one) {_ADVERBS}(?:(?:can|have|will|should) )?{_ADVERBS}{_SHOWS}"
_FRAME = re.compile(
    rf"(?:(?:(?:through|via|with|in|from|using) {_EVIDENCE},? )?{_WE_SHOW}(?: (?:in|from) {REFERENCES})?"
    rf"|(?:this|{_PAPER}|{_STUDY}|{_EVIDENCE}|{REFERENCES}) {_ADVERBS}(?:ha(?:ve|s) )?{_SHOWS}"
    rf"|(?:note|notice|observe|recall|remember)(?: also)?"
    rf"|it (?:is|was|can be|should be|must be) {_ADVERBS}(?:{_SHOWS}|clear|evident|obvious|well.known"
    r"|worth \w+ing|(?:important|interesting|easy) to (?:note|see|observe|mention))|it turns out"
    r"|(?:this|that) means)(?:, however,| here)? that,? (?!(?:is|of|which)\b)"
    rf"(?!{_FIRST_MARK} )",  # numbered claims need it as their lead
    re.IGNORECASE,
)
# Not "When testing X, we found that": without its "we", the claim's subject would do the testing.
_FRAME_AFTER_CONDITION = re.compile(
    rf"((?:For|In|On|When(?! \w+ing )|With|Under|At) (?:[^,]|,\d)+, ){_WE_SHOW} that,? "
)
ACT = (
    r"(?:(?:propos|provid|demonstrat|deriv|describ|introduc|giv|prov|analy[sz]|evaluat|illustrat|explor"
    r"|investigat|characteri[sz]|argu|compar|validat|conclud|us|examin|observ)ed?|find|found|identify|verify"
    r"|(?:present|discuss|show|develop|suggest|offer|report|establish|confirm|obtain|highlight)(?:ed)?|apply)"
)
# In "We show that A holds and propose B", the second half has no subject once the frame has gone.
_SECOND_ACT = re.compile(rf",? (?:and|but) (?:then |also |further |thus |\w+ly )?{ACT} .*")
# Only after an opening phrase: between two statements, "however" carries the contrast.
_CONNECTIVE_AFTER_PHRASE = re.compile(
    r"^((?:In|For|On|At|With|Under)(?: (?!(?:we|is|are|was|were)\b)[^\s,]+){1,5})"
    r", (?:however|therefore|though)(?=,)"
)
# Only between the first subject and its verb: elsewhere it carries the reason, or joins two clauses.
_CONNECTIVE_AFTER_SUBJECT = re.compile(
    r"^((?:(?!(?:and|but|or|because|is|are|was|were|has|have) )[\w’'-]+ ){1,6}?)"
    r"(?:therefore|nonetheless|nevertheless|instead(?! of\b| \w+ing\b))"
    r" (?!(?:we|its?|they|the(?:ir|re|se)?|this|our|an?|no) )(?=[a-z])"
)
_INSIDE = [
    re.compile(pattern)
    for pattern in (
        r"(?<=\w), (?:however|therefore|thus|moreover|furthermore|in turn|in fact|in contrast"
        r"|on the other hand|of course|though|instead|indeed|nevertheless),(?= (?!an? |the |we |it ))",
        r"(?:(?<=\b[Ww]e)|(?<=\bis)|(?<=\bare)|(?<=\bwas)|(?<=\bwere)|(?<=\bcan)|(?<=\bhas)|(?<=\bhave))"
        r" (?:therefore|thus(?! far)|hence|however|additionally|indeed|in fact)(?= \w)",
        r"(?<=^[Ww]e) (?:also|further|then|now|here|next|finally|first(?! \w+ .*\bthen\b))(?= \w)",
        r"\bthe design(?:, \w+,)? and (?:implementation|evaluation) of (?=[A-Z]\w+, an? )",
        r",? (?:e\.g\.|i\.e\.|for example|for instance)[,:]?(?=\.?$)",
        r", (?:however|though)(?=\.?$)",
        r"(?<!not )(?<!are )(?<!is )\b[Ii]n order (?=to\b)",
    )
]


def drop_openers(text: str) -> str:
    return masked(text, _drop_openers)


def _drop_openers(text: str) -> str:
    before = None
    while text != before:
        before = text
        if opener := _OPENER.match(text):
            text = text[opener.end() :]
        elif frame := _FRAME.match(text):
            text = _standing_alone(text[frame.end() :]) or text
        elif frame := _FRAME_AFTER_CONDITION.match(text):
            claim = _standing_alone(text[frame.end() :])
            text = frame[1] + claim if claim else text
        text = _CONNECTIVE_AFTER_SUBJECT.sub(r"\1", _CONNECTIVE_AFTER_PHRASE.sub(r"\1", text))
        for pattern in _INSIDE:
            text = pattern.sub("", text)
    return mend_punctuation(text)


def _standing_alone(claim: str) -> str:
    """What followed "We show that", made to stand alone; nothing if it cannot."""
    claim = re.sub(r", (and|but) (?:also )?that (?=\w)", r", \1 ", claim)
    act = _SECOND_ACT.search(claim)
    first = claim[: act.start()] if act else claim
    needs_frame = re.search(r"(?:,| and| but) (?:also )?(?:that|how|why) ", first)
    needs_act = act and (len(first.split()) < 5 or "but" in act[0][:6] or re.search(r"\d", act[0]))
    return "" if needs_frame or needs_act else first
