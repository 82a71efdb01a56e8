"""Delete the words that tie a sentence to its paragraph: "However,", "In this paper, we show that"."""

import re

from scislides.deck.asides import mend_punctuation
from scislides.deck.references import REFERENCES

_PAPER = r"(?:this|the present|the current|our) (?:paper|work|article|chapter|report|thesis|letter|note)"
_STUDY = r"(?:this|the present|the current|our) (?:study|research|section|subsection|contribution)"
_CONNECTIVE = (
    r"however|moreover|furthermore|therefore|thus(?! far)|hence|likewise|additionally|also|nevertheless"
    r"|nonetheless|consequently|accordingly|finally|lastly|firstly|secondly|thirdly|indeed|meanwhile|conversely"
    r"|but|and|yet(?! another)|unfortunately|fortunately|for (?:example|instance)|on the other hand"
    r"|in particular(?=,| we| the)|in addition(?! to)|in contrast(?! to| with)|as a result(?! of)"
    r"|in (?:fact|summary|conclusion|short|other words)|to this end|instead(?! of)|similarly(?! to)"
)
# These are connectives only before a comma: "First, we" but not "First responders".
_BEFORE_COMMA = (
    r"first|second|third|fourth|next|last|further|besides|still|so|now|here|again|rather|namely|that is|as such"
    r"|(?:more |most |perhaps |somewhat |very )?(?:specifically|precisely|concretely|importantly|interestingly"
    r"|surprisingly|notably|remarkably|crucially|formally|critically|strikingly)|particularly|clearly|obviously"
    r"|naturally|actually|essentially|basically|briefly|subsequently|alternatively|of course|as expected"
    r"|not surprisingly|unsurprisingly|by contrast|on the contrary|on (?:the )?one hand|at the same time"
    r"|in (?:turn|sum|brief|essence|detail|a nutshell|comparison|this (?:regard|respect|context))|taken together"
    r"|to (?:summari[sz]e|conclude|sum up|begin with|that end|be specific|illustrate)|first of all|all in all"
    r"|as a consequence|for (?:this|that|these) (?:reason|purpose)s?|because of this|what is more|altogether"
    r"|as (?:we|one) can see|as can be seen|last but not least|motivated by this|in the following|in what follows"
    r"|(?:in order )?to (?:do|achieve|address|solve|overcome|tackle|avoid|answer|fill|bridge|alleviate|mitigate"
    r"|handle|deal with|remedy|test|resolve|accomplish|verify|this) (?:so|this|that|these|such|the above)(?: [\w-]+){0,2}"
    r"|(?:based on|motivated by|inspired by|building on|in light of|in view of) (?:this|these|the above)(?: [\w-]+){0,2}"
)
_BEFORE_WE = (
    rf"then|first|second|third|next|here|herein|now|so|overall|specifically|to do (?:so|this)|in {_STUDY}"
)
_ADVERBS = r"(?:(?:also|further|then|first|now|thus|therefore|clearly|empirically|experimentally|again) )*"
_SHOWS = (
    r"(?:(?:show|demonstrate|reveal|confirm|prove|observe|note|notice|conclude|establish|verify|highlight"
    r"|illustrate|stress|emphasi[sz]e|remark|report)(?:s|d|ed|n)?|finds?|found|see|seen|saw|point out)"
)
_EVIDENCE = (
    r"(?:(?:the|our|these|this|extensive|comprehensive|experimental|empirical|numerical|evaluation|main"
    r"|further|detailed|overall) )*(?:results?|experiments?|evaluations?|analys[ie]s|findings|data|figure|table)"
)
_FRAME = (
    rf"(?:(?:we|I|one|this|{_PAPER}|{_STUDY}|{_EVIDENCE}|{REFERENCES}) {_ADVERBS}(?:(?:can|have|has|will) )?"
    rf"{_ADVERBS}{_SHOWS}|(?:note|notice|observe|recall)(?: also)?"
    rf"|it (?:is|was|can be|should be|must be) {_ADVERBS}(?:{_SHOWS}|clear|evident|obvious|well.known|worth \w+ing"
    r"|(?:important|interesting|easy) to (?:note|see|observe|mention))|it turns out"
    r"|(?:this|that) means)(?:, however,| here)? that\b,?"
)
_OPENER = re.compile(
    rf"(?:(?:{_CONNECTIVE})\b(?!-),?|(?:{_BEFORE_COMMA}),|(?:{_BEFORE_WE}),?(?= (?:we|our)\b)|in {_PAPER}\b,?) ",
    re.IGNORECASE,
)
_OPENING_FRAME = re.compile(rf"{_FRAME} (?!(?:is|of|which)\b)", re.IGNORECASE)
# "Experiments on three datasets show that". A named test bed or a caveat stays: the claim rests on it.
_EVIDENCE_FRAME = re.compile(
    rf"(?i:(?:an? )?{_EVIDENCE}) (?:(?:conducted|performed|carried out) )?(?:on|with|over|across|using) "
    rf"(?:(?!simulat|synthetic|small|toy|not )[a-z-]+ ){{1,4}}(?:data ?sets?|benchmarks?|corpora|tasks|data) "
    rf"{_ADVERBS}{_SHOWS} that "
)
# In "We show that A holds and propose B", the second half has no subject once the frame has gone.
_SECOND_ACT = re.compile(
    r",? (?:and|but) (?:then |also |further |thus |\w+ly )?(?:(?:propos|provid|demonstrat|deriv|describ|introduc|giv"
    r"|prov|analy[sz]|evaluat|illustrat|explor|investigat|characteri[sz]|argu|compar|validat|conclud|us)ed?"
    r"|(?:present|discuss|show|develop|suggest|offer|report|establish|confirm|design|obtain|highlight)(?:ed)?"
    r"|find|found|identify|verify|apply|study)\b.*"
)
_INSIDE = [
    re.compile(pattern)
    for pattern in (
        r"(?<=\w), (?:however|therefore|thus|moreover|furthermore|in turn|in fact|in particular|in contrast"
        r"|on the other hand|of course|though|instead|indeed|nevertheless),(?= )",
        r"(?:(?<=\b[Ww]e)|(?<=\bis)|(?<=\bare)|(?<=\bwas)|(?<=\bwere)|(?<=\bcan)|(?<=\bhas)|(?<=\bhave))"
        r" (?:therefore|thus(?! far)|hence|however|additionally|indeed|here|in fact)(?= \w)",
        r"(?<=^[Ww]e) (?:also|further|then|now|next|finally|first(?! \w+ .*\bthen\b))(?= \w)",
        r"(?<=^[Ww]e )(?:will )(?=show|present|see|describe|use)",
        r"(?<!not )\bin order (?=to\b)",
    )
]


def drop_openers(text: str) -> str:
    before = None
    while text != before:
        before = text
        if opener := _OPENER.match(text):
            text = text[opener.end() :]
        elif frame := _OPENING_FRAME.match(text) or _EVIDENCE_FRAME.match(text):
            text = without_frame(text[frame.end() :])
        for pattern in _INSIDE:
            text = pattern.sub("", text)
    return mend_punctuation(text)


def without_frame(claim: str) -> str:
    """Make what followed "We show that" stand alone."""
    return re.sub(r"\b(and|but),? (?:also )?that (?=\w)", r"\1 ", _SECOND_ACT.sub("", claim))
