"""A log likelihood that a user wrote: calling it safely, and finding its peaks at any scale."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...errors import InputError
from ..checks import Array
from ..records import Interval

_DISTANCES = 8.0 ** np.arange(-34, 35)  # from 10⁻³¹ to 10³¹
_FALLS = np.append(4.5, np.arange(28.0, 900, 28))  # one panel can follow each of these steps
_MOST_PEAKS = 8
_MOST_AT_ONCE = 256  # the function may make a table with a row for each of its data


def one_number(name: str, value: Any) -> float:
    """What a user's function returned, as a float. A complex number becomes NaN."""
    if isinstance(value, float):
        return float(value)
    array = np.asarray(value)
    if array.size != 1 or array.dtype.kind not in "iufc":
        raise InputError(f"{name} must return one number: sum the terms, and return the sum.")
    return math.nan if array.dtype.kind == "c" else float(array.item())


class Peaks(NamedTuple):
    highest: float
    width: float  # of the highest, and inf if the function never falls on one side of it
    landmarks: Array


class UserFunction:
    """The function for flat arrays. It is -inf outside the support, and wherever it fails."""

    def __init__(self, function: Callable[[Any], Any], support: Interval) -> None:
        self._function, self._support = function, support
        self._last_failure: Exception | None = None
        with np.errstate(all="ignore"):
            ordinary_first = sorted(self._scan(), key=lambda x: abs(np.log(abs(x))))
            if any(math.isfinite(self._at(x)) for x in ordinary_first):
                return
        failure = f" It fails with: {self._last_failure}." if self._last_failure else ""
        raise InputError(
            f"log_likelihood is not finite at any value tried.{failure} Check the data for missing "
            "values, add logs in place of taking the log of a product, or give low= and high=."
        ) from self._last_failure

    def __call__(self, theta: Array) -> Array:
        low, high = self._support
        inside = (low <= theta) & (theta <= high) & np.isfinite(theta)
        logs = np.full(len(theta), -np.inf)
        logs[inside] = self._each(theta[inside])
        # At an end, a term such as 0 × log(0) is NaN, and its limit is meant.
        for end, other in ((low, high), (high, low)):
            undefined = (theta == end) & np.isnan(logs)
            if undefined.any():
                logs[undefined] = self._at(math.nextafter(end, other))
        return np.where(np.isnan(logs), -np.inf, logs)

    def _at(self, theta: float) -> float:
        try:
            value = self._function(float(theta))
        except (ValueError, ArithmeticError) as error:
            self._last_failure = error
            return math.nan
        return one_number("log_likelihood", value)

    def _each(self, theta: Array) -> Array:
        """Call it once with the array if that gives what single calls give, and else one by one."""
        if len(theta) > _MOST_AT_ONCE:
            pieces = np.array_split(theta, math.ceil(len(theta) / _MOST_AT_ONCE))
            return np.concatenate([self._each(piece) for piece in pieces])
        if len(theta) > 4:
            try:
                logs = np.asarray(self._function(theta.copy()), dtype=float)
            except Exception:  # if the fault is not the array's, the single calls will raise it
                logs = np.empty(0)
            if logs.shape == theta.shape:
                tried = np.array([0, np.fmax(logs, -np.inf).argmax(), -1])
                singly = [self._at(x) for x in theta[tried]]
                if np.allclose(logs[tried], singly, rtol=1e-11, atol=1e-11, equal_nan=True):
                    return logs
        return np.array([self._at(x) for x in theta])

    def _scan(self) -> Array:
        """Points at every scale from each end of the support, or from 0 if it has none."""
        low, high = self._support
        anchors = [end for end in (low, high) if math.isfinite(end)]
        if low < 0 < high:
            anchors.append(0.0)
        grid = np.add.outer(anchors, [*-_DISTANCES, 0, *_DISTANCES]).ravel()
        if math.isfinite(high - low):
            grid = np.append(grid, np.linspace(low, high, 65))
        return np.unique(grid[(low < grid) & (grid < high)])

    def peaks(self) -> Peaks:
        """Climb each peak that a scan shows, and then each that a finer scan near those shows."""
        with np.errstate(all="ignore"):
            grid = self._scan()
            best = self._climb(grid)[0]
            distances = self._width(best) * 1.5 ** np.arange(2, 25)
            finer = np.concatenate([best - distances, [best], best + distances])
            tops = self._climb(np.union1d(grid, finer[np.isfinite(finer)]))
            widths = [self._width(top) for top in tops]
            marks = np.concatenate(
                [self._contours(*peak) for peak in zip(tops, widths, strict=True)]
            )
        if math.isinf(widths[0]):
            marks = grid
        return Peaks(float(tops[0]), widths[0], marks[np.isfinite(marks)])

    def _contours(self, top: float, width: float) -> Array:
        """A top, and roughly where the function has fallen by each of ``_FALLS`` on each side."""
        distances, marks = width * 1.5 ** np.arange(30), [np.array([top])]
        for side in (-1, 1):
            logs = self(np.append(top, top + side * distances))
            falls = np.maximum.accumulate(np.minimum(logs[0] - logs[1:], 2 * _FALLS[-1]))
            marks.append(top + side * np.interp(_FALLS, falls, distances))
        return np.concatenate(marks)

    def _climb(self, grid: Array) -> Array:
        """The tops of the highest peaks that this grid shows, the highest first."""
        from scipy.optimize.elementwise import find_minimum  # which is slow to import

        logs = self(grid)
        # A run of values that differ only by rounding counts as one point.
        changes = ~np.isclose(logs[1:], logs[:-1], rtol=1e-12, atol=1e-12)
        kept = np.append(True, changes)
        grid, logs = np.pad(grid[kept], 1, "edge"), np.pad(logs[kept], 1, constant_values=-np.inf)
        peaks = 1 + np.flatnonzero((logs[1:-1] > logs[:-2]) & (logs[1:-1] > logs[2:]))
        peaks = peaks[np.argsort(-logs[peaks])[:_MOST_PEAKS]]
        found = find_minimum(
            lambda x: -self(x).clip(-1e200, 1e200),
            (grid[peaks - 1], grid[peaks], grid[peaks + 1]),
            tolerances={"xrtol": 1e-15, "fatol": 1e-12, "frtol": 1e-15},
            maxiter=200,
        )
        tops = np.where(np.isfinite(found.x), found.x, grid[peaks])
        return np.asarray(tops[np.argsort(-self(tops))])

    def _width(self, top: float) -> float:
        """How far from a top the function has fallen by 1/2, averaged over the sides with room."""
        from scipy.optimize import brentq

        level = float(self(np.array([top]))[0]) - 0.5

        def excess(log_distance: float, side: int) -> float:
            return float(np.fmax(self(top + side * np.exp([log_distance]))[0] - level, -1e3))

        widths = []
        for side, end in zip((-1, 1), self._support, strict=True):
            far = math.log(min(abs(end - top) * (1 - 1e-9), 1e35) or 1e-100)
            if excess(far, side) < 0 < excess(-250, side):
                widths.append(math.exp(brentq(excess, -250, far, args=(side,), xtol=1e-6)))
            elif math.isinf(end):
                return math.inf
        return sum(widths) / len(widths) if widths else self._support.high - self._support.low
