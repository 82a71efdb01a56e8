"""Windowed SummaRuNNer: a BiLSTM reads each sentence, and each is judged against the summary so far.

Sefid, Mitra, Wu and Giles, "Extractive Research Slide Generation Using Windowed Labeling Ranking",
SDP 2021, sections 4.2 and 4.3. The window belongs to the labels (ss-label), not to the network.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import torch
from torch import Tensor, nn

from scislides.models.folder import StoredModel, Tensors
from scislides.models.neural.cues import CUES, sentence_cues
from scislides.models.neural.network import (
    Network,
    masked_softmax,
    pack_bytes,
    position_indices,
    unpack_bytes,
)
from scislides.models.neural.settings import Settings, at_least, one_of, share
from scislides.paper import Paper

PADDING, UNKNOWN, FIRST_WORD = 0, 1, 2  # rows of the word table
SENTENCES_AT_ONCE = 256


@dataclass(frozen=True)
class SummaRuNNerConfig(Settings):
    vocabulary_size: int = at_least(1, default=3000)
    embedding_size: int = at_least(1, default=50)
    hidden_size: int = at_least(1, default=50)  # d, for each direction
    sentence_tokens: int = at_least(1, default=50)
    document: str = one_of("mean", "attention")
    attention_size: int = at_least(1, default=100)  # k
    positions: int = at_least(1, default=20)
    relative_positions: bool = True
    bounded_summary: bool = True
    cues: bool = True
    dropout: float = share(default=0.3)


@dataclass(frozen=True)
class Words:
    ids: Tensor  # (sentences, tokens), padded
    cues: Tensor  # (sentences, CUES)


def tokenize(text: str) -> list[str]:
    """Lower-case words and single marks, as in GloVe's vocabulary. The paper also lemmatises."""
    return re.findall(r"\w+|[^\w\s\ud800-\udfff]", text.lower())


class BiLSTM(nn.Module):
    """Two LSTMs over right-padded rows. A packed bidirectional one is the same, but slow on a CPU."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.leftward = nn.LSTM(input_size, hidden_size, batch_first=True)

    def forward(self, words: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """All states, (sentences, tokens, 2d), and each direction's final one, (sentences, 2d)."""
        rows = torch.arange(len(words), device=words.device)
        mirror = (lengths[:, None] - 1 - torch.arange(words.shape[1], device=words.device)).clamp(min=0)

        def reverse(x: Tensor) -> Tensor:
            return x.gather(1, mirror[..., None].expand_as(x))

        right, left = self.rightward(words)[0], self.leftward(reverse(words))[0]
        final = torch.cat([right[rows, lengths - 1], left[rows, lengths - 1]], dim=-1)
        return torch.cat([right, reverse(left)], dim=-1), final


class AttentionPool(nn.Module):
    """Eq. 2 and 3: the mean of k attention-weighted sums. Padding gets no weight."""

    def __init__(self, width: int, attention_size: int) -> None:
        super().__init__()
        self.scores = nn.Linear(width, attention_size, bias=False)

    def forward(self, states: Tensor, real: Tensor) -> Tensor:
        weights = masked_softmax(self.scores(states), real[..., None], dim=1)  # (rows, steps, k)
        return (weights.mean(-1, keepdim=True) * states).sum(1)


class SummaRuNNer(Network[Words]):
    arch = "summarunner"

    def __init__(self, config: SummaRuNNerConfig, vocabulary: Sequence[str]) -> None:
        super().__init__()
        self.config = config
        self.word_rows = {word: row for row, word in enumerate(vocabulary, FIRST_WORD)}
        width = 2 * config.hidden_size
        self.words = nn.Embedding(FIRST_WORD + len(vocabulary), config.embedding_size, padding_idx=PADDING)
        self.lstm = BiLSTM(config.embedding_size, config.hidden_size)
        if config.document == "attention":
            self.word_attention = AttentionPool(width, config.attention_size)
            self.sentence_attention = AttentionPool(width, config.attention_size)
        else:
            self.document = nn.Linear(width, width)
        if config.cues:
            self.cues = nn.Linear(CUES, width)
        self.positions = nn.Embedding(config.positions, width)
        self.position = nn.Linear(width, 1, bias=False)
        self.content = nn.Linear(width, 1)  # its bias, which Eq. 4 lacks, learns the share of positive labels
        self.salience = nn.Linear(width, width, bias=False)
        self.novelty = nn.Linear(width, width, bias=False)
        self.dropout = nn.Dropout(config.dropout)
        for table in (self.words, self.positions):
            nn.init.normal_(table.weight, std=0.1)

    @classmethod
    def restore(cls, stored: StoredModel, changes: Mapping[str, Any]) -> "SummaRuNNer":
        config = SummaRuNNerConfig().changed({**stored.config["network"], **changes})
        network = cls(config, unpack_bytes(stored.tensors, "vocabulary").decode().split())
        network.load_weights(stored.tensors)
        return network

    def store(self) -> tuple[dict[str, Any], Tensors]:
        vocabulary = pack_bytes(" ".join(self.word_rows).encode())
        return {"network": asdict(self.config)}, {**self.weights(), "vocabulary": vocabulary}

    def prepare(self, papers: Sequence[Paper]) -> list[Words]:
        return [Words(self._word_ids(paper), sentence_cues(paper)) for paper in papers]

    def _word_ids(self, paper: Paper) -> Tensor:
        limit = self.config.sentence_tokens
        rows = []
        for sentence in paper["sentences"]:
            ids = [self.word_rows.get(word, UNKNOWN) for word in tokenize(sentence["text"])[:limit]] or [
                UNKNOWN
            ]
            rows.append(ids + [PADDING] * (limit - len(ids)))
        return torch.tensor(rows, dtype=torch.int32)

    def forward(self, examples: Sequence[Words]) -> Tensor:
        config = self.config
        counts = [len(example.ids) for example in examples]
        real = self.real_sentences(counts)
        encoded = self._embed_sentences(torch.cat([example.ids for example in examples]).to(self.device))
        sentences = self.dropout(self.pad(encoded.split(counts)))  # (papers, sentences, 2d)
        if config.cues:
            sentences = sentences + self.cues(self.pad([example.cues for example in examples])).tanh()
        document = self._embed_document(sentences, real)  # (papers, 2d)

        # Eq. 4. Both bilinear forms are divided by the width, which only rescales their matrices:
        # without it, one optimiser step can saturate the sigmoid.
        width = sentences.shape[-1]
        places = [position_indices(n, config.positions, relative=config.relative_positions) for n in counts]
        position = self.position(self.positions(self.pad(places))).squeeze(-1)
        content = self.content(sentences).squeeze(-1)
        salience = (self.salience(document)[:, None] * sentences).sum(-1) / width
        return self._add_novelty(position + content + salience, sentences, self.novelty(sentences) / width)

    def _embed_sentences(self, ids: Tensor) -> Tensor:
        """(sentences, tokens) -> (sentences, 2d). Sentences of like length are read together."""
        lengths = (ids != PADDING).sum(1)
        order = lengths.argsort(stable=True)
        embedded = []
        for rows in order.split(SENTENCES_AT_ONCE):
            group = ids[rows, : int(lengths[rows].max())]
            states, final = self.lstm(self.dropout(self.words(group)), lengths[rows])
            attends = self.config.document == "attention"
            embedded.append(self.word_attention(states, group != PADDING) if attends else final)
        return torch.cat(embedded).index_select(0, order.argsort())

    def _embed_document(self, sentences: Tensor, real: Tensor) -> Tensor:
        if self.config.document == "attention":
            attended: Tensor = self.sentence_attention(sentences, real)
            return attended
        mean = (sentences * real[..., None]).sum(1) / real.sum(1, keepdim=True)
        return torch.relu(self.document(mean))  # Eq. 1

    def _add_novelty(self, logits: Tensor, sentences: Tensor, probes: Tensor) -> Tensor:
        """Eq. 4 and 5: the summary is the sum of the earlier sentences, each weighted by its probability.

        That sum grows with the paper, so a thesis would saturate a model trained on short papers.
        `bounded_summary` passes it through tanh, which the paper does not.
        """
        summary = torch.zeros_like(sentences[:, 0])  # (papers, 2d)
        steps = []
        for logit, sentence, probe in zip(
            logits.unbind(1), sentences.unbind(1), probes.unbind(1), strict=True
        ):
            seen = summary.tanh() if self.config.bounded_summary else summary
            steps.append(logit + (seen * probe).sum(-1))
            summary = summary.addcmul(steps[-1].sigmoid()[:, None], sentence)
        return torch.stack(steps, dim=1)
