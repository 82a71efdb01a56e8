"""The stream contract, run against every command."""

import json
import os
import subprocess
from dataclasses import dataclass

import pytest
from batch_builders import start
from support import jsonl, make_paper, records, run

from scislides import __version__

SENTENCES = [
    "Herons return to Lake Léman each spring.",
    "Counting their nests by hand takes weeks.",
    "We propose a drone survey of the colony.",
    "The drone photographs every nest from above.",
    "A small network then counts the nests.",
    "The survey finds 97% of the nests in one day.",
    "Drone surveys make weekly counts practical.",
]
MARKDOWN = f"# Counting herons\n\n## Introduction\n\n{' '.join(SENTENCES)}\n".encode()
FAILED = {"schema": 1, "id": "lost", "error": {"stage": "parse", "code": "empty", "message": "said before"}}


def bare(paper_id="herons"):
    return make_paper(*SENTENCES, id=paper_id, title="Counting herons")


def complete(paper_id="herons"):
    """A paper that has been through every stage, with a user's own fields at each depth."""
    sentences = [
        {"text": text, "section": 0, "label": i % 2, "score": 0.5, "selected": i % 2 == 0, "mine": [i]}
        for i, text in enumerate(SENTENCES)
    ]
    return {
        **bare(paper_id),
        "sentences": sentences,
        "sections": [{"title": "Introduction", "level": 1, "mine": "é"}],
        "reference": [
            {"title": "Drone survey", "lines": ["Herons nest each spring", "97% of nests in a day"]}
        ],
        "mine": {"deep": [1, None, 2.5]},
    }


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    reads_records: bool = True
    writes_records: bool = False
    needs: str | None = None  # the command that must come first

    @property
    def name(self):
        return self.words[0]


COMMANDS = [
    Command(("ss-parse",), reads_records=False),
    Command(("scislides", "-", "-t", "json"), reads_records=False),
    Command(("ss-import", "pairs", "pairs"), reads_records=False),
    Command(("ss-label",), writes_records=True),
    Command(("ss-score",), writes_records=True),
    Command(("ss-select", "--words", "30"), writes_records=True, needs="ss-score"),
    Command(("ss-slides", "-t", "json"), needs="ss-select"),
    Command(("ss-eval", "--json"), needs="ss-select"),
    Command(("ss-train", "-o", "model"), needs="ss-label"),
]


def each(condition=lambda command: True):
    chosen = [command for command in COMMANDS if condition(command)]
    return pytest.mark.parametrize("command", chosen, ids=[command.name for command in chosen])


every_command = each()
every_reader = each(lambda command: command.reads_records)
every_writer = each(lambda command: command.name != "ss-train")  # its output is a folder


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pair = tmp_path / "pairs" / "herons"
    pair.mkdir(parents=True)
    (pair / "paper.md").write_bytes(MARKDOWN)
    (pair / "slides.md").write_text("# Drone survey\n\n- Herons nest each spring\n- 97% of nests in a day\n")
    return tmp_path


def good_input(command):
    return jsonl(complete()) if command.reads_records else MARKDOWN


def product(command, result, workplace):
    """What a successful run made."""
    assert result.returncode == 0, result.stderr
    if command.name == "ss-train":
        return (workplace / "model" / "model.safetensors").read_bytes()
    return result.stdout


def assert_one_message(result, *phrases):
    assert result.returncode == 1
    (message,) = result.stderr.decode().splitlines()
    assert all(phrase in message for phrase in phrases), message


@every_command
def test_help_version_and_usage(command):
    short, long = run(command.name, "-h"), run(command.name, "--help")
    assert (short.returncode, short.stdout) == (0, long.stdout)
    assert long.stdout.startswith(f"Usage: {command.name}".encode())
    assert run(command.name, "--version").stdout.decode().split()[-1] == __version__
    mistake = run(command.name, "--no-such-flag")
    assert (mistake.returncode, mistake.stdout) == (2, b"")


@every_writer
def test_a_closed_pipe_is_quiet(command):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(*command.words, stdin=subprocess.PIPE, stdout=writer)
    os.close(writer)
    assert process.communicate(good_input(command))[1] == b""
    assert process.returncode == 141


@every_writer
def test_a_full_disk_is_named(command):
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        process = start(*command.words, stdin=subprocess.PIPE, stdout=full)
    assert b"the disk is full" in process.communicate(good_input(command))[1]
    assert process.returncode == 1


@every_command
def test_empty_input_fails(command, workplace):
    for file in (workplace / "pairs" / "herons").iterdir():
        file.unlink()
    (workplace / "pairs" / "herons").rmdir()
    assert_one_message(run(*command.words), command.name)
    assert not (workplace / "model").exists()


@every_reader
def test_a_broken_line_is_named_by_its_number(command):
    result = run(
        *command.words, stdin=jsonl(complete("a")) + b'\n{"id": "b", "sente\n' + jsonl(complete("c"))
    )
    assert result.returncode == 1
    assert b"line 3" in result.stderr
    assert b"Traceback" not in result.stderr
    if command.writes_records:
        assert ["error" in record for record in records(result.stdout)] == [False, True, False]


@each(lambda command: command.needs)
def test_a_missing_stage_is_named(command):
    paper = {**bare(), "reference": complete()["reference"]} if command.name == "ss-eval" else bare()
    assert_one_message(run(*command.words, stdin=jsonl(paper)), f"pipe through {command.needs} first")


@every_reader
def test_a_newer_schema_is_refused(command):
    assert_one_message(run(*command.words, stdin=jsonl({**complete(), "schema": 99})), "schema 99", "upgrade")


@every_reader
def test_an_error_record_fails_the_run_and_not_the_other_papers(command, workplace):
    result = run(*command.words, stdin=jsonl(FAILED, complete()))
    assert result.returncode == 1
    assert b"said before" not in result.stderr
    if command.name == "ss-train":
        assert (workplace / "model" / "config.json").exists()
    elif command.name == "ss-eval":
        assert b"rouge1" in result.stdout
    else:
        failed, finished = records(result.stdout)
        assert (failed, finished["id"], "error" in finished) == (FAILED, "herons", False)


@each(lambda command: command.writes_records)
def test_unknown_fields_pass_through(command):
    given = complete()
    (paper,) = records(run(*command.words, stdin=jsonl(given)).stdout)
    assert (paper["mine"], paper["sections"]) == (given["mine"], given["sections"])
    assert [s["mine"] for s in paper["sentences"]] == [s["mine"] for s in given["sentences"]]


@every_writer
def test_stdout_holds_only_data_and_o_is_atomic(command, workplace):
    out = workplace / "out" / "result.json"
    out.parent.mkdir()
    data = product(command, run(*command.words, stdin=good_input(command)), workplace)
    assert isinstance(json.loads(data), dict)

    to_file = run(*command.words, "-o", out, stdin=good_input(command))
    assert (to_file.returncode, to_file.stdout, out.read_bytes()) == (0, b"", data)

    (workplace / "pairs" / "herons" / "paper.md").write_bytes(b"")
    bad_input = jsonl(complete("other")) + b"{torn" if command.reads_records else b""
    assert run(*command.words, "-o", out, stdin=bad_input).returncode == 1
    assert (out.read_bytes(), list(out.parent.iterdir())) == (data, [out])


@every_command
def test_the_same_bytes_again_however_the_input_was_saved(command, workplace):
    clean = good_input(command)
    first = product(command, run(*command.words, stdin=clean, PYTHONHASHSEED="1"), workplace)
    messy = b"\xef\xbb\xbf\r\n \r\n" + clean.rstrip() + b"\r\n\r\n\t" if command.reads_records else clean
    again = run(*command.words, stdin=messy, PYTHONHASHSEED="2", LC_ALL="C", PYTHONUTF8="0")
    assert product(command, again, workplace) == first


def test_a_bad_pdf_gives_one_message_under_plain_sh(workplace):
    (workplace / "junk.pdf").write_text("This is no PDF at all.")
    result = run("sh", "-c", "ss-parse junk.pdf | ss-score | ss-select --ilp | ss-slides")
    assert_one_message(result, "ss-parse", "junk")
    assert result.stdout == b""
