"""The user's cache folder. Whatever is in it can be made again."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """Raises RuntimeError where the user has no home folder and XDG_CACHE_HOME is not set."""
    configured = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return (configured if configured.is_absolute() else Path.home() / ".cache") / "scislides"
