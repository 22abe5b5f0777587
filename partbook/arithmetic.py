"""The three kinds of number that a formula accepts: fractions, SymPy expressions and floats."""

import math
import numbers
import sys
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Number: TypeAlias = Any
"""A ``Fraction``, a float or a SymPy expression. They share operators but no base class."""
Sizes: TypeAlias = tuple[int, ...]
Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Seed: TypeAlias = np.random.Generator | np.random.SeedSequence | int | None

ROUNDING = 1e-12
"""The relative gap below which two floats count as the same number."""


def is_symbolic(x: object) -> bool:
    """Tell whether x is a SymPy expression, without importing SymPy."""
    sympy = sys.modules.get("sympy")
    return sympy is not None and isinstance(x, sympy.Expr)


def as_number(x: Any, name: str) -> Number:
    """Return x as a Fraction if it is rational by type, else as a float or a SymPy expression."""
    if isinstance(x, float) and math.isfinite(x):
        return float(x)
    if isinstance(x, bool) or not (isinstance(x, numbers.Real | Decimal) or is_symbolic(x)):
        raise TypeError(f"{name} must be a real number or a SymPy expression, not {x!r}")
    if isinstance(x, numbers.Rational):
        return Fraction(int(x.numerator), int(x.denominator))
    if is_symbolic(x) and x.free_symbols:
        return x
    if (is_symbolic(x) and not x.is_real) or not math.isfinite(x):
        raise ValueError(f"{name} must be a finite real number, not {x}")
    if isinstance(x, Decimal):
        return Fraction(x)
    # Going through the text reads float32(0.1) as 0.1, and not as 0.10000000149.
    return float(str(x)) if isinstance(x, numbers.Real) else x


def unify(values: list[Number]) -> list[Number]:
    """Make every value a float if one is a float and none is symbolic."""
    if any(isinstance(x, float) for x in values) and not any(map(is_symbolic, values)):
        return [float(x) for x in values]
    return values


def as_float(x: Number) -> float:
    """Return x as a float, for the logs and samplers that cannot work with symbols."""
    try:
        return float(x)
    except TypeError:
        raise TypeError(f"this needs numerical parameters, but {x} is symbolic") from None


def surely(condition: Any) -> bool:
    """Tell whether a comparison is known to hold. One between free symbols is not."""
    return condition in (True,)


def same(x: Number, y: Number) -> bool:
    """Compare fractions exactly, floats up to rounding and expressions as identities."""
    if is_symbolic(x) or is_symbolic(y):
        import sympy

        # The numerator of the difference settles a rational identity, far faster than simplify.
        gap = sympy.together(x - y).as_numer_denom()[0]
        polynomial = gap.as_poly()
        if polynomial is not None and all(g.is_Symbol for g in polynomial.gens):
            return bool(polynomial.is_zero)
        return bool(sympy.simplify(gap) == 0)
    if isinstance(x, float) or isinstance(y, float):
        return math.isclose(x, y, rel_tol=ROUNDING)
    return bool(x == y)


def log(x: Number) -> float:
    """Return log x, with -inf at 0, even for a fraction too small to be a float."""
    if x == 0:
        return -math.inf
    if isinstance(x, Fraction) and x < 1e-300:
        return math.log(x.numerator) - math.log(x.denominator)
    return math.log(as_float(x))
