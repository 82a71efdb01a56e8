"""How many CPUs this process may use."""

import os


def available_cpus() -> int:
    """The CPUs in this process's affinity mask, and no more than Slurm granted."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    granted = os.environ.get("SLURM_CPUS_PER_TASK", "")
    return min(allowed, int(granted)) if granted.isdecimal() and int(granted) > 0 else allowed


def worker_count(jobs: int) -> int:
    """`--jobs` as a number of processes; 0 asks for every CPU."""
    return min(jobs, available_cpus()) if jobs else available_cpus()


def limit_threads() -> None:
    """Stop libraries from sizing thread pools by the whole node. Call it before importing them."""
    # NumPy's and spaCy's matrices are too small to gain from threads; torch follows OMP_NUM_THREADS.
    for variable in ("OPENBLAS_NUM_THREADS", "BLIS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
    for variable in ("OMP_NUM_THREADS", "RAYON_NUM_THREADS"):
        os.environ.setdefault(variable, str(available_cpus()))
