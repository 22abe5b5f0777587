"""The sampler given the number of blocks, and the tests that rest on it."""

import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

import partbook as pb
from partbook import checks

FIELDS = "p_homozygosity", "p_exact", "p_homozygosity_upper", "p_exact_upper"


def p_values(test):
    return [getattr(test, name) for name in FIELDS]


def literal_tails(counts):
    """The four tails in fractions, with each list of ranked sizes weighted by its orders."""
    n, k = sum(counts), len(counts)
    tails, total = [0] * 4, 0
    for excess in pb.integer_partitions(n - k):
        if len(excess) <= k:
            sizes = [x + 1 for x in excess] + [1] * (k - len(excess))
            repeats = math.prod(map(math.factorial, Counter(sizes).values()))
            weight = Fraction(1, math.prod(sizes) * repeats)
            squares = sum(x * x for x in sizes) - sum(x * x for x in counts)
            likelier = math.prod(counts) - math.prod(sizes)
            inside = squares <= 0, likelier <= 0, squares >= 0, likelier >= 0
            tails = [tail + weight * x for tail, x in zip(tails, inside, strict=True)]
            total += weight
    return [float(tail / total) for tail in tails]


# The products of (9, 2, 2) and (6, 6, 1) tie, and so do those of (8, 3, 3) and (6, 6, 2).
TIED = [(9, 2, 2), (6, 6, 1), (8, 3, 3), (6, 6, 2), (12, 5, 4, 3, 1), (4, 3, 3, 2, *[1] * 300)]


@pytest.mark.parametrize("counts", [*pb.integer_partitions(9), *TIED])
def test_exact_tails(counts):
    np.testing.assert_allclose(p_values(pb.neutrality_test(counts)), literal_tails(counts), 1e-12)


def test_products_past_the_range_of_machine_integers():
    # All twos is the one least likely vector, and its product is 2⁶⁴.
    test = pb.neutrality_test([2] * 64)
    chance = pb.Ewens(1).multiplicities_probability([0, 64]) / pb.Ewens(1).num_blocks_pmf(128)[64]
    assert test.draws == 0
    np.testing.assert_allclose(p_values(test), [chance, chance, 1, 1], rtol=1e-9)


@pytest.mark.parametrize("counts", TIED)
def test_simulated_tails_keep_the_ties(counts):
    test = pb.neutrality_test(counts, draws=9999, rng=0)
    assert test.draws == 9999
    assert 0 < test.error <= 0.00501
    np.testing.assert_allclose(p_values(test), literal_tails(counts), atol=4.5 * test.error)


def test_a_large_sample_is_simulated_and_no_p_value_is_zero():
    test = pb.neutrality_test([500] * 2000, draws=99, rng=0)
    assert p_values(test) == [0.01, 0.01, 1, 1]
    assert test.error > 0
    assert "99 draws, standard error" in str(test)
    assert pb.neutrality_test([10] * 101, rng=0).draws == 49_503
    with pytest.raises(ValueError, match="at most 5,000,000"):
        pb.neutrality_test([10**7, 1])
    with pytest.raises(ValueError, match="draws must be at least 1"):
        pb.neutrality_test([3, 1], draws=0)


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
