"""Where a network runs, in which precision, and what happens when memory runs out."""

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch

from scislides.errors import PaperError, ScislidesError, notice

Item = TypeVar("Item")
Result = TypeVar("Result")


def choose_device(name: str) -> torch.device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        return torch.device(next(kind for kind, found in present.items() if found))
    if name not in present:
        raise ScislidesError(f"there is no device {name!r}: use auto, cpu, cuda or mps")
    if not present[name]:
        built = torch.version.cuda is not None if name == "cuda" else torch.backends.mps.is_built()
        cause = "torch finds no such GPU" if built else f"this build of torch has no {name.upper()} support"
        raise ScislidesError(f"cannot use --device {name}, as {cause}: use --device cpu or --device auto")
    return torch.device(name)


def uses_bf16(device: torch.device) -> bool:
    """Whether the hardware has bfloat16; emulating it is slower than float32. SCISLIDES_BF16 overrides."""
    if forced := os.environ.get("SCISLIDES_BF16"):
        return forced != "0"
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    # These two are private, so a release of torch that lacks them gets float32.
    probes = (
        getattr(torch.cpu, name, bool) for name in ("_is_avx512_bf16_supported", "_is_amx_tile_supported")
    )
    return device.type == "cpu" and any(probe() for probe in probes)


def is_out_of_memory(error: Exception) -> bool:
    # Only CUDA has an exception class for it; the CPU and MPS allocators raise a plain RuntimeError.
    phrases = ("out of memory", "can't allocate memory", "not enough memory", "bad_alloc")
    return isinstance(error, MemoryError | torch.cuda.OutOfMemoryError) or any(
        p in str(error) for p in phrases
    )


def run_halving(run: Callable[[Sequence[Item]], Sequence[Result]], batch: Sequence[Item]) -> list[Result]:
    """`run(batch)`, in batches half the size each time that memory runs out."""
    results: list[Result] = []
    size = len(batch)
    while len(results) < len(batch):
        part = batch[len(results) : len(results) + size]
        try:
            results.extend(run(part))
            continue
        except (RuntimeError, MemoryError) as error:
            if not is_out_of_memory(error):
                raise
        # The failed batch's tensors are freed only here, once its traceback is gone.
        if len(part) == 1:
            raise PaperError(
                "out-of-memory", "the paper does not fit in memory: free some, or try --device cpu"
            )
        notice("out of memory: halving the batch")
        torch.cuda.empty_cache()
        size = len(part) // 2
    return results
