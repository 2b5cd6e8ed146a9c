"""A later answer as a curve in one earlier number, so that a key can carry any error forward.

Grading runs no author's code. So the solution is stored as Chebyshev series in the logarithm of
the earlier number, over a range around its right value in which the series were seen to hold.
"""

import math
from dataclasses import dataclass

from numpy.polynomial import chebyshev

from .precision import Precision

Row = tuple[float, ...]


@dataclass(frozen=True)
class Curve:
    part: int  # whose answer it follows
    near: float  # the end of the range that is nearer to 0
    far: float
    label: str  # the later answer's family, if it is a distribution
    series: tuple[Row, ...]  # one for each number of the later answer
    earlier_precision: Precision
    precision: Precision

    def at(self, earlier: float) -> list[float]:
        place = 2 * math.log(earlier / self.near) / math.log(self.far / self.near) - 1
        return [float(chebyshev.chebval(place, series)) for series in self.series]

    def limits(self, earlier: float) -> tuple[Row, Row] | None:
        """The lowest and highest numbers that follow from an earlier answer, if it is sensible."""
        # A student writes a rounded answer down, and may go on with the one in full.
        slack = self.earlier_precision.rounding(earlier)
        if not min(self.near, self.far) <= earlier <= max(self.near, self.far):
            return None
        if slack > abs(earlier) / 4:
            return None
        entries = list(zip(self.at(earlier - slack), self.at(earlier + slack), strict=True))
        low = tuple(min(x) - self.precision.tolerance(min(x)) for x in entries)
        high = tuple(max(x) + self.precision.tolerance(max(x)) for x in entries)
        # An answer that takes no work shows no method.
        if len(low) == 1 and any(low[0] <= guess <= high[0] for guess in (0, 1, earlier)):
            return None
        return low, high
