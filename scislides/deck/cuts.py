"""Delete the clauses and phrases that a claim can do without.

The parser is wrong too often to be followed blindly. So a cut must start at a word that announces
an optional phrase, end at a comma or at the end of the sentence, and agree with the tree as well.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scislides.deck.asides import QUALIFIER
from scislides.deck.clause import FINITE, SUBJECTS, Clause, is_clause, is_punctuation
from scislides.deck.syntax import Word
from scislides.text.stems import content_stems

# A cut is made only in a bullet of more words than this: the more it loses, the later it comes.
LIGHT, FIRM, LAST = 11, 15, 21
MIN_WORDS_LEFT = 6
MIN_CONTENT_LEFT = 4  # words other than stop words and the bare vocabulary of research

_EMPTY_STEMS = frozenset(
    content_stems(
        "propose present introduce develop use new novel method approach model framework technique algorithm "
        "system paper work study result problem simple several various different number way based called "
        "important many main show provide make consider two three perform conduct experiment"
    )
)
_FIGURE = re.compile(r"\d\s?(?:%|×|x\b|times|-?fold|points?\b)|\d\.\d|orders? of magnitude|factor of")
_CONDITION = re.compile(
    r"\b(?:if|when(?:ever)?|unless|except|only|provided|assuming|as long as|respectively|on average"
    r"|at the (?:cost|expense|price)|albeit|although|though|but|compared|in comparison|relative to)\b"
)
_BINDS_BOTH = re.compile(
    r"\b(?:both|between|either|neither|whether|only|if|when|unless|trade.?offs?)\b", re.I
)
_ANAPHOR = re.compile(
    r"\b(?:it|its|they|them|their|this|these|those|such(?! as)|so|ones?|latter|former|same|other)\b"
)
_ANNOUNCES = re.compile(r"\b(?:two|three|four|five|several|following|follows|some|various|\w+fold)\b")

_EXAMPLE = r"(?:such as|including|e\.g\.|for example|for instance|like|ranging from)"
_RELATIVE = (
    r"(?:(?:(?:each|all|some|many|most|both|one) of |in |for |from |by |on |with )?which|who|whose|whereby)"
)
_NOT_OPTIONAL = (
    r"(?:assuming|given|depending|excluding|ignoring|considering|provided|compared|comparing|according)"
)
_AFTER_COMMA = [
    (re.compile(rf"{pattern}(?: |$)"), above)
    for pattern, above in (
        (_RELATIVE, LIGHT),
        (_EXAMPLE, LIGHT),
        (r"(?:and )?(?:thus|thereby|hence|therefore|so)", LIGHT),
        (r"(?:and )?(?:in particular|particularly|notably)", FIRM),
        (r"where(?!.*\bx\b)", FIRM),
        (r"(?:i\.e\.|that is ,|namely|specifically)", FIRM),
        (r"(?:(?:mainly |largely )?(?:because|due to)|since|owing to|thanks to|as well as|along with)", FIRM),
        (r"(?:with the (?:aim|goal)|in addition to|as opposed to|rather than|instead of|similar to)", FIRM),
    )
]
_WITHOUT_COMMA = [
    (re.compile(rf"{pattern} "), above)
    for pattern, above in (
        (r"such as", LIGHT),
        (r"(?:including|e\.g\.|ranging from)", LIGHT),
        (r"(?:because|so that|so as to|thereby|with the (?:aim|goal))", FIRM),
        (r"(?:as well as|rather than|instead of)", LAST),
    )
]
_LEADING = [
    (re.compile(rf"{pattern} "), above)
    for pattern, above in (
        (r"(?:inspired|motivated|encouraged|driven) by|building (?:up)?on|in line with|following", LIGHT),
        (
            r"(?:unlike|different(?:ly)? from|in contrast (?:to|with)|contrary to|as opposed to|similar(?:ly)? to)",
            LIGHT,
        ),
        (
            r"(?:in addition to|besides|apart from|beyond|as (?:a|an|our) (?:\w+ )?(?:step|example|\w+tion))",
            LIGHT,
        ),
        (
            r"with the (?:\w+ )?(?:advent|growth|development|rise|emergence|success|increas\w+|prolifer\w+)",
            LIGHT,
        ),
        (r"(?:although|though|even though|while|whilst|whereas|despite|in spite of)", FIRM),
        (
            r"(?:because|since(?! \d| the (?:early|late|\d))|due to|owing to|thanks to|instead of|rather than)",
            FIRM,
        ),
        (r"(?:based on|by \w+ing|through|using|after \w+ing|having)", LAST),
    )
]
_FILLERS = frozenset({"also", "actually", "basically", "indeed", "successfully", "hereby", "really"})
_LOOSE = ("conj", "cc", "advcl", "relcl", "appos", "acl", "punct", "advmod", "mark")
_NEEDS_MORE = frozenset(
    ["use", "uses", "used", "using", "apply", "applied", "employ", "employed", "designed", "need", "needs", "needed", "require", "requires", "required", "allow", "allows", "enable", "enables", "is", "are", "was", "were", "be", "been", "make", "makes", "made", "achieved", "done", "obtained", "computed", "performed", "solved", "addressed", "caused", "given", "defined", "determined", "measured", "characterized", "explained"]
)


@dataclass(frozen=True)
class Cut:
    words: Sequence[Word]
    above: int


def trim(clause: Clause) -> Clause:
    """Make the cheapest safe cut, again and again, until the bullet is short enough or none is left."""
    clause = clause.without(_fillers(clause.words))
    while clause.verb is not None:
        cuts = [*_endings(clause), *_insertions(clause), *_beginnings(clause)]
        due = [
            cut
            for cut in cuts
            if clause.length > _threshold(clause, cut) and says_enough(clause.without(cut.words))
        ]
        if not due:
            break
        clause = clause.without(min(due, key=lambda cut: (_threshold(clause, cut), len(cut.words))).words)
    return clause


def says_enough(clause: Clause) -> bool:
    """False for what is true and empty, such as "We propose a new method"."""
    content = [stem for stem in content_stems(clause.text) if stem not in _EMPTY_STEMS]
    return clause.length >= MIN_WORDS_LEFT and len(content) >= MIN_CONTENT_LEFT


def _threshold(clause: Clause, cut: Cut) -> int:
    """A measured result or a negation is given up last of all."""
    lost = clause.only(cut.words)
    return LAST + (cut.above > LIGHT) * LAST if _FIGURE.search(lost.text) or lost.is_negated else cut.above


def _fillers(words: Sequence[Word]) -> Iterator[Word]:
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        is_plain = word.lower in _FILLERS and word.end - word.start == len(word.text)
        if is_plain and not {before.lower, after.lower} & {"but", "not", "a", "an", ",", "known", "called"}:
            yield word


def spelled(words: Sequence[Word]) -> str:
    return " ".join(word.lower for word in words)


def _first_match(rules: list[tuple[re.Pattern[str], int]], words: Sequence[Word]) -> int | None:
    phrase = spelled(words)
    return next((above for pattern, above in rules if pattern.match(phrase)), None)


def _endings(clause: Clause) -> Iterator[Cut]:
    """Cuts from some word to the end of the sentence."""
    words, verb = clause.words, clause.verb
    assert verb is not None
    for at in range(words.index(verb) + 1, len(words) - 1):
        kept, ending = words[:at], words[at:]
        if kept[-1].text == "," or not is_complete(kept, ending):
            continue
        if ending[0].text in (",", "--"):
            above = _after_comma(clause.only(kept), ending[1:])
        else:
            above = _without_comma(clause.only(kept), ending)
        if above is not None:
            yield Cut(ending, above)


def is_complete(kept: Sequence[Word], ending: Sequence[Word]) -> bool:
    """Whether the start of a sentence needs nothing from its ending."""
    last, gone = kept[-1], set(ending)
    if not last.tag.startswith(("NN", "JJ", "RB", "CD", "VBN", "VBG", "PRP")) or last.lower in _NEEDS_MORE:
        return False
    if any(word.head in gone and not is_punctuation(word) for word in kept):
        return False
    if sum(word.text in '"“”' for word in kept) % 2:
        return False
    ties = [word for word in ending if word.head not in gone and not is_punctuation(word)]
    resumes = any(
        comma.text == ","
        and (after.tag in (*FINITE, "TO") or after.lower in ("with", "into", "from", "than"))
        for comma, after in zip(ending[1:], ending[2:], strict=False)
    )
    core = ("dobj", "attr", "acomp", "ccomp", "pobj", "pcomp", "oprd", "agent", *SUBJECTS)
    return not resumes and all(w.dep not in core for w in ties) and all(w.dep in _LOOSE for w in ties[1:])


def _after_comma(kept: Clause, phrase: Sequence[Word]) -> int | None:
    first = next((word for word in phrase if word.tag != "RB"), phrase[0])
    above = _first_match(_AFTER_COMMA, phrase)
    if above is not None:
        names_what_was_promised = first.lower in ("namely", "i.e.") and _ANNOUNCES.search(kept.text)
        return None if names_what_was_promised else above
    if re.match(_NOT_OPTIONAL, first.lower) or _CONDITION.search(spelled(phrase)):
        return None
    if first.tag == "VBG" and first.dep in ("advcl", "acl") and not _in_list(kept.words, first):
        return FIRM if first.lower == "using" else LIGHT
    if first.lower == "as" and first.dep == "mark":
        return FIRM
    if first.tag == "VBN" and first.dep in ("advcl", "acl") and first.lower not in ("called", "named"):
        return FIRM
    if _is_apposition(phrase) and not _introduces(kept.words):
        return FIRM
    if first.lower == "with" and first.head is kept.verb:
        return LAST
    return _without_comma(kept, phrase)


def _without_comma(kept: Clause, phrase: Sequence[Word]) -> int | None:
    # "X does not fail because Y" denies the reason, not the failure.
    if (kept.is_negated and phrase[0].lower != "such") or _CONDITION.search(spelled(phrase)):
        return None
    first, second = phrase[0], phrase[min(1, len(phrase) - 1)]
    if first.lower == "and":
        return FIRM if _adds_a_statement(kept, phrase) else None
    above = _first_match(_WITHOUT_COMMA, phrase)
    if above is not None:
        return above if kept.words[-1].tag.startswith("NN") or above > LIGHT else None
    if first.lower in ("since", "as") and first.dep == "mark" and first.head and is_clause(first.head):
        return FIRM if first.lower == "since" else None
    return _manner_or_purpose(kept, first, second)


def _manner_or_purpose(kept: Clause, first: Word, second: Word) -> int | None:
    """ "By sampling", "using a tree", "to save space": optional after a verb that has its object."""
    is_purpose = first.tag == "TO" and second.dep == "advcl"
    is_manner = first.lower in ("using", "via") or (first.lower == "by" and second.tag == "VBG")
    verb = (second if is_purpose else first).head
    if not (is_purpose or is_manner) or verb is None or verb.lower in _NEEDS_MORE:
        return None
    target = verb.child("dobj")
    if target is None or target not in kept.words or _FIGURE.search(kept.text) or QUALIFIER.search(kept.text):
        return None
    return None if is_purpose and _introduces(kept.words) else LAST if is_purpose else FIRM + 3


def _adds_a_statement(kept: Clause, phrase: Sequence[Word]) -> bool:
    """Whether "and ..." joins a second verb to the main one, which has all that it needs."""
    gone = set(phrase)
    second = next((w for w in phrase if w.dep == "conj" and w.head not in gone), None)
    if (
        second is None
        or second.head is None
        or not second.tag.startswith("VB")
        or _BINDS_BOTH.search(kept.text)
    ):
        return False
    first = second.head
    is_main = first is kept.verb or (first.dep == "conj" and first.head is kept.verb)
    return is_main and kept.words[-1].index > first.index + 1 and not _in_list(kept.words, second)


def _in_list(kept: Sequence[Word], member: Word) -> bool:
    """Whether an earlier member follows a bare comma, so that the rest would be left without its "and"."""
    return any(
        comma.text == "," and word.tag == member.tag and word.dep == "conj"
        for comma, word in zip(kept, kept[1:], strict=False)
    )


def _is_apposition(phrase: Sequence[Word]) -> bool:
    inside = set(phrase)
    top = next((word for word in phrase if word.head not in inside), phrase[0])
    is_list = any(word.text == "," for word in phrase) or top.child("cc") is not None
    return top.dep == "appos" and phrase[0].lower in ("a", "an", "the", "one") and not is_list


def _introduces(words: Sequence[Word]) -> bool:
    """In "We present X, a tool for Y" the description is the news."""
    return bool(re.search(r"\b(?:propos|present|introduc|develop|describ|design)\w* ", spelled(words)))


def _insertions(clause: Clause) -> Iterator[Cut]:
    """Cuts between two commas, before the main verb."""
    words = clause.words
    commas = [at for at, word in enumerate(words) if word.text == ","]
    for opening in commas:
        for closing in (at for at in commas if opening + 1 < at < len(words) - 1):
            phrase, after = words[opening + 1 : closing], words[closing + 1]
            resumes = after.tag in FINITE or (after.tag == "RB" and after.head is clause.verb)
            if not (resumes and opening and words[opening - 1].tag.startswith("NN")):
                continue
            is_aside = re.match(rf"(?:{_RELATIVE}|{_EXAMPLE}|i\.e\.|also known as) ", spelled(phrase))
            has_verb_before = any(word.tag in FINITE for word in words[:opening])
            if (is_aside or _is_apposition(phrase)) and is_whole(phrase, words) and not has_verb_before:
                yield Cut(words[opening : closing + 1], LIGHT if is_aside else FIRM)


def is_whole(phrase: Sequence[Word], words: Sequence[Word]) -> bool:
    """Whether no word outside the phrase depends on a word in it."""
    inside = set(phrase)
    return not any(w.head in inside for w in words if w not in inside and not is_punctuation(w))


def _beginnings(clause: Clause) -> Iterator[Cut]:
    """The cut of a phrase that ends in a comma just before the subject."""
    words, verb = clause.words, clause.verb
    subject = verb.child(*SUBJECTS) if verb else None
    if subject is None or subject not in words:
        return
    at = words.index(next(word for word in subject.subtree() if word in words))
    phrase, rest = words[:at], words[at:]
    if at < 3 or phrase[-1].text != "," or not is_whole(phrase, words) or _ANAPHOR.search(spelled(rest)):
        return
    if re.search(r"\b(?:if|when|unless|assuming)\b|, (?:for|in|on|under|with|at) ", spelled(phrase)):
        return
    above = _first_match(_LEADING, phrase)
    if phrase[0].tag == "TO" and phrase[1].tag in ("VB", "RB") and subject.lower == "we":
        above = FIRM
    elif (
        phrase[0].lower == "as" and phrase[0].dep == "mark" and any(w.lower in ("is", "are") for w in phrase)
    ):
        above = LAST
    if above is not None and not (above == LAST and _FIGURE.search(clause.text)):
        yield Cut(phrase, above)


def trim_unparsed(clause: Clause) -> Clause:
    """The one cut that is safe without a tree: a last clause that opens with ", which" or ", such as"."""
    words = clause.words
    commas = [at for at, word in enumerate(words) if word.text == ","]
    if len(commas) != 1 or clause.length <= FIRM:
        return clause
    kept, ending = clause.only(words[: commas[0]]), clause.only(words[commas[0] + 1 :])
    is_aside = re.match(r"(?:which|such as|including|thereby) ", spelled(ending.words))
    is_needed = _FIGURE.search(ending.text) or QUALIFIER.search(ending.text)
    is_main = not re.match(r"(?:in|on|for|with|as|by|to|if|when|while|since|because|\w+ing) ", spelled(words))
    return kept if is_aside and is_main and not is_needed and says_enough(kept) else clause
