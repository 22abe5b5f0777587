"""Checks on arguments, and the limits past which a request is refused."""

import math
import numbers
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from typing import Any

import numpy as np

from partbook.arithmetic import Integers, Number, Sizes, as_number, same, surely, unify

MAX_ELEMENTS = 10**15
"""The largest n. Floats hold every whole number up to it."""
MAX_BYTES = 4 * 2**30
"""The largest result that a call will build."""


def whole(x: Any, name: str, least: int = 0, most: int = MAX_ELEMENTS) -> int:
    """Return x as an int. A whole-valued float, such as 1e6, is accepted."""
    if type(x) is not int:
        if isinstance(x, bool) or not isinstance(x, numbers.Real):
            raise TypeError(f"{name} must be a whole number, not {x!r}")
        if not math.isfinite(x) or x != math.floor(x):
            raise ValueError(f"{name} must be a whole number, not {x}")
    value: int = math.floor(x)
    if value < least:
        raise ValueError(f"{name} must be at least {least}, not {x}")
    if value > most:
        raise ValueError(f"{name} must be at most {most:,}, not {x}")
    return value


def ordered(values: Any, name: str) -> list[Any]:
    """Return the items of a collection whose order means something."""
    if isinstance(values, Mapping | Set | str) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a sequence, such as a list or a tuple, not {values!r}")
    return list(values)


def as_sizes(sizes: Iterable[int]) -> Sizes:
    """Return block sizes as a tuple of positive ints."""
    result = tuple(whole(size, "a block size", 1) for size in ordered(sizes, "sizes"))
    whole(sum(result), "the sum of the sizes")
    return result


def as_size_array(sizes: Any) -> Integers:
    """Return block sizes as an array. Good integers are let through without a Python loop."""
    plain = isinstance(sizes, list | tuple) and set(map(type, sizes)) == {int}
    if plain or hasattr(sizes, "dtype"):
        array = np.asarray(sizes)
        integers = array.ndim == 1 and array.size and array.dtype.kind in "iu"
        if integers and array.min() >= 1 and int(array.max()) * array.size <= MAX_ELEMENTS:
            return array.astype(np.int64, copy=False)
    return np.array(as_sizes(sizes), dtype=np.int64)


def as_probability(x: Any, name: str) -> Number:
    """Return x as a number between 0 and 1."""
    value = as_number(x, name)
    if surely(value < 0) or surely(value > 1):
        raise ValueError(f"{name} must lie between 0 and 1, not {x}")
    return value


def as_masses(masses: Iterable[Number], name: str) -> tuple[tuple[Number, ...], Number]:
    """Return masses that sum to at most 1, and what they leave over.

    Floats that miss 1 only by rounding, as ten times 0.1 may, leave nothing.
    """
    values = unify([as_probability(x, f"each of the {name}") for x in ordered(masses, name)])
    floats = bool(values) and all(isinstance(x, float) for x in values)
    total = math.fsum(values) if floats else sum(values, as_number(0, name))
    if floats and abs(total - 1) < 4e-15:
        return tuple(values), 0.0
    if surely(total > 1):
        raise ValueError(f"the {name} must sum to at most 1, not {total}")
    return tuple(values), 1 - total


def require_total(total: Number, name: str) -> None:
    """Refuse probabilities that do not sum to 1. Symbolic ones must do so identically."""
    if not same(total, 1):
        raise ValueError(f"{name} must sum to 1, not {total}")


def require_memory(size: float, what: str, instead: str) -> None:
    """Refuse a result of more than ``MAX_BYTES`` bytes."""
    if size > MAX_BYTES:
        raise ValueError(
            f"{what} would take {Decimal(size) / 2**30:.3g} GiB of memory, "
            f"past the limit of {MAX_BYTES // 2**30} GiB; {instead}"
        )


def require_blocks(count: float) -> None:
    """Refuse to list the sizes of more blocks than fit in memory."""
    if 40 * count > MAX_BYTES:
        require_memory(40 * count, f"the sizes of about {count:,.0f} blocks", "choose a smaller n")
