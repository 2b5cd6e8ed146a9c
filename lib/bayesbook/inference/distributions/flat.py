"""The flat prior."""

from ...errors import InputError
from .. import checks
from ..records import Record
from .base import Distribution
from .piecewise_linear import PiecewiseLinear


class Flat(Record):
    """The flat prior, with the same height everywhere. It is improper: its area is infinite.

    So it has no mean, intervals or evidence, but it does give a proper posterior. For a
    proportion it is Beta(1, 1), and for a rate of events it is flat on [0, ∞).

    >>> from bayesbook import NormalSample, posterior
    >>> posterior(Flat(), NormalSample.from_summary(n=12, mean=32, sigma=2))
    Normal(mean=32, sd=0.57735)
    """

    def __init__(self) -> None:
        super().__init__()

    def truncated(self, low: float | None = None, high: float | None = None) -> Distribution:
        """The uniform distribution from low to high."""
        if low is None or high is None:
            raise InputError(
                "Flat() cut at one end is still improper. Give both low and high, "
                "or truncate the posterior, which comes to the same thing."
            )
        if checks.number("low", low) >= checks.number("high", high):
            raise InputError(f"low ({low:g}) must be less than high ({high:g}).")
        return PiecewiseLinear([low, high], [1, 1])
