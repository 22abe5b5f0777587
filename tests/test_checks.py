"""The checks fail when they should, and the simulated one is calibrated."""

from collections import Counter
from fractions import Fraction as F

import numpy as np
import pytest
import sympy
from scipy import stats

import partbook as pb
from partbook import checks

x = sympy.Symbol("x")
COIN, BENT = {0: 0.5, 1: 0.5}, {0: 0.6, 1: 0.4}


def test_a_failure_shows_the_smallest_case_and_both_values():
    with pytest.raises(checks.CheckFailed, match=r"at 2, entry a, entry 1, 1/2 against 1$"):
        checks.exact("", [1, 2, 3], lambda n: {"a": (0, F(1, n))}, lambda n: {"a": [0, 1]})
    with pytest.raises(checks.CheckFailed, match="entry b, 0 against 1"):
        checks.exact("", [1], lambda n: {}, lambda n: {"b": 1})
    with pytest.raises(checks.CheckFailed, match=r"\(1\) against \(1, 0\)"):
        checks.exact("", [1], lambda n: np.array([1]), lambda n: [1, 0])
    with pytest.raises(checks.CheckFailed, match="at 2"):
        checks.symbolic("", [1, 2], lambda n: (1 + x) ** n, lambda n: 1 + n * x)
    with pytest.raises(checks.CheckFailed, match="agree in all 2 cases"):
        checks.counterexample("", [0, 1], abs, lambda n: n)


@pytest.mark.parametrize(
    ("check", "cases", "left", "right", "message"),
    [
        (checks.exact, [], abs, int, "nothing to compare"),
        (checks.exact, [1], lambda n: {}, lambda n: {}, "nothing to compare"),
        (checks.exact, [1], abs, abs, "same function"),
        (checks.exact, [1], abs, float, "rounded"),
        (checks.exact, [1], lambda n: None, lambda n: None, "None"),
        (checks.symbolic, [1], lambda n: 0.5 * x, lambda n: x / 2, "rounded"),
        (checks.exact, [1], lambda n: {0.5}, lambda n: {F(1, 2)}, "rounded"),
        (checks.counterexample, [1], lambda n: sympy.nan, abs, "undefined"),
        (checks.counterexample, [1], lambda n: pb.Verdict(), bool, "Verdict is set against"),
        (checks.symbolic, [1], abs, int, "no value has a symbol"),
    ],
)
def test_an_empty_check_is_an_error(check, cases, left, right, message):
    with pytest.raises((ValueError, TypeError), match=message):
        check("", cases, left, right)


@pytest.mark.parametrize("holder", [iter, np.array, lambda s: dict(enumerate(s)).values()])
def test_a_container_is_not_a_counterexample(holder):
    with pytest.raises(checks.CheckFailed, match="agree"):
        checks.counterexample("", [2], lambda n: holder([0, 1]), range)


def test_quoted():
    for text in ("50%", "nan", 0.5):
        with pytest.raises((ValueError, TypeError), match="the quoted"):
            checks.quoted(0.5, text)
    checks.quoted(F(-1, 8), "−0.13")
    checks.quoted(1234567, "1.23e6")
    for value, text in [(0.126, "0.12"), (0.1, "0.11"), (1000, "1,001")]:
        with pytest.raises(checks.CheckFailed, match=text):
            checks.quoted(value, text)


@pytest.mark.parametrize(
    ("draws", "law", "nearby", "message"),
    [
        (Counter({0: 6000, 1: 4000}), COIN, BENT, "do not fit"),
        (Counter({0: 5000, 1: 5000, 2: 1}), COIN, BENT, "2 was drawn"),
        (Counter({0: 500, 1: 500}), COIN, BENT, "needs about 2,279 draws"),
        (Counter({0: 5000, 1: 5000}), COIN, COIN, "needs about"),
        (Counter({0: 5000, 1: 5000}), {0: 1, 1: 1}, BENT, "sum 1"),
        ([], COIN, BENT, "no draws"),
        ([0, 1], COIN, BENT, "only one cell"),
        ([0.5, np.nan], stats.uniform(), stats.norm(), "nan was drawn"),
        ([0.5, np.inf], stats.norm(), stats.norm(1), "inf was drawn"),
        ([1], stats.rv_discrete(values=([0, 2], [0.5, 0.5])), stats.norm(), "1.0 was drawn"),
        (np.linspace(0, 1, 1000), stats.uniform(), stats.beta(-1, 1), "nearby law must be"),
        ([0, 1] * 500, COIN, {"0": 0.5, "1": 0.5}, "shares no outcome"),
        ([0, 1] * 500, [0.5, 0.5], BENT, "two mappings"),
        ([1.5], stats.binom(3, 0.5), stats.binom(3, 0.4), "1.5 was drawn"),
        (np.linspace(0, 1, 10**4) ** 1.2, stats.uniform(), stats.norm(), "do not fit"),
        (np.array([[1, 0]]), pb.Ewens(1).distribution(2), COIN, r"\(1, 0\) was drawn"),
    ],
)
def test_simulated_fails(draws, law, nearby, message):
    with pytest.raises((checks.CheckFailed, ValueError, TypeError), match=message):
        checks.simulated("", draws, law, nearby=nearby)


@pytest.mark.parametrize("chance", [0.0025, 0.01, 0.5])
def test_false_alarms_are_as_rare_as_stated(chance):
    """Sum the exact binomial chance of every count that the check rejects."""
    n, law = 10_000, {0: chance, 1: 1 - chance}
    binomial = stats.binom(n, chance)

    def rejected(count):
        try:
            checks.simulated("", Counter({0: count, 1: n - count}), law, nearby={0: 0.9, 1: 0.1})
        except checks.CheckFailed:
            return True
        return False

    counts = range(max(0, int(binomial.ppf(1e-12))), int(binomial.isf(1e-12)))
    rate = sum(binomial.pmf(count) for count in counts if rejected(count))
    assert checks.LEVEL / 2 < rate < 2 * checks.LEVEL
