import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import jsonl, make_paper

from scislides import stream
from scislides.errors import ScislidesError
from scislides.output import atomic_file
from scislides.stream import Rejected, encode_record, read_records

PAPERS = [make_paper("Café society.", id="a"), make_paper("Two\u2028lines.", id="b")]
CLEAN = jsonl(*PAPERS)


def read(tmp_path, data):
    (tmp_path / "in.jsonl").write_bytes(data)
    return list(read_records([tmp_path / "in.jsonl"]))


@pytest.mark.parametrize(
    "data",
    [
        b"".join(b"\xef\xbb\xbf" + jsonl(paper) for paper in PAPERS),
        CLEAN.replace(b"\n", b"\r\n"),
        CLEAN.replace(b"\n", b"\r"),
        b"\n" + CLEAN.replace(b"\n", b"\n \n"),
        CLEAN.rstrip(),
        CLEAN.decode().encode("utf-16"),
    ],
    ids=["boms", "crlf", "cr", "blank lines", "no final newline", "utf-16"],
)
def test_jsonl_reads_the_same_however_it_was_saved(tmp_path, data):
    assert read(tmp_path, data) == PAPERS


def test_a_whole_number_may_have_a_point(tmp_path):
    (paper,) = read(
        tmp_path, b'{"schema": 1.0, "sections": [{}], "sentences": [{"text": "", "section": 0.0}]}'
    )
    assert b'"schema":1,' in encode_record(paper)
    assert paper["sections"][paper["sentences"][0]["section"]] == {}


def test_only_the_text_is_required(tmp_path):
    first, second = read(tmp_path, b'{"sentences": [{"text": "Hi."}], "title": null}\n' * 2)
    assert first == {"schema": 1, "id": "paper-1", "sentences": [{"text": "Hi."}], "title": None}
    assert second["id"] == "paper-2"


@pytest.mark.parametrize(
    ("line", "code", "phrase"),
    [
        (b"[1]", "bad-json", "not a JSON object"),
        (b'{"id": "caf\xe9"}', "bad-json", "not UTF-8"),
        (b"[" * 100_000, "bad-json", "nested"),
        (b"{}", "bad-record", "sentences is missing"),
        (b'{"sentences": ["Hi."]}', "bad-record", "sentences[0] must be an object"),
        (
            b'{"sentences": [{"text": "", "score": "high"}]}',
            "bad-record",
            "sentences[0].score must be a number",
        ),
        (b'{"sections": [{}], "sentences": [{"text": "", "section": -1}]}', "bad-record", "no such section"),
        (b'{"sentences": [], "figures": [{"box": [1, 2]}]}', "bad-record", "box must be four numbers"),
        (b'{"schema": 2, "chapters": []}', "newer-schema", "schema 2"),
    ],
    ids=range(9),
)
def test_a_bad_line_is_named_and_the_rest_is_read(tmp_path, line, code, phrase):
    rejected, *rest = read(tmp_path, b"\n" + line + b"\n" + CLEAN)
    assert isinstance(rejected, Rejected)
    assert rejected.error.code == code
    assert "line 2" in rejected.error.message
    assert phrase in rejected.error.message
    assert rest == PAPERS


@pytest.mark.parametrize(
    ("data", "remedy"),
    [
        (b"%PDF-1.7\n", "ss-parse"),
        (b"Plain prose.\n" * 50, "ss-parse"),
        (json.dumps(PAPERS[0], indent=2).encode(), "jq -c"),
    ],
    ids=["pdf", "text", "indented"],
)
def test_another_format_is_refused_with_the_remedy(tmp_path, data, remedy):
    with pytest.raises(ScislidesError, match=remedy):
        read(tmp_path, data)


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(stream, "MAX_LINE_CHARACTERS", 20)
    with pytest.raises(ScislidesError, match="line 1 is over 20"):
        read(tmp_path, CLEAN)


@given(st.text(st.characters() | st.sampled_from("\udc80\x85\u2028\u2029\\")))
def test_any_text_survives_on_one_line(text):
    (line,) = encode_record({"text": text}).decode().splitlines()
    assert json.loads(line) == json.loads(json.dumps({"text": text}))


def test_a_rewritten_file_keeps_its_link_and_its_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    with atomic_file(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)
