"""Delete the clauses and phrases that a claim can do without.

The parser is wrong too often to be followed blindly. So a cut must start at a word that announces
an optional phrase, end at a comma or at the end of the sentence, and agree with the tree as well.
"""

import re
from collections.abc import Iterator, Sequence

from scislides.deck.asides import QUALIFIER
from scislides.deck.clause import (
    ANAPHOR,
    FINITE,
    FIRM,
    HARD,
    LAST,
    LIGHT,
    MEASUREMENT,
    Clause,
    Cut,
    is_apposition,
    is_whole,
    spelled,
)
from scislides.deck.endings import EXAMPLE, NAMING, RELATIVE, endings, first_match
from scislides.deck.syntax import Word

_LEADING = {
    r"(?:inspired|motivated|encouraged|driven) by|building (?:up)?on|following the": LIGHT,
    r"in (?:line|agreement|keeping|accordance) with|consistent with|similar(?:ly)? to": LIGHT,
    r"in addition to|besides|beyond|as (?:a|an|our) (?:\w+ )?(?:step|contribution)": LIGHT,
    r"with the (?:\w+ )?(?:advent|growth|development|rise|emergence|success|increas\w+|prolifer\w+)": LIGHT,
    r"unlike|different(?:ly)? from|in contrast (?:to|with)|contrary to|as opposed to": FIRM,
    r"although|though|even though|while|whilst|whereas|despite|in spite of": HARD,
    r"because|since(?! \d| the (?:early|late|\d))|due to|owing to|thanks to|instead of|rather than": FIRM,
}
# These say how the authors did something. Before any other subject they may be conditions.
_LEADING_TO_WE = {
    r"based on|by \w+ing|through|having|(?!assuming|using|considering|excluding|ignoring|during)\w+ing": HARD,
    r"using|as": LAST,
}
# "To converge, the rate must shrink": with these the purpose is a condition.
_MUST = re.compile(
    r"\b(?:must|should|needs?|needed|ha(?:ve|s) to|requir\w+|necessary|suffic\w+|essential|crucial)\b"
)
# A condition, a second phrase that sets the scope, or a hedge that stands last and so belongs to the claim.
_LIMITS_CLAIM = re.compile(
    r"\b(?:if|when|unless|assum\w+)\b|, (?:for|in|on|under|with|at) "
    r"|[,•] (?:(?:most )?likely|probably|perhaps|possibly|presumably|ideally|usually|often|sometimes) ,$"
)
# With a finding, how it was reached is part of it.
_REPORTS = re.compile(
    rf"{MEASUREMENT.pattern}|\b(?:show|f[io]u?nd|observe|demonstrate|achieve|obtain|estimate|conclude|expect)"
)
_FILLERS = frozenset(
    {
        "also",
        "actually",
        "basically",
        "indeed",
        "successfully",
        "hereby",
        "obviously",
        "furthermore",
        "moreover",
    }
)
_NOT_BESIDE_FILLERS = frozenset({"but", "not", "a", "an", ",", "known", "called", "and"})


def trim(clause: Clause, enough: int = LIGHT) -> Clause:
    """Make the cheapest safe cut, again and again, until the bullet is short `enough` or none is left."""
    if clause.verb is None:
        return _trim_unparsed(clause)
    clause = without_fillers(clause)
    while clause.verb is not None and clause.length > enough:
        cuts = [*endings(clause), *_insertions(clause), *_beginnings(clause)]
        ranked = sorted((_threshold(clause, cut), len(cut.words), at) for at, cut in enumerate(cuts))
        shorter = (clause.without(cuts[at].words) for above, _, at in ranked if clause.length > above)
        best = next((left for left in shorter if left.says_enough), None)
        if best is None:
            break
        clause = best
    return clause


def without_fillers(clause: Clause) -> Clause:
    return clause.without(_fillers(clause.words))


def _threshold(clause: Clause, cut: Cut) -> int:
    """A measured result or a negation is given up last of all, if ever."""
    lost = clause.only(cut.words)
    is_dear = MEASUREMENT.search(lost.text) or lost.is_negated
    return cut.above + LAST if is_dear else cut.above


def _fillers(words: Sequence[Word]) -> Iterator[Word]:
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        is_plain = word.lower in _FILLERS and word.end - word.start == len(word.text)
        if is_plain and not {before.lower, after.lower} & _NOT_BESIDE_FILLERS:
            yield word
    # "A model that is trained on text" is "a model trained on text".
    for noun, that, be, verb, after in zip(*(words[start:] for start in range(5)), strict=False):
        is_relative = noun.tag.startswith("NN") and that.tag == "WDT" and verb.head is noun
        if is_relative and be.lower in ("is", "are") and verb.tag == "VBN" and after.tag == "IN":
            yield from (that, be) if verb.child("conj") is None else ()


def _insertions(clause: Clause) -> Iterator[Cut]:
    """Cuts between two commas that part the subject from its verb."""
    words = clause.words
    first_verb = next((at for at, word in enumerate(words) if word.tag in FINITE), 0)
    commas = [at for at, word in enumerate(words[:-1]) if word.text == ","]
    for opening in (at for at in commas if 0 < at < first_verb and words[at - 1].tag.startswith("NN")):
        for closing in (at for at in commas if at > opening + 1):
            phrase, after = words[opening + 1 : closing], words[closing + 1]
            resumes = clause.verb in (after, after.head) and after.tag in (*FINITE, "RB")
            is_aside = re.match(rf"(?:{RELATIVE}|{EXAMPLE}|i\.e\.|also known as) ", spelled(phrase))
            if resumes and (is_aside or is_apposition(phrase)) and is_whole(phrase, words):
                narrows = re.match(EXAMPLE, spelled(phrase))  # "Methods, such as X, fail" is not about all
                yield Cut(words[opening : closing + 1], HARD if narrows or not is_aside else LIGHT)


def _beginnings(clause: Clause) -> Iterator[Cut]:
    """The cut of a phrase that ends in a comma just before the subject."""
    words, subject = clause.words, clause.subject
    if subject is None or subject not in words:
        return
    at = words.index(next(word for word in subject.subtree() if word in words))
    phrase, rest = words[:at], words[at:]
    if at < 3 or phrase[-1].text != "," or not is_whole(phrase, words) or ANAPHOR.search(spelled(rest)):
        return
    if phrase[-2].tag in ("VB", "VBP", "VBZ", "IN"):  # its object may be what the parser took for the subject
        return
    if _LIMITS_CLAIM.search(spelled(phrase)):
        return
    is_meanwhile = phrase[0].lower == "while" and re.search(
        r"\b(?:will|(?:is|are|was|were) \w+ing)\b", spelled(words)
    )
    is_ever_since = phrase[0].lower == "since" and re.search(
        r"\bha(?:s|ve) (?:\w+ly )?\w+e[dn]\b", spelled(rest)
    )
    above = None if is_meanwhile or is_ever_since else first_match(_LEADING, phrase)
    is_aim = re.match(r"to (?!our|the|date)", spelled(phrase))
    if is_aim and not _MUST.search(spelled(rest)):
        above = FIRM if subject.lower == "we" else HARD
    elif above is None and subject.lower == "we" and not _REPORTS.search(clause.only(rest).text):
        above = first_match(_LEADING_TO_WE, phrase)
    if above is not None:
        yield Cut(phrase, above)


def _trim_unparsed(clause: Clause) -> Clause:
    """The one cut that is safe without a tree: a last clause that opens with ", which" or ", such as"."""
    words = clause.words
    commas = [at for at, word in enumerate(words) if word.text == ","]
    if len(commas) != 1 or clause.length <= FIRM:
        return clause
    kept, ending = clause.only(words[: commas[0]]), clause.only(words[commas[0] + 1 :])
    is_aside = re.match(r"(?:which|such as|including|thereby) ", spelled(ending.words))
    is_needed = any(need.search(ending.text) for need in (MEASUREMENT, QUALIFIER, NAMING))
    is_main = not re.match(r"(?:in|on|for|with|as|by|to|if|when|while|since|because|\w+ing) ", spelled(words))
    return kept if is_aside and is_main and not is_needed and kept.says_enough else clause
