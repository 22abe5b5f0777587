"""How often the 95% intervals cover the truth, and how often the 5% test of fit rejects it.

Run ``python -m benchmarks.coverage [TRIALS]``. It is seeded, and prints Markdown tables.
"""

import sys

import numpy as np
from numpy.random import Generator

import partbook as pb

RANGE_13: list[tuple[float, float, int]] = [
    (0, 5, 100),
    (0, 35, 2000),
    (0.25, 10, 1000),
    (0.5, -0.25, 1000),
    (0.5, 1, 100),
    (0.5, 1, 1000),
    (0.5, 50, 1000),
    (0.8, 10, 1000),
]
RANGE_14: list[tuple[float, float, int]] = [(-1, 50, 200), (-0.2, 60, 2000)]


def trial(law: pb.PitmanYor, n: int, rng: Generator) -> list[bool] | None:
    """Fit the first n of 6n elements, and score every claim. None means that no fit exists."""
    labels = law.sample_labels(6 * n, rng=rng)
    counts = np.bincount(labels[:n])
    if not 1 < len(counts) < n:
        return None
    finite = law.max_blocks is not None
    fit = pb.fit(counts, finite=finite)
    truth = {"alpha": law.alpha, "theta": law.theta}
    if finite:
        truth = {"m": law.max_blocks, "kappa": -law.alpha}
    claims = [(fit.interval(name), value) for name, value in truth.items()]
    for m in n, 5 * n:
        new = labels[: n + m].max() + 1 - fit.k
        claims += [(fit.forecast(m, plug_in=plug_in)[1:], new) for plug_in in (False, True)]
    scores = [low <= value <= high for (low, high), value in claims]
    if not finite:
        scores.append(pb.goodness_of_fit(counts, draws=199, rng=rng).p_value <= 0.05)
    return scores


def table(headings: list[str], settings: list[tuple[float, float, int]], trials: int) -> None:
    """Print one row for each α, θ and n."""
    print("| α | θ | n | fits |", " | ".join(headings), "|")
    print("| --- " * (4 + len(headings)) + "|")
    for alpha, theta, n in settings:
        law, rng = pb.PitmanYor(alpha, theta), np.random.default_rng(0)
        scores = [found for _ in range(trials) if (found := trial(law, n, rng))]
        shares = " | ".join(f"{100 * share:.1f}" for share in np.mean(scores, axis=0))
        print(f"| {alpha} | {theta} | {n:,} | {len(scores):,} | {shares} |", flush=True)
    print()


if __name__ == "__main__":
    trials = int(sys.argv[1]) if sys.argv[1:] else 1000
    forecasts = ["n more", "plug-in", "5n more", "plug-in"]
    table(["α in", "θ in", *forecasts, "test rejects"], RANGE_13, trials)
    table(["m in", "κ in", *forecasts], RANGE_14, trials)
