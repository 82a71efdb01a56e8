"""A parsed sentence from which words have been deleted."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from scislides.deck.asides import mend_punctuation
from scislides.deck.syntax import Word

SUBJECTS = ("nsubj", "nsubjpass", "expl", "csubj")
FINITE = ("VBZ", "VBP", "VBD", "MD")
_NEGATION = re.compile(
    r"\b(?:not|no|never|cannot|neither|nor|none|hardly|rarely|seldom|unable|fail\w*|lack\w*|impossible)\b|n['’]t\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Clause:
    source: str
    words: tuple[Word, ...]  # those that are left

    def without(self, words: Iterable[Word]) -> "Clause":
        gone = set(words)
        return self.only(word for word in self.words if word not in gone)

    def only(self, words: Iterable[Word]) -> "Clause":
        return replace(self, words=tuple(words))

    @property
    def text(self) -> str:
        pieces = []
        previous = None
        for word in self.words:
            if previous is not None:
                pieces.append(
                    self.source[previous.end : word.start] if word.index == previous.index + 1 else " "
                )
            pieces.append(self.source[word.start : word.end])
            previous = word
        return mend_punctuation("".join(pieces)).rstrip(",; ")

    @property
    def length(self) -> int:
        return len(self.text.split())

    @property
    def verb(self) -> Word | None:
        """The main verb, if the parse found one that has a subject."""
        kept = set(self.words)
        tops = [word for word in self.words if word.head not in kept and word.dep not in ("punct", "")]
        return next((word for word in tops if is_clause(word)), None)

    @property
    def is_negated(self) -> bool:
        return bool(_NEGATION.search(self.text))


def is_clause(verb: Word) -> bool:
    """Whether this word heads a clause with a subject and a tense of its own."""
    has_tense = any(w.tag in FINITE for w in [verb, *(c for c in verb.children if c.dep.startswith("aux"))])
    return verb.tag.startswith(("VB", "MD")) and has_tense and verb.child(*SUBJECTS) is not None


def is_punctuation(word: Word) -> bool:
    return not any(character.isalnum() for character in word.text)
