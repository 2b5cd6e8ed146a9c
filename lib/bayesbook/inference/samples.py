"""Data, reduced to what the likelihood needs."""

import math
from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from . import checks, quadrature
from .checks import Array, Numbers
from .logs import log_binomial
from .normal import Normal, StudentT
from .records import Record


class Sample(Record, ABC):
    """Data that bear on one parameter, θ."""

    _range = (-math.inf, math.inf)  # the values of θ that mean anything

    @property
    @abstractmethod
    def estimate(self) -> float:
        """The maximum-likelihood estimate of θ: ȳ, or y/n."""

    @property
    @abstractmethod
    def standard_error(self) -> float:
        """The standard error of ``estimate``: σ/√n, s/√n, or √(θ̂(1 − θ̂)/n)."""

    def log_likelihood(self, theta: ArrayLike) -> Numbers:
        """The log of the chance, or density, of these data at each θ."""
        return checks.evaluate(self._log_likelihood, "theta", theta)

    @abstractmethod
    def _log_likelihood(self, theta: Array) -> Array: ...

    @abstractmethod
    def _landmarks(self) -> Array:
        """Points that show a numerical method where the likelihood is."""

    @abstractmethod
    def _pooled(self, other: "Sample") -> "Sample | None":
        """One sample whose likelihood is proportional to the product of both, if there is one."""


class NormalSample(Sample):
    """Independent values from N(μ, σ²). The likelihood of μ is the density of ȳ ~ N(μ, σ²/n).

    Without ``sigma``, σ² is unknown and is integrated out under the prior 1/σ². The likelihood
    is then a t density with n − 1 degrees of freedom and scale s/√n.

    ``sample_sd`` is s, with divisor n − 1. It, ``sigma`` and ``values`` are None if not known.

    >>> sample = NormalSample([3.2, 2.2, 3.6, 4.1], sigma=1)
    >>> sample, sample.standard_error
    (NormalSample(n=4, mean=3.275, sigma=1), 0.5)
    """

    _fields = ("n", "mean", "sigma", "sample_sd", "values")
    n: int
    mean: float
    sigma: float | None
    sample_sd: float | None
    values: Array | None

    def __init__(self, values: ArrayLike, *, sigma: float | None = None) -> None:
        values = checks.vector("The sample", values)
        # Measuring from one of the values keeps the digits of data such as 10⁹ ± 1.
        offsets = values - values[0]
        sample_sd = float(offsets.std(ddof=1)) if len(values) > 1 else None
        self._store(len(values), math.fsum(values) / len(values), sigma, sample_sd, values)

    @classmethod
    def from_summary(
        cls, *, n: int, mean: float, sigma: float | None = None, sample_sd: float | None = None
    ) -> "NormalSample":
        """A sample known by its size, its mean, and either σ or its own standard deviation.

        >>> NormalSample.from_summary(n=12, mean=32, sigma=2)
        NormalSample(n=12, mean=32, sigma=2)
        """
        if (sigma is None) == (sample_sd is None):
            raise InputError(
                "Give exactly one of sigma (if the population's standard deviation is known) "
                "and sample_sd (if it is estimated from these data)."
            )
        if sample_sd is not None:
            sample_sd = checks.positive("sample_sd", sample_sd)
        sample = cls.__new__(cls)
        sample._store(checks.whole("n", n, least=1), checks.number("mean", mean), sigma, sample_sd)
        return sample

    def _store(
        self, n: int, mean: float, sigma: float | None, s: float | None, values: Array | None = None
    ) -> None:
        if sigma is not None:
            sigma = checks.positive("sigma", sigma)
        elif n < 2 or not s:
            raise InputError(
                "The spread cannot be estimated without at least two values that differ. "
                "Give sigma, or more data."
            )
        super().__init__(n=n, mean=mean, sigma=sigma, sample_sd=s, values=values)

    def __repr__(self) -> str:
        return self._describe("n", "mean", "sigma" if self.sigma else "sample_sd")

    @property
    def estimate(self) -> float:
        return self.mean

    @property
    def standard_error(self) -> float:
        spread = self.sigma or self.sample_sd
        assert spread
        return spread / math.sqrt(self.n)

    @cached_property
    def _curve(self) -> Normal | StudentT:
        """The likelihood, which as a function of μ happens to be a density."""
        if self.sigma:
            return Normal(mean=self.mean, sd=self.standard_error)
        return StudentT(df=self.n - 1, location=self.mean, scale=self.standard_error)

    def _log_likelihood(self, theta: Array) -> Array:
        return self._curve._logpdf(theta)

    def _landmarks(self) -> Array:
        return self._curve._landmarks()

    def _pooled(self, other: Sample) -> Sample | None:
        if not (isinstance(other, NormalSample) and self.sigma and other.sigma):
            return None
        both = combine(Normal(mean=self.mean, sd=self.standard_error), other)
        return NormalSample.from_summary(n=1, mean=both.mean, sigma=both.sd)


def combine(prior: Normal, sample: NormalSample) -> Normal:
    """Precisions add, and the new mean is the precision-weighted average of the two means."""
    total = math.hypot(prior.sd, sample.standard_error)
    data_weight, prior_weight = (prior.sd / total) ** 2, (sample.standard_error / total) ** 2
    # Stepping from the heavier of the two means loses the fewest digits.
    gap = sample.mean - prior.mean
    mean = sample.mean - prior_weight * gap if data_weight > 0.5 else prior.mean + data_weight * gap
    return Normal(mean=mean, sd=prior.sd / total * sample.standard_error)


class BinomialSample(Sample):
    """y successes in n independent trials. The likelihood is C(n, y) θʸ (1 − θ)ⁿ⁻ʸ.

    Outside [0, 1] the likelihood is 0.

    >>> round(BinomialSample(successes=8, trials=145).log_likelihood(0.03), 6)
    -3.212629
    """

    _fields = ("successes", "trials")
    _range = (0.0, 1.0)
    successes: int
    trials: int

    def __init__(self, *, successes: int, trials: int) -> None:
        successes = checks.whole("successes", successes, least=0)
        trials = checks.whole("trials", trials, least=1)
        if successes > trials:
            raise InputError(
                f"There cannot be more successes ({successes}) than trials ({trials})."
            )
        super().__init__(successes=successes, trials=trials)

    @property
    def failures(self) -> int:
        """n − y."""
        return self.trials - self.successes

    @property
    def estimate(self) -> float:
        return self.successes / self.trials

    @property
    def standard_error(self) -> float:
        return math.sqrt(self.successes * self.failures / self.trials**3)

    def _log_likelihood(self, theta: Array) -> Array:
        logs = log_binomial(float(self.successes), float(self.failures), theta)
        return np.where((theta >= 0) & (theta <= 1), logs, -np.inf)

    def _landmarks(self) -> Array:
        return quadrature.around(self.estimate, self.standard_error or 1 / self.trials).clip(0, 1)

    def _pooled(self, other: Sample) -> Sample | None:
        if not isinstance(other, BinomialSample):
            return None
        return BinomialSample(
            successes=self.successes + other.successes, trials=self.trials + other.trials
        )
