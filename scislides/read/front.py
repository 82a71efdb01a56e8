"""Find the title and the authors in the lines that open a Markdown or text paper."""

import re

from scislides.read.draft import Draft, opens_body

MAX_TITLE_WORDS = 30
MAX_TITLE_LINES = 4

_BETWEEN_NAMES = re.compile(r"\s*(?:[,;&·•]|\band\b)\s*")
_MARKS = re.compile(r"\^\w*(?:,\w\b)*|\[[^\[\]]*\]|\([^()]*\)|<[^<>]*>|[\d*∗†‡§☯¹²³⁴⁵]+")
DEGREES = (
    r"Ph\.?D|M\.?D|MPH|MHS|MSPH|MSW|MPP|ScD|DrPH|[BM]\.?Sc?|[BM]A|MBBS|MBChB|MBA|RN|RDN?|FACC|[FM]RCP|DPhil"
    r"|PharmD|DDS|DVM|JD"
)
_DEGREE = re.compile(rf"(?:{DEGREES}|Jr)\.?")
_BYLINE = re.compile(r"(?:by|authors?:)\s+", re.I)
_PARTICLES = frozenset(["van", "von", "de", "der", "den", "da", "di", "del", "la", "le", "bin", "al"])
_AFFILIATION = re.compile(
    r"@|https?:|\b(?:universi|institut|department|dept\b|school|college|laborator|labs?\b|cent(?:er|re)\b"
    r"|faculty|hospital|research\b|inc\b|corporation|group\b)",
    re.I,
)
# What a publisher prints above the title.
_STAMP = re.compile(
    r"\b(?:doi|arxiv):|doi\.org|^www\.|\b(?:proceedings|journal) of\b|\btransactions on\b|\bvol\b\.? ?\d"
    r"|^(?:published|to appear|preprint)\b|\((?:19|20)\d\d\),? \d|\b(?:19|20)\d\d, \d+[:,]"
    r"|^(?:(?:research|original|review|brief|technical) )?(?:article|paper|report|research)$"
    r"|^open(?: access)?$",
    re.I,
)
_UNFINISHED = re.compile(r"(?::|\b(?:a|an|and|by|for|from|in|of|on|the|to|using|via|with))$")


def author_names(line: str) -> list[str]:
    """The names in a line such as "First Author^1 and Second Author", or none if it is anything else."""
    line = _MARKS.sub("", line[byline.end() :] if (byline := _BYLINE.match(line)) else line)
    parts = (" ".join(part.split()) for part in _BETWEEN_NAMES.split(line))
    names = [part for part in parts if part and not _DEGREE.fullmatch(part)]
    return names if all(map(_is_name, names)) and not _AFFILIATION.search(line) else []


def read_front(draft: Draft, blocks: list[list[str]], text: str, *, headings_follow: bool) -> list[list[str]]:
    """Fill in what the draft lacks from the paragraphs before the first heading, each a list of lines.

    `text` is the whole paper. Returns the paragraphs that belong to the body.
    """
    for index, lines in enumerate(blocks):
        joined = " ".join(lines)
        is_address = headings_follow and _AFFILIATION.search(joined) and not _reads_as_prose(joined)
        if opens_body(joined) or (_is_prose(joined) and not is_address):
            return blocks[index:]
        lines = [line for line in lines if not _STAMP.search(line)]
        if not draft.title or draft.title.endswith(":"):
            length = _title_length(lines, text)
            draft.title, lines = " ".join([draft.title, *lines[:length]]).strip(), lines[length:]
        elif lines and not headings_follow and not author_names(lines[0]):
            return blocks[index:]  # notes with no full stops are the body all the same
        _add_authors(draft, lines)
    return []


def _is_prose(text: str) -> bool:
    """Whether this is running text and not a title, a list of names or an address."""
    is_short = len(text.split()) <= MAX_TITLE_WORDS
    ends_sentence = text.endswith((".", "!", ".)", '."', ".”", "。"))
    return _reads_as_prose(text) or (is_short and ends_sentence and not author_names(text))


def _reads_as_prose(text: str) -> bool:
    words = text.split()
    return len(words) > MAX_TITLE_WORDS and sum(word.islower() for word in words) > len(words) / 2


def _title_length(lines: list[str], text: str) -> int:
    """A title runs on until a line of names. "Image Segmentation" is none if the paper says "image"."""
    for index, line in enumerate(lines[1:], 1):
        words = re.findall(r"[^\W\d_]+", line.lower())
        is_ordinary = all(re.search(rf"\b{word}\b", text) for word in words)
        if _UNFINISHED.search(lines[index - 1]):
            continue
        if _AFFILIATION.search(line) or (author_names(line) and not is_ordinary) or index == MAX_TITLE_LINES:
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
