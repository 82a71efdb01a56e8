"""Kill workers, kill the command and fill the disk: nothing finished is lost or doubled."""

import os
import pty
import signal
import subprocess
import termios
from contextlib import suppress

import pytest
from batch_builders import children, is_running, lines_in, start, until, write_papers
from support import jsonl, make_paper, records, run


@pytest.fixture
def corpus(tmp_path):
    return write_papers(tmp_path / "papers", 6)


def stall(path):
    """Make a paper hang its reader, and return the function that restores it."""
    content = path.read_bytes()
    path.unlink()
    os.mkfifo(path)

    def restore():
        path.unlink()
        path.write_bytes(content)

    return restore


def start_stalled(corpus, out, *options):
    """A run that has written three papers and hangs on the fourth."""
    restore = stall(corpus[3])
    process = start("ss-parse", *corpus, "-o", out, *options)
    until(lambda: lines_in(out.with_name(f"{out.name}.partial")) == 3)
    return process, restore


def codes(data):
    return [record.get("error", {}).get("code") for record in records(data)]


def test_a_hung_paper_costs_one_record(corpus):
    stall(corpus[1])
    result = run("ss-parse", *corpus, "--timeout", "2")
    assert codes(result.stdout) == [None, "timeout", None, None, None, None]
    assert result.stderr.endswith(b"5 succeeded, 1 failed (timeout: 1)\n")
    assert result.returncode == 1


def test_a_greedy_paper_costs_one_record(corpus):
    corpus[1].write_text("A long line of words goes here.\n" * 2_000_000)
    result = run("ss-parse", *corpus, "--max-memory", "40")
    assert codes(result.stdout) == [None, "out-of-memory", None, None, None, None]


def test_a_killed_worker_costs_one_record(corpus, tmp_path):
    out = tmp_path / "out.jsonl"
    process, _ = start_stalled(corpus, out, "--jobs", "1")
    os.kill(children(process)[0], signal.SIGSEGV)
    process.communicate()
    assert codes(out.read_bytes()) == [None, None, None, "crashed", None, None]


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_a_killed_command_leaves_no_worker_and_resumes(corpus, tmp_path, blow):
    out, unbroken = tmp_path / "out.jsonl", run("ss-parse", *corpus).stdout
    process, restore = start_stalled(corpus, out)
    workers = children(process)
    process.send_signal(blow)
    assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == -blow
    assert workers and until(lambda: not any(map(is_running, workers)))
    assert not out.exists()

    restore()
    with (tmp_path / "out.jsonl.partial").open("ab") as journal:
        journal.write(b'{"schema":1,"id":"p03","sente')
    assert run("ss-parse", *corpus, "-o", out, "--resume").returncode == 0
    assert out.read_bytes() == unbroken
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.jsonl", "papers"]


def test_resume_keeps_the_finished_and_redoes_the_failed_and_the_changed(corpus, tmp_path):
    out, content = tmp_path / "out.jsonl", corpus[1].read_bytes()
    corpus[1].write_bytes(b"")
    assert run("ss-parse", *corpus, "-o", out).returncode == 1
    out.write_bytes(out.read_bytes().replace(b"Study", b"Kept")[:-20])
    corpus[1].write_bytes(content)
    corpus[2].write_bytes(content.replace(b"Study 1", b"Revised"))
    assert run("ss-parse", *corpus, "-o", out, "--resume").returncode == 0
    titles = [record["title"] for record in records(out.read_bytes())]
    assert titles == ["Kept 0", "Study 1", "Revised", "Kept 3", "Kept 4", "Study 5"]


def test_resume_refuses_another_shard(corpus, tmp_path):
    out = tmp_path / "out.jsonl"
    run("ss-parse", *corpus, "-o", out, "--shard", "0/2")
    before = out.read_bytes()
    result = run("ss-parse", *corpus, "-o", out, "--shard", "1/2", "--resume")
    assert (result.returncode, out.read_bytes()) == (1, before)
    assert b"--shard" in result.stderr


def test_two_runs_cannot_share_an_output(corpus, tmp_path):
    out = tmp_path / "out.jsonl"
    process, _ = start_stalled(corpus, out)
    second = run("ss-parse", corpus[0], "-o", out)
    process.kill()
    process.communicate()
    assert b"another run is writing" in second.stderr
    assert lines_in(tmp_path / "out.jsonl.partial") == 3


def test_scoring_resumes_and_refuses_another_model(tmp_path):
    out = tmp_path / "out.jsonl"
    papers = jsonl(*(make_paper("One here.", f"Two is {n}.", id=f"p{n % 3}") for n in range(5)))
    unbroken = run("ss-score", "--model", "lead", stdin=papers).stdout
    (tmp_path / "out.jsonl.partial").write_bytes(unbroken[: len(unbroken) // 2])
    refused = run("ss-score", "--model", "textrank", "-o", out, "--resume", stdin=papers)
    assert refused.returncode == 1
    assert b"changed settings" in refused.stderr
    assert run("ss-score", "--model", "lead", "-o", out, "--resume", stdin=papers).returncode == 0
    assert out.read_bytes() == unbroken


def test_resume_does_not_erase_a_file_of_another_kind(corpus, tmp_path):
    out = tmp_path / "notes.txt"
    out.write_text("my notes")
    assert run("ss-parse", *corpus, "-o", out, "--resume").returncode == 1
    assert out.read_text() == "my notes"


def test_an_output_never_replaces_a_paper(corpus):
    before = corpus[0].read_bytes()
    assert run("ss-parse", corpus[0], "-o", corpus[0]).returncode == 1
    assert corpus[0].read_bytes() == before


def test_a_full_disk_harms_no_earlier_output(tmp_path):
    """On a real file system of 32 kB, in a mount namespace of the test's own."""
    if run("unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "none", tmp_path).returncode:
        pytest.skip("cannot mount a small file system here")
    corpus = write_papers(tmp_path / "papers", 80)
    (tmp_path / "disk").mkdir()
    script = """
        mount -t tmpfs -o size=32k none disk
        ss-parse papers/p00.md -o disk/out.jsonl
        ss-parse papers -o disk/out.jsonl 2> message || echo $? > status
        cp disk/out.jsonl earlier.jsonl
        cp disk/out.jsonl.partial finished.jsonl
        mount -o remount,size=1m disk
        ss-parse papers -o disk/out.jsonl --resume
        cat disk/out.jsonl
    """
    result = run("unshare", "--map-root-user", "--mount", "sh", "-ec", script, cwd=tmp_path)
    assert "the disk is full" in (tmp_path / "message").read_text()
    assert (tmp_path / "status").read_text() == "1\n"
    assert codes((tmp_path / "earlier.jsonl").read_bytes()) == [None]
    assert 1 < lines_in(tmp_path / "finished.jsonl") < len(corpus)
    assert result.stdout == run("ss-parse", *corpus).stdout


def test_shards_and_jobs_change_no_record(corpus):
    whole = run("ss-parse", *corpus, "--jobs", "1").stdout
    listing = b"\0".join(bytes(path) for path in corpus)
    parts = [run("ss-parse", "--files-from", "-", "--shard", f"{k}/2", stdin=listing).stdout for k in (0, 1)]
    assert all(parts)
    assert sorted(b"".join(parts).splitlines()) == whole.splitlines()
    scored = run("ss-score", "--model", "lead", "--shard", "1/2", "--jobs", "2", stdin=whole).stdout
    assert scored == run("ss-score", "--model", "lead", stdin=parts[1]).stdout


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_record_is_written_before_the_next_arrives(jobs):
    with start("ss-score", "--model", "lead", "--jobs", jobs, stdin=subprocess.PIPE) as process:
        process.stdin.write(jsonl(make_paper("One here.")))
        process.stdin.flush()
        os.set_blocking(process.stdout.fileno(), False)
        assert b'"score"' in until(process.stdout.readline)


def test_a_terminal_gets_a_progress_bar(corpus):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    start("ss-parse", *corpus, stderr=terminal).communicate()
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # how Linux says that a terminal has closed
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert b"1/6" in shown
    assert b"6 succeeded, 0 failed" in shown


def test_resume_keeps_a_paper_that_has_gone_and_follows_one_that_has_moved(corpus, tmp_path):
    out = tmp_path / "out.jsonl"
    run("ss-parse", *corpus[:2], "-o", out)
    corpus[0].unlink()
    moved = corpus[1].rename(tmp_path / corpus[1].name)
    assert run("ss-parse", corpus[0], moved, "-o", out, "--resume").returncode == 0
    assert [record["source"]["path"] for record in records(out.read_bytes())] == [str(corpus[0]), str(moved)]


@pytest.mark.parametrize("script", ["ss-score f -o f", "ss-score -o f < f", "ss-select f -o f"])
def test_rewriting_a_file_never_trades_a_paper_for_an_error(tmp_path, script):
    sentence = {"text": "Herons eat fish.", "score": 1}
    before = jsonl(make_paper(sentence), make_paper({**sentence, "keep": "yes"}))
    (tmp_path / "f").write_bytes(before)
    assert run("sh", "-c", script, cwd=tmp_path).returncode == 1
    assert (tmp_path / "f").read_bytes() == before


def test_each_failure_names_its_paper(tmp_path):
    for name in ("e.pdf", "empty.pdf"):
        (tmp_path / name).touch()
    messages = run("ss-parse", tmp_path).stderr.decode().splitlines()
    assert [message.split(": ")[1] for message in messages[:2]] == ["e", "empty"]


def test_a_closed_stderr_spoils_no_output(corpus, tmp_path):
    assert run("sh", "-c", "ss-parse papers -o out 2>&-", cwd=tmp_path).returncode == 0
    assert codes((tmp_path / "out").read_bytes()) == [None] * len(corpus)
