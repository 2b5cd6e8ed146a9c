"""The scaled inverse chi-squared distribution, the conjugate prior for a variance."""

import math
from functools import cached_property

import numpy as np

from .. import checks
from ..checks import Array
from ..numerics.logs import stirling_gap
from ..records import Interval
from .base import Distribution
from .gamma import Gamma


class ScaledInverseChi2(Distribution):
    """The distribution of a variance σ² for which df × s2 / σ² is chi-squared on df degrees.

    >>> variance = ScaledInverseChi2(df=10, s2=4)
    >>> variance.mean, variance.interval()
    (5.0, (1.95282, 12.3192))
    """

    _fields = ("df", "s2")
    df: float
    s2: float

    @checks.explains_call
    def __init__(self, *, df: float, s2: float) -> None:
        super().__init__(df=checks.positive("df", df), s2=checks.positive("s2", s2))

    @property
    def mean(self) -> float:
        return self.df * self.s2 / (self.df - 2) if self.df > 2 else math.inf

    @property
    def sd(self) -> float:
        return self.mean * math.sqrt(2 / (self.df - 4)) if self.df > 4 else math.inf

    @property
    def mode(self) -> float:
        return self.df * self.s2 / (self.df + 2)

    @property
    def support(self) -> Interval:
        return Interval(0.0, math.inf)

    @cached_property
    def _ratio(self) -> Gamma:
        """The distribution of s2 / σ²."""
        return Gamma(shape=self.df / 2, rate=self.df / 2)

    def _logpdf(self, x: Array) -> Array:
        k, change = self.df / 2, (self.s2 - x) / x
        # Measured from x = s2, so that no two large terms cancel when df is large.
        log_ratio = np.where(change > -0.5, np.log1p(change), np.log(self.s2 / x))
        log_density = k * (log_ratio - change) + np.log(k) - np.log(x) - stirling_gap(k)
        return np.where((x > 0) & np.isfinite(change), log_density, -np.inf)

    def _cdf(self, x: Array) -> Array:
        return self._ratio._sf(np.where(x > 0, self.s2 / x, np.inf))

    def _sf(self, x: Array) -> Array:
        return self._ratio._cdf(np.where(x > 0, self.s2 / x, np.inf))

    def _quantile(self, below: Array, above: Array) -> Array:
        return self.s2 / self._ratio._quantile(above, below)

    def _draw(self, rng: np.random.Generator, count: int) -> Array:
        return self.df * self.s2 / rng.chisquare(self.df, count)
