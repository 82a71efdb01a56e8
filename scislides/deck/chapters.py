"""The chapters of a talk, from the paper's tree of sections."""

import re
from dataclasses import dataclass

from scislides.paper import Section
from scislides.text.roles import role_of, section_roles

# Parts of an introduction that say nothing that the talk's own opening titles do not.
_PART_OF_OPENING = re.compile(
    r"(?i)contribution|motivation|background|^(?:our|main) |outline|organi[sz]ation"
)


_METHODS = re.compile(r"(?i)(?:materials? (?:and|&) |online )?methods|experimental (?:section|procedures)")


@dataclass(frozen=True, order=True)
class Chapter:
    """A stretch of the talk: a top-level section, or one half of the opening."""

    rank: float
    title: str
    role: str | None
    section: int | None = None

    @property
    def is_opening(self) -> bool:
        return self.rank < 0


Place = tuple[Chapter, float]  # places sort in the order of the talk


def heading_of(section: Section) -> str:
    return " ".join((section.get("title") or "").split())


def chapter_heads(sections: list[Section]) -> list[int]:
    """For each section, the one that heads its chapter. A part of the introduction may head its own."""
    heads: list[int] = []
    roles = section_roles(sections)
    for index, section in enumerate(sections):
        head = heads[-1] if heads else index
        is_inside = (section.get("level") or 1) > (sections[head].get("level") or 1)
        is_opening = roles[head] == "abstract" or role_of(heading_of(sections[head])) == "introduction"
        stays = is_inside and (not is_opening or _PART_OF_OPENING.search(heading_of(section)))
        heads.append(head if stays else index)
    return heads


def chapters_of(sections: list[Section], heads: list[int], roles: list[str | None]) -> list[Chapter]:
    """Each section's chapter. Some journals print the methods last; a talk gives them before the results."""
    results = next((head for head in heads if roles[head] == "results"), len(sections))
    chapters = []
    for head in heads:
        heading = heading_of(sections[head])
        is_late = head > results and _METHODS.fullmatch(heading)
        rank = results + head / len(sections) if is_late else head + 1
        chapters.append(Chapter(rank, heading, roles[head], head))
    return chapters


def talk_roles(sections: list[Section], heads: list[int]) -> list[str | None]:
    """The sections' roles, with "introduction" for the opening alone, whatever the paper calls that."""
    roles = section_roles(sections)
    if roles[:2] == ["introduction"] * 2 and heading_of(sections[0]).lower() == "summary":
        roles[0] = "abstract"  # software papers go on with a statement of need, which is their motivation
    body = [index for index, role in enumerate(roles) if role not in ("abstract", "back")]
    opening = [index for index in body if roles[index] == "introduction" and heading_of(sections[index])][:1]
    if len(body) > 1 and (
        not heading_of(sections[body[0]]) or (roles[body[0]] == "background" and not opening)
    ):
        opening.append(body[0])
    for index in body:
        if heads[index] in opening:
            roles[index] = "introduction"
        elif roles[index] == "introduction":
            is_related = role_of(heading_of(sections[heads[index]])) == "related"
            roles[index] = "related" if is_related else "background"
    return roles
