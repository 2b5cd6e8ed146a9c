"""Frozen ``scipy.stats`` distributions as priors. They are used, but never imported, here."""

import math
import warnings
from functools import cached_property
from typing import Any

import numpy as np

from ..errors import InputError
from . import search
from .checks import Array
from .discrete import Discrete, from_logs
from .distribution import Distribution
from .piecewise import Flat
from .records import Interval, show
from .samples import Sample

_MOST_VALUES = 2**20


def as_distribution(prior: Any, sample: Sample | None = None) -> Distribution:
    """One of our distributions, or an explanation. ``sample`` shows which values will matter."""
    if isinstance(prior, Distribution):
        return prior
    if isinstance(prior, Flat):
        raise InputError(
            "Flat() is improper: its area is infinite, so it gives no probabilities. "
            "Use a proper distribution, such as a wide Normal or Beta(1, 1)."
        )
    # SciPy's named families are classes called norm_gen and so on, and need their parameters.
    if hasattr(prior, "freeze") and not (type(prior).__name__.endswith("_gen") or prior.numargs):
        prior = prior.freeze()
    if not (hasattr(prior, "dist") and hasattr(prior, "ppf")):
        raise InputError(
            "Expected a distribution, such as Normal(mean=30, sd=4), Point(0.5) or "
            f"scipy.stats.gamma(2, scale=3), but got {prior!r}."
        )
    if np.ndim(prior.support()[0]) or np.isnan(prior.support()).any():
        raise InputError(f"The parameters of this {prior.dist.name} must be valid single numbers.")
    return _listed(prior, sample) if hasattr(prior.dist, "pmf") else SciPyDensity(prior)


def _listed(prior: Any, sample: Sample | None) -> Discrete:
    """List the values of a discrete prior: all of them, or all that the sample leaves a chance."""
    low, high = prior.support()
    if hasattr(prior.dist, "xk"):
        return Discrete(prior.dist.xk + (low - prior.dist.xk[0]), prior.dist.pk)
    if high - low <= _MOST_VALUES:
        values = np.arange(low, high + 1.0)
        return from_logs(values, prior.logpmf(values))
    if sample is not None:
        median = prior.median()
        nearest = np.clip(median + round(sample.estimate - median), low, high)
        first, last = sorted([median, nearest])
        # A long tail may never underflow; the widest try settles for a negligible one.
        for reach, fall in ((2**8, 750), (2**13, 750), (2**18, 35)):
            if last - first > _MOST_VALUES:
                break
            values = np.arange(max(low, first - reach), min(high, last + reach) + 1.0)
            with np.errstate(all="ignore"):
                logs = prior.logpmf(values)
            joint = logs + sample.log_likelihood(values)
            cut = [i for i in (0, -1) if low < values[i] < high]
            if (joint[cut] <= joint.max() - fall).all():
                # The evidence needs the true probabilities, not those rescaled after the cut.
                kept = from_logs(values, logs)
                kept.__dict__["_log_probabilities"] = logs
                return kept
    raise InputError(
        f"This {prior.dist.name} has too many values to list. "
        "Choose those that matter, and use Discrete(values, weights)."
    )


class SciPyDensity(Distribution):
    """A continuous SciPy distribution, with the methods of ours."""

    frozen: Any

    def __init__(self, frozen: Any) -> None:
        super().__init__(frozen=frozen)

    def _key(self) -> tuple[Any, ...]:
        family = self.frozen.dist
        # Two histograms have the same type and no parameters.
        kind = type(family) if type(family).__name__.endswith("_gen") else id(self.frozen)
        return kind, self.frozen.args, tuple(sorted(self.frozen.kwds.items()))

    def __repr__(self) -> str:
        named = (f"{name}={show(value)}" for name, value in self.frozen.kwds.items())
        return f"{self.frozen.dist.name}({', '.join([*map(show, self.frozen.args), *named])})"

    def _moment(self, name: str) -> float:
        value = float(getattr(self.frozen, name)())
        if math.isnan(value):
            raise InputError(f"{self} has no {name}: its tails are too heavy.")
        return value

    @property
    def mean(self) -> float:
        return self._moment("mean")

    @property
    def sd(self) -> float:
        return self._moment("std")

    @property
    def mode(self) -> float:
        return search.highest_point(self._logpdf, np.append(self._landmarks(), self.support))

    @cached_property
    def support(self) -> Interval:
        return Interval(*map(float, self.frozen.support()))

    def _logpdf(self, x: Array) -> Array:
        logs: Array = self.frozen.logpdf(x)
        # Some of SciPy's formulas give inf − inf absurdly far out, where the density is 0.
        return np.where(np.isnan(logs), -np.inf, logs)

    def _cdf(self, x: Array) -> Array:
        return np.asarray(self.frozen.cdf(x))

    def _sf(self, x: Array) -> Array:
        return np.asarray(self.frozen.sf(x))

    def _quantile(self, below: Array, above: Array) -> Array:
        return np.asarray(np.where(above < below, self.frozen.isf(above), self.frozen.ppf(below)))

    def _landmarks(self) -> Array:
        return self._rough_quantiles

    @cached_property
    def _rough_quantiles(self) -> Array:
        with warnings.catch_warnings():
            # Landmarks need not be accurate, so SciPy's doubts about far quantiles do not matter.
            warnings.simplefilter("ignore")
            marks = super()._landmarks()
        return marks[np.isfinite(marks)]
