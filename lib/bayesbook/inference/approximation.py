"""Laplace's method: the normal distribution that matches a posterior at its mode."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from . import checks
from .checks import Array, Numbers
from .climbing import Height, climb, is_degenerate, second_difference_wanted, settle
from .normal import Normal
from .records import Record, show

_UNBOUNDED = (
    "The density is unbounded: it keeps rising, towards a spike, a boundary or infinity, so it "
    "has no mode. Check the signs in log_density, or use a prior that holds it down."
)
_BOUNDARY = (
    "The mode is on the boundary of the support, near {}, so no normal curve fits there. "
    "Transform the parameter (by a log or a logit, with the Jacobian), or use the exact posterior."
)
_FLAT = (
    "The log density is flat in some direction near {}: with no curvature, the variance would be "
    "infinite. A parameter may not be identified by these data; fix it, or give it a proper prior."
)
_CUSP = (
    "The log density has a cusp or a kink at its mode, near {}, so it has no single curvature "
    "there and no normal curve fits. Use the exact posterior."
)


class Laplace(Record):
    """The approximation N(``mode``, ``cov``). If the start was a number, all are floats."""

    _fields = ("mode", "cov")
    mode: Numbers
    cov: Numbers
    sd: Numbers

    def __repr__(self) -> str:
        return self._describe("mode", "sd")

    def marginal(self, i: int = 0) -> Normal:
        """The approximate distribution of parameter i alone, counting from 0."""
        modes, sds = np.atleast_1d(self.mode, self.sd)
        i = checks.whole("i", i, least=-len(modes))
        if i >= len(modes):
            raise InputError(f"The parameters are numbered 0 to {len(modes) - 1}, so not {i}.")
        return Normal(mean=modes[i], sd=sds[i])


def laplace(log_density: Callable[[Any], Any], start: ArrayLike) -> Laplace:
    """Approximate a density by N(mode, I⁻¹), where I is minus the Hessian of its log at the mode.

    ``log_density`` may leave out constants. It is called with a number if ``start`` is one, and
    otherwise with an array. Outside the support it may return -inf or NaN, or fail as
    ``math.log(-1)`` does. If there are several peaks, this is one that lies uphill from ``start``.

    A mode on the boundary, a flat direction, a cusp and an unbounded density raise ValueError.

    >>> laplace(lambda p: 21 * math.log(p) + 7 * math.log(1 - p), start=0.5)
    Laplace(mode=0.75, sd=0.0818317)
    """
    if not callable(log_density):
        raise InputError("log_density must be a function, such as lambda theta: -theta**2 / 2.")
    single = checks.floats("start", start).ndim == 0
    x = checks.vector("start", [start] if single else start)

    def call(x: Array) -> float:
        value = log_density(float(x[0]) if single else x.copy())
        if not isinstance(value, float):
            value = np.asarray(value)
            if value.size != 1 or value.dtype.kind not in "iufc":
                raise InputError("it must return one number: sum the terms, and return the sum")
            value = math.nan if value.dtype.kind == "c" else value.item()
        return float(value)

    def height(x: Array) -> float:
        try:
            value = call(x)
        except (ValueError, ArithmeticError):
            return -math.inf
        if value > 1e100:
            raise InputError(_UNBOUNDED)
        return -math.inf if math.isnan(value) else value

    with np.errstate(all="ignore"):
        advice = "Choose a start well inside the support, where the density is positive."
        try:
            first = call(x)
        except (ValueError, ArithmeticError) as error:
            raise InputError(f"log_density fails at start ({error}). {advice}") from error
        if not first > -math.inf:
            raise InputError(f"log_density is {first} at start. {advice}")
        mode, cov = _find_peak(height, x)
    sd = np.sqrt(cov.diagonal())
    if single:
        return Laplace(mode=mode.item(), cov=cov.item(), sd=sd.item())
    return Laplace(mode=mode, cov=cov, sd=sd)


def _find_peak(f: Height, x: Array) -> tuple[Array, Array]:
    for _ in range(5):
        before = f(x)
        x, steps = climb(f, x)
        if peak := settle(f, x, steps):
            return peak
        x = _feel_uphill(f, x)
        gain = (f(x) - before) / second_difference_wanted(before)
        if gain < 1e-6:
            break
    cause = _UNBOUNDED if gain > 10 else _diagnose(f, x, steps)
    raise InputError(cause.format(show(x if len(x) > 1 else x[0])))


def _feel_uphill(f: Height, x: Array) -> Array:
    """Nelder and Mead's search. It is slow, but slides along walls and creases that stop Newton."""
    from scipy.optimize import minimize

    simplex = np.vstack([x, x + np.diag(np.where(np.abs(x) < 1e-3, 0.05, 0.05 * x))])
    options = {"initial_simplex": simplex, "xatol": 0, "fatol": 0, "maxfev": 300 * len(x)}
    return np.asarray(minimize(lambda x: -f(x), x, method="Nelder-Mead", options=options).x)


def _diagnose(f: Height, x: Array, steps: Array) -> str:
    """Say why the highest point found is not a smooth peak, by walking away from it."""
    if is_degenerate(steps):
        return _FLAT
    here, axes = f(x), np.diag(np.maximum(np.abs(x), 1e-290))
    small = second_difference_wanted(here) / 10
    for nudge in 1e-15 * axes:
        if any(100 * small < here - f(x + sign * nudge) < math.inf for sign in (1, -1)):
            return _UNBOUNDED

    def walk(step: Array) -> tuple[float, float, float]:
        """The first fall that is more than small, the fall half-way to it, and its distance."""
        fall = previous = 0.0
        while fall <= small and 0 < np.abs(step).max() < 1e6 * max(np.abs(x).max(), 1e6):
            step = 2 * step
            previous, fall = fall, here - f(x + step)
        return fall, previous, np.abs(step).max()

    directions = [1e-15 * d for d in (*axes, *steps.T) if (1e-15 * d).any()]
    falls, halfway, lengths = np.array([[walk(d), walk(-d)] for d in directions]).transpose(2, 0, 1)
    walls = falls == math.inf
    # With walls on both sides and a long level walk between them, the trouble is the flatness.
    level = (walls & (np.abs(halfway) < 1e-6 * small)).all(axis=1)
    level &= lengths.max(axis=1) > 1e-6 * max(np.abs(x).max(), 0.01)
    if level.any() or (falls <= small).any():
        return _FLAT
    if walls.any():
        return _BOUNDARY
    # Twice as far from a smooth peak, the fall is 4 times as great. From a cusp it is less.
    return _FLAT if (falls > 4.5 * halfway).all(axis=1).any() else _CUSP
