"""The normal distribution, the conjugate prior for a normal mean."""

import math
from collections.abc import Mapping

import numpy as np
from scipy import special

from .. import checks
from ..checks import Array
from ..numerics import quadrature
from ..records import Interval
from .base import Distribution


class Normal(Distribution):
    """The normal distribution, with density exp(−(x − mean)² / 2sd²) / (sd √(2π)).

    The arguments must be named, so that a variance is never taken for ``sd``.

    >>> prior = Normal(mean=30, sd=4)
    >>> prior.variance, prior.precision, prior.interval(0.95)
    (16.0, 0.0625, (22.1601, 37.8399))
    """

    _fields = ("mean", "sd")
    mean: float
    sd: float

    @checks.explains_call
    def __init__(self, *, mean: float, sd: float) -> None:
        super().__init__(mean=checks.number("mean", mean), sd=checks.positive("sd", sd))

    @classmethod
    def from_quantiles(cls, quantiles: Mapping[float, float]) -> "Normal":
        """The normal with two given quantiles, each of which is mean + z × sd.

        >>> Normal.from_quantiles({0.5: 30, 0.9: 35})
        Normal(mean=30, sd=3.90152)
        """
        p, q, x, y = checks.two_quantiles(quantiles)
        sd = (y - x) / (special.ndtri(q) - special.ndtri(p))
        return cls(mean=x - sd * special.ndtri(p), sd=sd)

    @property
    def precision(self) -> float:
        """1 / variance."""
        return 1 / self.variance

    @property
    def mode(self) -> float:
        return self.mean

    def _logpdf(self, x: Array) -> Array:
        z = (x - self.mean) / self.sd
        return -0.5 * z * z - math.log(self.sd * math.sqrt(2 * math.pi))

    def _cdf(self, x: Array) -> Array:
        return np.asarray(special.ndtr((x - self.mean) / self.sd))

    def _sf(self, x: Array) -> Array:
        return np.asarray(special.ndtr((self.mean - x) / self.sd))

    def _quantile(self, below: Array, above: Array) -> Array:
        z = special.ndtri(np.minimum(below, above))
        return np.asarray(self.mean + self.sd * np.copysign(z, below - above))

    def _draw(self, rng: np.random.Generator, count: int) -> Array:
        return rng.normal(self.mean, self.sd, count)

    def _shortest(self, level: float) -> Interval:
        return self.interval(level)

    def _landmarks(self) -> Array:
        return quadrature.around(self.mean, self.sd)
