"""The difference of two independent variables that have densities."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from ...errors import InputError
from ..checks import Array, Mask
from ..numerics.averages import log_averages
from ..numerics.modes import highest_point
from ..numerics.quantiles import solve_tail
from ..numerics.tabulated import Tabulated
from ..records import Interval
from .base import Distribution


class Difference(Distribution):
    """A − B, by numerical integration: P(A − B ≤ x) = ∫ P(A ≤ x + b) p(b) db."""

    _fields = ("a", "b")
    a: Distribution
    b: Distribution

    def __init__(self, a: Distribution, b: Distribution) -> None:
        super().__init__(a=a, b=b)

    def __repr__(self) -> str:
        return f"difference({self.a}, {self.b})"

    @property
    def mean(self) -> float:
        mean = self.a.mean - self.b.mean
        if math.isnan(mean):
            raise InputError("This difference has no mean or sd: its tails are too heavy.")
        return mean

    @property
    def sd(self) -> float:
        """Variances add."""
        return math.hypot(self.a.sd, self.b.sd) if math.isfinite(self.mean) else math.inf

    @cached_property
    def mode(self) -> float:
        with np.errstate(all="ignore"):
            return highest_point(self._logpdf, self._landmarks())

    @property
    def support(self) -> Interval:
        a, b = self.a.support, self.b.support
        return Interval(a.low - b.high, a.high - b.low)

    @cached_property
    def _tables(self) -> tuple[Tabulated, Tabulated]:
        return _tabulate(self.a), _tabulate(self.b)

    def _over_b(self, log_f: Callable[[Array], Array], x: Array) -> Array:
        """For each x, the log of the average of f(x + B)."""
        of_a, of_b = self._tables
        marks = np.append(of_a.panels.edges, np.clip(self.a.support, -1e300, 1e300))
        return log_averages(of_b, lambda _x, _b, a: log_f(a), x, -x, marks)

    def _logpdf(self, x: Array) -> Array:
        low, high = self.support
        inside, logs = (low < x) & (x < high), np.full(len(x), -np.inf)
        first, last = self._tables[0].panels.caps

        def between_caps(a: Array) -> Array:
            return np.where((first.edge <= a) & (a <= last.edge), self.a._logpdf(a), -np.inf)

        logs[inside] = self._over_b(between_caps, x[inside])
        for cap in (first, last):  # a spike at an end of A counts as a point mass
            spike = cap.log_mass + self.b._logpdf(cap.edge - x[inside])
            logs[inside] = np.logaddexp(logs[inside], np.fmax(spike, -np.inf))
        return logs

    def _cdf(self, x: Array) -> Array:
        tail = self._average_tail(self.a._cdf, x, outside=x >= self.support.high)
        return tail - self._miscounted(x)

    def _sf(self, x: Array) -> Array:
        tail = self._average_tail(self.a._sf, x, outside=x <= self.support.low)
        return tail + self._miscounted(x)

    def _miscounted(self, x: Array) -> Array:
        """The excess in P(A − B ≤ x) where a spike at an end of A falls on one at an end of B.

        B's cap counts as a point at its edge, but within it A is further from the end than B
        with a chance that their two powers fix. It matters for priors such as Gamma(0.001, ·).
        """
        excess = np.zeros(len(x))
        caps = (table.panels.caps for table in self._tables)
        for sign, tail, a, b in zip((1, -1), (self.a._cdf, self.a._sf), *caps, strict=True):
            if a.power > 0 and b.power > 0:
                met = x == a.origin - b.origin
                both = math.exp(b.log_mass) * tail(x[met] + b.edge)
                excess[met] += sign * both * a.power / (a.power + b.power)
        return excess

    def _average_tail(self, of_a: Callable[[Array], Array], x: Array, outside: Mask) -> Array:
        low, high = self.support
        inside, tail = (low < x) & (x < high), outside.astype(float)
        tail[inside] = np.exp(self._over_b(lambda a: np.log(of_a(a)), x[inside]))
        return np.asarray(np.minimum(tail, 1))

    def _quantile(self, below: Array, above: Array) -> Array:
        x, inner = np.where(below < above, *self.support), (below > 0) & (above > 0)
        tail, upper = np.minimum(below, above)[inner], (above < below)[inner]

        def both_at(each: Array) -> Array:
            """A − B, when each is so far out that this much lies beyond it."""
            tails = np.where(upper, [1 - each, each], [each, 1 - each])
            return self.a._quantile(*tails) - self.b._quantile(*tails[::-1])

        # To be further out, at least one of them must be, and it is enough that both are.
        low, high = np.sort([both_at(tail / 2), both_at(np.sqrt(tail))], axis=0)
        x[inner] = solve_tail(self._tail, below[inner], above[inner], (low, high))
        return x

    def _draw(self, rng: np.random.Generator, count: int) -> Array:
        return self.a._draw(rng, count) - self.b._draw(rng, count)

    def _landmarks(self) -> Array:
        return self._quantiles_and_corners

    @cached_property
    def _quantiles_and_corners(self) -> Array:
        marks = np.append(super()._landmarks(), np.subtract.outer(self.a.support, self.b.support))
        return marks[np.isfinite(marks)]


def _tabulate(part: Distribution) -> Tabulated:
    """Tabulate a density, following a heavy tail for as long as it holds any probability."""
    marks = part._landmarks()
    steps = np.ptp(marks) * 8.0 ** np.arange(1, 275)
    far = np.append(marks.min() - steps, marks.max() + steps)
    held = part._logpdf(far) + np.log(np.tile(steps, 2)) > -700
    return Tabulated(part._logpdf, part.support, np.append(marks, far[held]))
