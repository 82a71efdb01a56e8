"""Read the TEI that GROBID makes of a paper."""

import re
from xml.etree.ElementTree import Element

from scislides.paper import Paper
from scislides.read.draft import Draft, is_caption
from scislides.read.encoding import one_line

MAX_HEADING_WORDS = 14  # GROBID takes the bold opening of a theorem for a heading

_NOT_RUNNING_TEXT = frozenset(["note", "figure", "table", "label"])
_BACK_MATTER = {"acknowledgement": "Acknowledgements", "funding": "Funding", "availability": "Availability"}
_STATEMENT = re.compile(r"(Theorem|Lemma|Corollary|Proposition|Definition|Claim) \d")


def read_tei(root: Element) -> Paper:
    draft = Draft()
    draft.title = _text(root.find("teiHeader/fileDesc/titleStmt/title"))
    people = root.findall("teiHeader/fileDesc/sourceDesc//author/persName")
    draft.authors = list(dict.fromkeys(filter(None, map(_name, people))))
    abstract = root.find("teiHeader//abstract")
    if abstract is not None and _text(abstract):
        draft.add_abstract([_text(paragraph) for paragraph in abstract.findall(".//p") or [abstract]])
    for body in root.findall("text/body"):
        _read_division(draft, body, role=None, depth=0)
    for division in root.findall("text/back/div"):
        _read_back(draft, division)
    for figure in root.iterfind("text//figure"):
        _read_figure(draft, figure)
    return draft.finish()


def _read_back(draft: Draft, division: Element) -> None:
    kind = division.get("type", "")
    if kind == "references" or not _text(division):
        return
    role = "appendix" if kind == "annex" else "back"
    first = next((element.tag for element in division.iter() if element.tag in ("head", "p")), None)
    if first != "head":
        draft.add_heading(_BACK_MATTER.get(kind, "Appendix" if role == "appendix" else "Notes"), role=role)
    _read_division(draft, division, role, depth=0)


def _read_division(draft: Draft, division: Element, role: str | None, depth: int) -> None:
    """`depth` counts the headed divisions around this one; GROBID's own are flat and numbered."""
    lead = ""  # the start of a sentence that GROBID cut off as a heading
    for child in division:
        if child.tag == "head" and (heading := _text(child)):
            if _STATEMENT.match(heading) or len(heading.split()) > MAX_HEADING_WORDS:
                lead = heading
            elif not is_caption(heading):
                depth += 1
                number = child.get("n", "").strip().rstrip(".") or None
                draft.add_heading(heading, level=depth if depth > 1 else None, number=number, role=role)
        elif child.tag == "div":
            _read_division(draft, child, role, depth)
        elif child.tag == "p":
            draft.add_paragraph(f"{lead} {_text(child)}".strip())
            lead = ""
        elif child.tag == "list":
            for item in child.iterfind("item"):
                draft.add_paragraph(_text(item), item=True)


def _read_figure(draft: Draft, figure: Element) -> None:
    """Only figures with a proper label are kept: the rest is body text that GROBID misplaced."""
    head, description = _text(figure.find("head")), _text(figure.find("figDesc"))
    if is_caption(description):
        draft.add_caption(description)
    elif description:
        label = re.sub(r"\s+([.:])", r"\1", head)
        draft.add_caption(f"{label}{'' if label.endswith(('.', ':')) else ':'} {description}")


def _name(person: Element) -> str:
    parts = [_text(part) for part in person if part.tag in ("forename", "surname")]
    return " ".join(parts) if parts else _text(person)


def _text(element: Element | None) -> str:
    return "" if element is None else one_line(_running_text(element))


def _running_text(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        if child.tag in ("s", "p", "item", "lb"):
            pieces.append(f" {_running_text(child)} ")
        elif child.tag == "ref" and child.get("type") == "bibr":
            pieces.append(_citation(_running_text(child), "".join(pieces[-2:])))
        elif child.get("rend") == "superscript":
            pieces.append(f"^{_running_text(child).strip()}")
        elif child.tag not in _NOT_RUNNING_TEXT and child.get("type") != "foot":
            pieces.append(_running_text(child))
        pieces.append(child.tail or "")
    return "".join(pieces)


def _citation(text: str, before: str) -> str:
    """A bare number was raised in print, and must not stick to the word before it."""
    in_brackets = before.rstrip().endswith(("[", "(")) or re.search(r"\d[,;–-]\s*$", before)
    return f" [{text}]" if re.fullmatch(r"\d{1,3}", text) and not in_brackets else text
