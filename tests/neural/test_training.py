import json
from dataclasses import replace

import pytest
from neural_builders import (
    ARCHS,
    contents,
    corpus,
    during_batch,
    interrupt,
    labelled_paper,
    scores_of,
    small_plan,
    train,
)

from scislides.errors import ScislidesError
from scislides.models.folder import find_model, load_model
from scislides.models.neural.inference import open_network
from scislides.score import load_scorer
from scislides.train.neural import Plan, hold_out
from scislides.train.objective import make_lesson, noam, rouge_reward, summed_loss
from scislides.train.recipes import RECIPES, Training
from scislides.train.vocabulary import read_vectors

VARIANTS = [
    ("summarunner", {}),
    ("summarunner", {"document": "attention"}),
    ("scibertsum", {}),
    ("scibertsum", {"fine_tune": True}),
]


def metrics(folder):
    return [json.loads(line) for line in (folder / "metrics.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(("arch", "changes"), VARIANTS)
def test_each_model_overfits_a_tiny_corpus(arch, changes, encoder, tmp_path):
    papers = corpus(2)
    # Without cues or a row for each position, the sentences' own words must carry the labels.
    bare = {"cues": False, "positions": 1, "dropout": 0, "warmup_steps": 10, "encoder_learning_rate": 1e-3}
    if arch == "scibertsum":
        bare["global_share"] = 0  # random in training and fixed in scoring, which upsets rote learning
    train(small_plan(arch, encoder, epochs=40, learning_rate=0.02, **bare, **changes), papers, tmp_path / "m")
    scores = scores_of(load_scorer(tmp_path / "m").score_papers(papers))
    assert [[round(s) for s in row] for row in scores] == [
        [s["label"] for s in p["sentences"]] for p in papers
    ]


@pytest.mark.parametrize(("arch", "changes"), [*VARIANTS[2:], ("summarunner", {"optimizer": "adadelta"})])
def test_a_resumed_run_equals_an_unbroken_one(arch, changes, encoder, tmp_path):
    papers, plan = corpus(10), small_plan(arch, encoder, epochs=3, accumulate=2, **changes)
    train(plan, papers, tmp_path / "whole")
    for batch in (1, 3, 7):  # in mid-epoch, on an epoch's last batch, and after the best weights were kept
        with during_batch(batch, interrupt), pytest.raises(KeyboardInterrupt):
            train(plan, papers, tmp_path / "broken", resume=True)
        assert not (tmp_path / "broken").exists()
    train(plan, papers, tmp_path / "broken", resume=True)
    assert contents(tmp_path / "broken") == contents(tmp_path / "whole")
    assert not (tmp_path / "broken.partial").exists()


def test_a_crash_resumes_from_the_last_epoch(tmp_path):
    papers, plan = corpus(4), small_plan("summarunner")
    with during_batch(4, lambda: 1 / 0), pytest.raises(ZeroDivisionError):
        train(plan, papers, tmp_path / "broken")
    with during_batch(3, lambda: 1 / 0):  # two batches are left
        resumed = train(plan, papers, tmp_path / "broken", resume=True)
    assert resumed.sha256 == train(plan, papers, tmp_path / "whole").sha256


def test_a_checkpoint_is_neither_overwritten_nor_mixed_with_another_run(tmp_path):
    papers, plan, folder = corpus(4), small_plan("summarunner"), tmp_path / "m"
    with during_batch(1, interrupt), pytest.raises(KeyboardInterrupt):
        train(plan, papers, folder)
    saved = contents(tmp_path / "m.partial")
    with pytest.raises(ScislidesError, match="add --resume"):
        train(plan, papers, folder)
    for other in [
        (replace(plan, seed=1), papers),
        (plan, papers[1:]),
        (small_plan("summarunner", epochs=3), papers),
    ]:
        with pytest.raises(ScislidesError, match="other papers or settings"):
            train(*other, folder, resume=True)
    assert contents(tmp_path / "m.partial") == saved
    (tmp_path / "m.partial" / "checkpoint.safetensors").write_bytes(b"torn")
    with pytest.raises(ScislidesError, match="damaged"):
        train(plan, papers, folder, resume=True)


def test_resuming_a_finished_run_trains_nothing(tmp_path):
    first = train(small_plan("summarunner"), corpus(2), tmp_path / "m")
    with during_batch(1, lambda: 1 / 0):
        assert train(small_plan("summarunner"), corpus(2), tmp_path / "m", resume=True).sha256 == first.sha256


def test_the_seed_decides_the_weights(tmp_path):
    models = [train(small_plan("summarunner", seed=seed), corpus(2), tmp_path / "m") for seed in (1, 2, 1)]
    first, other, again = (model.tensors["content.weight"].tolist() for model in models)
    assert first == again != other


def test_early_stopping_keeps_the_best_epoch(tmp_path):
    papers, unrelated = corpus(2), [labelled_paper(99, 30)]
    plan = small_plan("summarunner", epochs=50, patience=2, learning_rate=0.05)
    stored = train(plan, papers, tmp_path / "m", validation=unrelated)
    losses = [line["validation_loss"] for line in metrics(tmp_path / "m")]
    assert losses.index(min(losses)) + 1 == stored.config["best_epoch"] == len(losses) - 2 < 48
    network = open_network(stored, device="cpu")
    lesson = make_lesson(network.prepare(unrelated)[0], unrelated[0], plan.training)
    assert summed_loss(network, [lesson]).item() / 30 == pytest.approx(min(losses))


def test_held_out_papers_depend_on_their_text_alone():
    papers = corpus(20)
    training, validation = hold_out(papers + papers, 0.1)
    held = {paper["id"] for paper in validation}
    assert len(held) == 2
    assert not held & {paper["id"] for paper in training}
    assert held == {paper["id"] for paper in hold_out(papers[::-1], 0.1)[1]}


def test_accumulating_equals_a_larger_batch(tmp_path):
    def weights(**changes):
        stored = train(small_plan("summarunner", dropout=0, **changes), corpus(8), tmp_path / "m")
        return stored.tensors["content.weight"]

    assert weights(batch_size=1, accumulate=4) == pytest.approx(weights(batch_size=4), abs=1e-6)
    assert weights(batch_size=1) != pytest.approx(weights(batch_size=4), abs=1e-4)


def test_the_noam_schedule_rises_then_falls(tmp_path):
    assert [noam(step, 4) for step in (1, 2, 4, 16)] == [0.25, 0.5, 1, 0.5]
    train(small_plan("summarunner", warmup_steps=4, learning_rate=0.01), corpus(2), tmp_path / "m")
    assert [line["learning_rate"] for line in metrics(tmp_path / "m")] == [0.0025, 0.005]


def test_labels_are_weighted_by_class_and_by_reward():
    sentences = [{"text": "fast trees win", "label": 1}, {"text": "slow disks", "label": 0}]
    paper = {"sentences": sentences, "reference": [{"title": "", "lines": ["fast trees lose"]}]}
    assert rouge_reward(paper) == pytest.approx((2 / 3 + 1 / 2) / 2)
    published = Plan("summarunner", "paper").training
    assert make_lesson(None, paper, published).weights.tolist() == [85, 2]
    assert make_lesson(None, paper, Training(reward=True)).weights.tolist() == pytest.approx([7 / 12] * 2)


@pytest.mark.parametrize(("arch", "recipe"), [(arch, recipe) for arch in ARCHS for recipe in RECIPES[arch]])
def test_every_recipe_trains(arch, recipe, encoder, tmp_path):
    stored = train(small_plan(arch, encoder, recipe=recipe), corpus(2), tmp_path / "m")
    settings = stored.config["network"] | stored.config["training"]
    assert RECIPES[arch][recipe].keys() <= settings.keys()
    assert settings["cues"] == (recipe == "default")


def test_fine_tuning_a_shipped_model_moves_it_towards_the_labels(tmp_path):
    papers, shipped = corpus(3), load_model(find_model("summarunner"))
    stored = train(Plan("summarunner", init=shipped), papers, tmp_path / "m")
    losses = [line["loss"] for line in metrics(tmp_path / "m")]
    assert losses[-1] < losses[0]
    assert stored.config["init"] == shipped.sha256
    assert stored.tensors["words.weight"] == pytest.approx(shipped.tensors["words.weight"], abs=0.01)


def test_a_frozen_model_can_go_on_to_train_its_encoder_and_then_carries_it(encoder, tmp_path):
    frozen = train(small_plan("scibertsum", encoder), corpus(2), tmp_path / "frozen")
    tuned = train(Plan("scibertsum", changes={"fine_tune": True}, init=frozen), corpus(2), tmp_path / "tuned")
    assert not any(name.startswith("encoder") for name in frozen.tensors)
    assert tuned.tensors["token_sections.weight"].any()
    with pytest.raises(ScislidesError, match="its own fine-tuned encoder"):
        load_scorer(tmp_path / "tuned", encoder=tmp_path)
    with pytest.raises(ScislidesError, match="keep the sizes"):
        train(Plan("scibertsum", changes={"width": 8}, init=frozen), corpus(2), tmp_path / "narrow")


def test_divergence_leaves_no_model(tmp_path):
    with pytest.raises(ScislidesError, match="diverged"):
        train(small_plan("summarunner", learning_rate=1e30), corpus(8), tmp_path / "m")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"windwo": 3}, "no setting windwo.*window"),
        ({"window": -1}, "whole number of at least 0"),
        ({"window": 2.5}, "whole number"),
        ({"global_share": 40}, "from 0 to 1"),
        ({"learning_rate": float("nan")}, "a number"),
        ({"reward": "yes"}, "true or false"),
        ({"pooling": "max"}, "mean or cls"),
        ({"heads": 5}, "multiple"),
    ],
)
def test_bad_settings_are_refused_by_name(changes, message):
    with pytest.raises(ScislidesError, match=message):
        Plan("scibertsum", changes=changes)


def test_glove_vectors_start_the_word_table(tmp_path):
    path = tmp_path / "glove.txt"
    path.write_bytes(b"\xef\xbb\xbf4 3\r\nzebra 9 9 9\r\nTree 1 2 3 \r\n. . . 0 0 0\r\ntree 4 5 6\r\n\r\n")
    plan = replace(small_plan("summarunner", learning_rate=0), embeddings=path)
    network = open_network(train(plan, corpus(2), tmp_path / "m"), device="cpu")
    assert network.words.weight[network.word_rows["tree"]].tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("just some prose", "line 1"),
        ("word", "line 1"),
        ("a 1 2\ntree 1", "line 2"),
        ("tree nan 1", "line 1"),
        ("zebra 1 2", "no word"),
        ("", "no word"),
    ],
)
def test_bad_vector_files_are_refused(text, message, tmp_path):
    (tmp_path / "glove.txt").write_text(text)
    with pytest.raises(ScislidesError, match=message):
        read_vectors(tmp_path / "glove.txt", {"a", "tree"})
