"""The shortest interval of a given probability, where no formula gives it."""

from typing import Protocol

import numpy as np

from ..checks import Array
from ..records import Interval


class _Distribution(Protocol):
    @property
    def atoms(self) -> tuple[Array, Array]: ...
    def _logpdf(self, x: Array) -> Array: ...
    def _cdf(self, x: Array) -> Array: ...
    def _sf(self, x: Array) -> Array: ...
    def _point_mass(self, x: Array) -> Array: ...
    def _quantile(self, below: Array, above: Array) -> Array: ...
    def _landmarks(self) -> Array: ...


def shortest_interval(distribution: _Distribution, level: float) -> Interval:
    """Slide an interval of the given probability from left to right, and keep the shortest.

    At the shortest, the density is the same at both ends, or else one end is at a corner,
    a point mass or an end of the support.
    """
    from scipy.optimize import brentq

    spare = 1 - level

    def ends(left_out: Array) -> Array:
        below = np.append(left_out, left_out + level)
        above = np.append(1 - left_out, spare - left_out)
        return distribution._quantile(np.minimum(below, 1), above).reshape(2, -1)

    def imbalance(ends: Array) -> Array:
        at_low, at_high = distribution._logpdf(ends.ravel()).reshape(2, -1)
        return np.asarray(np.nan_to_num(np.tanh(at_low - at_high)))

    marks = np.unique(np.append(distribution._landmarks(), distribution.atoms[0]))
    # The probability left out if the interval starts at a mark, and if it stops at one.
    before = np.maximum(distribution._cdf(marks) - distribution._point_mass(marks), 0)
    after = distribution._sf(marks)
    starts, stops = (before > 1e-14) & (before <= spare), (after > 1e-14) & (after <= spare)
    starts |= np.isin(marks, distribution.atoms[0]) & (before <= spare)
    from_mark, to_mark = ends(before[starts]), ends(spare - after[stops])
    from_mark[0], to_mark[1] = marks[starts], marks[stops]

    grid = np.unique([*np.linspace(0, spare, 33), *before[starts], *(spare - after[stops])])
    on_grid = ends(grid)
    sign, width = imbalance(on_grid), on_grid[1] - on_grid[0]
    turns = np.flatnonzero((sign[:-1] < 0) & (sign[1:] >= 0))
    turns = turns[np.argsort(np.minimum(width[turns], width[turns + 1]))[:4]]

    def imbalance_at(p: float) -> float:
        known = grid == p  # so that rounding cannot change the signs just found
        return float((sign[known] if known.any() else imbalance(ends(np.array([p]))))[0])

    balanced = [brentq(imbalance_at, *grid[i : i + 2], xtol=1e-15, disp=False) for i in turns]

    # In order of preference, where widths tie to within rounding.
    preferred = ends(np.array([0, spare, *balanced]))
    low, high = np.hstack([preferred, from_mark, to_mark, on_grid])
    width = high - low
    best = width.argmin()
    rounding = 4 * np.spacing(max(abs(low[best]), abs(high[best]))) if width[best] else 0
    best = np.argmax(width <= width[best] * (1 + 1e-12) + rounding)
    return Interval(float(low[best]), float(high[best]))
