"""Where training writes. A model grows in `NAME.partial` and becomes `NAME` only when it is whole."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from scislides.errors import ScislidesError
from scislides.models.folder import CONFIG, WEIGHTS

METRICS = "metrics.jsonl"
CHECKPOINT = "checkpoint.safetensors"
_RESULTS = (METRICS, WEIGHTS, CONFIG)


class Draft:
    """Files that ss-train did not write are never moved or removed."""

    def __init__(self, target: Path, *, resume: bool = False) -> None:
        """Refuse a bad target now, not after hours of training."""
        self.target = Path(os.path.realpath(target))
        self.folder = self.target.parent / f"{self.target.name}.partial"
        self.checkpoint = self.folder / CHECKPOINT
        self.resume = resume
        if self.target.exists() and not self.target.is_dir():
            raise ScislidesError(f"{target} is a file, and a model is a folder: choose another -o")
        if self.target.exists() and any(self.target.iterdir()) and not self.published_config():
            raise ScislidesError(f"{target} holds other files and no model: give -o a new or empty folder")
        nearest = next(folder for folder in self.folder.parents if folder.exists())
        for folder in (nearest, self.target):
            if folder.exists() and not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
                raise ScislidesError(f"cannot write in {folder}: choose another -o")
        if self.checkpoint.exists() and not resume:
            raise ScislidesError(
                f"{self.folder} holds an unfinished run: add --resume to go on, or remove it to start again"
            )

    def published_config(self) -> dict[str, Any]:
        """The config of the model that is at the target now; empty if there is none."""
        with suppress(OSError, ValueError):
            config = json.loads((self.target / CONFIG).read_bytes())
            if isinstance(config, dict) and {"format", "arch"} <= config.keys():
                return config
        return {}

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """The folder to save a model in. A failure leaves nothing, unless there is a run to resume."""
        if self.folder.exists() and not all(_is_ours(path) for path in self.folder.iterdir()):
            raise ScislidesError(f"{self.folder} is in the way and holds other files: choose another -o")
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            yield self.folder
            self._publish()
        finally:
            if not self.checkpoint.exists():
                self._remove()

    def _publish(self) -> None:
        if self.target.exists():
            (self.target / METRICS).unlink(missing_ok=True)  # it described the model that this one replaces
            for name in _RESULTS:
                if (self.folder / name).exists():
                    shutil.move(self.folder / name, self.target / name)
            self._remove()
        else:
            self.folder.rename(self.target)
            for path in self.target.iterdir():
                if path.name not in _RESULTS and _is_ours(path):
                    path.unlink()

    def _remove(self) -> None:
        with suppress(OSError):
            for path in filter(_is_ours, list(self.folder.iterdir())):
                path.unlink()
            self.folder.rmdir()


def _is_ours(path: Path) -> bool:
    """One of training's files, or the temporary file of one whose writing was killed."""
    return any(path.name == name or path.match(f".{name}.*.tmp") for name in (*_RESULTS, CHECKPOINT))
