"""Noun phrases, and which of them name a topic of the paper."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from scislides.deck.clause import Clause
from scislides.deck.frequency import BREAKS, DETERMINERS, document_frequency
from scislides.deck.points import Point
from scislides.deck.reading import Reading
from scislides.deck.syntax import Word, parse
from scislides.text.stems import content_stems

MAX_TOPIC_WORDS = 4
FEWEST_USES = 3  # a phrase that the paper uses less often is not one of its terms
KEY_WORD_USES, SHORTEST_KEY_WORD = 5, 3  # sentences, and letters
COMMONEST = 400  # of PS5K's papers; a phrase that is in more says nothing about this one

# A plural does not tell its singular ("caches", "batches"; "ties", "queries"), so both lose what is in doubt.
_NUMBER_ENDING = re.compile(r"(?:(?:(?<=ch|sh|ss)|(?<=x))es?|(?<=\w)ies?|(?<=\w\w[^s])s)(?= )")

_VAGUE_MODIFIER = re.compile(
    r"new|novel|different|several|various|many|other|same|such|previous|prior|existing|proposed|current"
    r"|recent|good|better|best|(?:high|low|small|great|strong)(?:er|est)?|large[rs]?t?|simple|important|main"
    r"|major|key|possible|specific|particular|certain|following|corresponding|given|single|first|second"
    r"|third|last|final|next|overall|total|similar|significant|common|general|additional|original|entire"
    r"|whole|multiple|few|more|most|less|own|only|respective|resulting|further|present|actual|so-called"
    r"|typical|individual|available|relevant|potential|considerable|substantial|wide|used|state-of-the-art"
    r"|real-world|extensive|experimental|future|efficient|effective"
)
_VAGUE_HEAD = re.compile(
    r"(?:number|amount|way|case|result|work|paper|study|studie|example|kind|type|lot|fact|part|term|order"
    r"|use|thing|range|variety|majority|one|figure|table|section|al\.?|et|respect|addition|hand)s?"
)
_VAGUE_ALONE = re.compile(
    r"(?:approach(?:es)?|method|model|system|problem|data|time|value|set|algorithm|framework|technique|level"
    r"|analysis|performance|information|effect|process|point|function|form|group|size|step|task|research|setting"
    r"|theorem|state|top|tool|solution|situation)s?"
)


def noun_phrases(clause: Clause) -> Iterator[Sequence[Word]]:
    """Each noun with the determiner and modifiers before it. Without tags, each run of content words."""
    run: list[Word] = []
    for word in [*clause.words, None]:
        if word is not None and _continues(run, word):
            run.append(word)
            continue
        while run and run[-1].tag and not run[-1].tag.startswith("NN"):
            run.pop()
        if run:
            yield run
        run = [word] if word is not None and (word.lower in DETERMINERS or _continues([], word)) else []


def _continues(run: list[Word], word: Word) -> bool:
    if word.lower in BREAKS or not word.text[0].isalpha() or word.text == "X":
        return False
    if run:
        last = run[-1]
        is_adjacent = word.index == last.index + 1 and last.end - last.start == len(last.text)
        if (
            not is_adjacent
            or (last.tag == "NNS" and not _is_mass_modifier(last))
            or (last.tag.startswith("NN") and last.dep.endswith(("subj", "obj")))
        ):
            return False
    if not word.tag:
        return not word.lower.endswith("ly")
    return word.tag.startswith(("NN", "JJ")) or (
        word.tag in ("VBN", "VBG") and word.dep in ("amod", "compound")
    )


def _is_mass_modifier(word: Word) -> bool:
    """As in "data center" or "analytics engine". A plain plural in that place is mostly a misread clause."""
    return word.dep == "compound" and not re.search(r"(?<!ic)s$", word.lower)


class Topics:
    """The paper's own terms, rated by how well each names what some points are about."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._uses: dict[str, list[int]] = {}

    def ranked(self, points: Sequence[Point], fewest_uses: int = FEWEST_USES) -> list[tuple[float, str]]:
        """Ratings and phrases, best first. A rating of 1 is fair and 2 is good."""
        clauses = [clause for point in points for clause in point.short.clauses]
        phrases = {key_of(phrase): phrase for phrase in self._terms(clauses, fewest_uses)}
        rated = [(self._rating(phrase, points), phrase) for phrase in phrases.values()]
        return sorted(rated, key=lambda entry: -entry[0])

    def terms_in(self, texts: Sequence[str]) -> list[str]:
        """The specific phrases of texts that are no bullets, in their order."""
        clauses = [Clause(text, tuple(words)) for text, words in zip(texts, parse(texts), strict=True)]
        return self._terms(clauses, fewest_uses=1)

    def key_words(self, points: Sequence[Point]) -> list[str]:
        """Single nouns that the paper's title or abstract has and that it keeps using, best first."""
        runs = (run for point in points for clause in point.short.clauses for run in noun_phrases(clause))
        nouns = {key_of(run[-1].text): run[-1].text for run in runs if self._is_key_word(run)}
        return sorted(nouns.values(), key=lambda noun: -self._rating(noun, points))

    def _is_key_word(self, run: Sequence[Word]) -> bool:
        """It has to stand without modifiers: "transfer learning" is not about "learning"."""
        noun, is_bare = run[-1], all(word.lower in DETERMINERS for word in run[:-1])
        if (
            not is_bare
            or not noun.tag
            or len(noun.text) < SHORTEST_KEY_WORD
            or _VAGUE_HEAD.fullmatch(noun.lower)
        ):
            return False
        is_main = self._reading.main_stems.intersection(content_stems(noun.text))
        if not is_main or _VAGUE_ALONE.fullmatch(noun.lower):
            return False
        is_surely_noun = not noun.text.islower() or len(self._users(key_of(f"the {noun.text}"))) > 1
        return is_surely_noun and len(self._users(key_of(noun.text))) >= KEY_WORD_USES

    def _terms(self, clauses: Sequence[Clause], fewest_uses: int) -> list[str]:
        found = []
        for clause in clauses:
            for run in noun_phrases(clause):
                words = [word.text for word in run]
                endings = [
                    words[start:] for start in range(max(0, len(words) - MAX_TOPIC_WORDS), len(words) - 1)
                ]
                found += [" ".join(ending) for ending in endings if self._is_term(ending, fewest_uses)][:1]
        return found

    def _is_term(self, words: list[str], fewest_uses: int) -> bool:
        first, head = words[0].lower(), words[-1].lower()
        if first in DETERMINERS or _VAGUE_MODIFIER.fullmatch(first) or _VAGUE_HEAD.fullmatch(head):
            return False
        phrase = " ".join(words)
        is_spelled = all(len(word) > 1 for word in words)
        return (
            is_spelled
            and len(self._users(key_of(phrase))) >= fewest_uses
            and document_frequency(phrase) < COMMONEST
        )

    def _rating(self, phrase: str, points: Sequence[Point]) -> float:
        """High for a phrase that is in most of the points, and used around them more than elsewhere."""
        key = key_of(phrase)
        users = self._users(key)
        covered = sum(key in key_of(point.text) for point in points)
        sections = {self._reading.section(point.sentence) for point in points}
        local = sum(self._reading.section(index) in sections for index in users)
        rating = 1.6 * (covered - 1) / max(1, len(points) - 1) + 0.3 * (key in key_of(points[0].text))
        rating += 0.35 * math.log(max(local, 1)) + 0.6 * local / len(users)
        return rating - 0.1 * math.log1p(document_frequency(phrase) / 10)

    def _users(self, key: str) -> list[int]:
        if key not in self._uses:
            self._uses[key] = [index for index, text in enumerate(self._keys) if key in text]
        return self._uses[key]

    @cached_property
    def _keys(self) -> list[str]:
        return [key_of(sentence["text"]) for sentence in self._reading.sentences]


def key_of(text: str) -> str:
    """Text in which a phrase is found whatever its case and number, and only as whole words."""
    words = " ".join(re.findall(r"[\w-]+", text.lower()))
    return _NUMBER_ENDING.sub(lambda ending: "y" if ending[0].startswith("ie") else "", f" {words} ")
