"""The log of (16) as a function of its parameters, at a cost set by the distinct sizes.

The functions take α and `second` = θ + α, which keeps its digits when θ is close to −α.
"""

import math
from typing import Any

import numpy as np
import scipy

from partbook.arithmetic import Floats, Integers
from partbook.special import harmonic, log_rising, log_shift


class Likelihood:
    """The likelihood of one sample, in both ranges."""

    def __init__(self, counts: Integers) -> None:
        sizes, blocks = np.unique(counts, return_counts=True)
        self.sizes, self.blocks = sizes.astype(float), blocks.astype(float)
        self.n, self.k = int(counts.sum()), len(counts)
        self.pairs = sum(
            m * j * (j - 1) for j, m in zip(sizes.tolist(), blocks.tolist(), strict=True)
        )

    def __call__(self, alpha: float, second: float) -> float:
        """Return the log of (16) divided by ∏ (nᵢ − 1)! / (n − 1)!.

        That constant is nearly all of the log when n is huge, and would drown the differences.
        """
        k, total = self.k, second + (1 - alpha)
        if abs(alpha) < 1e-60:
            value = (k - 1) * math.log(second)
        else:
            # The factors θ + α, …, θ + (k − 1)α, counted from the smallest.
            least = second / abs(alpha) - (k - 2) * (alpha < 0)
            value = (k - 1) * math.log(abs(alpha)) + log_rising(least, k - 1)
            value += float(self.blocks @ self._joins(alpha))
        return value - log_shift(1, total - 1, total, self.n - 1)

    def _joins(self, alpha: float) -> Floats:
        """Return log([1 − α]ⱼ₋₁ / (j − 1)!) for each distinct size j."""
        if alpha > -15:
            return np.asarray(
                np.log(scipy.special.poch(self.sizes, -alpha)) - math.lgamma(1 - alpha)
            )
        # Here poch would overflow. The ratio is 1 / (κ B(j, κ)), and B is symmetric, so the smaller
        # of j and κ can be the length of the rising factorial, whole or not.
        ends: list[Any] = [sorted((j, -alpha)) for j in self.sizes.tolist()]
        return np.array([log_rising(b, a) - math.lgamma(a) - math.log(-alpha) for a, b in ends])

    def _inverse_sum(self, alpha: float, second: float) -> float:
        """Return the sum of 1 / (θ + iα) over 0 < i < k."""
        if alpha < 1e-60:
            return (self.k - 1) / second
        return harmonic(second / alpha, self.k - 1) / alpha

    def theta_score(self, alpha: float, second: float) -> float:
        """Return the derivative in θ, for α ≥ 0."""
        return self._inverse_sum(alpha, second) - harmonic(second + (1 - alpha), self.n - 1)

    def alpha_score(self, alpha: float, second: float) -> float:
        """Return the derivative in α at fixed θ, for α ≥ 0."""
        k, theta = self.k, second - alpha
        if k * alpha < 1e-4 * theta:
            # The closed form of the sum of i / (θ + iα) cancels here, so expand in α / θ.
            pairs, ratio = k * (k - 1) / 2, alpha / theta
            opened = pairs / theta * (1 - ratio * (2 * k - 1) / 3 + ratio**2 * pairs)
        else:
            opened = (k - 1 - theta * self._inverse_sum(alpha, second)) / alpha
        return opened - float(
            self.blocks
            @ (scipy.special.digamma(self.sizes - alpha) - scipy.special.digamma(1 - alpha))
        )
