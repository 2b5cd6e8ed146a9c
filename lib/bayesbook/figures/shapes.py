"""What there is to draw of a distribution: its density and its point masses."""

from typing import Any, NamedTuple

import numpy as np

from bayesbook import inference

from ..errors import InputError
from .curves import FEW_STEMS, Array, Density

_TAIL = 0.001  # The view that is chosen for a density leaves out this much on each side.
_TAIL_OF_STEMS = 0.0001


class Shape(NamedTuple):
    density: Density | None
    values: Array
    probabilities: Array

    @property
    def main_values(self) -> Array:
        """The values that a view should hold: all of a few, or all but the far tails of many."""
        if len(self.values) <= FEW_STEMS:
            return self.values
        below = np.cumsum(self.probabilities) / self.probabilities.sum()
        first, last = np.searchsorted(below, [_TAIL_OF_STEMS, 1 - _TAIL_OF_STEMS])
        return self.values[max(0, first - 1) : last + 2]


class _NoData(NamedTuple):
    """A sample that says nothing, so that SciPy's endless counts are listed as far as they go."""

    distribution: Any

    @property
    def estimate(self) -> float:
        return float(self.distribution.median())

    def log_likelihood(self, theta: Any) -> Any:
        return np.zeros_like(theta)


def shape_of(distribution: Any) -> Shape:
    """The shape of a proper distribution, the library's or SciPy's."""
    if not (inference.is_distribution(distribution) or isinstance(distribution, inference.Flat)):
        raise InputError(
            f"{distribution!r} is not a distribution. Give one such as Normal(mean=0, sd=1)."
        )
    distribution = inference.as_distribution(distribution, _NoData(distribution))
    parts = _continuous_parts(distribution, 1.0)
    if not parts:
        return Shape(None, *distribution.atoms)
    corners = np.unique(np.concatenate([_corners(part) for _, part in parts]))
    body = np.unique(np.concatenate([_body(part) for _, part in parts]))
    density = Density(lambda x: sum(weight * part.pdf(x) for weight, part in parts), body, corners)
    return Shape(density, *distribution.atoms)


def shape_of_likelihood(sample: Any, view: tuple[float, float]) -> Shape:
    """The likelihood with unit area: in all or, if its whole area is infinite, within the view."""
    try:
        return shape_of(inference.posterior(inference.Flat(), sample))
    except InputError:
        if not isinstance(sample, inference.Likelihood):
            raise
    low, high = np.clip(sorted(view), sample.support.low, sample.support.high)
    body = np.linspace(low, high, 201)
    logs = np.asarray(sample.log_likelihood(body))
    if low == high or not np.isfinite(logs).any():
        raise InputError(
            "This likelihood has no finite area, and is 0 all across the axes. Choose what to "
            "show first, as in ax.set_xlim(10, 50)."
        )
    top = logs[np.isfinite(logs)].max()
    log_area = top + np.log(np.trapezoid(np.exp(np.minimum(logs - top, 0)), body))
    density = Density(lambda x: np.exp(sample.log_likelihood(x) - log_area), body, _corners(sample))
    return Shape(density, np.empty(0), np.empty(0))


def _continuous_parts(distribution: Any, weight: float) -> list[tuple[float, Any]]:
    """A mixture is taken apart, so that a narrow component gets a fine grid of its own."""
    if isinstance(distribution, inference.Mixture):
        pairs = zip(distribution.components, distribution.weights, strict=True)
        return [found for part, share in pairs for found in _continuous_parts(part, weight * share)]
    return [] if len(distribution.atoms[0]) or weight < 1e-9 else [(weight, distribution)]


def _corners(distribution: Any) -> Array:
    """The ends of the support, and the knots of a prior drawn by hand."""
    corners = np.array([*distribution.support, *getattr(distribution, "knots", ())], dtype=float)
    return np.extract(np.isfinite(corners), corners)


def _body(distribution: Any) -> Array:
    """A grid over nearly all the mass, finer in the middle, and out to any corner close by."""
    low, lower, upper, high = distribution.ppf(np.array([_TAIL, 0.1, 0.9, 1 - _TAIL]))
    first, last = distribution.support
    spread, corners = upper - lower, _corners(distribution)
    # An endless heavy tail would squeeze the rest of the curve into a spike. Beside a pole it is
    # one already, and a vague gamma has nine tenths of its mass below 10⁻⁴⁰.
    has_pole = len(corners) and np.isposinf(distribution.logpdf(corners)).any()
    if np.isinf(first) and not has_pole:
        low = max(low, lower - 2 * spread)
    if np.isinf(last) and not has_pole:
        high = min(high, upper + 2 * spread)
    close = corners[(corners >= low - spread / 2) & (corners <= high + spread / 2)]
    low = max(first, min([low - spread / 8, *close]))
    high = min(last, max([high + spread / 8, *close]))
    return np.concatenate([np.linspace(low, high, 81), np.linspace(lower, upper, 41), close])
