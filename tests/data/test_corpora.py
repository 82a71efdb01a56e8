import json
import tarfile

import pytest
from support import CORPORA, needs_corpora, records, run

from scislides.errors import PaperError, ScislidesError
from scislides.read.corpora.pairs import find_pairs
from scislides.read.corpora.ps5k import read_ps5k
from scislides.read.corpora.sciduet import read_sciduet


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return folder


def ps5k_paper(number, sentences, labels):
    return {
        f"data/train/{number}.sents.txt": "\r\n".join(sentences) + "\r\n",
        f"data/train/{number}.windowed_summarunner_scores.txt": "\n".join(labels) + "\n",
    }


@pytest.fixture
def ps5k(tmp_path):
    long = [f"Sentence {n} is long enough to tell one paper from another." for n in range(30)]
    return write(
        tmp_path,
        ps5k_paper(10, ["Nearly\u2028empty.", "Yes."], "01")
        | ps5k_paper(2, long, "01" * 15)
        | ps5k_paper(3, [*long[:-1], "A near-duplicate."], "10" * 15)
        | ps5k_paper(4, ["One sentence."], "011"),
    )


def test_ps5k_comes_as_published_less_the_paper_whose_labels_do_not_fit(ps5k, caplog):
    papers = list(read_ps5k(ps5k))
    assert [paper["id"] for paper in papers] == ["ps5k-2", "ps5k-3", "ps5k-10"]
    assert papers[2]["sentences"] == [
        {"text": "Nearly\u2028empty.", "label": 0},
        {"text": "Yes.", "label": 1},
    ]
    assert "ps5k-4: left out, as it has 1 sentences and 3 labels" in caplog.text


def test_slide_text_beside_a_ps5k_paper_becomes_its_reference(ps5k):
    next(ps5k.rglob("2.sents.txt")).with_name("2.slides.tok.txt").write_text("one talk , in one line\n")
    references = [paper.get("reference") for paper in read_ps5k(ps5k)]
    assert references == [[{"title": "", "lines": ["one talk , in one line"]}], None, None]


def test_clean_also_leaves_out_near_duplicates_and_nearly_empty_papers(ps5k):
    result = run("ss-import", "ps5k", ps5k / "data", "--clean")
    assert (result.returncode, [paper["id"] for paper in records(result.stdout)]) == (0, ["ps5k-2"])


def test_a_damaged_ps5k_paper_fails_alone(ps5k):
    result = run("ss-import", "ps5k", write(ps5k, ps5k_paper(3, ["One."], ["yes"])))
    codes = [paper.get("error", {}).get("code") for paper in records(result.stdout)]
    assert (result.returncode, codes) == (1, [None, "bad-corpus", None])


@pytest.fixture
def sciduet(tmp_path):
    paper = {
        "title": "Leaks",
        "abstract": "Pipes leak. We listen.",
        "text": [{"string": "Before any heading."}, {"string": "Pumps They hum."}],
        "headers": [{"section": "Pumps", "n": "2.1.", "start": 1, "end": 1}],
        "figures": [{"caption": "Table 3: Losses."}],
    }
    deck = {"slides": {"0": {"title": "Why", "text": ["Water is dear"]}}}
    files = {"paper_jsons/7.json": paper, "paper_jsons/8.json": paper | {"text": []}}
    files |= {"paper_jsons/9.json": "{cut", "train-test-split/val.txt": "7\n8\n9\n"}
    return write(tmp_path, files | {"slides_w_images.json": dict.fromkeys("789", deck)})


def test_sciduet(sciduet, caplog):
    paper, damaged = read_sciduet(sciduet, "val")
    assert paper["sections"][1] == {"title": "Pumps", "number": "2.1.", "level": 2}
    assert [sentence["section"] for sentence in paper["sentences"]] == [0, 0, None, 1]
    assert paper["figures"] == [{"kind": "table", "label": "Table 3", "caption": "Table 3: Losses."}]
    assert paper["reference"] == [{"title": "Why", "lines": ["Water is dear"]}]
    assert "sciduet-8: left out" in caplog.text
    assert (damaged["id"], damaged["error"]["code"]) == ("sciduet-9", "bad-corpus")


def test_a_wrong_folder_or_split_says_what_was_expected(sciduet):
    with pytest.raises(ScislidesError, match="choose from val"):
        list(read_sciduet(sciduet, "test"))
    with pytest.raises(ScislidesError, match=r"no train/\*\.sents\.txt"):
        read_ps5k(sciduet)
    with pytest.raises(ScislidesError, match="no pairs"):
        find_pairs(sciduet)


@needs_corpora
def test_published_sciduet_equals_the_evaluation_set(tmp_path):
    with tarfile.open(CORPORA / "sciduet" / "SciDuet-ACL.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    for split in ("train", "val"):
        imported = [
            {k: v for k, v in paper.items() if k != "stages"} for paper in read_sciduet(tmp_path, split)
        ]
        assert imported == records((CORPORA / "sciduet" / f"{split}.jsonl").read_bytes())


@pytest.mark.parametrize(
    ("paper", "slides", "others"),
    [
        ("paper.pdf", "slides.pptx", ["slides.pdf", "notes.txt", "~$slides.pptx"]),
        ("Paper_cf.tei.xml", "slide.clean_tika.xml", ["0.clean_tika.txt"]),
        ("leaks20.pdf", "leaks20-talk.pdf", ["README.md"]),
    ],
)
def test_a_pairs_files_are_told_apart_by_name(tmp_path, paper, slides, others):
    (pair,) = find_pairs(write(tmp_path, dict.fromkeys([paper, slides, *others], "")))
    assert pair.choose() == (tmp_path / paper, tmp_path / slides)


def test_two_candidates_are_not_guessed_between(tmp_path):
    (pair,) = find_pairs(write(tmp_path, dict.fromkeys(["a.pdf", "b.pdf", "slides.pdf"], "")))
    with pytest.raises(PaperError, match=r"a\.pdf, b\.pdf"):
        pair.choose()


def test_pairs_are_named_by_their_folders_and_a_bad_one_fails_alone(tmp_path):
    files = {"val/a/paper.md": "Pipes leak.", "val/b/paper.md": "Pumps hum.", "val/b/slides.md": "# Pumps"}
    result = run("ss-import", "pairs", write(tmp_path, files), "--split", "val")
    lonely, whole = records(result.stdout)
    assert (result.returncode, lonely["id"], lonely["error"]["code"]) == (1, "a", "bad-pair")
    assert (whole["id"], whole["reference"]) == ("b", [{"title": "Pumps", "lines": []}])
