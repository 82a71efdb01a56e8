"""Shorten sentences into bullets by deleting words. No word is added, changed or moved."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from scislides.deck.asides import drop_asides
from scislides.deck.clause import COUNT, FINITE, FIRM, LAST, LIGHT, MEASUREMENT, Clause
from scislides.deck.cuts import trim, without_fillers
from scislides.deck.endings import AWAITS_MORE
from scislides.deck.openers import drop_openers
from scislides.deck.splits import as_listing, split_outside_brackets, statements
from scislides.deck.syntax import parse
from scislides.text.caveats import count_caveats
from scislides.text.standalone import leans_back, may_lean_back
from scislides.text.stems import content_stems

LONGEST_SHORTENED = 1000  # characters; anything longer is no sentence and stays as it is
LONGEST_ANSWER = 7  # words after a colon
_COUNTED = re.compile(rf"{COUNT}\w+s\.$")
# A lead with these, near its end, is not complete without what follows its colon.
_PROMISE = re.compile(
    r"\bfollow|\b(?:one (?:key|main|major)|two|three|four|five|six|several|\w+fold|simple|question|this|is"
    r"|are|observation|idea|insight|ask)\b(?: \S+){0,3}\.?$"
)
_OBJECTS = re.compile(r"[;—–] ?(?:but|yet|otherwise|although|nevertheless|nonetheless|.*\bhowever)\b")


@dataclass
class Shortened:
    """A sentence as bullets: one or more statements, the last of which may lead into a list."""

    statements: list[str]
    items: list[str] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)  # the parse of what is left

    @property
    def lines(self) -> list[str]:
        return self.statements + self.items

    @property
    def text(self) -> str:
        return " ".join(self.lines)

    @property
    def verblessness(self) -> int:
        """0 for a sentence, 1 if the parse finds no main clause, 2 if it finds no verb for one."""
        if not self.clauses or self.items or not any(word.tag for word in self.clauses[0].words):
            return 0
        first = self.clauses[0]
        has_main = any(word.tag in FINITE and word.dep != "relcl" for word in first.words)
        return (first.verb is None) + (not has_main)


@dataclass
class _Draft:
    """A sentence after the cuts that need no parse, with the pieces that it might be divided into."""

    whole: str
    pieces: list[str]
    joint: str = ""  # what divided them: "list", ":" or ";"


def shorten(
    texts: Sequence[str],
    *,
    english: bool = True,
    lower_case: Container[str] = (),
    enough: int = LIGHT,
    wanted: Sequence[str] = (),
) -> list[Shortened]:
    """Each text as bullets. `lower_case` holds names that take no capital even at the start of one.

    A statement of `enough` words or fewer keeps all its clauses. `wanted` has words that each text must keep.
    """
    shortened = _shorten_english(texts, enough) if english else [_uncut(drop_asides(t) or t) for t in texts]
    for at, words in enumerate(wanted):
        shortened[at] = _keeping(words, shortened[at], texts[at]) if words else shortened[at]
    for short in shortened:
        short.statements = [capitalised(statement, lower_case) for statement in short.statements]
    return shortened


def _keeping(words: str, short: Shortened, text: str) -> Shortened:
    """The shortest version that has these words. An opener such as "In this paper" is not missed."""
    whole = drop_openers(" ".join(text.split()))
    needed = set(content_stems(words)) & set(content_stems(whole))
    in_asides = needed - set(content_stems(drop_asides(text)))
    versions = (short, _uncut(drop_openers(drop_asides(text, in_asides))), _uncut(whole))
    return next(version for version in versions if needed <= set(content_stems(version.text)))


def _shorten_english(texts: Sequence[str], enough: int) -> list[Shortened]:
    drafts = [_draft(text) for text in texts]
    pieces = list(dict.fromkeys(piece for draft in drafts for piece in draft.pieces))
    parsed = {piece: Clause(piece, tuple(words)) for piece, words in zip(pieces, parse(pieces), strict=True)}
    shortened = [_assemble(draft, [parsed[piece] for piece in draft.pieces], enough) for draft in drafts]
    return [
        short if count_caveats(short.text) >= count_caveats(draft.whole) else _uncut(draft.whole)
        for short, draft in zip(shortened, drafts, strict=True)
    ]


def _uncut(text: str, clauses: Sequence[Clause] = ()) -> Shortened:
    return Shortened([without_stop(text) or text], clauses=list(clauses))


def capitalised(text: str, lower_case: Container[str] = ()) -> str:
    """Symbols and names such as "k-mer" or "mRNA" keep their case."""
    word = re.match(r"(a(?= )|[a-z]{2,})(?:[ ,:'’]|[-/][A-Za-z]|$)(?![=<>≤≥∈])", text)
    return text[0].upper() + text[1:] if word and word[1] not in lower_case else text


def without_stop(text: str) -> str:
    return re.sub(r"(?<!\betc)(?<!\bal)(?<!\.)(?<!\.[A-Za-z])\s*[.;,]$", "", text)


def _draft(text: str) -> _Draft:
    if len(text) > LONGEST_SHORTENED:
        return _Draft(" ".join(text.split()), [])
    whole = drop_openers(drop_asides(text))
    if not re.search(r"\w", whole):
        return _Draft(text.strip(), [])
    if listing := as_listing(whole):
        return _Draft(whole, [listing.lead, *(f"{drop_openers(item)}." for item in listing.items)], "list")
    for joint, pattern in ((";", "; "), (":", ": "), (";", " ?— ?| – ")):
        first, *others = split_outside_brackets(f"(?:{pattern})", whole)
        if others and len(whole.split()) > FIRM and (len(others) == 1 or pattern == "; "):
            return _Draft(whole, [f"{first}.", drop_openers(others[0])], joint)
    return _Draft(whole, [whole])


def _assemble(draft: _Draft, clauses: list[Clause], enough: int) -> Shortened:
    if draft.joint == "list" or (draft.joint == ":" and _can_be_item(draft, *clauses)):
        lead, *items = [without_fillers(clauses[0]), *map(trim, clauses[1:])]
        return Shortened(
            [f"{without_stop(lead.text)}:"], [without_stop(i.text) for i in items], [lead, *items]
        )
    kept = _halves(draft, *clauses) if draft.joint else clauses
    if not kept:
        return _uncut(draft.whole, clauses)
    kept = [trim(statement, enough) for clause in kept for statement in statements(clause)]
    # A cut may have brought an opener to the front.
    texts = [drop_openers(clause.text) if clause.words[0].index else clause.text for clause in kept]
    return Shortened([without_stop(text) for text in texts], clauses=kept)


def _can_be_item(draft: _Draft, lead: Clause, rest: Clause) -> bool:
    """A clause after a colon holds only as its lead says, so it goes under that and never alone."""
    if lead.verb is None:
        return False
    if rest.verb is None:
        return len(draft.whole.split()) > LAST and _is_answer(lead, rest) and not _COUNTED.search(lead.text)
    return rest.says_enough and _is_free(rest.text)


def _is_answer(lead: Clause, rest: Clause) -> bool:
    """In "We rank papers by a stronger signal: their citations", the lead is there for these few words."""
    is_label = re.search(r"\d\.$", lead.text)  # "Lesson 9: ...", or a ratio
    return rest.length <= LONGEST_ANSWER and bool(re.search(r"[A-Za-z]{3}", rest.text)) and not is_label


def _halves(draft: _Draft, first: Clause, second: Clause) -> list[Clause]:
    """Of the clauses around a colon or semicolon, those that stand alone; none if they must not part."""
    if first.verb is None or not first.says_enough:
        return []
    may_go = second.verb is not None and not (MEASUREMENT.search(second.text) or second.is_negated)
    if draft.joint == ":":
        if AWAITS_MORE.search(without_stop(first.text)):
            return []
        is_spelled_out = len(draft.whole.split()) > LAST and _is_elaborated(first, second)
        return [first] * (is_spelled_out or (may_go and not _PROMISE.search(first.text.lower())))
    if _COUNTED.search(first.text) and second.text.count(",") > 1:  # the semicolon stands for a colon
        return []
    has_scope = re.match(r"(?:if|when|for|in|on|under|with|given|assum|let|suppos)", first.text.lower())
    if second.verb is not None and second.says_enough and _is_free(second.text) and not has_scope:
        return [first, second]
    return [first] * (may_go and not _OBJECTS.search(draft.whole))


def _is_elaborated(lead: Clause, rest: Clause) -> bool:
    """Whether what follows a colon only spells out a lead that would do without it."""
    is_long_enough = lead.length > LIGHT and not re.search(r"follow|\b(?:is|are|as|by|ask)\.$", lead.text)
    is_awaited = _is_answer(lead, rest) or _COUNTED.search(lead.text) or MEASUREMENT.search(rest.text)
    return is_long_enough and rest.verb is None and not is_awaited


def _is_free(text: str) -> bool:
    is_tied = re.search(r"^(?:while|whereas|where|which)\b|\b(?:it|they|them)\b", text)
    return not (is_tied or leans_back(text) or may_lean_back(text))
