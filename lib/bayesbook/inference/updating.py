"""Bayes' rule: a prior and a sample give a posterior and an evidence."""

import math
from typing import Any

import numpy as np

from ..errors import InputError
from . import checks
from .beta import Beta
from .discrete import Discrete
from .distribution import Distribution
from .from_scipy import SciPyDensity, as_distribution
from .mixture import Mixture
from .normal import Normal, ScaledInverseChi2
from .numerical import Posterior, Truncated
from .piecewise import Flat
from .samples import BinomialSample, NormalSample, Sample, combine


def posterior(prior: Any, sample: Sample) -> Distribution:
    """The posterior: prior × likelihood, divided by its total.

    The prior is any of our distributions, ``Flat()``, a frozen ``scipy.stats`` distribution or
    an earlier posterior. These pairs have a closed form; all others are integrated numerically.

    - Normal prior, σ known: precisions add, and the mean is the precision-weighted average.
    - Beta(a, b), y successes in n trials: Beta(a + y, b + n − y).
    - Flat prior: N(ȳ, σ²/n), or Student's t if σ is unknown.
    - Discrete prior: each probability is multiplied by its likelihood.
    - Mixture: each component is updated, and its weight is multiplied by its evidence.

    >>> trout = NormalSample.from_summary(n=12, mean=32, sigma=2)
    >>> posterior(Normal(mean=30, sd=4), trout)
    Normal(mean=31.9592, sd=0.571429)
    """
    result: Distribution
    if isinstance(prior, Flat) and isinstance(sample, NormalSample):
        result = sample._curve
    else:
        result, evidence = _checked_update(prior, sample)
        if evidence == -math.inf:
            raise InputError(
                f"The prior {prior} gives these data no chance, so there is no posterior. "
                "Choose a prior that allows values which could have produced them."
            )
    if isinstance(sample, NormalSample) and sample.sigma is None:
        result.__dict__["_forgets_sigma"] = True
    return result


def log_evidence(prior: Any, sample: Sample) -> float:
    """log ∫ likelihood(θ) prior(θ) dθ: how well the prior predicted the sample.

    Evidence compares priors on one sample. For normal data it is the density of ȳ, and does not
    add over batches. It is -inf if the prior gives the data no chance. With binomial data, what
    a prior puts outside [0, 1] counts against it: truncate it first if that is not meant.

    >>> slater = BinomialSample(successes=8, trials=145)
    >>> round(1 / math.exp(log_evidence(Beta(1, 1), slater)), 6)
    146.0
    """
    if isinstance(prior, Flat):
        raise InputError(
            "Flat() has no evidence: it is improper, so its height is arbitrary, and any Bayes "
            "factor would be too. Use a proper prior, such as a Normal or Beta(1, 1)."
        )
    return _checked_update(prior, sample)[1]


def _checked_update(prior: Any, sample: Sample) -> tuple[Distribution, float]:
    _check_sample(sample)
    prior = Beta(1, 1) if isinstance(prior, Flat) else as_distribution(prior, sample)
    if prior._forgets_sigma:
        raise InputError(
            "This prior is a posterior from data with σ unknown. It has forgotten what those data "
            "said about σ, so updating it would give a wrong interval. Pool the values of both "
            "batches in one NormalSample, and use the original prior."
        )
    with np.errstate(all="ignore"):
        return _update(prior, sample)


def _check_sample(sample: Any) -> None:
    if not isinstance(sample, Sample):
        raise InputError(
            f"The sample must be a NormalSample or a BinomialSample, not {type(sample).__name__}. "
            "Check the order of the arguments, and wrap raw values as NormalSample(values)."
        )


def _update(prior: Distribution, sample: Sample) -> tuple[Distribution, float]:
    """The posterior and the log evidence; ``(prior, -inf)`` if the data have no chance."""
    match prior, sample:
        case Normal() as normal, NormalSample(sigma=float()) as data:
            spread = math.hypot(normal.sd, data.standard_error)
            return combine(normal, data), Normal(mean=normal.mean, sd=spread).logpdf(data.mean)
        case Beta() as beta, BinomialSample() as counts:
            after = Beta(beta.a + counts.successes, beta.b + counts.failures)
            return after, _evidence_at(min(after.mean, 1 - 1e-15), prior, sample, after)
        case Discrete() as discrete, _:
            if isinstance(sample, BinomialSample):
                for value in discrete.support:
                    checks.fraction("With binomial data, a prior's values", value, ends=True)
            return discrete._reweighted(sample._log_likelihood(discrete.values))
        case Mixture() as mixture, _:
            return mixture._reweighted([_update(part, sample) for part in mixture.components])
        case (Truncated(whole=Normal()) as cut, NormalSample(sigma=float())) | (
            Truncated(whole=Beta()) as cut,
            BinomialSample(),
        ):
            whole, evidence = _update(cut.whole, sample)
            part, log_share = whole._restrict(cut.low, cut.high)
            return part, evidence + log_share - cut._log_total
    result = Posterior(prior, sample)
    _check_for_underflow(result)
    if result._log_total == -math.inf:
        return prior, -math.inf
    if result.prior is prior:
        return result, result._log_total
    return result, _evidence_at(result._centre, prior, sample, result)


def _evidence_at(theta: float, prior: Distribution, sample: Sample, after: Distribution) -> float:
    """Bayes' rule turned round: evidence = prior × likelihood / posterior, at any θ."""
    return float(prior.logpdf(theta) + sample.log_likelihood(theta) - after.logpdf(theta))


def _check_for_underflow(result: Posterior) -> None:
    """Some SciPy densities are rounded to 0 before their log is taken, which cuts off a tail."""
    prior = result.prior
    if not isinstance(prior, SciPyDensity) or result._log_total == -math.inf:
        return
    if prior.logpdf(result._centre) > -600:
        return
    low, high = result.interval(1 - 1e-9)
    beside = np.array([2 * low - high, 2 * high - low])
    beside = beside[(prior.support.low < beside) & (beside < prior.support.high)]
    if (prior.logpdf(beside) == -np.inf).any():
        raise InputError(
            f"The data lie so far out in the tail of {prior} that SciPy rounds its density to 0. "
            "Check the units, or use a wider prior."
        )


def variance_posterior(
    sample: NormalSample, *, known_mean: float | None = None, prior: ScaledInverseChi2 | None = None
) -> ScaledInverseChi2:
    """The posterior of σ². Degrees of freedom add, and so do sums of squares (df × s2).

    The data bring Σ(yᵢ − ȳ)² on n − 1 degrees of freedom, under a flat prior for μ; or
    Σ(yᵢ − μ)² on n, if μ is known. The default prior, 1/σ², brings nothing.

    >>> variance_posterior(NormalSample([1, 2, 6]))
    ScaledInverseChi2(df=2, s2=7)
    """
    if not isinstance(sample, NormalSample):
        raise InputError("variance_posterior needs a NormalSample.")
    if prior is not None and not isinstance(prior, ScaledInverseChi2):
        raise InputError("prior must be a ScaledInverseChi2, or be left out for the prior 1/σ².")
    if sample.sample_sd is None and sample.n > 1:
        raise InputError("This summary has no spread: give the values, or sample_sd for sigma.")
    df: float = sample.n - 1
    squares = df * (sample.sample_sd or 0) ** 2
    if known_mean is not None:
        df += 1
        squares += sample.n * (sample.mean - checks.number("known_mean", known_mean)) ** 2
    if prior is not None:
        df += prior.df
        squares += prior.df * prior.s2
    if squares == 0:
        raise InputError("These data have no spread, so σ² needs a proper prior or more values.")
    return ScaledInverseChi2(df=df, s2=squares / df)


def equivalent_sample_size(prior: Any, sample: Sample) -> float:
    """How many observations the prior is worth: σ²/s² for N(m, s²), and a + b for Beta(a, b).

    ``Flat()`` is worth none for a normal mean. For a proportion it is Beta(1, 1), worth 2.

    >>> trout = NormalSample.from_summary(n=12, mean=32, sigma=2)
    >>> equivalent_sample_size(Normal(mean=30, sd=4), trout)
    0.25
    """
    _check_sample(sample)
    match prior, sample:
        case Flat(), _:
            return 2.0 if isinstance(sample, BinomialSample) else 0.0
        case Normal(sd=sd), NormalSample(sigma=float() as sigma):
            return (sigma / sd) ** 2
        case Beta(a=a, b=b), BinomialSample():
            return a + b
    raise InputError(
        "An equivalent sample size needs a Normal prior and a NormalSample with sigma given, "
        f"or a Beta prior and a BinomialSample; not {prior} and {sample}."
    )
