"""Build a record from headings, paragraphs and captions, for the readers of TEI, Markdown and text."""

import re
from collections import Counter
from itertools import takewhile

from scislides.paper import Figure, Paper, Section, Sentence
from scislides.read.parts import PART, drop_labels
from scislides.text.language import detect_language
from scislides.text.roles import role_of, section_roles
from scislides.text.sentences import lower_case_name, split_sentences
from scislides.text.statistics import without_statistics

MIN_PROSE_SHARE = 0.5  # of a sentence's characters; with fewer in real words it is mostly maths

_NUMBERED = re.compile(
    r"(?P<number>\d{1,2}(?:\.\d{1,2})*(?=[.):]?\s)|[A-Z](?:\.\d{1,2})+(?=\.?\s)|(?:[IVX]+|[A-Z])(?=[.)]\s))"
    r"[.):]?\s+(?P<title>\S.*)"
)
_BIBLIOGRAPHY = re.compile(
    r"(references?|bibliography|literature cited|works cited|literatur(verzeichnis)?)( and notes)?", re.I
)
_LABEL = re.compile(
    r"(?i:(?P<kind>fig(?:ure)?|tab(?:le)?|algorithm))\.? ?(?P<number>[A-Z]?\d+(?:\.\d+)*|[IVX]+)\b"
)
_KINDS = {"f": "figure", "t": "table", "a": "algorithm"}
_RUN_IN_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT)\s*[.:—–-]+\s*(?=\S)")
_KEYWORDS = re.compile(r"(key ?words|index terms)\s*[.:—–-]", re.I)
_PROSE = re.compile(r"[^\W\d_]{2,}|\d+(?:[.,]\d+)*%?")
_TEX_COMMAND = re.compile(r"\\[A-Za-z]+")


def split_number(heading: str) -> tuple[str | None, str]:
    """The number and the title of a heading such as "3.1 Data" or "IV. Results"."""
    match = _NUMBERED.fullmatch(heading)
    return (match["number"], match["title"]) if match else (None, heading)


def captioned_figure(caption: str) -> Figure | None:
    """The figure, table or algorithm whose caption opens with a label such as "Fig. 2"."""
    match = _LABEL.match(caption)
    if match is None:
        return None
    kind = _KINDS[match["kind"][0].lower()]
    return {"kind": kind, "label": f"{kind.title()} {match['number']}", "caption": caption}


def is_caption(text: str) -> bool:
    """True of "Table 2: Results" but not of "Table 2 shows"."""
    match = _LABEL.match(text)
    return match is not None and re.match(r"\s?[.:|—–]\s*\S", text[match.end() :]) is not None


def opens_body(text: str) -> bool:
    """Whether a paragraph is a run-in abstract or a keyword line, either of which ends the front matter."""
    return bool(_RUN_IN_ABSTRACT.match(text) or _KEYWORDS.match(text))


class Draft:
    """A paper that grows in reading order."""

    def __init__(self) -> None:
        self.title = ""
        self.authors: list[str] = []
        self._sections: list[Section] = []
        self._sentences: list[Sentence] = []
        self._figures: dict[str, Figure] = {}
        self._figure_counts: Counter[str] = Counter()
        self._section: int | None = None
        self._paragraphs = 0
        self._in_bibliography = False

    def add_heading(
        self, heading: str, *, level: int | None = None, number: str | None = None, role: str | None = None
    ) -> None:
        """Open a section. Without `level`, the depth of its number decides."""
        if number is None:
            number, heading = split_number(heading)
        title = heading.rstrip(".:")
        self._in_bibliography = _BIBLIOGRAPHY.fullmatch(title) is not None
        if self._in_bibliography:
            return
        section: Section = {"title": title}
        if number:
            section["number"] = number
        section["level"] = level or 1 + (number or "").count(".")
        if role:
            section["role"] = role
        self._section = len(self._sections)
        self._sections.append(section)

    def add_abstract(self, paragraphs: list[str]) -> None:
        """An abstract whose extent is known. Text that follows with no heading is in no section."""
        self.add_heading("Abstract")
        for paragraph in paragraphs:
            self.add_paragraph(paragraph)
        self._section = None

    def add_paragraph(self, text: str, *, item: bool = False) -> None:
        if self._in_bibliography or _KEYWORDS.match(text):
            return
        if is_caption(text):
            self.add_caption(text)
            return
        if not self._sections and (abstract := _RUN_IN_ABSTRACT.match(text)):
            self.add_abstract([text[abstract.end() :]])
            return
        for part in split_sentences(text, lower_case_name(self.title)):
            if any(character.isalpha() for character in part):
                self._sentences.append(self._sentence(part, item))
        self._paragraphs += 1

    def add_caption(self, caption: str, kind: str | None = None) -> None:
        """Note a figure. A caption with no label is numbered in order, if `kind` says what it is of."""
        figure = captioned_figure(caption)
        if figure is None and kind is not None:
            label = f"{kind.title()} {self._figure_counts[kind] + 1}"
            figure = {"kind": kind, "label": label, "caption": caption}
        if figure is not None:
            self._figure_counts[figure["kind"]] += figure["label"] not in self._figures
            self._figures[figure["label"]] = figure

    def finish(self) -> Paper:
        if not any(role_of(section["title"]) == "abstract" for section in self._sections):
            self._take_summary_as_abstract()
        self._keep_parts_in_abstract()
        for section, role in zip(self._sections, section_roles(self._sections), strict=True):
            if role:
                section["role"] = role
        drop_labels(self._sections, self._sentences)
        return {
            "title": self.title,
            "authors": self.authors,
            "language": detect_language(sentence["text"] for sentence in self._sentences),
            "sections": self._sections,
            "sentences": self._sentences,
            "figures": list(self._figures.values()),
        }

    def _take_summary_as_abstract(self) -> None:
        """Some journals call the abstract "Summary", which elsewhere in a paper is a conclusion."""
        if self._sections and self._sections[0]["title"].lower() == "summary":
            self._sections[0]["role"] = "abstract"

    def _keep_parts_in_abstract(self) -> None:
        """The abstract may have headings such as "Methods", unless the whole paper is nested under that."""
        if self._sections and section_roles(self._sections[:1]) == ["abstract"]:
            parts = list(takewhile(lambda section: section["level"] > 1, self._sections[1:]))
            has_body = {"introduction", "method"} & set(section_roles(self._sections[1 + len(parts) :]))
            if has_body and all(PART.fullmatch(part["title"]) for part in parts):
                for part in parts:
                    part["role"] = "abstract"

    def _sentence(self, text: str, item: bool) -> Sentence:
        sentence: Sentence = {"text": text, "section": self._section, "paragraph": self._paragraphs}
        tests = {"maths": _is_maths(text), "garbled": "\ufffd" in text, "item": item}
        if flags := [flag for flag, holds in tests.items() if holds]:
            sentence["flags"] = flags
        return sentence


def _is_maths(text: str) -> bool:
    text = without_statistics(text)
    prose = sum(map(len, _PROSE.findall(text)))
    return bool(_TEX_COMMAND.search(text)) or prose < MIN_PROSE_SHARE * len(text.replace(" ", ""))
