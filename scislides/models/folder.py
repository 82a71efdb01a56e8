"""A model on disk: a folder with config.json and model.safetensors. Nothing is unpickled."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from scislides.errors import ScislidesError
from scislides.output import atomic_file

FORMAT = 1
CONFIG = "config.json"
WEIGHTS = "model.safetensors"
SHIPPED = Path(__file__).parent / "weights"

Tensors = dict[str, NDArray[np.generic]]


@dataclass(frozen=True)
class StoredModel:
    arch: str
    config: dict[str, Any]
    tensors: Tensors
    sha256: str


def find_model(name: str | Path) -> Path:
    """The folder of a shipped model, else `name` as a path."""
    shipped = {folder.name: folder for folder in SHIPPED.iterdir()}
    return shipped.get(name, Path(name)) if isinstance(name, str) else name


def save_model(folder: Path, arch: str, config: dict[str, Any], tensors: Tensors) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with atomic_file(folder / WEIGHTS) as file:
        file.write(save(tensors))
    with atomic_file(folder / CONFIG) as file:
        file.write(json.dumps({"format": FORMAT, "arch": arch, **config}, indent=2).encode() + b"\n")


def load_model(folder: Path) -> StoredModel:
    try:
        config_bytes, weights = (folder / CONFIG).read_bytes(), (folder / WEIGHTS).read_bytes()
    except OSError as error:
        raise ScislidesError(
            f"{folder} is not a model ({error.strerror}): name a shipped model or a folder from ss-train"
        ) from error
    try:
        config = json.loads(config_bytes)
        version, arch = config.pop("format"), config.pop("arch")
        if version > FORMAT:
            raise ScislidesError(
                f"{folder} has model format {version}, and this release reads {FORMAT}: upgrade scislides"
            )
        tensors = load(weights)
    except (ValueError, KeyError, TypeError, AttributeError, SafetensorError) as error:
        raise ScislidesError(
            f"the model in {folder} is damaged ({error}): copy it again or train it again"
        ) from error
    return StoredModel(arch, config, tensors, hashlib.sha256(config_bytes + weights).hexdigest())
