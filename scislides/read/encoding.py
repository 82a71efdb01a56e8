"""Turn bytes into text or an XML tree, however the file was saved."""

import codecs
import re
import unicodedata
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from scislides.errors import PaperError

MAX_TEXT_BYTES = 25_000_000  # some 5,000 pages
MAX_CONTROL_SHARE = 0.02  # text copied from a PDF has a few control characters; random bytes have 10%
MAX_LEGACY_SHARE = 0.25  # Western languages have fewer accented letters; other code pages have more
MAX_XML_DEPTH = 100

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f]")  # terminal colours too
_INVISIBLE = re.compile("\u00ad\n?|[\u200b\u200e\u200f\u2060\ufeff\ufffe\uffff]")
_LINE_END = re.compile("\r+\n|[\r\v\x85\u2028\u2029]")
_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_XML_START = re.compile(
    r"\s*(?:<\?xml[^>]*>|<!DOCTYPE\s|(?:<!--.*?-->\s*)*+<(?:\w+:)?(?:TEI|Presentation)[\s/>])", re.S
)
_XML_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")
_CONTROL_REFERENCE = re.compile(r"&#(?:x1?[0-9a-fA-F]|[12]?\d|3[01]);")  # Tika writes them; XML forbids most


def decode_text(data: bytes) -> str:
    """Text in UTF-8, UTF-16 or Windows-1252, with plain line ends, spaces and letters.

    Form feeds stay, since they part the pages of a deck.
    """
    text = _decode(data[:MAX_TEXT_BYTES])
    if len(_CONTROL.findall(text.rstrip("\x1a"))) > MAX_CONTROL_SHARE * len(text):
        raise PaperError("unsupported", "the file holds binary data, not a document: export it as PDF")
    if len(data) > MAX_TEXT_BYTES:
        raise PaperError("too-large", f"the text is over the limit of {MAX_TEXT_BYTES // 10**6} MB: split it")
    return clean_text(_LINE_END.sub("\n", _mend_stray_bytes(text)))


def clean_text(text: str) -> str:
    """Compose accents, open ligatures and drop what cannot be seen."""
    text = _SPACE.sub(" ", _INVISIBLE.sub("", _CONTROL.sub("", text)))
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    return " ".join(clean_text(text).split())


def is_xml(text: str) -> bool:
    return _XML_START.match(text) is not None


def parse_xml(text: str) -> Element:
    """The tree, with namespaces taken off its tags. No entity is expanded and nothing is fetched."""
    # The text is decoded already, and editors that change the encoding leave the declaration as it was.
    text = _CONTROL_REFERENCE.sub(" ", _XML_DECLARATION.sub("", text))
    try:
        root: Element = fromstring(text)
    except DefusedXmlException:
        raise PaperError(
            "bad-xml", "the XML declares entities, which are never expanded: remove its DOCTYPE"
        ) from None
    except ParseError as error:
        raise PaperError("bad-xml", f"the XML is damaged ({error}): export it again") from None
    generation = [root]
    for _ in range(MAX_XML_DEPTH):
        for element in generation:
            element.tag = element.tag.rpartition("}")[2]
        generation = [child for element in generation for child in element]
    if generation:
        raise PaperError("bad-xml", f"the XML is nested over {MAX_XML_DEPTH} deep: export it again")
    return root


def _decode(data: bytes) -> str:
    """Bytes that are not UTF-8 come back as lone surrogates."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    # Without a mark, UTF-16 shows in the zero byte that goes with every Latin letter.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    return data.decode("utf-8", errors="surrogateescape")


def _mend_stray_bytes(text: str) -> str:
    """Read each byte that is not UTF-8 as Windows-1252, which also mends a file that mixes the two."""
    mended, count = _STRAY_BYTE.subn(
        lambda match: match[0].encode(errors="surrogateescape").decode("cp1252", errors="replace"), text
    )
    if count > MAX_LEGACY_SHARE * len(text):
        raise PaperError("encoding", "the text is not in UTF-8, UTF-16 or Windows-1252: save it as UTF-8")
    return mended
