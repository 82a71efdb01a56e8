"""SciBERTSUM: BERT sentence vectors, sparse attention between sentences, and five sentence features.

Sefid and Giles, "SciBERTSUM: Extractive Summarization for Scientific Documents", 2022, sections 4 and 5.
With `sections`, `sparse` and `features` off it is their BERTSUM baseline.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from scislides.errors import ScislidesError
from scislides.models.folder import StoredModel, Tensors
from scislides.models.neural.attention import choose_globals, dense_attention, sparse_attention
from scislides.models.neural.cues import CUES, sentence_cues
from scislides.models.neural.encoder import POOLINGS, Chunk, Encoder, load_encoder
from scislides.models.neural.frozen import FrozenEncoder
from scislides.models.neural.network import (
    Network,
    masked_softmax,
    pack_bytes,
    position_indices,
    unpack_bytes,
)
from scislides.models.neural.settings import Settings, at_least, one_of, share
from scislides.paper import Paper

SECTIONS = 64  # rows of each section table; later sections share the last
LENGTHS, CHARACTERS_PER_LENGTH = 32, 16  # Eq. 12 has a row for every length, most of them never trained
CORRELATION_BLOCK = 512

Attend = Callable[[Tensor, Tensor, Tensor], Tensor]


@dataclass(frozen=True)
class SciBertSumConfig(Settings):
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    fine_tune: bool = False
    # The paper takes each [CLS], but an encoder has to be fine-tuned before one in mid-chunk means much.
    pooling: str = one_of("mean", "cls")
    chunk_tokens: int = at_least(8, default=256)
    width: int = at_least(1, default=64)
    heads: int = at_least(1, default=4)
    layers: int = at_least(1, default=2)
    positions: int = at_least(1, default=20)
    relative_positions: bool = True
    sections: bool = True
    sparse: bool = True
    window: int = at_least(0, default=20)  # sentences on each side
    global_share: float = share(default=0.2)
    max_globals: int = at_least(0, default=200)  # the paper's most: 40% of 500 sentences
    features: bool = True
    cues: bool = True
    dropout: float = share(default=0.3)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.width % self.heads:
            raise ScislidesError(f"{self.heads} heads cannot share a width of {self.width}: give a multiple")


@dataclass(frozen=True)
class Document:
    chunks: list[Chunk]  # for an encoder that is being trained
    vectors: Tensor  # from a frozen one: (sentences, encoder width)
    positions: Tensor  # table rows, like the next two: (sentences,)
    sections: Tensor
    lengths: Tensor
    cues: Tensor  # (sentences, CUES)


class Layer(nn.Module):
    """Eq. 10 and 11, read as a pre-norm transformer layer with both of its residuals."""

    def __init__(self, config: SciBertSumConfig) -> None:
        super().__init__()
        width = config.width
        self.heads = config.heads
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))  # Eq. 2 to 4
        self.merge = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width)
        )
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, sentences: Tensor, attend: Attend) -> Tensor:
        # Each is (papers, heads, sentences, width / heads).
        query, key, value = self.project(sentences).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        attended = attend(query, key, value).transpose(1, 2).flatten(2)
        sentences = sentences + self.dropout(self.merge(attended))
        output: Tensor = sentences + self.dropout(self.feed_forward(sentences))
        return output


class Features(nn.Module):
    """Sections 5.1 and 5.2: length, position, section, correlation and saliency, summed as in Eq. 21."""

    def __init__(self, config: SciBertSumConfig) -> None:
        super().__init__()
        width = config.width

        def lookup(rows: int) -> nn.Module:  # Eq. 12 to 14
            return nn.Sequential(_table(rows, width), nn.Linear(width, width), nn.ReLU())

        self.length, self.position = lookup(LENGTHS), lookup(config.positions)
        self.section = lookup(SECTIONS) if config.sections else None
        self.document_weight = nn.Linear(width, 1, bias=False)
        self.correlation_form, self.saliency_form = (nn.Linear(width, width, bias=False) for _ in range(2))
        self.correlation, self.saliency = (
            nn.Sequential(nn.Linear(width, width), nn.ReLU()) for _ in range(2)
        )

    def forward(
        self, sentences: Tensor, real: Tensor, lengths: Tensor, positions: Tensor, sections: Tensor
    ) -> Tensor:
        """`sentences` and the result are (papers, sentences, width); the rest are (papers, sentences)."""
        sentences = sentences * real[..., None]
        total: Tensor = self.length(lengths) + self.position(positions)
        if self.section is not None:
            total = total + self.section(sections)
        return total + self._correlation(sentences, real) + self._saliency(sentences, real)

    def _correlation(self, sentences: Tensor, real: Tensor) -> Tensor:
        """Eq. 15 and 16. They are quadratic, so rows go in blocks and scoring needs only linear memory.

        The paper's sum over sentences is a mean here, or a long paper would swamp the other features.
        """
        blocks = self._scaled(self.correlation_form(sentences)).split(CORRELATION_BLOCK, dim=1)
        related = torch.cat([(block @ sentences.mT).tanh() @ sentences for block in blocks], dim=1)
        feature: Tensor = self.correlation(related / real.sum(1)[:, None, None])
        return feature

    def _saliency(self, sentences: Tensor, real: Tensor) -> Tensor:
        """Eq. 17 to 20, without the 1/n of Eq. 20: the softmax has normalised the weights already."""
        weights = masked_softmax(self.document_weight(sentences), real[..., None], dim=1)
        document = (weights * sentences).sum(1, keepdim=True)  # (papers, 1, width)
        saliency = (
            self._scaled(self.saliency_form(sentences)) @ document.mT
        ).tanh()  # (papers, sentences, 1)
        feature: Tensor = self.saliency(saliency * sentences)
        return feature

    @staticmethod
    def _scaled(form: Tensor) -> Tensor:
        """As in attention: it only rescales the learned matrix, and tanh then does not start saturated."""
        scaled: Tensor = form / form.shape[-1] ** 0.5
        return scaled


class SciBertSum(Network[Document]):
    arch = "scibertsum"

    def __init__(self, config: SciBertSumConfig, encoder: Encoder, cache: Path | None = None) -> None:
        super().__init__()
        self.config = config
        width = config.width
        # The paper keeps the encoder's width; projecting lets the layers above it be small.
        self.project = nn.Sequential(
            nn.LayerNorm(encoder.width), nn.Dropout(config.dropout), nn.Linear(encoder.width, width)
        )
        self.positions, self.segments = _table(config.positions, width), _table(2, width)
        self.sections = _table(SECTIONS, width) if config.sections else None
        self.cues = nn.Linear(CUES, width) if config.cues else None
        self.layers = nn.ModuleList(Layer(config) for _ in range(config.layers))
        self.norm = nn.LayerNorm(width)
        self.features = Features(config) if config.features else None
        self.classify = nn.Linear(width, 1)

        self.encoder = encoder if config.fine_tune else FrozenEncoder(encoder, cache)
        self.token_sections = None
        if config.fine_tune and config.sections:
            self.token_sections = nn.Embedding(SECTIONS, encoder.width)
            nn.init.zeros_(self.token_sections.weight)  # training starts from the encoder as it is

    @classmethod
    def restore(cls, stored: StoredModel, changes: Mapping[str, Any], cache: Path | None) -> "SciBertSum":
        trained = SciBertSumConfig().changed(stored.config["network"])
        config = trained.changed(changes)
        if trained.fine_tune:
            if config.encoder != trained.encoder or not config.fine_tune:
                raise ScislidesError(
                    "this model holds its own fine-tuned encoder: drop --encoder and fine_tune"
                )
            encoder = Encoder.from_description(unpack_bytes(stored.tensors, "encoder"))
        else:
            encoder = load_encoder(config.encoder)
            if encoder.identity() != stored.config["encoder_identity"]:
                raise ScislidesError(
                    f"{config.encoder} is not the encoder that this model was trained with: "
                    f"give --encoder a copy of {trained.encoder}"
                )
        network = cls(config, encoder, cache)
        network.load_weights(stored.tensors, new=() if trained.fine_tune else ("encoder.", "token_sections."))
        return network

    def store(self) -> tuple[dict[str, Any], Tensors]:
        config = {"network": asdict(self.config)}
        if isinstance(self.encoder, FrozenEncoder):
            return {**config, "encoder_identity": self.encoder.encoder.identity()}, self.weights()
        return config, {**self.weights(), "encoder": pack_bytes(self.encoder.describe())}

    def prepare(self, papers: Sequence[Paper]) -> list[Document]:
        if not isinstance(self.encoder, FrozenEncoder):
            return [self._lay_out(paper, self.encoder) for paper in papers]
        documents = [self._lay_out(paper, self.encoder.encoder) for paper in papers]
        encoded = self.encoder.vectors([document.chunks for document in documents], self.device)
        return [
            replace(d, chunks=[], vectors=self._pooled(v)) for d, v in zip(documents, encoded, strict=True)
        ]

    def _lay_out(self, paper: Paper, encoder: Encoder) -> Document:
        config = self.config
        texts = [sentence["text"] for sentence in paper["sentences"]]
        sections = [0 if (index := s.get("section")) is None else index + 1 for s in paper["sentences"]]
        return Document(
            chunks=encoder.split(texts, sections, config.chunk_tokens),
            vectors=torch.empty(0),
            positions=position_indices(len(texts), config.positions, relative=config.relative_positions),
            sections=torch.tensor(sections).clamp(0, SECTIONS - 1),
            lengths=torch.tensor([min(len(text) // CHARACTERS_PER_LENGTH, LENGTHS - 1) for text in texts]),
            cues=sentence_cues(paper),
        )

    def _pooled(self, vectors: Tensor) -> Tensor:
        return vectors[:, POOLINGS.index(self.config.pooling)].clone()

    def forward(self, examples: Sequence[Document]) -> Tensor:
        counts = [len(document.positions) for document in examples]
        real = self.real_sentences(counts)
        positions = self.pad([document.positions for document in examples])
        sections = self.pad([document.sections for document in examples])

        # Eq. 1 again, for whole sentences: the encoder saw one chunk, and these place it in the paper.
        sentences = self.project(self._encode(examples, counts))  # (papers, sentences, width)
        sentences = sentences + self.positions(positions)
        sentences = sentences + self.segments(torch.arange(max(counts), device=self.device) % 2)
        if self.sections is not None:
            sentences = sentences + self.sections(sections)
        if self.cues is not None:
            sentences = sentences + self.cues(self.pad([document.cues for document in examples]))

        attend = self._attention(counts, real)
        for layer in self.layers:
            sentences = layer(sentences, attend)
        sentences = self.norm(sentences)
        if self.features is not None:
            lengths = self.pad([document.lengths for document in examples])
            sentences = sentences + self.features(sentences, real, lengths, positions, sections)
        logits: Tensor = self.classify(sentences).squeeze(-1)  # Eq. 21, before a sigmoid that it leaves out
        return logits

    def _encode(self, examples: Sequence[Document], counts: list[int]) -> Tensor:
        if isinstance(self.encoder, FrozenEncoder):
            return self.pad([document.vectors for document in examples])
        chunks = [chunk for document in examples for chunk in document.chunks]
        return self.pad(self._pooled(self.encoder(chunks, self.token_sections)).split(counts))

    def _attention(self, counts: list[int], real: Tensor) -> Attend:
        config = self.config
        if not config.sparse:
            return partial(dense_attention, real=real)
        globals_ = choose_globals(counts, config.global_share, config.max_globals, random=self.training)
        return partial(sparse_attention, real=real, window=config.window, globals_=globals_.to(self.device))


def _table(rows: int, width: int) -> nn.Embedding:
    """Starts small, so that a row which training never reached does no harm."""
    table = nn.Embedding(rows, width)
    nn.init.normal_(table.weight, std=0.02)
    return table
