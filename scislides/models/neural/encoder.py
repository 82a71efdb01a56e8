"""A Hugging Face BERT-style encoder that reads a paper section by section (SciBERTSUM, section 4.1)."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import try_to_load_from_cache
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging as transformers_logging

from scislides.errors import ScislidesError, notice
from scislides.models.neural.device import run_halving, uses_bf16

POOLINGS = ("cls", "mean")
BATCH_TOKENS = {"cpu": 2048, "cuda": 32768, "mps": 8192}  # a CPU is fastest while a batch fits its cache
PAD_MULTIPLE = 8


@dataclass
class Chunk:
    """Consecutive sentences of one section, each as [CLS] tokens [SEP], that the encoder reads at once."""

    section: int
    sentences: list[list[int]] = field(default_factory=list)

    @property
    def tokens(self) -> int:
        return sum(map(len, self.sentences))

    @property
    def padded_tokens(self) -> int:
        """Padding depends on the chunk alone, so its rounding errors do not depend on its batch."""
        return -(-self.tokens // PAD_MULTIPLE) * PAD_MULTIPLE


class Encoder(nn.Module):
    def __init__(self, bert: Any, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.bert = bert
        self.tokenizer = tokenizer
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # a paper about BERT may spell out "[SEP]"
        self.width: int = bert.config.hidden_size
        # RoBERTa's position table has two rows that no token uses.
        self.max_tokens: int = bert.config.max_position_embeddings // PAD_MULTIPLE * PAD_MULTIPLE

    @property
    def in_bf16(self) -> bool:
        return uses_bf16(self.bert.device)

    def describe(self) -> bytes:
        """All but the weights, for a model folder that carries its own encoder."""
        config = {k: v for k, v in self.bert.config.to_dict().items() if k != "_name_or_path"}
        self.tokenizer.no_truncation()
        return json.dumps({"config": config, "tokenizer": self.tokenizer.to_str()}, sort_keys=True).encode()

    @classmethod
    def from_description(cls, description: bytes) -> "Encoder":
        parts = json.loads(description)
        bert = AutoModel.from_config(AutoConfig.for_model(**parts["config"]), trust_remote_code=False)
        return cls(bert, Tokenizer.from_str(parts["tokenizer"]))

    def identity(self) -> str:
        """A hash of the token embeddings: it tells encoders apart, wherever and however they are stored."""
        return _digest(self.bert.get_input_embeddings().weight)

    def fingerprint(self) -> str:
        """A hash of all that decides the vectors. The pooler is unused, and random where it is missing."""
        weights = sorted(_digest(p) for name, p in self.bert.named_parameters() if "pooler" not in name)
        vocabulary = sorted(self.tokenizer.get_vocab().items())
        return hashlib.sha256(json.dumps([weights, vocabulary]).encode()).hexdigest()

    def split(self, texts: Sequence[str], sections: Sequence[int], chunk_tokens: int) -> list[Chunk]:
        """Pack sentences into chunks. One longer than a chunk is cut short; none is dropped."""
        limit = min(chunk_tokens, self.max_tokens)
        self.tokenizer.enable_truncation(limit)
        chunks: list[Chunk] = []
        for text, section in zip(texts, sections, strict=True):
            ids = self.tokenizer.encode(text.encode(errors="replace").decode()).ids
            if not chunks or chunks[-1].section != section or chunks[-1].tokens + len(ids) > limit:
                chunks.append(Chunk(section))
            chunks[-1].sentences.append(ids)
        return chunks

    def forward(self, chunks: Sequence[Chunk], section_embedding: nn.Embedding | None = None) -> Tensor:
        """Each sentence's vector under each of POOLINGS, in the order given: (sentences, 2, width)."""
        vectors: dict[int, Tensor] = {}
        by_length = sorted(range(len(chunks)), key=lambda i: -chunks[i].padded_tokens)
        for length, group in groupby(by_length, key=lambda i: chunks[i].padded_tokens):
            indices = list(group)
            size = max(1, BATCH_TOKENS[self.bert.device.type] // length)
            for start in range(0, len(indices), size):
                batch = indices[start : start + size]
                encoded = run_halving(
                    lambda part: self._encode(part, section_embedding), [chunks[i] for i in batch]
                )
                vectors.update(zip(batch, encoded, strict=True))
        return torch.cat([vectors[i] for i in range(len(chunks))])

    def _encode(self, chunks: Sequence[Chunk], section_embedding: nn.Embedding | None) -> list[Tensor]:
        device = self.bert.device
        ids = torch.zeros(len(chunks), chunks[0].padded_tokens, dtype=torch.long)  # (chunks, tokens)
        owner = torch.full_like(ids, -1)  # which sentence of its chunk a token belongs to
        for row, chunk in enumerate(chunks):
            ids[row, : chunk.tokens] = torch.tensor([token for s in chunk.sentences for token in s])
            owner[row, : chunk.tokens] = torch.tensor([i for i, s in enumerate(chunk.sentences) for _ in s])
        ids, owner = ids.to(device), owner.to(device)

        # Eq. 1. The encoder adds its own position and segment embeddings to these.
        embedded = self.bert.get_input_embeddings()(ids)  # (chunks, tokens, width)
        if section_embedding is not None:
            sections = torch.tensor([chunk.section for chunk in chunks], device=device)
            embedded = (
                embedded
                + section_embedding(sections.clamp(max=section_embedding.num_embeddings - 1))[:, None]
            )
        inputs = {"attention_mask": (owner >= 0).long()}
        if getattr(self.bert.config, "type_vocab_size", 0) > 1:  # RoBERTa and DistilBERT have no segments
            inputs["token_type_ids"] = owner.clamp(min=0) % 2

        def read(tokens: Tensor) -> Any:
            return self.bert(inputs_embeds=tokens, **inputs).last_hidden_state

        with torch.autocast(device.type, torch.bfloat16) if self.in_bf16 else nullcontext():
            # A training step reads whole papers, so the backward pass recomputes the activations.
            states = checkpoint(read, embedded, use_reentrant=False) if self.training else read(embedded)
        return [_pool(row.float(), chunk) for row, chunk in zip(states, chunks, strict=True)]


def _pool(states: Tensor, chunk: Chunk) -> Tensor:
    sentences = states[: chunk.tokens].split([len(s) for s in chunk.sentences])
    return torch.stack([torch.stack([tokens[0], tokens.mean(0)]) for tokens in sentences])


def _digest(weights: Tensor) -> str:
    return hashlib.sha256(weights.detach().float().cpu().contiguous().numpy().data).hexdigest()


def load_encoder(name: str | Path) -> Encoder:
    """An encoder from a folder or the hub's cache. The network is used only when neither has it."""
    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    try:
        if Path(name).exists() or str(name).startswith(("/", ".", "~")):
            return _read_folder(Path(name).expanduser())
        # Given a name, the hub's client connects even under local_files_only; given a folder, it never does.
        if isinstance(config := try_to_load_from_cache(str(name), "config.json"), str):
            with suppress(OSError):  # an earlier download stopped halfway
                return _read_folder(Path(config).parent)
        notice(f"the encoder {name} is not in the cache: fetching it")
        return _read_pretrained(str(name))
    except ScislidesError:
        raise
    except Exception as error:  # the hub client, the HTTP client and each file format have their own classes
        cause = (str(error).splitlines() or [type(error).__name__])[0].rstrip(".")
        raise ScislidesError(
            f"cannot load the encoder {name} ({cause}): give --encoder a folder that holds it, "
            "or fetch it with `hf download` on a machine that has a network"
        ) from error


def _read_folder(folder: Path) -> Encoder:
    if not (folder / "config.json").is_file():
        raise OSError("there is no config.json there")
    return _read_pretrained(str(folder))


def _read_pretrained(name: str) -> Encoder:
    config = AutoConfig.from_pretrained(name, trust_remote_code=False)
    tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    if tokenizer.cls_token is None or getattr(config, "is_encoder_decoder", False):
        raise ScislidesError(f"{name} is not a BERT-style encoder: choose one that has a [CLS] token")
    if len(tokenizer) <= len(tokenizer.all_special_ids):  # transformers makes up an empty one
        raise OSError("its tokenizer's files are missing")
    bert = AutoModel.from_pretrained(name, trust_remote_code=False).float().eval()
    return Encoder(bert, tokenizer.backend_tokenizer)
