"""Turn one long sentence into several short bullets, each still a deletion from it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from scislides.deck.clause import (
    ANAPHOR,
    FINITE,
    FIRM,
    LAST,
    PAIRED_PREPOSITIONS,
    Clause,
    is_clause,
    is_complete,
    leaves_bare_deed,
    may_be_plural,
    spelled,
    telling_stems,
)
from scislides.deck.openers import ACT
from scislides.deck.syntax import Word

MAX_ITEMS = 5
MIN_HALF_CONTENT = 3  # telling words
MAX_REPEATED_SUBJECT_WORDS = 3
MAX_COMMA_ITEM_WORDS = 12

_MARK = re.compile(r"(?:^|(?<=[ :]))\(?([1-9]|[a-f]|i{1,3}|iv|v)\)(?= )")
_COUNTS = (("1", "2", "3", "4", "5", "6"), tuple("abcdef"), ("i", "ii", "iii", "iv", "v"))
_FIRST_OF_SEVERAL = re.compile(r"\(?(?:[A-Z]{0,2}1|[ia])\) ")
_ITEM_END = re.compile(r"(?:(?:^|[,;]? )(?:and|as well as))?[,;. ]*$")
_OUTSIDE_BRACKETS = r"(?![^()\[\]{}]*[)\]}])"
_NO_ITEM = re.compile(
    r"(?:which|who|where|when|while|whereas|with|but|so|as|if|such|including|e\.g|i\.e|in|for|by|of"
    r"|on|to|that|respectively|etc|or|then|each|called|namely|[Ff]irst$|\w+ly"
    r"|unlike|given|(?:compared|based|depending|according|relative) (?:to|with|on))\b"
    r"|.*\b(?:is|are|was|were|we|it|they|can|could|may|might|must|should|will|would|has|have)\b"
)
# In "cheap, low-power probes and masts" the first comma parts no items.
_MODIFIER_LAST = re.compile(r"(?:[a-z]-[a-z]+|ed|al|ic|ive|ous|ble|ful)$")
_ADVERB = re.compile(r"[a-z]+ly|then|also|thus|hence|therefore|often|even")
_SHARED = re.compile(
    r"\b(?:if|when|unless|only|both|either|whether|respectively|than|compared|that|how|why)\b"
)
_CONDITION = re.compile(r"(?<!^)\b(?:if|when(?:ever)?|unless|provided that|assuming|as long as)\b")
_TRIAL = re.compile(
    r"we (?:have )?(?:evaluat|compar|test|implement|analy[sz]|examin|stud[iy]|investigat|explor|measur"
    r"|conduct|perform|review|correlat|tun|annotat)(?:e|ed)? "
)
_THEN_FINDS = re.compile(
    r" (?:(?:, )?and (?:show(?:ed)?|find|found|(?:demonstrat|observ)ed?)|, (?:finding|showing)) that(?= )"
)
# In "and find that A holds and that B fails", the second part needs the verb that would go.
_GOES_ON = re.compile(rf"\b(?:and|but) (?:that|{ACT})\b")


@dataclass(frozen=True)
class Listing:
    lead: str
    items: list[str]


def split_outside_brackets(separator: str, text: str) -> list[str]:
    return re.split(separator + _OUTSIDE_BRACKETS, text)


def opens_series(text: str) -> bool:
    """Whether the text is marked as the first of several."""
    return bool(_FIRST_OF_SEVERAL.match(text))


def as_listing(text: str) -> Listing | None:
    """The lead and the items of a sentence that numbers them, or that lists them after a colon."""
    if len(text.split()) <= FIRM:
        return None
    listing = _numbered(text) or _after_colon(text)
    if listing is None or not 2 <= len(listing.items) <= MAX_ITEMS or len(listing.lead.split()) < 2:
        return None
    if any(re.search(r"\b(?:n?or|respectively)\W*$", item) for item in listing.items):
        return None  # as bullets, alternatives would read as if all of them held
    items = [_ITEM_END.sub("", item).strip() for item in listing.items]
    if not all(any(map(str.isalpha, item)) for item in items):
        return None  # "choices (1) and (2)" lists nothing, and in "5, 10 and 20 cm" the unit is shared
    return Listing(listing.lead.rstrip(",:; "), items)


def _numbered(text: str) -> Listing | None:
    marks = list(_MARK.finditer(text))
    numbers = tuple(mark[1] for mark in marks)
    if len(marks) < 2 or not any(numbers == count[: len(marks)] for count in _COUNTS):
        return None
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    items = [text[mark.end() : end].strip() for mark, end in zip(marks, ends, strict=True)]
    is_joined = all(re.search(r"(?:[,;]|\band|\bor)$", item) for item in items[:-1])
    goes_on = re.search(r", (?:is|are|we|can|to)\b", items[-1])
    # A condition at the very end may hold for all the items.
    may_share = _CONDITION.search(items[-1]) and not any(map(_CONDITION.search, items[:-1]))
    return Listing(text[: marks[0].start()], items) if is_joined and not (goes_on or may_share) else None


def _after_colon(text: str) -> Listing | None:
    lead, *rest = split_outside_brackets(": ", text)
    if len(rest) != 1:
        return None
    if len(items := split_outside_brackets("; ", rest[0])) > 1:
        return Listing(lead, [item.removeprefix("and ") for item in items])
    items = split_outside_brackets(", ", rest[0])
    if items[-1].startswith("and "):
        items[-1] = items[-1].removeprefix("and ")
    elif PAIRED_PREPOSITIONS.search(items[-1]):
        return None
    elif len(last := split_outside_brackets(" and ", items[-1])) == 2:
        items[-1:] = last
    else:
        return None
    is_pair = len(items) == 2 and items[0].split()[:1] == items[1].split()[:1]  # "how to A, and how to B"
    are_items = all(
        (is_pair or len(i.split()) <= MAX_COMMA_ITEM_WORDS) and not _NO_ITEM.match(i) for i in items
    )
    is_plain = not any(item.startswith("and ") for item in items)
    shares_noun = " " in items[-1] and any(_MODIFIER_LAST.search(item) for item in items[:-1])
    # In "tools to ease loading, sorting and packing", the list starts inside what looks like its first item.
    first, *others = (len(item.split()) for item in items)
    shares_start = first > 3 and len(others) > 1 and max(others) <= 2
    is_counted = len(items) > 2 or " two " in lead
    is_list = is_counted and are_items and is_plain and not (shares_noun or shares_start)
    return Listing(lead, items) if is_list else None


def statements(clause: Clause) -> list[Clause]:
    """The clause as two that each stand alone, if it makes two statements; else as it is."""
    if clause.length <= FIRM or clause.verb is None:
        return [clause]
    splits = (_two_clauses, _two_predicates, _two_acts, _deed_and_finding, _name_and_description)
    halves = next(filter(None, (split(clause) for split in splits)), [])
    return (
        halves
        if halves and all(len(telling_stems(half.text)) >= MIN_HALF_CONTENT for half in halves)
        else [clause]
    )


def _subject(clause: Clause) -> Sequence[Word]:
    """The subject, if it opens the sentence: anything before it would bear on both halves."""
    phrase = clause.subject.subtree() if clause.subject else []
    return phrase if phrase and phrase[0] is clause.words[0] else []


def _joints(clause: Clause, *conjunctions: str) -> list[tuple[Sequence[Word], Sequence[Word]]]:
    """The words before and after each of these conjunctions, where those before are a whole statement."""
    words = clause.words
    joints: list[tuple[Sequence[Word], Sequence[Word]]] = []
    for at, word in enumerate(words[:-1]):
        end = at - (words[at - 1].text == ",")
        if (
            word.lower in conjunctions
            and clause.verb in words[:end]
            and is_complete(words[:end], words[end:])
        ):
            joints.append((words[:end], words[at + 1 :]))
    return joints


def _two_clauses(clause: Clause) -> list[Clause]:
    """As in "A does x, and B does y"."""
    for before, after in _joints(clause, "and", "while", "whereas", "but") if _subject(clause) else []:
        second = clause.only(after)
        has_comma = clause.words[len(before)].text == ","
        is_free = not _SHARED.search(spelled(before)) and not ANAPHOR.search(spelled(after))
        one_verb = sum(word.tag in FINITE for word in before) == 1
        if has_comma and is_free and one_verb and _subject(second) and _is_spelled_out(second):
            return [clause.only(before), second]
    return []


def _is_spelled_out(clause: Clause) -> bool:
    """False for "B does not" and "B is", which borrow the first half's predicate."""
    return clause.words[-1].tag.startswith(("NN", "JJ", "CD", "VBN")) and "respectively" not in clause.text


def _two_predicates(clause: Clause) -> list[Clause]:
    """As in "A does x and does y". The subject is said twice."""
    subject, verb = _subject(clause), clause.verb
    if verb is None or not 0 < len(subject) <= MAX_REPEATED_SUBJECT_WORDS or clause.is_negated:
        return []
    if tuple(subject) != clause.words[: clause.words.index(verb)]:
        return []
    for before, after in _joints(clause, "and"):
        second = next((word for word in after if not _ADVERB.fullmatch(word.text)), after[0])
        head = second.head if second.dep.startswith("aux") else second
        is_parallel = head is not None and head.head is verb and head.dep == "conj" and not is_clause(head)
        one_verb = [word for word in before if word.tag in FINITE or word.tag == "VB"] == [verb]
        is_free = not _SHARED.search(spelled(before)) and not ANAPHOR.search(spelled(after))
        is_finite = second.tag in FINITE and (second.tag == verb.tag or second.dep.startswith("aux"))
        has_object = before[-1].index > verb.index + 1
        is_verb = is_finite and not may_be_plural(second, before[-1])
        if is_parallel and one_verb and is_free and is_verb and has_object:
            return [clause.only(before), clause.only([*subject, *after])]
    return []


def _two_acts(clause: Clause) -> list[Clause]:
    """As in "We propose a model that does x and show y", where the tense tells whose verb it is."""
    words, verb = clause.words, clause.verb
    if words[0].lower != "we" or verb is not words[1] or not re.fullmatch(ACT, verb.lower):
        return []
    for before, after in _joints(clause, "and"):
        same_tense = after[0].lower.endswith("ed") == verb.lower.endswith("ed")
        has_rival = any(word.tag in ("VB", "VBP", "VBD", "VBN") for word in before[2:] if word.dep != "amod")
        if (
            re.fullmatch(ACT, after[0].lower)
            and after[0].tag.startswith("VB")
            and same_tense
            and not has_rival
        ):
            second = [] if ANAPHOR.search(spelled(after)) else [clause.only([words[0], *after])]
            first = clause.only(before)
            may_go = clause.length > LAST and not leaves_bare_deed(first, words[len(before) :])
            return [first, *second] if second or may_go else []
    return []


def _deed_and_finding(clause: Clause) -> list[Clause]:
    """Of "We test two probes, finding that steel lasts", make "We test two probes" and "steel lasts".

    The deed must be a plain trial. After "We hope to", "If" or "a study that", the finding is not asserted.
    """
    words, text = clause.words, spelled(clause.words)
    joint = _TRIAL.match(text) and _THEN_FINDS.search(text)
    if not joint:
        return []
    start, end = (text.count(" ", 0, at) + 1 for at in joint.span())  # from characters to words
    deed, finding = clause.only(words[:start]), clause.only(words[end:])
    has_rival = any(word.tag in (*FINITE, "VB") and word is not deed.verb for word in words[2:start])
    is_tied = any(tie.search(text, joint.end()) for tie in (ANAPHOR, _GOES_ON))
    if has_rival or is_tied or deed.is_negated or not is_complete(deed.words, words[start:]):
        return []
    return [deed, finding] if _subject(finding) else []


def _name_and_description(clause: Clause) -> list[Clause]:
    """Of "We present X, a tool that does y", make "We present X, a tool" and "X does y"."""
    words = clause.words
    at = next((at for at, word in enumerate(words[:-2]) if word.lower in ("that", "which")), 0)
    before = words[: at - (words[at - 1].text == ",")]
    shape = re.fullmatch(
        r"(?:we|this \w+) (?:propose|present|introduce|describe|develop)s? (\S+) , an? (.*)", spelled(before)
    )
    if not at or not shape or words[at + 1].tag not in ("VBZ", "MD"):
        return []
    name = before[-len(shape[2].split()) - 3]
    is_one_noun = not any(word.tag in ("IN", "TO", "VBZ") for word in before[name.index :])
    if not is_one_noun or not clause.source[name.start].isupper():
        return []
    return [clause.only(before), clause.only([name, *words[at + 1 :]])]
