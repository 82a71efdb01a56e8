"""What part a section plays in a paper, judged by its heading."""

import re

from scislides.paper import Section

# Whole headings, so that "Funding of public schools" or "Availability" in a systems paper stay in the talk.
_BACK = (
    r"^ac?knowle?d?ge?ments?\b|^(thanks|danksagung|remerciements|agradecimientos)$"
    r"|^(funding|financial|grant)( (information|statement|sources?|support|disclosures?|details))?$"
    r"|^(role of the |sources? of )funding|^funding and |^(ethics |statements and )?declarations?$"
    r"|^declarations? of |^disclosures?( statement| of .*)?$|^disclaimers?$"
    r"|^(potential )?(competing|conflicts? of|conflicting)( \w+)? interests?\b"
    r"|^(credit )?author(s|ship)?(\W+s?)? ?(contributions?|information|details|disclosures?|notes?|roles)"
    r"|^(contributors|contributorship|authors|about the authors?|affiliations?|correspondence)$"
    r"|^(data|code|software|materials?)( and \w+)? (availability|accessibility|sharing|access)( statement)?$"
    r"|^availability of (data|code|supporting)|^ethics?( statement)?$|^ethics approval and consent"
    r"|^(informed consent|institutional review board) statement$|^consent (for|to) (publi|partic)"
    r"|^compliance with ethical|^publisher\W*s note|^open access$|^(copyright|licen[cs]e|orcid( ids?)?)$"
    r"|^(additional|supporting|supplementary|article) (information|files?|data)$|^(list of )?abbreviations$"
    r"|^peer review|^open peer review|^reporting summary$|^(biograph(y|ies)|vita|figure credits|footnotes)$"
    r"|^(references?|bibliography|literature cited|works cited|literatur(verzeichnis)?)( and notes)?$"
    r"|^(neurips )?paper checklist$|^checklist$|^reproducibility statement$"
    r"|^contributions and acknowledge?ments$"
)
# The first pattern that matches decides.
_PATTERNS = {
    "abstract": r"^(abstract|zusammenfassung|kurzfassung|résumé|resumen)$",
    "back": _BACK,
    "appendix": r"^appendi(x|ces)|^supplementa(ry|l)\b|^supplement$|^anhang",
    "introduction": r"^introduc(tion|ción)|^motivation|^einleitung|^einführung|^statement of need"
    r"|^(our |main )?contributions?$",
    "conclusion": r"conclu(sion|ding)|future (work|direction|research)|^summary( and .*)?$|outlook"
    r"|^(final|closing) remarks|open (problems|questions)$|^fazit|^ausblick",
    "related": r"(related|previous|prior|existing|earlier) (works?|research|literature|studies|approaches)"
    r"|literature (review|survey)|^review of (the )?literature|^state.of.the.art$",
    "background": r"^background|^preliminaries|^notations?\b|^(basic )?definitions|^theoretical background",
    "results": r"\bresults?\b|^experiment(?!al (section|procedures?|methods?)$)|experiments?$|evaluations?\b"
    r"|^findings|^empirical|^case stud|^ablation|^performance$|^simulations?$|^benchmarks$|^ergebnisse",
    "discussion": r"discussions?\b|^limitations|^threats to validity|^lessons learned|^diskussion",
    "method": r"method|approach|\bdesign\b|^implementation|^experimental|^proposed|architecture"
    r"|^(the |our )?(model|algorithm|framework|system)s?$",
}
ROLES = tuple(_PATTERNS)
_COMPILED = {role: re.compile(pattern) for role, pattern in _PATTERNS.items()}


def role_of(title: str) -> str | None:
    heading = " ".join(title.lower().replace("&", "and").split()).rstrip(".:")
    return next((role for role, pattern in _COMPILED.items() if pattern.search(heading)), None)


def section_roles(sections: list[Section]) -> list[str | None]:
    """Each section's role: its own, else its parent's, else the one that its heading suggests.

    Acknowledgements and the like are back matter at any depth, and the abstract has no children.
    """
    roles: list[str | None] = []
    inherited = None
    for section in sections:
        top = (section.get("level") or 1) == 1
        suggested = role_of(section.get("title") or "")
        if top or suggested == "back":
            role = section.get("role") or suggested
        else:
            role = section.get("role") or inherited or suggested
        if top:
            inherited = None if role == "abstract" else role
        roles.append(role)
    return roles
