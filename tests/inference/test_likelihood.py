"""The likelihood and its slopes against mpmath, and the searches over it."""

import math
from collections import Counter
from itertools import product

import mpmath as mp
import numpy as np
import pytest

import partbook as pb
from partbook.inference.likelihood import Likelihood
from partbook.inference.ranges import Finite, Unbounded
from partbook.roots import MOST

COUNTS = [40, 7, 7, 3, 2, 2, 1, 1, 1, 1, 1]


def log_p(counts, alpha, theta):
    """The log of (16), less the constant that `Likelihood` leaves out."""
    lg, n = mp.loggamma, sum(counts)
    opened = mp.fsum(mp.log(theta + i * alpha) for i in range(1, len(counts)))
    joins = mp.fsum(m * (lg(j - alpha) - lg(1 - alpha) - lg(j)) for j, m in Counter(counts).items())
    return opened + joins - lg(theta + n) + lg(theta + 1) + lg(n)


@pytest.fixture(autouse=True, scope="module")
def _many_digits():
    with mp.workdps(60):
        yield


@pytest.mark.parametrize("counts", [COUNTS, [10**14, 10**9, 2]], ids=len)
@pytest.mark.parametrize("alpha", [-1e6, -30, -15.5, -14.5, -0.5, -1e-9, 0, 1e-9, 0.5, 1 - 1e-9])
def test_the_value(counts, alpha):
    for second in [-20 * alpha] if alpha < 0 else [1e-12, 0.3, 50]:
        truth = float(log_p(counts, mp.mpf(alpha), mp.mpf(second) - alpha))
        value = Likelihood(np.array(counts))(alpha, second)
        assert value == pytest.approx(truth, rel=1e-11, abs=1e-11 * max(1, -alpha))


@pytest.mark.parametrize("theta", [1e-4, 1, 300])
@pytest.mark.parametrize("ratio", [0, 1e-12, 1e-8, 9e-6, 1e-5, 1e-3])
def test_the_slopes_where_alpha_is_small_beside_theta(theta, ratio):
    """The series in α / θ serves up to k α / θ = 10⁻⁴, and the closed form loses digits past it."""
    alpha, likelihood = ratio * theta, Likelihood(np.array(COUNTS))
    slopes = [
        float(mp.diff(lambda *x: log_p(COUNTS, *x), (alpha, theta), d))
        for d in np.eye(2, dtype=int).tolist()
    ]
    found = [f(alpha, theta + alpha) for f in (likelihood.alpha_score, likelihood.theta_score)]
    assert found == pytest.approx(slopes, rel=2e-12 if ratio < 1e-5 else 1e-9)


def test_equal_shares_are_best_exactly_when_few_pairs_match():
    for counts, m in product([(3, 1), (3, 3, 1), (4, 4, 2, 2), (5, 2, 1)], range(4, 8)):
        for kinds in len(counts), m:
            n, pairs = sum(counts), sum(math.perm(j, 2) for j in counts)
            inner = Finite(Likelihood(np.array(counts)))._inner(kinds)
            assert (inner == MOST) == (kinds * pairs <= math.perm(n, 2))


@pytest.mark.parametrize("unseen", [0, 1, 2, 3, 5, 12, 100, 1023, 1025, 10**6])
def test_the_search_over_m_finds_a_lopsided_peak(unseen):
    search = Finite(Likelihood(np.array(COUNTS)))
    best = len(COUNTS) + unseen
    for left, right in (1, 1000), (1000, 1):
        assert (
            search._best_m(lambda m, a=left, b=right: min(a * (m - best), b * (best - m))) == best
        )


@pytest.mark.parametrize(
    "counts", [COUNTS, (3, 2, 1, 1), (900, 3, 1, 1, 1), (9, 7, 6, 4, 3, 2, 2, 1, 1)], ids=len
)
def test_an_interval_lies_on_both_sides_of_its_estimate(counts):
    fit = pb.fit(counts)
    for level in 0.2, 0.95:
        low, high = fit.interval("theta", level)
        assert low < fit.theta < high
        for theta in low, high:
            alphas = np.linspace(max(0, -theta) + 1e-9, 0.999, 1500)
            top = max(pb.PitmanYor(alpha, theta).log_pepf(counts) for alpha in alphas)
            drop = float(mp.erfinv(level) ** 2)
            assert fit.log_likelihood - top == pytest.approx(drop, abs=2e-5)


@pytest.mark.parametrize(
    "counts", [COUNTS, (9, 7, 6, 4, 3, 2, 2, 1, 1, 1, 1), [2] + [1] * 30], ids=sum
)
def test_the_finite_intervals_reach_ewens_law_if_it_is_plausible(counts):
    fit, ewens = pb.fit(counts, finite=True), pb.fit(counts, alpha=0)
    assert fit.log_likelihood - ewens.log_likelihood < 1.92
    assert fit.interval("m")[1] == math.inf and fit.interval("KAPPA".lower())[0] == 0


@pytest.mark.parametrize("finite", [False, True])
def test_a_contour_lies_on_its_cut_and_spans_the_interval(finite):
    counts = [6, 5, 4, 3, 2, 2, 1, 1, 1] * 30 if finite else pb.datasets.naegleria_tags()
    fit = pb.fit(counts, finite=finite)
    laws = fit._search.contour(fit._cut(0.95))
    drops = [fit.log_likelihood - law.log_pepf(counts) for law in laws]
    assert drops == pytest.approx([float(mp.erfinv(0.95) ** 2)] * 34)
    outer = [law.max_blocks if finite else law.alpha for law in laws]
    assert (min(outer), max(outer)) == fit.interval("m" if finite else "alpha")


def test_a_gain_that_rounding_could_explain_does_not_leave_a_limit():
    """With one pair among k blocks, equal shares beat Ewens' law by about 2 / (3k) in the log."""
    for k in 10**4, 3 * 10**4, 10**5, 2 * 10**5, 3 * 10**5, 5 * 10**5, 7 * 10**5:
        fit = pb.fit(np.append(2, np.ones(k - 1)), finite=True)
        assert fit.kappa == math.inf and fit.m == pytest.approx(k**2 / 2, rel=0.1)
    assert pb.fit(np.append(2, np.ones(10**6)), finite=True).m == math.inf


def test_the_profile_of_theta_as_the_best_alpha_leaves_zero():
    search = Unbounded(Likelihood(np.array(COUNTS)), None)
    for theta in np.geomspace(1, 30, 40):
        top = max(search.likelihood(a, theta + a) for a in np.linspace(0, 0.9, 900))
        assert -1e-12 <= search._over_theta(math.log1p(theta)) - top < 1e-5
