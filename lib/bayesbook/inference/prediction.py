"""Predictions of new data: the sampling distribution, averaged over the posterior."""

import math
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np
from scipy import special

from ..errors import InputError
from . import checks, quadrature, search
from .beta import Beta
from .checks import Array
from .discrete import Discrete
from .distribution import Distribution
from .logs import log_binomial
from .mixture import Mixture
from .normal import Normal, StudentT
from .numerical import Numerical
from .samples import NormalSample, Sample
from .updating import posterior

_MOST_TRIALS = 10**6
_MOST_TRIALS_NUMERICALLY = 20_000
_FAR_STEPS = np.outer([-1, 1], 40 * 6.0 ** np.arange(1, 13)).ravel()


def posterior_predictive(prior: Any, sample: Sample, *, n: int = 1) -> Distribution:
    """What to expect of n further observations: ∫ p(new data given θ) posterior(θ) dθ.

    For normal data this is the distribution of their mean; a normal posterior N(m, s²) gives
    N(m, s² + σ²/n). For binomial data it is a ``Discrete`` on the number of successes, 0 to n.

    >>> trout = NormalSample.from_summary(n=12, mean=32, sigma=2)
    >>> posterior_predictive(Normal(mean=30, sd=4), trout)
    Normal(mean=31.9592, sd=2.08003)
    """
    n = checks.whole("n", n, least=1)
    belief = posterior(prior, sample)
    with np.errstate(all="ignore"):
        if isinstance(sample, NormalSample):
            return _future_mean(belief, sample, n)
        _check_trials(n, _MOST_TRIALS)
        counts = np.arange(n + 1.0)
        return Discrete(counts, _future_successes(belief, counts, n))


def _check_trials(n: int, most: int) -> None:
    if n > most:
        raise InputError(
            f"This prediction lists every possible count, so n can be at most {most:,}. "
            "Over so many trials the share of successes is close to θ: use the posterior."
        )


def _future_successes(belief: Distribution, counts: Array, n: int) -> Array:
    """The probability of each count of successes in n trials."""

    def chance(k: Array, theta: float | Array) -> Array:
        return np.exp(log_binomial(k, n - k, theta))

    match belief:
        case Beta(a=a, b=b):  # each probability is a simple multiple of the one before
            k = counts[:-1]
            ratios = np.log((n - k) / (k + 1)) + np.log((a + k) / (b + (n - k - 1)))
            return np.asarray(special.softmax(np.append(0, np.cumsum(ratios))))
        case Discrete():
            terms = (p * chance(counts, theta) for theta, p in zip(*belief.atoms, strict=True))
        case Mixture():
            terms = (w * _future_successes(part, counts, n) for w, part in belief._parts)
        case _:
            _check_trials(n, _MOST_TRIALS_NUMERICALLY)
            spread = np.sqrt((counts + 1) * (n - counts + 1) / n**3)
            return _average(belief, chance, counts, counts / n, spread)
    return sum(terms, np.zeros(n + 1))


def _average(
    belief: Distribution, of: Callable[[Array, Array], Array], x: Array, peak: Array, width: Array
) -> Array:
    """For each x, the average over θ of ``of(x, θ)``, which changes fastest near ``peak``."""
    assert isinstance(belief, Numerical)
    result = np.empty(len(x))
    for first in range(0, len(x), 16):  # a few at a time keeps the arrays small
        rows = np.s_[first : first + 16, None]
        marks = quadrature.around(peak[rows], width[rows])[:, ::2]
        marks = np.hstack([marks, peak[rows] + width[rows] * _FAR_STEPS])
        result[rows[0]] = belief._average(partial(of, x[rows]), marks)
    return result


def _noise(sample: NormalSample, n: int, mu: float | Array) -> tuple[Distribution, Array]:
    """Given μ, the mean of n new values is μ + scale × noise. Return the noise and the scale.

    With σ unknown, the old values' spread about μ estimates it, on as many degrees of freedom
    as there are values.
    """
    if sample.sigma:
        return Normal(mean=0, sd=1), np.full(np.shape(mu), sample.sigma / math.sqrt(n))
    spread = np.hypot(sample.standard_error * math.sqrt(sample.n - 1), sample.mean - mu)
    return StudentT(df=sample.n, location=0, scale=1), spread / math.sqrt(n)


def _future_mean(belief: Distribution, sample: NormalSample, n: int) -> Distribution:
    def given(mu: float) -> Distribution:
        scale = float(_noise(sample, n, mu)[1])
        if sample.sigma:
            return Normal(mean=mu, sd=scale)
        return StudentT(df=sample.n, location=mu, scale=scale)

    match belief:
        case Normal():
            return Normal(mean=belief.mean, sd=math.hypot(belief.sd, given(0).sd))
        case StudentT():  # which only the flat prior gives
            scale = belief.scale * math.sqrt(1 + sample.n / n)
            return StudentT(df=belief.df, location=belief.location, scale=scale)
        case Discrete():
            parts = [(p, given(mu)) for mu, p in zip(*belief.atoms, strict=True) if p]
        case Mixture():
            parts = [(w, _future_mean(part, sample, n)) for w, part in belief._parts]
        case _:
            return Predictive(belief, sample, n)
    weights, components = zip(*parts, strict=True)
    return Mixture(components, weights) if len(parts) > 1 else components[0]


class Predictive(Distribution):
    """The mean of n further normal values, when the posterior of μ is a numerical one."""

    _fields = ("belief", "sample", "n")
    belief: Distribution
    sample: NormalSample
    n: int

    def __init__(self, belief: Distribution, sample: NormalSample, n: int) -> None:
        super().__init__(belief=belief, sample=sample, n=n)

    def __repr__(self) -> str:
        return self._describe("mean", "sd")

    @property
    def mean(self) -> float:
        return self.belief.mean

    @property
    def sd(self) -> float:
        """The variance of μ and the average variance of the noise add."""
        noise, scale = _noise(self.sample, self.n, self.mean)
        mean_square = float(scale) ** 2 + (
            0 if self.sample.sigma else self.belief.variance / self.n
        )
        return math.sqrt(self.belief.variance + noise.variance * mean_square)

    @cached_property
    def mode(self) -> float:
        with np.errstate(all="ignore"):
            return search.highest_point(self._logpdf, self._landmarks())

    def _over_mu(self, x: Array, of: Callable[[Distribution, Array, Array], Array]) -> Array:
        def given(x: Array, mu: Array) -> Array:
            noise, scale = _noise(self.sample, self.n, mu)
            return of(noise, (x - mu) / scale, scale)

        peak = x.clip(-1e200, 1e200)
        return _average(self.belief, given, x, peak, _noise(self.sample, self.n, peak)[1])

    def _logpdf(self, x: Array) -> Array:
        return np.log(self._over_mu(x, lambda noise, z, scale: np.exp(noise._logpdf(z)) / scale))

    def _cdf(self, x: Array) -> Array:
        return self._over_mu(x, lambda noise, z, _: noise._cdf(z))

    def _sf(self, x: Array) -> Array:
        return self._over_mu(x, lambda noise, z, _: noise._sf(z))

    def _quantile(self, below: Array, above: Array) -> Array:
        x, inner = np.where(below < above, -np.inf, np.inf), (below > 0) & (above > 0)
        # A sum is no further out than its two terms are, when each has half of the tail.
        tail = np.minimum(below, above)[inner] / 2
        low, high = self.belief._quantile(tail, 1 - tail), self.belief._quantile(1 - tail, tail)
        noise, scales = _noise(self.sample, self.n, np.array([low, high]))
        margin = scales.max(axis=0) * noise._quantile(1 - tail, tail)
        bracket = low - margin, high + margin
        x[inner] = search.solve_tail(self._tail, self._logpdf, below[inner], above[inner], bracket)
        return x

    def _draw(self, rng: np.random.Generator, count: int) -> Array:
        mu = self.belief._draw(rng, count)
        noise, scale = _noise(self.sample, self.n, mu)
        return mu + scale * noise._draw(rng, count)
