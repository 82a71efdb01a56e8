from pathlib import PurePath

import pytest
from hypothesis import given
from hypothesis import strategies as st
from render_builders import compiled, illustrated_paper, needs_latex, needs_pandoc, pandoc

from scislides.render.destination import write_slides
from scislides.render.formats import Options
from scislides.render.make import make_slides
from scislides.render.names import Stems, file_stem, picture_folder

ids = st.text("./\\aA-2 %\0\né\ud800", min_size=1, max_size=6) | st.text(min_size=1) | st.just("é" * 300)


@given(st.lists(ids, max_size=12))
def test_ids_stay_in_the_folder_and_apart(paper_ids):
    stems = Stems()
    claimed = [stems.claim(paper_id) for paper_id in paper_ids]
    assert len({stem.casefold() for stem in claimed}) == len(paper_ids)
    for name in (*claimed, *map(picture_folder, paper_ids)):
        assert PurePath(name).name == name
        assert not name.startswith(".")
        assert len(name.encode()) < 240


@pytest.mark.parametrize("paper_id", ["smith20a", "2401.01234v2", "Müller 2020", "a_b-c"])
def test_an_ordinary_id_is_kept(paper_id):
    assert (file_stem(paper_id), picture_folder(paper_id)) == (paper_id, f"{paper_id}_files")


@needs_latex
@needs_pandoc
@pytest.mark.parametrize("paper_id", ["α Müller_v1.2", "../50% {off} #1 (a)"])
def test_links_to_an_odd_id_work(tmp_path, paper_id):
    paper = illustrated_paper(tmp_path, paper_id)
    paper["title"] = "Counting α herons"
    beamer = make_slides(paper, Options("beamer"))
    write_slides(beamer, tmp_path / "talk.tex")
    compiled(beamer.data.decode(), tmp_path)
    page = pandoc(make_slides(paper, Options()).data.decode(), "-o", "talk.pptx", cwd=tmp_path)
    assert page == ""  # it would have warned of a picture that it could not find
    assert b"ppt/media/" in (tmp_path / "talk.pptx").read_bytes()
