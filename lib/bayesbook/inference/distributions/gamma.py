"""The gamma distribution, the conjugate prior for a rate of events."""

import math
from functools import cached_property

import numpy as np
from scipy import special

from .. import checks
from ..checks import Array
from ..numerics import quadrature
from ..numerics.logs import log_poisson
from ..numerics.tabulated import Tabulated
from ..records import Interval
from .base import Distribution

# With a greater shape than this, SciPy's incomplete gamma function loses the lower tail.
_LARGE_SHAPE = 1e5


class Gamma(Distribution):
    """The density on [0, ∞) proportional to θ^(shape − 1) exp(−rate θ). Its mean is shape / rate.

    As a prior it is worth ``shape`` events in an exposure of ``rate``. The arguments must be
    named, because SciPy and NumPy take a scale, which is 1 / rate.

    >>> belief = Gamma(shape=312, rate=101)
    >>> round(belief.mean, 4), belief.interval()
    (3.0891, (2.75581, 3.44116))
    """

    _fields = ("shape", "rate")
    shape: float
    rate: float

    @checks.explains_call
    def __init__(self, *, shape: float, rate: float) -> None:
        super().__init__(shape=checks.positive("shape", shape), rate=checks.positive("rate", rate))

    @property
    def mean(self) -> float:
        return self.shape / self.rate

    @property
    def sd(self) -> float:
        return math.sqrt(self.shape) / self.rate

    @property
    def mode(self) -> float:
        return max(self.shape - 1, 0) / self.rate

    @property
    def support(self) -> Interval:
        return Interval(0.0, math.inf)

    def _logpdf(self, x: Array) -> Array:
        logs = log_poisson(self.shape, self.rate * x) + math.log(self.shape) - np.log(x)
        at_zero = special.xlogy(self.shape - 1, 0) + math.log(self.rate)
        return np.asarray(np.select([x > 0, x == 0], [logs, at_zero], -np.inf))

    @cached_property
    def _table(self) -> Tabulated:
        return Tabulated(self._logpdf, self.support, self._landmarks())

    def _cdf(self, x: Array) -> Array:
        if self.shape > _LARGE_SHAPE:
            return self._table.tail(x, np.full(len(x), False))
        return np.asarray(special.gammainc(self.shape, self.rate * x.clip(min=0)))

    def _sf(self, x: Array) -> Array:
        if self.shape > _LARGE_SHAPE:
            return self._table.tail(x, np.full(len(x), True))
        return np.asarray(special.gammaincc(self.shape, self.rate * x.clip(min=0)))

    def _quantile(self, below: Array, above: Array) -> Array:
        if self.shape > _LARGE_SHAPE:
            return self._table.quantile(below, above)
        from_below = special.gammaincinv(self.shape, below)
        from_above = special.gammainccinv(self.shape, above)
        return np.asarray(np.where(below < above, from_below, from_above) / self.rate)

    def _draw(self, rng: np.random.Generator, count: int) -> Array:
        return rng.gamma(self.shape, 1 / self.rate, count)

    def _landmarks(self) -> Array:
        return quadrature.around(self.mean, self.sd).clip(min=0)
