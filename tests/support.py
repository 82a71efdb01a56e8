"""Paths, a command runner and a tiny record builder for all tests."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE_PDF = ROOT / "examples" / "sample" / "paper.pdf"
EXAMPLE_SLIDES = ROOT / "examples" / "sample" / "slides.pdf"
FIXTURES = ROOT / "tests" / "fixtures"
CORPORA = Path(os.environ.get("SCISLIDES_DATA", ROOT.parent / "shared" / "data"))

needs_corpora = pytest.mark.skipif(not CORPORA.is_dir(), reason="no corpora: set SCISLIDES_DATA")


def environment(**extra):
    """The environment with this interpreter's commands first on PATH."""
    return {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", **extra}


def run(*command, stdin=b"", cwd=None, **env):
    """Run an installed command; stdout and stderr come back as bytes."""
    return subprocess.run(
        [str(word) for word in command], input=stdin, capture_output=True, cwd=cwd, env=environment(**env)
    )


def jsonl(*papers):
    return b"".join(json.dumps(paper, ensure_ascii=False).encode() + b"\n" for paper in papers)


def records(data):
    return [json.loads(line) for line in data.splitlines()]


def make_paper(*sentences, **fields):
    """A record from sentences given as strings or dictionaries."""
    made = [{"text": s} if isinstance(s, str) else s for s in sentences]
    return {"schema": 1, "id": "tiny", "sentences": made, **fields}
