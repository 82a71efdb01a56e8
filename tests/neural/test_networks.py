import pytest
import torch
from neural_builders import SMALL, WORDS, corpus, labelled_paper, write_encoder
from support import make_paper

from scislides.models import scibertsum
from scislides.models.neural.cues import sentence_cues
from scislides.models.neural.encoder import load_encoder
from scislides.models.neural.inference import predict
from scislides.models.scibertsum import SciBertSum, SciBertSumConfig
from scislides.models.summarunner import BiLSTM, SummaRuNNer, SummaRuNNerConfig

PUBLISHED = {"positions": 500, "relative_positions": False, "cues": False}
VARIANTS = {
    "summarunner": ("summarunner", {}),
    "summarunner-attention": (
        "summarunner",
        {"document": "attention", "bounded_summary": False, **PUBLISHED},
    ),
    "scibertsum": ("scibertsum", {}),
    "scibertsum-fine-tuned": ("scibertsum", {"fine_tune": True, "pooling": "cls", **PUBLISHED}),
    "bertsum": ("scibertsum", {"sections": False, "sparse": False, "features": False}),
}


def build(arch, changes, encoder=None, cache=None):
    torch.manual_seed(0)
    if arch == "summarunner":
        return SummaRuNNer(SummaRuNNerConfig(**SMALL[arch] | changes), WORDS).eval()
    return SciBertSum(SciBertSumConfig(**SMALL[arch] | changes), load_encoder(encoder), cache).eval()


@pytest.fixture(params=VARIANTS)
def network(request, encoder):
    return build(*VARIANTS[request.param], encoder)


def test_padding_and_batching_change_no_score(network):
    papers = [labelled_paper(n, count) for n, count in enumerate([7, 40, 1, 23])]
    together = predict(network, papers)
    assert len(set(together[1])) == 40
    for paper, scores in zip(papers, together, strict=True):
        assert predict(network, [paper])[0] == pytest.approx(scores, abs=1e-6)


def test_sentences_past_the_500th_are_read_and_scored(network):
    paper = labelled_paper(0, 620)
    before = predict(network, [paper])[0]
    paper["sentences"][610]["text"] = "new error new error"
    after = predict(network, [paper])[0]
    assert len(after) == 620
    assert after[610] != pytest.approx(before[610], abs=1e-5)


def test_odd_sentences_get_scores(network):
    texts = ["", " ", "∑ ≠ 数据 \ud83d", "[SEP] [CLS]", "data " * 2000]
    paper = make_paper(*({"text": t, "section": s} for t, s in zip(texts, [None, 500, 0, 0, 3], strict=True)))
    scores = predict(network, [paper | {"title": None, "sections": None, "figures": None}])[0]
    assert [0 < score < 1 for score in scores] == [True] * 5


def test_the_bilstm_equals_a_packed_bidirectional_lstm():
    ours, theirs = BiLSTM(3, 4), torch.nn.LSTM(3, 4, batch_first=True, bidirectional=True)
    leftward = {f"{name}_reverse": value for name, value in ours.leftward.state_dict().items()}
    theirs.load_state_dict(ours.rightward.state_dict() | leftward)
    words, lengths = torch.randn(3, 6, 3), torch.tensor([6, 4, 1])
    packed, (final, _) = theirs(torch.nn.utils.rnn.pack_padded_sequence(words, lengths, batch_first=True))
    states, last = ours(words, lengths)
    real = (torch.arange(6) < lengths[:, None])[..., None]
    torch.testing.assert_close(states * real, torch.nn.utils.rnn.pad_packed_sequence(packed, True)[0])
    torch.testing.assert_close(last, torch.cat(list(final), dim=-1))


@torch.no_grad()
def test_summarunner_follows_equations_1_4_and_5():
    network = build("summarunner", {"bounded_summary": False, **PUBLISHED})
    network.novelty.weight *= 100  # or its term would vanish in the tolerance
    paper = labelled_paper(0)
    sentences = network._embed_sentences(network.prepare([paper])[0].ids)
    document = network.document(sentences.mean(0)).relu()
    expected, summary = [], torch.zeros(16)
    for place, sentence in enumerate(sentences):
        linear = network.position(network.positions.weight[place]) + network.content(sentence)
        bilinear = (
            document @ network.salience.weight.T @ sentence + summary @ network.novelty.weight @ sentence
        )
        expected.append((linear + bilinear / 16).sigmoid().item())
        summary = summary + expected[-1] * sentence
    assert predict(network, [paper])[0] == pytest.approx(expected, abs=1e-6)


def test_correlation_in_blocks_equals_the_whole_matrix(encoder, monkeypatch):
    network, paper = build("scibertsum", {}, encoder), labelled_paper(0, 30)
    whole = predict(network, [paper])[0]
    monkeypatch.setattr(scibertsum, "CORRELATION_BLOCK", 7)
    assert predict(network, [paper])[0] == pytest.approx(whole, abs=1e-6)


def test_chunks_keep_to_one_section_and_give_each_sentence_a_cls(encoder):
    texts = ["we show", "a [SEP] tree", "data " * 30, "old", "new"]
    chunks = load_encoder(encoder).split(texts, [1, 1, 1, 1, 2], chunk_tokens=16)
    assert [(chunk.section, len(chunk.sentences)) for chunk in chunks] == [(1, 2), (1, 1), (1, 1), (2, 1)]
    assert max(chunk.tokens for chunk in chunks) == 16
    cls, sep = 2, 3
    for ids in (ids for chunk in chunks for ids in chunk.sentences):
        assert (ids[0], ids[-1], ids.count(sep)) == (cls, sep, 1)


@pytest.mark.parametrize("kind", ["roberta", "distilbert"])
def test_other_bert_style_encoders_work_up_to_their_longest_input(kind, tmp_path):
    network = build("scibertsum", {}, write_encoder(tmp_path, kind=kind))
    assert len(set(predict(network, [make_paper("data " * 200, "we show", "a tree")])[0])) == 3


def test_cached_vectors_are_reused_and_damaged_ones_replaced(encoder, tmp_path):
    papers = corpus(3)
    network = build("scibertsum", {}, encoder, tmp_path)
    first = predict(network, papers)
    calls = []
    network.encoder.encoder.register_forward_hook(lambda *_: calls.append(1))
    assert (predict(network, papers), calls) == (first, [])
    next(tmp_path.glob("*/*.safetensors")).write_bytes(b"torn")
    assert predict(network, papers) == [pytest.approx(scores, abs=1e-6) for scores in first]
    assert calls == [1]


def test_another_encoder_does_not_get_the_first_ones_vectors(encoder, tmp_path):
    other = write_encoder(tmp_path / "other", seed=1)
    predict(build("scibertsum", {}, encoder, tmp_path / "vectors"), corpus(1))
    cached, fresh = (
        predict(build("scibertsum", {}, other, c), corpus(1)) for c in (tmp_path / "vectors", None)
    )
    assert cached == fresh


def test_bf16_changes_scores_only_slightly(encoder, monkeypatch):
    network, papers = build("scibertsum", {}, encoder), corpus(1)
    exact = predict(network, papers)[0]
    monkeypatch.setenv("SCISLIDES_BF16", "1")
    rounded = predict(network, papers)[0]
    assert rounded != exact
    assert rounded == pytest.approx(exact, abs=0.01)


def test_cues_tell_a_repeat_from_its_first_mention():
    cues = sentence_cues(
        make_paper("Sparse trees prune caches.", "Other words here.", "Sparse trees prune caches.")
    )
    assert cues.isfinite().all()
    assert not torch.equal(cues[0, -14:], cues[2, -14:])
