"""How the cost of SciBERTSUM's attention grows with the paper, beside full attention.

python benchmarks/attention.py
"""

import time
from collections.abc import Callable
from functools import partial

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

from scislides.models.neural.attention import choose_globals, dense_attention, sparse_attention

SENTENCES = (500, 1000, 2000, 3000, 4000, 5000)
HEADS, HEAD_SIZE = 8, 96  # the paper recipe, like the next line
WINDOW, GLOBAL_SHARE, MAX_GLOBALS = 50, 0.4, 200
REPEATS = 3


def cpu_milliseconds(run: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        run()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def gigaflops(run: Callable[[], object]) -> float:
    with (
        sdpa_kernel(SDPBackend.MATH),
        FlopCounterMode(display=False) as counter,
    ):  # it cannot see fused kernels
        run()
    return counter.get_total_flops() / 1e9


def main() -> None:
    torch.set_num_threads(1)
    print(
        "| Sentences | Sparse, GFLOP | Sparse, CPU ms | Full, GFLOP | Full, CPU ms |\n|--:|--:|--:|--:|--:|"
    )
    for count in SENTENCES:
        inputs = (*torch.randn(3, 1, HEADS, count, HEAD_SIZE), torch.ones(1, count, dtype=torch.bool))
        globals_ = choose_globals([count], GLOBAL_SHARE, MAX_GLOBALS, random=False)
        runs = partial(sparse_attention, *inputs, WINDOW, globals_), partial(dense_attention, *inputs)
        cells = " | ".join(f"{gigaflops(run):.1f} | {cpu_milliseconds(run):.0f}" for run in runs)
        print(f"| {count:,} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
