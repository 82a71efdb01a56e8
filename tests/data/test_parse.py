"""Recognition by content, encodings and bad input."""

import hashlib
import json
import os
import random
from pathlib import Path

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import EXAMPLE_PDF

from scislides.errors import PaperError
from scislides.parse import parse, parse_bytes
from scislides.read import encoding, files

SAMPLES = Path(__file__).parent / "samples"
FORMATS = {"paper.md": "markdown", "paper.txt": "text", "paper.tei.xml": "tei"}
SAVED_AS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-le with no mark": lambda text: text.encode("utf-16-le"),
    "utf-16-be with no mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "two encodings": lambda text: text.encode().replace("ï".encode(), b"\xef"),
    "old mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "separate accents": lambda text: text.replace("é", "e\u0301").encode(),
    "invisible characters": lambda text: text.replace("noise in", "no\u00adise\u00a0in\u200b").encode(),
    "terminal colours": lambda text: text.replace("We measure", "\x1b[32mWe measure\x1b[0m").encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n\x1a".encode(),
}


def content(paper):
    return {key: value for key, value in paper.items() if key != "source"}


def failure(path):
    with pytest.raises(PaperError) as raised:
        parse(path)
    return raised.value.code


@pytest.mark.parametrize("name", FORMATS)
def test_every_text_format_gives_the_same_paper_whatever_the_file_is_called(tmp_path, name):
    (path := tmp_path / "upload.dat").write_bytes((SAMPLES / name).read_bytes())
    paper = parse(path)
    assert paper["stages"]["parse"]["options"] == {"format": FORMATS[name]}
    assert (paper["id"], paper["title"]) == ("upload", "Café Acoustics: A Sample")
    assert paper["authors"] == ["First Author", "Second Author"]
    assert paper["sections"] == [
        {"title": "Abstract", "level": 1, "role": "abstract"},
        {"title": "Introduction", "number": "1", "level": 1, "role": "introduction"},
        {"title": "Contributions", "number": "1.1", "level": 2, "role": "introduction"},
        {"title": "Results", "number": "2", "level": 1, "role": "results"},
        {"title": "Acknowledgements", "level": 1, "role": "back"},
    ]
    assert [(s["section"], s["text"], *s.get("flags", [])) for s in paper["sentences"]] == [
        (0, "We measure the noise in 12 cafés."),
        (0, "Soft ceilings halve it – at a naïve cost of €40 a seat."),
        (1, "Loud rooms drive guests away, as the survey in Fig. 1 shows."),
        (1, "Owners seldom know which surface is to blame."),
        (2, "We give a “two-minute” test.", "item"),
        (2, "We rank the usual remedies.", "item"),
        (3, "The echo falls to 10^-3 of its level when α ≥ 0.8:"),
        (4, "We thank the owners."),
    ]
    assert paper["figures"] == [
        {"kind": "figure", "label": "Figure 1", "caption": "Figure 1: Noise by hour."}
    ]


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", FORMATS)
def test_a_file_reads_the_same_however_it_was_saved(name, way):
    text = (SAMPLES / name).read_text("utf-8").replace("α ≥", "a >")  # Windows-1252 has neither
    clean, saved = (parse_bytes(data, paper_id="p") for data in (text.encode(), SAVED_AS[way](text)))
    assert content(saved) == content(clean)


BAD_FILES = [
    ("a.pdf", b"", "empty"),
    ("a.md", b" \n\n", "empty"),
    ("a.pdf", b"\xef\xbb\xbf<!-- portal -->\n<!DOCTYPE html><html><p>Please log in.</p></html>", "html"),
    ("a.txt", b"<html><p>Please log in.</p></html>", "html"),
    ("a.PDF", b"This is junk. It reads like text.", "not-pdf"),
    ("a.pdf", b"version https://git-lfs.github.com/spec/v1\n", "not-pdf"),
    ("a.bin", random.Random(0).randbytes(3000), "unsupported"),
    ("a.txt", bytes(3000), "unsupported"),
    ("a.docx", b"PK\x03\x04", "unsupported"),
    ("a.tex", b"% draft\n\\documentclass{article}\nSome text.", "unsupported"),
    ("a.jsonl", b'{"sentences": [{"text": "Parsed already."}]}', "unsupported"),
    ("a.xml", b'<?xml version="1.0"?><article><p>Not TEI.</p></article>', "unsupported"),
    ("a.xml", b"<TEI><text><body><p>Cut short.", "bad-xml"),
    ("a.xml", b"<TEI>" + b"<div>" * 2000 + b"</div>" * 2000 + b"</TEI>", "bad-xml"),
    (
        "a.xml",
        b'<!DOCTYPE TEI [<!ENTITY a "text">]><TEI><text><body><p>&a;</p></body></text></TEI>',
        "bad-xml",
    ),
    ("a.txt", "Это предложение написано по-русски.".encode("cp1251"), "encoding"),
    ("a.md", b"# Only a Title\n", "no-text"),
    ("a.xml", b"<TEI/>", "no-text"),
]


@pytest.mark.parametrize(("name", "data", "code"), BAD_FILES, ids=range(len(BAD_FILES)))
def test_bad_input_gets_its_own_code(tmp_path, name, data, code):
    (tmp_path / name).write_bytes(data)
    assert failure(tmp_path / name) == code


def test_xml_never_reads_another_file(tmp_path):
    (tmp_path / "other.dtd").write_text('<!ENTITY a "Fetched.">')
    (tmp_path / "other.txt").write_text("Fetched.")
    for doctype in (f'SYSTEM "{tmp_path}/other.dtd"', f'[<!ENTITY a SYSTEM "{tmp_path}/other.txt">]'):
        (tmp_path / "a.xml").write_text(
            f"<!DOCTYPE TEI {doctype}><TEI><text><body><p>&a;</p></body></text></TEI>"
        )
        assert failure(tmp_path / "a.xml") == "bad-xml"


def test_missing_unreadable_and_huge_files(tmp_path):
    assert failure(tmp_path / "absent.pdf") == "missing"
    assert failure(tmp_path) == "unreadable"
    (huge := tmp_path / "huge.pdf").touch()
    os.truncate(huge, 1000 * files.MAX_BYTES)  # sparse, and too large for memory if it were read
    assert failure(huge) == "too-large"
    (tmp_path / "long.txt").write_bytes(b"a" * (encoding.MAX_TEXT_BYTES + 1))
    assert failure(tmp_path / "long.txt") == "too-large"


MARKUP = ["# ", "---\n", "title: ", "author:\n", "- ", "\n", "\n\n", "$", "[^1]", ": ", "|", "![a](b)", "1. "]


@given(st.lists(st.sampled_from([*MARKUP, "Abstract", "A word.", "van", "=", "\\", "<TEI>"]), max_size=25))
def test_any_text_gives_a_sound_record_or_a_paper_error(pieces):
    try:
        paper = parse_bytes("".join(pieces).encode(), paper_id="p")
    except PaperError as error:
        assert error.code in ("empty", "no-text", "bad-xml")
    else:
        for sentence in paper["sentences"]:
            assert sentence["text"] == " ".join(sentence["text"].split()) != ""
            assert sentence["section"] in (None, *range(len(paper["sections"])))


def test_source_is_absolute_and_hashed(monkeypatch):
    monkeypatch.chdir(SAMPLES)
    digest = hashlib.sha256(Path("paper.md").read_bytes()).hexdigest()
    assert parse(Path("paper.md"))["source"] == {"path": str(SAMPLES / "paper.md"), "sha256": digest}


def test_a_pdf_with_no_file_is_kept_in_the_cache_without_its_password(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    data = pymupdf.open(EXAMPLE_PDF).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_128, user_pw="sesame")
    paper = parse_bytes(data, paper_id="stdin", password="sesame")
    kept = Path(paper["source"]["path"])
    assert kept.is_relative_to(tmp_path / "scislides") and kept.read_bytes() == data
    assert "sesame" not in json.dumps(paper)


def test_a_cache_that_cannot_be_written_costs_only_the_figures(tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    paper = parse_bytes(EXAMPLE_PDF.read_bytes(), paper_id="stdin")
    assert paper["sentences"] and "path" not in paper["source"]
    assert "XDG_CACHE_HOME" in caplog.text


def test_another_language_gets_a_notice(caplog):
    paper = parse_bytes("Das ist ein Satz, und der wird nicht für die Folien gewählt.".encode(), paper_id="p")
    assert paper["language"] == "de" and "German" in caplog.text
