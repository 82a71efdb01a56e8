"""What the neural models minimise, and how."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from scislides.models.neural.network import Network
from scislides.paper import Paper
from scislides.text.reference import slide_text
from scislides.train.recipes import Training


@dataclass(frozen=True)
class Lesson:
    example: Any  # a paper as the network prepared it
    labels: Tensor  # (sentences,)
    weights: Tensor  # of each sentence's loss


def make_lesson(example: Any, paper: Paper, training: Training) -> Lesson:
    labels = torch.tensor([bool(sentence["label"]) for sentence in paper["sentences"]])
    weights = torch.where(labels, float(training.positive_weight), float(training.negative_weight))
    return Lesson(example, labels.float(), weights * rouge_reward(paper) if training.reward else weights)


def rouge_reward(paper: Paper) -> float:
    """SciBERTSUM's Eq. 23: the mean of ROUGE-1 and ROUGE-2 F of the labelled sentences against the slides."""
    from rouge_score.rouge_scorer import RougeScorer

    summary = "\n".join(sentence["text"] for sentence in paper["sentences"] if sentence["label"])
    scores = RougeScorer(["rouge1", "rouge2"], use_stemmer=True).score(
        slide_text(paper["reference"]), summary
    )
    return float(scores["rouge1"].fmeasure + scores["rouge2"].fmeasure) / 2


def summed_loss(model: nn.Module, lessons: Sequence[Lesson]) -> Tensor:
    """Weighted cross-entropy (the first paper's Eq. 6, the second's Eq. 22). Padding weighs nothing."""
    logits = model([lesson.example for lesson in lessons])

    def pad(rows: list[Tensor]) -> Tensor:
        return nn.utils.rnn.pad_sequence(rows, batch_first=True).to(logits.device)

    labels, weights = pad([lesson.labels for lesson in lessons]), pad([lesson.weights for lesson in lessons])
    return functional.binary_cross_entropy_with_logits(logits, labels, weights, reduction="sum")


def make_optimizer(network: Network[Any], training: Training) -> torch.optim.Optimizer:
    """Each group carries its `peak` rate: a pretrained encoder needs a far lower one than new layers."""
    pretrained = [p for name, p in network.named_parameters() if name.startswith("encoder.")]
    new = [p for name, p in network.named_parameters() if not name.startswith("encoder.")]
    groups = [
        {"params": new, "peak": training.learning_rate},
        {"params": pretrained, "peak": training.encoder_learning_rate},
    ]
    kind = torch.optim.AdamW if training.optimizer == "adamw" else torch.optim.Adadelta
    return kind(groups, weight_decay=training.weight_decay, foreach=True)


def noam(step: int, warmup_steps: int) -> float:
    """The share of the peak rate at a step counted from 1: a linear rise, then an inverse square root."""
    return float(min(step / warmup_steps, (warmup_steps / step) ** 0.5)) if warmup_steps else 1.0
