import json
import random
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from select_builders import pump_paper
from support import CORPORA, jsonl, make_paper, needs_corpora, run

from scislides.errors import ScislidesError
from scislides.evaluate import evaluate
from scislides.models.coverage import CoverageModel, default_model
from scislides.models.coverage.index import Index, keys_of
from scislides.models.coverage.lexicon import ON_SLIDES, PAPERS, SHOWN, UNPROMPTED
from scislides.models.coverage.network import sigmoid
from scislides.models.coverage.tokens import Tokens
from scislides.models.folder import find_model, load_model
from scislides.score import load_scorer
from scislides.select import select
from scislides.text.terms import terms_of
from scislides.train.coverage import Corpus, train_coverage
from scislides.train.perceptron import Lessons, Schedule, fit, fit_afresh, gradients, new_network

FILLER = [first + second for first in ("ba", "do", "fi", "gu", "ke", "lo") for second in "bdgkmnptxz"]


def taught_paper(seed, by):
    """Its author shows the sentences that hold the word "zebra", and no others."""
    draw = random.Random(seed)
    texts = [" ".join([*draw.sample(FILLER, 7), draw.choice(["zebra", "camel", "horse"])]) for _ in range(30)]
    if by == "label":
        return make_paper(*({"text": text, "label": int("zebra" in text)} for text in texts))
    return make_paper(*texts, reference=[{"title": "", "lines": [text for text in texts if "zebra" in text]}])


def trained(folder, papers, **options):
    train_coverage(papers, folder, **{"seed": 0, **options})
    return load_model(folder)


@pytest.mark.parametrize("by", ["label", "reference"])
def test_it_learns_what_authors_show_from_labels_or_from_slides(by, tmp_path):
    model = CoverageModel(trained(tmp_path, (taught_paper(seed, by) for seed in range(12))))
    paper = taught_paper(99, "label")
    scores, terms = model.predict(paper)
    shown = np.array([sentence["label"] for sentence in paper["sentences"]], bool)
    assert np.array(scores)[shown].min() > np.array(scores)[~shown].max()
    assert terms["zebra"][0] > 2 * terms.get("camel", [0])[0]


def test_the_lexicon_counts_a_word_of_the_slides_also_where_the_paper_lacks_it():
    corpus = Corpus()
    for text in ["An outline of pumps."] * 3 + ["Pumps leak."] * 2:
        corpus.add(make_paper(text, reference=[{"title": "Outline", "lines": ["Outline of the talk"]}]))
    [row] = corpus.tally.lexicon().look_up(keys_of("outline"))
    assert (row[PAPERS], row[SHOWN][0], row[UNPROMPTED], row[ON_SLIDES]) == (3, 3, 2, 10)


def test_one_paper_is_enough_and_the_seed_decides_the_bytes(tmp_path):
    papers = [taught_paper(0, "label")]
    first, again, other = (trained(tmp_path / str(n), papers, seed=seed) for n, seed in enumerate((0, 0, 1)))
    assert first.sha256 == again.sha256 != other.sha256
    assert np.isfinite(CoverageModel(first).predict(pump_paper())[0]).all()


def test_fine_tuning_learns_a_lab_s_habit_and_keeps_the_rest(tmp_path):
    shipped = load_model(find_model("default"))
    tuned = trained(tmp_path, [taught_paper(seed, "reference") for seed in range(5)], init=shipped)
    assert (tuned.config["init"], tuned.config["papers"]) == (shipped.sha256, shipped.config["papers"] + 5)
    models = default_model(), CoverageModel(tuned)
    paper = taught_paper(99, "label")
    labels = [sentence["label"] for sentence in paper["sentences"]]
    before, after = (np.corrcoef(model.predict(paper)[0], labels)[0, 1] for model in models)
    assert after > before + 0.2
    before, after = (model.predict(pump_paper())[1] for model in models)
    weights = np.array([(before[term][0], after[term][0]) for term in before if term in after])
    assert np.corrcoef(weights.T)[0, 1] > 0.8


def test_papers_with_nothing_to_learn_from_are_refused(tmp_path):
    with pytest.raises(ScislidesError, match="pipe through ss-label"):
        trained(tmp_path, [make_paper({"text": "Nothing is shown.", "label": 0}), make_paper()])


def test_the_gradients_are_the_loss_s_slopes():
    draw = np.random.default_rng(0)
    batch = Lessons(
        draw.normal(size=(9, 4)), draw.random((9, 2)), draw.random((9, 2)), draw.normal(size=(9, 1))
    )
    network = new_network(batch, Schedule(hidden=3, epochs=1, decay=0), draw)
    network = replace(network, weights=[weight.astype(float) for weight in network.weights])

    def loss():
        logits = network.activations(batch.features)[-1] + batch.offsets
        return ((np.logaddexp(0, logits) - batch.targets * logits) * batch.weights).sum() / 9

    for weight, slope in zip(network.weights, gradients(network, batch), strict=True):
        for place in np.ndindex(weight.shape):
            start = loss()
            weight[place] += 1e-7
            assert (loss() - start) / 1e-7 == pytest.approx(slope[place], abs=1e-5)


def one_telling_feature(count):
    """The first feature is the target, and the others are noise."""
    features = np.random.default_rng(0).normal(size=(2000, count)).astype(np.float32)
    ones = np.ones((2000, 1), np.float32)
    return Lessons(features, ones * (features[:, :1] > 0), ones, 0 * ones)


def test_each_feature_reaches_half_of_the_members_and_their_mean_learns():
    lessons = one_telling_feature(12)
    network = fit_afresh(lessons, Schedule(hidden=4, epochs=40, decay=0), np.random.default_rng(0))
    assert ((network.weights[0][:-1] != 0).mean(axis=1) == 0.5).all()
    assert ((sigmoid(network.logits(lessons.features)) > 0.5) == lessons.targets).mean() > 0.95


def test_sparsity_quietens_the_features_that_tell_nothing():
    def noise_share(sparsity):
        lessons, draw = one_telling_feature(12), np.random.default_rng(0)
        schedule = Schedule(hidden=4, epochs=80, decay=0, sparsity=sparsity)
        sizes = abs(fit(new_network(lessons, schedule, draw), lessons, schedule, draw).weights[0][:-1])
        return sizes[1:].sum() / sizes.sum()

    assert noise_share(0.5) < noise_share(0) / 2


def test_a_bracket_or_a_quote_ends_with_its_sentence():
    index = Index(["“Old pumps” leak (a lot", "", 'Valves say "no" (rarely) too'])
    tokens = Tokens(index)
    in_brackets, in_quotes = (np.array(index.spellings.run)[one].tolist() for one in tokens.typography[-2:])
    assert (in_brackets, in_quotes) == (["a", "lot", "rarely"], ["Old", "pumps", "no"])
    assert tokens.offset.tolist() == [0, 1, 2, 3, 4] * 2


def test_a_word_s_occurrences_are_pooled_over_its_sentences():
    index = Index(["pump valve pump", "valve", "pump well"])
    words, table = index.words, np.array([[3.0, 0], [1, 0], [0, 6]])
    means = dict(zip(index.stems, words.means(table).tolist(), strict=True))
    assert means == {"pump": [2, 2], "valv": [2, 0], "well": [0, 6]}
    assert dict(zip(index.stems, words.distinct(words.sentence), strict=True)) == {
        "pump": 2,
        "valv": 2,
        "well": 1,
    }


@given(
    st.lists(
        st.text(max_size=30) | st.sampled_from(["The pump (P) runs.", "a a a a"]), min_size=1, max_size=6
    )
)
def test_any_text_gets_scores_and_falling_weights_for_its_own_terms(texts):
    scores, terms = default_model().predict(make_paper(*texts))
    occurrences = [term for text in texts for term in terms_of(text)]
    assert len(scores) == len(texts)
    assert all(0 <= score <= 1 for score in scores)
    for term, weights in terms.items():
        assert 0 < len(weights) <= occurrences.count(term)
        assert weights == sorted(weights, reverse=True)


def test_a_model_with_other_features_or_missing_parts_is_refused():
    shipped = load_model(find_model("default"))
    with pytest.raises(ScislidesError, match="features of version 99"):
        CoverageModel(replace(shipped, config={**shipped.config, "features": 99}))
    with pytest.raises(ScislidesError, match="the model lacks"):
        CoverageModel(replace(shipped, tensors={}))


def test_the_shipped_model_is_small_and_needs_only_numpy():
    assert sum(path.stat().st_size for path in find_model("default").iterdir()) <= 10_000_000
    script = (
        "import json, sys; from scislides.score import score; from scislides.select import select;"
        "select(score(json.load(sys.stdin)), minutes=2); print(*sys.modules)"
    )
    loaded = run(sys.executable, "-c", script, stdin=jsonl(pump_paper())).stdout.decode().split()
    assert "numpy" in loaded
    assert {"torch", "spacy", "nltk", "scipy", "sklearn"}.isdisjoint(loaded)


@needs_corpora
def test_the_default_beats_textrank_on_papers_that_it_has_not_seen():
    with (CORPORA / "sciduet" / "val.jsonl").open() as lines:
        papers = [json.loads(line) for line in lines]

    def recall(model, **options):
        selected = [select(one, ratio=0.2, **options) for one in load_scorer(model).score_papers(papers)]
        return evaluate(selected, metrics=["rouge1"])["scores"]["rouge1"]["recall"]["mean"]

    assert recall("default", solver="greedy") > recall("textrank", solver="greedy", objective="knapsack") + 3
