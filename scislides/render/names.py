"""File names from paper ids, which may hold anything."""

import hashlib
import re
import unicodedata

# Leaves room for a suffix within the 255 bytes that file systems allow.
MAX_NAME_BYTES = 200
SLUG_LENGTH = 60
_FILE_NAME = re.compile(r"[^./\\][^/\\]*")
# What TeX, Markdown links and browsers all read as it is written.
_LINKABLE = re.compile(r"\w[\w.+-]*(?: [\w.+-]+)*")


def file_stem(paper_id: str) -> str:
    """The id itself, unless it would leave the folder, hide the file or be refused."""
    return paper_id if _is_usable(paper_id, _FILE_NAME) else _stand_in(paper_id)


def picture_folder(paper_id: str) -> str:
    return f"{paper_id if _is_usable(paper_id, _LINKABLE) else _stand_in(paper_id)}_files"


def slug(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[A-Za-z0-9]+", letters))[:SLUG_LENGTH]


def _is_usable(name: str, pattern: re.Pattern[str]) -> bool:
    return name.isprintable() and len(name.encode()) <= MAX_NAME_BYTES and bool(pattern.fullmatch(name))


def _stand_in(name: str) -> str:
    """The hash keeps apart two names that differ only in what the slug leaves out."""
    digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()
    return f"{slug(name) or 'paper'}-{digest[:8]}"


class Stems:
    """Gives each paper of a run a file stem of its own, also where the file system ignores case."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def claim(self, paper_id: str) -> str:
        stem = base = file_stem(paper_id)
        while _folded(stem) in self._uses:
            self._uses[_folded(base)] += 1
            stem = f"{base}-{self._uses[_folded(base)]}"
        self._uses[_folded(stem)] = 1
        return stem


def _folded(stem: str) -> str:
    return unicodedata.normalize("NFC", stem).casefold()
