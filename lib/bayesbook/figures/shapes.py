"""What there is to draw of a distribution: its density and its point masses."""

from typing import Any, NamedTuple

import numpy as np

from bayesbook import inference

from ..errors import InputError
from .curves import Array, Density

_TAIL = 0.001  # The view that is chosen for a distribution leaves out this much on each side.
_MOST_WHOLE_NUMBERS = 5000


class Shape(NamedTuple):
    density: Density | None
    values: Array
    probabilities: Array


def shape_of(distribution: Any) -> Shape:
    """The shape of one of the library's proper distributions, or of a frozen one from SciPy."""
    if not hasattr(distribution, "ppf"):
        raise InputError(
            f"{distribution!r} is not a distribution. Give one such as Normal(mean=0, sd=1)."
        )
    if hasattr(distribution, "atoms"):
        values, probabilities = (np.asarray(a, dtype=float) for a in distribution.atoms)
    elif hasattr(distribution, "pmf"):
        low, high = distribution.ppf([1e-6, 1 - 1e-6])
        values = np.arange(low, high + 1, 1 + (high - low) // _MOST_WHOLE_NUMBERS)
        return Shape(None, values, distribution.pmf(values))
    else:
        values = probabilities = np.empty(0)

    parts = _continuous_parts(distribution, 1.0)
    if not parts:
        return Shape(None, values, probabilities)
    corners = np.unique(np.concatenate([_corners(part) for _, part in parts]))
    body = np.unique(np.concatenate([_body(part) for _, part in parts]))
    density = Density(lambda x: sum(weight * part.pdf(x) for weight, part in parts), body, corners)
    return Shape(density, values, probabilities)


def _continuous_parts(distribution: Any, weight: float) -> list[tuple[float, Any]]:
    """A mixture is taken apart, so that a narrow component gets a fine grid of its own."""
    if isinstance(distribution, inference.Mixture):
        pairs = zip(distribution.components, distribution.weights, strict=True)
        return [found for part, share in pairs for found in _continuous_parts(part, weight * share)]
    has_atoms = hasattr(distribution, "atoms") and len(distribution.atoms[0]) > 0
    return [] if has_atoms or weight < 1e-9 else [(weight, distribution)]


def _support(distribution: Any) -> tuple[float, float]:
    """The library's is an attribute, and SciPy's is a method."""
    low, high = distribution.support() if callable(distribution.support) else distribution.support
    return low, high


def _corners(distribution: Any) -> Array:
    """The ends of the support, and the knots of a prior drawn by hand."""
    corners = np.array([*_support(distribution), *getattr(distribution, "knots", ())], dtype=float)
    return np.extract(np.isfinite(corners), corners)


def _body(distribution: Any) -> Array:
    """A grid over nearly all the mass, finer in the middle, and out to any corner close by."""
    low, lower, upper, high = distribution.ppf(np.array([_TAIL, 0.1, 0.9, 1 - _TAIL]))
    first, last = _support(distribution)
    spread = upper - lower
    # An endless heavy tail would squeeze the rest of the curve into a spike.
    if np.isinf(first):
        low = max(low, lower - 2 * spread)
    if np.isinf(last):
        high = min(high, upper + 2 * spread)
    corners = _corners(distribution)
    close = corners[(corners >= low - spread / 2) & (corners <= high + spread / 2)]
    low = max(first, min([low - spread / 8, *close]))
    high = min(last, max([high + spread / 8, *close]))
    return np.concatenate([np.linspace(low, high, 81), np.linspace(lower, upper, 41), close])
