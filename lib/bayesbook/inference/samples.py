"""Data, reduced to what the likelihood needs."""

import math
from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from . import checks
from .checks import Array, Numbers
from .distributions.normal import Normal
from .distributions.student_t import StudentT
from .numerics import quadrature
from .numerics.logs import log_binomial, log_poisson
from .records import Interval, Record


class Sample(Record, ABC):
    """Data that bear on one parameter, θ. ``support`` has the values of θ that mean anything."""

    support = Interval(-math.inf, math.inf)

    @property
    @abstractmethod
    def estimate(self) -> float:
        """The maximum-likelihood estimate of θ, such as ȳ or y/n."""

    @property
    @abstractmethod
    def standard_error(self) -> float:
        """The standard error of ``estimate``, such as σ/√n, s/√n or √(θ̂(1 − θ̂)/n)."""

    def log_likelihood(self, theta: ArrayLike) -> Numbers:
        """The log of the chance, or density, of these data at each θ."""
        return checks.evaluate(self._log_likelihood, "theta", theta)

    @abstractmethod
    def _log_likelihood(self, theta: Array) -> Array: ...

    @abstractmethod
    def _landmarks(self) -> Array:
        """Points that show a numerical method where the likelihood is."""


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

    @checks.explains_call
    def __init__(self, values: ArrayLike, *, sigma: float | None = None) -> None:
        values = checks.vector("The sample", values)
        # Measuring from one of the values keeps the digits of data such as 10⁹ ± 1.
        offsets = values - values[0]
        sample_sd = float(offsets.std(ddof=1)) if len(values) > 1 else None
        self._store(len(values), math.fsum(values) / len(values), sigma, sample_sd, values)

    @classmethod
    @checks.explains_call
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


class BinomialSample(Sample):
    """y successes in n independent trials. The likelihood is C(n, y) θʸ (1 − θ)ⁿ⁻ʸ.

    Outside [0, 1] the likelihood is 0.

    >>> round(BinomialSample(successes=8, trials=145).log_likelihood(0.03), 6)
    -3.212629
    """

    _fields = ("successes", "trials")
    support = Interval(0.0, 1.0)
    successes: int
    trials: int

    @checks.explains_call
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


class PoissonSample(Sample):
    """Counts of events at a rate θ. A count y in an exposure t has chance (θt)ʸ exp(−θt) / y!.

    Give one count or many. ``exposure`` is the time, distance or number at risk: one number for
    each count, or one that holds for each of them. The attributes ``events`` and ``exposure``
    are the totals, and ``counts`` and ``exposures`` are the lists.

    >>> accidents = PoissonSample([3, 0, 5], exposure=[2, 0.5, 1.5])
    >>> accidents, accidents.estimate
    (PoissonSample(events=8, exposure=4), 2.0)
    """

    _fields = ("counts", "exposures")
    support = Interval(0.0, math.inf)
    counts: Array
    exposures: Array
    events: int
    exposure: float

    @checks.explains_call
    def __init__(self, counts: ArrayLike, *, exposure: ArrayLike = 1) -> None:
        checks.same_order("counts and exposures", counts, exposure)
        counts = np.atleast_1d(checks.floats("counts", counts, booleans=True))
        counts = checks.vector("counts", counts)
        for wrong in counts[(counts < 0) | (counts % 1 != 0)]:
            checks.whole("Each count", wrong, least=0)
        given = checks.floats("exposure", exposure)
        exposures = checks.vector("exposure", given if given.ndim else np.full(len(counts), given))
        if len(exposures) != len(counts):
            raise InputError(
                f"There are {len(counts)} counts but {len(exposures)} exposures: give one for "
                "each, or a single number."
            )
        checks.positive("exposure", exposures.min())
        events, total = int(counts.sum()), math.fsum(exposures)
        super().__init__(counts=counts, exposures=exposures, events=events, exposure=total)

    def __repr__(self) -> str:
        return self._describe("events", "exposure")

    @property
    def estimate(self) -> float:
        return self.events / self.exposure

    @property
    def standard_error(self) -> float:
        return math.sqrt(self.events) / self.exposure

    @cached_property
    def _log_split(self) -> float:
        """The log chance that the total splits into these counts, which is the same for every θ."""
        each = log_poisson(self.counts, self.estimate * self.exposures)
        return float(each.sum() - log_poisson(float(self.events), float(self.events)))

    def _log_likelihood(self, theta: Array) -> Array:
        logs = log_poisson(float(self.events), theta * self.exposure) + self._log_split
        return np.where(theta >= 0, logs, -np.inf)

    def _landmarks(self) -> Array:
        width = self.standard_error or 1 / self.exposure
        return quadrature.around(self.estimate, width).clip(min=0)
