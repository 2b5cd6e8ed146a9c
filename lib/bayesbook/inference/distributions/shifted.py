"""A density moved along the line, and perhaps reflected."""

from ..checks import Array
from ..records import Interval, show
from .base import Distribution


class Shifted(Distribution):
    """The distribution of shift + sign × X, where X has a density and sign is 1 or −1."""

    _fields = ("original", "sign", "shift")
    original: Distribution
    sign: int
    shift: float

    def __init__(self, original: Distribution, *, sign: int, shift: float) -> None:
        super().__init__(original=original, sign=sign, shift=shift)

    def __repr__(self) -> str:
        return f"{show(self.shift)} {'+' if self.sign > 0 else '-'} {self.original}"

    @property
    def mean(self) -> float:
        return self.shift + self.sign * self.original.mean

    @property
    def sd(self) -> float:
        return self.original.sd

    @property
    def mode(self) -> float:
        return self.shift + self.sign * self.original.mode

    @property
    def support(self) -> Interval:
        return Interval(*sorted(self.shift + self.sign * end for end in self.original.support))

    def _logpdf(self, x: Array) -> Array:
        return self.original._logpdf(self.sign * (x - self.shift))

    def _cdf(self, x: Array) -> Array:
        tail = self.original._cdf if self.sign > 0 else self.original._sf
        return tail(self.sign * (x - self.shift))

    def _sf(self, x: Array) -> Array:
        tail = self.original._sf if self.sign > 0 else self.original._cdf
        return tail(self.sign * (x - self.shift))

    def _quantile(self, below: Array, above: Array) -> Array:
        tails = (below, above) if self.sign > 0 else (above, below)
        return self.shift + self.sign * self.original._quantile(*tails)

    def _landmarks(self) -> Array:
        return self.shift + self.sign * self.original._landmarks()
