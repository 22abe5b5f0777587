"""How a call is timed and its memory measured."""

import statistics
import time
import tracemalloc
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

Task: TypeAlias = Callable[[np.random.Generator], object]
SEEDS = 9


def seconds(task: Task, seed: int) -> float:
    """Time one call, or the mean of as many as fill 20 ms."""
    rng = np.random.default_rng(seed)
    calls, start = 1, time.perf_counter()
    task(rng)
    if (elapsed := time.perf_counter() - start) < 0.01:
        calls, start = min(int(0.02 / elapsed), 10_000), time.perf_counter()
        for _ in range(calls):
            task(rng)
        elapsed = time.perf_counter() - start
    return elapsed / calls


def medians(*tasks: Task, seeds: int = SEEDS) -> list[float]:
    """Return each task's median time over the seeds. They take turns, and so share any load."""
    times = [[seconds(task, seed) for task in tasks] for seed in range(seeds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def peak_bytes(task: Task) -> int:
    """Return the most memory that one call holds, its result included."""
    tracemalloc.start()
    task(np.random.default_rng(0))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def duration(value: float) -> str:
    """Write seconds with three figures and a unit."""
    scale, unit = (1, "s") if value >= 1 else (1e3, "ms") if value >= 1e-3 else (1e6, "µs")
    return f"{value * scale:.3g} {unit}"
