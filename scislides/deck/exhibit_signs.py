"""The signs that a talk needs a figure, and that a sentence says what a figure shows.

After changing one, fit the weights again with tools/fit_grades.py.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from math import log, log1p, prod

from scislides.deck.clause import telling_stems
from scislides.deck.cues import is_observation
from scislides.deck.exhibits import Exhibit
from scislides.deck.grades import Signs
from scislides.deck.reading import Reading
from scislides.deck.room import size_of

# In sentences: how far before and after a mention the text may be about the figure, and another's is a rival.
BEFORE, AFTER, RIVAL_REACH = 8, 20, 40
USUAL_AREA = 40_000  # square points

_SUBJECTS = {
    name: re.compile(pattern, re.IGNORECASE)
    for name, pattern in {
        "an overview": r"overview|architecture|framework|pipeline|workflow|schematic|illustration|diagram",
        "an example": r"\bexample",
        "a result": r"compar|performance|results|accuracy|versus|\bvs\b|throughput|speed|effect|\bratios?\b"
        r"|\berror",
        "a side study": r"ablation|sensitiv|varying|different (?:values|numbers?)"
        r"|(?:impact|effect|influence) of|w\.r\.t",
        "settings": r"statistics|notation|symbols|parameters|settings|configuration|list of|literature"
        r"|syntax",
        "particulars": r"characteristics|datasets? used|summary of|details|demograph|rules|format",
    }.items()
}
_OWN = re.compile(r"\b(?:[Oo]ur|proposed)\b")
_LOOKS = re.compile(
    r"(?i)\b(?:can (?:be )?see|we (?:see|observe|find|note)|as (?:shown|expected)|shows? that"
    r"|results? (?:show|indicate|suggest))"
)


class ExhibitSigns:
    def __init__(self, reading: Reading, exhibits: list[Exhibit]) -> None:
        self._reading = reading
        self._pictures = [exhibit for exhibit in exhibits if exhibit.kind != "equation"]

    def of_figure(self, exhibit: Exhibit) -> Signs:
        reading, stems = self._reading, exhibit.subject_stems
        subject, caption = exhibit.subject, exhibit.figure.get("caption") or ""
        earlier = (one.anchor < exhibit.anchor for one in self._pictures if one.place[0] == exhibit.place[0])
        discussion = {index for one in exhibit.mentions for index in (one, *reading.paragraph_after(one, 4))}
        return {
            "always": 1,
            **{f"shows {name}": bool(pattern.search(subject)) for name, pattern in _SUBJECTS.items()},
            "a drawing or plot": exhibit.kind == "figure",
            "a table": exhibit.kind == "table",
            "in the results": exhibit.place[0].role == "results",
            "before the paper's own work": exhibit.place[0].role in ("motivation", "background", "related"),
            "of the paper's own work": bool(_OWN.search(caption)) or any(n in caption for n in reading.names),
            "words of the title": min(3, len(exhibit.stems & reading.title_stems)),
            "words of the abstract": len(stems & reading.main_stems) / max(4, len(stems)),
            "mentions": log(0.5 + min(len(exhibit.mentions), 6)),
            "selected discussion": min(2, sum(map(reading.is_chosen, discussion))),
            "others before it": log1p(sum(earlier)),
            "area": log(prod(size_of(exhibit.figure)) / USUAL_AREA) / 2,
        }

    def nearby(self, exhibit: Exhibit) -> list[int]:
        """The sentences of its chapter that stand around a mention."""
        reading, end = self._reading, len(self._reading.sentences)
        around = {i for at in self._homes(exhibit) for i in range(max(0, at - BEFORE), min(at + AFTER, end))}
        return [index for index in sorted(around) if reading.chapter(index) == exhibit.place[0]]

    def of_pairing(self, exhibit: Exhibit, index: int) -> Signs:
        reading, text, stems = self._reading, self._reading.text(index), self._stems[index]
        shared = self._rarity(stems & exhibit.stems)
        rivals = (one for one in self._pictures if abs(one.anchor - index) < RIVAL_REACH)
        rivalry = max((self._rarity(stems & one.stems) for one in rivals), default=0)
        last = self._last_mentions[index]
        named = self._named_in_paragraph[reading.paragraph_start(index)]
        follows = last is not None and exhibit.label in reading.labels[last]
        return {
            "always": 1,
            "names it": follows and last == index,
            "follows its mention": follows,
            "its paragraph names it": exhibit.label in named,
            "its paragraph names another": bool(named - {exhibit.label}),
            "follows another's mention": last is not None and not follows,
            "in its section": reading.section(index) == reading.section(exhibit.anchor),
            "distance": log1p(min(abs(index - home) for home in self._homes(exhibit))) / 2,
            "words of its caption": log1p(shared),
            "words of its subject": min(3, len(stems & exhibit.subject_stems)) / 2,
            "more words of another caption": log1p(max(0, rivalry - shared)),
            "trend": is_observation(text),
            "looks at it": bool(_LOOKS.search(text)),
            "opens with we": text.startswith("We "),
        }

    def _homes(self, exhibit: Exhibit) -> list[int]:
        return [
            exhibit.anchor,
            *(i for i in exhibit.mentions if self._reading.chapter(i) == exhibit.place[0]),
        ]

    def _rarity(self, stems: Iterable[str]) -> float:
        """A word that the whole paper uses does not tie a sentence to one figure."""
        return sum(log(len(self._stems) / self._uses[stem]) for stem in sorted(stems)) / 5

    @cached_property
    def _stems(self) -> list[frozenset[str]]:
        return [frozenset(telling_stems(sentence["text"])) for sentence in self._reading.sentences]

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(stem for stems in self._stems for stem in stems)

    @cached_property
    def _pictures_named(self) -> list[set[str]]:
        return [{one for one in labels if not one.startswith("Equation")} for labels in self._reading.labels]

    @cached_property
    def _named_in_paragraph(self) -> dict[int, set[str]]:
        """By the paragraph's first sentence."""
        named: dict[int, set[str]] = defaultdict(set)
        for index, labels in enumerate(self._pictures_named):
            named[self._reading.paragraph_start(index)] |= labels
        return named

    @cached_property
    def _last_mentions(self) -> list[int | None]:
        """For each sentence, the last one of its section, up to itself, that names a picture."""
        found: list[int | None] = []
        for index, labels in enumerate(self._pictures_named):
            goes_on = index > 0 and self._reading.section(index) == self._reading.section(index - 1)
            found.append(index if labels else found[-1] if goes_on else None)
        return found
