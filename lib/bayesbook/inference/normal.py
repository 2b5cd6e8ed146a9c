"""The distributions of the normal model: for its mean, and for its variance."""

import math
from collections.abc import Mapping

import numpy as np
from scipy import special

from ..errors import InputError
from . import checks, quadrature
from .checks import Array
from .distribution import Distribution
from .logs import stirling_gap
from .records import Interval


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


class StudentT(Distribution):
    """Student's t: the density is proportional to (1 + t²/df)^(−(df + 1)/2).

    Here t = (x − location) / scale. The sd is scale × √(df / (df − 2)), more than the scale.

    >>> StudentT(df=9, location=1.58, scale=0.389).interval()
    (0.700021, 2.45998)
    """

    _fields = ("df", "location", "scale")
    df: float
    location: float
    scale: float

    def __init__(self, *, df: float, location: float, scale: float) -> None:
        super().__init__(
            df=checks.positive("df", df),
            location=checks.number("location", location),
            scale=checks.positive("scale", scale),
        )

    @property
    def mean(self) -> float:
        if self.df <= 1:
            raise InputError(f"{self} has no mean or sd, as df ≤ 1. Use .location and .scale.")
        return self.location

    @property
    def sd(self) -> float:
        _ = self.mean  # with no mean there is no sd
        return self.scale * math.sqrt(self.df / (self.df - 2)) if self.df > 2 else math.inf

    @property
    def mode(self) -> float:
        return self.location

    def _logpdf(self, x: Array) -> Array:
        r = np.abs(x - self.location) / (self.scale * math.sqrt(self.df))
        log_base = np.where(r < 1e100, np.log1p(r * r), 2 * np.log(r))
        peak = special.poch(self.df / 2, 0.5) / math.sqrt(self.df * math.pi)
        return np.asarray(math.log(peak / self.scale) - (self.df + 1) / 2 * log_base)

    def _cdf(self, x: Array) -> Array:
        return self._below((x - self.location) / self.scale)

    def _sf(self, x: Array) -> Array:
        return self._below((self.location - x) / self.scale)

    # SciPy squares t, which overflows far out. There the tail is a plain power of t.
    _FAR = 1e20

    def _below(self, t: Array) -> Array:
        return np.asarray(
            special.stdtr(self.df, np.maximum(t, -self._FAR))
            * np.maximum(-t / self._FAR, 1) ** -self.df
        )

    def _quantile(self, below: Array, above: Array) -> Array:
        tail, far_tail = np.minimum(below, above), special.stdtr(self.df, -self._FAR)
        far = self._FAR * (far_tail / tail) ** (1 / self.df)
        t = np.where(
            tail == 0, np.inf, np.where(tail < far_tail, far, special.stdtrit(self.df, tail))
        )
        return np.asarray(self.location + self.scale * np.copysign(t, below - above))

    def _draw(self, rng: np.random.Generator, count: int) -> Array:
        return self.location + self.scale * rng.standard_t(self.df, count)

    def _shortest(self, level: float) -> Interval:
        return self.interval(level)

    def _landmarks(self) -> Array:
        return quadrature.around(self.location, self.scale)


class ScaledInverseChi2(Distribution):
    """The distribution of a variance σ² for which df × s2 / σ² is chi-squared on df degrees.

    >>> variance = ScaledInverseChi2(df=10, s2=4)
    >>> variance.mean, variance.interval()
    (5.0, (1.95282, 12.3192))
    """

    _fields = ("df", "s2")
    df: float
    s2: float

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

    def _half_chi2(self, x: Array) -> Array:
        return np.where(x > 0, self.df * self.s2 / 2 / x, np.inf)

    def _logpdf(self, x: Array) -> Array:
        k, change = self.df / 2, (self.s2 - x) / x
        # Measured from x = s2, so that no two large terms cancel when df is large.
        log_ratio = np.where(change > -0.5, np.log1p(change), np.log(self.s2 / x))
        log_density = k * (log_ratio - change) + np.log(k) - np.log(x) - stirling_gap(k)
        return np.where((x > 0) & np.isfinite(change), log_density, -np.inf)

    def _cdf(self, x: Array) -> Array:
        return np.asarray(special.gammaincc(self.df / 2, self._half_chi2(x)))

    def _sf(self, x: Array) -> Array:
        return np.asarray(special.gammainc(self.df / 2, self._half_chi2(x)))

    def _quantile(self, below: Array, above: Array) -> Array:
        k = self.df / 2
        half = np.where(
            below < above, special.gammainccinv(k, below), special.gammaincinv(k, above)
        )
        return np.asarray(k * self.s2 / half)

    def _draw(self, rng: np.random.Generator, count: int) -> Array:
        return self.df * self.s2 / rng.chisquare(self.df, count)
