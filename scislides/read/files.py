"""Read a file within the size limit, and tell its format from its content."""

import os
import re
from pathlib import Path

from scislides.errors import PaperError

MAX_BYTES = 500_000_000
_CHUNK_BYTES = 1 << 20
_PDF_HEADER = re.compile(rb"\A\s*%PDF-|%PDF-\d\.\d[ \t]*[\r\n]")
_PDF_HEADER_WITHIN = 1024  # viewers allow this much before the header, and mail gateways use it
_WEB_PAGE = re.compile(
    r"(?:\s|<\?xml[^>]*>|<!--.*?-->)*+<(?:!doctype\s+html|html|head|body|meta|script|title)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_SIGNATURES = {
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office document",
    b"\x1f\x8b": "a gzip archive",
    b"\xfd7zXZ": "an xz archive",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"%!PS": "PostScript",
    b"{\\rtf": "an RTF document",
    b"version https://git-lfs": "a Git LFS pointer to a file that was never fetched",
}


def read_file(path: Path) -> bytes:
    """The bytes of a file or a pipe. A file past the limit is refused unread."""
    try:
        with path.open("rb") as file:
            check_size(os.fstat(file.fileno()).st_size)
            data = bytearray()
            while chunk := file.read(_CHUNK_BYTES):
                data += chunk
                check_size(len(data))  # a pipe states no size
            return bytes(data)
    except (FileNotFoundError, NotADirectoryError):
        raise PaperError("missing", f"no such file: check the path {path}") from None
    except OSError as error:
        raise PaperError(
            "unreadable", f"cannot read {path} ({error.strerror}): name a file that you may read"
        ) from None


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise PaperError(
            "too-large", f"the file is over the limit of {MAX_BYTES // 10**6} MB: compress or split it"
        )


def check_not_empty(data: bytes) -> None:
    if not data or data.isspace():
        raise PaperError("empty", "the file is empty: download or export it again")


def is_pdf(data: bytes) -> bool:
    return _PDF_HEADER.search(data[:_PDF_HEADER_WITHIN]) is not None


def is_web_page(text: str) -> bool:
    return _WEB_PAGE.match(text) is not None


def foreign_format(data: bytes) -> str | None:
    """What a file is, in words, if it is in a well-known format that no reader takes as a paper."""
    return next((name for signature, name in _SIGNATURES.items() if data.startswith(signature)), None)


def not_a_pdf(data: bytes) -> PaperError:
    """The error for a file that is named .pdf and holds something else."""
    if is_web_page(data[:_CHUNK_BYTES].decode("utf-8-sig", errors="replace")):
        return web_page_error()
    found = f"is {name}" if (name := foreign_format(data)) else "holds no PDF"
    return PaperError(
        "not-pdf", f"the file is named .pdf but {found}: download it again, or rename it if it is text"
    )


def web_page_error() -> PaperError:
    return PaperError(
        "html", "this is an HTML web page, perhaps a login or download page: save the PDF itself"
    )
