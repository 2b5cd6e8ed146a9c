"""Distributions that have a formula for their shape but none for its integral."""

import math
from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy import special

from ..errors import InputError
from . import quadrature, search
from .checks import Array, Mask
from .distribution import Distribution
from .records import Interval, show
from .samples import Sample


def _score(below: Array, above: Array) -> Array:
    return np.asarray(np.copysign(special.ndtri(np.minimum(below, above)), below - above))


class Numerical(Distribution):
    """A density proportional to exp(``_log_shape``), normalised by numerical integration."""

    @abstractmethod
    def _log_shape(self, x: Array) -> Array: ...

    @abstractmethod
    def _hints(self) -> Array:
        """Landmarks from which the integration starts."""

    @cached_property
    def _tabulated(self) -> quadrature.Panels | None:
        with np.errstate(all="ignore"):
            return quadrature.tabulate(self._log_shape, *self.support, self._hints())

    @property
    def _log_total(self) -> float:
        return self._tabulated.log_total if self._tabulated else -math.inf

    @property
    def _panels(self) -> quadrature.Panels:
        assert self._tabulated, "a distribution with no mass is never handed out"
        return self._tabulated

    def _logpdf(self, x: Array) -> Array:
        low, high = self.support
        inside = (low <= x) & (x <= high) & np.isfinite(x)
        return np.where(inside, self._log_shape(x) - self._log_total, -np.inf)

    def _masses(self, start: Array, stop: Array) -> tuple[Array, Array]:
        """The nodes of panels, and the probability that each node stands for."""
        x = quadrature.nodes(start, stop)
        logs = quadrature.on_grid(self._log_shape, x) - self._log_total
        mass = np.exp(logs + np.log(np.abs(stop - start))[..., None]) * quadrature.WEIGHTS
        return x, np.where(logs == np.inf, 0, mass)

    def _tail(self, x: Array, upper: Mask) -> Array:
        """Each tail is summed from its own end: whole panels, and then part of one."""
        if len(x) > 2000:  # keeps the table of nodes small
            pieces = (slice(i, i + 2000) for i in range(0, len(x), 2000))
            return np.concatenate([self._tail(x[piece], upper[piece]) for piece in pieces])
        edges, below, above, (left, right), _ = self._panels
        inside = np.clip(x, edges[0], edges[-1])
        edge = np.searchsorted(edges[1:-1], inside) + upper
        tail = np.where(upper, above[edge], below[edge])
        tail += self._masses(edges[edge], inside)[1].sum(axis=1)
        if (x != inside).any():
            tail = np.where(x < inside, np.where(upper, 1 - left.beyond(x), left.beyond(x)), tail)
            tail = np.where(x > inside, np.where(upper, right.beyond(x), 1 - right.beyond(x)), tail)
        return np.minimum(tail, 1)

    def _cdf(self, x: Array) -> Array:
        return self._tail(x, np.full(len(x), False))

    def _sf(self, x: Array) -> Array:
        return self._tail(x, np.full(len(x), True))

    def _quantile(self, below: Array, above: Array) -> Array:
        panels = self._panels
        left, right = panels.caps
        x = np.where(below < above, left.quantile(below), right.quantile(above))
        x = np.where(below <= panels.below[0], left.quantile(below), x)
        x = np.where(above <= panels.above[-1], right.quantile(above), x)
        inner = (below > panels.below[0]) & (above > panels.above[-1])
        panel = np.where(
            above < below,
            np.searchsorted(-panels.above[1:-1], -above),
            np.searchsorted(panels.below[1:-1], below),
        )[inner]
        bracket = panels.edges[panel], panels.edges[panel + 1]
        # A normal score is linear in x for a normal density, and nearly so within any one panel.
        start, stop = (_score(panels.below[i], panels.above[i]) for i in (panel, panel + 1))
        share = (_score(below[inner], above[inner]) - start) / (stop - start)
        share = np.where((share > 0) & (share < 1), share, 0.5)
        x[inner] = search.solve_tail(
            self._tail, self._logpdf, below[inner], above[inner], bracket, share
        )
        return np.where(below == 0, self.support.low, np.where(above == 0, self.support.high, x))

    def _landmarks(self) -> Array:
        """The edges of the panels that hold any probability."""
        panels = self._panels
        first = max(np.searchsorted(panels.below, 0, side="right") - 1, 0)
        return panels.edges[first : np.searchsorted(-panels.above, 0) + 1]

    def _average(self, function: Callable[[Array], Array], landmarks: Array) -> Array:
        """E[function(X)], once for each row of landmarks. It is given a row of x for each."""
        edges, (left, right) = self._landmarks(), self._panels.caps
        rows = len(landmarks)
        cuts = np.hstack([np.tile(edges, (rows, 1)), np.clip(landmarks, edges[0], edges[-1])])
        cuts.sort(axis=1)
        x, mass = (part.reshape(rows, -1) for part in self._masses(cuts[:, :-1], cuts[:, 1:]))
        x = np.hstack([x, np.tile(edges[[0, -1]], (rows, 1))])
        mass = np.hstack([mass, np.tile(np.exp([left.log_mass, right.log_mass]), (rows, 1))])
        return np.asarray((mass * function(x)).sum(axis=1) / mass.sum(axis=1))

    @cached_property
    def _centre(self) -> float:
        """The middle of the heaviest panel: a point at which the density is finite."""
        heaviest = np.diff(self._panels.below).argmax()
        return float(self._panels.edges[heaviest : heaviest + 2].mean())

    def _moment(self, order: int, about: float) -> float:
        """E[(X − about)ᵒʳᵈᵉʳ]. It diverges if a tail falls no faster than that power."""
        with np.errstate(all="ignore"):
            moment = float(self._average(lambda x: (x - about) ** order, np.empty((1, 0)))[0])
        for cap in self._panels.caps:
            if cap.power < 0 and math.exp(cap.log_mass) > 0:
                # The average has counted the cap as if it all lay at its edge.
                room = -cap.power - order
                extra = math.exp(cap.log_mass) * (cap.edge - about) ** order
                moment += extra * (order / room if room > 1e-9 else math.inf)
        return moment

    @cached_property
    def mean(self) -> float:
        mean = self._centre + self._moment(1, self._centre)
        if math.isnan(mean):
            raise InputError("This distribution has no mean or sd: its tails are too heavy.")
        return mean

    @cached_property
    def sd(self) -> float:
        return math.sqrt(self._moment(2, self.mean)) if math.isfinite(self.mean) else math.inf

    @cached_property
    def mode(self) -> float:
        return search.highest_point(self._logpdf, np.append(self._landmarks(), self.support))


class Truncated(Numerical):
    """A density cut off at ``low`` and ``high``: f(x) / P(low ≤ X ≤ high) between them.

    >>> from bayesbook import Normal
    >>> half = Normal(mean=0, sd=1).truncated(low=0)
    >>> half, round(half.mean, 6)
    (Normal(mean=0, sd=1).truncated(low=0), 0.797885)
    """

    _fields = ("whole", "low", "high")
    whole: Distribution
    low: float
    high: float

    def __init__(self, whole: Distribution, low: float, high: float) -> None:
        super().__init__(whole=whole, low=low, high=high)

    def __repr__(self) -> str:
        ends = {"low": self.low, "high": self.high}
        given = (f"{name}={show(end)}" for name, end in ends.items() if math.isfinite(end))
        return f"{self.whole}.truncated({', '.join(given)})"

    @cached_property
    def support(self) -> Interval:
        low, high = self.whole.support
        return Interval(max(low, self.low), min(high, self.high))

    def _log_shape(self, x: Array) -> Array:
        return self.whole._logpdf(x)

    def _hints(self) -> Array:
        return self.whole._landmarks()


class Posterior(Numerical):
    """The density proportional to prior × likelihood, for a pair with no closed form.

    >>> from bayesbook import BinomialSample, Normal, posterior
    >>> posterior(Normal(mean=0.5, sd=0.1), BinomialSample(successes=20, trials=27))
    Posterior(mean=0.627577, sd=0.069174)
    """

    _fields = ("prior", "sample")
    prior: Distribution
    sample: Sample

    def __init__(self, prior: Distribution, sample: Sample) -> None:
        # Pooling keeps the thousandth update in a row as quick as the first.
        if isinstance(prior, Posterior) and (pooled := prior.sample._pooled(sample)):
            prior, sample = prior.prior, pooled
        super().__init__(prior=prior, sample=sample)

    def __repr__(self) -> str:
        return self._describe("mean", "sd")

    @cached_property
    def support(self) -> Interval:
        (low, high), (least, most) = self.prior.support, self.sample._range
        return Interval(max(low, least), min(high, most))

    def _log_shape(self, x: Array) -> Array:
        prior, likelihood = self.prior._logpdf(x), self.sample._log_likelihood(x)
        return np.where(likelihood == -np.inf, -np.inf, prior + likelihood)

    def _hints(self) -> Array:
        return np.append(self.prior._landmarks(), self.sample._landmarks())
