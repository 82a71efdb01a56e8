"""A parsed sentence from which words have been deleted, and the tests that every kind of cut shares."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from scislides.deck.asides import mend_punctuation
from scislides.deck.syntax import Word
from scislides.text.stems import content_stems

# A cut is made only in a bullet of more words than this: the more it loses, the later it comes.
LIGHT, FIRM, HARD, LAST = 11, 15, 18, 22
MIN_WORDS_LEFT = 6
MIN_CONTENT_LEFT = 4

SUBJECTS = ("nsubj", "nsubjpass", "expl", "csubj")
FINITE = ("VBZ", "VBP", "VBD", "MD")
_CORE = ("dobj", "attr", "acomp", "ccomp", "pobj", "pcomp", "oprd", "agent", *SUBJECTS)
_LOOSE = ("conj", "cc", "advcl", "relcl", "appos", "acl", "punct", "advmod", "mark")

MEASUREMENT = re.compile(
    r"\d\s?(?:%|per ?cent|basis points|[mb]illion|×|times|-?fold"
    r"|(?:[xX]|points?|[KMG]i?B/s(?:ec)?|[KMG]bps|[mµμn]s|dB)\b)"
    r"|\d\.\d|[$€£]\d|orders? of magnitude|factor of"
)
COUNT = r"\b(?:two|three|four|five|six|several) (?:\S+ ){0,2}"  # all but the noun of "two main reasons"
ANAPHOR = re.compile(
    r"\b(?:it|its|they|them|their|this|these|those|such(?! as)|so|ones?|latter|former|same|others?)\b"
)
# Verbs that say little without the phrase after them: "We use a tree [to store keys]".
NEEDS_MORE = re.compile(
    r"us(?:e[sd]?|ing)|appl(?:y|ie[sd])|employ(?:s|ed)?|designed|need(?:s|ed)?|require[sd]?|allows?|enables?"
    r"|is|are|was|were|be|been|ma[kd]es?|achieved|done|obtained|computed|performed|solved|addressed|caused"
    r"|given|defined|determined|measured|characteri[sz]ed|explained|utili[sz]e[sd]?|leverages?|exploits?"
    r"|e\.g\.|i\.e\."
)
# In "before and after the frost" the first word shares its object, though the parser takes it for an adverb.
_PLACE_OR_TIME = r"(?:before|during|after|above|below|inside|outside|within)"
PAIRED_PREPOSITIONS = re.compile(rf"\b{_PLACE_OR_TIME} (?:and|or) {_PLACE_OR_TIME}\b")
_HALF_A_PAIR = re.compile(r"\b(?:either(?!.* or )|both (?:by|in|on|for|to)(?!.* and )|not only(?!.* but ))")
_BASELINE = re.compile(r"\b(?:(?<!rather )than|compared (?:to|with)|relative to)\b")
_FINDS = r"(?:show|f[io]u?nd|demonstrat|reveal|observ|conclud|confirm|discover|achiev|obtain)"
OFFERS = r"(?:propos|present|introduc|develop|design)"
_GIVES_OUTCOME = re.compile(
    rf"(?:, )?(?:and (?:\w+ly |then )?(?:{_FINDS}|{OFFERS})\w*|{_FINDS}ing) (?!how\b|in\b)"
)
_GIVES_TALLY = re.compile(r"(?:, )?and (?:\w+ ){1,3}(?:all|\d+) (?:out )?of ")  # "and cured 11 of them"
_SAYS_MORE_THAN_DEED = re.compile(rf"(?:{_FINDS}|{OFFERS}|provid|outperform|improv|reduc|see\b)")
_SUBORDINATOR = re.compile(r"(?:as|since|because|while|whereas|although|though|if|when|once|after|before) ")
_GIVES_GROUND = re.compile(
    r"(?:(?:based|building) (?:up)?on|\w+ed by|given|due to|despite|with|under|from) (?:\S+ ){0,3}that "
)
_NEGATION = re.compile(
    r"\b(?:not|no|never|cannot|neither|nor|none|hardly|rarely|seldom|unable|fail\w*|lack\w*|impossible)\b"
    r"|n['’]t\b",
    re.IGNORECASE,
)
_EMPTY_STEMS = frozenset(
    content_stems(
        "propose present introduce develop use new novel method approach model framework technique "
        "algorithm system paper work study result problem simple several various different number way based "
        "called important many main show provide make consider two three perform conduct experiment"
    )
)


@dataclass(frozen=True)
class Clause:
    source: str
    words: tuple[Word, ...]  # those that are left

    def without(self, words: Iterable[Word]) -> "Clause":
        gone = set(words)
        return self.only(word for word in self.words if word not in gone)

    def only(self, words: Iterable[Word]) -> "Clause":
        return Clause(self.source, tuple(words))

    @cached_property
    def text(self) -> str:
        pieces = [self.source[word.start : word.end] for word in self.words[:1]]
        for before, word in pairwise(self.words):
            gap = self.source[before.end : word.start] if word.index == before.index + 1 else " "
            pieces.append(gap + self.source[word.start : word.end])
        return mend_punctuation("".join(pieces)).rstrip(",; ")

    @property
    def length(self) -> int:
        return len(self.text.split())

    @cached_property
    def verb(self) -> Word | None:
        """The main verb, if the parse found one that has a subject."""
        kept = set(self.words)
        return next((word for word in self.words if word.head not in kept and is_clause(word)), None)

    @property
    def subject(self) -> Word | None:
        return self.verb.child(*SUBJECTS) if self.verb else None

    @property
    def is_negated(self) -> bool:
        return bool(_NEGATION.search(self.text))

    @property
    def says_enough(self) -> bool:
        """False for what is true and empty, such as "We propose a new method"."""
        return self.length >= MIN_WORDS_LEFT and len(telling_stems(self.text)) >= MIN_CONTENT_LEFT


@dataclass(frozen=True)
class Cut:
    words: Sequence[Word]
    above: int  # one of LIGHT, FIRM, HARD and LAST


def telling_stems(text: str) -> list[str]:
    """The stems of all but stop words and the bare vocabulary of research."""
    return [stem for stem in content_stems(text) if stem not in _EMPTY_STEMS]


def spelled(words: Sequence[Word]) -> str:
    """Words as the patterns here expect them: in lower case, and with a space before each comma too."""
    return " ".join(word.lower for word in words)


def is_clause(verb: Word) -> bool:
    """Whether this word heads a clause with a subject and a tense of its own."""
    has_tense = any(w.tag in FINITE for w in [verb, *(c for c in verb.children if c.dep.startswith("aux"))])
    return verb.tag.startswith(("VB", "MD")) and has_tense and verb.child(*SUBJECTS) is not None


def may_be_plural(verb: Word, before_and: Word) -> bool:
    """In "loads the maps and rulesets into memory" the parser may take a noun for a second verb."""
    is_bare = verb.lower not in ("is", "has", "does") and not verb.child("dobj", "acomp", "attr", "xcomp")
    return before_and.tag == "NNS" and verb.tag == "VBZ" and is_bare


def is_punctuation(word: Word) -> bool:
    return not any(character.isalnum() for character in word.text)


def is_whole(phrase: Sequence[Word], words: Sequence[Word]) -> bool:
    """Whether no word outside the phrase depends on a word in it."""
    inside = set(phrase)
    return not any(w.head in inside for w in words if w not in inside and not is_punctuation(w))


def is_complete(kept: Sequence[Word], ending: Sequence[Word]) -> bool:
    """Whether the start of a sentence needs nothing from its ending."""
    last, gone = kept[-1], set(ending)
    if not (
        _closes_relative(last, ending) or last.tag.startswith(("NN", "JJ", "RB", "CD", "VBN", "VBG", "PRP"))
    ):
        return False
    is_quoting = sum(word.text in '"“”' for word in kept) % 2
    is_interrupted = any(
        a.tag in FINITE and b.text == "," and a.child("dobj") is None for a, b in pairwise(kept)
    )
    if NEEDS_MORE.fullmatch(last.lower) or is_quoting or is_interrupted or not is_whole(ending, kept):
        return False
    is_coordinated = bool(re.match(r"(?:, )?(?:and|or) ", spelled(ending[:3])))
    ties = [word for word in ending if word.head not in gone and not is_punctuation(word)]
    is_tied = any(
        word.dep in _CORE or (word.dep == "conj" and word.tag.startswith("NN")) for word in ties
    ) or any(word.dep not in _LOOSE for word in ties[1:])
    return not (
        is_tied
        or _resumes(ending)
        or _ends_in_open_list(kept, is_coordinated)
        or _ends_in_open_relative(kept)
        or _lacks_main_clause(kept)
        or _HALF_A_PAIR.search(spelled(kept))
        or PAIRED_PREPOSITIONS.match(spelled([last, *ending[:2]]))
        or _shares_comparison(kept, ending)
    )


def _closes_relative(verb: Word, ending: Sequence[Word]) -> bool:
    """In "the frosts that growers dread[, because ...]" the verb has its object already."""
    subject = verb.child("nsubj") if verb.dep == "relcl" and verb.tag in FINITE else None
    has_object = subject is not None and subject.tag not in ("WDT", "WP")
    return has_object and ending[0].text == "," and bool(_SUBORDINATOR.match(spelled(ending[1:])))


def _shares_comparison(kept: Sequence[Word], ending: Sequence[Word]) -> bool:
    """In "A needs less fuel and saves more fruit than B", the "than" serves both halves."""
    compares = any(word.tag in ("JJR", "RBR") for word in kept) and not _BASELINE.search(spelled(kept))
    return compares and bool(_BASELINE.search(spelled(ending)))


def _ends_in_open_relative(kept: Sequence[Word]) -> bool:
    """In "growers whose apple [and pear trees freeze]", the clause still awaits its verb."""
    since_verb = takewhile(lambda word: not word.tag.startswith(("VB", "MD")), reversed(kept))
    return any(word.lower in ("whose", "which", "who", "whom", "where") for word in since_verb)


def _lacks_main_clause(kept: Sequence[Word]) -> bool:
    """As in "In our study, as time was short", where the parser took that clause for the main one."""
    parts = spelled(kept).split(" , ")
    before_last = kept[: len(kept) - len(parts[-1].split())]
    is_dependent = _SUBORDINATOR.match(parts[-1]) or _GIVES_GROUND.match(parts[-1])
    return bool(is_dependent) and not any(word.tag in FINITE for word in before_last)


def _resumes(ending: Sequence[Word]) -> bool:
    """In "We compare A, which is old, with B" the main clause may go on, whatever the parse says."""
    return any(
        comma.text == ","
        and (after.tag in (*FINITE, "TO") or after.lower in ("with", "into", "from", "than"))
        for comma, after in pairwise(ending[1:])
    )


def _ends_in_open_list(kept: Sequence[Word], is_coordinated: bool) -> bool:
    """In "It is trained, validated" a list has lost the member that had its "and"."""
    comma = max((at for at, word in enumerate(kept) if word.text == ","), default=None)
    if comma is None or any(word.dep == "cc" for word in kept[comma:]):
        return False
    last = set(kept[comma + 1 :])
    top = next((word for word in kept[comma + 1 :] if word.head not in last), None)
    if top is None:
        return False
    if is_clause(top) and top.dep != "conj":  # after a leading phrase, or after another main clause
        has_clause = any(word.tag in FINITE for word in kept[:comma])
        return is_coordinated and has_clause and not _SUBORDINATOR.match(spelled(kept))
    return top.dep in ("conj", "dep") or top.tag in (*FINITE, "VB") or (is_coordinated and top.dep != "ROOT")


def leaves_bare_deed(kept: Clause, ending: Sequence[Word]) -> bool:
    """In "We compare two probes [and find that steel lasts longer]" the ending is the point."""
    subject, verb = kept.subject, kept.verb
    is_outcome = _GIVES_OUTCOME.match(spelled(ending)) or _GIVES_TALLY.match(spelled(ending))
    if not (subject and verb and is_outcome):
        return False
    is_deed = subject.lower == "we" or subject.dep == "nsubjpass"
    return is_deed and not _SAYS_MORE_THAN_DEED.match(verb.lower) and not MEASUREMENT.search(kept.text)


def is_apposition(phrase: Sequence[Word]) -> bool:
    inside = set(phrase)
    top = next((word for word in phrase if word.head not in inside), phrase[0])
    is_list = any(word.text == "," for word in phrase) or top.child("cc") is not None
    return top.dep == "appos" and phrase[0].lower in ("a", "an", "the", "one") and not is_list
