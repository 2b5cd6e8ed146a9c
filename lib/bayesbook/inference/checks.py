"""Checks on input. Each returns the value in a plain form, or says what is wrong with it."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
# A float where a number went in, and an array where an array did.
Numbers = Any


def number(name: str, value: Any, *, infinite: bool = False) -> float:
    """One real number, finite unless ``infinite`` allows otherwise."""
    try:
        if isinstance(value, str | bytes) or getattr(value, "shape", ()) != ():
            raise TypeError
        result = float(value)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must be a single number, not {value!r}.") from None
    if math.isnan(result) or (math.isinf(result) and not infinite):
        raise InputError(f"{name} must be a finite number, not {result}.")
    return result


def positive(name: str, value: Any) -> float:
    result = number(name, value)
    if result <= 0:
        raise InputError(f"{name} must be greater than 0, not {result:g}.")
    return result


def whole(name: str, value: Any, *, least: int) -> int:
    result = number(name, value)
    if not result.is_integer() or result < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {result:.15g}.")
    return int(result)


def fraction(name: str, value: Any, *, ends: bool = False) -> float:
    """A number between 0 and 1, which may be 0 or 1 if ``ends`` is true."""
    result = number(name, value)
    if not (0 < result < 1 or (ends and result in (0, 1))):
        advice = f" For {result:g}%, write {result / 100:g}." if 1 < result < 100 else ""
        strictly = "" if ends else "strictly "
        raise InputError(f"{name} must lie {strictly}between 0 and 1, not {result:g}.{advice}")
    return result


def floats(name: str, values: Any) -> Array:
    """An array of any shape, in which None and masked entries have become NaN."""
    try:
        if isinstance(values, np.ma.MaskedArray):
            values = np.ma.filled(values.astype(float), np.nan)
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must hold numbers only ({error}).") from None


def vector(name: str, values: Any) -> Array:
    """A read-only copy of a list of one or more finite numbers."""
    result = floats(name, values)
    if result.ndim != 1:
        raise InputError(f"{name} must be one list or column of numbers, such as [3.2, 2.2].")
    if not result.size:
        raise InputError(f"{name} is empty: give at least one number.")
    if not np.isfinite(result).all():
        raise InputError(
            f"{name} has missing or infinite entries, the first at position "
            f"{np.isfinite(result).argmin()}. Remove them first (in pandas, with .dropna())."
        )
    return read_only(result.copy())


def weights_for(items: str, count: int, name: str, values: Any) -> Array:
    """One weight for each of ``count`` items: none negative, and not all zero."""
    result = vector(name, values)
    if len(result) != count:
        raise InputError(f"There are {count} {items} but {len(result)} {name}: give one for each.")
    if result.min() < 0 or result.max() == 0:
        raise InputError(f"{name} cannot be negative, and at least one must be greater than 0.")
    return result


def two_quantiles(beliefs: Any) -> tuple[float, float, float, float]:
    """Probabilities p < q and their values x < y, from ``{p: x, q: y}``."""
    if not isinstance(beliefs, Mapping) or len(beliefs) != 2:
        raise InputError("Give two quantiles as {probability: value, probability: value}.")
    (p, x), (q, y) = sorted(
        (fraction("Each key, a probability,", key), number("Each quantile", value))
        for key, value in beliefs.items()
    )
    if x >= y:
        raise InputError(f"The {q:g} quantile must be greater than the {p:g} quantile.")
    return p, q, x, y


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.setflags(write=False)
    return array


def evaluate(formula: Callable[[Array], Array], name: str, at: ArrayLike) -> Numbers:
    """Apply a formula for flat arrays to a number or to an array of any shape."""
    points = floats(name, at)
    if np.isnan(points).any():
        raise InputError(f"{name} is missing (NaN or None) where a number is needed.")
    # log(0) = -inf and exp(-1000) = 0 are right answers here, and need no warning.
    with np.errstate(all="ignore"):
        result = formula(points.ravel())
    return result.reshape(points.shape) if points.ndim else float(result[0])
