from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scislides.batch.inputs import list_inputs, read_path_list
from scislides.batch.shard import Shard


def ids(*names):
    return [item.paper_id for item in list_inputs([Path(name) for name in names])]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["a/x.pdf", "b/y.pdf"], ["x", "y"]),
        (["c/a/paper.pdf", "c/b/paper.pdf", "c/b/z.pdf"], ["a-paper", "b-paper", "z"]),
        (["x.pdf", "x.md", "x-2.pdf"], ["x", "x-3", "x-2"]),
        (["x.pdf", "./x.pdf"], ["x", "x-2"]),
    ],
)
def test_ids_are_stems_made_unique(names, expected):
    assert ids(*names) == expected


@given(st.lists(st.from_regex(r"([ab]/){0,2}[ab](-[ab2])?\.(pdf|md)", fullmatch=True), max_size=12))
def test_ids_never_collide(names):
    assert len(set(ids(*names))) == len(names)


def test_a_folder_gives_its_papers_in_order(tmp_path):
    for name in ["b.PDF", "a.md", "deep/c.txt", "._a.pdf", ".git/d.pdf", "photo.png"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert ids(tmp_path) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "data",
    [
        b"a b.pdf\n\xc3\xa9.pdf\n",
        b"a b.pdf\0\xc3\xa9.pdf\0",
        b'\xef\xbb\xbf"a b.pdf"\r\n\r\n\xc3\xa9.pdf ',
        "a b.pdf\r\né.pdf\r\n".encode("utf-16"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "list").write_bytes(data)
    assert read_path_list(tmp_path / "list") == [Path("a b.pdf"), Path("é.pdf")]


@given(st.text(), st.integers(1, 9))
def test_each_paper_is_in_exactly_one_shard(paper_id, count):
    assert sum(Shard(index, count).holds(paper_id) for index in range(count)) == 1


def test_shards_are_the_same_in_every_release():
    assert [next(k for k in range(4) if Shard(k, 4).holds(name)) for name in "abcdef"] == [2, 2, 2, 1, 2, 2]
