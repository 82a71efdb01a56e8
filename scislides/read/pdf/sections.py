"""Turn the headings into the record's sections, and set the bibliography aside."""

import re

from scislides.paper import Section
from scislides.read.pdf.layout import Block, Heading, Kind
from scislides.read.pdf.style import REFERENCES
from scislides.text.roles import role_of

MIN_ENTRIES = 3
_ENTRY = re.compile(r"\[(\d{1,3})\]\s|(\d{1,3})\.?\s+[A-Z]")
_YEAR = re.compile(r"\b(19|20)\d\d[a-z]?\b")
_AFTERWORD = re.compile(r"(?i)open peer review|peer review|(neurips )?(paper )?checklist")
_LEGENDS = re.compile(
    r"(?i)(figure|table)s?( and tables)?( legends| captions)?|(table of )?contents|list of \w+|dedication"
)


def mark_references(flow: list[Block]) -> None:
    """Everything from "References" to the next heading, or from an entry "[1]" where there is no heading."""
    text = [block for block in flow if block.kind in (Kind.TEXT, Kind.HEADING, Kind.EQUATION, Kind.FOOTNOTE)]
    titled = any(block.heading and REFERENCES.fullmatch(block.heading.title) for block in text)
    inside = False
    for index, block in enumerate(text):
        if block.heading:
            inside = bool(REFERENCES.fullmatch(block.heading.title))
        elif not titled and not inside and block.page > flow[-1].page / 3:
            inside = _opens_list(text[index : index + 3 * MIN_ENTRIES])
        if inside:
            block.kind, block.heading = Kind.REFERENCE, None


def _opens_list(blocks: list[Block]) -> bool:
    """Whether these blocks start with entry 1 of a bibliography: numbered, and with years."""
    first = _ENTRY.match(blocks[0].text)
    if (
        not first
        or (first[1] or first[2]) != "1"
        or not any(_YEAR.search(block.text) for block in blocks[:2])
    ):
        return False
    entries = sum(bool(_ENTRY.match(line.text)) for block in blocks for line in block.lines)
    years = sum(len(_YEAR.findall(block.text)) for block in blocks)
    return entries >= MIN_ENTRIES and years >= max(MIN_ENTRIES, entries / 2)


def build_sections(flow: list[Block]) -> dict[Block, Section]:
    """A section for each heading, with its role."""
    sections: dict[Block, Section] = {}
    parent: str | None = None
    past_references = past_end = False
    for block in flow:
        past_references |= block.kind == Kind.REFERENCE and block.page > flow[-1].page / 8
        if heading := block.heading:
            past_end |= past_references and bool(_AFTERWORD.fullmatch(heading.title))
            if heading.level == 1 and heading.number.isdigit() and heading.number != "1":
                past_references = False  # each chapter has its own
            role = "back" if past_end else _role(heading, parent, past_references)
            parent = role if heading.level == 1 else parent
            sections[block] = _section(heading, role)
    _recast_summary(list(sections.values()), any(block.kind == Kind.ABSTRACT for block in flow))
    return sections


def _role(heading: Heading, parent: str | None, past_references: bool) -> str | None:
    own = role_of(heading.title)
    in_methods = heading.level > 1 and parent == "method" and heading.title.lower().startswith("ethic")
    if (own == "back" and not in_methods) or _LEGENDS.fullmatch(heading.title):
        return "back"
    if heading.level > 1 and parent and parent != "abstract":
        return own if parent == "back" and heading.number else parent
    lettered = heading.level == 1 and heading.number.isalpha() and not set(heading.number) <= set("IVX")
    if heading.appendix or lettered:
        return "appendix"
    if past_references and not re.fullmatch(r"(?i)(online |materials and )?methods", heading.title):
        return "appendix"
    return own


def _section(heading: Heading, role: str | None) -> Section:
    section: Section = {"title": heading.title, "number": heading.number, "level": heading.level}
    if not heading.number:
        del section["number"]
    if role:
        section["role"] = role
    return section


def _recast_summary(sections: list[Section], has_abstract: bool) -> None:
    """A "Summary" that opens the paper is its abstract if an introduction follows, else its introduction."""
    if sections and sections[0]["title"].lower() == "summary":
        introduced = any(section["title"].lower() == "introduction" for section in sections[1:3])
        sections[0]["role"] = "abstract" if introduced and not has_abstract else "introduction"
