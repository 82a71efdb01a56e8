"""Find the title and the authors in the lines that open a Markdown or text paper."""

import re

from scislides.read.draft import Draft, opens_body

MAX_TITLE_WORDS = 30
MIN_PROSE_WORDS = 5

_BETWEEN_NAMES = re.compile(r"\s*(?:[,;&·•]|\band\b)\s*")
_MARKS = re.compile(r"\^\S*|\[[^\]]*\]|\([^)]*\)|<[^>]*>|[\d*†‡§¹²³⁴⁵]+")
_BYLINE = re.compile(r"(?:by|authors?:)\s+", re.I)
_PARTICLES = frozenset(["van", "von", "de", "der", "den", "da", "di", "del", "la", "le", "bin", "al"])
_AFFILIATION = re.compile(
    r"@|https?:|\b(?:universi|institut|department|dept\b|school|college|laborator|labs?\b|cent(?:er|re)\b"
    r"|faculty|hospital|research\b|inc\b|corporation|proceedings|journal|conference|preprint)",
    re.I,
)


def is_prose(text: str) -> bool:
    """Whether this is running text and not a title, a list of names or an address."""
    words = text.split()
    if len(words) > MAX_TITLE_WORDS:
        return sum(word.islower() for word in words) > len(words) / 2
    return text.endswith((".", "!", ".)", '."', ".”", "。")) and not author_names(text)


def author_names(line: str) -> list[str]:
    """The names in a line such as "First Author^1 and Second Author", or none if it is anything else."""
    line = _MARKS.sub("", line[byline.end() :] if (byline := _BYLINE.match(line)) else line)
    names = [" ".join(part.split()) for part in _BETWEEN_NAMES.split(line) if part.strip()]
    return names if all(map(_is_name, names)) and not _AFFILIATION.search(line) else []


def read_front(draft: Draft, blocks: list[list[str]], *, headings_follow: bool) -> list[list[str]]:
    """Fill in what the draft lacks from the paragraphs before the first heading, each a list of lines.

    Returns the paragraphs that belong to the body.
    """
    for index, lines in enumerate(blocks):
        text = " ".join(lines)
        is_address = headings_follow and _AFFILIATION.search(text) and len(text.split()) <= MAX_TITLE_WORDS
        if opens_body(text) or (is_prose(text) and not is_address):
            return blocks[index:]
        if not draft.title:
            length = _title_lines(lines)
            draft.title, lines = " ".join(lines[:length]), lines[length:]
        elif not headings_follow and not author_names(lines[0]):
            return blocks[index:]  # notes with no full stops are the body all the same
        _add_authors(draft, lines)
    return []


def _title_lines(lines: list[str]) -> int:
    """A title runs on until a line of names, unless the line before plainly stops in mid-phrase."""
    for index in range(1, len(lines)):
        unfinished = re.search(
            r"(?::|\b(?:a|an|and|by|for|from|in|of|on|the|to|via|with))$", lines[index - 1]
        )
        if not unfinished and (author_names(lines[index]) or _AFFILIATION.search(lines[index])):
            return index
    return len(lines)


def _add_authors(draft: Draft, lines: list[str]) -> None:
    for line in lines:
        names = author_names(line)
        if not names:
            break  # what follows an affiliation is an address, and "New York" looks like a name
        draft.authors += [name for name in names if name not in draft.authors]


def _is_name(text: str) -> bool:
    words = [word for word in text.split() if word not in _PARTICLES]
    is_sentence = text.endswith(".") and len(words[-1] if words else "") > len("Jr.")
    return 2 <= len(words) <= 4 and not is_sentence and all(w[0].isupper() and ":" not in w for w in words)
