"""The Ewens–Watterson and Slatkin tests of α = 0, given the number of blocks."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.random import Generator

from partbook.arithmetic import Floats, Integers, Seed
from partbook.inference.conditional import MAX_SIMULATED, batches
from partbook.inference.counts import Counts, as_counts
from partbook.validation import whole

MAX_ENUMERATED = 4 * 10**6
"""The most lists of ranked sizes that an exact test will walk through."""

Comparison = tuple[Integers, Integers, Floats]
"""For each outcome: the signs of its homozygosity and likelihood less the data's; its weight."""


@dataclass(frozen=True)
class NeutralityTest:
    """The result of `neutrality_test`. Every tail includes the outcomes that tie with the data."""

    homozygosity: float
    """The sum of the squared shares of the blocks."""
    p_homozygosity: float
    """The chance of a homozygosity no larger. It is small when the counts are too even."""
    p_exact: float
    """The chance of a vector of counts no likelier. It too is small when they are too even."""
    p_homozygosity_upper: float
    """The chance of a homozygosity no smaller. It is small when the counts are too uneven."""
    p_exact_upper: float
    """The chance of a vector of counts no less likely. It too is small when they are too uneven."""
    error: float
    """The largest standard error of the four p-values, or 0 if they are exact."""
    draws: int
    """The number of simulated samples, or 0 if the p-values are exact."""

    def __str__(self) -> str:
        how = f"{self.draws:,} draws, standard error {self.error:.1g}" if self.draws else "exact"
        return (
            f"homozygosity {self.homozygosity:.4g}; p-values ({how}):\n"
            f"{'':17}{'too even':12}too uneven\n"
            f"Ewens-Watterson  {self.p_homozygosity:<12.4g}{self.p_homozygosity_upper:.4g}\n"
            f"Slatkin          {self.p_exact:<12.4g}{self.p_exact_upper:.4g}"
        )


def simulated_p(hits: float, draws: int) -> tuple[float, float]:
    """Return a p-value that counts the data as one more draw, and its standard error."""
    share = (hits + 1) / (draws + 2)
    return (hits + 1) / (draws + 1), math.sqrt(share * (1 - share) / draws)


def _enumerate(counts: Integers) -> Comparison | None:
    """Build every increasing list of k sizes with sum n, a place at a time, if they are few."""
    n, k = int(counts.sum()), len(counts)
    # Each list has at most k! orders, and there are C(n − 1, k − 1) compositions.
    fewest = math.lgamma(n) - math.lgamma(n - k + 1) - math.lgamma(k) - math.lgamma(k + 1)
    if fewest > math.log(MAX_ENUMERATED) or (n - k > 100 and k > 30):
        return None
    ones = max(0, 2 * k - n - 1)
    left, last, run, squares, wrapped = (np.array([x]) for x in (n - ones, 1, ones, ones, 1))
    product, repeats = np.ones(1), np.ones(1)
    for places in range(k - ones, 0, -1):
        if places == 1:
            size = left
        else:
            choices = left // places - last + 1
            if choices.sum() > MAX_ENUMERATED:
                return None
            size = np.arange(choices.sum()) + (last + choices - choices.cumsum()).repeat(choices)
            left, last, run, squares, wrapped = (
                x.repeat(choices) for x in (left, last, run, squares, wrapped)
            )
            product, repeats = product.repeat(choices), repeats.repeat(choices)
        run = run * (size == last) + 1
        left, last = left - size, size
        squares += size * size
        wrapped *= size
        product *= size
        repeats *= run
    # Products may pass 2⁶³. Where floats cannot tell two apart, their difference is small, and so
    # is right in integers that wrap round.
    rough = counts.prod(dtype=float) - product
    gap = np.where(abs(rough) < 1e15, counts.prod() - wrapped, np.sign(rough).astype(np.int64))
    return np.sign(squares - counts @ counts), np.sign(gap), 1 / (product * repeats)


def _simulate(counts: Integers, draws: int, rng: Generator) -> Comparison:
    def product(sizes: Integers) -> int:
        values, powers = np.unique(sizes, return_counts=True)
        return math.prod(map(pow, values.tolist(), powers.tolist()))

    squares, likelier = [], []
    log_product, observed = np.log(counts).sum(), cache(lambda: product(counts))
    for rows in batches(int(counts.sum()), len(counts), 0.0, draws, rng):
        squares.append(np.sign((rows * rows).sum(axis=1) - counts @ counts))
        gaps = log_product - np.log(rows).sum(axis=1)
        # Logs cannot tell a tie from a near miss, so whole numbers decide those.
        for i in np.flatnonzero(abs(gaps) <= 1e-9 * (1 + log_product)):
            exact = observed() - product(rows[i])
            gaps[i] = (exact > 0) - (exact < 0)
        likelier.append(np.sign(gaps).astype(np.int64))
    return np.concatenate(squares), np.concatenate(likelier), np.ones(draws)


def neutrality_test(
    counts: Counts, *, draws: int | None = None, rng: Seed = None
) -> NeutralityTest:
    """Test Ewens' law, under which the counts given n and k have chance proportional to 1 / ∏ nᵢ.

    Parameters
    ----------
    counts : sequence, array, Series, mapping or Partition
        As for `fit`. The limit is n = 5 × 10⁶.
    draws : int, optional
        Simulate this many samples. By default the test is exact if there are at most 4 million
        possible lists of ranked sizes, and otherwise takes from 999 to 99,999 draws, as k allows.

    Examples
    --------
    >>> print(neutrality_test([12, 9, 7, 5, 4, 3]))
    homozygosity 0.2025; p-values (exact):
                     too even    too uneven
    Ewens-Watterson  0.01331     0.9881
    Slatkin          0.008066    0.9924
    """
    sizes, generator = as_counts(counts), np.random.default_rng(rng)
    n = whole(int(sizes.sum()), "the number of individuals in this test", most=MAX_SIMULATED)
    homozygosity = int(sizes @ sizes) / n**2
    found = _enumerate(sizes) if draws is None else None
    if draws is None:
        draws = min(max(5 * 10**6 // len(sizes), 1000), 100_000) - 1
    draws = 0 if found else whole(draws, "draws", 1, 10**7)
    squares, likelier, weights = found or _simulate(sizes, draws, generator)
    tails = squares <= 0, likelier <= 0, squares >= 0, likelier >= 0
    masses = [float(weights[tail].sum()) for tail in tails]
    pairs = [simulated_p(x, draws) if draws else (x / float(weights.sum()), 0.0) for x in masses]
    (a, b, c, d), errors = zip(*pairs, strict=True)
    return NeutralityTest(homozygosity, a, b, c, d, max(errors), draws)
