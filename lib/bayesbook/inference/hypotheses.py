"""Weighing hypotheses: by a posterior tail, or by a Bayes factor."""

import math
from typing import Any

import numpy as np
from scipy import special

from ..errors import InputError
from . import checks
from .distributions.from_scipy import as_distribution
from .records import Record
from .samples import Sample
from .updating import log_evidence


class OneSidedTest(Record):
    """``null_probability`` is P(H₀ given the data); under ``alpha``, H₀ is ``rejected``."""

    _fields = ("null_probability", "alpha", "rejected")
    null_probability: float
    alpha: float
    rejected: bool


@checks.explains_call
def one_sided_test(
    post: Any, *, at_most: float | None = None, at_least: float | None = None, alpha: float = 0.05
) -> OneSidedTest:
    """Test H₀: θ ≤ at_most, or H₀: θ ≥ at_least, by the posterior probability of H₀.

    >>> from bayesbook import Beta
    >>> one_sided_test(Beta(22, 8), at_most=2 / 3)
    OneSidedTest(null_probability=0.198578, alpha=0.05, rejected=False)
    """
    post, alpha = as_distribution(post), checks.fraction("alpha", alpha)
    if (at_most is None) == (at_least is None):
        raise InputError("State the null hypothesis with exactly one of at_most and at_least.")
    if at_most is not None:
        probability = post.cdf(checks.number("at_most", at_most))
    else:
        bound = checks.number("at_least", at_least)
        probability = min(
            post.sf(bound) + checks.evaluate(post._point_mass, "at_least", bound), 1.0
        )
    rejected = probability < alpha * (1 - 1e-12)  # so that rounding cannot decide a tie
    return OneSidedTest(null_probability=probability, alpha=alpha, rejected=rejected)


class BayesFactor(Record):
    """How many times better the hypothesis ``of`` predicted the data than ``against`` did.

    ``log`` is the natural log of ``value``, and stays right where ``value`` is 0 or ``inf``.
    """

    _fields = ("log", "of", "against")
    log: float
    of: Any
    against: Any

    def __repr__(self) -> str:
        return self._describe("value" if abs(self.log) < 700 else "log", "verdict")

    @property
    def value(self) -> float:
        """The ratio of the two evidences."""
        with np.errstate(over="ignore"):
            return float(np.exp(self.log))

    def probability(self, prior: float = 0.5) -> float:
        """The posterior probability of ``of``: posterior odds = prior odds × Bayes factor."""
        prior = checks.fraction("prior", prior, ends=True)
        log_odds = float(special.logit(prior)) + self.log
        if math.isnan(log_odds):
            raise InputError("That prior is certain of a hypothesis that gives the data no chance.")
        return float(special.expit(log_odds))

    @property
    def verdict(self) -> str:
        """Jeffreys's scale: up to 3 is weak evidence, up to 10 moderate, and beyond that strong."""
        size = abs(self.log) - 1e-12  # so that rounding cannot carry 3 or 10 over the line
        if size < 0:
            return "no evidence either way"
        strength = "weak" if size < math.log(3) else "moderate" if size < math.log(10) else "strong"
        winner, loser = (self.of, self.against) if self.log > 0 else (self.against, self.of)
        return f"{strength} evidence for {winner} over {loser}"


@checks.explains_call
def bayes_factor(sample: Sample, *, of: Any, against: Any) -> BayesFactor:
    """The evidence of one hypothesis divided by that of another. Each is given as a prior.

    >>> from bayesbook import Beta, BinomialSample, Point
    >>> slater = BinomialSample(successes=8, trials=145)
    >>> bayes_factor(slater, of=Point(0.03), against=Beta(1, 1))
    BayesFactor(value=5.8766, verdict='moderate evidence for Point(0.03) over Beta(1, 1)')
    """
    log = log_evidence(of, sample) - log_evidence(against, sample)
    if math.isnan(log):
        raise InputError("Both hypotheses give these data no chance, so they cannot be compared.")
    return BayesFactor(
        log=log, of=as_distribution(of, sample), against=as_distribution(against, sample)
    )
