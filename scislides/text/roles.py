"""What part a section plays in a paper, judged by its heading."""

import re

from scislides.paper import Section

# The first pattern that matches decides.
_PATTERNS = {
    "abstract": r"^abstract$",
    "back": r"^acknowledge?ments?|^funding|^declarations?|competing interests?|conflicts? of interest"
    r"|^authors?\W*s? contributions?|^(data|code) availability|^references$|^bibliography$",
    "appendix": r"^appendi(x|ces)|^supplementa",
    "introduction": r"^introduction|^motivation",
    "conclusion": r"conclu(sion|ding)|future work|^summary$|^outlook",
    "related": r"(related|previous|prior) (work|research|literature)|literature review",
    "background": r"^background|^preliminar",
    "results": r"^results?\b|^experiment|evaluation|^findings",
    "discussion": r"^discussion|^limitations",
    "method": r"method|approach|^design|^implementation",
}
ROLES = tuple(_PATTERNS)


def role_of(title: str) -> str | None:
    heading = title.strip().lower()
    return next((role for role, pattern in _PATTERNS.items() if re.search(pattern, heading)), None)


def section_roles(sections: list[Section]) -> list[str | None]:
    """Each section's role: its own, else its parent's, else the one that its heading suggests."""
    roles: list[str | None] = []
    inherited = None
    for section in sections:
        if (section.get("level") or 1) == 1:
            inherited = None
        role = section.get("role") or inherited or role_of(section.get("title") or "")
        if (section.get("level") or 1) == 1:
            inherited = role
        roles.append(role)
    return roles
