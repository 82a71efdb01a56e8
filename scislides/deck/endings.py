"""Cuts from some word to the end of the sentence: ", which ...", "such as ...", "and does ..."."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from scislides.deck.asides import QUALIFIER
from scislides.deck.clause import (
    COUNT,
    FINITE,
    FIRM,
    HARD,
    LAST,
    LIGHT,
    MEASUREMENT,
    NEEDS_MORE,
    OFFERS,
    SUBJECTS,
    Clause,
    Cut,
    is_apposition,
    is_clause,
    is_complete,
    is_punctuation,
    leaves_bare_deed,
    may_be_plural,
    spelled,
    telling_stems,
)
from scislides.deck.syntax import Word

EXAMPLE = r"(?:such as|including|e\.g\.|for example|for instance|like|ranging from)"
RELATIVE = r"(?:(?:(?:each|all|both|one|on top) of |in |for |from |by |on |with )?which|who|whose|whereby)"
MIN_DESCRIPTION = 4  # telling words that a new thing keeps when its "that ..." goes
TOO_FEW_ADDED = 3  # words, with "and"; so short an ending saves little, and is often a noun misread

_FORMS = {"VB": "plain", "VBP": "plain", "VBZ": "singular", "VBD": "past", "VBN": "past"}
_AFTER_COMMA = {
    RELATIVE: LIGHT,
    EXAMPLE: LIGHT,
    r"(?:and )?(?:thus|thereby|hence|therefore|so)": LIGHT,
    r"where(?!.*\bx\b)": FIRM,  # with a formula it is a definition or a condition
    r"i\.e\.|that is ,|namely|specifically|(?:and )?(?:in particular|notably)": FIRM,
    r"(?:mainly |largely )?(?:because|due to)|since|owing to|thanks to|as well as|along with": FIRM,
    r"with the (?:aim|goal)|in addition to|as opposed to|rather than|instead of|similar to": FIRM,
}
_WITHOUT_COMMA = {
    r"such as|including|e\.g\.|ranging from": LIGHT,
    r"because|so that|so as to|thereby|with the (?:aim|goal)": FIRM,
    r"rather than|instead of": HARD,
}
_OPENS_ENDING = frozenset(
    re.findall(r"\S+", ", -- and such e.g. because so thereby with rather instead since that which to by via")
)
_LIMITS = re.compile(
    r"\b(?:if|when(?:ever)?|unless|except|only|provided|assuming|as long as|respectively|on average"
    r"|at the (?:cost|expense|price)|albeit|although|though|but|compared|in comparison|relative to"
    r"|given|depending|excluding|ignoring|considering|comparing|according|despite|controlling|adjusting)\b"
)
_BINDS_BOTH = re.compile(
    r"\b(?:both|between|either|neither|whether|only|if|when|unless|trade.?offs?)\b", re.I
)
_ANNOUNCES = re.compile(
    r"\b(?:two|three|four|five|several|following|follows|some|various|many|other|certain|\w+fold"
    r"|different|novel|a (?:number|variety|range) of)\b(?: \S+){0,2}$"
)
AWAITS_MORE = re.compile(
    r"the following|, (?:for (?:example|instance)|namely|that is|in particular|specifically|notably)$"
)
NAMING = re.compile(r"which we (?:call|name|term|dub|refer to as)(?:e?d)? ")  # the talk goes on to use it
_TAKES_INFINITIVE = re.compile(
    r"(?:strateg|abilit|opportunit)(?:y|ies)|approach(?:es)?|(?:way|method|technique|attempt|effort|mean)s?"
)
_DEFINES = re.compile(r"\b(?:is|was|aims?|aimed) to\b|\bfirst\b")
_LIGHT_VERB = re.compile(r"do(?:es|ne)?|did|ha(?:ve|s|d)")  # "can do little [to detect it]"
_AIM = re.compile(r"\b(?:aim|goal|objective|purpose)")
_COMPARES = re.compile(r"\b(?:compar|combin|associat|correlat|replac|outperform|than\b)")
_INTRODUCES = re.compile(rf"\b(?:{OFFERS}|describ)\w* ")
_MADE_OF = re.compile(r"\b(?:consist\w*|composed|comprised|made up) of\b|\bcompris(?:es?|ing)\b")
_FURTHER_PARTS = re.compile(
    r", (?:featuring|as well as|(?:along|together) with|(?:followed|accompanied) by|plus) "
)
_COUNTED_LIST_BEGUN = re.compile(rf"{COUNT}\w+s(?: of [^,:]+)? [,:] (?!.*\b(?:and|or)\b)")
_NEW_THING = re.compile(
    rf"(?:we|this \w+) (?:\w+ )?{_INTRODUCES.pattern}(?:.* , )?an? (?!.* (?:of|with|that|which|the) )(.*)"
)


def endings(clause: Clause) -> Iterator[Cut]:
    words = clause.words
    start = words.index(clause.verb) + 1 if clause.verb else len(words)
    for at in range(start, len(words) - 1):
        if words[at - 1].text == "," or (words[at].lower not in _OPENS_ENDING and words[at].tag != "VBG"):
            continue
        kept, ending = clause.only(words[:at]), words[at:]
        if is_complete(kept.words, ending) and not AWAITS_MORE.search(kept.text):
            has_comma = ending[0].text in (",", "--")
            above = _after_comma(kept, ending[1:]) if has_comma else _without_comma(kept, ending)
            if above is not None and not leaves_bare_deed(kept, ending) and not _names_parts(kept, ending):
                yield Cut(ending, above)


def _names_parts(kept: Clause, ending: Sequence[Word]) -> bool:
    """Whether the ending has a part that was promised, by "consists of a pump" or "two parts, a pump"."""
    rest = spelled(ending)
    predicate = kept.words[kept.words.index(kept.verb) :] if kept.verb else kept.words
    ends_list = re.search(r", (?:and|or) ", rest) and _COUNTED_LIST_BEGUN.search(spelled(predicate))
    adds_second = rest.startswith(", as well as ") and re.search(COUNT, spelled(predicate))
    return bool(ends_list or adds_second or (_MADE_OF.search(kept.text) and _FURTHER_PARTS.search(rest)))


def first_match(rules: dict[str, int], words: Sequence[Word]) -> int | None:
    """The threshold of the first rule that these words open with."""
    phrase = spelled(words)
    return next((above for pattern, above in rules.items() if re.match(rf"(?:{pattern}) ", phrase)), None)


def _after_comma(kept: Clause, phrase: Sequence[Word]) -> int | None:
    first = next((word for word in phrase if word.tag != "RB"), phrase[0])
    if _turns_against(phrase):
        return None
    names_offer = phrase[0].lower == "namely" and _INTRODUCES.search(spelled(kept.words))
    if names_offer or NAMING.match(spelled(phrase)):
        return LAST
    if (above := first_match(_AFTER_COMMA, phrase)) is not None:
        is_promised = first.tag not in ("WDT", "WP") and _ANNOUNCES.search(kept.text)
        return LAST if re.search(r"\b(?:only|but)\b", spelled(phrase)) else HARD if is_promised else above
    if _LIMITS.search(spelled(phrase)) or _continues_list(kept, phrase, first):
        return None
    is_participle = first.dep in ("advcl", "acl") and first.lower not in ("called", "named", "termed")
    if is_participle and first.tag == "VBG" and first.lower != "using":
        return LIGHT
    if (is_participle and first.tag in ("VBG", "VBN")) or (first.lower == "as" and first.dep == "mark"):
        is_scope = first.lower != "as" and (
            MEASUREMENT.search(kept.text) or re.search(r"\d", spelled(phrase))
        )
        return None if is_scope else FIRM
    if is_apposition(phrase):
        return None if _INTRODUCES.search(spelled(kept.words[-4:])) else FIRM
    if first.lower == "with" and not MEASUREMENT.search(kept.text) and not _COMPARES.search(kept.text):
        return HARD
    return _without_comma(kept, phrase)


def _turns_against(phrase: Sequence[Word]) -> bool:
    """In "Fans help[, such as in hollows, but they are loud]" the ending holds half of the statement."""
    turns = (
        at + 2 for at, (comma, but) in enumerate(pairwise(phrase)) if (comma.text, but.lower) == (",", "but")
    )
    after = phrase[next(turns, len(phrase)) :]
    # A verb right after the "but" still belongs to the ending: ", which is cheap, but needs power".
    return bool(after) and after[0].tag not in FINITE and any(word.tag in FINITE for word in after)


def _continues_list(kept: Clause, phrase: Sequence[Word], first: Word) -> bool:
    """As in "it is cleaned, dried and weighed" or "the steps of loading, linking and running"."""
    if kept.words[-1].lower.endswith("ing") and first.lower.endswith("ing"):
        return True
    if re.match(r"\S+ (?:, )?(?:and|or) ", spelled(phrase)):
        return True
    is_joined = any(a.lower in ("and", "or") and b.tag == first.tag for a, b in pairwise(phrase[2:]))
    return is_joined and any(word.tag == first.tag for word in kept.words)


def _without_comma(kept: Clause, phrase: Sequence[Word]) -> int | None:
    # "X does not fail because Y" denies the reason, not the failure.
    if kept.is_negated or _LIMITS.search(spelled(phrase)) or len(phrase) < 2:
        return None
    first = phrase[0]
    if kept.words[-1].tag == "RB" and first.lower in ("because", "by", "since", "to"):  # "partly because"
        return None
    if first.lower == "and":
        if _DEFINES.search(kept.text):  # half of an idea is not the idea, but one aim of two is an aim
            return HARD if phrase[1].tag == "TO" and _AIM.search(kept.text) else None
        return FIRM if _adds_a_statement(kept, phrase) else None
    if (above := first_match(_WITHOUT_COMMA, phrase)) is not None:
        is_vague = (
            not kept.words[-1].tag.startswith("NN")
            or _is_bare(kept.words[-1])
            or _ANNOUNCES.search(kept.text)
        )
        return None if above == LIGHT and is_vague else above
    if first.lower == "since" and first.dep == "mark" and first.head and is_clause(first.head):
        return FIRM
    if first.lower in ("that", "which") or (first.dep == "acl" and first.tag == "VBG"):
        return HARD if _describes_new_thing(kept, phrase) else None
    return _manner_or_purpose(kept, first, phrase[1])


def _is_bare(noun: Word) -> bool:
    """A mere "tasks" says nothing without its "such as"; "vision tasks" does."""
    return noun.child("amod", "compound") is None


def _describes_new_thing(kept: Clause, phrase: Sequence[Word]) -> bool:
    """In "We present X, a fast key-value store [that ...]" what is left still says what X is."""
    shape = _NEW_THING.fullmatch(spelled(kept.words))
    is_compound = phrase[0].tag == "VBG" and phrase[1].tag.startswith("NN")  # "word embedding mappings"
    opens_clause = phrase[0].tag in ("WDT", "VBG") and kept.words[-1].tag.startswith("NN") and not is_compound
    return shape is not None and opens_clause and len(telling_stems(shape[1])) >= MIN_DESCRIPTION


def _manner_or_purpose(kept: Clause, first: Word, second: Word) -> int | None:
    """After a verb that has its object, "by sampling", "using a tree" and "to save space" are optional."""
    is_purpose = first.tag == "TO" and second.dep == "advcl"
    is_manner = first.lower in ("using", "via") or (first.lower == "by" and second.tag == "VBG")
    verb = (second if is_purpose else first).head
    if (
        not (is_purpose or is_manner)
        or verb is None
        or verb.dep == "xcomp"
        or NEEDS_MORE.fullmatch(verb.lower)
    ):
        return None
    is_parallel = is_manner and any(word.lower == first.lower for word in kept.words)  # "A via x and B via y"
    if is_parallel or (is_purpose and _LIGHT_VERB.fullmatch(verb.lower)):
        return None
    if is_purpose and _TAKES_INFINITIVE.fullmatch(kept.words[-1].lower) and _is_bare(kept.words[-1]):
        return None  # "and strategies [to save fuel]"
    target = verb.child("dobj")
    if target is None or target not in kept.words or target.tag == "PRP":
        return None
    if MEASUREMENT.search(kept.text) or QUALIFIER.search(kept.text):
        return None
    return None if is_purpose and " from " in kept.text else LAST if is_purpose else HARD


def _adds_a_statement(kept: Clause, phrase: Sequence[Word]) -> bool:
    """Whether "and ..." joins a second verb to the main one, which has all that it needs."""
    gone = set(phrase)
    second = next((word for word in phrase if word.dep == "conj" and word.head not in gone), None)
    if (
        second is None
        or not second.tag.startswith("VB")
        or second.tag == "VBG"
        or re.fullmatch(r".+-.+ed", second.text)  # "and sensor-based alarms"
        or may_be_plural(second, kept.words[-1])
        or _BINDS_BOTH.search(kept.text)
        or sum(not is_punctuation(word) for word in phrase) <= TOO_FEW_ADDED
    ):
        return False
    first = second.head
    if first is None or first is not kept.verb or kept.words[-1].index <= first.index + 1:
        return False
    return _is_surely_verb(second, first, phrase) and not _shares_object(kept, second)


def _shares_object(kept: Clause, second: Word) -> bool:
    """In "it uses steam to wash [and dry the fruit]", the parser takes the first infinitive for a noun."""
    to, last = kept.words[-2:]
    may_be_infinitive = to.lower == "to" and last.text.islower() and last.tag != "NNS"
    return may_be_infinitive and _FORMS.get(second.tag) == "plain" and not second.child("aux", *SUBJECTS)


def _is_surely_verb(second: Word, first: Word, phrase: Sequence[Word]) -> bool:
    """In "it offers read [and write locks]", a second verb would have the first one's ending."""
    has_object = any(a is second and b.tag in ("DT", "PRP", "PRP$") for a, b in pairwise(phrase))
    opens_clause = any(word.text in ("is", "are", "was", "were") for word in phrase[2:4])
    if has_object or opens_clause or second.child("aux", "auxpass", *SUBJECTS):
        return True
    tags = [first.tag, *(word.tag for word in first.children if word.dep.startswith("aux"))]
    return "MD" in tags or _FORMS.get(second.tag) in map(_FORMS.get, tags)
