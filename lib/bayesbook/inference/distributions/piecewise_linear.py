"""A prior drawn by hand, as straight lines."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...errors import InputError
from .. import checks
from ..checks import Array
from ..numerics import quadrature
from ..records import Interval
from .base import Distribution


class PiecewiseLinear(Distribution):
    """The density that joins the points (knot, height) by straight lines, and is 0 outside them.

    Only the shape matters: the heights are divided by the area under them.

    >>> PiecewiseLinear([0, 1, 2], [0, 5, 0]).pdf([0.5, 1, 3])
    array([0.5, 1. , 0. ])
    """

    _fields = ("knots", "heights")
    knots: Array
    heights: Array
    _density: Array

    def __init__(self, knots: ArrayLike, heights: ArrayLike) -> None:
        checks.same_order("knots and heights", knots, heights)
        knots = checks.vector("knots", knots)
        if len(knots) < 2 or (np.diff(knots) <= 0).any():
            raise InputError("knots must be two or more numbers, each greater than the one before.")
        heights = checks.weights_for("knots", len(knots), "heights", heights)
        density = heights / np.trapezoid(heights, knots)
        super().__init__(knots=knots, heights=heights, _density=density)

    @cached_property
    def _moments(self) -> tuple[float, float]:
        knots = self.knots - self.knots[0]
        x = quadrature.nodes(knots[:-1], knots[1:])
        mass = np.interp(x, knots, self._density) * np.outer(np.diff(knots), quadrature.WEIGHTS)
        mean = np.average(x, weights=mass)
        return float(self.knots[0] + mean), math.sqrt(np.average((x - mean) ** 2, weights=mass))

    @property
    def mean(self) -> float:
        return self._moments[0]

    @property
    def sd(self) -> float:
        return self._moments[1]

    @property
    def mode(self) -> float:
        return float(self.knots[self.heights.argmax()])

    @property
    def support(self) -> Interval:
        possible = np.flatnonzero(self.heights[:-1] + self.heights[1:])
        return Interval(float(self.knots[possible[0]]), float(self.knots[possible[-1] + 1]))

    def _logpdf(self, x: Array) -> Array:
        return np.log(np.maximum(np.interp(x, self.knots, self._density, left=0, right=0), 0))

    # The upper tail is the lower tail of the mirror image.

    def _cdf(self, x: Array) -> Array:
        return _area_below(self.knots, self._density, x)

    def _sf(self, x: Array) -> Array:
        return _area_below(-self.knots[::-1], self._density[::-1], -x)

    def _quantile(self, below: Array, above: Array) -> Array:
        from_below = _reach_area(self.knots, self._density, below, "left")
        from_above = -_reach_area(-self.knots[::-1], self._density[::-1], above, "right")
        return np.clip(np.where(above < below, from_above, from_below), *self.support)

    def _landmarks(self) -> Array:
        return self.knots


def _areas(knots: Array, density: Array) -> Array:
    """The area to the left of each knot."""
    return np.append(0, np.cumsum(np.diff(knots) * (density[:-1] + density[1:]) / 2))


def _area_below(knots: Array, density: Array, x: Array) -> Array:
    x = x.clip(knots[0], knots[-1])
    i, areas = np.searchsorted(knots, x, side="right") - 1, _areas(knots, density)
    trapezium = (x - knots[i]) * (density[i] + np.interp(x, knots, density)) / 2
    return np.asarray(np.minimum((areas[i] + trapezium) / areas[-1], 1))


def _reach_area(knots: Array, density: Array, area: Array, side: Any) -> Array:
    """Solve height × d + slope × d²/2 = the area still needed, for the distance d past a knot."""
    areas = _areas(knots, density)
    i = np.searchsorted(areas[1:-1], area, side=side)
    needed, height, slope = area - areas[i], density[i], (np.diff(density) / np.diff(knots))[i]
    root = np.sqrt(np.maximum(height * height + 2 * slope * needed, 0))
    return np.asarray(knots[i] + np.where(needed > 0, 2 * needed / (height + root), 0))
