"""Student's t distribution, the posterior of a normal mean when σ is unknown."""

import math

import numpy as np
from scipy import special

from ...errors import InputError
from .. import checks
from ..checks import Array
from ..numerics import quadrature
from ..numerics.quantiles import solve_tail
from ..records import Interval
from .base import Distribution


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

    @checks.explains_call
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
        # Before SciPy 1.17, stdtrit goes wrong far out in a tail, where stdtr is still right.
        doubtful = (far_tail < tail) & (tail < 1e-30)
        if doubtful.any():
            tail = tail[doubtful]
            bracket = np.zeros(len(tail)), np.full(len(tail), math.log(self._FAR))
            log_t = solve_tail(
                lambda log_t, _: self._below(-np.exp(log_t)), 1 - tail, tail, bracket
            )
            t[doubtful] = np.exp(log_t)
        return np.asarray(self.location + self.scale * np.copysign(t, below - above))

    def _draw(self, rng: np.random.Generator, count: int) -> Array:
        return self.location + self.scale * rng.standard_t(self.df, count)

    def _shortest(self, level: float) -> Interval:
        return self.interval(level)

    def _landmarks(self) -> Array:
        if self.df < 30:  # heavy tails fall slowly, and need few panels
            return np.asarray(self.location + self.scale * np.array([-40.0, -12, -3, 0, 3, 12, 40]))
        return quadrature.around(self.location, self.scale)
