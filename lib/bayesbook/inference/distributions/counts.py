"""A distribution on the counts 0, 1, 2, …, which have no upper limit."""

import math
from collections.abc import Callable

import numpy as np

from ...errors import InputError
from ..checks import Array
from ..records import Interval
from .base import Distribution
from .discrete import Discrete


class Counts(Discrete):
    """A ``Discrete`` that lists the counts whose probability a float can hold.

    ``logpdf`` is right for the others too.
    """

    _log_pmf: Callable[[Array], Array]

    @classmethod
    def listing(cls, counts: Array, log_pmf: Callable[[Array], Array]) -> "Counts":
        return cls._from_logs(counts, log_pmf(counts))._with(_log_pmf=log_pmf)

    def __repr__(self) -> str:
        return self._describe("mean", "sd")

    @property
    def support(self) -> Interval:
        return Interval(0.0, math.inf)

    def _logpdf(self, x: Array) -> Array:
        logs = super()._logpdf(x)
        unlisted = (logs == -np.inf) & (x >= 0) & (x % 1 == 0)
        logs[unlisted] = self._log_pmf(x[unlisted])
        return logs

    def _reweighted(self, log_factors: Array) -> tuple[Distribution, float]:
        result, log_total = super()._reweighted(log_factors)
        cut_ends = self.values[[0, -1]]
        if (result.pdf(cut_ends[cut_ends > 0]) > 1e-15).any():
            raise InputError(f"That lies beyond the counts that {self} lists. Check the units.")
        return result, log_total

    def _quantile(self, below: Array, above: Array) -> Array:
        return np.select([below == 0, above == 0], [0, np.inf], super()._quantile(below, above))
