"""Small corpora, and ways to watch a running command."""

import subprocess
import time
from pathlib import Path

from support import environment


def write_papers(folder, count):
    folder.mkdir(exist_ok=True)
    paths = [folder / f"p{number:02}.md" for number in range(count)]
    for number, path in enumerate(paths):
        path.write_text(
            f"# Study {number}\n\n## Introduction\n\nWe count the herons on lake {number} each spring. "
            "The colony has doubled in ten years. Warmer water explains most of the rise.\n"
        )
    return paths


def start(*command, **options):
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen([str(word) for word in command], env=environment(), **options)


def until(condition):
    """Poll until `condition` gives something. The limit only keeps a broken test from hanging."""
    give_up = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < give_up, "the condition never held"
        time.sleep(0.01)
    return result


def _status(pid):
    """A process's state and parent."""
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return "Z", 0
    return state, int(parent)


def children(process):
    pids = (int(entry.name) for entry in Path("/proc").iterdir() if entry.name.isdecimal())
    return [pid for pid in pids if _status(pid)[1] == process.pid]


def is_running(pid):
    return _status(pid)[0] != "Z"


def lines_in(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0
