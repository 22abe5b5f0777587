"""The sampler given the number of blocks, and the test of fit that rests on it."""

import math

import numpy as np
import pytest
from scipy import stats

import partbook as pb
from partbook import checks
from partbook.inference import conditional


@pytest.mark.parametrize("alpha", [0, 0.5, 0.8])
@pytest.mark.parametrize(("n", "k"), [(12, 2), (11, 3), (10, 5), (11, 7)])
def test_the_sampler_draws_every_order_with_its_chance(n, k, alpha):
    def law(a):
        weights = {
            sizes: pb.PitmanYor(a, 1).pepf(sizes) / math.prod(map(math.factorial, sizes))
            for sizes in pb.compositions(n)
            if len(sizes) == k
        }
        total = sum(weights.values())
        return {sizes: weight / total for sizes, weight in weights.items()}

    draws = pb.sample_given_blocks(n, k, 100_000, alpha=alpha, rng=0)
    checks.simulated("sizes given k", draws, law(alpha), nearby=law(alpha + 0.18))


@pytest.mark.parametrize(("n", "k", "alpha"), [(3000, 7, 0), (3000, 200, 0.5), (5000, 30, 0.9)])
def test_one_size_against_the_law_of_the_number_of_blocks(n, k, alpha):
    # The other k − 1 blocks share t elements, with weight S(t, k − 1) / t! for the Stirling numbers
    # S of this α. That weight follows from the law of the number of blocks at θ = 1, where
    # [θ + 1]_{t−1} = t!, and so it is proportional to P(K_t = k − 1).
    row, rest = np.append([0, 1.0], np.zeros(k - 2)), [0]
    for t in range(1, n):
        rest.append(row[-1])
        new = (1 + alpha * np.arange(k)) / (1 + t)
        row = row * (1 - new) + np.append(0, (row * new)[:-1])
    j = np.arange(1, n + 1)
    weights = np.append(1, ((j - alpha) / (j + 1))[:-1].cumprod()) * rest[::-1]
    law, nearby = (
        dict(zip(j.tolist(), w / w.sum(), strict=True)) for w in (weights, weights * j**0.25)
    )
    draws = pb.sample_given_blocks(n, k, 20_000, alpha=alpha, rng=0)
    assert (draws.sum(axis=1) == n).all()
    for column in draws.T[[0, -1]]:
        checks.simulated("one size", column, law, nearby=nearby)


def test_a_million_individuals_against_rejection_sampling():
    law, rng = pb.Ewens(300), np.random.default_rng(2)
    samples = [law.sample_sizes(10**6, rng=rng) for _ in range(1500)]
    k = stats.mode([len(sizes) for sizes in samples]).mode
    kept = np.array([sizes for sizes in samples if len(sizes) == k])
    draws = pb.sample_given_blocks(10**6, k, 100, rng=rng)
    for statistic in np.square, np.log:
        assert stats.ks_2samp(statistic(kept).sum(1), statistic(draws).sum(1)).pvalue > 1e-3


def test_the_sampler_at_its_edges():
    assert pb.sample_given_blocks(5, 1).tolist() == [5]
    assert pb.sample_given_blocks(3, 3, 2).tolist() == [[1, 1, 1]] * 2
    with pytest.raises(ValueError, match="k must be at most 3"):
        pb.sample_given_blocks(3, 4)


@pytest.mark.parametrize("held", [None, 0.5])
def test_the_test_of_fit_keeps_its_level(held):
    law, rng = pb.PitmanYor(0.5, 10), np.random.default_rng(3)
    samples = [law.sample_sizes(300, rng=rng) for _ in range(250)]
    p = np.array([pb.goodness_of_fit(s, alpha=held, draws=99, rng=rng).p_value for s in samples])
    for level in 0.05, 0.5:
        assert stats.binomtest(int((p <= level).sum()), len(p), level).pvalue > 1e-3


def test_the_test_of_fit_rejects_wrong_laws():
    tags = pb.datasets.naegleria_tags()
    assert pb.goodness_of_fit(tags, alpha=0.3, rng=0).p_value == 0.001
    assert pb.goodness_of_fit([20] * 30, rng=0).p_value == 0.001
    assert pb.goodness_of_fit(tags, rng=0).p_value > 0.5
    assert pb.goodness_of_fit([2, 1, 1], rng=0).p_value == 1


def test_a_sum_keeps_its_tail_down_to_the_noise():
    """The sum of geometric variables is negative binomial."""
    sums = {1: conditional._tabulate(stats.nbinom.pmf(np.arange(20_001), 1, 0.01), noise=1e-30)}
    conditional._add_sums(sums, 16, 20_000)
    truth = stats.nbinom.pmf(np.arange(20_001), 8, 0.01)
    clear = np.flatnonzero(truth > 1e-13 * truth.max())
    np.testing.assert_allclose(sums[8].pmf[clear], truth[clear], rtol=0.2)
    np.testing.assert_allclose(sums[8].below[clear + 1], truth.cumsum()[clear], atol=1e-13)
