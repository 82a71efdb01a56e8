"""How a neural model is trained, and the named recipes that change the defaults."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from scislides.models.neural.settings import Settings, at_least, one_of, share


@dataclass(frozen=True)
class Training(Settings):
    epochs: int = at_least(1, default=20)
    patience: int = at_least(0, default=3)  # epochs with no better validation loss; 0 never stops early
    held_out: float = share(default=0.1)  # of the papers, when no validation file is given
    batch_size: int = at_least(1, default=2)  # papers in one forward pass
    accumulate: int = at_least(1, default=1)  # forward passes of each process in one step
    optimizer: str = one_of("adamw", "adadelta")
    learning_rate: float = at_least(0, default=2e-3)
    encoder_learning_rate: float = at_least(0, default=2e-5)
    warmup_steps: int = at_least(0, default=0)  # of the Noam schedule; 0 keeps the rate constant
    weight_decay: float = at_least(0, default=0.01)
    clip_norm: float = at_least(0, default=1.0)  # 0 does not clip
    positive_weight: float = at_least(0, default=1.0)
    negative_weight: float = at_least(0, default=1.0)
    reward: bool = False


# The default recipe when training starts from a model, which a few papers should adjust and not replace.
FINE_TUNING = {"epochs": 10, "learning_rate": 3e-4}

_AS_PUBLISHED = {"positions": 500, "relative_positions": False, "cues": False}

_SCIBERTSUM_PAPER = {
    **_AS_PUBLISHED,
    "encoder": "google-bert/bert-base-uncased",
    "fine_tune": True,
    "pooling": "cls",
    "chunk_tokens": 512,
    "window": 50,
    "global_share": 0.4,
    "batch_size": 1,
    "accumulate": 10,
    # The paper gives none of the rest.
    "width": 768,
    "heads": 8,
    "dropout": 0.1,
    "learning_rate": 1e-4,
    "warmup_steps": 1000,
}

RECIPES: Mapping[str, Mapping[str, Mapping[str, Any]]] = {
    "summarunner": {
        "default": {"batch_size": 4},
        "paper": {
            **_AS_PUBLISHED,
            "bounded_summary": False,
            "optimizer": "adadelta",
            "learning_rate": 0.1,
            "epochs": 50,
            "patience": 0,
            # Eq. 6 prints them as -85 and -2, which takes in the loss's minus sign.
            "positive_weight": 85,
            "negative_weight": 2,
            # The paper mentions none of the rest.
            "vocabulary_size": 50_000,
            "dropout": 0,
            "weight_decay": 0,
            "clip_norm": 0,
        },
    },
    "scibertsum": {
        "default": {"batch_size": 1, "accumulate": 10, "learning_rate": 3e-3, "warmup_steps": 30},
        "paper": _SCIBERTSUM_PAPER,
        "bertsum": {**_SCIBERTSUM_PAPER, "sections": False, "sparse": False, "features": False},
    },
}
