"""The paper's headings as a slide shows them, and other phrases in the same style."""

import re
from collections import Counter
from functools import cached_property

from scislides.deck.asides import drop_asides
from scislides.deck.captions import LONGEST_READ, as_title
from scislides.deck.chapters import Chapter
from scislides.deck.reading import Reading
from scislides.deck.shorten import capitalised

TITLE_CASE_SHARE = 0.7  # of the headings' long words
LONGEST_ACRONYM = 4

# Headings that could be in any paper.
_BLAND = re.compile(
    r"(?:(?:experimental|main|empirical|numerical|our|the|proposed|general|more|other|materials and) )?"
    r"(?:results?|methods?|methodology|discussions?|experiments?|evaluation|analysis|approach"
    r"|overview|summary|introduction|background|motivation|set-?up|settings?|details|examples?|remarks?"
    r"|conclusions?|model|(?:related|prior|previous) works?"
    r"|preliminaries|this work|contributions|chapter)(?: and (?:discussions?|analysis|results|methods))?",
    re.IGNORECASE,
)
# Alone on a slide, these would seem to be about the whole talk.
_OF_ITS_CHAPTER = re.compile(r"(?i)overview|summary|introduction|outline|details|remarks?")
_SMALL_WORD = re.compile(r"an?|and|as|at|by|for|from|in|into|of|on|or|per|the|to|via|vs\.?|with|without")
_LETTERS = re.compile(r"[^\W\d_]+")


def is_bland(heading: str) -> bool:
    return bool(_BLAND.fullmatch(heading))


def needs_parent(heading: str, parent: str) -> bool:
    return bool(_OF_ITS_CHAPTER.fullmatch(heading)) or (is_bland(heading) and not is_bland(parent))


class Headings:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.counts = Counter(map(reading.heading, range(len(reading.sections))))

    def of_chapter(self, chapter: Chapter) -> str:
        return self.styled(chapter.title) if chapter.is_opening else self.of_section(chapter.section)

    def of_section(self, section: int | None) -> str:
        """Empty for a section without a heading, or with one that is too long and cannot be cut."""
        heading = drop_asides(self._reading.heading(section)[:LONGEST_READ]).rstrip(".:")
        return as_title(self.styled(heading) if self._is_in_capitals(heading) else heading)

    def styled(self, phrase: str) -> str:
        """A phrase with capitals as the paper's headings have them, unless they have nothing else."""
        words = capitalised(self.respelled(phrase), self._reading.lower_case_names).split()
        if self._has_title_case:
            words[1:] = [word if _SMALL_WORD.fullmatch(word) else capitalised(word) for word in words[1:]]
        return " ".join(words)

    def respelled(self, phrase: str) -> str:
        """A phrase that is all in capitals, as the text would spell it; any other as it is."""
        if not self._is_in_capitals(phrase):
            return phrase
        phrase = _LETTERS.sub(lambda word: self._spellings.get(word[0].lower(), word[0].lower()), phrase)
        return capitalised(phrase, self._reading.lower_case_names)

    def inside_title(self, heading: str) -> str:
        """A heading as it reads after other words."""
        first, space, rest = heading.partition(" ")
        is_small = not self._has_title_case or _SMALL_WORD.fullmatch(first.lower())
        return (self._spellings.get(first.lower(), first) if is_small else first) + space + rest

    def _is_in_capitals(self, text: str) -> bool:
        if re.search("[a-z]", text) or not re.search("[A-Z]{2}", text):
            return False
        return len(text) > LONGEST_ACRONYM or text.lower() in self._spellings

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """How the text spells each word inside a sentence, so that "BERT" stays and "MODEL" does not."""
        text = " ".join(sentence["text"].partition(" ")[2] for sentence in self._reading.sentences)
        counts = Counter(_LETTERS.findall(text))
        commonest = {word.lower(): word for word, _ in reversed(counts.most_common())}
        return {low: low if low in counts and not word.isupper() else word for low, word in commonest.items()}

    @cached_property
    def _has_title_case(self) -> bool:
        later = [word for heading in self.counts for word in heading.split()[1:]]
        long = [word for word in later if len(word) > LONGEST_ACRONYM and not word.isupper()]
        return self._reading.is_english and sum(w[0].isupper() for w in long) > TITLE_CASE_SHARE * len(long)
