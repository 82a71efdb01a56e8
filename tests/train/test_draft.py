import pytest

from scislides.errors import ScislidesError
from scislides.models.folder import load_model, save_model
from scislides.train.draft import Draft


def publish(target, mark):
    with Draft(target).writing() as folder:
        save_model(folder, "coverage", {"mark": mark}, {})


def tree(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("name", ["m", "m/thesis.tex", "m/config.json", "m.partial/notes.txt"])
def test_other_files_are_never_touched(name, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text('{"model_type": "bert"}')
    before = tree(tmp_path)
    with pytest.raises(ScislidesError, match="-o"):
        publish(tmp_path / "m", 1)
    assert tree(tmp_path) == before


def test_a_model_is_replaced_and_the_notes_beside_it_stay(tmp_path):
    target = tmp_path / "new" / "m"
    publish(target, 1)
    (target / "notes.txt").write_text("mine")
    (target / "metrics.jsonl").write_text("of the old model")
    publish(target, 2)
    assert load_model(target).config == {"mark": 2}
    assert sorted(tree(target.parent)) == ["m", "m/config.json", "m/model.safetensors", "m/notes.txt"]


@pytest.mark.parametrize("replaces", [False, True])
def test_a_failed_run_changes_nothing(replaces, tmp_path):
    if replaces:
        publish(tmp_path / "m", 1)
    before = tree(tmp_path)
    with pytest.raises(ZeroDivisionError), Draft(tmp_path / "m").writing() as folder:
        save_model(folder, "coverage", {"mark": 2}, {})
        raise ZeroDivisionError
    assert tree(tmp_path) == before


def test_a_link_to_an_empty_folder_is_written_through(tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "link").symlink_to("real")
    publish(tmp_path / "link", 1)
    assert (tmp_path / "link").is_symlink()
    assert load_model(tmp_path / "real").config == {"mark": 1}
